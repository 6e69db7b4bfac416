//! Puts the files of an `ambiguous` row where the instructor can open them.

use super::file_names::safe;
use super::folder::AMBIGUOUS;
use crate::intake::{NoFile, Search, Store};
use std::fs;
use std::io::{self, Read};
use std::path::Path;

/// For one student. What is past either limit can still be had from the download.
const MOST_FILES: usize = 20;
const MOST_BYTES: u64 = 64 << 20;

/// Gives the folder, if there was anything to put in it.
pub fn set_out(
    store: &mut Store,
    search: &Search,
    stem: &str,
    staged: &Path,
) -> io::Result<Option<String>> {
    if !matches!(search.found, Err(NoFile::Unclear(_))) {
        return Ok(None);
    }
    let folder = format!("{AMBIGUOUS}/{stem}/");
    let mut count = 0;
    let mut put = |path: &str, bytes: &[u8]| {
        count += 1;
        fs::create_dir_all(staged.join(&folder))?;
        fs::write(staged.join(&folder).join(numbered(count, path)), bytes)
    };
    for file in search.rivals.iter().take(MOST_FILES) {
        put(&file.path, file.text.as_bytes())?;
    }
    let mut room = MOST_BYTES;
    for entry in search
        .unopened
        .iter()
        .take(MOST_FILES.saturating_sub(search.rivals.len()))
    {
        let mut bytes = Vec::new();
        let read = store
            .read(entry)
            .and_then(|file| file.take(room + 1).read_to_end(&mut bytes));
        // The row's note already says what could not be read.
        if read.is_ok() && bytes.len() as u64 <= room {
            room -= bytes.len() as u64;
            put(&entry.path, &bytes)?;
        }
    }
    Ok((count > 0).then_some(folder))
}

/// The numbers follow the order in the row's note, and keep two files named `lib.rs` apart.
fn numbered(number: usize, path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    let parts: Vec<String> = name
        .split('.')
        .map(safe)
        .filter(|part| !part.is_empty())
        .collect();
    let name: Vec<char> = parts.join(".").chars().collect();
    // A site puts its own part of a name first.
    let end: String = name[name.len().saturating_sub(50)..].iter().collect();
    format!("{number}-{end}")
}
