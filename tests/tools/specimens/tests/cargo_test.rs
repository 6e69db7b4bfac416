//! The shared tests as a student runs them: with `cargo test`, inside the file under test.

use common::Step;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const GAMES: &str = "whole_games";
/// A run that takes this long has met an endless loop. A right file needs a fiftieth of it.
const PATIENCE: Duration = Duration::from_secs(8);

/// A package like the starter, beside a copy of the tests. It is kept between runs, so that other
/// people's crates are built once.
struct Student {
    folder: PathBuf,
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

    /// Saves `text` as the student's file, and gives the program that holds its tests.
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

    /// Runs the program as Cargo would, but so that it can be stopped.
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
    /// The names of the tests that ended with this word.
    fn tests(&self, ending: &str) -> Vec<&str> {
        let lines = self.said.lines();
        let results = lines.filter_map(|line| line.strip_prefix("test ")?.split_once(" ... "));
        let wanted = results.filter(|(_, result)| *result == ending);
        wanted.map(|(name, _)| name).collect()
    }

    /// Whether each failure says what the call should have done, and then what it did.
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

/// The engine fails each of these files, so this shows that marking is no stricter than the tests.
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

    let (student, mut faults) = (Student::new(), Vec::new());
    for (title, step, text) in wrong {
        let program = student.build(&text);
        let mut run = student.run(&program, &filter_for(step));
        if run.passed {
            run = student.run(&program, GAMES);
        }
        if run.passed || !run.explains_each_failure() {
            faults.push(format!("{title}\n{}", run.said));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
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
