//! Asking in the Gomocup protocol. The whole board is sent each turn.

use itertools::Itertools;

use super::{Dialect, Fault, Process, Program, TimeControl};
use crate::engine::protocol::gomocup::{RULES, read, write};
use crate::rules::{Point, Referee, Viewer, excerpt, gomoku};

pub const DIALECT: Dialect = Dialect { greet, new_game, ask, farewell: "END" };

fn greet(program: &Program, process: &mut Process) -> Result<(), Fault> {
    let rule = RULES.iter().find(|(variant, _)| *variant == program.config.variant).map_or(0, |(_, rule)| *rule);
    process.send(format_args!("INFO rule {rule}"))?;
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
    let (size, board) = (gomoku::size(&program.config), referee.scene(Viewer::Omniscient).board);
    let order = |point: &Point| referee.moves().iter().position(|text| Point::parse(text) == Some(*point));
    let stones = board.iter().sorted_by_cached_key(|(point, _)| order(point));
    let lines = stones.map(|(point, stone)| {
        format!("{},{}\n", write(point, size), if stone.seat == referee.mover() { 1 } else { 2 })
    });
    process.send(format_args!("BOARD\n{}DONE", lines.format("")))?;
    let answer = process.expect(|line| {
        let line = line.trim().trim_start_matches("SUGGEST ");
        refusal(line)
            .map(Err)
            .or(line.starts_with(|c: char| c.is_ascii_digit() || c == '-').then(|| Ok(line.to_owned())))
    })??;
    let point =
        read(&answer, size).ok_or_else(|| Fault::IllegalMove(format!("{} is not a point", excerpt(&answer))))?;
    Ok(point.to_string())
}

fn refusal(line: &str) -> Option<Fault> {
    line.starts_with("ERROR").then(|| Fault::Crash(excerpt(line).to_string()))
}
