//! One game of self-play, and the gradients that it yields.
//!
//! At each ply a few moves are drawn from the policy, the value head judges each with the true ranks, and one is played.
//! The policy learns from how they compare (an all-action policy gradient). Returns leave out the luck of which one was
//! played, as in Expected Sarsa(λ), so they are far less noisy than the game itself.
//!
//! The value is always that of the network's own play from there on, so a stranger's move cuts its trace, as in tree backup.
//! Otherwise it learns to spot a weak player by its habits, and rewards any move that merely looks like the network's.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::backward;
use super::population::{Manner, Population};
use super::table::Table;
use crate::ai::Generator;
use crate::ai::junqi::belief::deduction::Belief;
use crate::ai::junqi::determinization::reading::Reading;
use crate::ai::junqi::network::Network;
use crate::ai::junqi::network::policy::{self, Choices};
use crate::ai::junqi::network::value::{self, Position, VICTORY};
use crate::ai::junqi::reach::Pieces;
use crate::ai::junqi::state::Determinization;
use crate::ai::training::softmax;
use crate::rules::junqi::{Action, Side};

const DRAWS: usize = 4;
/// The share of the games in which each seat has an even chance of going to a stranger from the population.
const MIXED_SHARE: f64 = 0.35;
/// λ: the share of the next ply's surprise that a move answers for, and that a value learns from.
const CREDIT: f32 = 0.9;
const FORESIGHT: f32 = 0.94;
/// A later win is worth a little less.
const DISCOUNT: f32 = 0.9995;
/// The score that makes a move e times as likely. This regularisation keeps the policy from hardening.
const TEMPERATURE: f32 = 0.005;
/// What the last quiet move before a draw costs its mover. Earlier ones cost far less.
const STALLING_COST: f32 = 0.1;
/// Lifts the policy's gradients clear of Adam's epsilon.
const POLICY_GAIN: f32 = 10.0;
/// The chance at each ply that the value learns from it. Neighbouring plies teach much the same.
const VALUE_SHARE: f64 = 0.4;
/// The chance at each ply that the mover's beliefs are tested, in a plain game and in a mixed one.
const QUIZ_SHARES: [f64; 2] = [0.003, 0.025];
/// Pulls all evidence towards none, since other players will have other habits.
const DOUBT: f32 = 0.004;

/// For south's team.
#[derive(Clone, Copy, Default)]
struct Verdict {
    /// The expected result.
    value: f32,
    /// It still tells moves apart when the result is hardly in doubt.
    score: f32,
}

/// A move that was drawn.
struct Trial {
    /// Its place among the choices.
    index: usize,
    /// The share of the draws that it got.
    share: f32,
    verdict: Verdict,
    /// What regularisation and stalling take from its score.
    cost: f32,
}

struct Ply {
    /// 1 if the mover is of south's team, or else -1.
    sign: f32,
    /// Unless the mover is a stranger.
    choices: Option<Choices>,
    /// The network's moves. It plays the first, if the seat is its own.
    trials: ArrayVec<Trial, DRAWS>,
    played: Verdict,
    /// Where the move led, with the sign of the seat to move there, if the value is to learn from it.
    lesson: Option<(Position, f32)>,
}

#[derive(Default)]
pub struct Totals {
    games: f32,
    plies: f32,
    attacks: f32,
    draws: f32,
    entropy: f32,
    error: f32,
    quizzes: f32,
    surprise: f32,
}

pub struct Episode<'a> {
    pub network: &'a Network,
    pub gradients: &'a mut Network,
    pub totals: &'a mut Totals,
    pub rng: &'a mut Generator,
}

impl Episode<'_> {
    pub fn play(mut self, population: &Population) {
        let (mut table, mut plies) = (Table::deal(&population.layouts, self.rng), Vec::new());
        let is_mixed = self.rng.random_bool(MIXED_SHARE);
        let manners = Side::ALL.map(|side| {
            (is_mixed && self.rng.random()).then(|| population.draw_manner(self.network, &table.state, side, self.rng))
        });
        while !table.state.is_over() {
            let manner = manners[table.state.world.field.turn.index()].as_ref();
            if self.rng.random_bool(QUIZ_SHARES[usize::from(is_mixed)]) {
                self.quiz(&table, |side| !is_mixed || manners[side.index()].is_some());
            }
            let (action, ply) = self.consider(&table.state, manner);
            table.play(action, self.network);
            self.totals.attacks += f32::from(table.state.world.field.quiet == 0);
            plies.push(ply);
        }
        self.review(&plies);
    }

    fn consider(&mut self, state: &Determinization, stranger: Option<&Manner>) -> (Action, Ply) {
        let (field, choices) = (&state.world.field, Choices::of(state));
        let logits = policy::logits(&self.network.policy, &choices);
        let chances = softmax(logits.clone());
        let draws = self.draw(&chances);
        let (mut trials, mut first) = (ArrayVec::<Trial, DRAWS>::new(), None);
        for index in draws {
            if let Some(trial) = trials.iter_mut().find(|trial| trial.index == index) {
                trial.share += 1.0 / DRAWS as f32;
                continue;
            }
            let action = choices.list[index].action;
            let (verdict, lesson) = self.judge(state, action);
            let stalling = if field.target(action).is_some() { 0.0 } else { STALLING_COST * value::staleness(field) };
            let cost = TEMPERATURE * logits[index] + stalling;
            trials.push(Trial { index, share: 1.0 / DRAWS as f32, verdict, cost });
            first.get_or_insert((action, (verdict, lesson)));
        }
        let strangers_move = stranger.map(|manner| {
            let (actions, logits) = manner.moves(state);
            let action = actions[self.draw(&softmax(logits))[0]];
            (action, self.judge(state, action))
        });
        let (action, (played, lesson)) = strangers_move.or(first).expect("a move was drawn");
        self.totals.entropy -= chances[draws[0]].max(1e-9).ln();
        let (choices, lesson) =
            (stranger.is_none().then_some(choices), lesson.filter(|_| self.rng.random_bool(VALUE_SHARE)));
        (action, Ply { sign: sign(state, field.turn), choices, trials, played, lesson })
    }

    /// Systematic sampling, which spreads the draws more evenly than chance would. Any of them may come first.
    fn draw(&mut self, chances: &[f32]) -> [usize; DRAWS] {
        let (offset, mut index, mut reached) = (self.rng.random::<f32>(), 0, chances[0]);
        let mut draws = std::array::from_fn(|draw| {
            while reached < (draw as f32 + offset) / DRAWS as f32 && index + 1 < chances.len() {
                index += 1;
                reached += chances[index];
            }
            index
        });
        draws.swap(0, self.rng.random_range(0..DRAWS));
        draws
    }

    fn judge(&self, state: &Determinization, action: Action) -> (Verdict, Option<(Position, f32)>) {
        let mut state = state.clone();
        state.play(action);
        if let Some(score) = value::result(&state.world.field, Side::default()) {
            return (Verdict { value: score / VICTORY, score }, None);
        }
        let (position, sign) = (Position::of(&state), sign(&state, state.world.field.turn));
        let lead = sign * value::lead(&self.network.value, &position);
        (Verdict { value: lead.tanh(), score: value::score(lead) }, Some((position, sign)))
    }

    /// Compares the mover's beliefs about some sides, as it would form them in a real game, with the truth.
    fn quiz(&mut self, table: &Table, is_asked: impl Fn(Side) -> bool) {
        let (world, side) = (&table.state.world, table.state.world.field.turn);
        let visible = if self.rng.random_bool(0.3) { Pieces::team(&world.field, side) } else { Pieces::army(side) };
        let observation = table.observation(side, visible);
        let mut belief = Belief::public(&observation).with_known(&observation);
        // The head must also read games that start from a custom position.
        belief.slots = belief.slots.filter(|_| self.rng.random_bool(0.97));
        let reading = Reading::new(&table.conduct, &belief, &world.field);
        let odds = reading.likelihoods(self.network, |_| true).estimate(&belief);
        let pieces = belief.sides.iter().copied().filter(|side| is_asked(*side)).flat_map(Pieces::army);
        for piece in pieces.filter(|piece| belief.set(*piece).count() > 1) {
            let (odds, truth) = (odds[piece.index()], world.kind(piece) as usize);
            if world.field.station(piece).is_some() {
                self.totals.surprise -= odds[truth].max(1e-6).ln();
                self.totals.quizzes += 1.0;
            }
            let slope = |kind: usize, evidence: f32| odds[kind] - f32::from(kind == truth) + DOUBT * evidence;
            backward::belief(&self.network.belief, &mut self.gradients.belief, &reading.inputs(piece), slope);
        }
    }

    /// Walks back from the end, so that each ply learns from what followed it.
    fn review(&mut self, plies: &[Ply]) {
        let Some(result) = plies.last().map(|ply| ply.played) else { return };
        // What the move played turned out to be worth.
        let mut hindsight = result;
        for ply in plies.iter().rev() {
            let played = ply.played;
            let surprise = Verdict { value: hindsight.value - played.value, score: hindsight.score - played.score };
            if let Some((position, sign)) = &ply.lesson {
                backward::value(&self.network.value, &mut self.gradients.value, position, -sign * surprise.value);
            }
            if let Some(choices) = ply.choices.as_ref().filter(|_| ply.trials.len() > 1) {
                backward::policy(
                    &self.network.policy,
                    &mut self.gradients.policy,
                    choices,
                    &ply.slopes(surprise.score),
                );
            }
            let expected =
                |of: fn(&Verdict) -> f32| ply.trials.iter().map(|trial| trial.share * of(&trial.verdict)).sum::<f32>();
            // The policy does learn from what strangers really do.
            let (trace, score) = if ply.choices.is_some() {
                (FORESIGHT, expected(|verdict| verdict.score))
            } else {
                (0.0, played.score)
            };
            hindsight = Verdict {
                value: DISCOUNT * (expected(|verdict| verdict.value) + trace * surprise.value),
                score: score + CREDIT * surprise.score,
            };
            self.totals.error += (played.value - result.value).powi(2);
        }
        self.totals.games += 1.0;
        self.totals.plies += plies.len() as f32;
        self.totals.draws += f32::from(result.score == 0.0);
    }
}

impl Ply {
    /// The loss's slope at each trial's logit. Only the move played has a `surprise`, so it is weighed by its rarity.
    fn slopes(&self, surprise: f32) -> ArrayVec<(usize, f32), DRAWS> {
        let merit = |(place, trial): (usize, &Trial)| {
            self.sign * (trial.verdict.score + CREDIT * surprise * f32::from(place == 0) / trial.share) - trial.cost
        };
        let merits: ArrayVec<_, DRAWS> = self.trials.iter().enumerate().map(merit).collect();
        let mean: f32 = self.trials.iter().zip(&merits).map(|(trial, merit)| trial.share * merit).sum();
        self.trials
            .iter()
            .zip(merits)
            .map(|(trial, merit)| (trial.index, POLICY_GAIN * trial.share * (mean - merit)))
            .collect()
    }
}

fn sign(state: &Determinization, side: Side) -> f32 {
    if state.world.field.are_allies(side, Side::default()) { 1.0 } else { -1.0 }
}

impl std::fmt::Display for Totals {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.0} plies, {:.0}% attacks, ", self.plies / self.games, 100.0 * self.attacks / self.plies)?;
        write!(f, "{:.0}% drawn, entropy {:.2}, ", 100.0 * self.draws / self.games, self.entropy / self.plies)?;
        write!(f, "error {:.3}, log-loss {:.3}", self.error / self.plies, self.surprise / self.quizzes)
    }
}
