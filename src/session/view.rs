//! A session as one viewer may see it.

use std::sync::Arc;

use compact_str::CompactString;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::clock::ClockView;
use super::offers::Offer;
use super::{HouseRules, Metadata, Occupant, PlayerId, Presence, Session, Status, TimeControl, Timestamp};
use crate::rules::record::{Sheet, Tags, find_tag, player_tag};
use crate::rules::{
    Board, InvalidOption, Moment, Notation, Options, Outcome, Piece, Point, Referee, RuleError, Seat, Viewer,
};

/// A game at one moment.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(examples(json!({
    "ply": 1, "start_position": "15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 b",
    "position": "15/15/15/15/15/15/15/7x7/15/15/15/15/15/15/15 w", "moves": ["h8"], "last_move_points": ["h8"],
    "board": {"h8": {"seat": "black", "piece": "stone"}}, "to_move": ["white"], "legal_moves": ["a1", "a2"],
    "details": {"winning_line": null}, "result": null
})))]
pub struct State {
    pub ply: usize,
    pub start_position: String,
    pub position: String,
    #[schema(value_type = Vec<String>)]
    pub moves: Vec<CompactString>,
    /// The same moves in the notation that `?notation=` asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notated_moves: Option<Vec<String>>,
    /// The points to mark for the last move, its destination last.
    #[schema(value_type = Vec<String>)]
    pub last_move_points: Vec<Point>,
    #[schema(value_type = HashMap<String, Piece>)]
    pub board: Board,
    pub to_move: Vec<Seat>,
    #[schema(value_type = Vec<String>)]
    pub legal_moves: Vec<CompactString>,
    /// The game's own: check, men in hand, the winning line, forbidden points, battles.
    #[schema(value_type = Object)]
    pub details: serde_json::Value,
    #[schema(required)]
    pub result: Option<Outcome>,
}

impl State {
    /// A position outside any session, with nothing hidden.
    pub fn of_position(referee: &Referee, notation: Option<Notation>) -> Self {
        let result = referee.outcome();
        let mover = result.is_none().then(|| referee.mover());
        Self { result, ..Self::new(referee, Viewer::Omniscient, mover, notation) }
    }

    fn new(referee: &Referee, viewer: Viewer, mover: Option<Seat>, notation: Option<Notation>) -> Self {
        let scene = referee.scene(viewer);
        let sees_moves = mover.is_some_and(|mover| {
            !referee.config().spec.private_moves || [Viewer::Omniscient, Viewer::Seat(mover)].contains(&viewer)
        });
        Self {
            ply: referee.ply(),
            start_position: referee.start_position(viewer),
            position: scene.position,
            moves: referee.moves().to_vec(),
            notated_moves: notation.map(|notation| referee.notated_moves(notation)),
            last_move_points: referee.last_touched(),
            board: scene.board,
            to_move: mover.into_iter().collect(),
            legal_moves: if sees_moves { referee.legal_moves() } else { Vec::new() },
            details: scene.details,
            result: None,
        }
    }
}

/// A session as one seat, or a spectator, may see it.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct View {
    pub id: Uuid,
    pub game: &'static str,
    pub variant: &'static str,
    #[schema(value_type = Object)]
    pub options: Options,
    pub created_at: Timestamp,
    pub public: bool,
    pub hints: bool,
    /// As they were given at creation.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HashMap<String, String>>)]
    pub tags: Option<Arc<Tags>>,
    #[serde(flatten)]
    pub house_rules: HouseRules,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub metadata: Option<Metadata>,
    pub status: Status,
    /// The last event's number.
    pub seq: u32,
    /// Rises by one with each move and each undo.
    pub revision: u32,
    #[schema(required)]
    pub you: Option<Seat>,
    #[schema(value_type = HashMap<String, SeatView>)]
    pub seats: Seats,
    /// Present under an opening rule with swaps: whether each player now has the seat that the other began in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exchanged: Option<bool>,
    /// The seats that have yet to send a layout.
    pub layouts_due: Vec<Seat>,
    #[schema(required)]
    pub clock: Option<ClockView>,
    pub offers: Vec<Offer>,
    /// The rematch, once there is one.
    #[schema(required)]
    pub next_session: Option<Uuid>,
    #[serde(flatten)]
    pub presence: Presence,
    #[serde(flatten)]
    pub state: State,
}

impl View {
    /// Adds `notated_moves`, if a notation is given. `referee` must be the one that this is a view of.
    pub fn notated(mut self, referee: &Referee, notation: Option<Notation>) -> Self {
        self.state.notated_moves = notation.map(|notation| referee.notated_moves(notation));
        self
    }
}

pub type Seats = IndexMap<Seat, SeatView>;

/// Who sits in a seat. An AI's also has the fields of its `ai` object, without the seed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SeatView {
    #[serde(rename = "type")]
    pub kind: SeatKind,
    #[schema(required)]
    pub name: Option<String>,
    /// The player who sits here, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerId>,
    #[serde(flatten)]
    #[schema(value_type = HashMap<String, serde_json::Value>)]
    pub settings: Options,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SeatKind {
    Human,
    Open,
    Ai,
}

/// A session in a listing. Stored with it, so new fields need defaults.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Summary {
    pub id: Uuid,
    pub game: String,
    pub variant: String,
    #[schema(value_type = Object)]
    pub options: Options,
    pub created_at: Timestamp,
    pub status: Status,
    #[schema(value_type = HashMap<String, SeatView>)]
    pub seats: Seats,
    /// Whether each player now has the seat that the other began in.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exchanged: bool,
    pub clock: Option<TimeControl>,
    pub result: Option<Outcome>,
    #[serde(default)]
    pub rated: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    pub metadata: Option<Metadata>,
}

impl Summary {
    /// With the winners named by the seats that they began in.
    pub fn result_by_origin(&self) -> Option<Outcome> {
        let Outcome { winners, reason } = self.result.clone()?;
        let has_won = |seat: &Seat| !winners.is_empty() && winners.contains(seat) != self.exchanged;
        Some(Outcome { winners: self.seats.keys().copied().filter(has_won).collect(), reason })
    }

    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.values().filter_map(|seat| seat.player)
    }
}

impl Session {
    /// The end of the game reveals everything.
    pub(super) fn eyes(&self, viewer: Viewer) -> Viewer {
        if self.result.is_some() { Viewer::Omniscient } else { viewer }
    }

    pub fn view(&self, viewer: Viewer) -> View {
        self.view_with(viewer, self.present_state(viewer, None))
    }

    /// The view with the game as it stood at `ply`. Only the state goes back; the session's own fields do not.
    pub fn review(&self, viewer: Viewer, ply: Option<usize>, notation: Option<Notation>) -> Result<View, RuleError> {
        let last = self.referee.ply();
        let state = match ply.filter(|ply| *ply != last) {
            None => self.present_state(viewer, notation),
            Some(ply) if ply < last => {
                let then = self.referee.rewound(ply);
                State::new(&then, self.eyes(viewer), Some(then.mover()), notation)
            }
            Some(ply) => return Err(RuleError::option(InvalidOption::out_of_range("ply", 0..=last, ply))),
        };
        Ok(self.view_with(viewer, state))
    }

    /// The board at each ply, as `review` shows it.
    pub fn moments(&self, viewer: Viewer) -> impl Iterator<Item = Moment> {
        self.referee.moments(self.eyes(viewer))
    }

    fn present_state(&self, viewer: Viewer, notation: Option<Notation>) -> State {
        State { result: self.result.clone(), ..State::new(&self.referee, self.eyes(viewer), self.mover(), notation) }
    }

    fn view_with(&self, viewer: Viewer, state: State) -> View {
        let config = self.referee.config();
        View {
            id: self.id,
            game: config.spec.id,
            variant: config.variant,
            options: config.options(),
            created_at: self.created_at,
            public: self.public,
            hints: self.hints,
            tags: self.tags.clone(),
            house_rules: self.house_rules,
            metadata: self.metadata.clone(),
            status: self.status(),
            seq: self.seq,
            revision: self.history.revision(),
            you: viewer.seat(),
            seats: self.seats(),
            exchanged: self.referee.may_exchange().then(|| self.is_exchanged()),
            layouts_due: self.referee.layouts_due(),
            clock: self.clock_view(),
            offers: self.offers.clone(),
            next_session: self.next_session,
            presence: Presence::default(),
            state,
        }
    }

    pub(super) fn seats(&self) -> Seats {
        let mut seats = self.seats_as_stored();
        self.roster.name(&mut seats);
        seats
    }

    fn seats_as_stored(&self) -> Seats {
        let shown = |player: &super::Player| {
            let (kind, settings) = match &player.occupant {
                Occupant::Open => (SeatKind::Open, Options::new()),
                Occupant::Human { .. } => (SeatKind::Human, Options::new()),
                Occupant::Ai { settings, .. } => (SeatKind::Ai, (**settings).clone()),
            };
            (player.seat, SeatView { kind, name: player.name.clone(), player: player.id, settings })
        };
        self.referee.seats().iter().map(|seat| shown(self.player(*seat))).collect()
    }

    /// Without the names that a roster gives.
    pub fn summary(&self) -> Summary {
        let config = self.referee.config();
        Summary {
            id: self.id,
            game: config.spec.id.into(),
            variant: config.variant.into(),
            options: config.options(),
            created_at: self.created_at,
            status: self.status(),
            seats: self.seats_as_stored(),
            exchanged: self.is_exchanged(),
            clock: self.control,
            result: self.result.clone(),
            rated: self.house_rules.rated,
            metadata: self.metadata.clone(),
        }
    }

    /// The game for a record file, with only what `viewer` may see. Its own tags outrank the seats' names.
    pub fn sheet(&self, viewer: Viewer) -> Sheet<'_> {
        let given = self.tags.as_deref().cloned().unwrap_or_default();
        let name = |seat: SeatView| {
            seat.name.unwrap_or_else(|| if seat.kind == SeatKind::Ai { "Qiyuan AI" } else { "?" }.into())
        };
        let names = self.seats().into_iter().map(|(seat, view)| (player_tag(seat), name(view)));
        let names: Tags = names.filter(|(tag, _)| find_tag(&given, tag).is_none()).collect();
        Sheet {
            viewer: self.eyes(viewer),
            date: Some(self.created_at.to_string()[..10].into()),
            ..Sheet::new(&self.referee, self.result.as_ref(), given.into_iter().chain(names).collect())
        }
    }
}
