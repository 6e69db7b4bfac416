//! Runs `cargo grade`, for a class or for one student's file. In both cases students' code runs in
//! the sandbox.

use crate::class::{self, request::GradeRequest};
use crate::intake::adjustments::adjustment::Adjustment;
use crate::intake::download::Download;
use crate::intake::single;
use crate::lateness::Lateness;
use crate::mark::{Status, assess, describe_error};
use crate::package::solution;
use crate::results::feedback_text::{FeedbackText, ScoreShown};
use crate::results::final_score::FinalScore;
use crate::sandbox::{Policy, Sandbox};
use crate::terminal::say;
use anyhow::{Context, anyhow, ensure};
use engine::{Course, Scratch, signals};
use std::process::ExitCode;

/// Grades a class if the request has `--out`, and otherwise one file. The exit code is 1 if the
/// grader itself failed on any file, and otherwise 0.
pub fn run(request: &GradeRequest) -> anyhow::Result<ExitCode> {
    let course = &request.course_flags.course()?;
    Scratch::clear_those_of_killed_runs();
    let statuses = match &request.out {
        Some(out) => {
            let sandbox = checked_sandbox(request)?;
            let assess = |text: &str| assess(text, &sandbox, course);
            let (rows, summary) = class::grade(request, out, course, assess)?;
            say(&summary);
            rows.iter().map(|row| row.assessment.status).collect()
        }
        None => vec![grade_one(request, course)?],
    };
    Ok(u8::from(statuses.contains(&Status::GraderError)).into())
}

/// Checks that the kit's own solution passes its tests, and then sets up the sandbox for students'
/// code.
fn checked_sandbox(request: &GradeRequest) -> anyhow::Result<Sandbox> {
    let policy = if request.no_sandbox {
        Policy::FilesOpen
    } else {
        Policy::Required
    };
    let sandbox = solution::check().and_then(|()| Sandbox::new(policy));
    sandbox.map_err(|error| match error.downcast_ref() {
        Some(cause) => anyhow!(describe_error(cause)),
        None => error,
    })
}

/// Grades one student's file, and prints its feedback on the terminal.
fn grade_one(request: &GradeRequest, course: &Course) -> anyhow::Result<Status> {
    let (path, shown) = (&request.path, request.path.display().to_string());
    if !single::is_a_file(path)
        && let Ok(download) = Download::open(path, course)
    {
        ensure!(
            download.handins.len() == 1,
            "{shown} looks like a class. Add --out DIR for its results, or name one student's file."
        );
    }
    let file = single::find(path, course).with_context(|| format!("{shown} cannot be read"))?;
    let file =
        file.map_err(|why| anyhow!("{shown} gives no one file to grade: {}", why.cause()))?;
    let sandbox = checked_sandbox(request)?;
    let (assessment, feedback) = assess(&file.text, &sandbox, course);
    signals::check()?;
    let unadjusted = Adjustment::default();
    let score = FinalScore::new(&assessment, Lateness::Unknown, &unadjusted, course).ok();
    let feedback = FeedbackText {
        to: single::path_of(&file, &shown),
        score: score.as_ref().map_or(ScoreShown::NotYet, ScoreShown::Final),
        reasons: &[],
        test_feedback: &feedback.whole,
    };
    say(&feedback.text(course, None));
    say(&request.course_flags.describe(course));
    say(&format!("Status: {}", assessment.status.name()));
    for remark in &assessment.remarks {
        say(&format!("Remark: {remark}"));
    }
    Ok(assessment.status)
}
