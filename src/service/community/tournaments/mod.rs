//! What callers can do with a tournament.

mod director;
mod entries;
mod roll;

use std::sync::Arc;

use uuid::Uuid;

pub use self::entries::{Application, Member, NewTournament, Recruit};
pub use self::roll::Roll;
use crate::community::tournament::{
    Game, Number, Tournament, TournamentChange, TournamentRefusal, TournamentStatus, TournamentSummary, TournamentView,
    Verdict,
};
use crate::community::{Happening, Need, Principal};
use crate::service::{Service, ServiceResult, TournamentQuery};
use crate::session::{Credentials, Roster, Timestamp};
use crate::store::tables::Tables;
use crate::store::{Expiry, unless_damaged};

/// A long tournament is read in several goes, so that other reads get their turns.
const GAMES_A_READ: u32 = 500;

/// A tournament's id, and who asks for it.
#[derive(Clone)]
pub struct Visit {
    pub id: Uuid,
    pub credentials: Credentials,
    pub principal: Principal,
}

/// All that is known of a tournament.
pub struct Dossier {
    pub tournament: Tournament,
    pub games: Vec<Game>,
    pub roster: Roster,
}

impl Dossier {
    pub fn view(&self) -> TournamentView {
        self.tournament.view(&self.games, &self.roster)
    }

    /// Those of one round, or all.
    pub fn games_of(&self, round: Option<u32>) -> impl Iterator<Item = Game> {
        self.games.iter().copied().filter(move |game| round.is_none_or(|round| game.round == round as usize))
    }
}

fn find(tables: Tables, id: Uuid) -> ServiceResult<Tournament> {
    Ok(tables.tournament(id)?.ok_or(TournamentRefusal::NoSuchTournament)?)
}

fn announce(tables: Tables, tournament: &Tournament, change: TournamentChange, now: Timestamp) -> ServiceResult<()> {
    let happening = Happening::Tournament { tournament: tournament.id, change, round: tournament.round };
    Ok(tables.publish(tournament.sponsor.app, now, &happening)?)
}

/// Its games stay, as the sessions that they are.
fn delete(tables: Tables, tournament: &Tournament, now: Timestamp) -> ServiceResult<()> {
    tables.delete_tournament(tournament.id)?;
    announce(tables, tournament, TournamentChange::Deleted, now)
}

impl Service {
    /// `show` runs off the async threads, and is charged to the caller.
    pub async fn read_tournament<T: Send + 'static>(
        &self,
        Visit { id, credentials, principal }: Visit,
        show: impl FnOnce(Dossier) -> T + Send + 'static,
    ) -> ServiceResult<T> {
        let lane = &self.offload.replays;
        let turn = self.offload.enter(lane, principal.client).await?;
        let tournament = self.read(move |tables| find(tables, id)).await?;
        tournament.is_run_by(credentials)?;
        let (games, roster) = (self.games_of(id).await?, self.roster(tournament.players().collect()).await?);
        lane.run(Some(turn), move |_| show(Dossier { tournament, games, roster })).await
    }

    async fn games_of(&self, id: Uuid) -> ServiceResult<Vec<Game>> {
        let mut games: Vec<Game> = Vec::new();
        loop {
            let after = games.last().map_or(0, |last| last.number);
            match self.store.read(move |tables| tables.tournament_games(id, after, GAMES_A_READ)).await? {
                page if page.is_empty() => return Ok(games),
                page => games.extend(page),
            }
        }
    }

    pub async fn tournaments(
        &self,
        principal: &Principal,
        query: TournamentQuery,
    ) -> ServiceResult<Vec<(i64, TournamentSummary)>> {
        if query.is_complete {
            principal.may(Need::Admin)?;
        }
        let (app, mut page) = (principal.app(), Vec::new());
        let _turn = self.offload.enter(&self.offload.replays, principal.client).await?;
        for (number, id) in self.store.read(move |tables| tables.tournament_ids(app, query)).await? {
            let found = unless_damaged(self.store.read(move |tables| tables.tournament(id)).await)?.flatten();
            page.extend(found.map(|tournament| (number, tournament.summary())));
        }
        Ok(page)
    }

    /// Stores a change, and does what follows from it. Should that fail, the director does it later.
    async fn change_tournament<T: Send + 'static>(
        self: &Arc<Self>,
        visit: &Visit,
        change: impl Fn(Tables, &mut Tournament, Timestamp) -> ServiceResult<T> + Send + 'static,
    ) -> ServiceResult<T> {
        let (id, credentials, now) = (visit.id, visit.credentials, self.now());
        // The whole of it is rewritten, so one client's changes take turns.
        let turn = self.offload.enter(&self.offload.replays, visit.principal.client).await?;
        let changed = self.write(move |tables| {
            let mut tournament = find(tables, id)?;
            tournament.is_run_by(credentials)?;
            let result = change(tables, &mut tournament, now)?;
            tables.put_tournament(&tournament, now)?;
            Ok(result)
        });
        let result = changed.await?;
        // Starting games may need a turn in the same lane.
        drop(turn);
        _ = tokio::spawn(Arc::clone(self).advance_tournament(id)).await;
        Ok(result)
    }

    pub async fn start_tournament(self: &Arc<Self>, visit: &Visit) -> ServiceResult<()> {
        let credentials = visit.credentials;
        self.change_tournament(visit, move |_, tournament, now| {
            Ok(tournament.require_organiser(credentials).and_then(|()| tournament.start(now))?)
        })
        .await
    }

    pub async fn withdraw_entrant(self: &Arc<Self>, visit: &Visit, number: Number) -> ServiceResult<()> {
        let credentials = visit.credentials;
        self.change_tournament(visit, move |_, tournament, _| Ok(tournament.withdraw(number, credentials)?)).await
    }

    pub async fn overrule(self: &Arc<Self>, visit: &Visit, number: usize, verdict: Verdict) -> ServiceResult<()> {
        let credentials = visit.credentials;
        self.change_tournament(visit, move |tables, tournament, now| {
            tournament.require_organiser(credentials)?;
            let mut game =
                tables.tournament_game(tournament.id, number)?.ok_or(TournamentRefusal::NoSuchTournamentGame)?;
            game.overrule(verdict)?;
            tables.put_tournament_game(tournament.id, &game)?;
            announce(tables, tournament, TournamentChange::Overruled, now)
        })
        .await
    }

    pub async fn delete_tournament(&self, Visit { id, credentials, .. }: Visit) -> ServiceResult<()> {
        let now = self.now();
        self.write(move |tables| {
            let tournament = find(tables, id)?;
            tournament.require_organiser(credentials)?;
            delete(tables, &tournament, now)
        })
        .await?;
        self.scrub().await;
        Ok(())
    }

    /// One that nobody starts, and one that has finished, last as long as such a session does.
    pub(in crate::service) async fn expire_tournaments(&self, expiry: Expiry) -> ServiceResult<()> {
        let ended = expiry.ended_before.map(|time| (TournamentStatus::Finished, time));
        for (status, time) in ended.into_iter().chain([(TournamentStatus::Open, expiry.abandoned_before)]) {
            for id in self.store.read(move |tables| tables.stale_tournaments(status, time)).await? {
                let now = self.now();
                self.write(move |tables| match unless_damaged(tables.tournament(id))?.flatten() {
                    Some(tournament) if tournament.status == status => delete(tables, &tournament, now),
                    _ => Ok(()),
                })
                .await?;
            }
        }
        Ok(())
    }
}
