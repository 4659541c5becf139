//! Asking in the Gomocup protocol. The whole board is sent each turn.

use itertools::Itertools;

use super::{Dialect, Fault, Process, Program, TimeControl};
use crate::engine::protocol::gomocup::{read, rule, write};
use crate::rules::{Point, Referee, Viewer, excerpt, gomoku};

pub const DIALECT: Dialect = Dialect { greet, new_game, ask, farewell: "END" };

fn greet(program: &Program, process: &mut Process) -> Result<(), Fault> {
    process.send(format_args!("INFO rule {}", rule(program.config.variant)))?;
    process.send(format_args!("INFO timeout_turn {}", program.control.longest_turn().as_millis()))?;
    if let TimeControl::Nodes(nodes) = program.control {
        process.send(format_args!("INFO max_node {nodes}"))?;
    }
    match program.control {
        TimeControl::Clock(clock) => process.send(format_args!("INFO timeout_match {}", clock.left.as_millis())),
        _ => process.send(format_args!("INFO timeout_match 0\nINFO time_left {}", i32::MAX)),
    }
}

fn new_game(program: &Program, process: &mut Process) -> Result<(), Fault> {
    process.send(format_args!("START {}", gomoku::size(&program.config)))?;
    process.expect(|line| refusal(line).map(Err).or(line.eq_ignore_ascii_case("OK").then_some(Ok(()))))??;
    // Some engines forget their settings at a start.
    greet(program, process)?;
    program.description.init.iter().try_for_each(|line| process.send(line))
}

fn ask(
    program: &Program,
    process: &mut Process,
    referee: &Referee,
    [control, _]: [TimeControl; 2],
) -> Result<String, Fault> {
    // A bot's limit can change from turn to turn. One that `init` sets stays.
    if !matches!(program.control, TimeControl::Nodes(_))
        && program.description.init.iter().all(|line| !line.contains("timeout_turn"))
    {
        process.send(format_args!("INFO timeout_turn {}", control.longest_turn().as_millis()))?;
    }
    if let TimeControl::Clock(clock) = control {
        process.send(format_args!("INFO time_left {}", clock.left.as_millis()))?;
    }
    if referee.is_in_opening() {
        return ask_swap2(process, referee);
    }
    let (size, board) = (gomoku::size(&program.config), referee.scene(Viewer::Omniscient).board);
    let order = |point: &Point| referee.moves().iter().position(|text| Point::parse(text) == Some(*point));
    let stones = board.iter().sorted_by_cached_key(|(point, _)| order(point));
    let lines = stones.map(|(point, stone)| {
        format!("{},{}\n", write(point, size), if stone.seat == referee.mover() { 1 } else { 2 })
    });
    process.send(format_args!("BOARD\n{}DONE", lines.format("")))?;
    point(&await_answer(process)?, size)
}

/// An engine that takes White after five stones also gives the sixth, but is asked for that again after the exchange.
fn ask_swap2(process: &mut Process, referee: &Referee) -> Result<String, Fault> {
    let size = gomoku::size(referee.config());
    let stones = referee.moves().iter().filter_map(|text| Point::parse(text)).collect_vec();
    process.send(format_args!("SWAP2BOARD\n{}DONE", stones.iter().map(|it| write(*it, size) + "\n").format("")))?;
    let answer = await_answer(process)?;
    let points = || answer.split_whitespace().map(|text| point(text, size)).try_collect::<_, Vec<_>, _>();
    Ok(match (stones.len(), answer.eq_ignore_ascii_case("SWAP")) {
        (5, true) => "keep".into(),
        (5, false) | (_, true) => "swap".into(),
        (3, false) if points()?.len() == 2 => format!("place-two {}", points()?.join(" ")),
        _ => points()?.join(" "),
    })
}

fn await_answer(process: &mut Process) -> Result<String, Fault> {
    process.expect(|line| {
        let line = line.trim().trim_start_matches("SUGGEST ");
        let is_answer = line.starts_with(|c: char| c.is_ascii_digit() || c == '-') || line.eq_ignore_ascii_case("SWAP");
        refusal(line).map(Err).or(is_answer.then(|| Ok(line.to_owned())))
    })?
}

fn point(text: &str, size: u8) -> Result<String, Fault> {
    let point = read(text, size).ok_or_else(|| Fault::IllegalMove(format!("{} is not a point", excerpt(text))))?;
    Ok(point.to_string())
}

fn refusal(line: &str) -> Option<Fault> {
    line.starts_with("ERROR").then(|| Fault::Crash(excerpt(line).to_string()))
}
