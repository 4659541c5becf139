//! Writing out past events, for polls and for sockets that resume.

use std::ops::Range;

use bytes::Bytes;

use super::offload::QUICK_PLIES;
use super::{Client, Service, ServiceError, ServiceResult};
use crate::session::{Audience, Event, Retelling, Session};

/// A reply stops at either.
pub const MAX_EVENTS: u32 = 5_000;
const MAX_BYTES: usize = 4 << 20;
/// Writing this many takes under a millisecond.
const QUICK_EVENTS: u32 = 16;

pub struct Told {
    /// `{"events": […]}`.
    pub json: Bytes,
    /// Where each event lies in it.
    pub spans: Vec<Range<usize>>,
}

impl Told {
    fn write(retelling: Retelling, events: &[Event]) -> ServiceResult<Self> {
        let (mut json, mut spans) = (br#"{"events":["#.to_vec(), Vec::new());
        let hear = |update| {
            json.extend((!spans.is_empty()).then_some(b','));
            let start = json.len();
            serde_json::to_writer(&mut json, &update).expect("events have only string keys");
            spans.push(start..json.len());
            json.len() < MAX_BYTES
        };
        retelling.tell(events, hear).map_err(ServiceError::damaged_log)?;
        json.extend(b"]}");
        json.shrink_to_fit();
        Ok(Self { json: json.into(), spans })
    }
}

impl Service {
    /// Up to `most` of the events after number `after`, as far as `session`'s last.
    pub(super) async fn retell(
        &self,
        client: Client,
        session: &Session,
        after: u32,
        most: u32,
        audience: Audience,
    ) -> ServiceResult<Told> {
        let count = session.seq().saturating_sub(after).min(most);
        if count == 0 {
            return Ok(Told { json: Bytes::from_static(br#"{"events":[]}"#), spans: Vec::new() });
        }
        let retelling = session.retelling(after, audience);
        let known = retelling.known();
        let is_quick = count <= QUICK_EVENTS && (known > 0 || session.setup_plies() <= QUICK_PLIES);
        let lane = &self.offload.replays;
        let turn = if is_quick { None } else { Some(self.offload.enter(lane, client).await?) };
        let events = self.store.events(session.id(), known).await?.ok_or(ServiceError::NotFound)?;
        let write = move || Told::write(retelling, &events[..events.len().min((after + count - known) as usize)]);
        if is_quick { self.offload.quick(client, write).await? } else { lane.run(turn, move |_| write()).await? }
    }
}
