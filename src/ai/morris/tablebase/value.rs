//! What a table says of a position. It knows no draw rules.

/// 0 for a draw, or one more than the plies to the end: the mover wins an odd number and loses an even one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Value(pub(super) u8);

impl Value {
    pub const DRAW: Self = Self(0);

    pub const fn ending_in(plies: u8) -> Self {
        Self(plies + 1)
    }

    pub fn plies(self) -> Option<u8> {
        self.0.checked_sub(1)
    }

    pub fn is_win(self) -> bool {
        self != Self::DRAW && !self.is_loss()
    }

    pub fn is_loss(self) -> bool {
        self.0 % 2 == 1
    }
}

/// What a move is worth to the side that makes it, in order: quick losses, slow ones, a draw, slow wins, quick ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit(u8);

impl Merit {
    /// Of having no move.
    pub const NONE: Self = Self(0);
    pub const DRAW: Self = Self(128);

    /// Of a move after which the opponent has `reply`.
    #[inline(always)]
    pub fn of(reply: Value) -> Self {
        let half = reply.0 / 2;
        if reply == Value::DRAW { Self::DRAW } else { Self(if reply.is_loss() { !half } else { half }) }
    }

    /// Of a position in which this is the best move.
    #[inline(always)]
    pub fn value(self) -> Value {
        let plies = if self > Self::DRAW { 2 * !self.0 + 1 } else { self.0.wrapping_mul(2) };
        if self == Self::DRAW { Value::DRAW } else { Value::ending_in(plies) }
    }
}
