//! Making, showing, changing and deleting players.

use serde::Serialize;
use utoipa::ToSchema;

use super::Mint;
use super::logins::{issue_token, revoke_tokens};
use super::{challenges, seeks};
use crate::community::{Account, Denial, Happening, Need, PlayerChange, Principal, Profile, Scope};
use crate::service::{Service, ServiceResult};
use crate::session::{App, PlayerId, Timestamp, Token};
use crate::store::tables::Tables;

#[derive(Clone)]
pub struct NewPlayer {
    pub name: String,
    pub external_id: Option<String>,
}

/// A player, with a new token. It is shown this once.
#[derive(Serialize, ToSchema)]
pub struct SignedIn {
    #[serde(flatten)]
    pub player: Profile,
    pub token: Token,
}

pub fn find_player(tables: Tables, app: App, id: PlayerId) -> ServiceResult<Account> {
    Ok(tables.player(app, id)?.ok_or(Denial::NoSuchPlayer)?)
}

pub fn profile(tables: Tables, account: Account, is_private: bool, now: Timestamp) -> ServiceResult<Profile> {
    let ratings = tables.ratings(account.id)?.into_iter().map(|(game, rating)| (game, rating.view(now)));
    Ok(account.profile(ratings.collect(), is_private))
}

pub fn announce(tables: Tables, account: &Account, change: PlayerChange, now: Timestamp) -> ServiceResult<()> {
    Ok(tables.publish(account.app, now, &Happening::Player { player: account.id, change })?)
}

/// Ends what would lead a player into new games.
fn withdraw(tables: Tables, account: &Account, now: Timestamp) -> ServiceResult<()> {
    seeks::cancel_all(tables, account, now)?;
    challenges::cancel_all(tables, account.id, now)
}

impl Service {
    /// Makes a guest, or signs in the user that an app vouches for. Also says whether the player is this request's own.
    pub async fn create_player(
        &self,
        principal: &Principal,
        new: NewPlayer,
        mint: Mint,
    ) -> ServiceResult<(SignedIn, bool)> {
        principal.may(if new.external_id.is_some() { Need::Backend } else { Need::Scope(Scope::Players) })?;
        let (app, key, id, now) = (principal.app(), principal.key_id(), PlayerId(mint.id("player")), self.now());
        self.write(move |tables| {
            let NewPlayer { name, external_id } = new.clone();
            let known = match &external_id {
                Some(external_id) => tables.player_by_external_id(app, external_id)?,
                None => tables.player(app, id)?,
            };
            let fresh = Account { id, app, name, external_id, login: None, is_banned: false, created_at: now };
            if known.is_none() {
                tables.put_player(&fresh)?;
                announce(tables, &fresh, PlayerChange::Created, now)?;
            }
            let signed_in = issue_token(tables, known.unwrap_or(fresh), key, mint, now)?;
            let is_new = signed_in.player.id == id;
            Ok((signed_in, is_new))
        })
        .await
    }

    pub async fn player(&self, principal: &Principal, id: PlayerId) -> ServiceResult<Profile> {
        principal.may(Need::Member)?;
        _ = self.rate_games().await;
        let (app, is_private, now) = (principal.app(), principal.may(Need::OwnOrApp(id)).is_ok(), self.now());
        self.read(move |tables| profile(tables, find_player(tables, app, id)?, is_private, now)).await
    }

    pub async fn change_player(
        &self,
        principal: &Principal,
        id: PlayerId,
        name: Option<String>,
        is_banned: Option<bool>,
    ) -> ServiceResult<Profile> {
        principal.may(if is_banned.is_some() { Need::Admin } else { Need::OwnOrAdmin(id) })?;
        let (app, now) = (principal.app(), self.now());
        let changed = self.write(move |tables| {
            let mut account = find_player(tables, app, id)?;
            if let Some(name) = name.clone().filter(|name| *name != account.name) {
                account.name = name;
                announce(tables, &account, PlayerChange::Renamed, now)?;
            }
            match is_banned.filter(|is_banned| *is_banned != account.is_banned) {
                Some(true) => {
                    withdraw(tables, &account, now).and(announce(tables, &account, PlayerChange::Banned, now))?
                }
                Some(false) => announce(tables, &account, PlayerChange::Unbanned, now)?,
                None => {}
            }
            account.is_banned = is_banned.unwrap_or(account.is_banned);
            tables.put_player(&account)?;
            profile(tables, account, true, now)
        });
        let changed = changed.await?;
        self.outdate_rosters();
        self.scrub().await;
        Ok(changed)
    }

    /// Its games stay for its opponents, with no name and no id in its seat.
    pub async fn delete_player(&self, principal: &Principal, id: PlayerId) -> ServiceResult<()> {
        principal.may(Need::OwnOrAdmin(id))?;
        let (app, now) = (principal.app(), self.now());
        self.write(move |tables| {
            let account = find_player(tables, app, id)?;
            withdraw(tables, &account, now)?;
            revoke_tokens(tables, &account, now, |_, _| true)?;
            tables.delete_player(id)?;
            announce(tables, &account, PlayerChange::Deleted, now)
        })
        .await?;
        self.outdate_rosters();
        self.scrub().await;
        Ok(())
    }
}
