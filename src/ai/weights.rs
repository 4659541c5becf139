//! Weights fitted to self-play, embedded from each game's folder.

/// The lead in a fitted move score that makes a move e times as likely.
pub const POLICY_UNIT: f32 = 64.0;

/// An embedded file of little-endian 16-bit weights.
pub struct Weights {
    pub name: &'static str,
    pub bytes: &'static [u8],
}

impl Weights {
    /// Missing weights are zero, so that training can start from nothing.
    pub fn read(&self) -> impl Iterator<Item = i16> + use<> {
        let bytes = self.on_trial().unwrap_or_else(|| self.bytes.to_vec());
        let weights: Vec<_> = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        weights.into_iter().chain(std::iter::repeat(0))
    }

    /// A build that trains prefers the file of this name in `QIYUAN_WEIGHTS`.
    fn on_trial(&self) -> Option<Vec<u8>> {
        let folder = std::env::var_os("QIYUAN_WEIGHTS").filter(|_| cfg!(feature = "train"))?;
        std::fs::read(std::path::Path::new(&folder).join(self.name)).ok()
    }
}
