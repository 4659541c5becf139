//! The plain tables: a byte for each position with empty hands, which is quick enough to ask at every node of a search.

use std::path::Path;
use std::sync::{Once, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::files::TableFile;
use super::index::{Index, Table};
use super::subspace::{MOST_MEN, Subspace};
use super::{Probe, Value, solver};
use crate::ai::Stop;
use crate::ai::search::Context;
use crate::rules::morris::Position;
use crate::rules::morris::board::Layout;

/// Tables up to this many men a side take a moment, so they need no folder.
const BUILT_IN_MEN: usize = 4;
/// A search meets those tables from this many men a side.
const NEAR_BUILT_IN: u32 = 6;

static BUILT_IN: OnceLock<Tables> = OnceLock::new();
static MAPPED: OnceLock<Tables> = OnceLock::new();

type Values = Box<dyn AsRef<[u8]> + Send + Sync>;

/// By the mover's men and the other side's. A table is never held without those that it leads to.
#[derive(Default)]
pub struct Tables([[Option<(Index, Values)>; MOST_MEN + 1]; MOST_MEN + 1]);

impl Tables {
    pub fn get(&self, [own, other]: [usize; 2]) -> Option<Table<'_>> {
        let (index, values) = self.0.get(own)?.get(other)?.as_ref()?;
        Some(Table { index: *index, values: (**values).as_ref() })
    }

    fn add(&mut self, subspace: Subspace, values: impl AsRef<[u8]> + Send + Sync + 'static) {
        self.0[subspace.men[0]][subspace.men[1]] = Some((subspace.index(), Box::new(values)));
    }

    pub fn built_in() -> &'static Self {
        BUILT_IN.get_or_init(|| {
            let mut tables = Self::default();
            for group in solver::moving_groups(BUILT_IN_MEN) {
                let values = solver::solve(&group, 1, |earlier| tables.get(earlier.men).expect("they come in order"));
                group.into_iter().zip(values).for_each(|(subspace, values)| tables.add(subspace, values));
            }
            tables
        })
    }

    pub fn exist(folder: &Path) -> bool {
        TableFile::plain(folder, Subspace::moving([BUILT_IN_MEN; 2])).path().exists()
    }

    /// Checks the folder's tables, as far as its build has come.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut tables = Self::default();
        for group in solver::moving_groups(MOST_MEN) {
            let files: Vec<_> = group.iter().map(|subspace| TableFile::plain(folder, *subspace)).collect();
            if group[0].men[0] > BUILT_IN_MEN && !files.iter().all(|file| file.path().exists()) {
                break;
            }
            for (subspace, file) in group.into_iter().zip(files) {
                tables.add(subspace, file.read()?);
            }
        }
        Ok(tables)
    }

    /// Has every later search use them.
    pub fn adopt(self) {
        _ = MAPPED.set(self);
    }
}

/// The tables that one search may use.
#[derive(Clone, Copy)]
pub struct Endgames(Option<&'static Tables>);

impl Endgames {
    pub const NONE: Self = Self(None);

    /// Builds them if no thread has yet.
    pub fn built_in() -> Self {
        Self(Some(Tables::built_in()))
    }

    /// Depends on the position alone, so that a seed gives one answer. Fails if the search cannot wait for the tables.
    pub fn for_search(position: &Position, context: &Context) -> Result<Self, Stop> {
        const PAUSE: Duration = Duration::from_millis(1);
        let men = position.total(0).max(position.total(1));
        if !position.flying_allowed || position.rule.layout() != Layout::Plain {
            return Ok(Self::NONE);
        } else if let Some(tables) = MAPPED.get() {
            return Ok(Self(Some(tables)));
        } else if Probe::of_mapped().is_whole() && Subspace::of(position).is_some() {
            // The solution has the answer, with no wait.
            return Ok(Self::NONE);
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
        let (tables, men) = (self.0.filter(|_| position.in_hand == [0, 0])?, position.mover_first());
        let Table { index, values } = tables.get(men.map(|men| men.count_ones() as usize))?;
        values.get(index.slot(men)).copied().map(Value)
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
