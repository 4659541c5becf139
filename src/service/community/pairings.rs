//! Turning agreed tables into sessions.

use std::sync::Arc;

use futures_util::StreamExt;
use itertools::Itertools;
use uuid::Uuid;

use crate::community::tournament::Opening;
use crate::community::{Entrant, Pairing};
use crate::rules::{Referee, RuleError, Seat};
use crate::service::AiSeat;
use crate::service::housekeeping::BATCH;
use crate::service::{NewSeat, NewSession, SeatRequest, Service, ServiceResult};
use crate::session::HouseRules;

fn session_for(Pairing { terms, table, fixture, .. }: &Pairing) -> Result<NewSession, RuleError> {
    let seat = |(seat, entrant): (&Seat, &Entrant)| {
        let (request, name) = match *entrant {
            Entrant::Player(id) => (SeatRequest::Human(Some(id)), None),
            Entrant::Level(level) => (
                SeatRequest::Ai(AiSeat::at_level(level).into()),
                fixture.as_ref().map(|_| Entrant::name_of_level(level)),
            ),
        };
        NewSeat { seat: *seat, name, request }
    };
    let Opening { position, moves } = fixture.as_ref().map(|fixture| fixture.opening.clone()).unwrap_or_default();
    let mut referee = Referee::at_start(terms.referee()?.config().clone(), position.as_deref())?;
    referee.replay_setup(&moves)?;
    Ok(NewSession {
        seats: referee.seats().iter().zip(table).map(seat).collect(),
        referee,
        clock: terms.clock.map(|clock| clock.control),
        seat_clocks: Default::default(),
        grace: terms.clock.map(|clock| clock.grace).unwrap_or_default(),
        public: terms.public,
        hints: fixture.as_ref().map(|_| false),
        house_rules: fixture
            .as_ref()
            .map_or(HouseRules::usual(terms.rated), |it| HouseRules::of_tournament(it.tournament)),
        metadata: None,
        tags: fixture.as_ref().map(|fixture| fixture.tags.clone().into()),
        notation: None,
    })
}

impl Service {
    /// Any node may do this, and more than once: only one creation of a session can win.
    pub(super) async fn start_pairings(self: &Arc<Self>, pairings: Vec<Pairing>) -> ServiceResult<()> {
        let start = |pairing: Pairing| {
            let service = Arc::clone(self);
            async move { service.start_pairing(&pairing).await.map(|()| pairing) }
        };
        let results: Vec<_> = futures_util::stream::iter(pairings).map(start).buffer_unordered(BATCH).collect().await;
        let (started, errors): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
        let now = self.now();
        if !started.is_empty() {
            self.write(move |tables| {
                for Pairing { session, sponsor, news, .. } in &started {
                    if tables.delete_pairing(*session)? {
                        news.iter().try_for_each(|happening| tables.publish(sponsor.app, now, happening))?;
                    }
                }
                Ok(())
            })
            .await?;
        }
        errors.into_iter().next().map_or(Ok(()), Err)
    }

    async fn start_pairing(self: &Arc<Self>, pairing: &Pairing) -> ServiceResult<()> {
        let roster = self.roster(pairing.table.iter().filter_map(|entrant| entrant.player()).collect()).await?;
        self.create_agreed(pairing.session, pairing.sponsor, session_for(pairing)?, roster).await
    }

    /// So that nobody is ever sent to a session that does not exist.
    pub(super) async fn ensure_started(self: &Arc<Self>, session: Option<Uuid>) -> ServiceResult<()> {
        let Some(session) = session else { return Ok(()) };
        self.start_pairings(self.store.read(move |tables| tables.pairing(session)).await?.into_iter().collect()).await
    }
}
