//! Times `cargo grade` on made-up classes. `cargo bench -p grader -- 3000` adds a class of 3,000.

use specimens::timing::{bare_compile, cargo, is_asked_for, median, print_ratio, time};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

struct Run {
    time: Duration,
    /// The grader's peak memory, which is known only on Linux. `cargo run` replaces itself with the
    /// grader there, so the process that was started is the one to measure.
    peak_memory: String,
}

fn grade(files: &[String]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let class = folder.path().join("class");
    fs::create_dir(&class).unwrap();
    for (number, text) in files.iter().enumerate() {
        fs::write(class.join(format!("student-{number:04}.rs")), text).unwrap();
    }
    let mut command = cargo(&specimens::workspace(), &["grade"]);
    command
        .arg(class)
        .arg("--out")
        .arg(folder.path().join("out"));
    command.args((!cfg!(target_os = "linux")).then_some("--no-sandbox"));

    let (start, mut peak_memory) = (Instant::now(), String::from("unknown"));
    let mut grader = command.spawn().unwrap();
    while grader.try_wait().unwrap().is_none() {
        let status =
            fs::read_to_string(format!("/proc/{}/status", grader.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak_memory = line.map_or(peak_memory, |line| line.trim().into());
        thread::sleep(Duration::from_millis(50));
    }
    assert!(grader.wait().unwrap().success());
    Run {
        time: start.elapsed(),
        peak_memory,
    }
}

/// Grades a class of `size` files, and prints the time for each file beside that of a bare `rustc`.
fn time_class(size: usize, folder: &Path) {
    let mut rustc = bare_compile(folder);
    let mut compiles = || -> Vec<Duration> { (0..11).map(|_| time(&mut rustc, 0)).collect() };
    let (before, run, after) = (
        compiles(),
        grade(&specimens::class::files(size)),
        compiles(),
    );
    let work = format!(
        "{size} submissions in {:.1?} and {}; each",
        run.time, run.peak_memory
    );
    print_ratio(
        &work,
        run.time / size as u32,
        "bare rustc",
        median([before, after].concat()),
    );
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    // This first run builds the grader, so that the build is not part of any timing.
    grade(&specimens::class::files(1));
    time_class(300, folder.path());
    if is_asked_for("3000") {
        time_class(3000, folder.path());
    }

    let mut files = specimens::class::files(60);
    let without = grade(&files);
    for file in files.iter_mut().step_by(10) {
        *file = specimens::edited("empty: while row > -5 {} false");
    }
    print_ratio(
        "60 submissions, six with an endless `empty`",
        grade(&files).time,
        "without",
        without.time,
    );
}
