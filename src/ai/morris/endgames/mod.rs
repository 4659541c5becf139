//! Endgame tables: the distance to the end of every position with empty hands, on the plain board, with flying
//! on and no draw rules.

mod files;
mod index;
mod solver;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Once, OnceLock};
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};

use self::index::{Index, Men};
use crate::ai::Stop;
use crate::ai::search::Context;
use crate::rules::morris::Position;
use crate::rules::morris::board::Layout;

pub const FEWEST_MEN: usize = 3;
pub const MOST_MEN: usize = 9;
/// Tables up to this many men a side take a moment, so they need no folder.
const BUILT_IN_MEN: usize = 4;
/// A search meets those tables from this many men a side.
const NEAR_BUILT_IN: u32 = 6;

static BUILT_IN: OnceLock<Tables> = OnceLock::new();
static MAPPED: OnceLock<Tables> = OnceLock::new();

/// 0 for a draw, or one more than the plies to the end: the mover wins an odd number and loses an even one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Value(u8);

impl Value {
    const DRAW: Self = Self(0);

    fn ending_in(plies: u8) -> Self {
        Self(plies.checked_add(1).expect("no ending takes 255 plies"))
    }

    pub fn plies(self) -> Option<u8> {
        self.0.checked_sub(1)
    }

    fn win(self) -> Option<u8> {
        self.plies().filter(|plies| plies % 2 == 1)
    }

    fn loss(self) -> Option<u8> {
        self.plies().filter(|plies| plies % 2 == 0)
    }
}

struct Table {
    index: Index,
    values: Box<dyn AsRef<[u8]> + Send + Sync>,
}

/// By the mover's men and the other side's. A table is never held without those that it leads to.
#[derive(Default)]
struct Tables([[Option<Table>; MOST_MEN + 1]; MOST_MEN + 1]);

/// The larger number first, in an order in which each needs only earlier ones.
pub fn materials(men: usize) -> impl Iterator<Item = [usize; 2]> {
    (FEWEST_MEN..=men).flat_map(|more| (FEWEST_MEN..=more).map(move |fewer| [more, fewer]))
}

/// With each side to move.
fn both_ways([more, fewer]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    std::iter::once([more, fewer]).chain((more != fewer).then_some([fewer, more]))
}

/// The size of a material's tables.
pub fn bytes(material: [usize; 2]) -> u64 {
    both_ways(material).map(|[own, other]| Index::new(own, other).slots() as u64).sum()
}

impl Tables {
    fn get(&self, men: Men) -> Option<Value> {
        let [own, other] = men.map(|men| men.count_ones() as usize);
        let table = self.0.get(own)?.get(other)?.as_ref()?;
        (*table.values).as_ref().get(table.index.slot(men)).copied().map(Value)
    }

    fn add(&mut self, [own, other]: [usize; 2], values: impl AsRef<[u8]> + Send + Sync + 'static) {
        self.0[own][other] = Some(Table { index: Index::new(own, other), values: Box::new(values) });
    }

    fn solve(&self, material: [usize; 2]) -> impl Iterator<Item = ([usize; 2], Vec<u8>)> + use<> {
        // The only positions with no table are those with two men left.
        both_ways(material).zip(solver::solve(material, |men| self.get(men).unwrap_or(Value::ending_in(0))))
    }

    fn in_memory(men: usize) -> Self {
        let mut tables = Self::default();
        materials(men).for_each(|material| tables.solve(material).for_each(|(men, values)| tables.add(men, values)));
        tables
    }

    fn map(&mut self, folder: &Path, material: [usize; 2]) -> Result<()> {
        both_ways(material).try_for_each(|men| files::read(folder, men).map(|values| self.add(men, values)))
    }
}

/// Builds the tables of up to `men` a side that `folder` lacks or holds damaged. Tells `done` of each, and if it is new.
pub fn build(folder: &Path, men: usize, mut done: impl FnMut([usize; 2], bool)) -> Result<()> {
    let lock = std::fs::create_dir_all(folder).and_then(|()| std::fs::File::create(folder.join("lock")));
    let lock = lock.with_context(|| format!("cannot write to {}", folder.display()))?;
    ensure!(lock.try_lock().is_ok(), "another process is building tables in {}", folder.display());
    let mut tables = Tables::default();
    for material in materials(men) {
        let is_new = tables.map(folder, material).is_err();
        if is_new {
            tables.solve(material).try_for_each(|(men, values)| files::write(folder, men, &values))?;
            tables.map(folder, material)?;
        }
        done(material, is_new);
    }
    Ok(())
}

/// Checks the folder's tables, as far as its build has come, and has every later search use them.
pub fn map(folder: &Path) -> Result<()> {
    let mut tables = Tables::default();
    for material in materials(MOST_MEN) {
        if material[0] > BUILT_IN_MEN && !both_ways(material).all(|men| files::path(folder, men).exists()) {
            break;
        }
        tables.map(folder, material)?;
    }
    _ = MAPPED.set(tables);
    Ok(())
}

/// The tables that one search may use.
#[derive(Clone, Copy)]
pub struct Endgames(Option<&'static Tables>);

impl Endgames {
    pub const NONE: Self = Self(None);

    /// Builds them if no thread has yet.
    pub fn built_in() -> Self {
        Self(Some(BUILT_IN.get_or_init(|| Tables::in_memory(BUILT_IN_MEN))))
    }

    /// Depends on the position alone, so that a seed gives one answer. Fails if the search cannot wait for the tables.
    pub fn for_search(position: &Position, context: &Context) -> Result<Self, Stop> {
        const PAUSE: Duration = Duration::from_millis(1);
        let men = position.total(0).max(position.total(1));
        if !position.flying_allowed || position.rule.layout() != Layout::Plain {
            return Ok(Self::NONE);
        } else if let Some(tables) = MAPPED.get() {
            return Ok(Self(Some(tables)));
        } else if men <= NEAR_BUILT_IN + 1 {
            start_building();
        }
        if men > NEAR_BUILT_IN {
            return Ok(Self::NONE);
        }
        for _ in 0..context.plan.time.as_millis() / (2 * PAUSE).as_millis() {
            if BUILT_IN.get().is_some() || context.monitor.interruption().is_some() {
                break;
            }
            std::thread::sleep(PAUSE);
        }
        BUILT_IN
            .get()
            .map(|tables| Self(Some(tables)))
            .ok_or_else(|| context.monitor.interruption().unwrap_or(Stop::Time))
    }

    pub fn look_up(self, position: &Position) -> Option<Value> {
        let tables = self.0.filter(|_| position.in_hand == [0, 0])?;
        tables.get([position.men[position.turn], position.men[1 - position.turn]])
    }
}

fn start_building() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let builder = std::thread::Builder::new().name("morris-tables".into());
        // If no thread can be had, searches do without.
        _ = builder.spawn(Endgames::built_in);
    });
}
