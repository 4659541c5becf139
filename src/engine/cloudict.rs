//! Cloudict's protocol for Connect6. Referees read only `move` and `name` lines, so errors are free text.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::thinker::{Limits, milliseconds};
use super::{Input, Line, NAME, Speaker, Thinker, say};
use crate::engine::protocol::cloudict::{read, write};
use crate::rules::{Point, Referee, Viewer, excerpt};

/// The protocol has no clock, so this ends a search by depth that would keep a person waiting.
const LONGEST_TURN: Duration = Duration::from_secs(10);
const HELP: &str =
    "name | new black | new white | black JJ | white IKKI | move IKKI | next | depth N | time MS | print | exit";

pub struct Cloudict {
    start: Referee,
    referee: Referee,
    thinker: Thinker,
    limits: Limits,
}

impl Cloudict {
    pub fn new(start: Referee, thinker: Thinker) -> Self {
        Self { referee: start.clone(), start, thinker, limits: Limits::default() }
    }

    /// Plays a whole turn or nothing.
    fn place(&mut self, text: &str) -> Result<()> {
        let stones = read(text).with_context(|| format!("{} is not a turn, like JJ or IKKI", excerpt(text)))?;
        self.referee.play_turn(&itertools::join(stones, " "))?;
        Ok(())
    }

    fn play(&mut self) -> Result<()> {
        let analysis = self.thinker.think(&self.referee, self.limits)?;
        let turn = self.referee.first_turn(&analysis.pv);
        let mut stones: Vec<_> = turn.split(' ').filter_map(Point::parse).collect();
        // Referees expect two stones even when the first wins.
        let spare = self
            .referee
            .legal_moves()
            .iter()
            .filter_map(|text| Point::parse(text))
            .find(|point| !stones.contains(point));
        self.referee.play_turn(&turn)?;
        stones.extend(spare.filter(|_| self.referee.won_mid_turn()));
        say(format_args!("move {}", write(stones)));
        Ok(())
    }

    fn obey(&mut self, command: &str, rest: &str) -> Result<()> {
        match command {
            "name" => say(format_args!("name {NAME}")),
            "new" => {
                self.referee = self.start.clone();
                if rest.eq_ignore_ascii_case("black") {
                    self.play()?;
                }
            }
            "black" | "white" => {
                ensure!(self.referee.mover().name() == command, "it is {}'s turn", self.referee.mover());
                self.place(rest)?;
            }
            "move" => self.place(rest).and_then(|()| self.play())?,
            "next" => self.play()?,
            "depth" => {
                let depth = rest.parse().ok().filter(|depth| *depth > 0).context("depth takes a number of turns")?;
                self.limits =
                    Limits { depth: Some(depth), time: self.limits.time.or(Some(LONGEST_TURN)), ..self.limits };
            }
            "time" => self.limits.time = Some(milliseconds(rest).context("time takes milliseconds a turn")?),
            "print" => say(self.referee.scene(Viewer::Omniscient).position),
            "help" => say(HELP),
            _ => {}
        }
        Ok(())
    }
}

impl Speaker for Cloudict {
    fn hear(&mut self, Line { command, rest }: &Line, _: &mut Input) -> ControlFlow<()> {
        if ["exit", "quit"].contains(&command.as_str()) {
            return ControlFlow::Break(());
        }
        if let Err(error) = self.obey(command, rest) {
            say(format_args!("error: {error}"));
        }
        ControlFlow::Continue(())
    }
}
