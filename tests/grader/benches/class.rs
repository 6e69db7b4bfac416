//! Times `cargo grade` on made-up classes, against a loop of `cargo test -p starter`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

const SIZES: [usize; 3] = [30, 100, 300];

fn cargo(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("cargo");
    command
        .args(arguments)
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

/// The time, and on Linux the grader's own peak memory. Cargo becomes the grader, so it is one process.
fn grade(class: &Path) -> (Duration, String) {
    let mut command = cargo(&specimens::workspace(), &["grade"]);
    command
        .arg(class)
        .arg("--out")
        .arg(class.with_extension("out"));
    command.args((!cfg!(target_os = "linux")).then_some("--no-sandbox"));
    let (start, mut peak) = (Instant::now(), String::from("unknown"));
    let mut grader = command.spawn().unwrap();
    while grader.try_wait().unwrap().is_none() {
        let status =
            fs::read_to_string(format!("/proc/{}/status", grader.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.map_or(peak, |line| line.trim().into());
        thread::sleep(Duration::from_millis(50));
    }
    assert!(grader.wait().unwrap().success());
    (start.elapsed(), peak)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let built = cargo(&specimens::workspace(), &["grade", "--help"]).status();
    assert!(built.unwrap().success());
    let (mut files, mut grading) = (Vec::new(), Duration::ZERO);
    for size in SIZES {
        let class = folder.path().join(format!("class-{size}"));
        fs::create_dir(&class).unwrap();
        files = specimens::class::files(size);
        for (number, text) in files.iter().enumerate() {
            fs::write(class.join(format!("student-{number:03}.rs")), text).unwrap();
        }
        let (time, peak) = grade(&class);
        println!("{size} submissions: {time:.1?}, peak memory {peak}");
        grading = time;
    }

    let handout = folder.path().join("handout");
    let written = cargo(&specimens::workspace(), &["handout"])
        .arg(&handout)
        .status();
    assert!(written.unwrap().success(), "the starter must be untouched");
    let test = |text: &str| {
        fs::write(handout.join("starter/src/lib.rs"), text).unwrap();
        cargo(&handout, &["test", "-p", "starter"])
            .status()
            .unwrap()
    };
    assert!(test(&specimens::solution()).success());
    let start = Instant::now();
    let passed = files.iter().filter(|text| test(text).success()).count();
    let ratio = start.elapsed().div_duration_f64(grading);
    println!(
        "a loop of cargo test: {:.1?} ({passed} pass), {ratio:.1} times as long",
        start.elapsed()
    );
}
