//! `cargo gradescope` writes the autograder, and the autograder runs [`run`].

use super::bundle::{Bundle, is_zip};
use crate::intake::{self, Store, Student};
use crate::mark::{Mark, Status, Words};
use crate::results::folder::write_whole;
use crate::sandbox::{Policy, Sandbox};
use crate::say;
use anyhow::{Context, ensure};
use common::Step;
use engine::Compiler;
use engine::{Course, Points};
use serde_json::json;
use std::path::Path;
use std::process::Command;

const CRATES: [&str; 4] = [
    "tests/common",
    "tests/engine",
    "tests/grader",
    "tests/suite",
];

pub fn write(out: &Path, course: &Course) -> anyhow::Result<()> {
    let points = course.points();
    ensure!(
        is_zip(out),
        "Gradescope takes a zip, so give a name such as autograder.zip."
    );
    let mut bundle = Bundle::of(&CRATES)?;
    let setup = include_str!("templates/setup.sh").replace("{{rust}}", &rust_version()?);
    bundle.add("setup.sh", &setup);
    bundle.add(
        "run_autograder",
        &include_str!("templates/run_autograder").replace("{{points}}", &points.to_string()),
    );
    let (mark, words) = Mark::fault("It stopped before it had finished.");
    bundle.add("unfinished.json", &results(&mark, &words, points));
    bundle.write(out, "")?;
    say(&format!(
        "Wrote {}. Upload it under Configure Autograder.",
        out.display()
    ));
    Ok(())
}

/// The package installs the instructor's version, so that both accept the same files.
fn rust_version() -> anyhow::Result<String> {
    let said = Command::new(Compiler::find()?.rustc)
        .arg("--version")
        .output()?;
    let said = String::from_utf8_lossy(&said.stdout);
    let version = said
        .split(' ')
        .nth(1)
        .context("rustc did not give its version")?;
    Ok(if version.contains('-') {
        "stable"
    } else {
        version
    }
    .into())
}

pub fn run(root: &Path, course: &Course) -> anyhow::Result<()> {
    let points = course.points();
    let (mark, words) =
        mark(&root.join("submission")).unwrap_or_else(|error| Mark::fault(&format!("{error:#}")));
    write_whole(
        &root.join("results/results.json"),
        results(&mark, &words, points).as_bytes(),
    )
}

fn mark(submission: &Path) -> anyhow::Result<(Mark, Words)> {
    let (mut store, entries) =
        Store::open(submission).context("The submission's folder cannot be read")?;
    let found = intake::find(
        &mut store,
        &Student {
            entries,
            ..Student::default()
        },
    )
    .found;
    // Gradescope shows the missing guards, like all that is printed, to instructors only.
    let sandbox = Sandbox::new(Policy::Unprivileged)?;
    Ok(match found {
        Ok(file) => Mark::of(&file.text, &sandbox),
        Err(reason) => Mark::without_a_file(&reason),
    })
}

fn results(mark: &Mark, words: &Words, points: Points) -> String {
    let is_graded = mark.status == Status::Graded;
    let tests = Step::ALL.map(|step| {
        json!({
            "name": step.name(),
            "number": step.number().to_string(),
            "score": mark.earned(step, points).number(),
            "max_score": points.of(step).number(),
            "status": if mark.passed[step as usize] { "passed" } else { "failed" },
            "output": if is_graded { &words.steps[step as usize] } else { "Not tested: see the message above." },
            "output_format": "text",
        })
    });
    let passed = mark.passed.iter().filter(|passed| **passed).count();
    let results = json!({
        "score": mark.score(points).number(),
        "output": if is_graded { format!("Steps that pass: {passed} of 9.") } else { words.overall.clone() },
        "output_format": "text",
        "extra_data": { "status": mark.status.name(), "notes": mark.notes },
        "tests": tests,
    });
    format!("{results:#}\n")
}
