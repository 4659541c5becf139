//! Events as viewers get them: what happened, and the fields of their view that it changed.

use compact_str::CompactString;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::clock::ClockView;
use super::offers::{Offer, OfferKind};
use super::view::{SeatView, Seats};
use super::{Event, Fact, Session, Status, Timestamp};
use crate::rules::{Board, Notation, Outcome, Piece, Point, Reason, RuleError, Seat, Viewer};

/// Who an event is written for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Audience {
    /// A seat here is a player's origin.
    pub viewer: Viewer,
    pub wants_legal_moves: bool,
    pub notation: Option<Notation>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = EventType)]
pub enum UpdateKind {
    Created,
    Joined,
    Left,
    Setup,
    Move,
    Offer,
    Declined,
    Undo,
    Eliminated,
    Resumed,
    Finished,
    Rematch,
    Reissued,
    Unlisted,
}

impl UpdateKind {
    pub fn of(fact: &Fact) -> Self {
        match fact {
            Fact::Created(_) => Self::Created,
            Fact::Joined { .. } => Self::Joined,
            Fact::Left { .. } => Self::Left,
            Fact::Arranged { .. } => Self::Setup,
            Fact::Moved { .. } => Self::Move,
            Fact::Offered { .. } => Self::Offer,
            Fact::Declined { .. } => Self::Declined,
            Fact::Undone { .. } => Self::Undo,
            Fact::Eliminated { .. } => Self::Eliminated,
            Fact::Resumed { .. } => Self::Resumed,
            Fact::Finished { .. } => Self::Finished,
            Fact::Rematched { .. } => Self::Rematch,
            Fact::Reissued { .. } => Self::Reissued,
            Fact::Unlisted => Self::Unlisted,
        }
    }
}

/// One event. It carries the view's fields that it changed; `created` carries them all. Ignore types that you do not know.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = Event, examples(json!({
    "type": "move", "seq": 2, "at": "2026-01-01T12:00:00.000Z", "revision": 1, "ply": 1, "seat": "red", "move": "h2e2",
    "position": "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1", "last_move_points": ["h2", "e2"],
    "board": {"h2": null, "e2": {"seat": "red", "piece": "cannon"}}, "to_move": ["black"], "details": {"check": false}
})))]
pub struct Update {
    #[serde(rename = "type")]
    kind: UpdateKind,
    at: Timestamp,
    #[serde(flatten)]
    #[schema(value_type = Changes)]
    body: Body,
}

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
enum Body {
    Everything(serde_json::Value),
    Changes(Box<Changes>),
}

#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, Serialize, ToSchema)]
#[schema(as = EventChanges)]
struct Changes {
    seq: u32,
    /// The seat that acted, or went out.
    seat: Option<Seat>,
    /// Append it to `moves`. After an `undo`, cut `moves` to `ply`.
    #[serde(rename = "move")]
    #[schema(value_type = Option<String>)]
    played: Option<CompactString>,
    /// `move` in the notation that `?notation=` asked for. It belongs in `notated_moves`.
    notated_move: Option<String>,
    offer: Option<OfferKind>,
    /// Why `seat` went out.
    reason: Option<Reason>,
    /// How long the service was down.
    down_ms: Option<u64>,
    revision: Option<u32>,
    ply: Option<usize>,
    start_position: Option<String>,
    position: Option<String>,
    #[schema(value_type = Option<Vec<String>>)]
    last_move_points: Option<Vec<Point>>,
    /// A patch: null empties a point.
    #[schema(value_type = Option<HashMap<String, PointContent>>)]
    board: Option<IndexMap<Point, PointContent>>,
    #[schema(value_type = Option<Object>)]
    details: Option<serde_json::Value>,
    to_move: Option<Vec<Seat>>,
    /// Only on a socket that asked for them, when its seat has the turn.
    #[schema(value_type = Option<Vec<String>>)]
    legal_moves: Option<Vec<CompactString>>,
    status: Option<Status>,
    #[schema(value_type = Option<HashMap<String, SeatView>>)]
    seats: Option<Seats>,
    /// With `seats`, when a move or an undo has made the players exchange them.
    exchanged: Option<bool>,
    /// Your seat from now on, after such an exchange.
    you: Option<Seat>,
    layouts_due: Option<Vec<Seat>>,
    clock: Option<ClockView>,
    offers: Option<Vec<Offer>>,
    result: Option<Outcome>,
    next_session: Option<Uuid>,
    public: Option<bool>,
}

/// A piece, or null for an empty point.
#[derive(Debug, Clone, Serialize, ToSchema)]
struct PointContent(Option<Piece>);

/// What a viewer had before an event.
struct Before {
    board: Option<Board>,
    /// The event's move, as it is written in the position that it was played in.
    notated_move: Option<String>,
    mover: Option<Seat>,
    is_exchanged: bool,
    status: Status,
    clock: Option<ClockView>,
    offers: Vec<Offer>,
}

impl Session {
    /// Viewers who get the same events share one audience, so that each event is written once.
    pub fn audience(&self, viewer: Viewer, wants_legal_moves: bool, notation: Option<Notation>) -> Audience {
        let is_special = wants_legal_moves || self.referee.has_secrets() || self.referee.may_exchange();
        let origin = viewer.seat().map_or(viewer, |seat| Viewer::Seat(self.origin(seat)));
        Audience { viewer: if is_special { origin } else { Viewer::Spectator }, wants_legal_moves, notation }
    }

    /// Applies `event`, and writes it for each audience.
    pub fn apply_and_tell(&mut self, event: &Event, audiences: &[Audience]) -> Result<Vec<Update>, RuleError> {
        let changes_board = matches!(
            event.fact,
            Fact::Arranged { .. } | Fact::Moved { .. } | Fact::Undone { .. } | Fact::Finished { .. }
        );
        let before = |audience: &Audience| Before {
            board: changes_board.then(|| self.referee.board(self.eyes(audience.viewer))),
            notated_move: match (&event.fact, audience.notation) {
                (Fact::Moved { text, .. }, Some(notation)) => self.referee.notated_move(text, notation),
                _ => None,
            },
            mover: self.mover(),
            is_exchanged: self.is_exchanged(),
            status: self.status(),
            clock: self.clock_view(),
            offers: self.offers.clone(),
        };
        let befores: Vec<_> = audiences.iter().map(before).collect();
        self.apply(event)?;
        Ok(audiences.iter().zip(befores).map(|(audience, before)| self.tell(event, *audience, before)).collect())
    }

    /// The whole view, without the fields that no event carries.
    pub(super) fn creation(&self, audience: Audience) -> Update {
        let mut view = serde_json::json!(self.view(audience.viewer).notated(&self.referee, audience.notation));
        let has_legal_moves = self.legal_moves_for(audience).is_some();
        if let Some(fields) = view.as_object_mut() {
            fields.retain(|name, _| name != "you" && (name != "legal_moves" || has_legal_moves));
        }
        Update { kind: UpdateKind::Created, at: self.created_at, body: Body::Everything(view) }
    }

    fn legal_moves_for(&self, audience: Audience) -> Option<Vec<CompactString>> {
        let has_turn = self.mover().is_some_and(|mover| audience.viewer == Viewer::Seat(self.origin(mover)));
        (audience.wants_legal_moves && has_turn).then(|| self.referee.legal_moves())
    }

    fn tell(&self, event: &Event, audience: Audience, before: Before) -> Update {
        let eyes = self.eyes(audience.viewer);
        let mut changes = self.describe(&event.fact, eyes);
        if before.board.is_some() || before.mover != self.mover() {
            changes.to_move = Some(self.mover().into_iter().collect());
        }
        if let Some(earlier) = before.board {
            let scene = self.referee.scene(eyes);
            changes.revision = Some(self.history.revision());
            changes.ply = Some(self.referee.ply());
            changes.last_move_points = Some(self.referee.last_touched());
            changes.board = Some(
                scene
                    .board
                    .changes_since(&earlier)
                    .into_iter()
                    .map(|(point, piece)| (point, PointContent(piece)))
                    .collect(),
            );
            (changes.position, changes.details) = (Some(scene.position), Some(scene.details));
        }
        if before.is_exchanged != self.is_exchanged() {
            (changes.seats, changes.exchanged) = (Some(self.seats()), Some(self.is_exchanged()));
            changes.you = self.viewer_of(audience.viewer).seat();
        }
        changes.seq = self.seq;
        changes.notated_move = before.notated_move;
        changes.legal_moves = self.legal_moves_for(audience);
        changes.status = Some(self.status()).filter(|status| *status != before.status);
        changes.clock = self.clock_view().filter(|clock| Some(clock) != before.clock.as_ref());
        changes.offers = (self.offers != before.offers).then(|| self.offers.clone());
        Update { kind: UpdateKind::of(&event.fact), at: event.at, body: Body::Changes(Box::new(changes)) }
    }

    /// The fields that belong to one kind of event.
    fn describe(&self, fact: &Fact, eyes: Viewer) -> Changes {
        let by = |seat: &Seat| Changes { seat: Some(*seat), ..Changes::default() };
        let start_position = || Some(self.referee.start_position(eyes));
        match fact {
            Fact::Created(_) => Changes::default(),
            Fact::Joined { seat, .. } | Fact::Left { seat } => Changes { seats: Some(self.seats()), ..by(seat) },
            Fact::Arranged { seat, .. } => {
                Changes { start_position: start_position(), layouts_due: Some(self.referee.layouts_due()), ..by(seat) }
            }
            Fact::Moved { seat, text, .. } => Changes { played: Some(text.clone()), ..by(seat) },
            Fact::Offered { seat, offer } | Fact::Declined { seat, offer } => {
                Changes { offer: Some(*offer), ..by(seat) }
            }
            Fact::Undone { seat, .. } | Fact::Reissued { seat, .. } => by(seat),
            Fact::Eliminated { seat, reason } => Changes { reason: Some(*reason), ..by(seat) },
            Fact::Resumed { down_ms } => Changes { down_ms: Some(*down_ms), ..Changes::default() },
            Fact::Finished { result } => {
                Changes { result: Some(result.clone()), start_position: start_position(), ..Changes::default() }
            }
            Fact::Rematched { session } => Changes { next_session: Some(*session), ..Changes::default() },
            Fact::Unlisted => Changes { public: Some(false), ..Changes::default() },
        }
    }
}
