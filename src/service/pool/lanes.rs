//! The order of urgency among searches. Each lane has its own threads, and pauses the lanes after it.

use std::time::Duration;

use crate::ai::Plan;

/// The longest replies of each lane but the last two. A reply queues only behind those of about its own cost.
const REPLY_TIMES: [Duration; 3] = [Duration::from_millis(10), Duration::from_millis(80), Duration::from_millis(640)];

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Priority {
    /// A person is waiting for this move.
    Reply,
    Analysis,
    /// A game between AIs.
    Background,
}

impl Priority {
    /// How long a job gives way to later ones in its lane.
    pub fn handicap(self) -> Duration {
        if self == Self::Background { Duration::from_secs(2) } else { Duration::ZERO }
    }
}

/// Replies from the cheapest to the dearest, and then all other work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lane(pub usize);

impl Lane {
    pub const COUNT: usize = REPLY_TIMES.len() + 2;
    pub const FIRST: Self = Self(0);
    pub const LAST: Self = Self(Self::COUNT - 1);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self)
    }

    pub fn of(priority: Priority, plan: &Plan) -> Self {
        match priority {
            Priority::Reply => Self(REPLY_TIMES.partition_point(|longest| *longest < plan.expected_time())),
            Priority::Analysis | Priority::Background => Self::LAST,
        }
    }

    /// A search that has been kept from the cores for this long in all gets a slice anyway, so that none starves.
    pub fn patience(self) -> Duration {
        match self {
            Self::FIRST => Duration::ZERO,
            Self::LAST => Duration::from_secs(1),
            _ => Duration::from_millis(100),
        }
    }
}
