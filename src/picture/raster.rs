//! Shapes as pixels.

use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, RadialGradient, Rect, Shader,
    SpreadMode, Stroke, StrokeDash, Transform,
};

use super::glyphs;
use super::shape::{CORNER, Colour, Fill, Lettering, Outline, Shape, Sheen};

/// In pixels. Small words would otherwise fade away.
const THINNEST_STROKE: f32 = 0.8;

pub fn colour(colour: Colour) -> Color {
    let [red, green, blue, alpha] = colour.to_be_bytes();
    Color::from_rgba8(red, green, blue, alpha)
}

/// A shape with no extent, such as a hidden piece's face, leaves no trace.
pub fn draw(pixmap: &mut Pixmap, shape: &Shape, transform: Transform) -> Option<()> {
    let paint = |shader| Paint { shader, ..Paint::default() };
    let flat = |flat| paint(Shader::SolidColor(colour(flat)));
    match shape {
        Shape::Filled(outline, fill) => {
            let path = path(outline)?;
            let paint = match *fill {
                Fill::Flat(colour) => flat(colour),
                Fill::Lit(sheen) => paint(gradient(sheen, path.bounds())?),
            };
            pixmap.fill_path(&path, &paint, FillRule::Winding, transform, None);
        }
        Shape::Stroked(outline, pen) => {
            let dash = pen.dash.and_then(|dash| StrokeDash::new(vec![dash; 2], 0.0));
            let line_cap = if dash.is_some() { LineCap::Butt } else { LineCap::Square };
            let stroke = Stroke { width: pen.width, line_cap, dash, ..Stroke::default() };
            pixmap.stroke_path(&path(outline)?, &flat(pen.colour), &stroke, transform, None);
        }
        Shape::Words(words) => {
            let path = path(&Outline::Runs(glyphs::strokes(&words.text, words.at, words.size)))?;
            let weight = if words.lettering == Lettering::Board { 0.075 } else { 0.09 };
            let width = (words.size * weight).max(THINNEST_STROKE / transform.sx);
            let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            pixmap.stroke_path(&path, &flat(words.colour), &stroke, transform, None);
        }
    }
    Some(())
}

fn gradient(sheen: &Sheen, bounds: Rect) -> Option<Shader<'static>> {
    let stops = sheen.stops.iter().map(|(offset, stop)| GradientStop::new(*offset, colour(*stop))).collect();
    let (centre, within) = (sheen.centre.into(), Transform::from_bbox(bounds.to_non_zero_rect()?));
    RadialGradient::new(centre, 0.0, centre, sheen.radius, stops, SpreadMode::Pad, within)
}

fn path(outline: &Outline) -> Option<Path> {
    let mut path = PathBuilder::new();
    match *outline {
        Outline::Circle { at: (x, y), radius } => path.push_circle(x, y, radius),
        Outline::Slab { at: (x, y), size: (width, height) } => {
            let (left, top, right, bottom) = (x - width / 2.0, y - height / 2.0, x + width / 2.0, y + height / 2.0);
            path.move_to(left + CORNER, top);
            path.line_to(right - CORNER, top);
            path.quad_to(right, top, right, top + CORNER);
            path.line_to(right, bottom - CORNER);
            path.quad_to(right, bottom, right - CORNER, bottom);
            path.line_to(left + CORNER, bottom);
            path.quad_to(left, bottom, left, bottom - CORNER);
            path.line_to(left, top + CORNER);
            path.quad_to(left, top, left + CORNER, top);
            path.close();
        }
        Outline::Runs(ref runs) => {
            for (index, step) in runs.iter().flat_map(|run| run.iter().enumerate()) {
                match (index, step.bend, step.to) {
                    (0, _, (x, y)) => path.move_to(x, y),
                    (_, None, (x, y)) => path.line_to(x, y),
                    (_, Some((bend_x, bend_y)), (x, y)) => path.quad_to(bend_x, bend_y, x, y),
                }
            }
        }
    }
    path.finish()
}
