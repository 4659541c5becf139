//! The puzzles and the explorer that a server has for each game: an operator's own, or else those that ship with it.

use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::explorer::Explorer;
use super::puzzles::Collection;
use crate::rules::Spec;

static PUZZLES: LazyLock<Vec<Collection>> = LazyLock::new(|| {
    let files = [
        include_str!("data/xiangqi-puzzles.jsonl"),
        include_str!("data/gomoku-puzzles.jsonl"),
        include_str!("data/connect6-puzzles.jsonl"),
        include_str!("data/morris-puzzles.jsonl"),
    ];
    files.map(|text| Collection::read(text).expect("the shipped puzzles are well formed")).into()
});

static EXPLORERS: LazyLock<Vec<Explorer>> = LazyLock::new(|| {
    vec![Explorer::read(include_bytes!("data/xiangqi.explorer").into()).expect("the shipped explorer is well formed")]
});

#[derive(Default)]
pub struct Library {
    puzzles: Vec<Collection>,
    explorers: Vec<Explorer>,
}

impl Library {
    pub fn open(puzzles: &[PathBuf], explorers: &[PathBuf]) -> Result<Self> {
        let puzzles = read_each(puzzles, |bytes| Collection::read(str::from_utf8(&bytes)?)?.checked())?;
        let explorers = read_each(explorers, |bytes| Explorer::read(bytes.into()))?;
        ensure!(puzzles.iter().map(|it| it.spec.id).all_unique(), "give one file of puzzles for each game");
        ensure!(explorers.iter().map(|it| it.spec.id).all_unique(), "give one explorer for each game");
        Ok(Self { puzzles, explorers })
    }

    pub fn puzzles(&self, spec: &Spec) -> Option<&Collection> {
        self.puzzles.iter().chain(&*PUZZLES).find(|collection| collection.spec.id == spec.id)
    }

    pub fn explorer(&self, spec: &Spec) -> Option<&Explorer> {
        self.explorers.iter().chain(&*EXPLORERS).find(|explorer| explorer.spec.id == spec.id)
    }
}

fn read_each<T>(paths: &[PathBuf], parse: impl Fn(Vec<u8>) -> Result<T>) -> Result<Vec<T>> {
    let read = |path: &PathBuf| parse(std::fs::read(path)?);
    paths.iter().map(|path| read(path).with_context(|| format!("cannot use {}", path.display()))).collect()
}

#[test]
fn every_open_game_ships_500_puzzles_whose_lines_are_legal() {
    for spec in crate::rules::GAMES.into_iter().filter(|spec| !spec.private_moves) {
        let collection = Library::default().puzzles(spec).cloned().unwrap().checked().unwrap();
        assert!(collection.puzzles.len() >= 500, "{} has {}", spec.id, collection.puzzles.len());
    }
}
