//! The bytes of a user's file as text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Decodes UTF-8, UTF-16 with its byte order mark, or a code page such as Windows-1252.
///
/// ```
/// assert_eq!(dragonfish::record::text::decode(b"[White \"Ren\xe9e\"]"), "[White \"Renée\"]");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and learns nothing from a line of ASCII.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    // PGN's own encoding is the Western one. Without a domain that says so, a lone `±` is taken for `ą`.
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes).0
}
