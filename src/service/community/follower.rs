//! Each node's own reader of the feed, which passes news on to whoever waits for it here.

use std::sync::Arc;
use std::time::Duration;

use crate::community::{Happening, PlayerChange, SessionEvent};
use crate::service::housekeeping::TICK;
use crate::service::{Service, ServiceResult};

/// Under load, news gathers for this long, so that many moves share one read.
const PAUSE: Duration = Duration::from_millis(20);
const ENTRIES_A_READ: u32 = 2_000;

impl Service {
    pub(super) async fn follow_feed(self: Arc<Self>) {
        loop {
            let is_behind = self.pass_news_on().await.unwrap_or(false);
            if !is_behind {
                tokio::time::sleep(PAUSE).await;
                // Another node's notice can be lost.
                _ = tokio::time::timeout(TICK, self.community.news.notified()).await;
            }
        }
    }

    /// Returns whether there is more to read.
    async fn pass_news_on(self: &Arc<Self>) -> ServiceResult<bool> {
        // This also numbers the feed. News that is there already is passed on even if nothing can be written.
        _ = self.rate_games().await;
        let (service, after) = (Arc::clone(self), *self.community.head.borrow());
        let read = self.read(move |tables| {
            // In this order, so that whoever begins to listen later finds the skipped moves in its first state.
            let head = tables.feed_head()?;
            let with_moves = service.community.hub.has_inboxes();
            Ok((tables.entries((after, head), with_moves, ENTRIES_A_READ)?, head))
        });
        let (stretch, head) = read.await?;
        for entry in &stretch.entries {
            if matches!(entry.happening, Happening::Player { change, .. } if change != PlayerChange::Created) {
                self.outdate_rosters();
            }
            if matches!(entry.happening, Happening::Session(SessionEvent { ending: Some(_), .. })) {
                self.community.game_ended.notify_one();
            }
            self.community.hub.deliver(&entry.happening);
            tokio::task::consume_budget().await;
        }
        self.community.head.send_if_modified(|reached| std::mem::replace(reached, stretch.reached) != stretch.reached);
        Ok(stretch.reached < head)
    }
}
