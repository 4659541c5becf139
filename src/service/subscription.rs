//! Sending events to sockets. Each has a bounded queue, so one that stops reading slows nobody.

use std::sync::Arc;

use bytes::Bytes;
use serde::Serialize;
use tokio::sync::mpsc;

use super::community::Listening;
use super::retelling::MAX_EVENTS;
use super::{Access, Client, Held, Service, ServiceError, ServiceResult, Unserved};
use crate::community::Pass;
use crate::rules::{Notation, Seat};
use crate::session::{Attendance, Audience, Caller, Event, Fact, KeyId, Presence, Session, View};

pub const QUEUE_LENGTH: usize = 256;
const MAX_SPECTATORS: usize = 1_000;
/// Each multiplies the cost of a move, which their client could be the one to make.
const MAX_SPECTATORS_A_CLIENT: usize = MAX_SPECTATORS / 8;
/// Counted apart, so that spectators cannot keep a player out.
const MAX_SOCKETS_A_SEAT: usize = 32;

pub enum Frame {
    /// An event or a state, as JSON.
    Text(Bytes),
    Deleted,
    /// Its seat was given up, or got a new token.
    Unseated,
    /// Its player's token was revoked, or the player banned.
    SignedOut,
}

/// What events bring about on the sockets, in order.
pub enum News {
    Event(Audience, Bytes),
    /// The sockets of the player with this origin must hear no more, since its seat may be somebody else's next.
    Vacated(Seat),
}

/// What a socket asks for.
pub struct Wishes {
    /// The last event that it has.
    pub after: Option<u32>,
    pub legal_moves: bool,
    pub presence: bool,
}

/// The queue ends when its reader has fallen too far behind.
pub struct Subscription {
    service: Arc<Service>,
    pub topic: Topic,
    /// What to send before anything from `frames`.
    pub backlog: Vec<Bytes>,
    pub frames: mpsc::Receiver<Frame>,
    sender: mpsc::WeakSender<Frame>,
    _listening: Option<Listening>,
}

#[derive(Clone, Copy)]
pub enum Topic {
    Session(Access, Caller),
    /// All of one player's games.
    Player {
        pass: Pass,
        client: Client,
        key: Option<KeyId>,
    },
}

impl Subscription {
    fn queue(&self, state: Bytes) -> ServiceResult<()> {
        let queued = self.sender.upgrade().is_some_and(|sender| sender.try_send(Frame::Text(state)).is_ok());
        queued.then_some(()).ok_or_else(|| ServiceError::overloaded(Unserved::SocketBehind))
    }

    /// Its seat stops counting as connected through it.
    pub fn close(&mut self) {
        self.frames.close();
        let Topic::Session(access, caller) = &mut self.topic else { return };
        if let (Caller::Seat(_), Ok(runtime)) =
            (std::mem::replace(caller, Caller::Anyone), tokio::runtime::Handle::try_current())
        {
            runtime.spawn(Arc::clone(&self.service).report_attendance(access.id));
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.close();
    }
}

struct Subscriber {
    client: Client,
    /// A seat here is a player's origin.
    caller: Caller,
    audience: Audience,
    /// What it was last told of who is connected, if it follows that.
    presence: Option<Box<Option<Presence>>>,
    sender: mpsc::Sender<Frame>,
}

#[derive(Default)]
pub struct Subscribers(Vec<Subscriber>);

pub fn json(value: &impl Serialize) -> Bytes {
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

/// Sent to a socket that asked for it: at first, and whenever a field changes.
#[derive(Serialize, utoipa::ToSchema)]
pub struct SocketPresence {
    #[serde(rename = "type")]
    #[schema(pattern = "^presence$")]
    kind: &'static str,
    #[serde(flatten)]
    presence: Presence,
}

fn state_frame(view: View) -> Bytes {
    json(&SocketState { kind: "state", seq: view.seq, session: view })
}

/// Applies `events`, and writes each once for every audience.
pub fn apply_and_write(session: &mut Session, events: &[Event], audiences: &[Audience]) -> ServiceResult<Vec<News>> {
    let mut frames = Vec::new();
    for event in events {
        let updates = session.apply_and_tell(event, audiences).map_err(ServiceError::damaged_log)?;
        frames.extend(audiences.iter().zip(&updates).map(|(audience, update)| News::Event(*audience, json(update))));
        if let Fact::Left { seat } | Fact::Reissued { seat, .. } = event.fact {
            frames.push(News::Vacated(session.origin(seat)));
        }
    }
    Ok(frames)
}

impl Subscribers {
    pub fn count(&mut self) -> usize {
        self.0.retain(|subscriber| !subscriber.sender.is_closed());
        self.0.len()
    }

    /// Each once.
    pub fn audiences(&self) -> Vec<Audience> {
        let mut audiences = Vec::new();
        for subscriber in &self.0 {
            audiences.extend((!audiences.contains(&subscriber.audience)).then_some(subscriber.audience));
        }
        audiences
    }

    pub fn send(&mut self, news: Vec<News>) {
        self.0.retain(|Subscriber { caller, audience, sender, .. }| {
            news.iter().all(|item| match item {
                News::Event(meant_for, text) if meant_for == audience => {
                    sender.try_send(Frame::Text(text.clone())).is_ok()
                }
                News::Vacated(seat) if *caller == Caller::Seat(*seat) => {
                    _ = sender.try_send(Frame::Unseated);
                    false
                }
                _ => true,
            })
        });
    }

    pub fn has_seat(&self, seat: Seat) -> bool {
        self.0.iter().any(|subscriber| subscriber.caller == Caller::Seat(seat) && !subscriber.sender.is_closed())
    }

    pub fn follow_presence(&self) -> bool {
        self.0.iter().any(|subscriber| subscriber.presence.is_some())
    }

    pub fn tell_presence(&mut self, presence: Presence) {
        let text = std::cell::LazyCell::new(|| json(&SocketPresence { kind: "presence", presence: presence.clone() }));
        self.0.retain_mut(|subscriber| match subscriber.presence.as_deref_mut() {
            Some(told) if told.as_ref() != Some(&presence) => {
                *told = Some(presence.clone());
                subscriber.sender.try_send(Frame::Text(text.clone())).is_ok()
            }
            _ => true,
        });
    }

    /// Gives each socket the state of `session`, in place of what it knew of `lost`. One whose seat has changed hands is
    /// closed instead; returns whether there was any.
    pub fn restart(&mut self, lost: &Session, session: &Session, attendance: Attendance) -> bool {
        let is_unseated = |subscriber: &mut Subscriber| {
            let holder = |log: &Session, origin: Seat| log.player(log.seat_of(origin)).occupant.clone();
            subscriber.caller.seat().is_ok_and(|origin| holder(lost, origin) != holder(session, origin))
        };
        let unseated = self.0.extract_if(.., is_unseated).count();
        let mut states = Vec::<((Caller, Option<Notation>), Bytes)>::new();
        self.0.retain(|Subscriber { caller, audience, sender, .. }| {
            let reader = (*caller, audience.notation);
            let place = states.iter().position(|(told, _)| *told == reader).unwrap_or_else(|| {
                let view =
                    View { presence: session.presence(attendance), ..session.view(session.viewer_of(caller.viewer())) };
                states.push((reader, state_frame(view.notated(session.referee(), audience.notation))));
                states.len() - 1
            });
            sender.try_send(Frame::Text(states[place].1.clone())).is_ok()
        });
        unseated > 0
    }

    pub fn close_as_deleted(&mut self) {
        self.0.drain(..).for_each(|subscriber| _ = subscriber.sender.try_send(Frame::Deleted));
    }

    fn add(&mut self, subscriber: Subscriber, is_metered: bool) -> ServiceResult<()> {
        self.count();
        let (limit, cause) = if subscriber.caller.seat().is_ok() {
            (MAX_SOCKETS_A_SEAT, Held::SeatSockets)
        } else {
            (MAX_SPECTATORS, Held::Spectators)
        };
        let peers = || self.0.iter().filter(|other| other.caller.viewer() == subscriber.caller.viewer());
        if peers().count() >= limit {
            return Err(ServiceError::overloaded(Unserved::SessionLimit { limit, cause }));
        } else if is_metered
            && peers().filter(|other| other.client == subscriber.client).count() >= MAX_SPECTATORS_A_CLIENT
        {
            return Err(ServiceError::over_quota(Unserved::ClientLimit { limit: MAX_SPECTATORS_A_CLIENT, cause }));
        }
        self.0.reserve_exact(1);
        self.0.push(subscriber);
        Ok(())
    }
}

impl Service {
    /// Starts with the events that the socket missed, or with the state if those cannot be given.
    pub async fn subscribe(self: &Arc<Self>, access: Access, wishes: Wishes) -> ServiceResult<Subscription> {
        let (sender, frames) = mpsc::channel(QUEUE_LENGTH);
        let listening = match access.pass {
            Some(pass) => Some(self.listen(pass, &sender, false).await?),
            None => None,
        };
        let mut live = self.open_for(access).await?;
        let caller = live.session.identify(access.credentials)?;
        let audience = live.session.audience(caller.viewer(), wishes.legal_moves, access.notation);
        _ = self.look_around(&mut live).await;
        self.keep_for(&mut live, access.client)?;
        let weak_sender = sender.downgrade();
        let subscriber = Subscriber {
            client: access.client,
            caller: caller.seat().map_or(caller, |seat| Caller::Seat(live.session.origin(seat))),
            audience,
            presence: wishes.presence.then(Box::default),
            sender,
        };
        live.subscribers.add(subscriber, self.settings.is_metered)?;
        let mut subscription = Subscription {
            service: Arc::clone(self),
            topic: Topic::Session(access, caller),
            backlog: Vec::new(),
            frames,
            sender: weak_sender,
            _listening: listening,
        };
        live.take_attendance(self.now());
        live.tell_presence();
        let (session, presence) = (live.session.clone(), live.presence());
        drop(live);
        if self.membership.is_some() && caller.seat().is_ok() {
            tokio::spawn(Arc::clone(self).report_attendance(access.id)).await?;
        }
        subscription.backlog = match self.missed(access, &session, wishes.after, audience).await? {
            Some(events) => events,
            None => {
                let view = View { presence, ..session.view(caller.viewer()) };
                vec![state_frame(self.notate_view(access, view, session.shared_referee()).await?)]
            }
        };
        Ok(subscription)
    }

    /// `None` unless they all fit in one reply.
    async fn missed(
        &self,
        access: Access,
        session: &Session,
        after: Option<u32>,
        audience: Audience,
    ) -> ServiceResult<Option<Vec<Bytes>>> {
        let Some((after, count @ ..=MAX_EVENTS)) =
            after.and_then(|after| Some((after, session.seq().checked_sub(after)?)))
        else {
            return Ok(None);
        };
        let told = self.retell(access.client, session, after, count, audience).await?;
        let (json, _) = self.offload.hold(access.client, told.json);
        Ok((told.spans.len() == count as usize).then(|| told.spans.into_iter().map(|span| json.slice(span)).collect()))
    }

    /// Starts with the player's state. Notices that it already shows may follow.
    pub async fn subscribe_player(
        self: &Arc<Self>,
        pass: Pass,
        client: Client,
        key: Option<KeyId>,
    ) -> ServiceResult<Subscription> {
        let (sender, frames) = mpsc::channel(QUEUE_LENGTH);
        let listening = self.listen(pass, &sender, true).await?;
        Ok(Subscription {
            service: Arc::clone(self),
            topic: Topic::Player { pass, client, key },
            backlog: vec![self.player_frame(pass, client).await?],
            frames,
            sender: sender.downgrade(),
            _listening: Some(listening),
        })
    }

    /// Queues a fresh state, in its place among the events.
    pub async fn resync(self: &Arc<Self>, subscription: &Subscription) -> ServiceResult<()> {
        let access = match subscription.topic {
            Topic::Session(access, _) => access,
            Topic::Player { pass, client, .. } => return subscription.queue(self.player_frame(pass, client).await?),
        };
        let lane = &self.offload.replays;
        // The lock keeps the state in its place, so the client waits for its turn before it has the lock.
        let turn = if access.notation.is_some() { Some(self.offload.enter(lane, access.client).await?) } else { None };
        let mut live = self.open(access.id).await?;
        _ = self.look_around(&mut live).await;
        let (view, referee) =
            (live.view(live.session.identify(access.credentials)?.viewer()), live.session.shared_referee());
        let write = move || state_frame(view.notated(&referee, access.notation));
        subscription.queue(if turn.is_some() { lane.run(turn, move |_| write()).await? } else { write() })
    }

    async fn player_frame(&self, pass: Pass, client: Client) -> ServiceResult<Bytes> {
        let _turn = self.offload.enter(&self.offload.replays, client).await?;
        Ok(self.offload.hold(client, json(&self.player_state(pass).await?)).0)
    }
}
