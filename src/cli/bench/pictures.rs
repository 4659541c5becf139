//! How long pictures take, from a game's state to the file's bytes.

use std::time::{Duration, Instant};

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use serde_json::{Value, json};

use super::server::statistics::{milliseconds, percentiles};
use crate::ai::deal_layout;
use crate::picture::{self, Picture, Style};
use crate::rules::{GAMES, Referee, Setup, Spec, Viewer};
use crate::session::{State, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// In pixels
    #[arg(long, default_value_t = 720, value_parser = clap::value_parser!(u16).range(160..=2_048))]
    width: u16,
    /// The length of each random game, unless it ends sooner. Each of its positions is drawn
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u16).range(..=2_000))]
    moves: u16,
}

pub fn run(arguments: &Arguments) -> Result<Value> {
    let mut report = json!({ "width": arguments.width });
    for spec in GAMES {
        report[spec.id] = measure(spec, arguments)?;
    }
    Ok(report)
}

fn measure(spec: &'static Spec, &Arguments { width, moves }: &Arguments) -> Result<Value> {
    let mut referee = Referee::new(spec, &Setup::default())?;
    referee.layouts_due().into_iter().try_for_each(|seat| referee.set_layout(seat, &deal_layout()))?;
    let picture = |referee: &Referee| {
        let style = Style { width: Some(width), ..Style::default() };
        Picture::new(referee.config(), State::of_position(referee, None), Status::Playing, style)
    };
    let (mut rng, mut times) = (Rng::seed_from_u64(1), Vec::new());
    let png = loop {
        let started = Instant::now();
        let png = picture::png(&picture(&referee))?;
        times.push(started.elapsed());
        let legal = if referee.outcome().is_none() && referee.ply() < moves.into() {
            referee.legal_moves()
        } else {
            Vec::new()
        };
        match legal.choose(&mut rng) {
            Some(text) => referee.play(text)?,
            None => break png,
        }
    };
    let started = Instant::now();
    let gif = picture::gif(&picture(&referee), referee.moments(Viewer::Omniscient), Duration::from_secs(1))?;
    Ok(json!({
        "moves": referee.ply(), "gif_ms": milliseconds(started.elapsed()), "gif_bytes": gif.len(),
        "png": percentiles(times), "png_bytes": png.len(),
    }))
}
