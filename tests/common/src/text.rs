//! Handles text that comes from outside the kit: reads it in any encoding, and makes it safe to
//! print.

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
        let reason = format!("it is larger than the limit of {} KiB", limit / 1024);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
    }
    Ok(bytes)
}

/// Turns a file's bytes into text, guessing the encoding. A byte-order mark is dropped, and Windows
/// and old Mac line ends become `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The detector takes a country's domain as a hint. With "uk", it prefers Windows-1252 when the
    // bytes are not Unicode.
    let encoding = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let text = encoding.decode(bytes).0.replace("\r\n", "\n");
    // Old Macs ended each line with `\r`. A `\r` is taken for a line end only if no `\n` separates
    // the file's lines.
    if text.trim_end().contains('\n') {
        text
    } else {
        text.replace('\r', "\n")
    }
}

/// Replaces each character that could control a terminal with its escaped form, such as `\u{1b}`,
/// so that the text is safe to print. Newlines and tabs are kept.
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

/// Shortens `text` to one line of at most `width` characters that is safe to print. The line ends
/// in `...` if anything was cut off.
pub fn excerpt(text: &str, width: usize) -> String {
    let start: String = text.chars().take(width + 1).collect();
    let line = printable(&start).replace(['\n', '\t'], " ");
    if line.chars().count() <= width {
        return line;
    }
    line.chars().take(width - 3).chain("...".chars()).collect()
}
