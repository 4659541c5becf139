//! A folder of tables, with a file for each: `5v4` is five men to move against four.
//!
//! A file is [`SIGNATURE`], the CRC-32 of its name and values (little-endian), and a [`Value`](super::Value) for each slot.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use memmap2::Mmap;

const SIGNATURE: &[u8] = b"Qiyuan Morris table 1\n";
const HEADER: usize = SIGNATURE.len() + size_of::<u32>();

pub struct Mapped(Mmap);

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &self.0[HEADER..]
    }
}

fn name([own, other]: [usize; 2]) -> String {
    format!("{own}v{other}")
}

pub fn path(folder: &Path, men: [usize; 2]) -> PathBuf {
    folder.join(name(men))
}

fn header(men: [usize; 2], values: &[u8]) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(name(men).as_bytes());
    checksum.update(values);
    [SIGNATURE, &checksum.finalize().to_le_bytes()].concat()
}

/// The file appears whole or not at all.
pub fn write(folder: &Path, men: [usize; 2], values: &[u8]) -> Result<()> {
    let (path, draft) = (path(folder, men), path(folder, men).with_extension("part"));
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(&header(men, values))?;
        file.write_all(values)?;
        file.sync_all()?;
        std::fs::rename(&draft, &path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn read(folder: &Path, men: [usize; 2]) -> Result<Mapped> {
    let path = path(folder, men);
    let read = || {
        // Mapped, so that the tables take no memory of the process's own and all processes share one copy.
        // SAFETY: the file must not change while it is mapped. `write` only ever replaces a file by renaming, which
        // leaves a mapping as it was, and the docs tell operators to do the same.
        #[allow(unsafe_code)]
        let map = unsafe { Mmap::map(&File::open(&path)?) }?;
        let is_whole = map.split_at_checked(HEADER).is_some_and(|(found, values)| found == header(men, values));
        ensure!(is_whole, "its checksum is wrong; run qiyuan tables to build it again");
        Ok(Mapped(map))
    };
    read().with_context(|| format!("cannot use {}", path.display()))
}
