//! A check's result, as one screen for a student.

use crate::ladder::{self, Shape};
use crate::progress::{Progress, View};
use crate::session::Session;
use crate::warnings;
use anstyle::Style;
use common::Step;
use engine::{Mark, Score};
use tutor::prose::{height, wrapped};
use tutor::words::{self, Colour};
use tutor::{Standing, TRACE_ROWS, Trace};

/// The smallest usual terminal, less a row for the prompt.
pub const ROWS: usize = 23;
/// With fewer rows than this, the ladder takes only one.
const SHORT: usize = 16;

pub const NO_TRACE: &str =
    "This call could not be traced. A `dbg!` or a `println!` can show its values.";

#[derive(Clone, Copy)]
pub enum Window {
    /// What does not fit can be scrolled back to, so a trace need not squeeze in.
    Scrolling,
    /// With this many rows.
    Fixed(usize),
}

/// The ladder, and under it the step that was asked about, or else the first thing to mend.
pub fn steps(
    session: &Session,
    progress: &Progress,
    asked: Option<Step>,
    window: Window,
) -> String {
    if progress.source.text.trim().is_empty() {
        return wrapped(&format!(
            "{} is empty. If your editor can undo that, do so and save. Otherwise `{} restore` writes it anew.",
            session.name, session.command
        ));
    }
    let report = &progress.report;
    let shown = asked.or(report.current());
    let has_a_trace = trace_of(progress, shown).is_some();
    let (rows, rows_for_the_trace) = match window {
        Window::Scrolling => (ROWS, if has_a_trace { TRACE_ROWS + 1 } else { 0 }),
        Window::Fixed(rows) => (rows, 0),
    };
    let is_short =
        rows < SHORT || (has_a_trace && rows + rows_for_the_trace < ROWS + TRACE_ROWS / 2);
    let ladder = |shape| ladder::of(&progress.explanation, &session.course, shown, shape);
    let smallest = if is_short { Shape::Line } else { Shape::Square };
    let mut pointer = String::new();
    if !is_short && !report.is_finished() {
        pointer =
            Colour::On.paint(Style::new().dimmed(), other_commands(session, has_a_trace)) + "\n";
    }
    let notes = notes(session, progress, shown);
    let offer = Vec::from_iter(progress.restore_offer.clone());
    let room = (rows + rows_for_the_trace).saturating_sub(
        height(&ladder(smallest))
            + height(&pointer)
            + height(&[&notes[..], &offer].concat().join("\n")),
    );
    let body = [notes, vec![body(session, progress, asked, room)], offer]
        .concat()
        .join("\n");

    let is_untouched =
        progress.source.outline.is_untouched(&session.course.given) && report.faults.is_empty();
    let welcome = if is_untouched {
        welcome(session)
    } else {
        String::new()
    };
    // The ladder folds, and then loses what follows it, to leave room for the explanation.
    let (list, folded) = (ladder(Shape::List), ladder(smallest));
    let roomy = [
        format!("{welcome}{list}\n{pointer}\n{body}"),
        format!("{folded}\n{pointer}\n{body}"),
        format!("{folded}\n{pointer}{body}"),
    ];
    let fitting = roomy.into_iter().find(|screen| height(screen) <= rows);
    match fitting {
        Some(screen) => screen,
        None if rows_for_the_trace > 0 => format!("{folded}\n{pointer}\n{body}"),
        None => format!("{folded}\n{body}"),
    }
}

fn trace_of(progress: &Progress, step: Option<Step>) -> Option<&Trace> {
    progress.explanation.steps[step?]
        .diagnosis()?
        .trace
        .as_ref()
}

/// What `cargo coach trace` shows.
pub fn whole_trace(session: &Session, progress: &Progress, view: View) -> String {
    let words = progress.words(session, Colour::On);
    let Some(step) = view.explained(&progress.report) else {
        return words
            .first_fault(ROWS)
            .unwrap_or_else(|| nothing_to_trace(session, "All nine steps pass"));
    };
    let Standing::Wrong(diagnosis) = &progress.explanation.steps[step] else {
        return format!(
            "{}\n{}",
            words.verdict(step, ROWS),
            nothing_to_trace(session, "No call of it went wrong")
        );
    };
    let traced = diagnosis
        .trace
        .as_ref()
        .map(|trace| words::trace(&trace.whole(&progress.source)));
    let story = diagnosis
        .finding
        .game
        .as_ref()
        .map(|game| game.story() + "\n");
    format!(
        "{step} does not pass.\n{}{}\n{}",
        story.unwrap_or_default(),
        diagnosis.finding.failure.drawing(),
        traced.as_deref().unwrap_or(NO_TRACE)
    )
}

fn nothing_to_trace(session: &Session, reason: &str) -> String {
    let command = &session.command;
    wrapped(&format!(
        "{reason}, so there is nothing to trace. To follow any call, run\n{command} try --trace legal_move 2 1"
    ))
}

fn welcome(session: &Session) -> String {
    let to_write = Step::ALL
        .iter()
        .filter(|step| !session.course.given.contains(step));
    format!(
        "Welcome to the eight puzzle! You will write {} methods, one at a time.\n\
         docs/assignment.md explains the game and each step.\n\n",
        to_write.count()
    )
}

fn other_commands(session: &Session, has_a_trace: bool) -> &'static str {
    match session.is_about_the_starter() {
        true if has_a_trace => {
            "Also: `cargo coach hint`, `cargo coach trace` for all lines, `cargo coach mark`."
        }
        false if has_a_trace => {
            "Also: add `hint`, `trace` for every line, or `mark` to your command."
        }
        true => "Also: `cargo coach hint`, `cargo coach 5` for one step, `cargo coach mark`.",
        false => "Also: add `hint`, a step such as `5`, or `mark` to your command.",
    }
}

/// What is worth knowing about the file, or about steps other than the one shown.
fn notes(session: &Session, progress: &Progress, shown: Option<Step>) -> Vec<String> {
    let mut notes = progress.warnings.clone();
    let (words, verdicts) = (
        progress.words(session, Colour::On),
        &progress.explanation.steps,
    );
    notes.extend(words.unsure());
    let others = || verdicts.iter().filter(|&(step, _)| Some(step) != shown);
    let slowness = |verdict: &Standing| match verdict {
        Standing::Chatty(time) => Some(*time),
        _ => None,
    };
    let slowest = others()
        .filter_map(|(step, verdict)| Some((slowness(verdict)?, step)))
        .max();
    notes.extend(slowest.map(|(_, step)| words.verdict(step, ROWS)));
    let leaning = others().find(|(_, verdict)| matches!(verdict, Standing::RightBut(_)));
    let leaning = leaning.filter(|_| progress.report.faults.is_empty());
    notes.extend(leaning.map(|(step, _)| words.verdict(step, ROWS)));
    notes
}

fn body(session: &Session, progress: &Progress, asked: Option<Step>, rows: usize) -> String {
    let (words, report) = (progress.words(session, Colour::On), &progress.report);
    if let (None, Some(fault)) = (asked, words.first_fault(rows)) {
        return fault;
    }
    let Some(step) = asked.or(report.current()) else {
        return finished(session, progress);
    };
    let command = &session.command;
    let mut after = Vec::new();
    if let Standing::Todo(_) = progress.explanation.steps[step] {
        let named = asked
            .map(|step| format!(" {}", step.name()))
            .unwrap_or_default();
        after.push(format!(
            "Then check it with `{command}{named}`. For a nudge, run `{command} hint{named}`."
        ));
    }
    if session.course.points().of(step) == Score::ZERO && !session.course.given.contains(&step) {
        after.push("This step is optional: it carries no points, but the game needs it.".into());
    }
    if !report.faults.is_empty() && !matches!(progress.explanation.steps[step], Standing::Broken(_))
    {
        after.push(format!(
            "Another part of the file needs mending. `{command}` shows it."
        ));
    }
    let after = wrapped(&after.join("\n"));
    let verdict = words.verdict(step, rows.saturating_sub(height(&after)));
    format!("{verdict}\n{after}").trim_end().into()
}

fn finished(session: &Session, progress: &Progress) -> String {
    let mut lines = vec![
        "All nine steps pass. Well done!".into(),
        hand_in(session, progress),
        "Now play your own game: `cargo play`, or `cargo play --mouse`.".into(),
        "For the hardest board there is, try `cargo play --distance 31`.".into(),
        "Want more? See \"Things to try next\" in docs/assignment.md.".into(),
    ];
    if progress.source.outline.has_own_tests() {
        lines.push("The coach does not run your own tests. `cargo test -p starter` does.".into());
    }
    lines.extend(warnings::listed(
        &progress.source,
        &progress.report.warnings,
    ));
    lines.join("\n")
}

fn hand_in(session: &Session, progress: &Progress) -> String {
    let due = session
        .course
        .due
        .as_ref()
        .map(|due| format!(" Due: {due}"));
    wrapped(&format!(
        "Hand in this one file: {}.{}",
        progress.source.name,
        due.unwrap_or_default()
    ))
}

/// What `cargo coach mark` shows.
pub fn mark(session: &Session, progress: &Progress) -> String {
    let (words, course) = (progress.words(session, Colour::On), &session.course);
    let mark = Mark::of(&progress.report, course);
    let total = course.points().total();
    let score = match mark.score {
        Some(score) => format!("Score: {score} of {total}"),
        None => format!("Score: none yet, of {total}"),
    };
    let mut parts = vec![
        format!("{score}, for {}", progress.source.name),
        words.sheet(&mark, course),
        String::new(),
    ];
    parts.extend(words.penalty(&mark));
    if course.hand_points > Score::ZERO {
        parts.push(format!(
            "Your instructor gives up to {} more points by hand.",
            course.hand_points
        ));
    }
    for (step, verdict) in progress.explanation.steps.iter() {
        if let Standing::RightBut(_) = verdict {
            parts.push(words.verdict(step, ROWS));
        }
    }
    parts.extend(words.shared_helpers());
    if !progress.report.is_finished() {
        parts.push(wrapped(&format!(
            "`{}` shows what to mend first.",
            session.command
        )));
    }
    parts.push(hand_in(session, progress));
    parts.join("\n")
}
