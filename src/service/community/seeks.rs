//! Seeks: making them, waiting for them, and the waves that pair them.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use uuid::Uuid;

use super::players::find_player;
use super::{Mint, challenges};
use crate::community::{
    Account, Denial, Happening, Pairing, Principal, Seek, SeekStatus, Sponsor, Terms, check_rated_start, match_seeks,
};
use crate::service::housekeeping::BATCH;
use crate::service::{Service, ServiceResult};
use crate::session::{App, PlayerId, Timestamp};
use crate::store::tables::Tables;

const MAX_OPEN_SEEKS: usize = 8;
/// A new seek is tried at once against this many of its pool. The next wave sees the rest.
const FIRST_LOOK: u32 = 200;

pub struct NewSeek {
    pub terms: Terms,
    pub partner: Option<PlayerId>,
    pub ai_after_ms: Option<u64>,
    pub expires_ms: Option<u64>,
}

fn close(tables: Tables, app: App, seek: &Seek, status: SeekStatus, now: Timestamp) -> ServiceResult<()> {
    let seek = Seek { status, ..seek.clone() };
    if tables.close_seek(&seek)? {
        tables.publish(app, now, &Happening::Seek(seek))?;
    }
    Ok(())
}

pub fn cancel_all(tables: Tables, account: &Account, now: Timestamp) -> ServiceResult<()> {
    let open = tables.open_seeks_of(account.id)?;
    open.iter().try_for_each(|seek| close(tables, account.app, seek, SeekStatus::Cancelled, now))
}

/// It takes the place of the player's seek in the same pool, so that nobody is paired twice for one wish.
fn add(tables: Tables, seek: &Seek, sponsor: &Sponsor) -> ServiceResult<()> {
    let (app, now) = (sponsor.app, seek.created_at);
    for id in std::iter::once(seek.player).chain(seek.partner) {
        find_player(tables, app, id)?.check_standing()?;
    }
    let (same, others): (Vec<_>, Vec<_>) =
        tables.open_seeks_of(seek.player)?.into_iter().partition(|other| other.terms == seek.terms);
    if others.len() >= MAX_OPEN_SEEKS {
        return Err(Denial::TooManySeeks { limit: MAX_OPEN_SEEKS }.into());
    }
    same.iter().try_for_each(|other| close(tables, app, other, SeekStatus::Cancelled, now))?;
    let seek = Seek { rating: tables.rating(seek.player, &seek.terms.game)?.points(), ..seek.clone() };
    tables.add_seek(&seek, sponsor)?;
    Ok(tables.publish(app, now, &Happening::Seek(seek))?)
}

/// The games that `open` seeks can begin, each with its seeks as its news. Whoever waited longest pays.
fn propose(open: &[(Seek, Sponsor)], now: Timestamp) -> Vec<Pairing> {
    let pools =
        open.iter().into_group_map_by(|(seek, sponsor)| (sponsor.app, serde_json::json!(seek.terms).to_string()));
    let mut pairings = Vec::new();
    for pool in pools.values() {
        let (seeks, terms) = (pool.iter().map(|(seek, _)| seek).collect_vec(), &pool[0].0.terms);
        let Ok(seats) = terms.referee().map(|referee| referee.seats().len()) else { continue };
        for mut found in match_seeks(&seeks, seats, now) {
            found.table.rotate_left(rand::random_range(0..seats));
            let (session, sponsor) = (Uuid::new_v4(), pool[found.seeks[0]].1);
            let matched =
                |index: &usize| Seek { status: SeekStatus::Matched, session: Some(session), ..seeks[*index].clone() };
            let news = found.seeks.iter().map(matched).map(Happening::Seek).collect();
            pairings.push(Pairing { session, sponsor, terms: terms.clone(), table: found.table, news, fixture: None });
        }
    }
    pairings
}

/// Stores a proposal, unless one of its seeks has been closed since it was read. Returns whether it did.
fn agree(tables: Tables, pairing: &Pairing) -> ServiceResult<bool> {
    let seeks = pairing.news.iter().filter_map(|news| if let Happening::Seek(seek) = news { Some(seek) } else { None });
    for seek in seeks.clone() {
        if !tables.is_seek_open(seek.id)? {
            return Ok(false);
        }
    }
    seeks.clone().try_for_each(|seek| tables.close_seek(seek).map(drop))?;
    tables.add_pairing(pairing)?;
    Ok(true)
}

impl Service {
    pub async fn create_seek(self: &Arc<Self>, principal: &Principal, new: NewSeek, mint: Mint) -> ServiceResult<Seek> {
        let (player, sponsor, now) = (principal.player()?, principal.sponsor()?, self.now());
        let (NewSeek { terms, partner, ai_after_ms, expires_ms }, id) = (new, mint.id("seek"));
        let referee = terms.referee()?;
        if partner.is_some() && referee.seats().len() < 4 {
            return Err(Denial::NoPartners.into());
        } else if partner == Some(player) {
            return Err(Denial::PlayerSeatedTwice.into());
        } else if terms.rated {
            check_rated_start(&referee, ai_after_ms.is_some())?;
        }
        self.admit(sponsor.key, principal.key_id(), ai_after_ms.is_some()).await?;
        let seek = Seek {
            id,
            status: SeekStatus::Open,
            player,
            partner,
            rating: 0,
            created_at: now,
            ai_at: ai_after_ms.map(|wait| now.plus(wait)),
            expires_at: now.plus(expires_ms.unwrap_or(ai_after_ms.unwrap_or(0) + terms.usual_life_ms())),
            session: None,
            terms: terms.clone(),
        };
        self.write(
            move |tables| if tables.seek(player, id)?.is_none() { add(tables, &seek, &sponsor) } else { Ok(()) },
        )
        .await?;
        let now = self.now();
        // If this fails, the next wave does it.
        if let Ok(found) =
            self.read(move |tables| Ok(propose(&tables.pool(sponsor.app, &terms, FIRST_LOOK)?, now))).await
        {
            _ = self.begin_games(found).await;
        }
        self.find_seek(player, id).await
    }

    async fn find_seek(self: &Arc<Self>, player: PlayerId, id: Uuid) -> ServiceResult<Seek> {
        let seek = self.store.read(move |tables| tables.seek(player, id)).await?.ok_or(Denial::NoSuchSeek)?;
        self.ensure_started(seek.session).await.map(|()| seek)
    }

    /// Waits up to `longest` for it to be closed.
    pub async fn seek(self: &Arc<Self>, principal: &Principal, id: Uuid, longest: Duration) -> ServiceResult<Seek> {
        let player = principal.player()?;
        self.await_news(principal, longest, || self.find_seek(player, id), |seek| seek.status != SeekStatus::Open).await
    }

    pub async fn seeks(&self, principal: &Principal) -> ServiceResult<Vec<Seek>> {
        let player = principal.player()?;
        Ok(self.store.read(move |tables| tables.open_seeks_of(player)).await?)
    }

    pub async fn cancel_seek(&self, principal: &Principal, id: Uuid) -> ServiceResult<()> {
        let (player, app, now) = (principal.player()?, principal.app(), self.now());
        self.write(move |tables| match tables.seek(player, id)?.ok_or(Denial::NoSuchSeek)? {
            Seek { status: SeekStatus::Matched, .. } => Err(Denial::SeekMatched.into()),
            seek => close(tables, app, &seek, SeekStatus::Cancelled, now),
        })
        .await
    }

    async fn begin_games(self: &Arc<Self>, mut proposals: Vec<Pairing>) -> ServiceResult<()> {
        while !proposals.is_empty() {
            let some = proposals.split_off(proposals.len().saturating_sub(BATCH));
            let agreed = self.write(move |tables| {
                some.iter()
                    .filter_map(|it| agree(tables, it).map(|is_new| is_new.then(|| it.clone())).transpose())
                    .collect()
            });
            self.start_pairings(agreed.await?).await?;
        }
        Ok(())
    }

    /// One wave. It also closes what has expired, and starts the games that a crash left unstarted.
    pub(super) async fn make_matches(self: &Arc<Self>) -> ServiceResult<()> {
        let now = self.now();
        let survey = self.read(move |tables| {
            let (lapsed, open): (Vec<_>, Vec<_>) =
                tables.open_seeks()?.into_iter().partition(|(seek, _)| seek.expires_at <= now);
            Ok((
                propose(&open, now),
                lapsed,
                !tables.lapsed_challenges(now)?.is_empty(),
                tables.pairings(BATCH as u32)?,
            ))
        });
        let (proposals, mut lapsed, has_lapsed_challenges, unstarted) = survey.await?;
        lapsed.truncate(4 * BATCH);
        if has_lapsed_challenges || !lapsed.is_empty() {
            self.write(move |tables| {
                lapsed
                    .iter()
                    .try_for_each(|(seek, sponsor)| close(tables, sponsor.app, seek, SeekStatus::Expired, now))?;
                challenges::expire(tables, now)
            })
            .await?;
        }
        self.start_pairings(unstarted).await.and(self.begin_games(proposals).await)
    }
}
