//! The Xiangqi engine, on the referee's own move generator.

mod evaluation;

use self::evaluation::{placement, value};
use super::search::score::DECISIVE;
use super::search::{Coverage, End, Scored, Searchable, Style};
use crate::rules::xiangqi::{Kind, Move, NO_CAPTURE_LIMIT, Piece, Position, Square, Xiangqi, repetition};

#[derive(Clone, Copy)]
struct Past {
    key: u64,
    mv: Move,
    captured: Option<Piece>,
    counters: Counters,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    /// Plies since a capture.
    quiet: u32,
    /// Plies of history since a capture or a pass, within which a position can repeat.
    reversible: usize,
}

#[derive(Clone)]
pub struct State {
    position: Position,
    counters: Counters,
    history: Vec<Past>,
}

impl State {
    pub fn new(game: &Xiangqi) -> Self {
        let history: Vec<_> = game
            .history
            .iter()
            .map(|&(key, mv)| Past { key, mv, captured: None, counters: Counters::default() })
            .collect();
        Self {
            position: game.position().clone(),
            counters: Counters { quiet: game.quiet(), reversible: history.len() },
            history,
        }
    }

    /// The ruling on the moves since this position stood here `times` times ago.
    fn repetition(&self, times: usize) -> Option<End> {
        let earlier = (4..=self.counters.reversible).step_by(2).map(|back| self.history.len() - back);
        let start = earlier.filter(|index| self.history[*index].key == self.position.key()).nth(times - 1)?;
        let cycle: Vec<_> = self.history[start..].iter().map(|past| past.mv).collect();
        let (loser, _) = repetition::judge(&self.position, &cycle);
        Some(loser.map_or(End::Drawn, |loser| if loser == self.position.turn() { End::Lost } else { End::Won }))
    }

    fn scored(&self, mv: Move) -> Scored<Move> {
        let Some(piece) = self.position.piece(mv.from) else { return Scored::quiet(mv, 0) };
        let Some(victim) = self.position.piece(mv.to) else {
            return Scored::quiet(mv, placement(piece, mv.to) - placement(piece, mv.from));
        };
        let prize = value(victim.kind) + placement(victim, mv.to).max(0);
        let risk = if piece.kind == Kind::King { 0 } else { value(piece.kind) };
        // Horse for cannon and the like are even trades, still worth a look.
        let is_costly = risk > prize + 50 && self.can_recapture(mv);
        let gain = if is_costly { prize - risk } else { prize };
        Scored { mv, score: gain - risk / 32, gain: gain.max(0) }
    }

    /// Pins are ignored.
    fn can_recapture(&self, capture: Move) -> bool {
        let after = self.position.after(capture);
        let (open, screened) = after.lines(capture.to);
        let own = |kind| after.squares(after.turn(), kind);
        let steppers = after.side(after.turn()) & !own(Kind::Rook) & !own(Kind::Cannon);
        let is_near = |from: &Square| {
            (from.rank() - capture.to.rank()).abs() <= 2 && (from.file() - capture.to.file()).abs() <= 2
        };
        open & own(Kind::Rook) | screened & own(Kind::Cannon) != 0
            || Square::each(steppers)
                .filter(is_near)
                .any(|from| after.piece(from).is_some_and(|piece| after.reach(from, piece) & capture.to.bit() != 0))
    }

    fn record(&mut self, key: u64, mv: Move, captured: Option<Piece>, next: Counters) {
        self.history.push(Past { key, mv, captured, counters: std::mem::replace(&mut self.counters, next) });
    }
}

impl Searchable for State {
    type Move = Move;

    const STYLE: Style =
        Style { scale: 450.0, futility_margin: 90, prior_temperature: 70.0, rollout_depth: 2, poll_interval: 512 };

    fn code(mv: Move) -> u32 {
        (mv.from.index() * Square::COUNT + mv.to.index()) as u32
    }

    fn write(mv: Move) -> Vec<String> {
        vec![mv.to_string()]
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    fn ply(&self) -> i32 {
        self.history.len() as i32
    }

    fn play(&mut self, mv: Move) {
        let key = self.position.key();
        let captured = self.position.play(mv);
        let Counters { quiet, reversible } = self.counters;
        self.record(
            key,
            mv,
            captured,
            captured.map_or(Counters { quiet: quiet + 1, reversible: reversible + 1 }, |_| Counters::default()),
        );
    }

    fn undo(&mut self, mv: Move) {
        if let Some(past) = self.history.pop() {
            self.position.undo(mv, past.captured);
            self.counters = past.counters;
        }
    }

    fn end(&self) -> Option<End> {
        if !self.position.has_legal_move() {
            return Some(End::Lost);
        }
        self.repetition(2).or_else(|| {
            (self.counters.quiet >= NO_CAPTURE_LIMIT || !self.position.has_attackers()).then_some(End::Drawn)
        })
    }

    /// The first repeat is judged as if it went on, though the offender could still vary.
    fn foresee(&self) -> Option<i32> {
        self.repetition(1).map(|end| end.score().clamp(-DECISIVE, DECISIVE))
    }

    fn evaluate(&self) -> i32 {
        // A lead fades as the draw nears, which makes the leader press.
        let fade = self.counters.quiet.min(NO_CAPTURE_LIMIT) as i32;
        evaluation::evaluate(&self.position) * (256 - fade) / 256
    }

    fn is_threatened(&self) -> bool {
        self.position.is_check()
    }

    fn moves(&mut self, list: &mut Vec<Scored<Move>>) -> Coverage {
        self.position.legal_moves().for_each(|mv| list.push(self.scored(mv)));
        Coverage::Complete
    }

    fn forcing_moves(&mut self, list: &mut Vec<Scored<Move>>) {
        let captures = self.position.moves_to(self.position.side(!self.position.turn()));
        captures.map(|mv| self.scored(mv)).filter(|capture| capture.gain > 0).for_each(|capture| list.push(capture));
    }

    /// With few attackers left, having to move is often what loses.
    fn try_pass(&mut self) -> bool {
        let count = |kind| self.position.squares(self.position.turn(), kind).count_ones();
        let is_safe = 2 * count(Kind::Rook) + count(Kind::Horse) + count(Kind::Cannon) >= 2;
        if is_safe {
            self.record(self.position.key(), Move::default(), None, Counters { reversible: 0, ..self.counters });
            self.position.pass();
        }
        is_safe
    }

    fn undo_pass(&mut self) {
        self.position.pass();
        self.counters = self.history.pop().map_or(self.counters, |past| past.counters);
    }
}
