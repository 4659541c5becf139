//! From a file's bytes to its text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use super::Fault;
use crate::rules::{Excerpt, RuleError};

/// Enough of a file to tell its encoding.
const SAMPLE_BYTES: usize = 32 << 10;

/// The labels of the WHATWG Encoding Standard, and the East Asian code pages that it leaves out.
fn by_label(label: &[u8]) -> Option<&'static Encoding> {
    let code_pages = [("cp932", SHIFT_JIS), ("cp936", GBK), ("cp949", EUC_KR), ("cp950", BIG5)];
    let code_page = code_pages.into_iter().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(label));
    code_page.map(|(_, encoding)| encoding).or_else(|| Encoding::for_label_no_replacement(label))
}

pub fn find_charset(label: &str) -> Result<&'static Encoding, RuleError> {
    by_label(label.as_bytes()).ok_or_else(|| RuleError::option(Fault::UnknownCharset { text: Excerpt::of(label) }))
}

/// A byte order mark outranks everything else. Line ends become `\n`.
pub fn decode(bytes: &[u8], charset: Option<&'static Encoding>) -> (String, &'static Encoding) {
    let (text, encoding, _) = charset.or_else(|| declared(bytes)).unwrap_or_else(|| guess(bytes)).decode(bytes);
    (tidy(&text), encoding)
}

pub fn tidy(text: &str) -> String {
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Files that were joined together have a byte order mark at each seam, and DOS ends a file with ^Z.
    text.retain(|c| !matches!(c, '\u{feff}' | '\u{1a}' | '\0'));
    text
}

/// By SGF's `CA` or an XML declaration. Both outlive the bytes that they described when a file is pasted or saved
/// again, which is nearly always to or from UTF-8, so whether a file is UTF-8 is not taken on trust.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = bytes.iter().take(SAMPLE_BYTES).filter(|byte| !byte.is_ascii_whitespace());
    let sample: Vec<_> = sample.map(u8::to_ascii_lowercase).collect();
    let label = |opening: &[u8], closing: u8| {
        let start = memchr::memmem::find(&sample, opening)? + opening.len();
        by_label(sample[start..].split(|byte| *byte == closing).next()?)
    };
    let encoding = label(b"ca[", b']').or_else(|| label(b"encoding=\"", b'"'))?;
    (encoding.output_encoding() != UTF_8 && str::from_utf8(bytes).is_err()).then_some(encoding)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector leaves out UTF-16, in which every ASCII character has a zero on the same side.
    let zeros_from = |start: usize| bytes.iter().skip(start).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd) = (zeros_from(0), zeros_from(1));
    if (even + odd) * 16 > bytes.len() && even.max(odd) > 2 * even.min(odd) {
        return if odd > even { UTF_16LE } else { UTF_16BE };
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}
