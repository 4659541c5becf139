//! The places at a table.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A place at the table. Each game uses some of these.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema, strum::Display, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Seat {
    Red,
    Black,
    White,
    South,
    East,
    North,
    West,
}

impl Seat {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn find(text: &str, seats: &[Seat]) -> Result<Seat, super::RuleError> {
        super::find_named("seat", text, seats.iter().copied(), |seat| seat.name())
    }
}
