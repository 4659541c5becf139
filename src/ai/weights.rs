//! Files of fitted weights, embedded from each game's folder.
//!
//! A file is [`SIGNATURE`], a [`Header`] as one line of JSON, and little-endian 16-bit weights. An empty file stands for
//! zeros, so that training can start from nothing.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

/// The lead in a fitted move score that makes a move e times as likely.
pub const POLICY_UNIT: f32 = 64.0;

const SIGNATURE: &[u8] = b"Qiyuan weights 1\n";

/// What an engine expects of one file.
pub struct Weights {
    pub game: &'static str,
    pub model: &'static str,
    pub shape: &'static [usize],
    pub embedded: &'static [u8],
}

/// Declares `weights/GAME-MODEL.bin` in the game's folder.
macro_rules! weights {
    ($game:literal, $model:literal, $shape:expr) => {
        $crate::ai::weights::Weights {
            game: $game,
            model: $model,
            shape: &$shape,
            embedded: include_bytes!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/src/ai/",
                $game,
                "/weights/",
                $game,
                "-",
                $model,
                ".bin"
            )),
        }
    };
}
pub(super) use weights;

#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    pub model: String,
    pub shape: Vec<usize>,
    /// What it was fitted to.
    pub data: String,
    /// Of the weights.
    crc32: u32,
}

impl Weights {
    pub fn file_name(&self) -> String {
        format!("{}-{}.bin", self.game, self.model)
    }

    /// Goes on with zeros for ever. Panics on a file that [`Weights::load`] refuses.
    pub fn read(&self) -> impl Iterator<Item = i16> + use<> {
        self.load().unwrap_or_else(|error| panic!("{error:#}")).into_iter().chain(std::iter::repeat(0))
    }

    /// A build that trains prefers the file of this name in `QIYUAN_WEIGHTS`.
    pub fn load(&self) -> Result<Vec<i16>> {
        let folder = std::env::var_os("QIYUAN_WEIGHTS").filter(|_| cfg!(feature = "train"));
        match folder.map(|folder| Path::new(&folder).join(self.file_name())).filter(|path| path.exists()) {
            Some(path) => (std::fs::read(&path).map_err(Into::into).and_then(|bytes| self.decode(&bytes)))
                .with_context(|| format!("cannot use {}", path.display())),
            None => self.decode(self.embedded).with_context(|| format!("cannot use the embedded {}", self.file_name())),
        }
    }

    fn decode(&self, bytes: &[u8]) -> Result<Vec<i16>> {
        if bytes.is_empty() {
            return Ok(Vec::new());
        }
        let (Header { shape, .. }, weights) = self.decode_any_shape(bytes)?;
        ensure!(shape == self.shape, "its shape is {shape:?}, but this engine's is {:?}", self.shape);
        Ok(weights)
    }

    pub fn decode_any_shape(&self, bytes: &[u8]) -> Result<(Header, Vec<i16>)> {
        let rest = bytes.strip_prefix(SIGNATURE).context("it is not a file of weights with a header")?;
        let (line, body) = rest.split_at(memchr::memchr(b'\n', rest).map_or(rest.len(), |end| end + 1));
        let header: Header = serde_json::from_slice(line).ok().context("its header is damaged")?;
        let (found, wanted) = (format!("{} {}", header.game, header.model), format!("{} {}", self.game, self.model));
        ensure!(found == wanted, "it holds a {found}, not a {wanted}");
        ensure!(crc32fast::hash(body) == header.crc32, "its checksum is wrong, so it is damaged or cut short");
        Ok((header, body.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()))
    }

    /// `data` says what the weights were fitted to.
    #[cfg(any(test, feature = "train"))]
    pub fn encode(&self, weights: &[i16], data: &str) -> Vec<u8> {
        let body: Vec<_> = weights.iter().flat_map(|weight| weight.to_le_bytes()).collect();
        let (game, model, shape) = (self.game.into(), self.model.into(), self.shape.into());
        let header = Header { game, model, shape, data: data.into(), crc32: crc32fast::hash(&body) };
        [SIGNATURE, format!("{}\n", serde_json::json!(header)).as_bytes(), &body].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: Weights = Weights { game: "morris", model: "network", shape: &[1, 3], embedded: &[] };

    #[test]
    fn weights_survive_their_file() {
        assert_eq!(FILE.decode(&FILE.encode(&[-300, 10, 7], "two\nlines")).unwrap(), [-300, 10, 7]);
        assert_eq!(FILE.read().take(2).collect::<Vec<_>>(), [0, 0]);
    }

    #[test]
    fn each_mismatch_is_named() {
        let good = FILE.encode(&[1, 2, 3], "");
        for (bytes, why) in [
            (Weights { game: "gomoku", ..FILE }.encode(&[1, 2, 3], ""), "a gomoku network, not a morris network"),
            (Weights { model: "policy", ..FILE }.encode(&[1, 2, 3], ""), "a morris policy, not a morris network"),
            (Weights { shape: &[3, 1], ..FILE }.encode(&[1, 2, 3], ""), "[3, 1], but this engine's is [1, 3]"),
            (good[..good.len() - 2].to_vec(), "checksum"),
            (good[..30].to_vec(), "header is damaged"),
            (vec![1, 0, 2, 0, 3, 0], "not a file of weights"),
        ] {
            let error = FILE.decode(&bytes).unwrap_err().to_string();
            assert!(error.contains(why), "{error}");
        }
    }
}
