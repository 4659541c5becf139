//! One open socket.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, close_code};
use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use tokio::time::{Instant, interval_at, timeout};

use super::messages::{Intent, SocketAnswer, SocketCommand, SocketSuccess};
use crate::api::limits::MAX_FRAME_BYTES;
use crate::api::refusal::Farewell;
use crate::api::{BadRequest, Code, Language, Problem, Shared};
use crate::service::{Frame, Portion, Subscription, Topic, Unserved};
use crate::session::Caller;

const PING_PERIOD: Duration = Duration::from_secs(25);
/// A peer that misses this many pings in a row is gone.
const MISSED_PINGS: u8 = 3;
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// A peer that has stopped reading finds the close frame behind its unread messages, if it reads on within this time.
const SLOW_CLOSE_TIMEOUT: Duration = Duration::from_secs(45);
const PAUSE_OVER_LIMIT: Duration = Duration::from_millis(10);
const SIGNED_OUT: u16 = 4401;
const UNSEATED: u16 = 4403;
const DELETED: u16 = 4404;

/// Why the socket is closing.
enum Ending {
    Gone,
    Silent,
    NotUtf8,
    ProtocolError,
    Shutdown,
    TooLarge,
    TooSlow,
    SignedOut,
    Unseated,
    Deleted,
}

pub struct Connection {
    api: Shared,
    socket: WebSocket,
    subscription: Subscription,
    language: Language,
    unanswered_pings: u8,
    _place: Portion,
}

impl Connection {
    /// Boxed, so that the task's future holds it once and not once for each state.
    pub fn new(
        api: Shared,
        socket: WebSocket,
        subscription: Subscription,
        language: Language,
        place: Portion,
    ) -> Box<Self> {
        api.service.metrics().sockets.inc();
        Box::new(Self { api, socket, subscription, language, unanswered_pings: 0, _place: place })
    }

    pub async fn run(mut self: Box<Self>) {
        let Err(ending) = self.converse().await;
        let say = |why: Farewell| self.language.word(&why);
        let (code, reason) = match ending {
            Ending::Gone => (close_code::NORMAL, String::new()),
            Ending::Silent => (close_code::ERROR, say(Farewell::PingsUnanswered { count: MISSED_PINGS })),
            Ending::NotUtf8 => (close_code::INVALID, say(Farewell::MessageNotUtf8)),
            Ending::ProtocolError => (close_code::PROTOCOL, say(Farewell::BadFrame)),
            Ending::Shutdown => (close_code::AWAY, self.language.word(&Unserved::ShuttingDown)),
            Ending::TooLarge => (close_code::SIZE, say(Farewell::MessageTooLarge { limit: MAX_FRAME_BYTES })),
            Ending::TooSlow => (close_code::AGAIN, say(Farewell::ReadsTooSlowly)),
            Ending::SignedOut => (SIGNED_OUT, say(Farewell::SignedOut)),
            Ending::Unseated => (UNSEATED, say(Farewell::SeatGivenUp)),
            Ending::Deleted => (DELETED, say(Farewell::SessionGone)),
        };
        self.subscription.close();
        let patience = if code == close_code::AGAIN { SLOW_CLOSE_TIMEOUT } else { CLOSE_TIMEOUT };
        _ = Box::pin(timeout(patience, self.close(CloseFrame { code, reason: reason.into() }))).await;
    }

    /// Reads on until the peer's own close, which keeps a reset from overtaking ours.
    async fn close(&mut self, frame: CloseFrame) {
        let (mut outgoing, mut incoming) = (&mut self.socket).split();
        let drain = async { while let Some(Ok(_)) = incoming.next().await {} };
        _ = tokio::join!(outgoing.send(Message::Close(Some(frame))), drain);
        _ = outgoing.flush().await;
    }

    async fn converse(&mut self) -> Result<std::convert::Infallible, Ending> {
        for frame in std::mem::take(&mut self.subscription.backlog) {
            timeout(WRITE_TIMEOUT, self.socket.feed(text(frame)))
                .await
                .map_err(|_| Ending::TooSlow)?
                .map_err(|_| Ending::Gone)?;
        }
        self.write(None).await?;
        let stopping = self.api.service.stopping().clone();
        let mut stopped = std::pin::pin!(stopping.cancelled());
        let mut pings = interval_at(Instant::now() + PING_PERIOD, PING_PERIOD);
        loop {
            let outgoing = tokio::select! {
                biased;
                frame = self.subscription.frames.recv() => Some(message_of(frame)?),
                () = &mut stopped => return Err(Ending::Shutdown),
                incoming = self.socket.recv() => self.receive(incoming).await?,
                _ = pings.tick() => {
                    self.unanswered_pings += 1;
                    Some((self.unanswered_pings <= MISSED_PINGS).then(|| Message::Ping(Bytes::new())).ok_or(Ending::Silent)?)
                }
            };
            self.write(outgoing).await?;
        }
    }

    /// Sends `first`, and whatever is queued behind it, with one flush.
    async fn write(&mut self, first: Option<Message>) -> Result<(), Ending> {
        let write = async {
            let mut next = first;
            while let Some(message) = next {
                self.socket.feed(message).await.map_err(|_| Ending::Gone)?;
                next = self.subscription.frames.try_recv().ok().map(|frame| message_of(Some(frame))).transpose()?;
            }
            self.socket.flush().await.map_err(|_| Ending::Gone)
        };
        timeout(WRITE_TIMEOUT, write).await.unwrap_or(Err(Ending::TooSlow))
    }

    async fn receive(&mut self, incoming: Option<Result<Message, axum::Error>>) -> Result<Option<Message>, Ending> {
        let was_pinged = std::mem::take(&mut self.unanswered_pings) > 0;
        let bytes = match incoming {
            Some(Ok(Message::Text(text))) => text.into(),
            Some(Ok(Message::Binary(bytes))) => bytes,
            // Answers to our own pings cost the client nothing.
            Some(Ok(Message::Pong(_))) if was_pinged => return Ok(None),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => {
                _ = Box::pin(self.pace()).await;
                return Ok(None);
            }
            Some(Err(error)) => return Err(ending_for(&error)),
            Some(Ok(Message::Close(_))) | None => return Err(Ending::Gone),
        };
        // Boxed, so that an idle socket does not carry room for a commit.
        let answer = Box::pin(self.answer(bytes)).await;
        Ok(answer.and_then(|answer| serde_json::to_string(&answer).ok()).map(Message::text))
    }

    /// A socket over the rate limit is read slowly, since a refusal costs about as much as a command.
    fn pace(&self) -> impl Future<Output = Result<(), Problem>> + use<> {
        let allowed = match self.subscription.topic {
            Topic::Session(access, _) => self.api.check_rate(access.client, access.key),
            Topic::Player { client, key, .. } => self.api.check_rate(client, key),
        };
        async {
            if allowed.is_err() {
                tokio::time::sleep(PAUSE_OVER_LIMIT).await;
            }
            allowed
        }
    }

    async fn answer(&mut self, bytes: Bytes) -> Option<SocketAnswer> {
        let ((id, intent), service) = (SocketCommand::read(&bytes), &self.api.service);
        let problem: Problem = match (self.pace().await.and(intent), self.subscription.topic) {
            (Ok(Intent::Ping), _) => return Some(SocketAnswer::Success(SocketSuccess::Pong { id })),
            (Ok(Intent::Sync), _) => service.resync(&self.subscription).await.err()?.into(),
            (Ok(Intent::Order(_)), Topic::Player { .. }) => {
                Problem::new(Code::Forbidden, BadRequest::NotASessionSocket)
            }
            (Ok(Intent::Order(_)), Topic::Session(_, Caller::Anyone)) => {
                Problem::new(Code::Forbidden, BadRequest::SpectatorCannotPlay)
            }
            (Ok(Intent::Order(order)), Topic::Session(access, _)) => {
                match service.command(access, |caller| order.given_by(caller)).await {
                    Ok(seq) => return Some(SocketAnswer::Success(SocketSuccess::Ack { id, seq })),
                    Err(error) => error.into(),
                }
            }
            (Err(problem), _) => problem,
        };
        Some(SocketAnswer::error(id, problem.in_language(self.language)))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.api.service.metrics().sockets.dec();
    }
}

fn text(json: Bytes) -> Message {
    Message::Text(Utf8Bytes::try_from(json).unwrap_or_default())
}

fn message_of(frame: Option<Frame>) -> Result<Message, Ending> {
    match frame {
        Some(Frame::Text(json)) => Ok(text(json)),
        Some(Frame::SignedOut) => Err(Ending::SignedOut),
        Some(Frame::Unseated) => Err(Ending::Unseated),
        Some(Frame::Deleted) => Err(Ending::Deleted),
        None => Err(Ending::TooSlow),
    }
}

fn ending_for(error: &axum::Error) -> Ending {
    use tokio_tungstenite::tungstenite::error::{Error, ProtocolError};
    match std::error::Error::source(error).and_then(|cause| cause.downcast_ref()) {
        Some(Error::Capacity(_)) => Ending::TooLarge,
        Some(Error::Utf8(_)) => Ending::NotUtf8,
        Some(Error::Protocol(error)) if *error != ProtocolError::ResetWithoutClosingHandshake => Ending::ProtocolError,
        _ => Ending::Gone,
    }
}
