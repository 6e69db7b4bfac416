//! A check's result, for a script.

use crate::options::View;
use crate::session::{Progress, Session};
use common::Step;
use engine::words::{self, Colour};
use engine::{Mark, Score, Status, Verdict};
use serde_json::json;

/// A script has no screen to fit.
const ROWS: usize = 200;

pub fn of(session: &Session, progress: &Progress, view: View) -> String {
    let (words, report) = (session.words(progress, Colour::Off), &progress.report);
    let is_sound = report.status == Status::Sound;
    let steps = Step::ALL.map(|step| {
        let (verdict, message) = match view {
            // Scripts take a passed step to mean that the file compiles, unless they asked for more.
            View::Next if !is_sound => (
                &Verdict::Waiting,
                "Waits until the file compiles with the tests.".into(),
            ),
            _ => (&report.verdicts[step], words.verdict(step, ROWS)),
        };
        let diagnosis = verdict.finding().map(|finding| &finding.diagnosis);
        json!({
            "name": step.name(),
            "status": status(verdict),
            "message": message,
            "diagnosis": diagnosis.and_then(|diagnosis| Some(diagnosis.mistake?.name)),
            "pattern": diagnosis.and_then(|diagnosis| Some(diagnosis.pattern.as_ref()?.sentence())),
        })
    });
    let mut object = json!({
        "compiled": is_sound,
        "error": words.every_fault(ROWS),
        "advice": report.faults.first().and_then(|fault| words::advice(&progress.source, fault.root())),
        "warnings": progress.warnings,
        "steps": steps,
    });
    if view == View::Mark {
        let mark = Mark::of(report, &session.course);
        for (index, earned) in mark.earned.0.iter().enumerate() {
            object["steps"][index]["points"] = earned.number().into();
        }
        object["sound_points"] = mark.sound_points().number().into();
        object["score"] = mark.score.map(Score::number).into();
        object["max_score"] = session.course.points().total().number().into();
    }
    object.to_string()
}

fn status(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Passed { .. } | Verdict::RightBut(_) => "passed",
        Verdict::Todo(_) => "todo",
        Verdict::Failed(_) | Verdict::Broken(_) => "failed",
        Verdict::Waiting => "waiting",
    }
}
