//! Carrying out a session's pending work: AI turns, AI answers and deadlines.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use tokio::task::AbortHandle;
use uuid::Uuid;

use super::live::Live;
use super::manners::{AiSeat, DRAW_WORK, OPENING_PLIES, RESIGNATION_WORK, is_hopeless, takes_draw};
use super::pool::PoolError;
use super::quota::Ticket;
use super::thinking::Search;
use super::{Service, ServiceError};
use crate::ai::{AiSettings, Analysis, Plan, Profile, Purpose, Task};
use crate::rules::{Referee, Seat};
use crate::session::{Action, Command, Session, Timestamp, Work};

const RETRY_PAUSE: Duration = Duration::from_millis(500);
/// How often a move that waits for an answer to a draw offer looks again.
const ANSWER_POLL: Duration = Duration::from_millis(10);

/// An AI seat's job, with all that it needs once the session's lock is released.
struct Errand {
    id: Uuid,
    work: Work,
    seat: Seat,
    revision: u32,
    /// Weak, so that a long wait keeps no game in memory.
    referee: Weak<Referee>,
    plan: Plan,
    ticket: Ticket,
}

/// What an AI does round its move.
struct Conduct {
    /// The search that checks a wish to resign, if it may resign.
    second_look: Option<Plan>,
    pause: Duration,
}

impl Service {
    /// Makes the session's tasks match its pending work, starting again any that failed. Aborting one cancels its search.
    pub(super) fn schedule(self: &Arc<Self>, live: &mut Live) {
        let (pending, tasks) = (live.session.pending_work(), &mut live.vigil.tasks);
        tasks
            .extract_if(.., |(work, task)| !pending.contains(work) || task.is_finished())
            .for_each(|(_, task)| task.abort());
        for work in pending {
            if !tasks.iter().any(|(running, _)| *running == work) {
                tasks.reserve_exact(1);
                tasks.push((work, self.start_work(&live.session, work)));
            }
        }
    }

    fn start_work(self: &Arc<Self>, session: &Session, work: Work) -> AbortHandle {
        let service = Arc::clone(self);
        let errand = |seat: Seat, revision: u32, plan: Plan| {
            let ticket = self.quota.admit_turn(session.sponsor(), session.has_person_in_play(), &plan);
            let referee = Arc::downgrade(&session.shared_referee());
            Errand { id: session.id(), work, seat, revision, referee, plan, ticket }
        };
        let profile = Profile::of(session.referee().config().spec);
        // The settings were checked against the time limit of their day, which may since have been lowered.
        let own_plan = |settings: &AiSettings| {
            Plan::new(&profile, settings, Purpose::Play, Duration::from_secs(u32::MAX.into()))
                .unwrap_or_else(|_| Plan::sober(&profile, DRAW_WORK))
        };
        let within =
            |plan: Plan, allowance| Plan { time: plan.time.min(self.settings.max_think).min(allowance), ..plan };
        let task = match work {
            Work::Deadline(deadline) => tokio::spawn(service.await_deadline(session.id(), deadline)),
            Work::AiMove { seat, revision } => {
                let AiSeat { settings, manners } = AiSeat::of(session.player(seat));
                let allowance = session.allowance_ms(seat).map_or(Duration::MAX, Duration::from_millis);
                let may_resign = manners.resign == Some(true) && !session.has_person_as_partner(seat);
                let conduct = Conduct {
                    second_look: may_resign.then(|| within(Plan::sober(&profile, RESIGNATION_WORK), allowance)),
                    pause: Duration::from_millis(manners.min_think_ms.unwrap_or(0).into()).min(allowance),
                };
                let mut plan = within(own_plan(&settings), allowance);
                // A person would not understand a signal, and a person's moves must not be read as signals.
                let partner = session.partner(seat).filter(|partner| partner.is_ai()).map(AiSeat::of);
                plan.has_conventions &= partner.is_some_and(|partner| own_plan(&partner.settings).has_conventions);
                tokio::spawn(service.play_turn(errand(seat, revision, plan), conduct))
            }
            Work::AiDrawAnswer { seat, revision } => {
                // With a clear head, and seeing at least as far as its level does.
                let own = own_plan(&AiSeat::of(session.player(seat)).settings);
                let work = own.expected_work.filter(|_| own.is_set_by_work).unwrap_or(0).max(DRAW_WORK);
                let plan = within(Plan { seed: own.seed, ..Plan::sober(&profile, work) }, Duration::MAX);
                tokio::spawn(service.answer_draw(errand(seat, revision, plan), session.is_before_ply(OPENING_PLIES)))
            }
        };
        task.abort_handle()
    }

    /// Waits for its sponsor's turn, and searches. `None` if the session has moved on, or cannot be loaded.
    async fn run_errand(
        self: &Arc<Self>,
        errand: &Errand,
        plan: &Plan,
    ) -> Option<(Search, Result<Analysis, PoolError>)> {
        let (Errand { id, work, seat, ticket, .. }, asked) = (errand, Instant::now());
        let _turn = self.quota.await_turn(ticket).await;
        let referee = match errand.referee.upgrade() {
            Some(referee) => referee,
            None => {
                // A task of its own, since opening the session may abort this one.
                let (service, id) = (Arc::clone(self), *id);
                let live = tokio::spawn(async move { service.open(id).await }).await.ok()?.ok()?;
                live.session.pending_work().contains(work).then(|| live.session.shared_referee())?
            }
        };
        let id = Uuid::new_v5(id, format!("{work:?} {:?}", plan.purpose).as_bytes());
        let search = Search { id, referee, seat: *seat, plan: plan.clone(), priority: ticket.priority };
        let thought = Box::pin(self.think(&search, asked)).await;
        Some((search, thought))
    }

    async fn play_turn(self: Arc<Self>, errand: Errand, conduct: Conduct) {
        let began = tokio::time::Instant::now();
        let Some(command) = self.choose_move(&errand, conduct.second_look).await else { return };
        // Its place among the searches is given up before the pause.
        let id = errand.id;
        drop(errand);
        if !conduct.pause.is_zero() {
            tokio::time::sleep_until(began + conduct.pause).await;
        }
        self.persist(id, command).await;
    }

    async fn choose_move(self: &Arc<Self>, errand: &Errand, second_look: Option<Plan>) -> Option<Command> {
        let (search, thought) = self.run_errand(errand, &errand.plan).await?;
        let (Errand { id, revision, seat, plan, .. }, referee) = (errand, &search.referee);
        if let Some(plan) = second_look.filter(|_| thought.as_ref().is_ok_and(|analysis| is_hopeless(analysis.score)))
            && self.run_errand(errand, &plan).await?.1.is_ok_and(|analysis| is_hopeless(analysis.score))
        {
            return Some(Command::Answer { seat: *seat, action: Action::Resign, revision: *revision });
        }
        let allowance_ms = plan.time.as_millis() as u64;
        let (line, time_ms) = match thought {
            Ok(analysis) => (analysis.pv, analysis.time_ms),
            Err(PoolError::Stopped) => return None,
            Err(PoolError::Panicked) => (glance(Task::new(referee, *seat, plan.glance())).await, 0),
        };
        let mut text = referee.first_turn(&line);
        if let Err(error) = referee.rule_on(&text) {
            tracing::error!(session = %id, %error, "the AI found no legal move, so the first one is played");
            text = referee.legal_moves().first().map(ToString::to_string).unwrap_or_default();
        }
        // Time beyond the allowance was lost to the machine's load, not spent by the AI.
        Some(Command::Move {
            seat: *seat,
            text,
            revision: Some(*revision),
            thought_ms: Some(time_ms.min(allowance_ms)),
        })
    }

    async fn answer_draw(self: Arc<Self>, errand: Errand, is_opening: bool) {
        let Some((search, thought)) = self.run_errand(&errand, &errand.plan).await else { return };
        let (Errand { id, revision, seat, .. }, referee) = (&errand, &search.referee);
        let sign =
            if Profile::of(referee.config().spec).scores_for_observer || referee.mover() == *seat { 1.0 } else { -1.0 };
        let action = match thought {
            Ok(analysis) if takes_draw(sign * analysis.score.value, is_opening) => Action::AcceptDraw,
            Ok(_) | Err(PoolError::Panicked) => Action::DeclineDraw,
            Err(PoolError::Stopped) => return,
        };
        self.persist(*id, Command::Answer { seat: *seat, action, revision: *revision }).await;
    }

    /// Repeats a command until the store takes it. Each try is its own task, since success aborts this one.
    /// After any other failure the task ends, and the next sweep starts the work again.
    async fn persist(self: &Arc<Self>, id: Uuid, command: Command) {
        loop {
            let (service, command) = (Arc::clone(self), command.clone());
            let attempt = async move {
                let mut live = service.open(id).await?;
                // A move would end the offer with no answer.
                if matches!(command, Command::Move { .. }) && live.session.awaits_ai_answer() {
                    return Ok(false);
                }
                service.execute(&mut live, &command, None).await.map(|_| true)
            };
            match tokio::spawn(attempt).await {
                Ok(Ok(false)) => tokio::time::sleep(ANSWER_POLL).await,
                Ok(Err(ServiceError::Storage(_))) => tokio::time::sleep(RETRY_PAUSE).await,
                Ok(Err(ServiceError::Internal(error))) => {
                    return tracing::error!(session = %id, error, "the AI's command failed");
                }
                _ => return,
            }
        }
    }

    async fn await_deadline(self: Arc<Self>, id: Uuid, deadline: Timestamp) {
        loop {
            while self.now() < deadline {
                tokio::time::sleep(Duration::from_millis(deadline.since(self.now()))).await;
            }
            // Nobody can move once the server is stopping, so nobody loses on time then.
            if self.stopping.is_cancelled() {
                return;
            }
            _ = tokio::spawn(Arc::clone(&self).settle(id)).await;
            tokio::time::sleep(RETRY_PAUSE).await;
        }
    }
}

/// A one-ply move, found outside the pool.
async fn glance(task: Task) -> Vec<String> {
    tokio::task::spawn_blocking(move || task.run_unwatched().pv).await.unwrap_or_default()
}
