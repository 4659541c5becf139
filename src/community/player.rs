//! Players: guests, those with a password, and those that an app vouches for.

use indexmap::IndexMap;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Denial, RatingView};
use crate::rules::Seat;
use crate::session::{App, PlayerId, Summary, Timestamp};

#[derive(Debug, Clone, PartialEq)]
pub struct Account {
    pub id: PlayerId,
    pub app: App,
    pub name: String,
    /// The app's own id for a user that it vouches for.
    pub external_id: Option<String>,
    pub login: Option<Login>,
    pub is_banned: bool,
    pub created_at: Timestamp,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Login {
    pub username: Username,
    /// Argon2id, as a PHC string.
    pub password_hash: String,
}

/// In NFKC and small letters, so that it is the same however a keyboard spells it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Username(pub String);

impl Username {
    pub fn new(text: &str) -> Result<Self, Denial> {
        const SIGNS: &str = "._-@+";
        let (name, lengths) = (text.trim().nfkc().collect::<String>().to_lowercase(), 2..=64);
        if lengths.contains(&name.chars().count()) && name.chars().all(|c| c.is_alphanumeric() || SIGNS.contains(c)) {
            Ok(Self(name))
        } else {
            Err(Denial::BadUsername { min: *lengths.start(), max: *lengths.end(), signs: SIGNS })
        }
    }
}

impl Account {
    pub fn check_standing(&self) -> Result<(), Denial> {
        if self.is_banned { Err(Denial::PlayerBanned) } else { Ok(()) }
    }

    pub fn profile(self, ratings: IndexMap<String, RatingView>, is_private: bool) -> Profile {
        Profile {
            id: self.id,
            name: self.name,
            created_at: self.created_at,
            banned: self.is_banned,
            username: self.login.map(|login| login.username.0).filter(|_| is_private),
            external_id: self.external_id.filter(|_| is_private),
            ratings,
        }
    }
}

#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = Player)]
pub struct Profile {
    pub id: PlayerId,
    pub name: String,
    pub created_at: Timestamp,
    pub banned: bool,
    /// Shown only to the player and its app.
    pub username: Option<String>,
    /// Shown only to the player and its app.
    pub external_id: Option<String>,
    /// By game, for each in which it has finished a rated game.
    #[schema(value_type = HashMap<String, RatingView>)]
    pub ratings: IndexMap<String, RatingView>,
}

/// One of the places where a player is signed in.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct TokenInfo {
    pub id: Uuid,
    pub created_at: Timestamp,
    /// Whether this request was made with it.
    pub current: bool,
}

/// A session in a player's list.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct GameRow {
    #[serde(flatten)]
    pub summary: Summary,
    pub public: bool,
    /// The player's seat.
    pub you: Seat,
    /// The seat to move, or those whose layouts are due.
    pub to_move: Vec<Seat>,
    pub your_turn: bool,
    pub ply: u32,
    pub updated_at: Timestamp,
    /// When the time of a person who is awaited runs out.
    #[schema(required)]
    pub deadline: Option<Timestamp>,
    /// What the game did to the player's rating.
    #[schema(required)]
    pub rating_change: Option<i32>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_user_name_is_the_same_however_it_is_typed() {
        for (typed, name) in [(" Ann ", "ann"), ("ＡＮＮ", "ann"), ("Jose\u{301}", "josé"), ("张三", "张三")] {
            assert_eq!(Username::new(typed), Ok(Username(name.into())));
        }
        for typed in ["a", "a b", "a\u{200b}b", "a\0b", &"a".repeat(65)] {
            assert!(Username::new(typed).is_err(), "{typed}");
        }
    }
}
