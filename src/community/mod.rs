//! What lies above a session, as plain functions and values: keys, players, ratings, pairing, tournaments, the feed and webhooks.
//! Like a session it knows no runtime, SQL or wall clock; `service/community/` drives it.

mod access;
mod address;
mod ai_ratings;
mod challenge;
mod denial;
mod feed;
mod glicko;
mod key;
mod notice;
mod pairing;
mod player;
mod puzzle_rating;
mod rating;
mod seek;
mod terms;
pub mod tournament;
mod webhook;

pub use access::{Need, Pass, Principal, Sponsor};
pub use address::is_public;
use ai_ratings::level_for;
pub use ai_ratings::rated_levels;
pub use challenge::{Challenge, ChallengeStatus};
pub use denial::Denial;
pub use feed::{Entry, Happening, PlayerChange, Seated, SessionEvent};
pub use glicko::Glicko;
pub use key::{Key, Scope, day_of};
pub use notice::Notice;
use pairing::{Ticket, form_tables};
pub use player::{Account, GameRow, Login, Profile, TokenInfo, Username};
pub use puzzle_rating::{PuzzleResult, puzzle_pool};
pub use rating::{Entrant, Rating, RatingChange, RatingView, check_rated, check_rated_start, rate};
pub use seek::{Seek, SeekStatus, match_seeks};
pub use terms::{Pairing, Terms};
pub use webhook::{Attempt, Secret, Webhook, retry_delay_ms};
