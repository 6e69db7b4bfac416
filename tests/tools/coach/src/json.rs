//! The JSON that `--json` prints for scripts: the result of checking a student's file.

use crate::progress::{Progress, View};
use crate::session::Session;
use common::Step;
use engine::{FileState, Mark, Score, Source};
use serde_json::{Value, json};
use tutor::words::Colour;
use tutor::{ExplainedPart, StepStatus, Trace, TraceRow};

/// One line of JSON with each step's status and any errors. `mark --json` adds the points.
pub fn render(session: &Session, progress: &Progress, view: View) -> String {
    let (words, report) = (progress.words(Colour::Off), &progress.report);
    let is_intact = report.file_state == FileState::Intact;
    let steps = Step::ALL.map(|step| {
        let (status, message) = match view {
            // With plain `--json`, a script may take a passed step to mean that the file compiles.
            // So if it does not, or has a changed header or struct, every step is reported as
            // waiting.
            View::Next if !is_intact => (
                &StepStatus::Waiting,
                "Waits until the file compiles with the tests.".into(),
            ),
            _ => (&progress.explanation.steps[step], words.verdict(step)),
        };
        let explained = status.explained_failure();
        let clues = explained.map(|explained| &explained.clues);
        let trace = explained.and_then(|explained| explained.trace.as_ref());
        json!({
            "name": step.name(),
            "status": status_word(status),
            "message": message,
            "diagnosis": clues.and_then(|clues| Some(clues.mistake?.name)),
            "pattern": clues.and_then(|clues| clues.winners.as_ref().map(ToString::to_string)),
            "trace": trace.map(|trace| trace_rows(trace, &progress.source)),
        })
    });
    let first_part = progress.explanation.explained_parts.first();
    let mut object = json!({
        "compiled": is_intact,
        "error": words.every_broken_part(),
        "advice": first_part.and_then(ExplainedPart::advice_words),
        "advice_name": first_part.and_then(ExplainedPart::advice_name),
        "warnings": progress.warnings,
        "steps": steps,
    });
    if view == View::Mark {
        let mark = Mark::new(report, &session.course);
        for (index, earned) in mark.earned.0.iter().enumerate() {
            object["steps"][index]["points"] = earned.number().into();
        }
        object["sound_points"] = mark.points_before_penalty().number().into();
        object["score"] = mark.score.map(Score::number).into();
        object["max_score"] = session.course.points().total().number().into();
    }
    object.to_string()
}

fn trace_rows(trace: &Trace, source: &Source) -> Vec<Value> {
    let rows = trace.listing(source).into_iter();
    rows.map(|TraceRow { line, text }| json!({ "line": line, "text": text }))
        .collect()
}

/// The value of a step's `status` field. Scripts rely on these four words.
fn status_word(status: &StepStatus) -> &'static str {
    match status {
        StepStatus::Passed | StepStatus::SlowFromPrints(_) | StepStatus::RightBut(_) => "passed",
        StepStatus::Todo(_) => "todo",
        StepStatus::Wrong(_) | StepStatus::Broken(_) => "failed",
        StepStatus::Waiting => "waiting",
    }
}
