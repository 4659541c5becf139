//! Fits all three models at once while they play: the priors by policy gradient, the evaluation by temporal
//! differences, and the model of conduct to the true ranks. In these games partners share what they know.

use arrayvec::ArrayVec;
use rand::{RngExt, SeedableRng};

use super::belief::Belief;
use super::conduct::{self, Conduct};
use super::odds::{self, Leanings};
use super::reputation::Reputation;
use super::scenario::Scenario;
use super::standing::Standings;
use super::{draw_layout, evaluation, priors, traits};
use crate::ai::Generator;
use crate::ai::fitted::Weights;
use crate::ai::train::adam::{self, Learner};
use crate::rules::junqi::{ARMY, Action, Field, Kind, PieceId, Side, Station, World, layout};

const GAMES_A_STEP: u32 = 8;
/// For the priors, the evaluation and conduct.
const PEAK_RATES: [f32; 3] = [0.012, 0.0004, 0.0016];
const DECAY: f32 = 0.002;
const LIMIT: f32 = 12.0;
/// The share of the next ply's outcome that a move answers for, and that an evaluation learns from.
const CREDIT: f32 = 0.88;
const FORESIGHT: f32 = 0.96;
/// The score that makes a move e times as likely. It keeps the priors from hardening.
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
    traits: Numbers,
    promise: f32,
    chance: f32,
}

struct Ply {
    /// 1 if the mover is of south's team, for which all scores are kept, or else -1.
    sign: f32,
    /// The one played is first.
    choices: Vec<Choice>,
    entropy: f32,
    traits: Vec<(u16, f32)>,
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
    priors: Learner,
    evaluation: Learner,
    conduct: Learner,
    layouts: Vec<[Kind; ARMY]>,
    totals: Totals,
    rng: Generator,
}

/// Goes on from the current weights, and returns each file with its new ones.
pub fn practise(games: u32) -> Vec<(Weights, Vec<i16>)> {
    let mut rng = Generator::from_rng(&mut rand::rng());
    let mut trainer = Trainer {
        priors: Learner::new(traits::read(&priors::WEIGHTS, priors::TRAITS)),
        evaluation: Learner::new(traits::read(&evaluation::WEIGHTS, evaluation::TRAITS)),
        conduct: Learner::new(traits::read(&conduct::WEIGHTS, 12 * conduct::CLUES)),
        layouts: (0..LAYOUTS).map(|_| draw_layout(&mut rng).0).collect(),
        totals: Totals::default(),
        rng,
    };
    for game in 1..=games {
        trainer.play();
        if game % GAMES_A_STEP == 0 {
            for (learner, peak) in
                [&mut trainer.priors, &mut trainer.evaluation, &mut trainer.conduct].into_iter().zip(PEAK_RATES)
            {
                learner.step(adam::rate(peak, game as f32 / games as f32), DECAY, LIMIT);
            }
        }
        if game % games.div_ceil(REPORTS) == 0 {
            eprintln!("game {game}: {}", std::mem::take(&mut trainer.totals));
        }
    }
    let files = [
        (priors::WEIGHTS, trainer.priors),
        (evaluation::WEIGHTS, trainer.evaluation),
        (conduct::WEIGHTS, trainer.conduct),
    ];
    let quantised =
        |learner: Learner| learner.weights.iter().map(|weight| (weight * traits::UNIT).round() as i16).collect();
    files.map(|(file, learner)| (file, quantised(learner))).into()
}

impl Trainer {
    fn play(&mut self) {
        let (mut scenario, mut conduct, mut plies) = (self.deal(), Conduct::new(), Vec::new());
        while !scenario.is_over() {
            let ply = self.consider(&scenario);
            self.advance(&mut scenario, &mut conduct, ply.choices[0].action);
            plies.push(ply);
            if plies.len() % PLIES_BETWEEN_QUIZZES == 0 {
                self.quiz(&scenario, &conduct);
            }
        }
        self.review(&plies, evaluation::result(&scenario.world.field, Side::default()).unwrap_or(0.0));
    }

    fn deal(&mut self) -> Scenario {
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
        let standings = Standings::new(&world.field);
        Scenario::new(world, standings, &Leanings::new(&belief, &Conduct::new()).estimate(&belief))
    }

    /// Evaluates the position, and draws a move from the priors.
    fn consider(&mut self, scenario: &Scenario) -> Ply {
        let (field, mut choices) = (&scenario.world.field, Vec::with_capacity(128));
        let add = |(traits, promise): &mut (Numbers, f32), number: usize| {
            traits.push(number as u16);
            *promise += self.priors.weights[number];
        };
        priors::tally_moves(scenario, (Numbers::new(), 0.0), add, |action, (traits, promise)| {
            choices.push(Choice { action, traits, promise, chance: 0.0 });
        });
        let best = choices.iter().map(|choice| choice.promise).fold(f32::MIN, f32::max);
        // The floor keeps each logarithm finite.
        choices.iter_mut().for_each(|choice| choice.chance = (choice.promise - best).max(-30.0).exp());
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
        let (mut traits, mut lead) = (Vec::with_capacity(640), 0.0);
        evaluation::for_each_trait(scenario, Side::default(), |number, sign| {
            traits.push((number as u16, sign));
            lead += sign * self.evaluation.weights[number];
        });
        let fade = evaluation::fade(field);
        Ply {
            sign: if field.are_allies(field.turn, Side::default()) { 1.0 } else { -1.0 },
            entropy: choices.iter().map(|choice| -choice.chance * choice.chance.ln()).sum(),
            choices,
            traits,
            lead: lead * fade,
            fade,
        }
    }

    /// Plays the move, and brings reputations up to date with conduct and counts, which a search has no time for.
    fn advance(&self, scenario: &mut Scenario, conduct: &mut Conduct, action: Action) {
        let (field, standings) = (scenario.world.field.clone(), scenario.standings.clone());
        let step = scenario.play(action);
        conduct.watch(&field, &standings, &step, |piece, clue| {
            let mut odds = scenario.reputation(piece).odds;
            odds::weigh(&mut odds, |kind| self.conduct.weights[12 * clue + kind as usize].exp());
            scenario.reputations[piece.index()] = Reputation::new(odds);
        });
        for fighter in step.fight.iter().flat_map(|fight| [fight.attacker, fight.defender]) {
            let army = &mut scenario.reputations[fighter.side().index() * ARMY..][..ARMY];
            let mut odds: [_; ARMY] = std::array::from_fn(|number| army[number].odds);
            odds::balance(&mut odds, 2);
            army.iter_mut().zip(odds).for_each(|(reputation, odds)| *reputation = Reputation::new(odds));
        }
    }

    /// Compares the reputations of the mover's pieces with the truth.
    fn quiz(&mut self, scenario: &Scenario, conduct: &Conduct) {
        for (piece, _) in scenario.world.field.pieces(scenario.world.field.turn) {
            let (mut slopes, truth) = (scenario.reputation(piece).odds, scenario.world.kind(piece) as usize);
            self.totals.surprise -= slopes[truth].max(1e-6).ln();
            self.totals.quizzes += 1.0;
            slopes[truth] -= 1.0;
            for clue in conduct.clues(piece) {
                self.conduct.gradients[12 * clue..]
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
            for (number, sign) in &ply.traits {
                self.evaluation.gradients[usize::from(*number)] += sign * ply.fade * (value - later_value);
            }
            let advantage = ply.sign * (later_score - score) - blame;
            for (index, choice) in ply.choices.iter().enumerate() {
                let slope = advantage * (choice.chance - f32::from(index == 0))
                    + TEMPERATURE * choice.chance * (choice.chance.ln() + ply.entropy);
                choice.traits.iter().for_each(|number| self.priors.gradients[usize::from(*number)] += slope);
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
