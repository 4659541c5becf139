//! Games by strong players, whose moves are taken to be the best. They have no scores.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};

use super::dataset::find;
use crate::ai::training::Trainable;
use crate::lab::openings;
use crate::rules::{Referee, Spec, Viewer};

/// Earlier positions recur in game after game, and their moves are a matter of fashion.
const OPENING_PLIES: usize = 10;

pub struct MasterGame {
    position: Option<String>,
    codes: Vec<u32>,
}

#[derive(Default)]
pub struct Masters {
    pub training: Vec<MasterGame>,
    pub held_out: Vec<MasterGame>,
}

impl Masters {
    pub fn read<T: Trainable>(spec: &'static Spec, path: &Path) -> Result<Self> {
        let (mut masters, mut known) = (Self::default(), HashMap::new());
        for game in openings::read(path, &Referee::new(spec, &Default::default())?, |_| Ok(()))? {
            let setup = game.setup(Viewer::Omniscient);
            let (mut state, mut codes) = (T::start(0, setup.position.as_deref())?, Vec::new());
            let is_held_out = openings::is_held_out(&game);
            for text in setup.moves {
                if !known.contains_key(&text) {
                    let mut moves = Vec::new();
                    state.all_moves(&mut moves);
                    let entry = moves.iter().find(|entry| T::write(entry.mv) == [text.as_str()]);
                    known.insert(text.clone(), entry.context("master games need turns of one move")?.mv);
                }
                codes.push(T::code(known[&text]));
                state.play(known[&text]);
            }
            let games = if is_held_out { &mut masters.held_out } else { &mut masters.training };
            games.push(MasterGame { position: setup.position, codes });
        }
        Ok(masters)
    }
}

/// Shows each position after the opening, with the master's move.
pub fn replay<T: Trainable>(games: &[MasterGame], mut learn: impl FnMut(&mut T, T::Move)) -> Result<()> {
    for game in games {
        let mut state = T::start(0, game.position.as_deref())?;
        for (ply, code) in game.codes.iter().enumerate() {
            let mv = find(&mut state, *code).context("a master game holds an illegal move")?.mv;
            if ply >= OPENING_PLIES {
                learn(&mut state, mv);
            }
            state.play(mv);
        }
    }
    Ok(())
}
