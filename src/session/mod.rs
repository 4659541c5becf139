//! One match as a pure state machine: a command is decided into events, and events are applied.

mod charter;
mod clock;
mod command;
mod decide;
mod event;
mod exits;
mod history;
mod journal;
mod offers;
mod presence;
mod refusal;
mod retelling;
mod state;
#[cfg(test)]
pub mod tests;
mod timestamp;
mod token;
mod update;
mod view;
mod work;

pub use charter::{Charter, Client, Occupant, Player, plain_name};
pub use clock::{FirstMoveMiss, Grace, TimeControl};
pub use command::{Action, Command};
pub use decide::{Context, MAX_EVENTS};
pub use event::{Event, Fact};
pub use presence::{Attendance, Presence, Whereabouts};
pub use refusal::{Refusal, WrongStatus};
pub use retelling::Retelling;
pub use state::{Caller, Session, Status};
pub use timestamp::Timestamp;
pub use token::{Token, TokenHash};
pub use update::{Audience, Update};
pub use view::{SeatKind, State, Summary, View};
pub use work::Work;
