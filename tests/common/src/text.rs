//! Text as people save it, and other people's text made safe to show.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// What Windows-1252 has at 0x80 to 0x9F. Its other bytes are the first code points of Unicode.
const WINDOWS_1252: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";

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

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte-order mark, and ends lines with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, _) = bytes.as_chunks();
        String::from_utf16_lossy(&pairs.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(u16::from_be_bytes),
        _ => {
            let mut text = String::new();
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().map(|&byte| windows_1252(byte)));
            }
            text
        }
    };
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    // A lone CR ends a line only in a file that has no other line ends.
    match text.trim_end().contains('\n') {
        true => text,
        false => text.replace('\r', "\n"),
    }
}

fn windows_1252(byte: u8) -> char {
    let special = WINDOWS_1252
        .chars()
        .nth(usize::from(byte.wrapping_sub(0x80)));
    special.unwrap_or(byte.into())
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
