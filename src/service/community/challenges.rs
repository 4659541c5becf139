//! Challenges: making, answering and expiring them.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::Mint;
use super::players::find_player;
use crate::community::{
    Challenge, ChallengeStatus, Denial, Happening, Pairing, Principal, Sponsor, Terms, check_rated_start,
};
use crate::rules::Seat;
use crate::service::{Service, ServiceResult};
use crate::session::{PlayerId, Timestamp};
use crate::store::tables::Tables;

const MAX_OPEN_CHALLENGES: usize = 20;

pub struct NewChallenge {
    pub to: PlayerId,
    pub terms: Terms,
    pub seat: Option<Seat>,
    pub expires_ms: Option<u64>,
}

fn record(tables: Tables, challenge: Challenge, sponsor: &Sponsor, now: Timestamp) -> ServiceResult<Challenge> {
    tables.put_challenge(&challenge, sponsor)?;
    tables.publish(sponsor.app, now, &Happening::Challenge(challenge.clone()))?;
    Ok(challenge)
}

fn close_all(
    tables: Tables,
    open: Vec<(Challenge, Sponsor)>,
    status: ChallengeStatus,
    now: Timestamp,
) -> ServiceResult<()> {
    open.into_iter()
        .try_for_each(|(challenge, sponsor)| record(tables, Challenge { status, ..challenge }, &sponsor, now).map(drop))
}

pub fn cancel_all(tables: Tables, player: PlayerId, now: Timestamp) -> ServiceResult<()> {
    close_all(
        tables,
        [tables.challenges_from(player)?, tables.challenges_to(player)?].concat(),
        ChallengeStatus::Cancelled,
        now,
    )
}

pub fn expire(tables: Tables, now: Timestamp) -> ServiceResult<()> {
    close_all(tables, tables.lapsed_challenges(now)?, ChallengeStatus::Expired, now)
}

/// To the player, and then from it.
pub fn open_challenges(tables: Tables, player: PlayerId, now: Timestamp) -> ServiceResult<Vec<Challenge>> {
    let stored = tables.challenges_to(player)?.into_iter().chain(tables.challenges_from(player)?);
    Ok(stored.map(|(challenge, _)| challenge).filter(|challenge| now < challenge.expires_at).collect())
}

fn check_players(tables: Tables, challenge: &Challenge, sponsor: &Sponsor) -> ServiceResult<()> {
    [challenge.from, challenge.to]
        .into_iter()
        .try_for_each(|id| Ok(find_player(tables, sponsor.app, id)?.check_standing()?))
}

/// Its news waits for its session.
fn accept(tables: Tables, challenge: Challenge, sponsor: Sponsor) -> ServiceResult<Challenge> {
    check_players(tables, &challenge, &sponsor)?;
    let (session, terms) = (Uuid::new_v4(), challenge.terms.clone());
    let table = challenge.table(terms.referee()?.seats(), rand::random::<u8>().into());
    let challenge = Challenge { status: ChallengeStatus::Accepted, session: Some(session), ..challenge };
    tables.put_challenge(&challenge, &sponsor)?;
    tables.add_pairing(&Pairing {
        session,
        sponsor,
        terms,
        table,
        news: vec![Happening::Challenge(challenge.clone())],
        fixture: None,
    })?;
    Ok(challenge)
}

impl Service {
    pub async fn create_challenge(
        self: &Arc<Self>,
        principal: &Principal,
        new: NewChallenge,
        mint: Mint,
    ) -> ServiceResult<Challenge> {
        let (from, sponsor, now) = (principal.player()?, principal.sponsor()?, self.now());
        let (NewChallenge { to, terms, seat, expires_ms }, id) = (new, mint.id("challenge"));
        let referee = terms.referee()?;
        let has_ai = referee.seats().len() > 2;
        if to == from {
            return Err(Denial::PlayerSeatedTwice.into());
        } else if terms.rated {
            check_rated_start(&referee, has_ai)?;
        }
        self.admit(sponsor.key, principal.key_id(), has_ai).await?;
        let (status, expires_at) = (ChallengeStatus::Open, now.plus(expires_ms.unwrap_or(terms.usual_life_ms())));
        let challenge = Challenge { id, status, from, to, seat, terms, created_at: now, expires_at, session: None };
        let made = self.write(move |tables| {
            if let Some((known, _)) = tables.challenge(from, id)? {
                return Ok(known.seen_at(now));
            } else if tables.challenges_from(from)?.len() >= MAX_OPEN_CHALLENGES {
                return Err(Denial::TooManyChallenges { limit: MAX_OPEN_CHALLENGES }.into());
            }
            check_players(tables, &challenge, &sponsor)?;
            record(tables, challenge.clone(), &sponsor, now)
        });
        let made = made.await?;
        self.ensure_started(made.session).await.map(|()| made)
    }

    /// Waits up to `longest` for it to be closed.
    pub async fn challenge(
        self: &Arc<Self>,
        principal: &Principal,
        id: Uuid,
        longest: Duration,
    ) -> ServiceResult<Challenge> {
        let player = principal.player()?;
        let find = || async move {
            let (challenge, _) =
                self.store.read(move |tables| tables.challenge(player, id)).await?.ok_or(Denial::NoSuchChallenge)?;
            self.ensure_started(challenge.session).await.map(|()| challenge.seen_at(self.now()))
        };
        self.await_news(principal, longest, find, |challenge| challenge.status != ChallengeStatus::Open).await
    }

    pub async fn challenges(&self, principal: &Principal) -> ServiceResult<Vec<Challenge>> {
        let (player, now) = (principal.player()?, self.now());
        self.read(move |tables| open_challenges(tables, player, now)).await
    }

    /// Accepts, declines or cancels.
    pub async fn answer_challenge(
        self: &Arc<Self>,
        principal: &Principal,
        id: Uuid,
        status: ChallengeStatus,
    ) -> ServiceResult<Challenge> {
        let (player, now) = (principal.player()?, self.now());
        let answered = self.write(move |tables| {
            let (challenge, sponsor) = tables.challenge(player, id)?.ok_or(Denial::NoSuchChallenge)?;
            let challenge = challenge.seen_at(now);
            match challenge.takes(player, status)? {
                false => Ok(challenge),
                true if status == ChallengeStatus::Accepted => accept(tables, challenge, sponsor),
                true => record(tables, Challenge { status, ..challenge }, &sponsor, now),
            }
        });
        let answered = answered.await?;
        self.ensure_started(answered.session).await.map(|()| answered)
    }
}
