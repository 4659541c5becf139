//! The opening rules, which even out Black's advantage: what each asks for next, and of whom.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::Move;
use super::fifth_moves::Symmetries;
use super::refusal::IllegalMove;
use crate::rules::grid::{Cell, Grid, Stone};
use crate::rules::{Extra, Names, OptionKind, OptionSpec};

/// `long_pro` needs a point four lines from the centre.
pub const SMALLEST_BOARD: usize = 9;
const RENJU: &[&str] = &["renju"];
const ANYWHERE: Zone = 0..=usize::MAX;

pub const OPTION: OptionSpec = OptionSpec {
    id: "opening",
    names: Names { en: "Opening rule", zh: "开局规则" },
    kind: OptionKind::Extra(&[
        Extra::NONE,
        Extra::new("pro", "Pro", "Pro（第三手离中心三路）"),
        Extra::new("long_pro", "Long Pro", "Long Pro（第三手离中心四路）"),
        Extra::new("swap", "Swap", "三手交换"),
        Extra::new("swap2", "Swap2", "Swap2（二次交换）"),
        Extra::new("rif", "RIF", "RIF（五手两打）").only_in(RENJU),
        Extra::new("yamaguchi", "Yamaguchi", "山口规则").only_in(RENJU),
        Extra::new("soosyrv8", "Soosõrv-8", "索索夫-8").only_in(RENJU),
        Extra::new("taraguchi10", "Taraguchi-10", "塔拉山口-10").only_in(RENJU),
    ]),
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Protocol {
    Pro,
    LongPro,
    Swap,
    Swap2,
    Rif,
    Yamaguchi,
    Soosyrv8,
    Taraguchi10,
}

impl Protocol {
    pub fn has_swaps(self) -> bool {
        !matches!(self, Self::Pro | Self::LongPro)
    }

    pub fn has_offers(self) -> bool {
        matches!(self, Self::Rif | Self::Yamaguchi | Self::Soosyrv8 | Self::Taraguchi10)
    }
}

/// How many lines from the centre a stone may stand.
type Zone = RangeInclusive<usize>;

#[derive(Debug, Clone, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Task {
    Place(Zone),
    /// Swap2, after three stones.
    PlaceOrPlaceTwo,
    /// Swap2, after five.
    ChooseColour,
    /// A number up to this.
    Declare(u8),
    /// This many fifth moves in all.
    Offer(u8),
    /// Taraguchi's fork.
    PlaceOrOffer(Zone, u8),
    /// One of the offers, to be the fifth stone.
    Pick,
}

pub struct Step {
    /// The colour that the player who acts holds now. The stone to be placed may be the other's.
    pub actor: Stone,
    pub task: Task,
    /// Whether that player may exchange colours instead.
    pub may_swap: bool,
}

#[derive(Debug, Clone)]
pub struct Opening {
    protocol: Protocol,
    pub moves: Vec<Move>,
}

impl Opening {
    pub fn new(protocol: Protocol) -> Self {
        Self { protocol, moves: Vec::new() }
    }

    pub fn offers(&self) -> impl Iterator<Item = Cell> + '_ {
        self.moves.iter().filter_map(|mv| if let Move::Offer(cell) = mv { Some(*cell) } else { None })
    }

    /// How many fifth moves are to be offered, once that is settled.
    pub fn declared(&self) -> Option<u8> {
        match self.protocol {
            Protocol::Rif => Some(2),
            Protocol::Taraguchi10 => self.offers().next().map(|_| 10),
            _ => self.moves.iter().find_map(|mv| if let Move::Declare(count) = mv { Some(*count) } else { None }),
        }
    }

    /// `None` once the opening is over.
    pub fn step(&self) -> Option<Step> {
        use {Protocol::*, Stone::*, Task::*};
        let stones = self.moves.iter().filter(|mv| matches!(mv, Move::Stone(_))).count();
        let (last, declared, offers) = (self.moves.last(), self.declared(), self.offers().count());
        let (turn, has_chosen) = (Stone::BOTH[stones % 2], matches!(last, Some(Move::Swap | Move::Keep)));
        let is_extended = self.moves.contains(&Move::PlaceTwo);
        let (actor, task, may_swap) = match (self.protocol, stones) {
            (Swap | Swap2, 0..3) => (Black, Place(ANYWHERE), false),
            (_, 0) => (Black, Place(0..=0), false),
            (Pro | LongPro, 1) => (White, Place(ANYWHERE), false),
            (Pro, 2) => (Black, Place(3..=usize::MAX), false),
            (LongPro, 2) => (Black, Place(4..=usize::MAX), false),
            (Swap, 3) if !has_chosen => (White, Place(ANYWHERE), true),
            (Swap2, 3 | 4) if is_extended => (White, Place(ANYWHERE), false),
            (Swap2, 3) if !has_chosen => (White, PlaceOrPlaceTwo, true),
            (Swap2, 5) if !has_chosen => (Black, ChooseColour, true),
            (Rif | Yamaguchi | Soosyrv8, 1 | 2) => (Black, Place(1..=stones), false),
            (Yamaguchi, 3) if declared.is_none() => (Black, Declare(20), false),
            (Rif | Yamaguchi | Soosyrv8, 3) => (White, Place(ANYWHERE), !has_chosen),
            (Soosyrv8, 4) if declared.is_none() => (White, Declare(8), false),
            (Taraguchi10, 1..=3) => (turn, Place(1..=stones), !has_chosen),
            (Taraguchi10, 4) if has_chosen => (Black, Place(1..=4), false),
            (Taraguchi10, 4) if offers == 0 => (Black, PlaceOrOffer(1..=4, 10), true),
            (Taraguchi10, 5) if offers == 0 && !has_chosen => (White, Place(ANYWHERE), true),
            (_, 4) if offers < declared?.into() => (Black, Offer(declared?), matches!(last, Some(Move::Declare(_)))),
            (_, 4) => (White, Pick, false),
            _ => return None,
        };
        Some(Step { actor, task, may_swap })
    }

    /// What is wrong with `mv`, given that any point of it is empty.
    pub fn objection(&self, mv: Move, grid: &Grid) -> Option<IllegalMove> {
        let Step { task, may_swap, .. } = self.step()?;
        match (mv, task) {
            (Move::Swap, _) if may_swap => None,
            (Move::Stone(_) | Move::PlaceTwo, Task::PlaceOrPlaceTwo) | (Move::Keep, Task::ChooseColour) => None,
            (Move::Stone(cell), Task::Place(zone) | Task::PlaceOrOffer(zone, _)) => outside(zone, cell, grid),
            (Move::Stone(cell), Task::Pick) if self.offers().any(|offer| offer == cell) => None,
            (Move::Declare(count), Task::Declare(most)) if (1..=most).contains(&count) => None,
            (Move::Offer(cell), Task::Offer(_) | Task::PlaceOrOffer(..)) => {
                let symmetries = Symmetries::of(grid);
                let twin = self.offers().find(|offer| symmetries.are_equivalent(*offer, cell));
                twin.map(|twin| IllegalMove::EquivalentOffer { point: twin.point() })
            }
            (_, Task::ChooseColour) => Some(IllegalMove::MustChooseColour),
            (_, Task::Declare(most)) => Some(IllegalMove::MustDeclare { most }),
            (_, Task::Offer(count)) => Some(IllegalMove::MustOffer { count }),
            (_, Task::Pick) => Some(IllegalMove::MustPickOffer { choices: self.offers().map(Cell::point).collect() }),
            _ => Some(IllegalMove::ChoiceNotOpen),
        }
    }

    pub fn legal_moves(&self, grid: &Grid) -> Vec<Move> {
        let counts = if let Some(Step { task: Task::Declare(most), .. }) = self.step() { most } else { 0 };
        let points = [Move::Stone, Move::Offer].into_iter().flat_map(|kind| grid.empty_cells().map(kind));
        let moves = points.chain((1..=counts).map(Move::Declare)).chain([Move::Swap, Move::Keep, Move::PlaceTwo]);
        moves.filter(|mv| self.objection(*mv, grid).is_none()).collect()
    }

    /// For a view. `stone` is the colour of the next one.
    pub fn details(&self, stone: Stone) -> Option<Value> {
        let Step { task, may_swap, .. } = self.step()?;
        let offers: Vec<_> = self.offers().map(Cell::point).collect();
        Some(json!({
            "step": <&str>::from(task), "may_swap": may_swap, "stone": stone.seat(),
            "declared": self.declared(), "offers": offers,
        }))
    }
}

fn outside(zone: Zone, cell: Cell, grid: &Grid) -> Option<IllegalMove> {
    let (centre, (least, most)) = (grid.centre().point(), zone.into_inner());
    match grid.centre().distance(cell) {
        1.. if most == 0 => Some(IllegalMove::NotAtCentre { centre }),
        lines if lines > most => Some(IllegalMove::TooFarFromCentre { centre, most }),
        lines => (lines < least).then_some(IllegalMove::TooNearCentre { centre, least }),
    }
}
