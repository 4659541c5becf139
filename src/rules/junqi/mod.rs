//! Four-player Junqi, and its two-player form on the same board.

mod action;
pub mod board;
mod field;
pub mod layout;
mod observation;
mod piece;
mod position;
mod records;
mod refusal;
mod scene;
#[cfg(test)]
pub mod tests;
mod world;

pub use self::action::Action;
pub use self::board::Station;
pub use self::field::{Field, NO_BATTLE_LIMIT};
pub use self::layout::Layout;
pub use self::observation::{Observation, Step};
pub use self::piece::{ARMY, Battle, Kind, PieceId, Side};
use self::refusal::{IllegalMove, InvalidOption, InvalidPosition};
pub use self::world::{Fight, World};
use super::{
    Config, Forfeit, Game, Names, OptionKind, OptionSpec, Outcome, Point, Reason, RuleError, Scene, Seat, Situation,
    Spec, Variant, Viewer, table,
};

const PLAYERS: OptionSpec =
    OptionSpec { id: "players", names: Names { en: "Players", zh: "人数" }, kind: OptionKind::Number(&[4, 2]) };

const FIRST: OptionSpec = OptionSpec {
    id: "first",
    names: Names { en: "First to move", zh: "先行方" },
    kind: OptionKind::Word(&["south", "east", "north", "west"]),
};

pub static SPEC: Spec = Spec {
    id: "junqi",
    names: Names { en: "Four-player Junqi", zh: "四国军棋" },
    variants: &[
        Variant::new("hidden", "All hidden", "四暗"),
        Variant::new("partner", "Partners visible", "双明"),
        Variant::new("open", "All visible", "全明"),
    ],
    options: &[PLAYERS, FIRST],
    seats: &piece::SEATS,
    pieces: piece::PIECES,
    notations: &[],
    private_moves: true,
    dialect: &records::DIALECT,
    reads: records::READS,
    writes: records::WRITES,
    geometry: |_| board::geometry(),
    symmetries: |_| Vec::new(),
    start: table::start::<Junqi>,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Visibility {
    Hidden,
    Partner,
    Open,
}

#[derive(Debug, Clone)]
pub struct Junqi {
    visibility: Visibility,
    start: Field,
    from_layouts: bool,
    world: World,
    history: Vec<Step>,
    eliminated: Vec<(Seat, Reason)>,
}

impl Junqi {
    fn read_position(&mut self, text: &str) -> Result<(), RuleError> {
        if !text.contains('/') {
            self.world = position::read(text, self.world.field.has_teams)?;
            self.start = self.world.field.clone();
            self.from_layouts = false;
            return Ok(());
        }
        let (layouts, seats) = (text.split_whitespace().collect::<Vec<_>>(), self.seats());
        if layouts.len() != seats.len() {
            let why = InvalidPosition::LayoutCount { players: seats.len(), layouts: layouts.len() };
            return Err(RuleError::position(why));
        }
        if text.contains('?') {
            return Err(RuleError::position(InvalidPosition::HiddenRank));
        }
        seats
            .iter()
            .zip(layouts)
            .try_for_each(|(seat, layout)| self.set_layout(*seat, layout).map_err(|error| error.at(*seat)))
    }

    fn side(&self, seat: Seat) -> Side {
        Side::of(seat).unwrap_or(self.world.field.turn)
    }
}

impl Game for Junqi {
    type Move = Action;

    fn start(config: &Config, position: Option<&str>) -> Result<Self, RuleError> {
        let has_teams = config.number(&PLAYERS) == 4;
        let visibility = match config.variant {
            "open" => Visibility::Open,
            "partner" if has_teams => Visibility::Partner,
            "partner" => return Err(RuleError::option(InvalidOption::PartnerNeedsFour)),
            _ => Visibility::Hidden,
        };
        let mut field = Field::new(has_teams, Side::default());
        field.turn = field
            .sides()
            .find(|side| side.seat().name() == config.word(&FIRST))
            .ok_or_else(|| RuleError::option(InvalidOption::FirstNotInPlay))?;
        let world = World { field: field.clone(), kinds: [Kind::Flag; PieceId::COUNT] };
        let mut game =
            Self { visibility, start: field, from_layouts: true, world, history: Vec::new(), eliminated: Vec::new() };
        if let Some(text) = position {
            game.read_position(text)?;
        }
        Ok(game)
    }

    fn seats(&self) -> &'static [Seat] {
        if self.world.field.has_teams { &piece::SEATS } else { &[Seat::South, Seat::North] }
    }

    fn mover(&self) -> Seat {
        self.world.field.turn.seat()
    }

    fn read_move(&self, text: &str) -> Result<Action, RuleError> {
        Action::parse(text)
    }

    fn check(&self, action: Action) -> Result<(), RuleError> {
        let objection = match action {
            Action::Move { from, to } => self.world.objection(from, to),
            Action::Pass => None,
            Action::Resign(side) | Action::Timeout(side) => {
                (!self.world.field.is_in[side.index()]).then(|| IllegalMove::SeatIsOut { seat: side.seat() })
            }
        };
        objection.map_or(Ok(()), |why| Err(RuleError::illegal(action, why)))
    }

    fn play(&mut self, action: Action) {
        let field = &self.world.field;
        let (side, piece) = (field.turn, action.stations().and_then(|(from, _)| field.occupant(from)));
        let turned_corner =
            action.stations().is_some_and(|(from, to)| !field.destinations(side, from, false).contains(&to));
        let report = self.world.play(action);
        let remaining = self.world.field.is_in;
        self.history.push(Step { side, action, piece, turned_corner, fight: report.fight, remaining });
        self.eliminated.extend(report.eliminated.iter().map(|(side, reason)| (side.seat(), *reason)));
    }

    fn legal_moves(&self) -> Vec<Action> {
        let mut moves: Vec<_> = self.world.moves().collect();
        moves.sort_by_cached_key(|(from, to)| (from.point(), to.point()));
        moves.into_iter().map(|(from, to)| Action::Move { from, to }).chain([Action::Pass]).collect()
    }

    fn board_outcome(&self) -> Option<Outcome> {
        let field = &self.world.field;
        let winner = field.winner().filter(|_| self.layouts_due().is_empty())?;
        let winners = field.sides().filter(|side| field.are_allies(winner, *side)).map(Side::seat).collect();
        Some(Outcome { winners, reason: Reason::Elimination })
    }

    fn ruling(&self) -> Option<Outcome> {
        self.world.field.is_drawn().then(|| Outcome::draw(Reason::NoBattleLimit))
    }

    fn scene(&self, viewer: Viewer) -> Scene {
        self.scene_for(viewer)
    }

    fn situation(&self, seat: Seat) -> Situation {
        Situation::new(self.observation(self.side(seat)))
    }

    fn touched(&self, action: Action) -> Vec<Point> {
        match action {
            Action::Move { from, to } => vec![from.point(), to.point()],
            _ => Vec::new(),
        }
    }

    fn has_secrets(&self) -> bool {
        self.visibility != Visibility::Open
    }

    fn forfeit_move(&self, seat: Seat, forfeit: Forfeit) -> Option<Action> {
        Some(match forfeit {
            Forfeit::Resignation => Action::Resign(self.side(seat)),
            Forfeit::GameTime => Action::Timeout(self.side(seat)),
            Forfeit::MoveTime => Action::Pass,
        })
    }

    fn forfeiter(&self, action: Action) -> Option<Seat> {
        match action {
            Action::Resign(side) | Action::Timeout(side) => Some(side.seat()),
            Action::Move { .. } | Action::Pass => None,
        }
    }

    fn eliminated(&self) -> Vec<(Seat, Reason)> {
        self.eliminated.clone()
    }

    fn layouts_due(&self) -> Vec<Seat> {
        self.start.sides().filter(|side| self.from_layouts && !self.start.is_in[side.index()]).map(Side::seat).collect()
    }

    fn set_layout(&mut self, seat: Seat, text: &str) -> Result<(), RuleError> {
        self.world.set_up(self.side(seat), &Layout::parse(text)?);
        self.start = self.world.field.clone();
        Ok(())
    }
}
