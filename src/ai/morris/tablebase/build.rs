//! Builds a folder of tables, from wherever an earlier build stopped.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::files::TableFile;
use super::index::Table;
use super::packed::{self, Volume};
use super::solver;
use super::subspace::{MOST_MEN, PLACEMENTS, Subspace};

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Plain tables for empty hands and up to this many men a side.
    Endgames(usize),
    /// The whole game, packed. Plain tables are only a means to it.
    Solution,
}

pub enum Step {
    Solve(Vec<Subspace>),
    Pack(Volume),
}

pub struct Estimate {
    pub time: Duration,
    /// Bytes, at the peak.
    pub memory: u64,
    pub disk: u64,
    /// Bytes that stay on the disk.
    pub files: u64,
}

pub struct Build {
    goal: Goal,
    folder: PathBuf,
    /// Where the plain tables go.
    work: PathBuf,
    threads: usize,
    steps: Vec<Step>,
    _lock: File,
}

impl Goal {
    fn steps(self) -> Vec<Step> {
        let moving = |men| solver::moving_groups(men).map(Step::Solve);
        let Self::Endgames(men) = self else {
            let placing = |ply| {
                let complete = Volume::ALL.into_iter().filter(move |volume| volume.plies().start == ply);
                let unsolved = Subspace::at(ply).filter(|subspace| !subspace.is_moving());
                unsolved.map(|subspace| Step::Solve(vec![subspace])).chain(complete.map(Step::Pack))
            };
            return moving(MOST_MEN).chain((0..=PLACEMENTS).rev().flat_map(placing)).collect();
        };
        moving(men).collect()
    }
}

impl Step {
    fn reads(&self) -> Vec<Subspace> {
        match self {
            Self::Solve(group) => group.iter().copied().flat_map(solver::needs).collect(),
            Self::Pack(volume) => volume.subspaces().collect(),
        }
    }

    /// On one core of the machine that `docs/performance.md` describes.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(match self {
            Self::Solve(group) if group[0].is_moving() => 180 * slots(group),
            Self::Solve(group) => 110 * slots(group),
            Self::Pack(_) => 7 * slots(&self.reads()),
        })
    }

    fn bytes(&self) -> u64 {
        match self {
            Self::Solve(group) => slots(group),
            Self::Pack(volume) => volume.expected_bytes(),
        }
    }

    fn memory(&self) -> u64 {
        match self {
            Self::Solve(group) => solver::memory(group),
            Self::Pack(_) => self.bytes(),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solve(group) => group[0].fmt(f),
            Self::Pack(volume) => write!(f, "the {volume} file"),
        }
    }
}

fn slots(subspaces: &[Subspace]) -> u64 {
    subspaces.iter().map(|subspace| subspace.index().slots() as u64).sum()
}

impl Build {
    /// Finds what `folder` lacks or holds damaged, and what that takes.
    pub fn plan(folder: &Path, goal: Goal, threads: usize) -> Result<Self> {
        let work = if goal == Goal::Solution { folder.join("work") } else { folder.into() };
        let lock = std::fs::create_dir_all(&work).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.with_context(|| format!("cannot write to {}", folder.display()))?;
        ensure!(lock.try_lock().is_ok(), "another process is building tables in {}", folder.display());
        let (mut steps, mut wanted) = (Vec::new(), HashSet::new());
        for step in goal.steps().into_iter().rev() {
            let is_due = match &step {
                Step::Pack(volume) => TableFile::packed(folder, *volume).read().is_err(),
                Step::Solve(group) => group.iter().any(|subspace| {
                    (goal != Goal::Solution || wanted.contains(subspace))
                        && TableFile::plain(&work, *subspace).read().is_err()
                }),
            };
            if is_due {
                wanted.extend(step.reads());
                steps.push(step);
            }
        }
        steps.reverse();
        Ok(Self { goal, folder: folder.into(), work, threads, steps, _lock: lock })
    }

    /// By step: the plain tables that nothing needs after it.
    fn spent(&self) -> Vec<Vec<Subspace>> {
        let reads =
            self.steps.iter().enumerate().flat_map(|(at, step)| step.reads().into_iter().map(move |it| (it, at)));
        let mut spent = vec![Vec::new(); self.steps.len()];
        if self.goal == Goal::Solution {
            reads.collect::<HashMap<_, _>>().into_iter().for_each(|(subspace, last)| spent[last].push(subspace));
        }
        spent
    }

    /// Beyond what the folder holds already.
    pub fn estimate(&self) -> Estimate {
        let (mut held, mut disk) = (0_u64, 0);
        for (step, spent) in self.steps.iter().zip(self.spent()) {
            disk = disk.max(held + step.bytes());
            held = (held + step.bytes()).saturating_sub(slots(&spent));
        }
        let is_kept = |step: &&Step| self.goal != Goal::Solution || matches!(step, Step::Pack(_));
        let files = self.steps.iter().filter(is_kept).map(Step::bytes).sum();
        let time = self.steps.iter().map(Step::time).sum::<Duration>() / self.threads as u32;
        Estimate { time, memory: self.steps.iter().map(Step::memory).max().unwrap_or(0), disk, files }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Tells `done` of each step.
    pub fn run(&self, mut done: impl FnMut(&Step)) -> Result<()> {
        for (step, spent) in self.steps.iter().zip(self.spent()) {
            self.take(step)?;
            // What cannot be removed only takes room.
            for subspace in spent {
                _ = std::fs::remove_file(TableFile::plain(&self.work, subspace).path());
            }
            done(step);
        }
        if self.goal == Goal::Solution {
            std::fs::remove_dir_all(&self.work).with_context(|| format!("cannot remove {}", self.work.display()))?;
        }
        Ok(())
    }

    fn take(&self, step: &Step) -> Result<()> {
        let read = |subspace| Ok((subspace, TableFile::plain(&self.work, subspace).read()?));
        let solved: HashMap<_, _> = step.reads().into_iter().map(read).collect::<Result<_>>()?;
        let table = |subspace: Subspace| Table { index: subspace.index(), values: solved[&subspace].as_ref() };
        match step {
            Step::Solve(group) => (group.iter().zip(solver::solve(group, self.threads, table)))
                .try_for_each(|(subspace, values)| TableFile::plain(&self.work, *subspace).write(&values)),
            Step::Pack(volume) => {
                let tables = volume.subspaces().map(|subspace| (subspace, table(subspace)));
                TableFile::packed(&self.folder, *volume).write(&packed::pack(tables, self.threads)?)
            }
        }
    }
}
