//! Text as people save it, and other people's text made safe to show.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Reads a file of at most `limit` bytes, and refuses a larger one without reading it all.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    if path.is_dir() {
        return Err(io::Error::other("it is a folder, not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let cause = format!("it is larger than the limit of {} KiB", limit / 1024);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// Text in any usual encoding, without a byte-order mark, and with lines that end in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The domain is a hint, which makes Windows-1252 the likeliest of the old encodings.
    let encoding = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let text = encoding.decode(bytes).0.replace("\r\n", "\n");
    // A lone CR ends a line only in a file that has no other line ends.
    match text.trim_end().contains('\n') {
        true => text,
        false => text.replace('\r', "\n"),
    }
}

/// Spells out the characters that would steer a terminal. Newlines and tabs stay.
pub fn printable(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        let reorders_text = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if reorders_text || (c.is_control() && c != '\n' && c != '\t') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// One printable line of at most `width` characters.
pub fn excerpt(text: &str, width: usize) -> String {
    let start: String = text.chars().take(width + 1).collect();
    let line = printable(&start).replace(['\n', '\t'], " ");
    if line.chars().count() <= width {
        return line;
    }
    line.chars().take(width - 3).chain("...".chars()).collect()
}
