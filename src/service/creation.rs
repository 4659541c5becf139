//! Creating sessions.

use std::sync::Arc;

use indexmap::IndexMap;
use uuid::Uuid;

use super::live::Live;
use super::offload::QUICK_PLIES;
use super::{Client, Service, ServiceError, ServiceResult};
use crate::ai::{AiSettings, Plan, Profile, Purpose};
use crate::rules::{Notation, Referee, RuleError, Seat, Viewer};
use crate::session::{Charter, Context, Event, Fact, Grace, Occupant, Player, Session, TimeControl, Token, View};
use crate::store::StoreError;

pub struct NewSession {
    pub referee: Referee,
    /// Seats left out are AIs; with none at all, the first is a person's.
    pub seats: Vec<NewSeat>,
    pub clock: Option<TimeControl>,
    pub grace: Grace,
    pub public: bool,
    pub hints: Option<bool>,
    /// For the moves in the reply.
    pub notation: Option<Notation>,
}

pub struct NewSeat {
    pub seat: Seat,
    pub name: Option<String>,
    pub request: SeatRequest,
}

pub enum SeatRequest {
    Human,
    Open,
    Ai(Box<AiSettings>),
}

/// A new session's view, with its tokens. They are shown this once.
#[derive(serde::Serialize, utoipa::ToSchema)]
pub struct Created {
    #[serde(flatten)]
    pub view: View,
    /// For each `human` seat.
    #[schema(value_type = HashMap<String, String>)]
    pub tokens: IndexMap<Seat, Token>,
    /// Ends or deletes the session.
    pub owner_token: Token,
}

impl Service {
    pub fn new_token() -> Token {
        Token::from_entropy(rand::random())
    }

    pub async fn create(self: &Arc<Self>, client: Client, mut request: NewSession) -> ServiceResult<Created> {
        let (referee, notation) = (&request.referee, request.notation);
        if request.seats.is_empty() {
            request.seats.push(NewSeat { seat: referee.seats()[0], name: None, request: SeatRequest::Human });
        }
        let (mut players, mut tokens) = (Vec::new(), IndexMap::new());
        for &seat in referee.seats() {
            let given = request.seats.iter().find(|given| given.seat == seat);
            let occupant = match given.map(|given| &given.request) {
                Some(SeatRequest::Open) => Occupant::Open,
                Some(SeatRequest::Human) => {
                    Occupant::Human { token: tokens.entry(seat).or_insert_with(Self::new_token).hash() }
                }
                Some(SeatRequest::Ai(settings)) => {
                    self.ai_occupant(referee, settings).map_err(|error| error.at(seat))?
                }
                None => self.ai_occupant(referee, &AiSettings::default())?,
            };
            players.push(Player { seat, name: given.and_then(|given| given.name.clone()), occupant });
        }
        let people = players.iter().filter(|player| !player.is_ai()).count();
        if people < players.len() {
            self.quota.admit_game(client, people > 0)?;
        }
        let owner_token = Self::new_token();
        // Dealing an AI its layout takes a third of a millisecond.
        let is_quick = referee.ply() <= QUICK_PLIES && referee.layouts_due().is_empty();
        let (owner, context) = (owner_token.hash(), self.context());
        let charter = move || Charter {
            game: request.referee.config().spec.id.into(),
            setup: request.referee.setup(Viewer::Omniscient),
            players,
            owner,
            clock: request.clock,
            grace: request.grace,
            public: request.public,
            hints: request.hints.unwrap_or(people <= 1),
            rematch_id: Uuid::new_v4(),
            sponsor: client,
        };
        let viewer =
            tokens.first().filter(|_| tokens.len() == 1).map_or(Viewer::Spectator, |(seat, _)| Viewer::Seat(*seat));
        let found = move || {
            let founding = Founding::new(Uuid::new_v4(), charter(), context)?;
            ServiceResult::Ok((founding.session.view(viewer).notated(founding.session.referee(), notation), founding))
        };
        let (service, (view, founding)) = (Arc::clone(self), self.offload.replay(client, is_quick, found).await??);
        tokio::spawn(async move { service.establish(founding).await }).await??;
        Ok(Created { view, tokens, owner_token })
    }

    fn ai_occupant(&self, referee: &Referee, settings: &AiSettings) -> Result<Occupant, RuleError> {
        let plan = Plan::new(&Profile::of(referee.config().spec), settings, Purpose::Play, self.settings.max_think)?;
        let shown = serde_json::to_value(settings.for_display()).ok().and_then(|value| value.as_object().cloned());
        Ok(Occupant::Ai { settings: Box::new(shown.unwrap_or_default()), seed: plan.seed })
    }

    async fn establish(self: &Arc<Self>, Founding { session, events }: Founding) -> ServiceResult<()> {
        let mut slot = self.live.lock(session.id(), self.settings.max_live_sessions).await?;
        self.begin_log(&session, events).await?;
        self.metrics.sessions_created.inc();
        self.weigh_in(&session);
        self.schedule(slot.insert(Live::new(session)));
        Ok(())
    }

    /// Creates the session that `events` announce, unless an earlier attempt already has.
    pub(super) async fn create_rematch(self: &Arc<Self>, live: &Live, events: &[Event]) -> ServiceResult<()> {
        for event in events {
            let Fact::Rematched { session: id } = event.fact else { continue };
            let (parent, context) = (live.session.clone(), self.context());
            let (sponsor, is_quick) = (parent.sponsor(), parent.setup_plies() <= QUICK_PLIES);
            let found = move || Founding::new(id, parent.rematch_charter(Uuid::new_v4()), context);
            match self.establish(self.offload.replay(sponsor, is_quick, found).await??).await {
                Ok(()) | Err(ServiceError::Storage(StoreError::Conflict)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

/// A new session with its first events, not yet stored.
struct Founding {
    session: Session,
    events: Vec<Event>,
}

impl Founding {
    fn new(id: Uuid, charter: Charter, context: Context) -> ServiceResult<Self> {
        let events = Session::open(id, charter, context)?;
        Ok(Self { session: Session::replay(id, &events)?, events })
    }
}
