//! What a position is worth to one side, as real chances.

use crate::ai::{Profile, Score};
use crate::rules::Referee;

/// Overlooking a win this near is always worth a word.
const PLAIN_WIN_PLIES: i32 = 3;

#[derive(Debug, Clone, Copy)]
pub struct Worth {
    /// The chance of a win less that of a loss.
    pub value: f64,
    /// Plies to a proven win, or to a loss if `value` is negative.
    pub mate: Option<i32>,
    /// A proof, or the end of the game.
    pub is_certain: bool,
}

impl Worth {
    pub fn of(score: Score, profile: &Profile) -> Self {
        let value = (profile.calibration * score.value.clamp(-0.9999, 0.9999).atanh()).tanh();
        let mate = score.mate.map(i32::abs);
        Self { value: if mate.is_some() { score.value } else { value }, mate, is_certain: mate.is_some() }
    }

    /// For the mover.
    pub fn if_over(game: &Referee) -> Option<Self> {
        let winners = game.outcome()?.winners;
        let value = if winners.contains(&game.mover()) { 1.0 } else { -f64::from(!winners.is_empty()) };
        Some(Self { value, mate: (!winners.is_empty()).then_some(0), is_certain: true })
    }

    /// As the same side saw it `plies` before.
    pub fn earlier(self, plies: usize) -> Self {
        Self { mate: self.mate.map(|mate| mate + plies as i32), ..self }
    }

    /// As the other side did.
    pub fn turned(self, plies: usize) -> Self {
        Self { value: -self.value, ..self.earlier(plies) }
    }

    pub fn is_won(self) -> bool {
        self.mate.is_some() && self.value > 0.0
    }

    /// Whether this is a win in plain sight, and `played` is no proven win at all.
    pub fn is_missed_by(self, played: Self) -> bool {
        self.is_won() && self.mate <= Some(PLAIN_WIN_PLIES) && !played.is_won()
    }

    pub fn signed_mate(self) -> Option<i32> {
        self.mate.map(|plies| if self.value > 0.0 { plies } else { -plies })
    }
}
