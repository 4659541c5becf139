//! Bodies that make or change a player.

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use super::Problem;
use crate::api::limits::MAX_NAME_CHARS;
use crate::community::{Denial, Username};
use crate::service::{NewLogin, NewPlayer};
use crate::session::plain_name;

const MAX_EXTERNAL_ID_CHARS: usize = 256;
const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 8..=256;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Ann"})))]
pub struct PlayerRequest {
    /// For a user who already has a player, it changes nothing.
    #[schema(min_length = 1, max_length = 64)]
    name: String,
    /// Your own id for a user whom your server vouches for. Needs a key with the `sessions` scope.
    #[schema(min_length = 1, max_length = 256)]
    external_id: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Ann"})))]
pub struct PlayerChanges {
    #[schema(min_length = 1, max_length = 64)]
    name: Option<String>,
    /// Needs the `admin` scope.
    banned: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LoginRequest {
    #[schema(min_length = 2, max_length = 64)]
    username: String,
    #[schema(min_length = 8, max_length = 256, format = Password)]
    password: String,
    /// Needed once there is one, unless the caller has the `admin` scope.
    #[schema(format = Password)]
    current_password: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignInRequest {
    pub username: String,
    #[schema(format = Password)]
    pub password: String,
}

pub fn checked_text(field: &'static str, text: String, limit: usize) -> Result<String, Denial> {
    let is_sound = (1..=limit).contains(&text.chars().count()) && !text.contains(char::is_control);
    is_sound.then_some(text).ok_or(Denial::BadText { field, limit })
}

pub fn checked_name(name: String) -> Result<String, Denial> {
    checked_text("name", plain_name(&name).trim().into(), MAX_NAME_CHARS)
}

impl PlayerRequest {
    pub fn check(self) -> Result<NewPlayer, Problem> {
        let external_id = self.external_id.map(|id| checked_text("external_id", id, MAX_EXTERNAL_ID_CHARS));
        Ok(NewPlayer { name: checked_name(self.name)?, external_id: external_id.transpose()? })
    }
}

impl PlayerChanges {
    /// The name, and whether it is banned.
    pub fn check(self) -> Result<(Option<String>, Option<bool>), Problem> {
        Ok((self.name.map(checked_name).transpose()?, self.banned))
    }
}

impl LoginRequest {
    pub fn check(self) -> Result<NewLogin, Problem> {
        let Self { username, password, current_password } = self;
        if !PASSWORD_CHARS.contains(&password.nfc().count()) {
            return Err(Denial::BadPassword { min: *PASSWORD_CHARS.start(), max: *PASSWORD_CHARS.end() }.into());
        }
        Ok(NewLogin { username: Username::new(&username)?, password, current_password })
    }
}
