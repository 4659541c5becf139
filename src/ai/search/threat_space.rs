//! Threat-space search, for VCT and VCDT: wins by unbroken threats, each tried against every defence.
//!
//! A game prices its threats, so that the likely attacks are tried first and the rest only as the credit grows.

use std::ops::{ControlFlow, RangeInclusive};

use super::{Searchable, score};

/// The table grows between these sizes, since filling a large one takes longer than a short search.
const SLOTS: RangeInclusive<usize> = 1 << 9..=1 << 16;
const SLOTS_A_NODE: usize = 4;
const FAME_SLOTS: usize = 1 << 16;
/// A move is tried first, and a little past the limit, until this many other moves have won.
const FAME_SPAN: u32 = 48;
const FAME_ALLOWANCE: u64 = 40;
/// No credit would find a win.
const ENDLESS: u8 = u8::MAX;

pub trait Attacker: Searchable {
    const MOST_CREDIT: u8;

    fn memory(&mut self) -> &mut Memory<Self::Move>;

    /// Adds threats, the likeliest first, and returns whether any were left out for costing more than `credit`.
    fn threats(&self, last: Option<Self::Move>, credit: u8, list: &mut Vec<Threat<Self::Move>>) -> bool;

    /// Every reply that might hold, the likeliest first. None if the mover faces no threat.
    fn defences(&self) -> Vec<Self::Move>;
}

pub struct Threat<M> {
    pub mv: M,
    pub cost: u8,
    /// Whether it should win outright.
    pub is_final: bool,
}

#[derive(Clone, Copy)]
enum Finding<M> {
    /// The first move, and the plies to the end.
    Win(M, i32),
    /// With up to this much credit.
    NoWin(u8),
    /// The limit came first.
    Unknown,
}

/// What earlier looks found, so that a longer one goes on where they stopped.
#[derive(Clone)]
pub struct Memory<M> {
    findings: Vec<(u64, Finding<M>)>,
    /// How many were ever noted.
    noted: usize,
    /// By move: the count of wins when it last won. What refutes one move usually refutes its neighbours too.
    fame: Vec<u32>,
    wins: u32,
}

impl<M: Copy> Memory<M> {
    pub fn new() -> Self {
        Self { findings: Vec::new(), noted: 0, fame: Vec::new(), wins: FAME_SPAN }
    }

    fn make_room(&mut self, nodes: u64) {
        let wanted = SLOTS_A_NODE.saturating_mul(self.noted.saturating_add(nodes as usize));
        let slots = wanted.clamp(*SLOTS.start(), *SLOTS.end()).next_power_of_two();
        if slots > self.findings.len() {
            for (key, finding) in std::mem::replace(&mut self.findings, vec![(0, Finding::Unknown); slots]) {
                *self.slot(key) = (key, finding);
            }
        }
        if self.fame.is_empty() {
            self.fame = vec![0; FAME_SLOTS];
        }
    }

    fn slot(&mut self, key: u64) -> &mut (u64, Finding<M>) {
        let mask = self.findings.len() - 1;
        &mut self.findings[key as usize & mask]
    }

    fn is_famous(&self, code: u32) -> bool {
        self.wins.wrapping_sub(self.fame[code as usize % FAME_SLOTS]) < FAME_SPAN
    }

    fn praise(&mut self, code: u32) {
        self.wins = self.wins.wrapping_add(u32::from(!self.is_famous(code)));
        self.fame[code as usize % FAME_SLOTS] = self.wins;
    }
}

/// Breaks with the first move of a win and the plies to it, or with none. Continues if `nodes` reach `limit` first.
pub fn search<A: Attacker>(state: &mut A, limit: u64, nodes: &mut u64) -> ControlFlow<Option<(A::Move, i32)>> {
    state.memory().make_room(limit.saturating_sub(*nodes));
    let (mut attack, mut credit) = (Attack { state, limit, nodes }, 0);
    while credit <= A::MOST_CREDIT {
        match attack.attack(None, credit) {
            Finding::Win(mv, plies) => return ControlFlow::Break(Some((mv, plies))),
            Finding::NoWin(enough) => credit = enough.saturating_add(1),
            Finding::Unknown => return ControlFlow::Continue(()),
        }
    }
    ControlFlow::Break(None)
}

struct Attack<'a, A> {
    state: &'a mut A,
    limit: u64,
    nodes: &'a mut u64,
}

impl<A: Attacker> Attack<'_, A> {
    fn attack(&mut self, last: Option<A::Move>, credit: u8) -> Finding<A::Move> {
        let key = self.state.key();
        match *self.state.memory().slot(key) {
            (known, finding @ Finding::Win(..)) if known == key => return finding,
            (known, finding @ Finding::NoWin(enough)) if known == key && enough >= credit => return finding,
            _ => *self.nodes += 1,
        }
        let finding = self.try_threats(last, credit);
        let memory = self.state.memory();
        *memory.slot(key) = (key, finding);
        memory.noted += 1;
        finding
    }

    fn try_threats(&mut self, last: Option<A::Move>, credit: u8) -> Finding<A::Move> {
        let mut threats = Vec::new();
        let mut enough = if self.state.threats(last, credit, &mut threats) { credit } else { ENDLESS };
        // A block that is forced is no step of the attack.
        let kept = last.filter(|_| self.state.is_threatened());
        let memory = self.state.memory();
        threats.sort_by_key(|threat| (!threat.is_final, !memory.is_famous(A::code(threat.mv))));
        for Threat { mv, cost, is_final } in threats {
            let allowance = if self.state.memory().is_famous(A::code(mv)) { FAME_ALLOWANCE } else { 0 };
            if !is_final && *self.nodes >= self.limit + allowance {
                return Finding::Unknown;
            }
            match self.after(mv, |attack| attack.defend(kept.unwrap_or(mv), credit - cost)) {
                Finding::Win(_, plies) => {
                    self.state.memory().praise(A::code(mv));
                    return Finding::Win(mv, plies);
                }
                Finding::NoWin(needed) => enough = enough.min(needed.saturating_add(cost)),
                Finding::Unknown => return Finding::Unknown,
            }
        }
        Finding::NoWin(enough)
    }

    /// Whether `threat`, which the mover faces, wins against every defence.
    fn defend(&mut self, threat: A::Move, credit: u8) -> Finding<A::Move> {
        if let Some(finding) = self.certainty(-1) {
            return finding;
        }
        let mut longest = Finding::NoWin(ENDLESS);
        for defence in self.state.defences() {
            match (
                self.after(defence, |attack| {
                    attack.certainty(1).unwrap_or_else(|| attack.attack(Some(threat), credit))
                }),
                longest,
            ) {
                (Finding::Win(_, plies), Finding::Win(_, most)) if plies <= most => {}
                (win @ Finding::Win(..), _) => longest = win,
                (holds, _) => return holds,
            }
        }
        longest
    }

    /// `sign` is 1 if the attacker is to move.
    fn certainty(&self, sign: i32) -> Option<Finding<A::Move>> {
        let score = sign * self.state.known_score()?;
        Some(if score >= score::PROVEN {
            Finding::Win(A::Move::default(), score::plies_to_end(score))
        } else {
            Finding::NoWin(ENDLESS)
        })
    }

    /// Counts `mv` among the plies of a win that `look` finds after it.
    fn after(&mut self, mv: A::Move, look: impl FnOnce(&mut Self) -> Finding<A::Move>) -> Finding<A::Move> {
        let start = self.state.ply();
        self.state.play(mv);
        let finding = match look(self) {
            Finding::Win(first, plies) => Finding::Win(first, plies + self.state.ply() - start),
            other => other,
        };
        self.state.undo(mv);
        finding
    }
}
