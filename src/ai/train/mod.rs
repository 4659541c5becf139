//! Makes the fitted weights: games of self-play, then a network and move priors fitted to them.

pub mod adam;
mod games;
mod network;
mod priors;
mod self_play;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::fitted::{Feature, Weights};
use super::search::{Scored, Searchable};
use super::{connect6, gomoku, junqi, morris, xiangqi};

/// An engine with a network.
pub trait Trainable: Searchable {
    const NETWORK: Weights;
    const FEATURES: usize;
    const HEADS: usize;
    /// How many kinds of game [`Trainable::start`] offers.
    const STARTS: usize;
    /// How many moves of a game are drawn at random before the search takes over.
    const RANDOM_MOVES: std::ops::Range<usize>;

    fn start(kind: usize) -> Self;

    /// A move of an opening, where the priors alone would give too little variety.
    fn scatter(&self, _rng: &mut super::Generator) -> Option<Self::Move> {
        None
    }

    /// As the mover sees them.
    fn features(&self) -> Vec<Feature>;

    fn head(&self) -> usize;

    /// The number of the same feature in the mirror image of a position.
    fn mirrored(number: usize) -> usize {
        number
    }

    /// The numbers of the broader features that this one shares weights with, so that rare ones learn too.
    fn families(number: usize) -> Vec<usize>;
}

/// An engine whose move scores are fitted too.
pub trait HasPriors: Trainable {
    const PRIORS: Weights;
    const TRAITS: usize;

    /// Adds the moves that the priors choose among.
    fn choices(&mut self, list: &mut Vec<Scored<Self::Move>>) {
        self.moves(list);
    }

    /// The numbers of each move's traits.
    fn traits(&self, moves: &[Self::Move]) -> Vec<Vec<usize>>;
}

#[derive(clap::Subcommand)]
pub enum Step {
    /// Play games against itself and append them to a file
    Play(self_play::Arguments),
    /// Fit the evaluation network to games
    Network(Fitting),
    /// Fit the move priors to games
    Priors(Fitting),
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

pub fn run(game: &str, step: &Step) -> Result<()> {
    match (game, step) {
        ("junqi", Step::Practise { out, games }) => {
            junqi::training::practise(*games).iter().try_for_each(|(file, weights)| save(out, file, weights))
        }
        ("junqi", _) => bail!("junqi learns by practise alone"),
        ("xiangqi", Step::Priors(fitting)) => fit_priors::<xiangqi::State>(fitting),
        ("gomoku", Step::Priors(fitting)) => fit_priors::<gomoku::State>(fitting),
        ("xiangqi", _) => run_for::<xiangqi::State, { xiangqi::WIDTH }>(step),
        ("gomoku", _) => run_for::<gomoku::State, { gomoku::WIDTH }>(step),
        ("connect6", _) => run_for::<connect6::State, { connect6::WIDTH }>(step),
        ("morris", _) => run_for::<morris::State, { morris::WIDTH }>(step),
        _ => bail!("{game} has no fitted weights"),
    }
}

fn run_for<T: Trainable, const WIDTH: usize>(step: &Step) -> Result<()> {
    match step {
        Step::Play(arguments) => self_play::run::<T>(arguments),
        Step::Network(fitting) => save(&fitting.out, &T::NETWORK, &network::fit::<T, WIDTH>(fitting)?),
        Step::Priors(_) => bail!("this game has no fitted priors"),
        Step::Practise { .. } => bail!("only junqi learns by practise"),
    }
}

fn fit_priors<T: HasPriors>(fitting: &Fitting) -> Result<()> {
    save(&fitting.out, &T::PRIORS, &priors::fit::<T>(fitting)?)
}

fn save(folder: &Path, file: &Weights, weights: &[i16]) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    let bytes: Vec<_> = weights.iter().flat_map(|weight| weight.to_le_bytes()).collect();
    Ok(std::fs::write(folder.join(file.name), bytes)?)
}
