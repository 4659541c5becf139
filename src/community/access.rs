//! Who a request comes from, and the one function that says what it may do.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Denial, Key, Scope};
use crate::session::{App, Client, Credentials, KeyId, PlayerId, TokenHash};

/// What a player's token stands for.
#[derive(Debug, Clone, Copy)]
pub struct Pass {
    pub id: Uuid,
    pub player: PlayerId,
    pub app: App,
    /// The key that it was issued under.
    pub key: Option<KeyId>,
}

/// A request's key and its player's token, which are of one app.
#[derive(Debug, Clone)]
pub struct Principal {
    pub client: Client,
    pub key: Option<Arc<Key>>,
    pub pass: Option<Pass>,
    /// Whether the server turns away those who have no key.
    pub is_key_required: bool,
}

/// What a route asks of its caller.
#[derive(Debug, Clone, Copy)]
pub enum Need {
    /// A key with the scope, unless the server is open and the request has none.
    Scope(Scope),
    /// Any key or player's token, unless the server is open.
    Member,
    /// The app's own server.
    Backend,
    Admin,
    Own(PlayerId),
    OwnOrApp(PlayerId),
    OwnOrAdmin(PlayerId),
}

/// Whom something new belongs to, and is charged to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Sponsor {
    pub app: App,
    pub key: Option<KeyId>,
    pub client: Client,
}

impl Principal {
    pub fn with_pass(self, pass: Pass) -> Result<Self, Denial> {
        let is_foreign = self.key.as_ref().is_some_and(|key| key.app != pass.app);
        if is_foreign { Err(Denial::TokenOfAnotherApp) } else { Ok(Self { pass: Some(pass), ..self }) }
    }

    pub fn may(&self, need: Need) -> Result<(), Denial> {
        let is = |id: PlayerId| self.pass.is_some_and(|pass| pass.player == id);
        let is_backend = self.key.as_ref().is_some_and(|key| key.is_backend());
        let is_allowed = match need {
            Need::Scope(scope) => self.has(scope) || (self.key.is_none() && !self.is_key_required),
            Need::Member => !self.is_stranger() || !self.is_key_required,
            Need::Backend => is_backend,
            Need::Admin => self.has(Scope::Admin),
            Need::Own(id) => is(id),
            Need::OwnOrApp(id) => is(id) || is_backend || self.has(Scope::Admin),
            Need::OwnOrAdmin(id) => is(id) || self.has(Scope::Admin),
        };
        if is_allowed { Ok(()) } else { Err(self.lack(need)) }
    }

    fn lack(&self, need: Need) -> Denial {
        let scope = match need {
            Need::Own(_) | Need::OwnOrApp(_) | Need::OwnOrAdmin(_) if self.pass.is_some() => {
                return Denial::AnotherPlayer;
            }
            Need::OwnOrApp(_) | Need::OwnOrAdmin(_) if self.key.is_none() => return Denial::PlayerTokenNeeded,
            Need::Own(_) => return Denial::PlayerTokenNeeded,
            Need::Member => return Denial::ApiKeyNeeded,
            Need::Scope(scope) => scope,
            Need::Backend | Need::OwnOrApp(_) => Scope::Sessions,
            Need::Admin | Need::OwnOrAdmin(_) => Scope::Admin,
        };
        if self.is_stranger() { Denial::ApiKeyNeeded } else { Denial::ScopeNeeded { scope } }
    }

    fn is_stranger(&self) -> bool {
        self.key.is_none() && self.pass.is_none()
    }

    pub fn has(&self, scope: Scope) -> bool {
        self.key.as_ref().is_some_and(|key| key.has(scope))
    }

    pub fn player(&self) -> Result<PlayerId, Denial> {
        self.pass.map(|pass| pass.player).ok_or(Denial::PlayerTokenNeeded)
    }

    pub fn key_id(&self) -> Option<KeyId> {
        self.key.as_ref().map(|key| key.id)
    }

    fn named_app(&self) -> Option<App> {
        self.key.as_ref().map(|key| key.app).or(self.pass.map(|pass| pass.app))
    }

    /// A stranger is a visitor of the default app.
    pub fn app(&self) -> App {
        self.named_app().unwrap_or_default()
    }

    /// The request's key, or else the one that its player's token was issued under.
    pub fn payer(&self) -> Option<KeyId> {
        self.key_id().or(self.pass.and_then(|pass| pass.key))
    }

    /// Who pays for a new game.
    pub fn sponsor(&self) -> Result<Sponsor, Denial> {
        let key = self.payer();
        if self.pass.is_none() {
            self.may(Need::Scope(Scope::Sessions))?;
        } else if key.is_none() && self.is_key_required {
            return Err(Denial::ApiKeyNeeded);
        }
        Ok(Sponsor { app: self.app(), key, client: self.client })
    }

    /// What a session is told. `token` is a seat's or its owner's, if it is anyone's.
    pub fn credentials(&self, token: Option<TokenHash>) -> Credentials {
        let player = self.pass.map(|pass| pass.player);
        Credentials { token, player, app: self.named_app(), is_admin: self.has(Scope::Admin) }
    }
}
