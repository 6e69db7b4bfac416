//! Notices a program that was built from an earlier `lib.rs`.
//!
//! Cargo goes by a file's time, so it misses a `lib.rs` that was replaced by an older file, such as
//! a `.bak` or a download. The tests and the game would then report on the file before.

use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;
use std::{env, process};

/// Ends the program if the file at `path`, from the running package's folder, no longer holds the
/// `compiled` text. It first gives the file the present time, so that Cargo builds it next time.
pub fn stop_if_stale(path: &str, compiled: &str) {
    // Outside Cargo, there is no project to compare with.
    let Some(package) = env::var_os("CARGO_MANIFEST_DIR") else {
        return;
    };
    let path = Path::new(&package).join(path);
    if fs::read(&path).is_ok_and(|saved| saved != compiled.as_bytes()) {
        let file = File::options().write(true).open(&path);
        let next = match file.and_then(|file| file.set_modified(SystemTime::now())) {
            Ok(()) => "Run the same command again.",
            Err(_) => "Save lib.rs in your editor, and run the same command again.",
        };
        eprintln!("Nothing was run, since Cargo has built an earlier lib.rs than yours. {next}");
        process::exit(2);
    }
}
