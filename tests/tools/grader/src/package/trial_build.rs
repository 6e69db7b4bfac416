//! Has Cargo check the handout or the autograder before it is written, so that nobody receives one
//! that does not build.
//!
//! The check runs on a copy that is kept beside this program, inside the kit's `target` folder. So
//! only the first check has to compile the dependencies.

use crate::terminal::warn;
use anyhow::{Context, ensure};
use fs_err as fs;
use std::collections::BTreeMap;
use std::env;
use std::path::Path;
use std::process::Command;
use walkdir::WalkDir;

/// Runs `cargo check` on the package's `files`, and fails if they do not compile. Returns the
/// package's `Cargo.lock`, from which Cargo has dropped the crates that the package does not use.
pub fn check(files: &BTreeMap<String, Vec<u8>>, name: &str) -> anyhow::Result<String> {
    let folder = env::current_exe()?.with_file_name(format!("trial-{name}"));
    let (source, target) = (folder.join("source"), folder.join("target"));
    fs::create_dir_all(&source)?;
    // Lock the folder, or two commands run at once would check each other's files.
    let folder_lock = std::fs::File::create(folder.join("lock"))?;
    folder_lock.lock()?;

    if !target.exists() {
        warn(&format!(
            "Checking that the {name} compiles. The first time, this takes a minute."
        ));
    }
    mirror(files, &source)?;
    let checked = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["check", "--quiet", "--workspace", "--all-targets"])
        .args(["--message-format", "short", "--target-dir"])
        .arg(&target)
        .current_dir(&source)
        .output()
        .context("Cargo did not start")?;
    ensure!(
        checked.status.success(),
        "Cargo cannot compile the {name}, so nothing was written. Mend this, and try again:\n{}",
        String::from_utf8_lossy(&checked.stderr).trim_end()
    );
    Ok(fs::read_to_string(source.join("Cargo.lock"))?)
}

/// Makes `folder` hold exactly these `files`. A file that already has the right contents is not
/// rewritten, so that Cargo does not check it again.
fn mirror(files: &BTreeMap<String, Vec<u8>>, folder: &Path) -> anyhow::Result<()> {
    let mut missing: BTreeMap<_, _> = files
        .iter()
        .map(|(name, bytes)| (folder.join(name), bytes))
        .collect();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if !path.is_file() {
            continue;
        }
        if missing.get(&path) == Some(&&fs::read(&path)?) {
            missing.remove(&path);
        } else {
            fs::remove_file(&path)?;
        }
    }
    for (path, bytes) in missing {
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}
