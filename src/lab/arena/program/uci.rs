//! Asking in UCI and UCCI.

use std::time::Instant;

use itertools::Itertools;

use super::{Dialect, Fault, Process, Program};
use crate::engine::protocol::{Protocol, join_removals};
use crate::rules::{Referee, Viewer};

pub const DIALECT: Dialect = Dialect { greet, new_game, ask, farewell: "quit" };

fn greet(program: &Program, process: &mut Process) -> Result<(), Fault> {
    process.send(program.protocol)?;
    process.expect(|line| (line == format!("{}ok", program.protocol)).then_some(()))?;
    if program.protocol == Protocol::Ucci { process.send("setoption usemillisec true") } else { Ok(()) }
}

fn new_game(program: &Program, process: &mut Process) -> Result<(), Fault> {
    process.send(if program.protocol == Protocol::Uci { "ucinewgame" } else { "setoption newgame" })?;
    await_ready(process)
}

fn await_ready(process: &mut Process) -> Result<(), Fault> {
    process.send("isready")?;
    process.expect(|line| (line == "readyok").then_some(()))
}

fn ask(program: &Program, process: &mut Process, referee: &Referee) -> Result<String, Fault> {
    let setup = referee.setup(Viewer::Omniscient);
    let start = setup.position.map_or("startpos".into(), |position| format!("fen {position}"));
    let moves = setup.moves.iter().map(|text| text.replace('x', " x")).join(" ");
    let mut turn = search(program, process, &start, &moves)?;
    // Some Morris engines give the removal only when they are asked again.
    if referee.legal_moves().iter().any(|legal| legal.starts_with(&format!("{turn}x"))) {
        turn += &search(program, process, &start, &format!("{moves} {turn}"))?;
    }
    Ok(turn)
}

fn search(program: &Program, process: &mut Process, start: &str, moves: &str) -> Result<String, Fault> {
    let (description, time) = (&program.description, program.timing.turn);
    process.send(format_args!("position {start}{}{moves}", if moves.is_empty() { "" } else { " moves " }))?;
    process.send(description.go.clone().unwrap_or_else(|| match program.protocol {
        Protocol::Uci => format!("go movetime {}", time.as_millis()),
        _ => format!("go time {} movestogo 1", time.as_millis()),
    }))?;
    if description.stop {
        match process.expect_by(Instant::now() + time, best_move) {
            Err(Fault::Hang) => process.send("stop")?,
            answer => return answer,
        }
        // A UCCI engine that had just finished answers the `stop` too.
        return process.expect(best_move).and_then(|answer| await_ready(process).map(|()| answer));
    }
    process.expect(best_move)
}

fn best_move(line: &str) -> Option<String> {
    let mut words = line.split_whitespace().skip_while(|word| !["bestmove", "nobestmove"].contains(word));
    let keyword = words.next()?;
    Some(join_removals(words).into_iter().next().unwrap_or(keyword.into()))
}
