//! What the benchmarks share. Times differ between machines, so each is set against a bare compile.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A Cargo command that shows nothing.
pub fn cargo(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("cargo");
    command.args(arguments).current_dir(folder);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// `rustc` on the solution with an empty `main`.
pub fn bare_compile(folder: &Path) -> Command {
    fs::write(folder.join("bare.rs"), crate::solution() + "fn main() {}").unwrap();
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2024", "bare.rs"])
        .current_dir(folder);
    rustc
}

/// How long the command takes to exit with `code`.
pub fn time(command: &mut Command, code: i32) -> Duration {
    let start = Instant::now();
    assert_eq!(command.status().unwrap().code(), Some(code), "{command:?}");
    start.elapsed()
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

pub fn print_ratio(work: &str, time: Duration, other: &str, other_time: Duration) {
    let ratio = time.div_duration_f64(other_time);
    println!("{work}: {time:.2?}, or {ratio:.2} times {other} ({other_time:.2?})");
}

/// Whether this word follows `cargo bench -p NAME --`.
pub fn is_asked_for(word: &str) -> bool {
    std::env::args().any(|argument| argument == word)
}
