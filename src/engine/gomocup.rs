//! The Gomocup protocol, with the common Yixin extensions.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use parking_lot::Mutex;

use super::input::{Heard, Input, Line};
use super::thinker::{Limits, milliseconds};
use super::{AUTHOR, NAME, Speaker, Thinker, VERSION, say};
use crate::ai::{Analysis, Monitor, Stop, Stopwatch};
use crate::engine::protocol::gomocup::{RULES, read, rule, write};
use crate::rules::grid::{Cell, Grid, Stone};
use crate::rules::{Options, Point, Referee, Setup, Viewer, excerpt, gomoku};

/// `time_left` when the match has no clock.
const NO_CLOCK: &str = "2147483647";

pub struct Gomocup {
    thinker: Thinker,
    size: u8,
    /// As `INFO rule` gives it. An unusable value is reported when a move is asked for.
    rule: String,
    /// Each stone, and whether it is the engine's.
    stones: Vec<(Point, bool)>,
    listing: Option<Listing>,
    limits: Limits,
    time_left: Option<Duration>,
    has_clock: bool,
    /// Whether the peer has used any of Yixin's extensions.
    speaks_yixin: bool,
    has_ended: bool,
}

/// The lines between a command such as `BOARD` and `DONE`.
struct Listing {
    command: String,
    lines: Vec<String>,
}

impl Gomocup {
    pub fn new(start: &Referee, thinker: Thinker) -> Self {
        Self {
            thinker,
            size: gomoku::size(start.config()),
            rule: rule(start.config().variant).to_string(),
            stones: Vec::new(),
            listing: None,
            limits: Limits::default(),
            time_left: None,
            has_clock: true,
            speaks_yixin: false,
            has_ended: false,
        }
    }

    fn start(&mut self, size: &str) -> Result<()> {
        let size: u8 = size.trim().parse().ok().with_context(|| format!("{} is not a board size", excerpt(size)))?;
        gomoku::SPEC.configure(None, &size_option(size))?;
        self.size = size;
        self.stones.clear();
        self.thinker.forget();
        say("OK");
        Ok(())
    }

    fn start_square(&mut self, sides: Option<(&str, &str)>) -> Result<()> {
        match sides {
            Some((width, height)) if width.trim() == height.trim() => self.start(width),
            _ => bail!("the board must be square"),
        }
    }

    fn inform(&mut self, key: &str, value: &str) {
        let count = value.parse::<u64>().ok().filter(|count| *count > 0);
        match key {
            // A little is kept back for the pipe.
            "timeout_turn" => {
                self.limits.time = milliseconds(value).map(|time| time - time.min(Duration::from_secs(1)) / 50)
            }
            "timeout_match" => self.has_clock = count.is_some(),
            "time_left" => self.time_left = milliseconds(value).filter(|_| value != NO_CLOCK),
            "max_node" => self.limits.nodes = count,
            "max_depth" => self.limits.depth = count.map(|depth| depth.min(100) as u32),
            "thread_num" => self.thinker.settings.threads = count.map(|threads| threads.min(64) as i64),
            "rule" if value != self.rule => {
                self.rule = value.into();
                self.thinker.forget();
            }
            _ => {}
        }
    }

    fn point(&self, text: &str) -> Result<Point> {
        read(text, self.size).with_context(|| format!("{} is not a point of the board", excerpt(text)))
    }

    fn place(&mut self, text: &str, is_own: bool) -> Result<()> {
        let point = self.point(text)?;
        ensure!(self.stones.iter().all(|(taken, _)| *taken != point), "{text} is occupied");
        self.stones.push((point, is_own));
        Ok(())
    }

    fn set_board(&mut self, listing: Listing, input: &mut Input) -> Result<()> {
        self.stones.clear();
        for line in &listing.lines {
            match line.rsplit_once(',').map(|(point, who)| (point, who.trim())) {
                Some((point, who @ ("1" | "2"))) => self.place(point, who == "1")?,
                _ => bail!("{} is not x,y and then 1 or 2", excerpt(line)),
            }
        }
        if listing.command == "board" { self.play(input) } else { Ok(()) }
    }

    /// Answers with three stones, a choice of colour, or two more stones. `SWAP` means that the engine takes Black.
    fn swap2(&mut self, lines: &[String], input: &mut Input) -> Result<()> {
        ensure!([0, 3, 5].contains(&lines.len()), "SWAP2BOARD has 0, 3 or 5 stones, not {}", lines.len());
        let mut points: Vec<_> = lines.iter().map(|line| self.point(line)).try_collect()?;
        let mut options = size_option(self.size);
        options.insert("opening".into(), (if points.is_empty() { "swap2" } else { "none" }).into());
        let moves = points.iter().map(Point::to_string).collect();
        let setup = Setup { variant: Some(self.variant()?.into()), options, position: None, moves };
        let Some(analysis) = self.think(&Referee::new(&gomoku::SPEC, &setup)?, true, input)? else { return Ok(()) };
        let (count, own) = match points.len() {
            0 => (3, Stone::Black),
            _ if analysis.score.value < 0.0 => (0, Stone::Black),
            _ => (1, Stone::White),
        };
        let answer = analysis.pv.iter().take(count).filter_map(|text| Point::parse(text)).collect_vec();
        points.extend(&answer);
        self.stones = points.into_iter().zip(Stone::BOTH.into_iter().cycle().map(|stone| stone == own)).collect();
        say(if count == 0 { "SWAP".into() } else { answer.iter().map(|point| write(*point, self.size)).join(" ") });
        Ok(())
    }

    fn variant(&self) -> Result<&'static str> {
        match self.rule.as_str() {
            "5" => Ok("renju"),
            "2" if self.speaks_yixin => Ok("renju"),
            "2" => bail!("rule 2, a continuous game, is not supported; Renju is rule 4"),
            rule => {
                let known = RULES.iter().find(|(_, number)| number.to_string() == rule);
                known.map(|(variant, _)| *variant).with_context(|| format!("rule {} is not supported", excerpt(rule)))
            }
        }
    }

    /// The position with the engine to move, as Black unless it has fewer stones.
    fn referee(&self) -> Result<Referee> {
        let variant = self.variant()?;
        let own_count = self.stones.iter().filter(|(_, is_own)| *is_own).count();
        let own = if 2 * own_count < self.stones.len() { Stone::White } else { Stone::Black };
        let mut grid = Grid::new(self.size.into());
        for (point, is_own) in &self.stones {
            grid.place(Cell::new(point.column.into(), usize::from(point.row) - 1), if *is_own { own } else { !own });
        }
        let position = Some(format!("{} {}", grid.rows(), own.letter()));
        let setup =
            Setup { variant: Some(variant.into()), options: size_option(self.size), position, moves: Vec::new() };
        Ok(Referee::new(&gomoku::SPEC, &setup)?)
    }

    /// `None` if the peer said `END` meanwhile.
    fn think(&mut self, referee: &Referee, wants_score: bool, input: &mut Input) -> Result<Option<Analysis>> {
        let clock = self.time_left.filter(|_| self.has_clock);
        let limits = clock.map_or(self.limits, |left| self.limits.on_clock(left, Duration::ZERO, None));
        let plan = self.thinker.plan(Limits { wants_score, ..limits })?;
        if let Some(outcome) = referee.board_outcome() {
            bail!("the game is over ({})", outcome.reason);
        }
        let listener = Listener { stopwatch: Stopwatch::start(Some(plan.time)), heard: Mutex::new((input, false)) };
        let analysis = self.thinker.search(referee, plan, &listener);
        (_, self.has_ended) = listener.heard.into_inner();
        Ok((!self.has_ended).then_some(analysis))
    }

    fn play(&mut self, input: &mut Input) -> Result<()> {
        let Some(analysis) = self.think(&self.referee()?, false, input)? else { return Ok(()) };
        let point = Point::parse(&analysis.best_move).context("the search gave no point")?;
        self.stones.push((point, true));
        let (depth, score) = (analysis.depth.unwrap_or(1), analysis.score);
        let score = score.mate.map_or(format!("score {}", score.points), |plies| format!("mate {plies}"));
        say(format_args!("MESSAGE depth {depth} {score} pv {}", analysis.pv.join(" ")));
        say(write(point, self.size));
        Ok(())
    }

    fn show_forbidden(&self) -> Result<()> {
        let details = self.referee()?.scene(Viewer::Omniscient).details;
        let points = details["forbidden"].as_object().into_iter().flatten().filter_map(|(name, _)| Point::parse(name));
        let digits = points.map(|point| format!("{:02}{:02}", point.column, self.size - point.row)).join("");
        say(format_args!("FORBID {digits}."));
        Ok(())
    }

    fn obey(&mut self, command: &str, rest: &str, input: &mut Input) -> Result<()> {
        self.speaks_yixin |= command.starts_with("yx");
        if let Some(mut listing) = self.listing.take().filter(|_| command != "end") {
            if command == "done" && listing.command == "swap2board" {
                return self.swap2(&listing.lines, input);
            } else if command == "done" {
                return self.set_board(listing, input);
            }
            listing.lines.push(format!("{command}{rest}"));
            self.listing = Some(listing);
            return Ok(());
        }
        match command {
            "start" if rest.contains(char::is_whitespace) => {
                self.speaks_yixin = true;
                self.start_square(rest.split_once(char::is_whitespace))?;
            }
            "start" => self.start(rest)?,
            "restart" => self.start(&self.size.to_string())?,
            "rectstart" => self.start_square(rest.split_once(','))?,
            "info" => {
                let (key, value) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                self.inform(&key.to_ascii_lowercase(), value.trim());
            }
            "begin" => self.play(input)?,
            "turn" => self.place(rest, false).and_then(|()| self.play(input))?,
            "board" | "yxboard" | "swap2board" => {
                self.listing = Some(Listing { command: command.into(), lines: Vec::new() });
            }
            "takeback" => {
                let point = self.point(rest)?;
                let index = self.stones.iter().position(|(taken, _)| *taken == point);
                self.stones.remove(index.with_context(|| format!("{rest} is empty"))?);
                say("OK");
            }
            "yxshowforbid" => self.show_forbidden()?,
            "yxhashclear" => self.thinker.forget(),
            "yxstop" | "yxshowinfo" => {}
            "end" => self.has_ended = true,
            "about" => say(format_args!(r#"name="{NAME}", version="{VERSION}", author="{AUTHOR}""#)),
            _ => say(format_args!("UNKNOWN command {}", excerpt(command))),
        }
        Ok(())
    }
}

fn size_option(size: u8) -> Options {
    Options::from_iter([("size".into(), size.into())])
}

impl Speaker for Gomocup {
    fn hear(&mut self, Line { command, rest }: &Line, input: &mut Input) -> ControlFlow<()> {
        if let Err(error) = self.obey(command, rest, input) {
            say(format_args!("ERROR {error}"));
        }
        if self.has_ended { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Stops a search at `YXSTOP`, which wants its move at once, and at `END`, which wants silence.
struct Listener<'a> {
    stopwatch: Stopwatch,
    /// The input, and whether it said `END`.
    heard: Mutex<(&'a mut Input, bool)>,
}

impl Monitor for Listener<'_> {
    fn interruption(&self) -> Option<Stop> {
        if let Some((input, has_ended)) = self.heard.try_lock().as_deref_mut() {
            let mut hear = |line: &Line| match line.command.as_str() {
                command @ ("yxstop" | "end") => {
                    *has_ended |= command == "end";
                    self.stopwatch.stop();
                    Heard::Obeyed
                }
                "begin" | "turn" | "board" | "swap2board" => Heard::NextSearch,
                _ => Heard::Postponed,
            };
            while input.listen(false, &mut hear) {}
        }
        self.stopwatch.interruption()
    }
}
