//! Running tournaments. What is to be done follows from what is stored, and each step is one transaction, so any node
//! can take any step, and a crash loses none.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use tokio::task::JoinHandle;
use uuid::Uuid;

use super::{announce, find};
use crate::community::Pairing;
use crate::community::tournament::{Game, Tournament, TournamentChange, TournamentStatus};
use crate::rules::Outcome;
use crate::service::housekeeping::TICK;
use crate::service::{Service, ServiceResult};
use crate::session::{Command, Timestamp};
use crate::store::tables::Tables;

/// How soon one that may start no game asks again.
const PATIENCE_MS: u64 = 10_000;

/// What a step leaves to be done outside its transaction.
#[derive(Default)]
struct Errands {
    to_start: Vec<Pairing>,
    /// Sessions whose games have been decided off the board.
    to_end: Vec<(Uuid, Outcome)>,
    is_round_over: bool,
}

/// Records the results of the round under way, and starts what there is room for.
fn review_round(tables: Tables, id: Uuid, may_start: bool, now: Timestamp) -> ServiceResult<Errands> {
    let tournament = find(tables, id)?;
    if tournament.status == TournamentStatus::Finished {
        return Ok(Errands::default());
    }
    let (stored, seats) = (tables.round(id, tournament.round)?, tournament.regulations.terms.referee()?.seats());
    let (mut games, absent) = (stored.clone(), tables.absentees_of(id)?);
    for report in tables.reports(id)? {
        let Some(game) = games.iter_mut().find(|game| game.session == Some(report.session)) else { continue };
        let gone = tournament.record(game, &report, seats, |player| !absent.contains(&player));
        gone.into_iter().try_for_each(|player| tables.add_absentee(id, player, now))?;
    }
    tournament.forfeit_for_withdrawals(&mut games);
    let to_start = if may_start { tournament.start_games(&mut games, seats, Uuid::new_v4) } else { Vec::new() };
    to_start.iter().try_for_each(|pairing| tables.add_pairing(pairing))?;
    let mut changed = games.iter().zip(&stored).filter(|(game, before)| game != before);
    changed.try_for_each(|(game, _)| tables.put_tournament_game(id, game))?;

    let live = games.iter().filter(|game| game.is_live);
    let to_end = live.filter_map(|game| Some((game.session?, game.verdict()?.outcome(seats)))).collect_vec();
    let is_round_over = games.iter().all(Game::is_over);
    let due_at = (is_round_over || !to_end.is_empty()).then_some(now).or((!may_start).then(|| now.plus(PATIENCE_MS)));
    tables.set_tournament_due(id, due_at)?;
    Ok(Errands { to_start, to_end, is_round_over })
}

/// Stores `games` as the round after `seen`'s, or ends the tournament if there are none. It does neither if another node
/// has, or if the field has changed since.
fn begin_round(tables: Tables, seen: &Tournament, games: &[Game], now: Timestamp) -> ServiceResult<()> {
    let mut tournament = find(tables, seen.id)?;
    if tournament != *seen {
        return Ok(());
    }
    if games.is_empty() {
        tournament.status = TournamentStatus::Finished;
        tables.forget_absentees(seen.id)?;
    } else {
        (tournament.status, tournament.round) = (TournamentStatus::Running, seen.round + 1);
        if seen.round == 0 {
            seen.players().try_for_each(|player| tables.add_absentee(seen.id, player, now))?;
        }
        games.iter().try_for_each(|game| tables.put_tournament_game(seen.id, game))?;
    }
    tables.put_tournament(&tournament, now)?;
    announce(
        tables,
        &tournament,
        if games.is_empty() { TournamentChange::Finished } else { TournamentChange::Round },
        now,
    )
}

impl Service {
    /// Each tournament has a task of its own, so that none waits for another.
    pub(in crate::service::community) async fn direct_tournaments(self: Arc<Self>) {
        let (mut tasks, mut pause) = (HashMap::<Uuid, JoinHandle<_>>::new(), TICK);
        loop {
            _ = tokio::time::timeout(pause, self.community.game_ended.notified()).await;
            _ = self.call_roll().await;
            tasks.retain(|_, task| !task.is_finished());
            let now = self.now();
            let due = self.store.read(move |tables| tables.due_tournaments(now)).await.unwrap_or_default();
            // A task under way may have missed the news.
            pause = if due.iter().any(|id| tasks.contains_key(id)) { TICK / 20 } else { TICK };
            for id in due {
                tasks.entry(id).or_insert_with(|| tokio::spawn(Arc::clone(&self).advance_tournament(id)));
            }
        }
    }

    /// Takes it as far as it can go for now. After a failure it is still due.
    pub(super) async fn advance_tournament(self: Arc<Self>, id: Uuid) -> ServiceResult<()> {
        loop {
            let (tournament, now) = (self.read(move |tables| find(tables, id)).await?, self.now());
            if !tournament.is_under_way(now) {
                return Ok(());
            }
            let key = tournament.sponsor.key;
            let may_start = self.admit(key, key, tournament.has_ai()).await.is_ok();
            let errands = self.write(move |tables| review_round(tables, id, may_start, now)).await?;
            self.start_pairings(errands.to_start).await?;
            let has_ended_some = !errands.to_end.is_empty();
            for (session, outcome) in errands.to_end {
                self.impose(session, outcome).await?;
            }
            if errands.is_round_over {
                self.pair_round(tournament).await?;
            } else if !has_ended_some {
                return Ok(());
            }
        }
    }

    async fn impose(self: &Arc<Self>, session: Uuid, Outcome { winners, reason }: Outcome) -> ServiceResult<()> {
        let mut live = self.open(session).await?;
        let winners = winners.iter().map(|origin| live.session.seat_of(*origin).to_string()).collect();
        let revision = live.session.referee().is_in_opening().then(|| live.session.revision());
        self.execute(&mut live, &Command::End { winners, reason, revision }, None).await
    }

    async fn pair_round(&self, seen: Tournament) -> ServiceResult<()> {
        let played = self.games_of(seen.id).await?;
        let (games, seen) = self.offload.files.run(None, move |_| (seen.pair_next_round(&played), seen)).await?;
        let now = self.now();
        self.write(move |tables| begin_round(tables, &seen, &games, now)).await
    }
}
