//! UCI and UCCI. The greeting tells which, and commands are heard while a search runs.

mod go;
mod pace;
mod search;

use std::ops::ControlFlow;

use anyhow::{Context, Result, bail};

use self::go::Go;
use super::{AUTHOR, Input, Limits, Line, NAME, Speaker, Thinker, VERSION, say};
use crate::ai::{Algorithm, Plan, TOP_LEVEL};
use crate::engine::protocol::{Protocol, join_removals, renumber_ranks};
use crate::rules::{Referee, Setup, excerpt, xiangqi};

const MAX_THREADS: i64 = 64;
const MAX_LINES: i64 = 128;

#[derive(Clone, Copy)]
struct Dialect {
    protocol: Protocol,
    /// The number of Red's back rank in Xiangqi.
    first_rank: i8,
}

impl Dialect {
    fn read(self, moves: &str) -> String {
        renumber_ranks(moves, -self.first_rank)
    }

    fn write(self, moves: &str) -> String {
        renumber_ranks(moves, self.first_rank)
    }

    fn no_move(self) -> &'static str {
        if self.protocol == Protocol::Uci { "bestmove (none)" } else { "nobestmove" }
    }
}

pub struct Uci {
    dialect: Dialect,
    start: Referee,
    /// `None` after a position that could not be read, so that no move is given for the one before.
    referee: Option<Referee>,
    banned: Vec<String>,
    /// UCCI's times are in seconds for a GUI that says so.
    counts_seconds: bool,
    thinker: Thinker,
}

impl Uci {
    pub fn new(start: Referee, thinker: Thinker) -> Self {
        Self {
            dialect: Dialect { protocol: Protocol::Uci, first_rank: 0 },
            referee: Some(start.clone()),
            start,
            banned: Vec::new(),
            counts_seconds: false,
            thinker,
        }
    }

    fn is_xiangqi(&self) -> bool {
        self.start.config().spec.id == xiangqi::SPEC.id
    }

    fn greet(&mut self, protocol: Protocol) {
        self.dialect.protocol = protocol;
        say(format_args!("id name {NAME} {VERSION}\nid author {AUTHOR}"));
        let options = [("Threads", 1, MAX_THREADS), ("MultiPV", 1, MAX_LINES), ("Level", 0, TOP_LEVEL as i64)];
        for (name, min, max) in options.into_iter().chain(self.is_xiangqi().then_some(("FirstRank", 0, 1))) {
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
        let (is_xiangqi, thinker) = (self.is_xiangqi(), &mut self.thinker);
        match name {
            "threads" => thinker.settings.threads = Some(number(1, MAX_THREADS)?),
            "multipv" => thinker.candidates = number(1, MAX_LINES)? as usize,
            "level" => thinker.settings.level = Some(number(0, TOP_LEVEL as i64)?).filter(|level| *level > 0),
            "firstrank" if is_xiangqi => self.dialect.first_rank = number(0, 1)? as i8,
            // GUIs made for Fairy-Stockfish send this, and count as it does.
            "uci_variant" if is_xiangqi && self.dialect.protocol == Protocol::Uci => self.dialect.first_rank = 1,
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
        let read = |dialect: Dialect| {
            let moves = join_removals(dialect.read(moves).split_whitespace());
            let (variant, position) = (Some(config.variant.into()), position.clone());
            Referee::new(config.spec, &Setup { variant, options: config.options(), position, moves })
        };
        let other = Dialect { first_rank: 1 - self.dialect.first_rank, ..self.dialect };
        match read(self.dialect) {
            Err(error) if self.is_xiangqi() && read(other).is_ok() => {
                bail!("{error}; if ranks count from {0}, set the option FirstRank to {0}", other.first_rank)
            }
            referee => self.referee = Some(referee?),
        }
        Ok(())
    }

    fn go(&mut self, text: &str, input: &mut Input) -> Result<()> {
        let Some(referee) = &self.referee else {
            say(self.dialect.no_move());
            bail!("there is no valid position");
        };
        let go = Go::parse(text, referee, self.counts_seconds, self.dialect);
        let is_allowed = |text: &String| !self.banned.contains(text) && (go.only.is_empty() || go.only.contains(text));
        let (allowed, excluded): (Vec<_>, _) =
            referee.legal_moves().into_iter().map(String::from).partition(is_allowed);
        if allowed.is_empty() || referee.board_outcome().is_some() {
            say(self.dialect.no_move());
        } else {
            let mut plan = Plan { excluded, ..self.thinker.plan(go.limits)? };
            // Only alpha-beta has depths to stop between.
            let pace = go.pace.filter(|_| plan.algorithm == Algorithm::AlphaBeta);
            if let Some(pace) = &pace {
                plan.time = self.thinker.plan(Limits { time: Some(pace.longest()), ..go.limits })?.time;
            }
            search::run(&mut self.thinker, referee, plan, pace, go.waits, self.dialect, input);
        }
        Ok(())
    }

    fn obey(&mut self, command: &str, rest: &str, input: &mut Input) -> Result<()> {
        match command {
            "uci" => self.greet(Protocol::Uci),
            "ucci" => self.greet(Protocol::Ucci),
            "isready" => say("readyok"),
            "setoption" => self.set_option(rest)?,
            "ucinewgame" => self.thinker.forget(),
            "position" => self.set_position(rest)?,
            "banmoves" => self.banned = self.dialect.read(rest).split_whitespace().map(String::from).collect(),
            "go" => self.go(rest, input)?,
            "stop" | "ponderhit" | "debug" | "register" => {}
            _ => bail!("unknown command {}", excerpt(command)),
        }
        Ok(())
    }
}

impl Speaker for Uci {
    fn hear(&mut self, Line { command, rest }: &Line, input: &mut Input) -> ControlFlow<()> {
        if command == "quit" {
            if self.dialect.protocol == Protocol::Ucci {
                say("bye");
            }
            return ControlFlow::Break(());
        }
        if let Err(error) = self.obey(command, rest, input) {
            let kind = if self.dialect.protocol == Protocol::Uci { "string" } else { "message" };
            say(format_args!("info {kind} {error}"));
        }
        ControlFlow::Continue(())
    }
}
