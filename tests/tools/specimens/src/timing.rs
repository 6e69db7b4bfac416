//! Helpers for the benchmarks. Times differ between machines, so a benchmark reports each time as a
//! multiple of another, usually that of one plain run of `rustc`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A command that runs Cargo in `folder`, and throws away its output.
pub fn cargo(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("cargo");
    command.args(arguments).current_dir(folder);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// A command that compiles the solution, with an empty `main`, by plain `rustc`. The benchmarks
/// compare their times with this command's.
pub fn bare_compile(folder: &Path) -> Command {
    fs::write(folder.join("bare.rs"), crate::solution() + "fn main() {}").unwrap();
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2024", "bare.rs"])
        .current_dir(folder);
    rustc
}

/// Runs the command, and returns how long it took. Panics unless its exit code is `code`.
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

/// Whether the benchmark was given `word` as an argument, as in
/// `cargo bench -p coach -- rustlings`.
pub fn is_asked_for(word: &str) -> bool {
    std::env::args().any(|argument| argument == word)
}
