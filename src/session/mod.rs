//! One match as a pure state machine: a command is decided into events, and events are applied.

mod caller;
mod charter;
mod clock;
mod command;
mod decide;
mod event;
mod exchange;
mod exits;
mod history;
mod identity;
mod journal;
mod offers;
mod presence;
mod refusal;
mod retelling;
mod roster;
mod state;
#[cfg(test)]
pub mod tests;
mod time_control;
mod timestamp;
mod token;
mod update;
mod view;
mod work;

pub use caller::{Caller, Credentials};
pub use charter::{Allow, Charter, Client, HouseRules, Metadata, Occupant, Player, plain_name};
pub use command::{Action, Command};
pub use decide::{Context, MAX_EVENTS};
pub use event::{Event, Fact};
pub use identity::{App, KeyId, PlayerId, Slug};
pub use presence::{Attendance, Presence, Whereabouts};
pub use refusal::{Refusal, WrongStatus};
pub use retelling::Retelling;
pub use roster::{Card, Roster};
pub use state::{Session, Status};
pub use time_control::{FirstMoveMiss, Grace, TimeControl};
pub use timestamp::Timestamp;
pub use token::{Token, TokenHash};
pub use update::{Audience, Update, UpdateKind};
pub use view::{SeatKind, State, Summary, View};
pub use work::Work;
