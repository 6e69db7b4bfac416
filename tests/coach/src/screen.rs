//! A check's result, as one screen for a student or as JSON for a script.

use crate::session::{Progress, Session};
use anstyle::{AnsiColor, Style};
use common::Step;
use engine::Verdict;
use engine::wording::{self, height};
use serde_json::json;

/// The smallest usual terminal, less a row for the prompt.
pub const ROWS: usize = 23;
/// A script has no screen to fit.
const JSON_ROWS: usize = 200;

const WELCOME: &str = "\
Welcome to the eight puzzle! You will write nine methods, one at a time.
docs/assignment.md explains the game and each step.";

pub fn text(session: &Session, progress: &Progress) -> String {
    let Progress {
        source, warnings, ..
    } = progress;
    let mut notes: Vec<String> = warnings.iter().map(|warning| warning.to_string()).collect();
    let verdicts = match &progress.verdicts {
        Ok(verdicts) => verdicts,
        Err(rejection) => {
            notes.push(wording::rejection(
                source,
                rejection,
                ROWS - height(&notes.join("\n")),
            ));
            return notes.join("\n");
        }
    };
    let try_command = format!("{} try", session.command);
    let words = |step, verdict, room| wording::verdict(source, step, verdict, &try_command, room);
    let slowest = Step::ALL
        .into_iter()
        .zip(verdicts)
        .filter_map(|(step, verdict)| match verdict {
            Verdict::Passed { slowed_by_prints } => Some(((*slowed_by_prints)?, step, verdict)),
            _ => None,
        });
    notes.extend(
        slowest
            .max_by_key(|slow| slow.0)
            .map(|(_, step, verdict)| words(step, verdict, ROWS)),
    );

    let room = ROWS.saturating_sub(height(&notes.join("\n")));
    notes.push(match progress.current() {
        None => "All nine steps pass. Well done!\nNow play your own game: `cargo play`, or `cargo play --mouse`.".into(),
        Some((step, verdict @ Verdict::Todo { .. })) => format!(
            "{}\nThen check it with `{command}`. For a nudge, run `{command} hint`.",
            words(step, verdict, room),
            command = session.command
        ),
        Some((step, verdict)) => words(step, verdict, room.saturating_sub(3)),
    });
    let body = notes.join("\n");
    // The ladder folds, and then loses its blank line, to leave room for the explanation.
    match height(&body) {
        _ if source.outline.is_untouched() => {
            format!("{WELCOME}\n\n{}\n\n{body}", ladder(verdicts, 1))
        }
        rows if rows + 10 <= ROWS => format!("{}\n\n{body}", ladder(verdicts, 1)),
        rows if rows + 4 <= ROWS => format!("{}\n\n{body}", ladder(verdicts, 3)),
        _ => format!("{}\n{body}", ladder(verdicts, 3)),
    }
}

fn ladder(verdicts: &[Verdict; 9], across: usize) -> String {
    let rung = |(step, verdict): (Step, &Verdict)| {
        let (word, style) = match verdict {
            Verdict::Passed { .. } => ("passed", AnsiColor::Green.on_default()),
            Verdict::Failed(_) => ("FAILED", AnsiColor::Red.on_default().bold()),
            Verdict::Todo { .. } => ("to do", AnsiColor::Cyan.on_default().bold()),
            Verdict::Waiting => ("waiting", Style::new().dimmed()),
        };
        let is_current = matches!(verdict, Verdict::Failed(_) | Verdict::Todo { .. });
        let arrow = if is_current { '>' } else { ' ' };
        let padding = " ".repeat(10 - word.len());
        format!(
            "{style}{arrow} {} {:11} {word}{style:#}{padding}",
            step.number(),
            step.name()
        )
    };
    let rungs: Vec<String> = Step::ALL.into_iter().zip(verdicts).map(rung).collect();
    let rows = rungs
        .chunks(across)
        .map(|row| row.concat().trim_end().to_string());
    rows.collect::<Vec<_>>().join("\n")
}

pub fn json(session: &Session, progress: &Progress) -> String {
    let source = &progress.source;
    let try_command = format!("{} try", session.command);
    let steps = Step::ALL.map(|step| {
        let (verdict, message) = match &progress.verdicts {
            Ok(verdicts) => {
                let verdict = &verdicts[step as usize];
                (
                    verdict,
                    wording::verdict(source, step, verdict, &try_command, JSON_ROWS),
                )
            }
            Err(_) => (
                &Verdict::Waiting,
                "Waits until the file compiles with the tests.".into(),
            ),
        };
        json!({
            "name": step.name(),
            "status": verdict.status(),
            "message": message,
            "diagnosis": verdict.finding().and_then(|finding| Some(finding.diagnosis.mistake?.name)),
            "pattern": verdict.finding().and_then(|finding| Some(finding.diagnosis.pattern.as_ref()?.sentence())),
        })
    });
    let rejection = progress.verdicts.as_ref().err();
    let report = json!({
        "compiled": rejection.is_none(),
        "error": rejection.map(|rejection| wording::rejection(source, rejection, JSON_ROWS)),
        "warnings": progress.warnings,
        "steps": steps,
    });
    report.to_string()
}
