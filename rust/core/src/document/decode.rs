//! A file's bytes as text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Decodes as a browser does: by the byte-order mark, else by the `declared` label, else by Firefox's guess. Gives the
/// encoding's name too, and no text if the bytes are not valid in it.
pub fn decode(bytes: &[u8], declared: &str) -> (Option<String>, &'static str) {
    let guess = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    };
    let declared = Encoding::for_label_no_replacement(declared.as_bytes()).map(Encoding::output_encoding);
    let (text, encoding, had_errors) = declared.unwrap_or_else(guess).decode(bytes);
    ((!had_errors).then(|| text.into_owned()), encoding.name())
}
