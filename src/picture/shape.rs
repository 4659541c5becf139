//! What a picture is made of, before it is written as SVG or as pixels.

use super::Place;

/// `0xRRGGBBAA`.
pub type Colour = u32;

/// The radius of a slab's corners.
pub const CORNER: f32 = 5.0;

pub enum Shape {
    Filled(Outline, Fill),
    Stroked(Outline, Pen),
    Words(Words),
}

#[derive(Clone)]
pub enum Outline {
    Circle { at: Place, radius: f32 },
    Slab { at: Place, size: Place },
    Runs(Vec<Run>),
}

/// An unbroken line, from its first step on.
pub type Run = Vec<Step>;

#[derive(Clone, Copy)]
pub struct Step {
    /// The control point, if the way here is curved.
    pub bend: Option<Place>,
    pub to: Place,
}

impl Step {
    pub fn to(to: Place) -> Self {
        Self { bend: None, to }
    }
}

#[derive(Clone, Copy)]
pub enum Fill {
    Flat(Colour),
    Lit(&'static Sheen),
}

/// Light on a round piece: a radial gradient, in fractions of the piece's own box.
pub struct Sheen {
    pub name: &'static str,
    pub centre: Place,
    pub radius: f32,
    pub stops: &'static [(f32, Colour)],
}

/// A solid line ends square, so that the board's corners close.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f32,
    pub dash: Option<f32>,
}

impl Pen {
    pub const fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, dash: None }
    }
}

/// Centred on `at`. They are always the server's own, and never a player's.
pub struct Words {
    pub text: String,
    pub at: Place,
    pub size: f32,
    pub colour: Colour,
    pub lettering: Lettering,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lettering {
    Board,
    Piece,
    Coordinate,
}
