//! Writing files.

use anyhow::Context;
use retry::delay::Fibonacci;
use std::io::{self, Write};
use std::path::Path;
use std::{fs, path};

/// A virus scanner on Windows may hold a new file for a moment. These waits come to six seconds.
const RENAMES_TRIED_AGAIN: usize = if cfg!(windows) { 13 } else { 0 };

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let waits = Fibonacci::from_millis(10).take(RENAMES_TRIED_AGAIN);
    retry::retry(waits, || fs::rename(from, to)).map_err(|failure| failure.error)
}

/// Writes beside `path` and then renames, so that nobody ever sees half a file.
pub fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || -> io::Result<()> {
        let folder = path::absolute(path)?.with_file_name("");
        // Unlike a usual temporary file, this one gets the usual permissions.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        rename(&file.into_temp_path(), path)
    };
    write().with_context(|| cannot_write(path))
}

pub fn cannot_write(path: &Path) -> String {
    let shown = path.display();
    format!("{shown} cannot be written. Close any program that has it open, and check the disk")
}
