//! VCST: victory by continuous threats, single ones too. A single threat leaves the defender a free stone, which could
//! go anywhere. So the win is first proven with that stone left out, and then only against the free stones in that
//! proof's relevance zone.

use super::turns::UNLIKELY;
use super::{State, Turn};
use crate::ai::nnue::spatial::{Bitboard, points};
use crate::ai::search::proof_number::Proof;
use crate::ai::search::threat_space::{self, Attacker};
use crate::ai::search::{Scored, Searchable, Solvable};
use crate::rules::grid::{Cell, MAX_SIZE};

const EVERYWHERE: Bitboard = [u32::MAX; MAX_SIZE];
/// A zone that takes longer than this to trace is taken to be the whole board.
const MOST_NODES: u64 = 1_000;

/// A proof still holds with up to two more defending stones, if neither is in `inner` and not both are in `outer`.
#[derive(Default)]
struct Zone {
    inner: Bitboard,
    outer: Bitboard,
}

fn mark(board: &mut Bitboard, cells: impl Iterator<Item = Cell>) {
    cells.for_each(|cell| board[cell.row()] |= 1 << cell.column());
}

impl Zone {
    /// Takes in the zone of a proof after a null stone. That stone may be anywhere outside its inner part, so it has
    /// used up one of the two.
    fn add_after_null(&mut self, other: &Self) {
        itertools::izip!(&mut self.inner, other.inner, other.outer)
            .for_each(|(own, inner, outer)| *own |= inner | outer);
        self.outer = EVERYWHERE;
    }
}

/// Replays a proof to find its zone.
struct Tracer<'a> {
    state: &'a mut State,
    nodes: u64,
}

impl Tracer<'_> {
    fn after(&mut self, turn: Turn, trace: impl FnOnce(&mut Self)) {
        self.state.play(turn);
        trace(self);
        self.state.undo(turn);
    }

    fn zone_after(&mut self, defence: Turn, proof: Proof<Turn>) -> Zone {
        let mut zone = Zone::default();
        self.after(defence, |tracer| tracer.attack(Some(proof), &mut zone));
        zone
    }

    /// Where `proof` ends, the rest is a VCDT.
    fn attack(&mut self, proof: Option<Proof<Turn>>, zone: &mut Zone) {
        self.nodes += 1;
        let step = proof.and_then(|proof| proof.steps().next()).map(|(turn, rest)| (turn, Some(rest)));
        let vcdt =
            |tracer: &mut Self| threat_space::search(tracer.state, MOST_NODES, &mut tracer.nodes).break_value()?;
        let has_time = self.nodes < MOST_NODES;
        match has_time.then(|| step.or_else(|| Some((vcdt(self)?.0, None)))).flatten() {
            Some((turn, rest)) => {
                mark(&mut zone.inner, turn.cells());
                self.after(turn, |tracer| tracer.defend(rest, zone));
            }
            None => zone.inner = EVERYWHERE,
        }
    }

    /// More stones must not stop a threat, nor make one of the defender's own.
    fn defend(&mut self, proof: Option<Proof<Turn>>, zone: &mut Zone) {
        let State { windows, turn, .. } = &*self.state;
        mark(&mut zone.inner, self.state.enemy_threats().cells());
        windows.visit(*turn, 3..=3, |window| mark(&mut zone.inner, window.gap()));
        windows.visit(*turn, 2..=2, |window| mark(&mut zone.outer, window.gap()));
        match proof {
            _ if self.state.known_score().is_some() => {}
            None => self.state.defences().into_iter().for_each(|block| self.after(block, |it| it.attack(None, zone))),
            Some(proof) => {
                for (defence, rest) in proof.steps() {
                    if defence.is_null() {
                        let after = self.zone_after(defence, rest);
                        zone.add_after_null(&after);
                        // The proof may have been traced another way when its free stones were listed.
                        if !self.state.uncovered(defence, &after, proof).is_empty() {
                            zone.inner = EVERYWHERE;
                        }
                    } else {
                        self.after(defence, |tracer| tracer.attack(Some(rest), zone));
                    }
                }
            }
        }
    }
}

impl State {
    /// The turns with the block of `null` and a free stone in `zone`, but for those that `proof` refutes.
    fn uncovered(&self, null: Turn, zone: &Zone, proof: Proof<Turn>) -> Vec<Turn> {
        let mut refuted = Bitboard::default();
        let turns = proof.steps().map(|(turn, _)| turn).filter(|turn| turn.cells().any(|cell| cell == null.first));
        mark(&mut refuted, turns.flat_map(Turn::cells));
        let free = std::array::from_fn(|row| zone.inner[row] & self.windows.empty[row] & !refuted[row]);
        points(free).map(|free| Turn::of([null.first, free.into()])).collect()
    }
}

impl Solvable for State {
    const LOOK: i32 = 3;

    /// Two free stones are too many.
    fn can_list_defences(state: &Self) -> bool {
        state.stones_left <= state.threat_number + 1
    }

    fn add_null_moves(state: &Self, list: &mut Vec<Scored<Turn>>) {
        list.extend(state.enemy_threats().blocks().map(|block| Scored::quiet(Turn::of([block; 2]), UNLIKELY)));
    }

    /// A defence may also stop a single threat with both its stones.
    fn other_defences(state: &mut Self, proof: Proof<Turn>, nodes: &mut u64) -> Vec<Turn> {
        let mut others: Vec<_> = match state.stones_left {
            1 => state.windows.grid.empty_cells().map(Turn::lone).collect(),
            _ => state.enemy_threats().double_blocks().into_iter().map(Turn::of).collect(),
        };
        for (null, rest) in proof.steps().filter(|(defence, _)| defence.is_null()) {
            let mut tracer = Tracer { state, nodes: 0 };
            let zone = tracer.zone_after(null, rest);
            *nodes += tracer.nodes;
            others.extend(state.uncovered(null, &zone, proof));
        }
        others.sort_by_cached_key(|turn| -state.turn_heat(*turn));
        others
    }
}
