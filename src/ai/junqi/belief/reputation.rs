//! The public belief: what its enemies make of a piece, and so what they should fear from it or hope for.

use super::odds::{self, Odds};
use crate::ai::junqi::linear::grade;
use crate::rules::junqi::{Battle, Kind};

/// By kind. These only sort trades into grades: what a grade is worth is fitted.
pub const WORTH: [f32; 12] = [18.0, 4.0, 6.0, 10.0, 17.0, 28.0, 45.0, 70.0, 100.0, 42.0, 20.0, 0.0];
const FLAG_PRIZE: f32 = 200.0;
/// Of danger and of prey. The lowest is for no enemy at all.
pub const GRADES: usize = 6;

/// Grades by the kind that meets the piece, padded so that merging two takes one instruction.
pub type Grades = [u8; 16];

#[derive(Clone, Copy)]
pub struct Reputation {
    pub odds: Odds,
    pub worth: f32,
    /// How likely it is to gain by attacking.
    pub danger: Grades,
    /// How much attacking it should gain.
    pub prey: Grades,
}

/// What may come of attacking a piece.
#[derive(Default)]
pub struct Prospect {
    pub gain: f32,
    pub survives: f32,
    pub kills: f32,
}

impl Reputation {
    pub fn new(odds: Odds) -> Self {
        let [.., bomb, mine, flag] = odds;
        let worth = odds.iter().zip(WORTH).map(|(chance, worth)| chance * worth).sum();
        let (mut danger, mut prey) = ([0; 16], [0; 16]);
        let mut set = |kind: usize, risk: f32, gain: f32| {
            danger[kind] = 1 + grade(risk, [0.05, 0.25, 0.5, 0.85]) as u8;
            prey[kind] = 1 + grade(gain, [-5.0, 3.0, 12.0, 30.0]) as u8;
        };
        let (mut stronger, mut spoils) =
            (1.0 - bomb - mine - flag, bomb * WORTH[Kind::Bomb as usize] + flag * FLAG_PRIZE);
        for kind in 0..=Kind::Marshal as usize {
            stronger -= odds[kind];
            spoils += odds[kind] * WORTH[kind];
            let on_a_mine = if kind == Kind::Engineer as usize { WORTH[Kind::Mine as usize] } else { -WORTH[kind] };
            let bomb_risk = if WORTH[kind] > WORTH[Kind::Bomb as usize] { bomb } else { 0.0 };
            set(kind, stronger + bomb_risk, spoils + mine * on_a_mine - (stronger + odds[kind] + bomb) * WORTH[kind]);
        }
        let cheap = odds[..=Kind::Brigadier as usize].iter().sum();
        set(Kind::Bomb as usize, cheap, worth + flag * FLAG_PRIZE - WORTH[Kind::Bomb as usize]);
        Self { odds, worth, danger, prey }
    }

    pub fn keep(&mut self, could_be: impl Fn(Kind) -> bool) {
        odds::weigh(&mut self.odds, |kind| could_be(kind).into());
        *self = Self::new(self.odds);
    }

    pub fn chance(&self, kind: Kind) -> f32 {
        self.odds[kind as usize]
    }

    pub fn prospect(&self, attacker: Kind) -> Prospect {
        let mut prospect = Prospect { gain: self.chance(Kind::Flag) * FLAG_PRIZE, ..Prospect::default() };
        for (defender, chance) in Kind::ALL.into_iter().zip(self.odds) {
            let battle = attacker.attack(defender);
            let kills = chance * f32::from(battle.defender_dies());
            prospect.survives += chance * f32::from(battle == Battle::Win);
            prospect.kills += kills;
            prospect.gain += kills * WORTH[defender as usize];
        }
        prospect.gain -= (1.0 - prospect.survives) * WORTH[attacker as usize];
        prospect
    }
}
