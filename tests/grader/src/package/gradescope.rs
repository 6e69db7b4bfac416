//! `cargo gradescope` writes the autograder, and the autograder runs [`run`].

use super::bundle::{Bundle, is_zip};
use crate::files::write_whole;
use crate::intake::{self, Store, Student};
use crate::mark::{Feedback, Mark};
use crate::sandbox::{Policy, Sandbox};
use crate::terminal::say;
use anyhow::{Context, ensure};
use common::Step;
use engine::{Course, Score};
use serde_json::json;
use std::path::Path;
use std::process::Command;

const CRATES: [&str; 6] = [
    "tests/common",
    "tests/engine",
    "tests/engine/harness",
    "tests/grader",
    "tests/suite",
    "tests/tutor",
];

pub fn write(out: &Path, course: &Course) -> anyhow::Result<()> {
    ensure!(
        is_zip(out),
        "Gradescope takes a zip, so give a name such as autograder.zip."
    );
    let mut bundle = Bundle::of(&CRATES)?;
    bundle.add(Course::FILE, &super::course_file(course));
    let setup = include_str!("templates/setup.sh").replace("{{rust}}", &rust_version()?);
    bundle.add("setup.sh", &setup);
    bundle.add(
        "run_autograder",
        &include_str!("templates/run_autograder")
            .replace("{{points}}", &course.points().to_string()),
    );
    let (mark, words) = Mark::fault("It stopped before it had finished.");
    bundle.add("unfinished.json", &results(&mark, &words, course));
    bundle.write(out, "")?;
    say(&format!(
        "Wrote {}. Upload it under Configure Autograder.",
        out.display()
    ));
    Ok(())
}

/// The package installs the instructor's version, so that both accept the same files.
fn rust_version() -> anyhow::Result<String> {
    let said = Command::new(engine::find_rustc()?)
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
    let (mark, words) = mark(&root.join("submission"), course)
        .unwrap_or_else(|error| Mark::fault(&format!("{error:#}")));
    write_whole(
        &root.join("results/results.json"),
        results(&mark, &words, course).as_bytes(),
    )
}

fn mark(submission: &Path, course: &Course) -> anyhow::Result<(Mark, Feedback)> {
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
        Ok(file) => Mark::of(&file.text, &sandbox, course),
        Err(reason) => Mark::without_a_file(&reason),
    })
}

fn results(mark: &Mark, feedback: &Feedback, course: &Course) -> String {
    let tests = Step::ALL.map(|step| {
        let (earned, most) = (mark.step_points[step], course.points().of(step));
        json!({
            "name": step.name(),
            "number": step.number().to_string(),
            "score": earned.number(),
            "max_score": most.number(),
            "status": if mark.right.contains(&step) && earned == most { "passed" } else { "failed" },
            "output": feedback.steps.as_ref().map_or("Not tested: see the message above.", |steps| &steps[step]),
            "output_format": "text",
        })
    });
    let mut overall = feedback.overall.clone();
    if feedback.steps.is_some() {
        overall.insert(0, format!("Steps that pass: {} of 9.", mark.right.len()));
    }
    if mark.is_broken() {
        overall.extend(mark.notes.first().cloned());
    }
    let results = json!({
        "score": mark.score.unwrap_or(Score::ZERO).number(),
        "output": overall.join("\n\n"),
        "output_format": "text",
        "extra_data": { "status": mark.status.name(), "notes": mark.notes, "sound_points": mark.sound_points.number() },
        "tests": tests,
    });
    format!("{results:#}\n")
}
