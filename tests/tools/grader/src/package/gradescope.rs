//! The Gradescope autograder. `cargo gradescope` calls [`write()`] to make its zip, and Gradescope
//! then calls [`run`] on each submission.

use super::bundle::{Bundle, Package, is_zip};
use super::{course_file, solution};
use crate::files::write_whole;
use crate::intake::single;
use crate::mark::{self, Assessment, Feedback};
use crate::sandbox::budget::Budget;
use crate::sandbox::{Policy, Sandbox};
use crate::terminal::say;
use anyhow::{Context, ensure};
use common::Step;
use engine::{Course, RUST_VERSION};
use serde_json::json;
use std::path::Path;
use std::time::{Duration, Instant};

const CRATES: [&str; 8] = [
    "tests/common",
    "tests/suite",
    "tests/tools/cases",
    "tests/tools/cases/test_attribute",
    "tests/tools/engine",
    "tests/tools/engine/harness",
    "tests/tools/grader",
    "tests/tools/tutor",
];
/// How long one run may take. Gradescope kills a run at 10 minutes and shows a 0 with no reason, so
/// the grader stops sooner.
const TIME: Duration = Duration::from_secs(6 * 60);
/// How much memory one run may use. Gradescope kills a run at 768 MB and shows a 0 with no reason.
const MEGABYTES: u64 = 600;
const NOT_FINAL: &str = "This is not a mark. A person must look at your work, so please tell your instructor.\n\
    Until then, Gradescope shows only the points that are known, which are not final.";

pub fn write(out: &Path, course: &Course) -> anyhow::Result<()> {
    ensure!(
        is_zip(out),
        "Gradescope takes a zip, so give a name such as autograder.zip."
    );
    solution::check()?;
    let mut bundle = Bundle::with_crates(&CRATES)?;
    bundle.add(Course::FILE, &course_file::text(course));
    // Gradescope installs the instructor's version of Rust, so that both accept the same files. A
    // nightly or beta cannot be installed by its version, so `stable` is used in its place.
    let is_release = !RUST_VERSION.contains('-');
    let rust = if is_release { RUST_VERSION } else { "stable" };
    let setup = include_str!("templates/setup.sh").replace("{{rust}}", rust);
    bundle.add("setup.sh", &setup);
    bundle.add("run_autograder", include_str!("templates/run_autograder"));
    let (mark, feedback) = mark::grader_error("It stopped before it had finished.");
    bundle.add("unfinished.json", &results(&mark, &feedback, course));
    bundle.write(out, Package::Autograder)?;
    say(&format!(
        "Wrote {}. Upload it under Configure Autograder.",
        out.display()
    ));
    Ok(())
}

/// Marks the work in `root/submission`, and writes `root/results/results.json` for Gradescope. If
/// the grader fails, the results say so.
pub fn run(root: &Path, course: &Course) -> anyhow::Result<()> {
    let (mark, feedback) = mark(&root.join("submission"), course)
        .unwrap_or_else(|error| mark::grader_error(&format!("{error:#}")));
    write_whole(
        &root.join("results/results.json"),
        results(&mark, &feedback, course).as_bytes(),
    )
}

fn mark(submission: &Path, course: &Course) -> anyhow::Result<(Assessment, Feedback)> {
    let budget = Budget {
        started: Instant::now(),
        time: TIME,
        megabytes: MEGABYTES,
    };
    let found =
        single::find(submission, course).context("The submission's folder cannot be read")?;
    // This may print warnings that some of the sandbox's protections are unavailable. Gradescope
    // shows printed output only to instructors.
    let mut sandbox = Sandbox::new(Policy::Unprivileged)?;
    sandbox.budget = Some(budget);
    Ok(match found {
        Ok(file) => mark::assess(&file.text, &sandbox, course),
        Err(reason) => mark::without_a_file(&reason),
    })
}

/// The text of Gradescope's `results.json`, with one test for each step.
fn results(mark: &Assessment, feedback: &Feedback, course: &Course) -> String {
    let tests = Step::ALL.map(|step| {
        let (earned, most) = (mark.step_points[step], course.points().for_step(step));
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
    let mut overall = Vec::new();
    if mark.score.is_none() {
        overall.push(NOT_FINAL.to_string());
    }
    if feedback.steps.is_some() {
        let (right, points) = (mark.right.len(), mark.points_before_penalty);
        overall.push(match mark.score {
            Some(_) => format!("Steps that pass: {right} of 9."),
            None => format!("The steps that are known to pass are worth {points} points."),
        });
    }
    overall.extend_from_slice(&feedback.overall);
    if mark.is_broken() && mark.score.is_some() {
        overall.extend(mark.remarks.first().cloned());
    }
    let results = json!({
        "score": mark.score.unwrap_or(mark.points_before_penalty).number(),
        "output": overall.join("\n\n"),
        "output_format": "text",
        "extra_data": { "status": mark.status.name(), "notes": mark.remarks, "sound_points": mark.points_before_penalty.number() },
        "tests": tests,
    });
    format!("{results:#}\n")
}
