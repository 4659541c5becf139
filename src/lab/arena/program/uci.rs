//! Asking in UCI and UCCI.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::{Dialect, Fault, Process, Program, TimeControl};
use crate::engine::protocol::{Protocol, join_removals, renumber_ranks};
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

fn ask(
    program: &Program,
    process: &mut Process,
    referee: &Referee,
    controls: [TimeControl; 2],
) -> Result<String, Fault> {
    let (setup, description) = (referee.setup(Viewer::Omniscient), &program.description);
    let start = setup.position.map_or("startpos".into(), |position| format!("fen {position}"));
    let shift = description.first_rank as i8;
    let moves = setup.moves.iter().map(|text| renumber_ranks(text, shift).replace('x', " x")).join(" ");
    let go = description.go.clone().unwrap_or_else(|| go(program.protocol, referee, controls));
    let mut search_after = |moves: &str| {
        process.send(format_args!("position {start}{}{moves}\n{go}", if moves.is_empty() { "" } else { " moves " }))?;
        await_move(process, description.stop.then(|| controls[0].turn()))
    };
    let mut turn = renumber_ranks(&search_after(&moves)?, -shift);
    // Some Morris engines give the removal only when they are asked again.
    if referee.legal_moves().iter().any(|legal| legal.starts_with(&format!("{turn}x"))) {
        turn += &search_after(&format!("{moves} {turn}"))?;
    }
    Ok(turn)
}

fn go(protocol: Protocol, referee: &Referee, controls: [TimeControl; 2]) -> String {
    match (protocol, controls) {
        (_, [TimeControl::Nodes(nodes), _]) => format!("go nodes {nodes}"),
        (_, [TimeControl::Clock(own), TimeControl::Clock(other)]) => {
            let names = match protocol {
                Protocol::Uci if referee.mover() == referee.seats()[0] => ["wtime", "winc", "btime", "binc"],
                Protocol::Uci => ["btime", "binc", "wtime", "winc"],
                _ => ["time", "increment", "opptime", "oppincrement"],
            };
            let times = [own.left, own.increment, other.left, other.increment];
            format!(
                "go {}",
                names.iter().zip(times).map(|(name, time)| format!("{name} {}", time.as_millis())).join(" ")
            )
        }
        (Protocol::Uci, [control, _]) => format!("go movetime {}", control.turn().as_millis()),
        (_, [control, _]) => format!("go time {} movestogo 1", control.turn().as_millis()),
    }
}

fn await_move(process: &mut Process, stop_after: Option<Duration>) -> Result<String, Fault> {
    if let Some(time) = stop_after {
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
