//! Bearer tokens. Only their hashes are ever stored.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

/// Has no `Debug`, so that it cannot reach a log.
#[derive(Clone, Serialize, utoipa::ToSchema)]
pub struct Token(String);

impl Token {
    pub const LENGTHS: std::ops::RangeInclusive<usize> = 32..=256;

    /// What begins a player's token, and a key that we made. Neither is then ever taken for a seat's.
    pub const PLAYER: &str = "qp_";
    pub const KEY: &str = "qk_";

    pub fn from_entropy(prefix: &str, bytes: [u8; 24]) -> Self {
        Self(prefix.to_owned() + &hex::encode(bytes))
    }

    pub fn is_of_kind(prefix: &str, text: &str) -> bool {
        text.strip_prefix(prefix).is_some_and(|rest| rest.len() == 48)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// A client's own token must be long, and fit in a header.
    pub fn from_client(text: String) -> Option<Self> {
        (Self::LENGTHS.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic())).then_some(Self(text))
    }

    pub fn hash(&self) -> TokenHash {
        TokenHash::of(&self.0)
    }
}

/// Tokens are long and random, so a fast hash is enough.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct TokenHash(#[serde(with = "hex")] pub [u8; 32]);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}

impl PartialEq for TokenHash {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}
