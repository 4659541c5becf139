//! Files of self-play games, at about five bytes a position.
//!
//! After a line that names the game, each game is a frame between zero bytes: Postcard with a CRC-32, in COBS. So any
//! number of processes can append, and a frame that a kill cut short spoils no other.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

const SIGNATURE: &str = "Qiyuan games 1 ";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// The kind of game, as the engine numbers them.
    pub start: usize,
    /// `None` for the usual start.
    pub position: Option<String>,
    /// 1, 0 or -1, for the side that moves first.
    pub result: i32,
    /// Each move's code, with the search's score unless the move was drawn at random.
    pub moves: Vec<(u32, Option<i32>)>,
}

impl Game {
    /// How many were searched.
    pub fn positions(&self) -> u64 {
        self.moves.iter().filter(|(_, score)| score.is_some()).count() as u64
    }

    fn encode(&self) -> Result<Vec<u8>> {
        let body = postcard::to_stdvec(self)?;
        Ok([vec![0], postcard::to_stdvec_cobs(&(crc32fast::hash(&body), &body[..]))?].concat())
    }

    /// A line of JSON is a game too, as the first release wrote them.
    fn decode(frame: &mut [u8], is_json: bool) -> Option<Self> {
        if is_json {
            return serde_json::from_slice(frame).ok();
        }
        let (checksum, body): (u32, &[u8]) = postcard::from_bytes_cobs(frame).ok()?;
        postcard::from_bytes(body).ok().filter(|_| crc32fast::hash(body) == checksum)
    }
}

/// Returns whether the file is of JSON lines, and leaves `reader` at the first game.
fn read_header(reader: &mut impl BufRead, game: &str) -> Result<bool> {
    if reader.fill_buf()?.starts_with(b"{") {
        return Ok(true);
    }
    let mut line = Vec::new();
    reader.take(100).read_until(b'\n', &mut line)?;
    match String::from_utf8_lossy(&line).trim_end().strip_prefix(SIGNATURE) {
        Some(found) if found == game => Ok(false),
        Some(found) => bail!("it holds games of {found}, not of {game}"),
        None => bail!("it is not a file of self-play games"),
    }
}

pub struct Writer {
    file: File,
    is_json: bool,
}

impl Writer {
    pub fn open(path: &Path, game: &str) -> Result<Self> {
        let open = || -> Result<Self> {
            let mut file = File::options().create(true).read(true).append(true).open(path)?;
            // Two processes may find the file empty at once.
            file.lock()?;
            if file.metadata()?.len() == 0 {
                file.write_all(format!("{SIGNATURE}{game}\n").as_bytes())?;
            }
            file.unlock()?;
            file.rewind()?;
            Ok(Self { is_json: read_header(&mut BufReader::new(&file), game)?, file })
        };
        open().with_context(|| format!("cannot add to {}", path.display()))
    }

    pub fn add(&mut self, game: &Game) -> Result<()> {
        let frame = if self.is_json { format!("\n{}\n", serde_json::json!(game)).into() } else { game.encode()? };
        self.file.write_all(&frame).context("cannot save a game")
    }
}

/// Where a game lies.
#[derive(Clone, Copy)]
pub struct Place {
    offset: u64,
    length: u32,
    file: u16,
    pub positions: u16,
    /// Of its bytes, so the same in every run.
    pub hash: u32,
}

/// Files of games, which stay on the disk.
pub struct Library {
    /// Each with whether it is of JSON lines.
    files: Vec<(File, bool)>,
    pub places: Vec<Place>,
}

impl Library {
    pub fn open(paths: &[PathBuf], game: &str) -> Result<Self> {
        let mut library = Self { files: Vec::new(), places: Vec::new() };
        for path in paths {
            let damaged = library.add(path, game).with_context(|| format!("cannot use {}", path.display()))?;
            if damaged > 0 {
                eprintln!("{}: skipped {damaged} games that are damaged or cut short", path.display());
            }
        }
        Ok(library)
    }

    /// Returns how many frames were damaged.
    fn add(&mut self, path: &Path, game: &str) -> Result<u32> {
        let file = File::open(path)?;
        let mut reader = BufReader::new(&file);
        let is_json = read_header(&mut reader, game)?;
        let (mut offset, mut damaged, number) = (reader.stream_position()?, 0, self.files.len().try_into()?);
        for frame in reader.split(if is_json { b'\n' } else { 0 }) {
            let mut frame = frame?;
            let (length, hash) = (frame.len() as u32, crc32fast::hash(&frame));
            match Game::decode(&mut frame, is_json) {
                Some(game) => {
                    self.places.push(Place { offset, length, file: number, positions: game.positions() as u16, hash });
                }
                None => damaged += u32::from(length > 0),
            }
            offset += u64::from(length) + 1;
        }
        self.files.push((file, is_json));
        Ok(damaged)
    }

    pub fn read(&self, place: Place) -> Result<Game> {
        let ((file, is_json), mut frame) = (&self.files[usize::from(place.file)], vec![0; place.length as usize]);
        let mut file = file;
        file.seek(SeekFrom::Start(place.offset))?;
        file.read_exact(&mut frame)?;
        ensure!(crc32fast::hash(&frame) == place.hash, "a file of games was changed while it was being read");
        Game::decode(&mut frame, *is_json).context("a game is damaged")
    }
}

pub fn positions(places: &[Place]) -> u64 {
    places.iter().map(|place| u64::from(place.positions)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(result: i32) -> Game {
        Game { start: 1, position: Some("a b".into()), result, moves: vec![(0, None), (1 << 19, Some(-29_990))] }
    }

    fn games_in(path: &Path) -> Vec<Game> {
        let library = Library::open(&[path.into()], "morris").unwrap();
        library.places.iter().map(|place| library.read(*place).unwrap()).collect()
    }

    #[test]
    fn a_kill_at_any_byte_loses_only_the_game_being_written() {
        let folder = tempfile::tempdir().unwrap();
        let torn = game(0).encode().unwrap();
        for length in 0..torn.len() - 1 {
            let path = folder.path().join(length.to_string());
            let mut writer = Writer::open(&path, "morris").unwrap();
            writer.add(&game(1)).unwrap();
            writer.file.write_all(&torn[..length]).unwrap();
            Writer::open(&path, "morris").unwrap().add(&game(-1)).unwrap();
            assert_eq!(games_in(&path), [game(1), game(-1)]);
        }
    }

    #[test]
    fn a_file_of_json_lines_is_read_and_added_to() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "{\"start\":0,\"result\":1,\"moves\":[[7,null],[8,30]]}\n").unwrap();
        Writer::open(file.path(), "morris").unwrap().add(&game(0)).unwrap();
        let old = Game { start: 0, position: None, result: 1, moves: vec![(7, None), (8, Some(30))] };
        assert_eq!(games_in(file.path()), [old, game(0)]);
    }

    #[test]
    fn another_games_file_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        Writer::open(file.path(), "gomoku").unwrap();
        let error = Writer::open(file.path(), "morris").err().unwrap();
        assert!(format!("{error:#}").contains("games of gomoku, not of morris"), "{error:#}");
    }
}
