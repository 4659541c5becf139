//! An app's keys.

use serde::{Deserialize, Serialize};

use super::Denial;
use crate::session::{App, KeyId, Slug, Timestamp};

const DAY_MS: i64 = 86_400_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Scope {
    /// Make guests and sign in. It opens nothing else, so a client may hold it
    Players,
    /// That, and make sessions, vouch for users, and follow the app's games
    Sessions,
    /// Play out setups and read record files
    Position,
    /// Analyse setups
    Analysis,
    /// List, end, unlist and delete the app's games; rename, ban and delete its players
    Admin,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub id: KeyId,
    pub app: App,
    pub name: Slug,
    pub scopes: Vec<Scope>,
    /// Requests a second, in place of the server's own limit; 0 is no limit.
    pub rate: Option<u32>,
    pub daily_ai_ms: Option<u64>,
}

impl Key {
    pub const USUAL_SCOPES: [Scope; 3] = [Scope::Sessions, Scope::Position, Scope::Analysis];

    /// A key of the default app, with no limits of its own.
    pub fn server_wide() -> Self {
        let name = "api-key".parse().expect("it is a slug");
        let (id, scopes) = (KeyId(uuid::Uuid::nil()), Self::USUAL_SCOPES.into());
        Self { id, app: App::default(), name, scopes, rate: None, daily_ai_ms: None }
    }

    /// Many clients may share that key, so each is limited by its own address.
    pub fn is_server_wide(&self) -> bool {
        self.id.0.is_nil()
    }

    /// Whether it stands for the app's own server. The server-wide key never does, as people type it into the browser.
    pub fn is_backend(&self) -> bool {
        self.has(Scope::Sessions) && !self.is_server_wide()
    }

    pub fn has(&self, scope: Scope) -> bool {
        self.scopes.contains(&scope) || (scope == Scope::Players && self.has(Scope::Sessions))
    }

    pub fn check_budget(&self, used_ms: u64, now: Timestamp) -> Result<(), Denial> {
        let retry_after_s = (DAY_MS - now.0.rem_euclid(DAY_MS)).unsigned_abs().div_ceil(1_000);
        let spent = self.daily_ai_ms.filter(|budget_ms| used_ms >= *budget_ms);
        spent.map_or(Ok(()), |budget_ms| Err(Denial::AiBudgetSpent { budget_ms, retry_after_s }))
    }
}

/// Budgets run from midnight UTC.
pub fn day_of(time: Timestamp) -> i64 {
    time.0.div_euclid(DAY_MS)
}
