//! Runs the assignment's tests as a student does, with `cargo test`, on right and wrong files.

use common::Step;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// The `cargo test` filter that selects those of the assignment's tests which play whole games.
const GAMES: &str = "whole_games";
/// How long a run of the assignment's tests may take before it is killed as an endless loop. A
/// right file needs about a fiftieth of this time.
const PATIENCE: Duration = Duration::from_secs(8);

/// A Cargo package like the one that a student works in, beside a copy of the assignment's tests.
/// Its folder is kept between runs, so that its dependencies are built only once.
struct Student {
    folder: PathBuf,
    /// A lock that lets only one test at a time use the package's folder.
    _turn: MutexGuard<'static, ()>,
}

impl Student {
    fn new() -> Student {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let (kit, top) = (
            specimens::workspace(),
            Path::new(env!("CARGO_TARGET_TMPDIR")),
        );
        for folder in ["tests/steps", "tests/steps/helpers"] {
            fs::create_dir_all(top.join(folder)).unwrap();
            for entry in fs::read_dir(kit.join(folder)).unwrap() {
                let from = entry.unwrap().path();
                if let Ok(bytes) = fs::read(&from) {
                    fs::write(top.join(from.strip_prefix(&kit).unwrap()), bytes).unwrap();
                }
            }
        }
        let suite = kit.join("tests/suite");
        let manifest = format!(
            "package = {{ name = 'student', edition = '2024' }}
            profile.dev = {{ debug = false, package.common.opt-level = 2 }}
            [dev-dependencies]
            proptest = {{ version = '1', default-features = false, features = ['handle-panics'] }}
            suite.path = {suite:?}
            [workspace]"
        );
        let folder = top.join("student");
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::copy(kit.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        Student {
            folder,
            _turn: turn,
        }
    }

    /// Saves `text` as the student's file, compiles its tests, and returns the test program's path.
    fn build(&self, text: &str) -> PathBuf {
        fs::write(self.folder.join("src/lib.rs"), text).unwrap();
        let output = Command::new(env!("CARGO"))
            .args(["test", "--offline", "--lib", "--no-run", "--color", "never"])
            .args(["--target-dir", "target"])
            .current_dir(&self.folder)
            .output()
            .unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{said}");
        let (_, program) = said.rsplit_once('(').unwrap();
        self.folder.join(program.trim_end().trim_end_matches(')'))
    }

    /// Runs the tests whose names contain `filter`. The test program is started directly, and not
    /// through Cargo, so that an endless loop can be killed.
    fn run(&self, program: &Path, filter: &str) -> Run {
        let log = self.folder.join("said.txt");
        let file = File::create(&log).unwrap();
        let mut child = Command::new(program)
            .arg(filter)
            .current_dir(&self.folder)
            .env("CARGO_MANIFEST_DIR", &self.folder)
            .env("RUST_BACKTRACE", "0")
            .stdin(std::process::Stdio::null())
            .stdout(file.try_clone().unwrap())
            .stderr(file)
            .spawn()
            .unwrap();
        let started = Instant::now();
        while child.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(5));
        }
        child.kill().unwrap();
        let passed = child.wait().unwrap().success();
        let said = fs::read_to_string(log).unwrap();
        assert!(said.contains("running "), "{said}");
        Run { passed, said }
    }

    fn test(&self, text: &str, filter: &str) -> Run {
        self.run(&self.build(text), filter)
    }
}

struct Run {
    passed: bool,
    said: String,
}

impl Run {
    /// The names of the tests whose result was `ending`, which is `ok` or `FAILED`.
    fn tests(&self, ending: &str) -> Vec<&str> {
        let lines = self.said.lines();
        let results = lines.filter_map(|line| line.strip_prefix("test ")?.split_once(" ... "));
        let wanted = results.filter(|(_, result)| *result == ending);
        wanted.map(|(name, _)| name).collect()
    }

    /// Whether every failed test's message says what the call should have done, and what it did.
    fn explains_each_failure(&self) -> bool {
        let mut failures = self.said.split("\n---- ").skip(1);
        failures.all(|text| {
            let has_values = text.contains("  left: ") && text.contains(" right: ");
            text.contains(") should ") && (has_values || text.contains("But it panicked"))
        })
    }
}

fn filter_for(step: Step) -> String {
    format!("step{}", step.number())
}

/// The code under "A test of your own" in `docs/assignment.md`.
fn assignments_example() -> String {
    let page = fs::read_to_string(specimens::workspace().join("docs/assignment.md")).unwrap();
    let page = page.replace("\r\n", "\n");
    let (_, section) = page.split_once("## A test of your own").unwrap();
    let (_, code) = section.split_once("```rust\n").unwrap();
    code.split_once("```").unwrap().0.into()
}

#[test]
#[ignore = "slow"]
fn each_right_solution_passes() {
    let student = Student::new();
    for (title, text) in specimens::right_solutions() {
        let run = student.test(&text, "");
        let played = run.tests("ok").iter().any(|name| name.contains(GAMES));
        assert!(run.passed && played, "{title}: {}", run.said);
    }
}

/// The grader fails each wrong file in `mistakes.txt` and `subtle.txt`. `cargo test` must fail it
/// too, or marking would be stricter than the tests that students can run.
#[test]
#[ignore = "slow"]
fn each_wrong_solution_fails_in_its_own_step_or_in_the_games() {
    let mut wrong = Vec::new();
    for mistake in specimens::planted_mistakes() {
        wrong.push((mistake.title, mistake.step, mistake.text));
    }
    for mistake in specimens::subtle::mistakes() {
        wrong.push((mistake.title, mistake.step, mistake.text));
    }

    let (student, mut errors) = (Student::new(), Vec::new());
    for (title, step, text) in wrong {
        let program = student.build(&text);
        let mut run = student.run(&program, &filter_for(step));
        if run.passed {
            run = student.run(&program, GAMES);
        }
        if run.passed || !run.explains_each_failure() {
            errors.push(format!("{title}\n{}", run.said));
        }
    }
    assert!(errors.is_empty(), "{}", errors.join("\n\n"));
}

#[test]
#[ignore = "slow"]
fn a_step_passes_while_every_later_one_is_unwritten() {
    let student = Student::new();
    for written in 0..9 {
        let run = student.test(&specimens::written_up_to(written), "");
        let (passed, failed) = (run.tests("ok"), run.tests("FAILED"));
        for step in Step::ALL {
            let has = |names: &[&str]| names.iter().any(|name| name.contains(&filter_for(step)));
            let is_written = step.number() <= written;
            assert_eq!((has(&passed), has(&failed)), (is_written, !is_written));
        }
        assert!(
            !passed.iter().any(|name| name.contains(GAMES)),
            "{}",
            run.said
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_assignments_tests_work_as_soon_as_their_steps_do() {
    let (student, example) = (Student::new(), assignments_example());
    let name = ["my_tests::finds_the_empty_square"];
    let step_one = specimens::written_up_to(1);
    let run = student.test(&format!("{step_one}{example}"), "my_tests::finds");
    assert_eq!(run.tests("ok"), name, "{}", run.said);

    let run = student.test(&(specimens::written_up_to(3) + &example), "my_tests");
    assert_eq!(run.tests("ok").len(), 2, "{}", run.said);

    let no_note = step_one.replace("self.empty_row = row as usize;", "");
    let run = student.test(&format!("{no_note}{example}"), "my_tests::finds");
    assert_eq!(run.tests("FAILED"), name, "{}", run.said);
}
