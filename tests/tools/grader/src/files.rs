//! Writes and renames files so that a reader never sees half of one.

use anyhow::Context;
use std::io::{self, Write};
use std::path::Path;
use std::{fs, path};

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    engine::retry_rename(|| fs::rename(from, to))
}

/// Writes `bytes` to a temporary file beside `path` and then renames it, so that nobody ever sees
/// half a file.
pub fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || -> io::Result<()> {
        let folder = path::absolute(path)?.with_file_name("");
        // `tempfile` would make a file that only its owner can read. `File::create_new` gives it
        // the usual permissions.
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
