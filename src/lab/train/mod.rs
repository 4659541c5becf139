//! Makes the fitted weights: games of self-play, then a network and a policy fitted to them.

mod games;
mod network;
mod policy;
mod self_play;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::ai::training::{HasPolicy, Reinforcement, Trainable, Trainer};
use crate::ai::weights::Weights;

#[derive(clap::Subcommand)]
pub enum Step {
    /// Play games against itself and append them to a file
    Play(self_play::Arguments),
    /// Fit the evaluation network to games
    Network(Fitting),
    /// Fit the policy to games
    #[command(alias = "priors")]
    Policy(Fitting),
    /// Improve Junqi's weights while playing against itself
    Practise {
        /// The folder for the weights
        #[arg(long)]
        out: PathBuf,
        #[arg(long, default_value_t = 50_000, value_parser = clap::value_parser!(u32).range(1..))]
        games: u32,
    },
}

#[derive(clap::Args)]
pub struct Fitting {
    /// Files of games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The folder for the weights
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 8)]
    epochs: usize,
    /// How much a game's result counts beside the search's score, from 0 to 1
    #[arg(long, default_value_t = 0.25)]
    result_share: f32,
    /// How much each next search's score counts beside a position's own, from 0 to 1
    #[arg(long, default_value_t = 0.0)]
    lambda: f32,
}

impl Trainer for Step {
    fn network<T: Trainable, const WIDTH: usize>(&self) -> Result<()> {
        match self {
            Self::Play(arguments) => self_play::run::<T>(arguments),
            Self::Network(fitting) => save(&fitting.out, &T::NETWORK, &network::fit::<T, WIDTH>(fitting)?),
            Self::Policy(_) => bail!("this game has no fitted policy"),
            Self::Practise { .. } => bail!("this game learns from files of games, not by practise"),
        }
    }

    fn network_and_policy<T: HasPolicy, const WIDTH: usize>(&self) -> Result<()> {
        match self {
            Self::Policy(fitting) => save(&fitting.out, &T::POLICY, &policy::fit::<T>(fitting)?),
            _ => self.network::<T, WIDTH>(),
        }
    }

    fn by_reinforcement(&self, learn: Reinforcement) -> Result<()> {
        let Self::Practise { out, games } = self else { bail!("this game learns by practise alone") };
        learn(*games).iter().try_for_each(|(file, weights)| save(out, file, weights))
    }
}

fn save(folder: &Path, file: &Weights, weights: &[i16]) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    let bytes: Vec<_> = weights.iter().flat_map(|weight| weight.to_le_bytes()).collect();
    Ok(std::fs::write(folder.join(file.name), bytes)?)
}
