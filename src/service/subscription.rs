//! Sending events to sockets. Each has a bounded queue, so one that stops reading slows nobody.

use std::sync::Arc;

use bytes::Bytes;
use serde::Serialize;
use tokio::sync::mpsc;
use uuid::Uuid;

use super::{Access, Service, ServiceError, ServiceResult};
use crate::session::{Audience, Caller, Event, Session, View};

const QUEUE_LENGTH: usize = 256;
const MAX_SPECTATORS: usize = 1_000;
/// Counted apart, so that spectators cannot keep a player out.
const MAX_SOCKETS_A_SEAT: usize = 32;

pub enum Frame {
    /// An event or a state, as JSON.
    Text(Bytes),
    Deleted,
}

/// The queue ends when its reader has fallen too far behind.
pub struct Subscription {
    pub id: Uuid,
    pub caller: Caller,
    /// What to send before anything from `frames`.
    pub backlog: Vec<Bytes>,
    pub frames: mpsc::Receiver<Frame>,
    sender: mpsc::WeakSender<Frame>,
}

struct Subscriber {
    caller: Caller,
    audience: Audience,
    sender: mpsc::Sender<Frame>,
}

#[derive(Default)]
pub struct Subscribers(Vec<Subscriber>);

fn json(value: &impl Serialize) -> Bytes {
    serde_json::to_vec(value).expect("views have only string keys").into()
}

/// The whole view: a socket's first message, and the answer to `sync`.
#[derive(Serialize, utoipa::ToSchema)]
pub struct SocketState {
    #[serde(rename = "type")]
    #[schema(pattern = "^state$")]
    kind: &'static str,
    seq: u32,
    session: View,
}

fn state_frame(view: View) -> Bytes {
    json(&SocketState { kind: "state", seq: view.seq, session: view })
}

impl Subscribers {
    pub fn count(&mut self) -> usize {
        self.0.retain(|subscriber| !subscriber.sender.is_closed());
        self.0.len()
    }

    /// Applies `events`, and writes each once for every audience that is listening.
    pub fn apply_and_write(&self, session: &mut Session, events: &[Event]) -> ServiceResult<Vec<(Audience, Bytes)>> {
        let mut audiences = Vec::new();
        for subscriber in &self.0 {
            audiences.extend((!audiences.contains(&subscriber.audience)).then_some(subscriber.audience));
        }
        let mut frames = Vec::new();
        for event in events {
            let updates = session.apply_and_tell(event, &audiences).map_err(ServiceError::damaged_log)?;
            frames.extend(audiences.iter().copied().zip(updates.iter().map(json)));
        }
        Ok(frames)
    }

    pub fn send(&mut self, frames: Vec<(Audience, Bytes)>) {
        self.0.retain(|subscriber| {
            let mut own = frames.iter().filter(|(audience, _)| *audience == subscriber.audience);
            own.all(|(_, text)| subscriber.sender.try_send(Frame::Text(text.clone())).is_ok())
        });
    }

    /// Gives each socket the state of `session`, in place of what it knew of `lost`. One whose seat has changed hands is
    /// closed instead; returns whether there was any.
    pub fn restart(&mut self, lost: &Session, session: &Session) -> bool {
        let is_unseated = |subscriber: &mut Subscriber| {
            subscriber.caller.seat().is_ok_and(|seat| lost.player(seat).occupant != session.player(seat).occupant)
        };
        let unseated = self.0.extract_if(.., is_unseated).count();
        let mut states = Vec::<(Caller, Bytes)>::new();
        self.0.retain(|Subscriber { caller, sender, .. }| {
            let place = states.iter().position(|(told, _)| told == caller).unwrap_or_else(|| {
                states.push((*caller, state_frame(session.view(caller.viewer()))));
                states.len() - 1
            });
            sender.try_send(Frame::Text(states[place].1.clone())).is_ok()
        });
        unseated > 0
    }

    pub fn close_as_deleted(&mut self) {
        self.0.drain(..).for_each(|subscriber| _ = subscriber.sender.try_send(Frame::Deleted));
    }

    fn add(&mut self, subscriber: Subscriber) -> ServiceResult<()> {
        self.count();
        let (limit, who) = if subscriber.caller.seat().is_ok() {
            (MAX_SOCKETS_A_SEAT, "sockets a seat")
        } else {
            (MAX_SPECTATORS, "spectators")
        };
        if self.0.iter().filter(|other| other.caller.viewer() == subscriber.caller.viewer()).count() >= limit {
            return Err(ServiceError::Overloaded(format!("this session has reached its limit of {limit} {who}")));
        }
        self.0.reserve_exact(1);
        self.0.push(subscriber);
        Ok(())
    }
}

impl Service {
    /// Starts with the events after `after`, or with the state if those cannot be given.
    pub async fn subscribe(
        self: &Arc<Self>,
        access: Access,
        after: Option<u32>,
        wants_legal_moves: bool,
    ) -> ServiceResult<Subscription> {
        let mut live = self.open(access.id).await?;
        let caller = live.session.identify(access.token)?;
        let audience = live.session.audience(caller.viewer(), wants_legal_moves);
        let (sender, frames) = mpsc::channel(QUEUE_LENGTH);
        let weak_sender = sender.downgrade();
        live.subscribers.add(Subscriber { caller, audience, sender })?;
        let head = live.session.seq();
        let backlog =
            match after.filter(|after| head.checked_sub(*after).is_some_and(|missed| missed <= Self::MAX_RETOLD)) {
                None => vec![state_frame(live.session.view(caller.viewer()))],
                Some(after) => {
                    drop(live);
                    self.retell(access.id, after..head, audience).await?.iter().map(json).collect()
                }
            };
        Ok(Subscription { id: access.id, caller, backlog, frames, sender: weak_sender })
    }

    /// Queues a fresh state, in its place among the events.
    pub async fn resync(self: &Arc<Self>, subscription: &Subscription) -> ServiceResult<()> {
        let live = self.open(subscription.id).await?;
        let state = Frame::Text(state_frame(live.session.view(subscription.caller.viewer())));
        let queued = subscription.sender.upgrade().is_some_and(|sender| sender.try_send(state).is_ok());
        queued.then_some(()).ok_or_else(|| ServiceError::Overloaded("this socket is too far behind".into()))
    }
}
