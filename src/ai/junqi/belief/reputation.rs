//! The public belief: what its enemies make of a piece, and so what they should fear from it or hope for.

use super::odds::{self, Odds};
use crate::ai::features::grade;
use crate::rules::junqi::{Battle, Kind};

/// By kind. These only sort trades into grades: what a grade is worth is fitted.
pub const WORTH: [f32; 12] = [18.0, 4.0, 6.0, 10.0, 17.0, 28.0, 45.0, 70.0, 100.0, 42.0, 20.0, 0.0];
const FLAG_PRIZE: f32 = 200.0;
/// Of danger and of prey.
pub const GRADES: usize = 5;
/// The guises of pieces that are likely flags, mines or engineers. The rest go by likely rank and the chance of a bomb.
const SPECIAL_GUISES: usize = 6;
const BOMB_GRADES: usize = 4;
pub const GUISES: usize = SPECIAL_GUISES + 9 * BOMB_GRADES;

/// By the kind that meets the piece.
pub type Grades = [u8; 12];

#[derive(Clone, Copy)]
pub struct Reputation {
    pub odds: Odds,
    pub worth: f32,
    /// How likely it is to gain by attacking.
    pub danger: Grades,
    /// How much attacking it should gain.
    pub prey: Grades,
    /// Its odds in a word, below [`GUISES`].
    pub guise: u8,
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
        let (mut danger, mut prey) = ([0; 12], [0; 12]);
        let mut set = |kind: usize, risk: f32, gain: f32| {
            danger[kind] = grade(risk, [0.05, 0.25, 0.5, 0.85]) as u8;
            prey[kind] = grade(gain, [-5.0, 3.0, 12.0, 30.0]) as u8;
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
        Self { odds, worth, danger, prey, guise: guise(&odds) as u8 }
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

fn guise(odds: &Odds) -> usize {
    let &[engineer, .., bomb, mine, flag] = odds;
    let ranks = &odds[..=Kind::Marshal as usize];
    let rank = ranks.iter().zip(0u8..).map(|(chance, rank)| chance * f32::from(rank)).sum::<f32>()
        / (ranks.iter().sum::<f32>() + f32::MIN_POSITIVE);
    match () {
        () if flag > 0.05 => grade(flag, [0.9]),
        () if mine > 0.15 => 2 + grade(mine, [0.5, 0.85]),
        () if engineer > 0.9 => 5,
        () => {
            let rank = grade(rank, [1.8, 2.6, 3.4, 4.2, 5.0, 5.8, 6.6, 7.5]);
            SPECIAL_GUISES + rank * BOMB_GRADES + grade(bomb, [0.02, 0.15, 0.4])
        }
    }
}
