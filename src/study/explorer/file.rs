//! An explorer's file, which is searched as it lies. It holds counts, and no game can be read back from it.
//!
//! A line of magic and a line of JSON come first. Then come each move's key in 6 bytes, sorted; the number of each one's
//! tally; and the distinct tallies. Numbers have 4 bytes, the low one first.

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use indexmap::IndexSet;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::folding::Folding;
use crate::rules::{Outcome, Reason, Referee, Spec, find_game};

const MAGIC: &[u8] = b"Qiyuan explorer 1\n";

type Key = [u8; 6];
/// The first seat's wins, the second's, draws, and games with no result.
pub type Tally = [u32; 4];

#[derive(Serialize, Deserialize)]
struct Header {
    game: String,
    source: String,
    games: usize,
    moves: usize,
    tallies: usize,
    crc32: u32,
}

fn shortened(key: u64) -> Key {
    std::array::from_fn(|index| key.to_be_bytes()[index])
}

pub struct Explorer {
    pub spec: &'static Spec,
    pub source: String,
    bytes: Cow<'static, [u8]>,
    keys_at: usize,
    moves: usize,
}

impl Explorer {
    pub fn read(bytes: Cow<'static, [u8]>) -> Result<Self> {
        let rest = bytes.strip_prefix(MAGIC).context("it is not a file that `qiyuan explorer` wrote")?;
        let (header, body) = rest.split_at(memchr::memchr(b'\n', rest).map_or(0, |end| end + 1));
        let Header { game, source, moves, tallies, crc32, .. } = serde_json::from_slice(header)?;
        let length = moves as u128 * (size_of::<Key>() as u128 + 4) + tallies as u128 * size_of::<Tally>() as u128;
        ensure!(body.len() as u128 == length, "it is cut short, or has bytes to spare");
        // One that is compiled in cannot have been damaged, and is left on the disk until it is needed.
        ensure!(matches!(bytes, Cow::Borrowed(_)) || crc32fast::hash(body) == crc32, "it is damaged");
        Ok(Self { spec: find_game(&game)?, source, keys_at: bytes.len() - body.len(), moves, bytes })
    }

    pub(super) fn tally(&self, key: u64) -> Option<Tally> {
        let (keys, numbers) = self.bytes[self.keys_at..].split_at(self.moves * size_of::<Key>());
        let (numbers, tallies) = numbers.as_chunks::<4>().0.split_at(self.moves);
        let number = u32::from_le_bytes(numbers[keys.as_chunks().0.binary_search(&shortened(key)).ok()?]);
        Some(tallies.as_chunks().0.get(number as usize)?.map(u32::from_le_bytes))
    }
}

pub struct Builder {
    spec: &'static Spec,
    plies: usize,
    games: usize,
    tallies: HashMap<Key, Tally>,
}

impl Builder {
    /// It counts the first `plies` of each game.
    pub fn new(spec: &'static Spec, plies: usize) -> Result<Self> {
        ensure!(!spec.private_moves, "{} has hidden pieces, and so no explorer", spec.id);
        Ok(Self { spec, plies, games: 0, tallies: HashMap::new() })
    }

    /// A move counts once for each game, however often its position comes round.
    pub fn add(&mut self, game: &Referee, result: Option<&Outcome>) {
        let column = match result.filter(|result| result.reason != Reason::Aborted).map(|it| it.winners.first()) {
            Some(Some(winner)) => usize::from(*winner != game.seats()[0]),
            Some(None) => 2,
            None => 3,
        };
        let (folding, mut then) = (Folding::new(game.config()), game.rewound(0));
        let keys = game.moves().iter().take(self.plies).map_while(|text| {
            let key = folding.key(&folding.position(&then), &then, text);
            then.replay(text).ok().map(|()| shortened(key))
        });
        keys.unique().for_each(|key| self.tallies.entry(key).or_default()[column] += 1);
        self.games += 1;
    }

    pub fn finish(self, source: &str) -> Vec<u8> {
        let (keys, tallies): (Vec<Key>, Vec<Tally>) = self.tallies.into_iter().sorted().unzip();
        let distinct: IndexSet<Tally> = tallies.iter().copied().sorted_by_key(|it| it.iter().sum::<u32>()).collect();
        let numbers = tallies.iter().filter_map(|tally| Some(distinct.get_index_of(tally)? as u32));
        let mut body = keys.concat();
        body.extend(numbers.chain(distinct.iter().copied().flatten()).flat_map(u32::to_le_bytes));
        let (game, source, crc32) = (self.spec.id.into(), source.into(), crc32fast::hash(&body));
        let header = Header { game, source, games: self.games, moves: keys.len(), tallies: distinct.len(), crc32 };
        [MAGIC, format!("{}\n", serde_json::json!(header)).as_bytes(), &body].concat()
    }
}
