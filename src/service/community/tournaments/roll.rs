//! Hearing from players, which tells a win by default from a game that neither side came to.

use std::collections::HashMap;

use parking_lot::Mutex;

use crate::service::{Service, ServiceResult};
use crate::session::{PlayerId, Timestamp};

/// When each player last made a request here, since the roll was last called.
#[derive(Default)]
pub struct Roll(Mutex<HashMap<PlayerId, Timestamp>>);

impl Roll {
    pub fn note(&self, player: PlayerId, now: Timestamp) {
        self.0.lock().insert(player, now);
    }
}

impl Service {
    /// Strikes off the absentees who have since made a request on this node, or have a socket on it.
    pub(super) async fn call_roll(&self) -> ServiceResult<()> {
        let (heard, hub) = (std::mem::take(&mut *self.community.roll.0.lock()), &self.community.hub);
        let mut present = self.store.read(|tables| tables.absentees()).await?;
        present.retain(|(_, player, since)| heard.get(player) >= Some(since) || hub.is_listening_for(*player));
        if present.is_empty() {
            return Ok(());
        }
        self.write(move |tables| {
            Ok(present.iter().try_for_each(|(id, player, _)| tables.forget_absentee(*id, *player))?)
        })
        .await
    }
}
