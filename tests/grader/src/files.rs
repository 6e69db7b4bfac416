//! Writing files.

use anyhow::Context;
use std::io::{self, Write};
use std::path::Path;
use std::{fs, path};

/// Writes beside `path` and then renames, so that nobody ever sees half a file.
pub fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || -> io::Result<()> {
        let folder = path::absolute(path)?.with_file_name("");
        // Unlike a usual temporary file, this one gets the usual permissions.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| {
        format!(
            "{} cannot be written. Close any program that has it open, and check the disk",
            path.display()
        )
    })
}
