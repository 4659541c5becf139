//! Asking in Cloudict's protocol, which has no clock. The whole game is sent each turn.

use itertools::Itertools;

use super::{Dialect, Fault, Process, Program, TimeControl};
use crate::engine::protocol::cloudict::{read, write};
use crate::rules::{Point, Referee, Viewer, excerpt};

pub const DIALECT: Dialect = Dialect { greet, new_game: |_, _| Ok(()), ask, farewell: "exit" };

fn greet(_program: &Program, process: &mut Process) -> Result<(), Fault> {
    process.send("name")?;
    process.expect(|line| line.starts_with("name ").then_some(()))
}

fn ask(
    _program: &Program,
    process: &mut Process,
    referee: &Referee,
    [control, _]: [TimeControl; 2],
) -> Result<String, Fault> {
    // Our own extension; other engines ignore it.
    process.send(format_args!("time {}", control.turn().as_millis()))?;
    if referee.setup(Viewer::Omniscient).position.is_some() {
        return Err(Fault::Crash("the protocol cannot start from a position".into()));
    } else if referee.ply() == 0 {
        process.send("new black")?;
    } else {
        process.send("new white")?;
        for (seat, stones) in &referee.score_sheet(None).into_iter().chunk_by(|(seat, _)| *seat) {
            process.send(format_args!("{seat} {}", write(stones.filter_map(|(_, text)| Point::parse(&text)))))?;
        }
        process.send("next")?;
    }
    let answer = process.expect(|line| line.strip_prefix("move ").map(|turn| turn.trim().to_owned()))?;
    let stones = read(&answer).ok_or_else(|| Fault::IllegalMove(format!("{} is not a turn", excerpt(&answer))))?;
    Ok(stones.iter().join(" "))
}
