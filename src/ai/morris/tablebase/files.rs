//! The files of a folder of tables. Each is a signature, the CRC-32 of its name and contents (little-endian), and the
//! contents.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use memmap2::Mmap;

use super::packed::Volume;
use super::subspace::Subspace;

const CHECKSUM: usize = size_of::<u32>();

pub struct TableFile {
    folder: PathBuf,
    name: String,
    signature: &'static [u8],
}

pub struct Mapped {
    map: Mmap,
    header: usize,
}

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &self.map[self.header..]
    }
}

impl TableFile {
    /// It holds a [`Value`](super::Value) for each slot.
    pub fn plain(folder: &Path, subspace: Subspace) -> Self {
        Self { folder: folder.into(), name: subspace.to_string(), signature: b"Qiyuan Morris table 1\n" }
    }

    pub fn packed(folder: &Path, volume: Volume) -> Self {
        Self { folder: folder.into(), name: format!("morris-{volume}.bin"), signature: PACKED }
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    fn header(&self, mut contents: impl BufRead) -> std::io::Result<Vec<u8>> {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(self.name.as_bytes());
        while let bytes @ [_, ..] = contents.fill_buf()? {
            let length = bytes.len();
            checksum.update(bytes);
            contents.consume(length);
        }
        Ok([self.signature, &checksum.finalize().to_le_bytes()].concat())
    }

    /// The file appears whole or not at all.
    pub fn write(&self, contents: &[u8]) -> Result<()> {
        let (path, draft) = (self.path(), self.path().with_extension("part"));
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(&self.header(contents)?)?;
            file.write_all(contents)?;
            file.sync_all()?;
            std::fs::rename(&draft, &path)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn read(&self) -> Result<Mapped> {
        let read = || {
            let (file, mut found) = (File::open(self.path())?, Vec::new());
            // Read apart from the mapping, so that only the pages that are asked for become resident.
            let mut reader = BufReader::with_capacity(1 << 18, &file);
            let header = reader.by_ref().take((self.signature.len() + CHECKSUM) as u64).read_to_end(&mut found)?;
            ensure!(found == self.header(reader)?, "its checksum is wrong; run qiyuan tables to build it again");
            // Mapped, so that the tables take no memory of the process's own and all processes share one copy.
            // SAFETY: the file must not change while it is mapped. `write` only ever replaces a file by renaming, which
            // leaves a mapping as it was, and the docs tell operators to do the same.
            #[allow(unsafe_code)]
            let map = unsafe { Mmap::map(&file) }?;
            Ok(Mapped { map, header })
        };
        read().with_context(|| format!("cannot use {}", self.path().display()))
    }
}

const PACKED: &[u8] = b"Qiyuan Morris packed 1\n";

/// The contents of a packed file that is part of the program.
pub fn embedded(file: &'static [u8]) -> &'static [u8] {
    &file[PACKED.len() + CHECKSUM..]
}
