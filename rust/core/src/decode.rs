//! A file's bytes as text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Decodes as Firefox does a page from a Chinese site that names no encoding. None when the bytes fit none.
/// Without that hint, GB18030 pages with a few four-byte characters are taken for something else.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, had_errors) = detector.guess(Some(b"cn"), Utf8Detection::Allow).decode(bytes);
    (!had_errors).then(|| text.into_owned())
}
