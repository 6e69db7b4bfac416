//! Tests that run the coach's program, as a student or a script does. This file has their helpers.

mod advice;
mod files;
mod lost_tokens;
#[cfg(target_os = "linux")]
mod machines;
mod restoring;
mod runaways;
mod screens;
mod trying;
mod watch;

use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

/// A temporary folder laid out like a student's copy of the assignment.
struct Home(TempDir);

impl Home {
    /// A new folder whose `starter/src/lib.rs` holds `text`.
    fn with(text: impl AsRef<[u8]>) -> Home {
        let home = Home(TempDir::new().unwrap());
        fs::create_dir_all(home.file().parent().unwrap()).unwrap();
        fs::write(home.0.path().join("starter/Cargo.toml"), "").unwrap();
        fs::write(home.file(), text).unwrap();
        home
    }

    /// A new folder whose student file is the solution with `edits` made: see `specimens::edit`.
    fn edited(edits: &str) -> Home {
        Home::with(specimens::edited(edits))
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("starter/src/lib.rs")
    }

    fn coach(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_coach"));
        command.args(arguments).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// Runs the coach in this folder, and returns its exit code and all that it printed.
    fn run(&self, arguments: &[&str]) -> (i32, String) {
        ended(self.coach(arguments).output().unwrap())
    }

    /// Runs `coach --json` and returns the parsed output, after checking that the exit code agrees.
    fn json(&self) -> Value {
        let (code, text) = self.run(&["--json"]);
        let report: Value = serde_json::from_str(&text).expect(&text);
        assert_eq!(
            code,
            i32::from(statuses(&report) != ["passed"; 9]),
            "{text}"
        );
        report
    }
}

/// A finished program's exit code, and its standard output followed by its standard error.
fn ended(output: Output) -> (i32, String) {
    let text = String::from_utf8([output.stdout, output.stderr].concat());
    (output.status.code().unwrap(), text.unwrap())
}

fn statuses(report: &Value) -> Vec<&str> {
    let steps = report["steps"].as_array().unwrap().iter();
    steps.map(|step| step["status"].as_str().unwrap()).collect()
}

/// The nine statuses to expect in the JSON when the first `passed` steps pass, the next has
/// `status`, and the rest are waiting.
fn stopped_at(passed: usize, status: &str) -> Vec<&str> {
    [
        vec!["passed"; passed],
        vec![status],
        vec!["waiting"; 8 - passed],
    ]
    .concat()
}

/// Asserts that `text` contains each of `parts`. Any run of whitespace counts as one space, so the
/// wrapping of lines does not matter.
#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(flat(text).contains(&flat(part)), "no `{part}` in:\n{text}");
    }
}
