//! Everything that is fixed when a session is created.

use std::net::IpAddr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{App, Grace, KeyId, PlayerId, TimeControl, TokenHash};
use crate::rules::record::Tags;
use crate::rules::{Seat, Setup};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Charter {
    pub game: String,
    /// With every option spelt out, so that a later change of defaults alters nothing.
    pub setup: Setup,
    /// In turn order.
    pub players: Vec<Player>,
    pub owner: TokenHash,
    pub clock: Option<TimeControl>,
    #[serde(default, skip_serializing_if = "Grace::is_default")]
    pub grace: Grace,
    pub public: bool,
    pub hints: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tags: Option<Arc<Tags>>,
    /// Chosen now and kept secret, so that creating the rematch can be repeated safely.
    pub rematch_id: Uuid,
    /// Whose share its AI's searches count against. Sessions stored without one share the default's.
    #[serde(default)]
    pub sponsor: Client,
    #[serde(default, skip_serializing_if = "App::is_default")]
    pub app: App,
    /// The key that its AI's time, its hints and its rematches are charged to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<KeyId>,
    #[serde(default, skip_serializing_if = "HouseRules::is_default")]
    pub house_rules: HouseRules,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metadata: Option<Metadata>,
}

/// The creator's own, which a session only shows.
pub type Metadata = Arc<serde_json::Map<String, serde_json::Value>>;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct HouseRules {
    pub rated: bool,
    pub allow: Allow,
    /// Whether a rematch moves everyone on one seat.
    pub swap_sides: bool,
    /// The tournament that it is a game of. Its players cannot abort it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Uuid>,
}

/// Which offers may be made.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Allow {
    pub undo: bool,
    pub draw: bool,
    pub rematch: bool,
}

impl HouseRules {
    pub fn usual(rated: bool) -> Self {
        Self { rated, allow: Allow { undo: !rated, draw: true, rematch: true }, swap_sides: true, tournament: None }
    }

    pub fn of_tournament(id: Uuid) -> Self {
        Self { allow: Allow { undo: false, draw: true, rematch: false }, tournament: Some(id), ..Self::default() }
    }

    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for HouseRules {
    fn default() -> Self {
        Self::usual(false)
    }
}

/// Whom limits are counted against: a key, or a digest of an address, since it is stored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Client(#[serde(with = "hex")] [u8; 8]);

impl From<IpAddr> for Client {
    fn from(address: IpAddr) -> Self {
        let address = match address {
            IpAddr::V4(address) => address.to_ipv6_mapped(),
            IpAddr::V6(address) => address,
        };
        let digest = Sha256::digest(address.octets());
        Self(std::array::from_fn(|index| digest[index]))
    }
}

impl From<Uuid> for Client {
    fn from(id: Uuid) -> Self {
        Self(id.as_u64_pair().1.to_be_bytes())
    }
}

/// Drops the characters that reorder the text round a name (Unicode's `Bidi_Control`), and byte order marks.
pub fn plain_name(name: &str) -> String {
    name.replace(
        |c| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}'),
        "",
    )
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub seat: Seat,
    pub name: Option<String>,
    pub occupant: Occupant,
    /// Whose own token also plays the seat. Its name is then the roster's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<PlayerId>,
    /// In place of the charter's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Box<TimeControl>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    Open,
    Human {
        token: TokenHash,
    },
    /// A session shows `settings` but never reads them. The seed is kept apart, and shown to nobody.
    Ai {
        settings: Box<serde_json::Map<String, serde_json::Value>>,
        seed: Option<u64>,
    },
}

impl Player {
    pub fn is_ai(&self) -> bool {
        matches!(self.occupant, Occupant::Ai { .. })
    }

    pub fn is_open(&self) -> bool {
        self.occupant == Occupant::Open
    }

    pub fn holds(&self, token: TokenHash) -> bool {
        self.occupant == Occupant::Human { token }
    }
}
