//! Knowing which seats have a socket, on this node and on the others. It is kept out of the log, which it would flood.

use std::sync::Arc;

use uuid::Uuid;

use super::live::Live;
use super::{Service, ServiceResult};
use crate::rules::Viewer;
use crate::session::{Attendance, Presence, Timestamp, View, Whereabouts};
use crate::store::postgres::Cluster;

impl Live {
    pub fn attendance(&self) -> Attendance {
        std::array::from_fn(|place| self.vigil.attendance[place].max(self.elsewhere[place]))
    }

    pub fn presence(&self) -> Presence {
        self.session.presence(self.attendance())
    }

    pub fn view(&self, viewer: Viewer) -> View {
        View { presence: self.presence(), ..self.session.view(viewer) }
    }

    /// Brings this node's part up to date with its sockets.
    pub fn take_attendance(&mut self, now: Timestamp) {
        for (seat, whereabouts) in self.session.referee().seats().iter().zip(&mut self.vigil.attendance) {
            if self.subscribers.has_seat(*seat) {
                *whereabouts = Whereabouts::Connected;
            } else if *whereabouts == Whereabouts::Connected {
                *whereabouts = Whereabouts::Left(now);
            }
        }
    }

    pub fn tell_presence(&mut self) {
        if self.subscribers.follow_presence() {
            self.subscribers.tell_presence(self.presence());
        }
    }
}

impl Service {
    /// Reads who is on the other nodes.
    pub(super) async fn look_around(&self, live: &mut Live) -> ServiceResult<()> {
        if let Some(membership) = &self.membership {
            let found = Box::pin(membership.cluster.attendance(&[live.session.id()])).await?;
            live.elsewhere = found.into_values().next().unwrap_or_default();
            live.tell_presence();
        }
        Ok(())
    }

    /// Follows the opening or closing of a seat's socket. The session's lock keeps the reports in order.
    pub(super) async fn report_attendance(self: Arc<Self>, id: Uuid) {
        let Ok(mut slot) = self.live.lock(id, usize::MAX).await else { return };
        let Some(live) = slot.as_mut() else { return self.live.release(id, slot) };
        live.take_attendance(self.now());
        live.tell_presence();
        if let Some(membership) = &self.membership {
            Box::pin(membership.cluster.report_attendance(id, live.vigil.attendance)).await;
        }
    }

    /// Tells the other nodes that this one's sockets are still open, and passes news of theirs on to `followed` sessions.
    pub(super) async fn exchange_presence(self: &Arc<Self>, cluster: &Cluster, followed: &[Uuid]) -> ServiceResult<()> {
        if cluster.renew_membership().await? {
            for id in self.live.with_seats_connected().await {
                tokio::spawn(Arc::clone(self).report_attendance(id));
            }
        }
        let found = cluster.attendance(followed).await?;
        for id in followed {
            self.live.with_free(*id, |live| {
                live.elsewhere = found.get(id).copied().unwrap_or_default();
                live.tell_presence();
            });
            tokio::task::consume_budget().await;
        }
        Ok(())
    }
}
