//! UCI and UCCI. The greeting tells which, and commands are heard while a search runs.

mod go;
mod search;

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use parking_lot::Mutex;

use self::go::Go;
use self::search::Search;
use super::{AUTHOR, NAME, Speaker, Thinker, VERSION, say};
use crate::ai::LEVEL_COUNT;
use crate::engine::protocol::{Protocol, join_removals};
use crate::rules::{Referee, Setup, excerpt};

const MAX_THREADS: i64 = 64;
const MAX_LINES: i64 = 128;

pub struct Uci {
    protocol: Protocol,
    start: Referee,
    /// `None` after a position that could not be read, so that no move is given for the one before.
    referee: Option<Referee>,
    banned: Vec<String>,
    /// UCCI's times are in seconds for a GUI that says so.
    counts_seconds: bool,
    thinker: Arc<Mutex<Thinker>>,
    search: Option<Search>,
}

impl Uci {
    pub fn new(start: Referee, thinker: Thinker) -> Self {
        Self {
            protocol: Protocol::Uci,
            referee: Some(start.clone()),
            start,
            banned: Vec::new(),
            counts_seconds: false,
            thinker: Arc::new(Mutex::new(thinker)),
            search: None,
        }
    }

    fn greet(&mut self, protocol: Protocol) {
        self.protocol = protocol;
        say(format_args!("id name {NAME} {VERSION}\nid author {AUTHOR}"));
        let options = [("Threads", 1, MAX_THREADS), ("MultiPV", 1, MAX_LINES), ("Level", 0, LEVEL_COUNT as i64)];
        for (name, min, max) in options {
            let name = if protocol == Protocol::Uci { format!("name {name}") } else { name.to_lowercase() };
            say(format_args!("option {name} type spin default {min} min {min} max {max}"));
        }
        match protocol {
            Protocol::Uci => say("option name Ponder type check default false"),
            _ => say("option usemillisec type check default true"),
        }
        say(format_args!("{protocol}ok"));
    }

    /// Takes `name N value V` and UCCI's `N V`. GUIs set options that were never offered, so those are ignored.
    fn set_option(&mut self, text: &str) -> Result<()> {
        let text = text.to_lowercase();
        let mut words = text.split_whitespace().filter(|word| !["name", "value"].contains(word));
        let (name, value) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let number = |min: i64, max: i64| {
            let number = value.parse().ok().filter(|number| (min..=max).contains(number));
            number.with_context(|| format!("{name} must be from {min} to {max}, not {}", excerpt(value)))
        };
        let mut thinker = self.thinker.lock();
        match name {
            "threads" => thinker.settings.threads = Some(number(1, MAX_THREADS)?),
            "multipv" => thinker.candidates = number(1, MAX_LINES)? as usize,
            "level" => thinker.settings.level = Some(number(0, LEVEL_COUNT as i64)?).filter(|level| *level > 0),
            "usemillisec" => self.counts_seconds = ["false", "off"].contains(&value),
            "newgame" | "clearhash" => thinker.forget(),
            _ => {}
        }
        Ok(())
    }

    fn set_position(&mut self, text: &str) -> Result<()> {
        (self.referee, self.banned) = (None, Vec::new());
        let (start, moves) = text.split_once("moves").unwrap_or((text, ""));
        let position = match start.trim().strip_prefix("fen") {
            Some(fen) => Some(fen.trim().to_owned()),
            None if start.trim() == "startpos" => None,
            None => bail!("a position starts with startpos or fen"),
        };
        let config = self.start.config();
        let moves = join_removals(moves.split_whitespace());
        let setup = Setup { variant: Some(config.variant.into()), options: config.options(), position, moves };
        self.referee = Some(Referee::new(config.spec, &setup)?);
        Ok(())
    }

    fn go(&mut self, text: &str) -> Result<()> {
        let Some(referee) = self.referee.clone() else {
            say(search::no_move(self.protocol));
            bail!("there is no valid position");
        };
        let go = Go::parse(text, &referee, self.counts_seconds);
        let is_allowed = |text: &String| !self.banned.contains(text) && (go.only.is_empty() || go.only.contains(text));
        let (allowed, excluded): (Vec<_>, _) =
            referee.legal_moves().into_iter().map(String::from).partition(is_allowed);
        if allowed.is_empty() || referee.board_outcome().is_some() {
            say(search::no_move(self.protocol));
        } else {
            let plan = crate::ai::Plan { excluded, ..self.thinker.lock().plan(go.limits)? };
            self.search = Some(Search::start(Arc::clone(&self.thinker), referee, plan, go.waits, self.protocol)?);
        }
        Ok(())
    }

    /// A search with a limit runs to its end, so that a script can send all its commands at once.
    fn await_search(&mut self) {
        self.search.take().into_iter().for_each(Search::wait);
    }

    fn obey(&mut self, command: &str, rest: &str) -> Result<()> {
        if !["isready", "stop", "ponderhit"].contains(&command) {
            self.await_search();
        }
        match command {
            "uci" => self.greet(Protocol::Uci),
            "ucci" => self.greet(Protocol::Ucci),
            "isready" => say("readyok"),
            "setoption" => self.set_option(rest)?,
            "ucinewgame" => self.thinker.lock().forget(),
            "position" => self.set_position(rest)?,
            "banmoves" => self.banned = rest.split_whitespace().map(String::from).collect(),
            "go" => self.go(rest)?,
            "stop" => self.search.iter().for_each(Search::stop),
            "ponderhit" => self.search.iter().for_each(Search::start_clock),
            "debug" | "register" => {}
            _ => bail!("unknown command {}", excerpt(command)),
        }
        Ok(())
    }
}

impl Speaker for Uci {
    fn hear(&mut self, command: &str, rest: &str) -> ControlFlow<()> {
        if command == "quit" {
            self.search.iter().for_each(Search::stop);
            self.await_search();
            if self.protocol == Protocol::Ucci {
                say("bye");
            }
            return ControlFlow::Break(());
        }
        if let Err(error) = self.obey(command, rest) {
            say(format_args!("info {} {error}", if self.protocol == Protocol::Uci { "string" } else { "message" }));
        }
        ControlFlow::Continue(())
    }

    fn finish(&mut self) {
        self.await_search();
    }
}
