//! The feed as an app reads it. A session's event is told from its log, as a spectator got it at the time.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;
use uuid::Uuid;

use super::FEED_DAYS;
use crate::community::{Denial, Entry, Happening, Need, Principal, Seated, SessionEvent};
use crate::rules::{Outcome, Viewer};
use crate::service::{Client, Service, ServiceError, ServiceResult};
use crate::session::{Metadata, Session, Timestamp};
use crate::store::tables::Stretch;

/// A page stops here, whatever its limit.
const MAX_BYTES: usize = 4 << 20;

/// One event of an app's feed, and the body of a webhook. Ignore types that you do not know.
#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"id": "42", "type": "player.created", "timestamp": "2026-01-01T12:00:00.000Z",
    "data": {"player": "0b0f6c4e-55c1-4e0c-9b5e-3f2b1f6f8a11"}})))]
pub struct FeedEvent {
    /// A cursor: the events after it follow this one.
    id: String,
    /// Such as `session.move`, `challenge.accepted` or `player.rated`.
    #[serde(rename = "type")]
    kind: String,
    timestamp: Timestamp,
    #[schema(value_type = Object)]
    data: Box<RawValue>,
}

#[derive(Serialize, ToSchema)]
pub struct FeedPage {
    events: Vec<FeedEvent>,
    /// The `after` of your next request.
    next_cursor: String,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct SessionData<'a> {
    session: Uuid,
    game: &'a str,
    seq: u32,
    started: Option<&'a Seated>,
    turn: Option<&'a Seated>,
    ended: Option<&'a Seated>,
    result: Option<&'a Outcome>,
    metadata: Option<&'a Metadata>,
    event: Option<&'a RawValue>,
}

/// What a session's log says of one event.
struct Retold {
    event: Box<RawValue>,
    metadata: Option<Metadata>,
}

impl FeedEvent {
    fn new(entry: &Entry, retold: Option<&Retold>) -> Self {
        let data = match &entry.happening {
            Happening::Session(SessionEvent { session, seq, game, started, turn, ending, .. }) => {
                to_raw_value(&SessionData {
                    session: *session,
                    game,
                    seq: *seq,
                    started: Some(started).filter(|players| !players.is_empty()),
                    turn: Some(turn).filter(|players| !players.is_empty()),
                    ended: ending.as_ref().map(|ending| &ending.players),
                    result: ending.as_ref().map(|ending| &ending.result),
                    metadata: retold.and_then(|retold| retold.metadata.as_ref()),
                    event: retold.map(|retold| &*retold.event),
                })
            }
            Happening::SessionDeleted { session } => to_raw_value(&json!({ "session": session })),
            Happening::Seek(seek) => to_raw_value(seek),
            Happening::Challenge(challenge) => to_raw_value(challenge),
            Happening::Rating(change) => to_raw_value(change),
            Happening::Player { player, .. } => to_raw_value(&json!({ "player": player })),
            Happening::SignedOut { player, tokens } => to_raw_value(&json!({ "player": player, "tokens": tokens })),
            Happening::Tournament { tournament, round, .. } => {
                to_raw_value(&json!({ "tournament": tournament, "round": round }))
            }
        };
        let data = data.expect("the feed has only string keys");
        Self { id: entry.number.to_string(), kind: entry.happening.kind(), timestamp: entry.at, data }
    }
}

fn pointer(entry: &Entry) -> Option<(Uuid, u32)> {
    if let Happening::Session(event) = &entry.happening { Some((event.session, event.seq)) } else { None }
}

impl Service {
    /// With no `after`, from the oldest event that is kept. Waits up to `longest` for there to be one.
    pub async fn feed(
        self: &Arc<Self>,
        principal: &Principal,
        mut after: Option<i64>,
        limit: u32,
        longest: Duration,
    ) -> ServiceResult<FeedPage> {
        principal.may(Need::Backend)?;
        let (app, deadline) = (principal.app(), tokio::time::Instant::now() + longest);
        let mut head = self.community.head.subscribe();
        _ = self.store.number_feed().await;
        loop {
            let read = self.read(move |tables| {
                let head = tables.feed_head()?;
                let stretch = tables.entries_of(app, (after.unwrap_or(0), head), limit)?;
                match after {
                    Some(after) if after > head => Err(Denial::UnknownCursor.into()),
                    Some(after) if after < tables.pruned_to(app)? => {
                        Err(Denial::CursorExpired { days: FEED_DAYS }.into())
                    }
                    _ => Ok(stretch),
                }
            });
            let Stretch { entries, reached } = read.await?;
            let news = self.stopping.run_until_cancelled(tokio::time::timeout_at(deadline, head.changed()));
            if !entries.is_empty() || longest.is_zero() || !matches!(news.await, Some(Ok(_))) {
                let events = self.tell(principal.client, &entries).await?;
                let cut_at = events.last().filter(|_| events.len() < entries.len()).map(|last| last.id.clone());
                return Ok(FeedPage { events, next_cursor: cut_at.unwrap_or(reached.to_string()) });
            }
            after = Some(reached);
        }
    }

    /// As many of `entries` as fit in a reply, and at least one.
    pub(super) async fn tell(&self, client: Client, entries: &[Entry]) -> ServiceResult<Vec<FeedEvent>> {
        let last_wanted: HashMap<_, _> = entries.iter().filter_map(pointer).collect();
        let (mut events, mut retold, mut bytes) = (Vec::new(), HashMap::new(), 0);
        for entry in entries {
            if bytes >= MAX_BYTES {
                break;
            }
            if let Some((id, seq)) = pointer(entry).filter(|pointer| !retold.contains_key(pointer)) {
                let told = self.retell_for_feed(client, id, seq, last_wanted[&id]).await?;
                bytes += told.iter().flatten().map(|it| it.event.get().len()).sum::<usize>();
                retold.extend((seq..).map(|seq| (id, seq)).zip(told));
            }
            events.push(FeedEvent::new(entry, pointer(entry).and_then(|pointer| retold.get(&pointer)?.as_ref())));
        }
        Ok(events)
    }

    /// From event `first`, as far towards `last` as fits in a reply. Each is `None` if the log is gone or damaged.
    async fn retell_for_feed(
        &self,
        client: Client,
        id: Uuid,
        first: u32,
        last: u32,
    ) -> ServiceResult<Vec<Option<Retold>>> {
        let count = last.saturating_sub(first) + 1;
        let retell = async {
            let session = self.snapshot(id, last).await?;
            let told = self
                .retell(client, &session, first - 1, count, session.audience(Viewer::Spectator, false, None))
                .await?;
            let retold = |span| {
                Some(Retold {
                    event: serde_json::from_slice(&told.json[span]).ok()?,
                    metadata: session.metadata().cloned(),
                })
            };
            Ok(told.spans.iter().cloned().map(retold).collect())
        };
        match retell.await {
            Err(ServiceError::NotFound | ServiceError::Internal(_)) => Ok((0..count).map(|_| None).collect()),
            result => result,
        }
    }

    /// The session at or after event `seq`. It never waits for a session's lock, nor makes a move wait for a read.
    async fn snapshot(&self, id: Uuid, seq: u32) -> ServiceResult<Session> {
        let (mut found, epoch) = (None, self.community.roster_epoch.load(Relaxed));
        self.live.with_free(id, |live| {
            found = (live.roster_epoch == epoch && live.session.seq() >= seq).then(|| live.session.clone())
        });
        match found {
            Some(session) => Ok(session),
            None => Ok(self.load(id).await?.session),
        }
    }
}
