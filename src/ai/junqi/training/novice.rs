//! Players by rule of thumb, each with tastes of its own. Unlike the network they hide little, and in that they are more like people.

use rand::RngExt;

use crate::ai::Generator;
use crate::ai::junqi::belief::reputation::{GRADES, WORTH};
use crate::ai::junqi::reach::{Pieces, Reach};
use crate::ai::junqi::state::Determinization;
use crate::ai::junqi::terrain::TERRAIN;
use crate::rules::junqi::{Action, Kind, Side, Station};

/// Each taste is in logits.
pub struct Novice {
    /// For what an attack should gain.
    greed: f32,
    /// For sending a cheap piece to find out what an enemy is.
    curiosity: f32,
    /// For what it keeps out of danger.
    fear: f32,
    /// For coming within reach of prey.
    menace: f32,
    /// For standing in a camp.
    shelter: f32,
    /// For moving a piece that might be a mine.
    secrecy: f32,
    /// By kind: for moving it at all, and for each step towards an enemy flag.
    fondness: [f32; 12],
    drive: [f32; 12],
}

impl Novice {
    pub fn draw(rng: &mut Generator) -> Self {
        let (drive, vanguard) = (rng.random_range(0.1..0.6), rng.random_range(-0.2..0.8));
        let mut between = |low: f32, high: f32| rng.random_range(low..high);
        Self {
            greed: between(0.1, 0.4),
            curiosity: between(0.0, 4.0),
            fear: between(1.0, 7.0),
            menace: between(0.0, 3.0),
            shelter: between(0.0, 3.0),
            secrecy: between(0.0, 3.0),
            fondness: Kind::ALL.map(|kind| between(-0.7, 0.7) - between(0.0, 3.0) * f32::from(is_kept_back(kind))),
            drive: Kind::ALL
                .map(|kind| if is_kept_back(kind) { 0.0 } else { drive + vanguard * kind as u8 as f32 / 8.0 }),
        }
    }

    /// Every move but the pass, with its logit.
    pub fn moves(&self, state: &Determinization) -> (Vec<Action>, Vec<f32>) {
        let (field, reach) = (&state.world.field, Reach::new(&state.world.field));
        let foes = Pieces::ALL - Pieces::team(field, field.turn);
        let enemies =
            Side::ALL.into_iter().filter(|side| field.is_in[side.index()] && !field.are_allies(*side, field.turn));
        let goals: Vec<_> = enemies.map(|side| TERRAIN.steps(state.supposed_flag(side))).collect();
        let distance = |at: Station| goals.iter().map(|goal| goal.to(at)).min().unwrap_or(0) as f32;
        let weigh = |(from, to): (Station, Station)| {
            let piece = field.occupant(from)?;
            let kind = state.world.kind(piece);
            let [before, after] = [(from, reach.of(from) & foes), (to, reach.after(from, to, foes))]
                .map(|(at, company)| self.standing(state, kind, at, company));
            let aim = match field.occupant(to).map(|target| state.reputation(target).prospect(kind)) {
                Some(prospect) => self.greed * prospect.gain + self.curiosity * f32::from(kind <= Kind::Major),
                None => after + self.drive[kind as usize] * (distance(from) - distance(to)).clamp(-3.0, 3.0),
            };
            let secrecy = self.secrecy * f32::from(state.histories.of(piece).may_be_mine());
            Some((Action::Move { from, to }, aim - before - secrecy + self.fondness[kind as usize]))
        };
        state.world.moves().filter_map(weigh).unzip()
    }

    /// How it likes to have `kind` stand `at` a station, with the enemies of `company` in reach.
    fn standing(&self, state: &Determinization, kind: Kind, at: Station, company: Pieces) -> f32 {
        const ENTOMBED: f32 = -9.0;
        let [danger, prey] = company.map(|foe| state.reputation(foe)).fold([0, 0], |[danger, prey], foe| {
            [foe.danger[kind as usize].max(danger), foe.prey[kind as usize].max(prey)]
        });
        let [danger, prey] = [danger, prey].map(|grade| f32::from(grade) / (GRADES - 1) as f32);
        let stake = (WORTH[kind as usize] / WORTH[Kind::MajorGeneral as usize]).sqrt();
        match () {
            () if at.is_headquarters() => ENTOMBED,
            () if at.is_camp() => self.menace * prey + self.shelter,
            () => self.menace * prey - self.fear * danger * stake,
        }
    }
}

fn is_kept_back(kind: Kind) -> bool {
    matches!(kind, Kind::Engineer | Kind::Bomb)
}
