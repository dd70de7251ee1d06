//! A file's bytes as text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{GBK, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes as Firefox does a page from a Chinese site. None unless that gives UTF-8, UTF-16 or GB18030: between the
/// single-byte encodings a guess can turn £ into Ł.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, had_errors) = detector.guess(Some(b"cn"), Utf8Detection::Allow).decode(bytes);
    ([UTF_8, UTF_16LE, UTF_16BE, GBK].contains(&encoding) && !had_errors).then(|| text.into_owned())
}
