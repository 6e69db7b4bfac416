//! Stops a program that was built from a different `lib.rs` than the one now on disk.
//!
//! Cargo rebuilds only when a file's modification time is newer than the last build. So it misses a
//! `lib.rs` that was replaced by an older file, such as a backup or a download. The tests and the
//! game would then run code that the student has replaced.

use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;
use std::{env, process};

/// Ends the program if the file at `path` differs from `compiled`, the text that the program was
/// built from. The file's modification time is updated first, so that Cargo rebuilds next time.
///
/// `path` is relative to the folder of the package that Cargo is running.
pub fn stop_if_stale(path: &str, compiled: &str) {
    // A program that Cargo did not start cannot find the source file, so it skips the check.
    let Some(package) = env::var_os("CARGO_MANIFEST_DIR") else {
        return;
    };
    let path = Path::new(&package).join(path);
    if fs::read(&path).is_ok_and(|saved| saved != compiled.as_bytes()) {
        let file = File::options().write(true).open(&path);
        let advice = match file.and_then(|file| file.set_modified(SystemTime::now())) {
            Ok(()) => "Run the same command again.",
            Err(_) => "Save lib.rs in your editor, and run the same command again.",
        };
        eprintln!("Nothing was run, since Cargo has built an earlier lib.rs than yours. {advice}");
        process::exit(2);
    }
}
