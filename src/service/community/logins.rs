//! Passwords, signing in, and players' tokens.

use std::num::NonZeroU32;

use argon2::password_hash::phc::PasswordHash;
use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use governor::{DefaultKeyedRateLimiter, Quota};
use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use super::players::{find_player, profile};
use super::{Mint, SignedIn};
use crate::community::{Account, Denial, Happening, Login, Need, Pass, Principal, Profile, Scope, TokenInfo, Username};
use crate::rules::Excerpt;
use crate::service::{Client, Service, ServiceError, ServiceResult};
use crate::session::{App, KeyId, PlayerId, Timestamp, Token, TokenHash};
use crate::store::tables::Tables;

/// Past this, a player's oldest token is revoked.
const MAX_TOKENS: usize = 100;
const TRIES_A_MINUTE: NonZeroU32 = NonZeroU32::new(10).unwrap();

pub struct NewLogin {
    pub username: Username,
    pub password: String,
    pub current_password: Option<String>,
}

/// Counts tries at each user name, from wherever they come.
pub struct Throttle(DefaultKeyedRateLimiter<(App, Username)>);

impl Default for Throttle {
    fn default() -> Self {
        Self(DefaultKeyedRateLimiter::keyed(Quota::per_minute(TRIES_A_MINUTE)))
    }
}

impl Throttle {
    fn check(&self, app: App, username: &Username) -> Result<(), Denial> {
        let (limit, retry_after_s) = (TRIES_A_MINUTE.get(), (60 / TRIES_A_MINUTE.get()).into());
        self.0.check_key(&(app, username.clone())).map_err(|_| Denial::TooManyTries { limit, retry_after_s })
    }

    pub fn forget_quiet_names(&self) {
        self.0.retain_recent();
        self.0.shrink_to_fit();
    }
}

/// Keyboards differ in how they spell one character.
fn hash_password(password: &str) -> ServiceResult<String> {
    let hash = Argon2::default().hash_password(password.nfkc().collect::<String>().as_bytes());
    hash.map(|hash| hash.to_string()).map_err(|error| ServiceError::Internal(error.to_string()))
}

/// With no login it takes as long, so that the time does not tell which user names exist.
fn is_password_of(login: Option<&Login>, password: &str) -> bool {
    match login.and_then(|login| PasswordHash::new(&login.password_hash).ok()) {
        Some(hash) => Argon2::default().verify_password(password.nfkc().collect::<String>().as_bytes(), &hash).is_ok(),
        None => std::hint::black_box(hash_password(password)).is_ok_and(|_| false),
    }
}

pub fn issue_token(
    tables: Tables,
    account: Account,
    key: Option<KeyId>,
    mint: Mint,
    now: Timestamp,
) -> ServiceResult<SignedIn> {
    account.check_standing()?;
    let (token, id) = (mint.token(Token::PLAYER, "token"), mint.id("pass"));
    tables.add_token(token.hash(), Pass { id, player: account.id, app: account.app, key }, now)?;
    revoke_tokens(tables, &account, now, |newer, other| newer >= MAX_TOKENS && other != id)?;
    Ok(SignedIn { player: profile(tables, account, true, now)?, token })
}

/// `goes` is given how many tokens are newer than one, and its id. Returns how many went.
pub fn revoke_tokens(
    tables: Tables,
    account: &Account,
    now: Timestamp,
    goes: impl Fn(usize, Uuid) -> bool,
) -> ServiceResult<usize> {
    let ids = tables.tokens(account.id)?.into_iter().map(|(id, _)| id).enumerate();
    let tokens: Vec<_> = ids.filter(|(newer, id)| goes(*newer, *id)).map(|(_, id)| id).collect();
    tokens.iter().try_for_each(|id| tables.delete_token(account.id, *id))?;
    let count = tokens.len();
    if count > 0 {
        tables.publish(account.app, now, &Happening::SignedOut { player: account.id, tokens })?;
    }
    Ok(count)
}

impl Service {
    /// Read afresh for each request, so that a revocation or a ban holds at once on every node.
    pub async fn find_pass(&self, hash: TokenHash) -> ServiceResult<Pass> {
        match self.store.read(move |tables| tables.pass(hash)).await? {
            Some((pass, false)) => {
                self.community.roll.note(pass.player, self.now());
                Ok(pass)
            }
            Some((_, true)) => Err(Denial::PlayerBanned.into()),
            None => Err(Denial::UnknownPlayerToken.into()),
        }
    }

    async fn with_passwords<T: Send + 'static>(
        &self,
        client: Client,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> ServiceResult<T> {
        let lane = &self.offload.passwords;
        lane.run(Some(lane.await_turn(client).await?), |_| job()).await
    }

    pub async fn sign_in(&self, principal: &Principal, username: &str, password: String) -> ServiceResult<SignedIn> {
        principal.may(Need::Scope(Scope::Players))?;
        let (app, key, mint) = (principal.app(), principal.key_id(), Mint::random());
        let username = Username::new(username).map_err(|_| Denial::WrongPassword)?;
        self.community.throttle.check(app, &username)?;
        let find = move |tables: Tables| Ok(tables.player_by_username(app, &username)?);
        let login = self.read(find.clone()).await?.and_then(|account| account.login);
        let check = move || is_password_of(login.as_ref(), &password).then_some(login).flatten();
        let (login, now) =
            (self.with_passwords(principal.client, check).await?.ok_or(Denial::WrongPassword)?, self.now());
        self.write(move |tables| {
            let unchanged = find(tables)?.filter(|account| account.login.as_ref() == Some(&login));
            issue_token(tables, unchanged.ok_or(Denial::WrongPassword)?, key, mint, now)
        })
        .await
    }

    /// Changing a login signs the player out everywhere else. An administrator needs no current password.
    pub async fn set_login(&self, principal: &Principal, id: PlayerId, new: NewLogin) -> ServiceResult<Profile> {
        principal.may(Need::OwnOrAdmin(id))?;
        let (NewLogin { username, password, current_password }, app) = (new, principal.app());
        let old = self.read(move |tables| find_player(tables, app, id)).await?.login;
        let to_prove = old.clone().filter(|_| !principal.has(Scope::Admin));
        self.community.throttle.check(app, to_prove.as_ref().map_or(&username, |login| &login.username))?;
        let hash = move || match to_prove {
            Some(login) if !current_password.is_some_and(|current| is_password_of(Some(&login), &current)) => {
                Err(Denial::CurrentPasswordNeeded.into())
            }
            _ => hash_password(&password),
        };
        let login = Login { username, password_hash: self.with_passwords(principal.client, hash).await?? };
        let (kept, now) = (principal.pass.map(|pass| pass.id), self.now());
        self.write(move |tables| {
            let account = find_player(tables, app, id)?;
            if account.login != old {
                return Err(Denial::CurrentPasswordNeeded.into());
            } else if tables.player_by_username(app, &login.username)?.is_some_and(|holder| holder.id != id) {
                return Err(Denial::UsernameTaken { username: Excerpt::of(&login.username.0) }.into());
            }
            revoke_tokens(tables, &account, now, |_, token| old.is_some() && Some(token) != kept)?;
            let account = Account { login: Some(login.clone()), ..account };
            tables.put_player(&account)?;
            profile(tables, account, true, now)
        })
        .await
    }

    pub async fn tokens(&self, principal: &Principal, id: PlayerId) -> ServiceResult<Vec<TokenInfo>> {
        principal.may(Need::OwnOrApp(id))?;
        let (app, own) = (principal.app(), principal.pass.map(|pass| pass.id));
        let tokens = self.read(move |tables| Ok(tables.tokens(find_player(tables, app, id)?.id)?)).await?;
        Ok(tokens.into_iter().map(|(id, created_at)| TokenInfo { id, created_at, current: Some(id) == own }).collect())
    }

    /// Revokes one token, or all of them.
    pub async fn sign_out(&self, principal: &Principal, id: PlayerId, token: Option<Uuid>) -> ServiceResult<()> {
        principal.may(Need::OwnOrApp(id))?;
        let (app, now) = (principal.app(), self.now());
        self.write(move |tables| {
            let account = find_player(tables, app, id)?;
            match revoke_tokens(tables, &account, now, |_, other| token.is_none_or(|token| token == other))? {
                0 if token.is_some() => Err(Denial::NoSuchToken.into()),
                _ => Ok(()),
            }
        })
        .await
    }
}
