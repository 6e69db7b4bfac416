//! The shared tests as a student runs them: with `cargo test`, inside the file under test.

use common::Step;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

const GAMES: &str = "whole_games::find_no_fault_once_all_nine_methods_pass";

/// A package like the starter. It is kept between runs, so that the suite is built once.
fn package() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("student");
    let suite = specimens::workspace().join("tests/tools/cases");
    let manifest = format!(
        "package = {{ name = 'student', edition = '2024' }}
        dev-dependencies.suite = {{ package = 'cases', path = {suite:?} }}
        profile.dev = {{ debug = false, package.cases.opt-level = 1, package.common.opt-level = 1 }}
        [workspace]"
    );
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    let lock = specimens::workspace().join("Cargo.lock");
    fs::copy(lock, folder.join("Cargo.lock")).unwrap();
    folder
}

struct Run {
    said: String,
}

impl Run {
    fn of(text: &str, filter: &str) -> Run {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = package();
        fs::write(folder.join("src/lib.rs"), text).unwrap();
        let output = Command::new(env!("CARGO"))
            .args(["test", "--offline", "--lib", "--target-dir", "target"])
            .args(["--", filter])
            .current_dir(folder)
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("test result:"), "{said}");
        Run { said }
    }

    /// The names of the tests that ended with this word.
    fn tests(&self, ending: &str) -> Vec<&str> {
        let lines = self.said.lines();
        let results = lines.filter_map(|line| line.strip_prefix("test ")?.split_once(" ... "));
        let wanted = results.filter(|(_, result)| *result == ending);
        wanted.map(|(name, _)| name).collect()
    }
}

fn module(step: Step) -> String {
    format!("step{}_{}", step.number(), step.name())
}

fn read(name: &str) -> String {
    let text = fs::read_to_string(specimens::workspace().join(name)).unwrap();
    text.replace("\r\n", "\n")
}

fn assignments_example() -> String {
    let page = read("docs/assignment.md");
    let (_, section) = page.split_once("## A test of your own").unwrap();
    let (_, code) = section.split_once("```rust\n").unwrap();
    code.split_once("```").unwrap().0.into()
}

#[test]
#[ignore = "slow"]
fn each_right_solution_passes() {
    for (title, text) in specimens::right_solutions() {
        let run = Run::of(&text, "");
        assert!(run.tests("FAILED").is_empty(), "{title}: {}", run.said);
        assert!(run.tests("ok").contains(&GAMES), "{title}: {}", run.said);
    }
}

#[test]
#[ignore = "slow"]
fn each_subtle_mistake_is_blamed_on_its_step() {
    let mut faults = Vec::new();
    for mistake in specimens::subtle::mistakes() {
        let run = Run::of(&mistake.text, "");
        let first_blamed = Step::ALL
            .into_iter()
            .find(|step| run.said.contains(&format!("{step} does not pass.")));
        if first_blamed != Some(mistake.step) || run.tests("ok").contains(&GAMES) {
            faults.push(format!("{}\n{}", mistake.title, run.said));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
#[ignore = "slow"]
fn a_step_passes_while_every_later_one_is_unwritten() {
    for written in 0..9 {
        let run = Run::of(&specimens::written_up_to(written), "");
        let (passed, failed) = (run.tests("ok"), run.tests("FAILED"));
        for step in Step::ALL {
            let has = |names: &[&str]| names.iter().any(|name| name.starts_with(&module(step)));
            let is_written = step.number() <= written;
            assert_eq!((has(&passed), has(&failed)), (is_written, !is_written));
            let sentence = format!("Error: {step} is not written yet.\n");
            assert_eq!(run.said.contains(&sentence), !is_written, "{}", run.said);
        }
        assert!(failed.contains(&GAMES), "{}", run.said);
    }
}

#[test]
#[ignore = "slow"]
fn the_assignments_tests_work_as_soon_as_their_steps_do() {
    let example = assignments_example();
    let name = ["my_tests::finds_the_empty_square"];
    let step_one = specimens::written_up_to(1);
    let run = Run::of(&format!("{step_one}{example}"), "my_tests::finds");
    assert_eq!(run.tests("ok"), name, "{}", run.said);

    let run = Run::of(&(specimens::written_up_to(3) + &example), "my_tests");
    assert_eq!(run.tests("ok").len(), 2, "{}", run.said);

    let no_note = step_one.replace("self.empty_row = row as usize;", "");
    let run = Run::of(&format!("{no_note}{example}"), "my_tests::finds");
    assert_eq!(run.tests("FAILED"), name, "{}", run.said);
}

#[test]
#[ignore = "slow"]
fn the_first_test_of_each_step_can_be_copied_beside_it() {
    let example = assignments_example();
    let mut text = specimens::solution() + example.trim_end().strip_suffix('}').unwrap();
    for step in Step::ALL {
        let file = read(&format!("tests/steps/{}.rs", module(step)));
        let rest = &file[file.find("#[test]").unwrap()..];
        text += rest.split_inclusive("\n}\n").next().unwrap();
    }
    let run = Run::of(&(text + "}"), "my_tests");
    assert_eq!(run.tests("ok").len(), 11, "{}", run.said);
}
