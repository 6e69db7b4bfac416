//! Times `cargo coach` on a freshly saved solution against a bare `rustc`, and its first build.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const RUNS: usize = 21;

fn time(command: &mut Command) -> Duration {
    let start = Instant::now();
    assert!(command.stdout(Stdio::null()).status().unwrap().success());
    start.elapsed()
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (file, bare) = (folder.path().join("lib.rs"), folder.path().join("bare.rs"));
    let (mut coach, mut rustc) = (Command::new("cargo"), Command::new("rustc"));
    coach
        .args(["coach", "--file"])
        .arg(&file)
        .current_dir(specimens::workspace());
    coach.env("CARGO_TARGET_DIR", folder.path().join("target"));
    rustc
        .args(["--edition=2024", "bare.rs"])
        .current_dir(folder.path());

    fs::write(&file, specimens::solution()).unwrap();
    fs::write(bare, specimens::solution() + "fn main() {}").unwrap();
    println!("first run, with the build: {:.1?}", time(&mut coach));

    let (mut coach_times, mut rustc_times) = (Vec::new(), Vec::new());
    for run in 0..RUNS {
        fs::write(&file, format!("{}// edit {run}\n", specimens::solution())).unwrap();
        coach_times.push(time(&mut coach));
        rustc_times.push(time(&mut rustc));
    }
    let [coach, rustc] = [coach_times, rustc_times].map(|mut times| {
        times.sort();
        times[RUNS / 2]
    });
    let ratio = coach.div_duration_f64(rustc);
    println!(
        "cargo coach {coach:.0?}, bare rustc {rustc:.0?}: {ratio:.1} times (medians of {RUNS})"
    );
}
