//! The board as a self-contained SVG. Only the server's own words go into it, so nothing needs escaping.

use itertools::Itertools;

use super::Picture;
use super::art::{self, SHEENS, scaled};
use super::shape::{CORNER, Colour, Fill, Lettering, Outline, Run, Shape, Sheen, Words};

pub fn svg(picture: &Picture) -> String {
    let (margin, (right, bottom)) = (picture.margin(), scaled(picture.extent()));
    let (across, down) = (right + 2.0 * margin, bottom + 2.0 * margin);
    let width = picture.width.map_or(across, f32::from);
    let height = (width * down / across).round();
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {across} {down}" width="{width}" height="{height}" role="img" text-anchor="middle" font-family="'Kaiti SC', KaiTi, 'Noto Serif CJK SC', serif">"#
        ),
        format!("<title>{}</title><defs>{}</defs>", picture.caption, SHEENS.map(gradient).concat()),
        format!(r#"<rect width="{across}" height="{down}" rx="14" {}/>"#, paint("fill", picture.ground_colour())),
        format!(r#"<g transform="translate({margin} {margin})">"#),
    ];
    parts.extend(picture.ground().iter().map(element));
    parts.extend(picture.spots().chain(art::figures(&picture.moment)).map(|(point, figure)| {
        let (x, y) = scaled(picture.place(point));
        format!(r#"<g transform="translate({x} {y})">{}</g>"#, picture.shapes(figure).iter().map(element).join(""))
    }));
    parts.push("</g></svg>\n".into());
    parts.join("\n")
}

fn gradient(Sheen { name, centre: (x, y), radius, stops }: &Sheen) -> String {
    let stop =
        |(offset, colour): &(f32, Colour)| format!(r#"<stop offset="{offset}" {}/>"#, paint("stop-color", *colour));
    let stops = stops.iter().map(stop).join("");
    format!(r#"<radialGradient id="{name}" cx="{x}" cy="{y}" r="{radius}">{stops}</radialGradient>"#)
}

fn paint(property: &str, colour: Colour) -> String {
    match colour as u8 {
        u8::MAX => format!(r##"{property}="#{:06x}""##, colour >> 8),
        alpha => format!(r##"{property}="#{:06x}" {property}-opacity="{:.2}""##, colour >> 8, f32::from(alpha) / 255.0),
    }
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Filled(form, Fill::Flat(colour)) => format!("<{} {}/>", outline(form), paint("fill", *colour)),
        Shape::Filled(form, Fill::Lit(sheen)) => format!(r#"<{} fill="url(#{})"/>"#, outline(form), sheen.name),
        Shape::Stroked(form, pen) => {
            let ends = pen.dash.map_or(r#"linecap="square""#.into(), |dash| format!(r#"dasharray="{dash}""#));
            let colour = paint("stroke", pen.colour);
            format!(r#"<{} fill="none" {colour} stroke-width="{}" stroke-{ends}/>"#, outline(form), pen.width)
        }
        Shape::Words(Words { text, at: (x, y), size, colour, lettering }) => {
            let font = match lettering {
                Lettering::Board => "",
                Lettering::Piece => r#" font-weight="bold""#,
                Lettering::Coordinate => r#" font-family="sans-serif""#,
            };
            let (baseline, colour) = (y + size * 0.36, paint("fill", *colour));
            format!(r#"<text x="{x}" y="{baseline:.1}" font-size="{size}" {colour}{font}>{text}</text>"#)
        }
    }
}

/// An element's name and its geometry.
fn outline(outline: &Outline) -> String {
    match *outline {
        Outline::Circle { at: (x, y), radius } => format!(r#"circle cx="{x}" cy="{y}" r="{radius}""#),
        Outline::Slab { at: (x, y), size: (width, height) } => {
            let (left, top) = (x - width / 2.0, y - height / 2.0);
            format!(r#"rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{CORNER}""#)
        }
        Outline::Runs(ref runs) => format!(r#"path d="{}""#, runs.iter().map(course).join("")),
    }
}

fn course(run: &Run) -> String {
    let commands = run.iter().enumerate().map(|(index, step)| match (index, step.bend, step.to) {
        (0, _, (x, y)) => format!("M{x} {y}"),
        (_, None, (x, y)) => format!("L{x} {y}"),
        (_, Some((bend_x, bend_y)), (x, y)) => format!("Q{bend_x} {bend_y} {x} {y}"),
    });
    commands.collect()
}
