//! The Morris engine.

use super::search::{Coverage, End, Scored, Searchable, Style};
use crate::rules::morris::board::{self, MILLS, MILLS_THROUGH, NEIGHBOURS};
use crate::rules::morris::{Morris, Move, Phase, Position};
use crate::rules::zobrist;

const MAN: i32 = 100;

/// What each feature of one side is worth in that side's phase.
struct Weights {
    mill: i32,
    /// Two men in a line whose third point is empty.
    open_two: i32,
    /// For each slide. Flights never count: a side would gain by losing its fourth man.
    mobility: i32,
    blocked_man: i32,
    /// For each line that leaves a man's point, beyond a corner's two.
    good_point: i32,
}

fn weights(phase: Phase) -> Weights {
    match phase {
        Phase::Placing => Weights { mill: 8, open_two: 10, mobility: 7, blocked_man: -4, good_point: 4 },
        Phase::Sliding => Weights { mill: 22, open_two: 12, mobility: 9, blocked_man: -6, good_point: 2 },
        Phase::Flying => Weights { mill: 10, open_two: 35, mobility: 0, blocked_man: 0, good_point: 0 },
    }
}

#[derive(Clone)]
pub struct State {
    position: Position,
    undone: Vec<Position>,
    /// The identity of every earlier position that could come again.
    earlier: Vec<u64>,
    no_mill_limit: u16,
}

impl State {
    pub fn new(game: &Morris) -> Self {
        Self {
            position: game.position,
            undone: Vec::new(),
            earlier: game.earlier.clone(),
            no_mill_limit: game.no_mill_limit,
        }
    }

    fn repeats(&self) -> usize {
        let since_last_change = self.earlier.iter().rev().take(self.position.quiet.into());
        since_last_change.skip(1).step_by(2).filter(|earlier| **earlier == self.position.identity()).count()
    }

    fn strength(&self, side: usize) -> i32 {
        let (men, empty) = (self.position.men[side], self.position.empty());
        let weights = weights(self.position.phase(side));
        let line = |mill: &u32| match (men & mill).count_ones() {
            3 => weights.mill,
            2 if empty & mill != 0 => weights.open_two,
            _ => 0,
        };
        let man = |index: u8| {
            let neighbours = NEIGHBOURS[usize::from(index)];
            let freedom = match (neighbours & empty).count_ones() {
                0 => weights.blocked_man,
                slides => weights.mobility * slides as i32,
            };
            freedom + weights.good_point * (neighbours.count_ones() as i32 - 2)
        };
        MAN * self.position.total(side) as i32
            + MILLS.iter().map(line).sum::<i32>()
            + board::each(men).map(man).sum::<i32>()
    }

    fn scored(&self, mv: Move) -> Scored<Move> {
        let (own, enemy) = (self.position.men[self.position.turn], self.position.men[1 - self.position.turn]);
        let pairs = |men: u32, index: u8| {
            MILLS_THROUGH[usize::from(index)].iter().filter(|mill| (men & **mill).count_ones() == 2).count() as i32
        };
        let gain = mv.removes.map_or(0, |_| MAN);
        let score = gain
            + 60 * pairs(enemy, mv.to)
            + 10 * pairs(own | 1 << mv.to, mv.to)
            + 5 * (NEIGHBOURS[usize::from(mv.to)] & self.position.empty()).count_ones() as i32
            + mv.removes.map_or(0, |victim| 20 * pairs(enemy, victim));
        Scored { mv, score, gain }
    }
}

impl Searchable for State {
    type Move = Move;

    const STYLE: Style = Style {
        scale: 250.0,
        futility_margin: 70,
        late_moves: 8,
        forced_replies: 1,
        prior_temperature: 40.0,
        rollout_depth: 4,
        poll_interval: 1024,
    };

    fn code(mv: Move) -> u32 {
        (u32::from(mv.removes.unwrap_or(24)) * 25 + u32::from(mv.from.unwrap_or(24))) * 24 + u32::from(mv.to)
    }

    fn write(mv: Move) -> Vec<String> {
        vec![mv.to_string()]
    }

    fn key(&self) -> u64 {
        zobrist::key(self.position.identity() as usize)
    }

    fn ply(&self) -> i32 {
        self.undone.len() as i32
    }

    fn play(&mut self, mv: Move) {
        self.undone.push(self.position);
        self.earlier.push(self.position.identity());
        self.position = self.position.after(mv);
    }

    fn undo(&mut self, _mv: Move) {
        self.earlier.pop();
        self.position = self.undone.pop().unwrap_or(self.position);
    }

    fn end(&self) -> Option<End> {
        let is_drawn = || self.position.quiet >= self.no_mill_limit || self.repeats() >= 2;
        self.position.defeat().map(|_| End::Lost).or_else(|| is_drawn().then_some(End::Drawn))
    }

    fn foresee(&self) -> Option<i32> {
        (self.repeats() > 0).then_some(0)
    }

    fn evaluate(&mut self) -> i32 {
        self.strength(self.position.turn) - self.strength(1 - self.position.turn)
    }

    fn is_threatened(&self) -> bool {
        false
    }

    fn moves(&mut self, list: &mut Vec<Scored<Move>>) -> Coverage {
        self.position.for_each_move(|mv| list.push(self.scored(mv)));
        Coverage::Complete
    }

    fn forcing_moves(&mut self, list: &mut Vec<Scored<Move>>) {
        self.position.for_each_move(|mv| list.extend(mv.removes.map(|_| self.scored(mv))));
    }
}
