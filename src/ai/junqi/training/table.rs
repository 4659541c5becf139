//! A game in progress, with reputations that are kept up to date move by move. Partners share what they know, which a
//! real game in `hidden` does not allow.

use std::ops::Range;

use rand::RngExt;

use crate::ai::Generator;
use crate::ai::junqi::belief::conduct::Conduct;
use crate::ai::junqi::belief::deduction::Kinds;
use crate::ai::junqi::belief::odds::{self, Odds};
use crate::ai::junqi::belief::reputation::Reputation;
use crate::ai::junqi::belief::style;
use crate::ai::junqi::network::Network;
use crate::ai::junqi::network::belief::{self, Subject};
use crate::ai::junqi::reach::Pieces;
use crate::ai::junqi::state::Determinization;
use crate::rules::junqi::{ARMY, Action, Field, Kind, Layout, Observation, PieceId, Side, Step};

const TWO_PLAYER_SHARE: f64 = 0.3;
const OPEN_SHARE: f64 = 0.04;
/// What a seat's conduct may count for. The policy must do well whether it reads its enemies closely or hardly at all.
const CONDUCT_WEIGHTS: Range<f32> = 0.3..1.0;

pub struct Table {
    pub state: Determinization,
    pub conduct: Conduct,
    start: Field,
    history: Vec<Step>,
    /// By piece: what the belief head last said of it.
    likelihoods: Vec<Odds>,
    /// By side.
    conduct_weights: [f32; 4],
}

impl Table {
    pub fn deal(layouts: &[Layout], rng: &mut Generator) -> Self {
        let field = Field::new(!rng.random_bool(TWO_PLAYER_SHARE), Side::default());
        let mut state =
            Determinization::opening(field, &Side::ALL.map(|_| layouts[rng.random_range(0..layouts.len())]));
        if rng.random_bool(OPEN_SHARE) {
            for (reputation, truth) in state.reputations.iter_mut().zip(state.world.kinds) {
                reputation.keep(|kind| kind == truth);
            }
        }
        let (start, likelihoods) = (state.world.field.clone(), vec![[1.0; 12]; PieceId::COUNT]);
        let conduct_weights = Side::ALL.map(|_| rng.random_range(CONDUCT_WEIGHTS));
        Self { state, conduct: Conduct::new(&start), start, history: Vec::new(), likelihoods, conduct_weights }
    }

    /// What `side` has seen, if it can see the ranks of `visible`.
    pub fn observation(&self, side: Side, visible: Pieces) -> Observation {
        let world = &self.state.world;
        let known = std::array::from_fn(|piece| visible.has(PieceId::at(piece)).then_some(world.kinds[piece]));
        let (start, history, field) = (self.start.clone(), self.history.clone(), world.field.clone());
        Observation { side, start, from_layouts: true, history, field, known }
    }

    /// Plays the move, and then does what a search has no time for: it asks the belief head, and balances the counts.
    pub fn play(&mut self, action: Action, network: &Network) {
        let field = self.state.world.field.clone();
        let step = self.state.play(action);
        self.conduct.watch(&field, &step);
        self.history.push(step);
        // Standing still says something too, so the pieces take turns to be read again.
        self.conduct.news.insert(PieceId::new(step.side, usize::from(self.state.histories.turns(step.side)) % ARMY));
        let news = std::mem::take(&mut self.conduct.news);
        for side in field.sides().filter(|side| !(news & Pieces::army(*side)).is_empty()) {
            self.read(side, news & Pieces::army(side), network);
        }
        for fighter in step.fight.iter().flat_map(|fight| [fight.attacker, fight.defender]) {
            self.balance(fighter.side());
        }
    }

    fn read(&mut self, side: Side, pieces: Pieces, network: &Network) {
        let style = style::estimate(&self.conduct, side, |piece| {
            let mut kinds = Kinds::ALL;
            kinds.retain(|kind| self.state.reputation(piece).chance(kind) > 0.0);
            kinds
        });
        for piece in pieces {
            let is_alive = self.state.world.field.station(piece).is_some();
            let new = network.likelihood(
                &belief::inputs(&self.conduct, Subject { piece, is_alive, is_from_layout: true, style }),
                self.conduct_weights[side.index()],
            );
            let (old, mut odds) =
                (std::mem::replace(&mut self.likelihoods[piece.index()], new), self.state.reputation(piece).odds);
            odds::weigh(&mut odds, |kind: Kind| new[kind as usize] / old[kind as usize]);
            self.state.reputations[piece.index()] = Reputation::new(odds);
        }
    }

    fn balance(&mut self, side: Side) {
        let mut odds: [_; ARMY] = std::array::from_fn(|number| self.state.reputation(PieceId::new(side, number)).odds);
        odds::balance(&mut odds, 3);
        for (piece, odds) in PieceId::army(side).zip(odds) {
            let reputation = &mut self.state.reputations[piece.index()];
            // Nobody looks at a dead piece's grades.
            let is_alive = self.state.world.field.station(piece).is_some();
            *reputation = if is_alive { Reputation::new(odds) } else { Reputation { odds, ..*reputation } };
        }
    }
}
