//! Keeping the names at each table up to date.

use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::players::find_player;
use crate::community::Denial;
use crate::service::live::Live;
use crate::service::{Service, ServiceResult};
use crate::session::{App, Card, Event, Fact, PlayerId, Roster, Session};

impl Service {
    pub(in crate::service) async fn roster(&self, ids: Vec<PlayerId>) -> ServiceResult<Roster> {
        if ids.is_empty() {
            return Ok(Roster::default());
        }
        Box::pin(self.read(move |tables| Ok(tables.roster(ids.iter().copied())?))).await
    }

    /// The same for players who are about to be seated, each of whom must be of `app` and in good standing.
    pub(in crate::service) async fn vet(&self, app: App, ids: Vec<PlayerId>) -> ServiceResult<Roster> {
        if ids.is_empty() {
            return Ok(Roster::default());
        } else if !ids.iter().all_unique() {
            return Err(Denial::PlayerSeatedTwice.into());
        }
        self.read(move |tables| {
            let card = |id: &PlayerId| {
                let account = find_player(tables, app, *id)?;
                account.check_standing()?;
                Ok(Card { id: *id, name: account.name, is_banned: false })
            };
            ids.iter().map(card).collect()
        })
        .await
    }

    pub(in crate::service) async fn refresh_roster(&self, live: &mut Live) -> ServiceResult<()> {
        let epoch = self.community.roster_epoch.load(Relaxed);
        if live.roster_epoch != epoch {
            let roster = self.roster(live.session.player_ids().collect()).await?;
            live.session.set_roster(roster);
            live.roster_epoch = epoch;
        }
        Ok(())
    }

    /// Adds the players that `events` seat, before they are applied.
    pub(in crate::service) async fn introduce(&self, session: &mut Session, events: &[Event]) -> ServiceResult<()> {
        let joiner = |event: &Event| if let Fact::Joined { player, .. } = event.fact { player } else { None };
        let mut ids = events.iter().filter_map(joiner).collect_vec();
        if !ids.is_empty() {
            ids.extend(session.player_ids());
            session.set_roster(self.roster(ids).await?);
        }
        Ok(())
    }

    pub(super) fn outdate_rosters(&self) {
        self.community.roster_epoch.fetch_add(1, Relaxed);
    }
}
