//! A round from its pairing to its last result.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::game::Ending;
use super::{Format, Game, Number, Opening, Report, Tournament, Verdict, round_robin, swiss};
use crate::community::{Entrant, Pairing};
use crate::rules::record::Tags;
use crate::rules::{Reason, Seat};
use crate::session::PlayerId;

/// What a tournament adds to the terms of one of its games.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub tournament: Uuid,
    pub opening: Opening,
    pub tags: Tags,
}

impl Tournament {
    /// The games of the round after all of `games`. With none, the tournament is over.
    pub fn pair_next_round(&self, games: &[Game]) -> Vec<Game> {
        if self.round >= self.rounds() {
            return Vec::new();
        }
        let mut field = self.field();
        let pairs = match self.regulations.format {
            Format::RoundRobin => {
                round_robin::pair(&field, self.round).into_iter().map(|[first, second]| (first, Some(second))).collect()
            }
            Format::Swiss => {
                field.retain(|number| self.competitor(*number).withdrawn_in.is_none());
                swiss::pair(&field, games)
            }
        };
        let legs =
            pairs.into_iter().flat_map(|pair| (0..self.regulations.games_per_pairing).map(move |leg| (pair, leg)));
        let next = games.last().map_or(1, |last| last.number + 1);
        (next..).zip(legs).map(|(number, (pair, leg))| self.new_game(number, pair, leg)).collect()
    }

    /// Two legs running share an opening, with the seats swapped. Every board of a round has the same openings.
    fn new_game(&self, number: usize, pair: (Number, Option<Number>), leg: usize) -> Game {
        let (first, second) = match pair {
            (first, Some(second)) if leg % 2 == 1 => (second, Some(first)),
            pair => pair,
        };
        let opening = self.round * self.regulations.games_per_pairing.div_ceil(2) + leg / 2;
        Game {
            number,
            round: self.round + 1,
            first,
            second,
            opening: second.and(opening.checked_rem(self.regulations.openings.len())),
            session: None,
            is_live: false,
            result: second.is_none().then_some((Verdict::First, Ending::Bye)),
            reason: None,
        }
    }

    /// Gives `game` its session's result, unless it has one. Returns the players who have run out of time.
    ///
    /// A no-show in the first seat ends the game before the other side is called on. That side then loses too, if none of
    /// it `is_heard` from.
    pub fn record(
        &self,
        game: &mut Game,
        Report { outcome, ply, .. }: &Report,
        seats: &[Seat],
        is_heard: impl Fn(PlayerId) -> bool,
    ) -> Vec<PlayerId> {
        (game.is_live, game.reason) = (false, Some(outcome.reason));
        let (verdict, Some(sides), None) = (Verdict::of(outcome, seats), game.sides(), game.result) else {
            return Vec::new();
        };
        let [winner, loser] = if verdict == Verdict::First { [sides[0], sides[1]] } else { [sides[1], sides[0]] };
        let plies = ply.saturating_sub(self.opening_of(game).map_or(0, |opening| opening.moves.len()));
        // At a table of four, running out of time is a move, and the game ends once both partners have.
        let (is_no_show, has_winner_moved) = match outcome.reason {
            Reason::Timeout => (plies < seats.len(), plies > 0),
            Reason::Elimination => (plies <= seats.len(), false),
            _ => (false, true),
        };
        let is_there = |member: &Entrant| member.player().is_none_or(&is_heard);
        game.result = Some(match is_no_show {
            false => (verdict, Ending::Played),
            true if has_winner_moved || self.competitor(winner).members.iter().any(is_there) => {
                (verdict, Ending::NoShow)
            }
            true => (Verdict::Neither, Ending::NoShow),
        });
        let has_gone = is_no_show || matches!(outcome.reason, Reason::Timeout | Reason::Abandonment);
        self.competitor(loser).players().filter(|_| has_gone).collect()
    }

    fn opening_of(&self, game: &Game) -> Option<&Opening> {
        self.regulations.openings.get(game.opening?)
    }

    /// Whoever has withdrawn loses each of `games` that has no result yet.
    pub fn forfeit_for_withdrawals(&self, games: &mut [Game]) {
        for game in games.iter_mut().filter(|game| game.result.is_none()) {
            let stay = game.sides().map(|sides| sides.map(|number| self.competitor(number).withdrawn_in.is_none()));
            let stay = stay.filter(|stay| stay.contains(&false));
            game.result = stay.map(|stay| (Verdict::in_favour_of(stay), Ending::Withdrawal));
        }
    }

    /// Starts, in order, those of a round's `games` that there is room for. An entrant plays one game at a time.
    pub fn start_games(&self, games: &mut [Game], seats: &[Seat], mut new_id: impl FnMut() -> Uuid) -> Vec<Pairing> {
        let live = games.iter().filter(|game| game.is_live);
        let (mut busy, mut started): (HashSet<_>, _) = (live.filter_map(Game::sides).flatten().collect(), Vec::new());
        for game in games.iter_mut().filter(|game| game.session.is_none() && game.result.is_none()) {
            let Some(sides) = game.sides().filter(|sides| sides.iter().all(|side| !busy.contains(side))) else {
                continue;
            };
            if busy.len() / 2 >= self.regulations.concurrency {
                break;
            }
            let session = new_id();
            (game.session, game.is_live) = (Some(session), true);
            busy.extend(sides);
            started.push(self.pairing(game, session, sides, seats));
        }
        started
    }

    fn pairing(&self, game: &Game, session: Uuid, sides: [Number; 2], seats: &[Seat]) -> Pairing {
        // A level that has entered alone takes both of its side's seats.
        let holder = |place: usize| {
            let members = &self.competitor(sides[place % 2]).members;
            members[place / 2 % members.len()]
        };
        let event = self.regulations.name.clone().map(|name| ("Event".into(), name));
        let fixture = Fixture {
            tournament: self.id,
            opening: self.opening_of(game).cloned().unwrap_or_default(),
            tags: event.into_iter().chain([("Round".into(), game.round.to_string())]).collect(),
        };
        Pairing {
            session,
            sponsor: self.sponsor,
            terms: self.regulations.terms.clone(),
            table: (0..seats.len()).map(holder).collect(),
            news: Vec::new(),
            fixture: Some(Box::new(fixture)),
        }
    }
}
