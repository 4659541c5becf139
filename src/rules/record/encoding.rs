//! From a file's bytes to the texts that they might be.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Enough of a file to tell its encoding.
pub const SAMPLE_BYTES: usize = 32 << 10;

/// Line ends become `\n`.
pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    let mut text = encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    // Files that were joined together have a byte order mark at each seam, and DOS ends a file with ^Z.
    text.retain(|c| !matches!(c, '\u{feff}' | '\u{1a}' | '\0'));
    text
}

/// The likeliest comes first.
pub fn candidates(bytes: &[u8]) -> Vec<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return vec![encoding];
    }
    let zeros_from = |start: usize| bytes.iter().skip(start).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd) = (zeros_from(0), zeros_from(1));
    if (even + odd) * 16 > bytes.len() && even.max(odd) > 2 * even.min(odd) {
        return vec![if odd > even { UTF_16LE } else { UTF_16BE }];
    }
    if str::from_utf8(bytes).is_ok() {
        return vec![UTF_8];
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    detector.feed(&bytes[..end], end == bytes.len());
    // UTF-8 comes last, for a file with one damaged character.
    match detector.guess(None, Utf8Detection::Deny) {
        guess if guess == BIG5 => vec![BIG5, GB18030, UTF_8],
        guess if guess == WINDOWS_1252 => vec![WINDOWS_1252, GB18030, BIG5, UTF_8],
        _ => vec![GB18030, BIG5, UTF_8],
    }
}
