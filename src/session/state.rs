//! A session's state, and how each event changes it. Nothing is judged here.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::clock::Clock;
use super::history::History;
use super::offers::Offer;
use super::presence::Sighting;
use super::{
    App, Charter, Client, Event, Fact, Grace, HouseRules, KeyId, Metadata, Occupant, Player, Roster, TimeControl,
    Timestamp, TokenHash, plain_name,
};
use crate::rules::record::{Fault, Tags};
use crate::rules::{Checkpoints, Outcome, Referee, RuleError, Seat, find_game};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    /// A seat is open.
    Waiting,
    /// Layouts are due.
    Setup,
    Playing,
    Finished,
}

impl Status {
    pub const ALL: [Status; 4] = [Self::Waiting, Self::Setup, Self::Playing, Self::Finished];
}

/// Cheap to copy, however long its log.
#[derive(Clone)]
pub struct Session {
    pub(super) id: Uuid,
    pub(super) owner: TokenHash,
    pub(super) sponsor: Client,
    pub(super) app: App,
    pub(super) key: Option<KeyId>,
    pub(super) is_followed: bool,
    pub(super) roster: Roster,
    pub(super) house_rules: HouseRules,
    pub(super) metadata: Option<Metadata>,
    pub(super) rematch_id: Uuid,
    pub(super) public: bool,
    pub(super) hints: bool,
    pub(super) tags: Option<Arc<Tags>>,
    /// Whether the creator gave the start position.
    pub(super) has_position: bool,
    pub(super) created_at: Timestamp,
    pub(super) updated_at: Timestamp,
    /// When the wait for the layouts, or for the next move, began; moved on by any outage since.
    pub(super) waiting_since: Timestamp,
    pub(super) resumed_at: Timestamp,
    pub(super) seq: u32,
    /// By place: in turn order, as they began.
    pub(super) players: Vec<Player>,
    pub(super) sightings: [Sighting; 4],
    pub(super) referee: Arc<Referee>,
    pub(super) history: History,
    pub(super) control: Option<TimeControl>,
    pub(super) clock: Option<Clock>,
    pub(super) grace: Grace,
    pub(super) offers: Vec<Offer>,
    /// The last move has been applied, and its result is about to be.
    pub(super) is_ending: bool,
    pub(super) result: Option<Outcome>,
    pub(super) next_session: Option<Uuid>,
    /// By the number of events since its creation.
    pub(super) checkpoints: Checkpoints<Session>,
}

impl Session {
    /// The session after all of `events`, the first of which created it.
    pub fn replay(id: Uuid, events: &[Event]) -> Result<Self, RuleError> {
        let Some((Event { at, fact: Fact::Created(charter), .. }, rest)) = events.split_first() else {
            return Err(Fault::LogWithoutCreation.into());
        };
        let mut session = Self::chartered(id, charter, *at)?;
        rest.iter().try_for_each(|event| session.apply(event))?;
        Ok(session)
    }

    pub(super) fn chartered(id: Uuid, charter: &Charter, at: Timestamp) -> Result<Self, RuleError> {
        let setup = &charter.setup;
        let config = find_game(&charter.game)?.configure(setup.variant.as_deref(), &setup.options)?;
        let mut referee = Referee::at_start(config, setup.position.as_deref())?;
        referee.replay_setup(&setup.moves)?;
        let shown = |player: &Player| Player { name: player.name.as_deref().map(plain_name), ..player.clone() };
        let own_control = |player: &Player, usual| player.clock.as_deref().copied().unwrap_or(usual);
        Ok(Self {
            id,
            owner: charter.owner,
            sponsor: charter.sponsor,
            app: charter.app,
            key: charter.key,
            is_followed: charter.key.is_some()
                || charter.house_rules.tournament.is_some()
                || charter.players.iter().any(|player| player.id.is_some()),
            roster: Roster::default(),
            house_rules: charter.house_rules,
            metadata: charter.metadata.clone(),
            rematch_id: charter.rematch_id,
            public: charter.public,
            hints: charter.hints,
            tags: charter.tags.clone(),
            has_position: setup.position.is_some(),
            created_at: at,
            updated_at: at,
            waiting_since: at,
            resumed_at: at,
            seq: 1,
            players: charter.players.iter().map(shown).collect(),
            sightings: [Sighting { at, was_connected: false }; 4],
            history: History::starting_at(referee.ply()),
            referee: Arc::new(referee),
            control: charter.clock,
            clock: charter.clock.map(|usual| Clock::new(charter.players.iter().map(|it| own_control(it, usual)), at)),
            grace: charter.grace,
            offers: Vec::new(),
            is_ending: false,
            result: None,
            next_session: None,
            checkpoints: Checkpoints::default(),
        })
    }

    /// Fails only on a log that no release wrote.
    pub fn apply(&mut self, event: &Event) -> Result<(), RuleError> {
        self.leave_checkpoint();
        let (at, was_exchanged) = (event.at, self.referee.is_exchanged());
        if let Some((seat, action)) = &event.cause {
            self.history.note_action(self.seq + 1, self.origin(*seat), action.clone());
        }
        match &event.fact {
            Fact::Created(_) | Fact::Eliminated { .. } => {}
            Fact::Joined { seat, name, token, player: id } => {
                let place = self.place(*seat);
                let player = &mut self.players[place];
                (player.occupant, player.id) = (Occupant::Human { token: *token }, *id);
                player.name = name.as_deref().map(plain_name).or(player.name.take());
                self.is_followed |= id.is_some();
                self.sightings[place] = Sighting { at, was_connected: false };
                self.waiting_since = at;
            }
            Fact::Left { seat } => {
                let place = self.place(*seat);
                let player = &mut self.players[place];
                (player.name, player.occupant, player.id) = (None, Occupant::Open, None);
            }
            Fact::Reissued { seat, token } => {
                let place = self.place(*seat);
                self.players[place].occupant = Occupant::Human { token: *token };
            }
            Fact::Unlisted => self.public = false,
            Fact::Arranged { seat, layout } => {
                Arc::make_mut(&mut self.referee).set_layout(*seat, layout)?;
                if self.referee.layouts_due().is_empty() {
                    self.waiting_since = at;
                }
            }
            Fact::Moved { seat, text, is_last, thought_ms, was_connected } => {
                let charge = thought_ms.or(self.free_wait());
                Arc::make_mut(&mut self.referee).replay(text)?;
                if let Some(was_connected) = *was_connected {
                    self.sightings[self.place(*seat)] = Sighting { at, was_connected };
                }
                self.waiting_since = at;
                self.history.note_move(self.origin(*seat), text.clone(), self.clock);
                self.follow_exchange(was_exchanged);
                self.offers.clear();
                self.is_ending = *is_last;
                let next = self.place(self.referee.mover());
                let control = self.control_at(self.clock.and_then(|clock| clock.running()).unwrap_or(next));
                if let Some(clock) = &mut self.clock {
                    clock.charge(at, charge);
                    if *is_last { clock.stop() } else { clock.hand_to(next, control) }
                }
            }
            Fact::Offered { seat, offer } => self.add_consent(*seat, *offer),
            Fact::Declined { offer, .. } => self.offers.retain(|open| open.kind != *offer),
            Fact::Undone { ply, .. } => {
                let referee = Arc::make_mut(&mut self.referee);
                referee.rewind(referee.ply().min(*ply));
                self.follow_exchange(was_exchanged);
                self.waiting_since = at;
                self.clock = self.history.note_undo(*ply).map(|clock| clock.restored(at));
                self.offers.clear();
            }
            Fact::Resumed { down_ms } => {
                (self.waiting_since, self.resumed_at) = (self.waiting_since.plus(*down_ms), at);
                self.clock.iter_mut().for_each(|clock| clock.give_back(at, *down_ms));
            }
            Fact::Finished { result } => {
                let charge = self.free_wait();
                if let Some(clock) = &mut self.clock {
                    clock.charge(at, charge);
                    clock.stop();
                }
                self.result = Some(result.clone());
                self.offers.clear();
            }
            Fact::Rematched { session } => {
                self.next_session = Some(*session);
                self.offers.clear();
            }
        }
        self.seq += 1;
        self.updated_at = at;
        Ok(())
    }

    /// An AI pays only for thinking, never for waiting its turn in the pool.
    fn free_wait(&self) -> Option<u64> {
        self.player(self.referee.mover()).is_ai().then_some(0)
    }

    pub fn id(&self) -> Uuid {
        self.id
    }

    pub fn seq(&self) -> u32 {
        self.seq
    }

    pub fn revision(&self) -> u32 {
        self.history.revision()
    }

    pub fn updated_at(&self) -> Timestamp {
        self.updated_at
    }

    pub fn is_public(&self) -> bool {
        self.public
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// The game as it stands, to keep without copying it.
    pub fn shared_referee(&self) -> Arc<Referee> {
        Arc::clone(&self.referee)
    }

    pub fn setup_plies(&self) -> usize {
        self.history.first_ply()
    }

    /// Its setup's moves and its events, beyond those of any ordinary game.
    pub fn bulk(&self) -> usize {
        let tags =
            self.tags.iter().flat_map(|tags| tags.iter()).map(|(name, value)| 3 + (name.len() + value.len()) / 32);
        (self.setup_plies() + tags.sum::<usize>()).saturating_sub(32) + self.seq.saturating_sub(1_000) as usize
    }

    pub fn sponsor(&self) -> Client {
        self.sponsor
    }

    pub fn app(&self) -> App {
        self.app
    }

    pub fn key(&self) -> Option<KeyId> {
        self.key
    }

    /// Whether its events go to its app's feed: it was made with a key or by a tournament, or a player has sat in it.
    pub fn is_followed(&self) -> bool {
        self.is_followed
    }

    pub fn is_rated(&self) -> bool {
        self.house_rules.rated
    }

    pub fn metadata(&self) -> Option<&Metadata> {
        self.metadata.as_ref()
    }

    pub fn has_ai(&self) -> bool {
        self.players.iter().any(Player::is_ai)
    }

    pub fn result(&self) -> Option<&Outcome> {
        self.result.as_ref()
    }

    pub fn status(&self) -> Status {
        if self.result.is_some() {
            Status::Finished
        } else if self.players.iter().any(Player::is_open) {
            Status::Waiting
        } else if !self.referee.layouts_due().is_empty() {
            Status::Setup
        } else {
            Status::Playing
        }
    }

    /// Nobody unless the game is being played.
    pub fn mover(&self) -> Option<Seat> {
        (self.status() == Status::Playing && !self.is_ending).then(|| self.referee.mover())
    }

    /// The seat to move, or those whose layouts are due.
    pub fn awaited(&self) -> Vec<Seat> {
        if self.status() == Status::Setup { self.referee.layouts_due() } else { self.mover().into_iter().collect() }
    }

    pub(super) fn place(&self, seat: Seat) -> usize {
        self.players.iter().position(|player| player.seat == seat).unwrap_or(0)
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[self.place(seat)]
    }

    pub(super) fn is_in(&self, seat: Seat) -> bool {
        !self.referee.eliminated().iter().any(|(out, _)| *out == seat)
    }
}
