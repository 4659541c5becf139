//! Creating sessions.

use std::sync::Arc;

use indexmap::IndexMap;
use uuid::Uuid;

use super::live::Live;
use super::manners::AiSeat;
use super::offload::QUICK_PLIES;
use super::{Mint, Service, ServiceResult};
use crate::ai::{Plan, Profile, Purpose};
use crate::community::{Denial, Need, Principal, Sponsor, check_rated};
use crate::rules::record::Tags;
use crate::rules::{Notation, Referee, RuleError, Seat, Viewer};
use crate::session::{
    Caller, Charter, Context, Event, Fact, Grace, HouseRules, KeyId, Metadata, Occupant, Player, PlayerId, Roster,
    Session, TimeControl, Token, View,
};
use crate::store::StoreError;

pub struct NewSession {
    pub referee: Referee,
    /// Seats left out are AIs; with none at all, the first is a person's.
    pub seats: Vec<NewSeat>,
    pub clock: Option<TimeControl>,
    /// For the seats that have another.
    pub seat_clocks: IndexMap<Seat, TimeControl>,
    pub grace: Grace,
    pub public: bool,
    pub hints: Option<bool>,
    pub tags: Option<Arc<Tags>>,
    pub house_rules: HouseRules,
    pub metadata: Option<Metadata>,
    /// For the moves in the reply.
    pub notation: Option<Notation>,
}

pub struct NewSeat {
    pub seat: Seat,
    pub name: Option<String>,
    pub request: SeatRequest,
}

pub enum SeatRequest {
    Human(Option<PlayerId>),
    Open,
    Ai(Box<AiSeat>),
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

impl NewSession {
    /// In turn order.
    fn people(&mut self) -> impl Iterator<Item = &mut Option<PlayerId>> {
        let order = self.referee.seats();
        self.seats.sort_by_key(|given| order.iter().position(|seat| *seat == given.seat));
        self.seats
            .iter_mut()
            .filter_map(|given| if let SeatRequest::Human(id) = &mut given.request { Some(id) } else { None })
    }

    /// A player takes the first `human` seat unless it names its own. Only an app's server can seat others.
    fn seat_players(&mut self, principal: &Principal) -> Result<Vec<PlayerId>, Denial> {
        if self.seats.is_empty() {
            self.seats.push(NewSeat { seat: self.referee.seats()[0], name: None, request: SeatRequest::Human(None) });
        }
        let own = principal.player().ok();
        if self.people().any(|id| id.is_some() && *id != own) {
            principal.may(Need::Backend)?;
        }
        if !self.people().any(|id| *id == own) {
            self.people().find(|id| id.is_none()).into_iter().for_each(|id| *id = own);
        }
        Ok(self.people().filter_map(|id| *id).collect())
    }
}

/// A table with its people's tokens, before it has a session.
struct Draft {
    request: NewSession,
    players: Vec<Player>,
    tokens: IndexMap<Seat, Token>,
    owner_token: Token,
}

impl Service {
    pub async fn create(
        self: &Arc<Self>,
        principal: &Principal,
        mut request: NewSession,
        mint: Mint,
    ) -> ServiceResult<Created> {
        let (id, notation) = (mint.id("session"), request.notation);
        let roster = self.vet(principal.app(), request.seat_players(principal)?).await?;
        let draft = self.draft(request, mint)?;
        let (tokens, owner_token) = (draft.tokens.clone(), draft.owner_token.clone());
        let is_own = |player: &&Player| player.id.is_some() && player.id == principal.player().ok();
        let only_person = tokens.first().filter(|_| tokens.len() == 1).map(|(seat, _)| *seat);
        let shown = draft.players.iter().find(is_own).map(|player| player.seat).or(only_person);
        let is_stored = mint.is_repeat && self.store.events(id, u32::MAX).await?.is_some();
        let made = if is_stored { None } else { self.admit_and_found(principal, id, draft, roster).await? };
        let session = match made {
            Some(session) => session,
            None => self.open(id).await?.session.clone(),
        };
        // By its token, since a repeat may find the seat in other hands.
        let caller = shown.and_then(|seat| session.identify(tokens[&seat].hash().into()).ok());
        let is_quick = notation.is_none() || session.referee().ply() <= QUICK_PLIES;
        let view =
            move || session.view(caller.map_or(Viewer::Spectator, Caller::viewer)).notated(session.referee(), notation);
        // The session is stored by now, so this is never refused.
        let view = if is_quick { view() } else { self.offload.replays.run(None, move |_| view()).await? };
        Ok(Created { view, tokens, owner_token })
    }

    async fn admit_and_found(
        self: &Arc<Self>,
        principal: &Principal,
        id: Uuid,
        draft: Draft,
        roster: Roster,
    ) -> ServiceResult<Option<Session>> {
        let (sponsor, has_ai) = (principal.sponsor()?, draft.players.iter().any(Player::is_ai));
        self.admit(sponsor.key, principal.key_id(), has_ai).await?;
        if has_ai {
            self.quota.admit_game(sponsor.client, !draft.players.iter().all(Player::is_ai))?;
        }
        self.found(id, sponsor, draft, roster).await
    }

    /// For a game that its players have agreed on, unless it exists already. They play it with their own tokens.
    pub(super) async fn create_agreed(
        self: &Arc<Self>,
        id: Uuid,
        sponsor: Sponsor,
        request: NewSession,
        roster: Roster,
    ) -> ServiceResult<()> {
        self.found(id, sponsor, self.draft(request, Mint::random())?, roster).await.map(drop)
    }

    fn draft(&self, request: NewSession, mint: Mint) -> ServiceResult<Draft> {
        let (referee, mut players, mut tokens) = (&request.referee, Vec::new(), IndexMap::new());
        for &seat in referee.seats() {
            let given = request.seats.iter().find(|given| given.seat == seat);
            let (occupant, id) = match given.map(|given| &given.request) {
                Some(SeatRequest::Open) => (Occupant::Open, None),
                Some(SeatRequest::Human(id)) => {
                    (Occupant::Human { token: tokens.entry(seat).or_insert(mint.token("", seat.name())).hash() }, *id)
                }
                Some(SeatRequest::Ai(ai)) => (self.ai_occupant(referee, ai).map_err(|error| error.at(seat))?, None),
                None => (self.ai_occupant(referee, &AiSeat::default())?, None),
            };
            let name = given.and_then(|given| given.name.clone()).filter(|_| id.is_none());
            let clock = request.seat_clocks.get(&seat).copied().map(Box::new);
            players.push(Player { seat, name, occupant, id, clock });
        }
        if request.house_rules.rated {
            check_rated(referee, &players)?;
        }
        Ok(Draft { request, players, tokens, owner_token: mint.token("", "owner") })
    }

    /// `None` if a session has that id already.
    async fn found(
        self: &Arc<Self>,
        id: Uuid,
        sponsor: Sponsor,
        draft: Draft,
        roster: Roster,
    ) -> ServiceResult<Option<Session>> {
        let (Draft { request, players, owner_token, .. }, context) = (draft, self.context());
        let is_alone = players.iter().filter(|player| !player.is_ai()).count() <= 1;
        // Dealing an AI its layout takes a third of a millisecond.
        let is_quick = request.referee.ply() <= QUICK_PLIES && request.referee.layouts_due().is_empty();
        let charter = move || Charter {
            game: request.referee.config().spec.id.into(),
            setup: request.referee.setup(Viewer::Omniscient),
            players,
            owner: owner_token.hash(),
            clock: request.clock,
            grace: request.grace,
            public: request.public,
            hints: request.hints.unwrap_or(is_alone && !request.house_rules.rated),
            tags: request.tags,
            rematch_id: Uuid::new_v4(),
            sponsor: sponsor.client,
            app: sponsor.app,
            key: sponsor.key,
            house_rules: request.house_rules,
            metadata: request.metadata,
        };
        let founding = self.offload.replay(sponsor.client, is_quick, move || Founding::new(id, charter(), context));
        let (service, mut founding) = (Arc::clone(self), founding.await??);
        founding.session.set_roster(roster);
        let session = founding.session.clone();
        Ok(tokio::spawn(async move { service.establish(founding).await }).await??.then_some(session))
    }

    fn ai_occupant(&self, referee: &Referee, AiSeat { settings, manners }: &AiSeat) -> Result<Occupant, RuleError> {
        let plan = Plan::new(&Profile::of(referee.config().spec), settings, Purpose::Play, self.settings.max_think)?;
        let shown = AiSeat { settings: settings.for_display(), manners: *manners };
        let shown = serde_json::to_value(shown).ok().and_then(|value| value.as_object().cloned());
        Ok(Occupant::Ai { settings: Box::new(shown.unwrap_or_default()), seed: plan.seed })
    }

    /// Returns false if an earlier attempt has stored it.
    async fn establish(self: &Arc<Self>, Founding { session, events }: Founding) -> ServiceResult<bool> {
        let mut slot = self.live.lock(session.id(), self.settings.max_live_sessions).await?;
        match self.begin_log(&session, events).await {
            Err(StoreError::Conflict) => return Ok(false),
            result => result?,
        }
        self.metrics.sessions_created.inc();
        self.count_session(session.key());
        self.weigh_in(&session);
        self.schedule(slot.insert(Live::new(session)));
        Ok(true)
    }

    /// Creates the session that `events` announce, and charges it to the key that made the first.
    pub(super) async fn create_rematch(
        self: &Arc<Self>,
        live: &Live,
        events: &[Event],
        key: Option<KeyId>,
    ) -> ServiceResult<()> {
        for event in events {
            let Fact::Rematched { session: id } = event.fact else { continue };
            let (parent, context) = (live.session.clone(), self.context());
            self.vet(parent.app(), parent.player_ids().collect()).await?;
            self.admit(parent.key(), key, parent.has_ai()).await?;
            let (sponsor, is_quick) = (parent.sponsor(), parent.setup_plies() <= QUICK_PLIES);
            let found = move || Founding::new(id, parent.rematch_charter(Uuid::new_v4()), context);
            self.establish(self.offload.replay(sponsor, is_quick, found).await??).await?;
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
        let session = Session::replay(id, &events)?;
        session.referee().prepare();
        Ok(Self { session, events })
    }
}
