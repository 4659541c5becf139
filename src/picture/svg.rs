//! The board as a self-contained SVG. Only the server's own words go into it, so nothing needs escaping.

use super::{Picture, Place};
use crate::rules::geometry::{Line, LineKind, PieceShape, Spot, SpotKind};
use crate::rules::{Piece, Seat};

/// The distance between columns, and the border round the outer points.
const UNIT: f32 = 56.0;
const MARGIN: f32 = 62.0;
const INK: &str = "#4a2f14";
const HIGHLIGHT: &str = "#0b7fd4";

const DEFINITIONS: &str = r##"<defs>
<linearGradient id="wood" x2="1" y2="1"><stop stop-color="#f0cf94"/><stop offset=".5" stop-color="#e6bd7a"/><stop offset="1" stop-color="#dcae68"/></linearGradient>
<linearGradient id="paper" x2="1" y2="1"><stop stop-color="#f6efdb"/><stop offset="1" stop-color="#e9dfc2"/></linearGradient>
<radialGradient id="black" cx=".35" cy=".3" r=".75"><stop stop-color="#666"/><stop offset=".45" stop-color="#222"/><stop offset="1" stop-color="#050505"/></radialGradient>
<radialGradient id="white" cx=".35" cy=".3" r=".8"><stop stop-color="#fff"/><stop offset=".6" stop-color="#f0eee8"/><stop offset="1" stop-color="#bdb9ae"/></radialGradient>
<radialGradient id="ivory" cx=".4" cy=".3" r=".8"><stop stop-color="#fff6e0"/><stop offset="1" stop-color="#ecd09a"/></radialGradient>
</defs>"##;

pub fn svg(picture: &Picture) -> String {
    let (right, bottom) = scaled(picture.extent());
    let (width, height) = (right + MARGIN, bottom + MARGIN);
    let ground = if picture.geometry.piece_shape == PieceShape::Tile { "paper" } else { "wood" };
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" text-anchor="middle" font-family="'Kaiti SC', KaiTi, 'Noto Serif CJK SC', serif">"#
        ),
        format!("<title>{}</title>{DEFINITIONS}", picture.caption()),
        format!(r#"<rect width="{width}" height="{height}" rx="14" fill="url(#{ground})"/>"#),
    ];
    parts.extend(picture.geometry.lines.iter().map(|line| self::line(picture, line)));
    parts.extend(picture.geometry.points.iter().map(|spot| self::spot(picture, spot)));
    parts.extend(
        picture
            .geometry
            .labels
            .iter()
            .map(|label| words(scaled(picture.turned((label.x, label.y))), 30.0, INK, label.text)),
    );
    let [columns, rows] = picture.coordinates();
    let places = columns.iter().map(|(x, name)| ((scaled((*x, 0.0)).0, height - 18.0), name));
    let places = places.chain(rows.iter().map(|(y, name)| ((17.0, scaled((0.0, *y)).1), name)));
    let coordinates: String = places.map(|(place, name)| words(place, 15.0, "#7a5a32", name)).collect();
    parts.push(format!(r#"<g font-family="sans-serif">{coordinates}</g>"#));
    let state = &picture.view.state;
    parts.extend(state.board.iter().map(|(point, piece)| self::piece(picture, scaled(picture.place(point)), piece)));
    parts.extend(
        state
            .last_move_points
            .iter()
            .map(|point| last_move_mark(picture, scaled(picture.place(*point)), state.board.get(*point).is_some())),
    );
    parts.push("</svg>\n".into());
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn scaled((x, y): Place) -> Place {
    (MARGIN + x * UNIT, MARGIN + y * UNIT)
}

fn words((x, y): Place, size: f32, colour: &str, text: &str) -> String {
    format!(r#"<text x="{x}" y="{}" font-size="{size}" fill="{colour}">{text}</text>"#, y + size * 0.36)
}

fn circle((x, y): Place, radius: f32, paint: &str) -> String {
    format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
}

fn slab((x, y): Place, (width, height): Place, paint: &str) -> String {
    format!(
        r#"<rect x="{}" y="{}" width="{width}" height="{height}" rx="5" {paint}/>"#,
        x - width / 2.0,
        y - height / 2.0
    )
}

fn line(picture: &Picture, line: &Line) -> String {
    let [(x1, y1), (x2, y2)] = [line.from, line.to].map(|point| scaled(picture.place(point)));
    let course = match line.bend.map(|[x, y]| scaled(picture.turned((x.into(), y.into())))) {
        Some((x, y)) => format!("M{x1} {y1}Q{x} {y} {x2} {y2}"),
        None => format!("M{x1} {y1}L{x2} {y2}"),
    };
    let stroke = |paint: &str| format!(r#"<path d="{course}" fill="none" {paint}/>"#);
    match line.kind {
        LineKind::Plain => stroke(&format!(r#"stroke="{INK}" stroke-width="1.6" stroke-linecap="square""#)),
        LineKind::Road => stroke(r##"stroke="#8d7b58" stroke-width="1.5""##),
        LineKind::Rail => {
            stroke(r##"stroke="#3d3a33" stroke-width="6""##)
                + &stroke(r##"stroke="#fff" stroke-width="3" stroke-dasharray="7 7""##)
        }
    }
}

fn spot(picture: &Picture, spot: &Spot) -> String {
    let at @ (x, y) = scaled(picture.place(spot.id));
    let station = |fill: &str| format!(r##"fill="{fill}" stroke="#6d5c3c" stroke-width="1.5""##);
    match spot.kind {
        SpotKind::Plain => String::new(),
        SpotKind::Star => circle(at, 5.0, &format!(r#"fill="{INK}""#)),
        SpotKind::Cross => {
            let sides = [-1.0, 1.0]
                .into_iter()
                .filter(|side: &f32| (MARGIN..=scaled(picture.extent()).0).contains(&(x + side)));
            let ticks = itertools::iproduct!(sides, [-1.0, 1.0])
                .map(|(dx, dy)| format!("M{} {}H{}V{}", x + 13.0 * dx, y + 5.0 * dy, x + 5.0 * dx, y + 13.0 * dy));
            format!(r#"<path d="{}" fill="none" stroke="{INK}" stroke-width="1.4"/>"#, ticks.collect::<String>())
        }
        SpotKind::Post => slab(at, (36.0, 26.0), &station("#fbf7ea")),
        SpotKind::Centre => slab(at, (32.0, 32.0), &station("#fbf7ea")) + &circle(at, 8.0, &station("#e9dfc2")),
        SpotKind::Camp => circle(at, 22.0, &station("#dbe8c8")) + &words(at, 13.0, "#56703a", "行营"),
        SpotKind::Headquarters => slab(at, (53.0, 48.0), &station("#e8c4a8")) + &words(at, 13.0, "#8a4424", "大本营"),
    }
}

fn colour(seat: Seat) -> &'static str {
    match seat {
        Seat::Red | Seat::South => "#b8281e",
        Seat::Black => "#1d1d1d",
        Seat::White => "#f5f5f0",
        Seat::East => "#27753a",
        Seat::North => "#b5680a",
        Seat::West => "#2c5aa8",
    }
}

fn piece(picture: &Picture, at @ (x, y): Place, piece: Piece) -> String {
    const SHADOW: &str = r##"fill="#000" opacity=".28""##;
    let (below, colour, face) = ((x + 1.5, y + 2.5), colour(piece.seat), picture.face(piece));
    match picture.geometry.piece_shape {
        PieceShape::Stone => {
            let radius = if picture.geometry.width < 8 { 21.0 } else { 26.0 };
            circle(below, radius, SHADOW) + &circle(at, radius, &format!(r#"fill="url(#{})""#, piece.seat))
        }
        PieceShape::Disc => [
            circle(below, 25.0, SHADOW),
            circle(at, 25.0, r##"fill="url(#ivory)" stroke="#9a7238""##),
            circle(at, 20.5, &format!(r#"fill="none" stroke="{colour}" stroke-width="1.4""#)),
            format!(r#"<g font-weight="bold">{}</g>"#, words(at, 28.0, colour, face)),
        ]
        .concat(),
        PieceShape::Tile => [
            slab(below, (45.0, 33.0), SHADOW),
            slab(at, (45.0, 33.0), &format!(r##"fill="{colour}" stroke="#fff" stroke-opacity=".55""##)),
            format!(r#"<g font-weight="bold">{}</g>"#, words(at, 19.0, "#fff", face)),
        ]
        .concat(),
    }
}

fn last_move_mark(picture: &Picture, at: Place, is_occupied: bool) -> String {
    let ring = format!(r#"fill="none" stroke="{HIGHLIGHT}" stroke-width="3""#);
    match picture.geometry.piece_shape {
        PieceShape::Tile => slab(at, (51.0, 39.0), &ring),
        PieceShape::Disc if is_occupied => circle(at, 27.0, &ring),
        PieceShape::Disc | PieceShape::Stone => circle(at, 10.0, &ring),
    }
}
