//! `qiyuan bench agreement`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::ai::{AiSettings, Plan, Profile, Purpose, Task};
use crate::cli::games::{GameChoice, from_json};
use crate::lab::openings;
use crate::rules::Referee;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameChoice,
    /// Master games, a line of moves each. Only those that the trainer holds out are used
    masters: PathBuf,
    #[arg(long, default_value = r#"{"algorithm": "heuristic"}"#, value_parser = from_json::<AiSettings>)]
    ai: AiSettings,
    /// Leave out this many plies of each game
    #[arg(long, default_value_t = 16)]
    skip: usize,
}

pub fn run(Arguments { game, masters, ai, skip }: &Arguments) -> Result<Value> {
    let plan = Plan::new(&Profile::of(game.game), ai, Purpose::Play, Duration::from_secs(600))?;
    let mut games = openings::read(masters, &Referee::new(game.game, &game.setup())?, |_| Ok(()))?;
    games.retain(openings::is_held_out);
    let (mut positions, mut agreed) = (0_u32, 0_u32);
    for game in &games {
        let mut referee = game.rewound(game.ply().min(*skip));
        for text in game.moves().iter().skip(*skip) {
            let choice = Task::new(&referee, referee.mover(), plan.clone()).run_unwatched().best_move;
            (positions, agreed) = (positions + 1, agreed + u32::from(choice == text.as_str()));
            referee.replay(text)?;
        }
    }
    ensure!(positions > 0, "no held-out game is longer than {skip} plies");
    Ok(json!({ "games": games.len(), "positions": positions, "agreement": f64::from(agreed) / f64::from(positions) }))
}
