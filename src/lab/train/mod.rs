//! Makes the fitted weights: games of self-play, then a network and a policy fitted to them.

mod book;
mod comparison;
mod dataset;
mod factorised;
mod games;
mod masters;
mod model;
mod network;
mod policy;
mod policy_model;
mod positions;
mod regularisation;
mod self_play;
mod spatial;
mod vectors;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use self::dataset::Dataset;
use self::masters::Masters;
use self::regularisation::Regularisation;
use crate::ai::training::{HasFeatures, HasPolicy, Practice, Spatial, Trainable, Trainer};
use crate::ai::weights::Weights;
use crate::rules::Spec;

#[derive(clap::Subcommand)]
pub enum Step {
    /// Play games against itself and append them to a file
    Play(self_play::Arguments),
    /// Fit the evaluation network to games
    Network(Fitting),
    /// Fit the policy to games
    #[command(alias = "priors")]
    Policy(Fitting),
    /// Make an opening book
    Book(book::Arguments),
    /// Improve Junqi's weights while playing against itself
    Practise {
        /// The folder for the weights
        #[arg(long)]
        out: PathBuf,
        #[arg(long, default_value_t = 50_000, value_parser = clap::value_parser!(u32).range(1..))]
        games: u32,
        /// The share of the usual learning rate
        #[arg(long, default_value_t = 1.0)]
        rate: f32,
        /// Games played at once
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=256))]
        jobs: u32,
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
    /// A file of weights to go on from. A network may be smaller than the engine's
    #[arg(long)]
    from: Option<PathBuf>,
    /// Games by strong players, as lines of moves for the arena. Their moves are learnt too
    #[arg(long)]
    masters: Option<PathBuf>,
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The learning rate, as a share of the usual one
    #[arg(long, default_value_t = 1.0, value_parser = share)]
    rate: f32,
    /// How much a game's result counts beside the search's score, from 0 to 1
    #[arg(long, default_value_t = 0.25, value_parser = share)]
    result_share: f32,
    /// How much each next search's score counts beside a position's own, from 0 to 1
    #[arg(long, default_value_t = 0.0, value_parser = share)]
    lambda: f32,
    #[command(flatten, next_help_heading = "For Xiangqi's or Morris's network")]
    regularisation: Regularisation,
}

fn share(text: &str) -> Result<f32> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).context("give a number from 0 to 1")
}

/// Returns the quantised weights.
type Fit = fn(&Fitting, &Dataset, Masters) -> Result<Vec<i16>>;

impl Fitting {
    fn run<T: Trainable>(&self, spec: &'static Spec, file: &Weights, fit: Fit) -> Result<()> {
        make_folder(&self.out)?;
        let dataset = Dataset::open::<T>(self)?;
        let masters = self.masters.as_deref().map_or(Ok(Masters::default()), |path| Masters::read::<T>(spec, path))?;
        let mut data = dataset.description();
        if !masters.training.is_empty() {
            data += &format!(" and the moves of {} master games", masters.training.len());
        }
        let origin = if self.from.is_some() { ", going on from earlier weights" } else { "" };
        save(&self.out, file, &fit(self, &dataset, masters)?, &(data + origin))
    }

    /// Hands the shape and weights of `--from` to `inherit`. Returns whether there are any.
    fn go_on(&self, file: &Weights, inherit: impl FnOnce(&[usize], &[i16]) -> Result<()>) -> Result<bool> {
        let Some(path) = &self.from else { return Ok(false) };
        let read = || {
            let (header, weights) = file.decode_any_shape(&std::fs::read(path)?)?;
            inherit(&header.shape, &weights)
        };
        read().map(|()| true).with_context(|| format!("cannot go on from {}", path.display()))
    }
}

pub fn run(spec: &'static Spec, variant: Option<&str>, step: &Step) -> Result<()> {
    let variant = spec.configure(variant, &Default::default())?.variant;
    crate::ai::train(spec, &Job { spec, variant, step })
}

struct Job<'a> {
    spec: &'static Spec,
    variant: &'static str,
    step: &'a Step,
}

impl Job<'_> {
    fn run<T: Trainable>(&self, network: Fit, policy: Option<(Weights, Fit)>) -> Result<()> {
        match (self.step, policy) {
            (Step::Play(arguments), _) => self_play::run::<T>(self.spec, arguments),
            (Step::Network(fitting), _) => fitting.run::<T>(self.spec, &T::NETWORK, network),
            (Step::Book(arguments), _) => book::run(self.spec, arguments),
            (Step::Policy(fitting), Some((file, fit))) => fitting.run::<T>(self.spec, &file, fit),
            (Step::Policy(_), None) => bail!("{} has no fitted policy", self.spec.id),
            (Step::Practise { .. }, _) => bail!("{} learns from files of games, not by practise", self.spec.id),
        }
    }
}

impl Trainer for Job<'_> {
    fn variant(&self) -> &str {
        self.variant
    }

    fn network<T: HasFeatures, const WIDTH: usize>(&self) -> Result<()> {
        self.run::<T>(network::fit::<T, WIDTH>, None)
    }

    fn network_and_policy<T: HasFeatures + HasPolicy, const WIDTH: usize>(&self) -> Result<()> {
        self.run::<T>(network::fit::<T, WIDTH>, Some((T::POLICY, policy::fit::<T>)))
    }

    fn spatial_network<T: Spatial>(&self) -> Result<()> {
        self.run::<T>(spatial::fit::<T>, None)
    }

    fn spatial_network_and_policy<T: Spatial + HasPolicy>(&self) -> Result<()> {
        self.run::<T>(spatial::fit::<T>, Some((T::POLICY, policy::fit::<T>)))
    }

    fn by_reinforcement(&self, file: Weights, learn: fn(&Practice) -> Result<()>) -> Result<()> {
        let &Step::Practise { ref out, games, rate, jobs } = self.step else {
            bail!("{} learns by practise alone", self.spec.id)
        };
        make_folder(out)?;
        let save = |weights: &[i16], games: u32| {
            save(out, &file, weights, &format!("{games} self-play games, going on from earlier weights"))
        };
        learn(&Practice { games, rate, jobs, save: &save })
    }
}

/// Before the work, so that none is lost for want of it.
fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

/// Replaces the file at once, since self-play may be about to read it.
fn save(folder: &Path, file: &Weights, weights: &[i16], data: &str) -> Result<()> {
    let (path, draft) = (folder.join(file.file_name()), folder.join(file.file_name() + ".new"));
    (std::fs::write(&draft, file.encode(weights, data)).and_then(|()| std::fs::rename(&draft, &path)))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// One of `count` parts of nearly equal size.
fn part<T>(all: &[T], index: usize, count: usize) -> &[T] {
    &all[all.len() * index / count..all.len() * (index + 1) / count]
}

#[derive(Default)]
struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    fn add(&mut self, value: f32) {
        (self.sum, self.count) = (self.sum + f64::from(value), self.count + 1);
    }
}

impl FromIterator<f32> for Mean {
    fn from_iter<I: IntoIterator<Item = f32>>(values: I) -> Self {
        let mut mean = Self::default();
        values.into_iter().for_each(|value| mean.add(value));
        mean
    }
}

impl std::fmt::Display for Mean {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.count == 0 { f.write_str("unknown") } else { write!(f, "{:.6}", self.sum / self.count as f64) }
    }
}
