//! How the variants of Morris differ.

use super::board::Layout;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Rule {
    Standard,
    /// A side with men in hand may slide instead.
    Lasker,
    Twelve,
    /// No instant return to a mill, and a short draw.
    Morabaraba,
}

impl Rule {
    pub fn men_a_side(self) -> u8 {
        match self {
            Self::Standard => 9,
            Self::Lasker => 10,
            Self::Twelve | Self::Morabaraba => 12,
        }
    }

    #[inline(always)]
    pub fn layout(self) -> Layout {
        match self {
            Self::Standard | Self::Lasker => Layout::Plain,
            Self::Twelve | Self::Morabaraba => Layout::Diagonals,
        }
    }
}
