//! Reinforcement learning of all three models at once: the policy by policy gradient, the evaluation by temporal
//! differences, and the opponent model from the true ranks. In these games partners share what they know.

use arrayvec::ArrayVec;
use rand::{RngExt, SeedableRng};

use super::belief::deduction::Belief;
use super::belief::history::Histories;
use super::belief::odds::{self, Likelihoods};
use super::belief::opponent_model::{self, OpponentModel};
use super::belief::reputation::Reputation;
use super::determinization::state::Determinization;
use super::model::{evaluation, policy};
use super::{draw_layout, linear};
use crate::ai::Generator;
use crate::ai::training::adam::{self, Learner};
use crate::ai::weights::Weights;
use crate::rules::junqi::{ARMY, Action, Field, Kind, PieceId, Side, Station, World, layout};

const GAMES_A_STEP: u32 = 8;
/// For the policy, the evaluation and the opponent model.
const PEAK_RATES: [f32; 3] = [0.012, 0.0004, 0.0016];
const DECAY: f32 = 0.002;
const LIMIT: f32 = 12.0;
/// The share of the next ply's outcome that a move answers for, and that an evaluation learns from.
const CREDIT: f32 = 0.88;
const FORESIGHT: f32 = 0.96;
/// The score that makes a move e times as likely. It keeps the policy from hardening.
const TEMPERATURE: f32 = 0.015;
/// Both teams pay this for a draw.
const DRAW_COST: f32 = 0.3;
/// Moves less likely than this add nothing to a gradient.
const NEGLIGIBLE: f32 = 0.002;
const TWO_PLAYER_ODDS: u32 = 10;
const PLIES_BETWEEN_QUIZZES: usize = 7;
const LAYOUTS: usize = 4_000;
const REPORTS: u32 = 20;

type Numbers = ArrayVec<u16, 20>;

struct Choice {
    action: Action,
    features: Numbers,
    logit: f32,
    chance: f32,
}

struct Ply {
    /// 1 if the mover is of south's team, for which all scores are kept, or else -1.
    sign: f32,
    /// The one played is first.
    choices: Vec<Choice>,
    entropy: f32,
    features: Vec<(u16, f32)>,
    lead: f32,
    fade: f32,
}

#[derive(Default)]
struct Totals {
    games: f32,
    plies: f32,
    draws: f32,
    entropy: f32,
    error: f32,
    quizzes: f32,
    surprise: f32,
}

struct Trainer {
    policy: Learner,
    evaluation: Learner,
    opponents: Learner,
    layouts: Vec<[Kind; ARMY]>,
    totals: Totals,
    rng: Generator,
}

/// Goes on from the current weights, and returns each file with its new ones.
pub fn train(games: u32) -> Vec<(Weights, Vec<i16>)> {
    let mut rng = Generator::from_rng(&mut rand::rng());
    let mut trainer = Trainer {
        policy: Learner::new(linear::read(&policy::WEIGHTS, policy::FEATURES)),
        evaluation: Learner::new(linear::read(&evaluation::WEIGHTS, evaluation::FEATURES)),
        opponents: Learner::new(linear::read(&opponent_model::WEIGHTS, 12 * opponent_model::CLUES)),
        layouts: (0..LAYOUTS).map(|_| draw_layout(&mut rng).0).collect(),
        totals: Totals::default(),
        rng,
    };
    for game in 1..=games {
        trainer.play();
        if game % GAMES_A_STEP == 0 {
            for (learner, peak) in
                [&mut trainer.policy, &mut trainer.evaluation, &mut trainer.opponents].into_iter().zip(PEAK_RATES)
            {
                learner.step(adam::rate(peak, game as f32 / games as f32), DECAY, LIMIT);
            }
        }
        if game % games.div_ceil(REPORTS) == 0 {
            eprintln!("game {game}: {}", std::mem::take(&mut trainer.totals));
        }
    }
    let files = [
        (policy::WEIGHTS, trainer.policy),
        (evaluation::WEIGHTS, trainer.evaluation),
        (opponent_model::WEIGHTS, trainer.opponents),
    ];
    let quantised =
        |learner: Learner| learner.weights.iter().map(|weight| (weight * linear::UNIT).round() as i16).collect();
    files.map(|(file, learner)| (file, quantised(learner))).into()
}

impl Trainer {
    fn play(&mut self) {
        let (mut state, mut opponents, mut plies) = (self.deal(), OpponentModel::new(), Vec::new());
        while !state.is_over() {
            let ply = self.consider(&state);
            self.advance(&mut state, &mut opponents, ply.choices[0].action);
            plies.push(ply);
            if plies.len() % PLIES_BETWEEN_QUIZZES == 0 {
                self.quiz(&state, &opponents);
            }
        }
        self.review(&plies, evaluation::result(&state.world.field, Side::default()).unwrap_or(0.0));
    }

    fn deal(&mut self) -> Determinization {
        let field = Field::new(!self.rng.random_ratio(1, TWO_PLAYER_ODDS), Side::default());
        let belief = Belief::of_layouts(field.sides().collect());
        let mut world = World { field, kinds: [Kind::Flag; PieceId::COUNT] };
        for side in &belief.sides {
            let kinds = self.layouts[self.rng.random_range(0..LAYOUTS)];
            for (piece, kind, slot) in itertools::izip!(PieceId::army(*side), kinds, layout::slots()) {
                world.kinds[piece.index()] = kind;
                world.field.put(piece, Station::home(*side, slot));
            }
            world.field.is_in[side.index()] = true;
        }
        let histories = Histories::new(&world.field);
        Determinization::new(world, histories, &Likelihoods::new(&belief, &OpponentModel::new()).estimate(&belief))
    }

    /// Evaluates the position, and draws a move from the policy.
    fn consider(&mut self, state: &Determinization) -> Ply {
        let (field, mut choices) = (&state.world.field, Vec::with_capacity(128));
        let add = |(features, logit): &mut (Numbers, f32), number: usize| {
            features.push(number as u16);
            *logit += self.policy.weights[number];
        };
        policy::tally_moves(state, (Numbers::new(), 0.0), add, |action, (features, logit)| {
            choices.push(Choice { action, features, logit, chance: 0.0 });
        });
        let best = choices.iter().map(|choice| choice.logit).fold(f32::MIN, f32::max);
        // The floor keeps each logarithm finite.
        choices.iter_mut().for_each(|choice| choice.chance = (choice.logit - best).max(-30.0).exp());
        let total: f32 = choices.iter().map(|choice| choice.chance).sum();
        choices.iter_mut().for_each(|choice| choice.chance /= total);
        let mut left: f32 = self.rng.random();
        let drawn = choices.iter().position(|choice| {
            left -= choice.chance;
            left < 0.0
        });
        let played = choices.swap_remove(drawn.unwrap_or(0));
        let choices: Vec<_> =
            std::iter::once(played).chain(choices.into_iter().filter(|choice| choice.chance > NEGLIGIBLE)).collect();
        let (mut features, mut lead) = (Vec::with_capacity(640), 0.0);
        evaluation::for_each_feature(state, Side::default(), |number, sign| {
            features.push((number as u16, sign));
            lead += sign * self.evaluation.weights[number];
        });
        let fade = evaluation::fade(field);
        Ply {
            sign: if field.are_allies(field.turn, Side::default()) { 1.0 } else { -1.0 },
            entropy: choices.iter().map(|choice| -choice.chance * choice.chance.ln()).sum(),
            choices,
            features,
            lead: lead * fade,
            fade,
        }
    }

    /// Plays the move, and brings reputations up to date with the opponent model and the counts, which a search has no time for.
    fn advance(&self, state: &mut Determinization, opponents: &mut OpponentModel, action: Action) {
        let (field, histories) = (state.world.field.clone(), state.histories.clone());
        let step = state.play(action);
        opponents.watch(&field, &histories, &step, |piece, clue| {
            let mut odds = state.reputation(piece).odds;
            odds::weigh(&mut odds, |kind| self.opponents.weights[12 * clue + kind as usize].exp());
            state.reputations[piece.index()] = Reputation::new(odds);
        });
        for fighter in step.fight.iter().flat_map(|fight| [fight.attacker, fight.defender]) {
            let army = &mut state.reputations[fighter.side().index() * ARMY..][..ARMY];
            let mut odds: [_; ARMY] = std::array::from_fn(|number| army[number].odds);
            odds::balance(&mut odds, 2);
            army.iter_mut().zip(odds).for_each(|(reputation, odds)| *reputation = Reputation::new(odds));
        }
    }

    /// Compares the reputations of the mover's pieces with the truth.
    fn quiz(&mut self, state: &Determinization, opponents: &OpponentModel) {
        for (piece, _) in state.world.field.pieces(state.world.field.turn) {
            let (mut slopes, truth) = (state.reputation(piece).odds, state.world.kind(piece) as usize);
            self.totals.surprise -= slopes[truth].max(1e-6).ln();
            self.totals.quizzes += 1.0;
            slopes[truth] -= 1.0;
            for clue in opponents.clues(piece) {
                self.opponents.gradients[12 * clue..]
                    .iter_mut()
                    .zip(slopes)
                    .for_each(|(gradient, slope)| *gradient += slope);
            }
        }
    }

    /// Walks back from the end, so that each ply learns from what followed it.
    fn review(&mut self, plies: &[Ply], result: f32) {
        let is_drawn = result == 0.0;
        let (mut later_value, mut later_score) = (result / evaluation::VICTORY, result);
        let mut blame = if is_drawn { DRAW_COST } else { 0.0 };
        for ply in plies.iter().rev() {
            let (value, score) = (ply.lead.tanh(), evaluation::score(ply.lead));
            for (number, sign) in &ply.features {
                self.evaluation.gradients[usize::from(*number)] += sign * ply.fade * (value - later_value);
            }
            let advantage = ply.sign * (later_score - score) - blame;
            for (index, choice) in ply.choices.iter().enumerate() {
                let slope = advantage * (choice.chance - f32::from(index == 0))
                    + TEMPERATURE * choice.chance * (choice.chance.ln() + ply.entropy);
                choice.features.iter().for_each(|number| self.policy.gradients[usize::from(*number)] += slope);
            }
            later_value = value + FORESIGHT * (later_value - value);
            later_score = score + CREDIT * (later_score - score);
            blame *= CREDIT;
            self.totals.entropy += ply.entropy;
            self.totals.error += (value - result / evaluation::VICTORY).powi(2);
        }
        self.totals.games += 1.0;
        self.totals.plies += plies.len() as f32;
        self.totals.draws += f32::from(is_drawn);
    }
}

impl std::fmt::Display for Totals {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.0} plies, {:.0}% drawn, ", self.plies / self.games, 100.0 * self.draws / self.games)?;
        write!(f, "entropy {:.2}, error {:.3}, ", self.entropy / self.plies, self.error / self.plies)?;
        write!(f, "log-loss {:.3}", self.surprise / self.quizzes)
    }
}
