//! Telling past events again, at a cost that follows their number and not the log's length.

use std::sync::Arc;

use uuid::Uuid;

use super::{Audience, Event, Roster, Session, Update};
use crate::rules::RuleError;

const CHECKPOINT_EVENTS: usize = 128;
/// A setup shorter than this is replayed faster than it is worth saving.
const LONG_SETUP: usize = 64;

/// The events after number `after`, as `audience` would have got them at the time.
pub struct Retelling {
    id: Uuid,
    after: u32,
    audience: Audience,
    roster: Roster,
    start: Option<Arc<Session>>,
}

impl Session {
    pub fn retelling(&self, after: u32, audience: Audience) -> Retelling {
        let start = (after as usize).checked_sub(1).and_then(|step| self.checkpoints.latest(step));
        Retelling {
            id: self.id,
            after,
            audience,
            roster: self.roster.clone(),
            start: start.map(|(_, session)| Arc::clone(session)),
        }
    }

    /// Saves the present state, if a checkpoint is due.
    pub(super) fn leave_checkpoint(&mut self) {
        let step = self.seq as usize - 1;
        if step.is_multiple_of(CHECKPOINT_EVENTS) && (step > 0 || self.referee.ply() >= LONG_SETUP) {
            self.checkpoints.add(step, Arc::new(Self { checkpoints: Default::default(), ..self.clone() }));
        }
    }
}

impl Retelling {
    /// It needs the log after this event.
    pub fn known(&self) -> u32 {
        self.start.as_ref().map_or(0, |session| session.seq)
    }

    /// Goes through `events` for as long as `hear` asks for more.
    pub fn tell(self, events: &[Event], mut hear: impl FnMut(Update) -> bool) -> Result<(), RuleError> {
        let (heard, news) = events.split_at(((self.after.max(1) - self.known()) as usize).min(events.len()));
        let mut session = match self.start {
            Some(start) => {
                let mut session = Arc::unwrap_or_clone(start);
                heard.iter().try_for_each(|event| session.apply(event))?;
                session
            }
            None => Session::replay(self.id, heard)?,
        };
        session.set_roster(self.roster);
        let mut wants_more = self.after > 0 || hear(session.creation(self.audience));
        for event in news {
            if !wants_more {
                break;
            }
            wants_more = session.apply_and_tell(event, &[self.audience])?.into_iter().all(&mut hear);
        }
        Ok(())
    }
}
