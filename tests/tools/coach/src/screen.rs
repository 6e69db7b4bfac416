//! Lays out the result of checking a student's file as text for their terminal.

use crate::progress::{Progress, View};
use crate::session::Session;
use crate::{overview, warnings};
use cases::Case;
use common::{Call, Step};
use engine::{Mark, Score};
use tutor::StepStatus;
use tutor::prose::wrapped;
use tutor::words::{self, Colour};

pub const NO_TRACE: &str =
    "This call could not be traced. A `dbg!` or a `println!` can show its values.";

/// The form of the overview of the nine steps. A screen that explains a wrong answer, a compile
/// error or a changed header or struct always uses `Line`, whichever form was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OverviewForm {
    /// The overview has a row for each step.
    List,
    /// The overview takes one row, which leaves room for a hint under `--watch`.
    Line,
}

/// The coach's main screen: an overview of the nine steps, and then an explanation of the `asked`
/// step. If no step was asked about, the screen explains the first thing to mend.
pub fn steps(
    session: &Session,
    progress: &Progress,
    asked: Option<Step>,
    form: OverviewForm,
) -> String {
    if progress.source.text.trim().is_empty() {
        return wrapped(&format!(
            "{} is empty. If your editor can undo that, do so and save. Otherwise `{} restore` writes it anew.",
            session.name, session.command
        ));
    }
    let (report, explanation) = (&progress.report, &progress.explanation);
    let shown = asked.or(report.current());
    let is_wrong = shown.is_some_and(|step| explanation.steps[step].explained_failure().is_some());
    let mut parts = Vec::new();
    if form == OverviewForm::Line || is_wrong || !report.broken_parts.is_empty() {
        parts.push(overview::line(explanation, shown));
    } else {
        if progress.source.outline.is_untouched(&session.course.given) {
            parts.push(welcome(session));
        }
        parts.push(overview::list(explanation, &session.course, shown) + "\n");
    }
    parts.extend(remarks(progress, shown));
    parts.push(body(session, progress, asked));
    parts.extend(progress.restore_offer.clone());
    parts.join("\n")
}

/// The screen of `cargo coach trace`: all that the student's code did in one failing call.
pub fn whole_trace(session: &Session, progress: &Progress, view: View) -> String {
    let words = progress.words(Colour::On);
    let Some(step) = view.explained(&progress.report) else {
        let error = words.first_broken_part();
        return error.unwrap_or_else(|| nothing_to_trace(session, "All nine steps pass"));
    };
    let StepStatus::Wrong(explained) = &progress.explanation.steps[step] else {
        let nothing = nothing_to_trace(session, "No call of it went wrong");
        return format!("{}\n{nothing}", words.verdict(step));
    };
    let (failed_step, trace) = (&explained.failed_step, explained.trace.as_ref());
    let mut parts = vec![format!("{step} does not pass.")];
    parts.extend(failed_step.game.as_ref().map(|game| game.story()));
    parts.push(failed_step.failure.drawing());
    parts.push(trace.map_or(NO_TRACE.into(), |it| {
        words::whole_trace(it, &progress.source)
    }));
    parts.push(wrapped(&words::closing(step, failed_step)));
    // A failure in a whole game gets no command to replay it, since the game may have reached
    // fields that `try` cannot set, such as an `empty_row` that is off the board.
    if failed_step.game.is_none() {
        let arguments = arguments_of(&failed_step.failure.case);
        parts.push(format!("Replay it:\n{} try {arguments}", session.command));
    }
    parts.join("\n")
}

/// The arguments with which `cargo coach try` repeats a test's call from the same starting fields,
/// such as `--board 123/406/758 --moves 4 empty 1 1`. Fields that are 0 need no flag.
fn arguments_of(case: &Case) -> String {
    let mut words = Vec::new();
    if !matches!(case.call, Call::New(_)) {
        let ((row, column), moves) = (case.before.note, case.before.moves as usize);
        words.push(format!("--board {}", case.board()));
        let fields = [
            ("empty-row", row),
            ("empty-column", column),
            ("moves", moves),
        ];
        let set = fields.iter().filter(|(_, value)| *value != 0);
        words.extend(set.map(|(flag, value)| format!("--{flag} {value}")));
    }
    words.push(case.call.typed());
    words.join(" ")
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
         docs/assignment.md explains the game and each step.\n",
        to_write.count()
    )
}

/// The lines that a screen shows under its overview of the nine steps: warnings about the file, and
/// remarks on steps other than the `shown` one, such as a step whose prints make the check slow.
fn remarks(progress: &Progress, shown: Option<Step>) -> Vec<String> {
    let mut remarks = progress.warnings.clone();
    let (words, statuses) = (progress.words(Colour::On), &progress.explanation.steps);
    remarks.extend(words.unsure());
    let others = || statuses.iter().filter(|&(step, _)| Some(step) != shown);
    let slowness = |status: &StepStatus| match status {
        StepStatus::SlowFromPrints(time) => Some(*time),
        _ => None,
    };
    let slowest = others()
        .filter_map(|(step, status)| Some((slowness(status)?, step)))
        .max();
    remarks.extend(slowest.map(|(_, step)| words.verdict(step)));
    let with_stand_ins = others().find(|(_, status)| matches!(status, StepStatus::RightBut(_)));
    let with_stand_ins = with_stand_ins.filter(|_| progress.report.broken_parts.is_empty());
    remarks.extend(with_stand_ins.map(|(step, _)| words.verdict(step)));
    remarks
}

/// The main part of the screen: the file's first error, or one step's verdict with the commands to
/// run next, or congratulations if all steps pass.
fn body(session: &Session, progress: &Progress, asked: Option<Step>) -> String {
    let (words, report) = (progress.words(Colour::On), &progress.report);
    if let (None, Some(error)) = (asked, words.first_broken_part()) {
        return error;
    }
    let Some(step) = asked.or(report.current()) else {
        return finished(session, progress);
    };
    let command = &session.command;
    let named = asked
        .map(|step| format!(" {}", step.name()))
        .unwrap_or_default();
    let mut after = Vec::new();
    if session.course.points().for_step(step) == Score::ZERO
        && !session.course.given.contains(&step)
    {
        after.push("This step is optional: it carries no points, but the game needs it.".into());
    }
    if !report.broken_parts.is_empty()
        && !matches!(progress.explanation.steps[step], StepStatus::Broken(_))
    {
        after.push(format!(
            "Another part of the file needs mending. `{command}` shows it."
        ));
    }
    after.extend(match progress.explanation.steps[step] {
        StepStatus::Todo(_) => Some(format!(
            "Then check it with `{command}{named}`. For a nudge, run `{command} hint{named}`."
        )),
        StepStatus::Wrong(_) if session.is_about_the_starter() => Some(format!(
            "`{command} trace{named}` shows more detail. `{command} hint{named}` gives a nudge."
        )),
        StepStatus::Wrong(_) => {
            Some("Add `trace` to your command for more detail, or `hint` for a nudge.".into())
        }
        _ => None,
    });
    let after = wrapped(&after.join("\n"));
    format!("{}\n{after}", words.verdict(step))
        .trim_end()
        .into()
}

/// What a student reads once all nine steps pass: what to hand in, and what to try next.
fn finished(session: &Session, progress: &Progress) -> String {
    let mut lines = vec![
        "All nine steps pass. Well done!".into(),
        hand_in(session, progress),
        "Now play your own game: `cargo play`, or `cargo play --mouse`.".into(),
        "For the hardest board there is, try `cargo play --distance 31`.".into(),
        "For advice on style, run `cargo clippy -p starter`.".into(),
        "Want more? See \"Things to try next\" in docs/assignment.md.".into(),
    ];
    if progress.source.outline.has_own_tests() {
        lines.push("The coach does not run your own tests. `cargo test -p starter` does.".into());
    }
    lines.extend(warnings::from_the_compiler(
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

/// The screen of `cargo coach mark`: the score, and the points that each step earns.
pub fn mark(session: &Session, progress: &Progress) -> String {
    let (words, course) = (progress.words(Colour::On), &session.course);
    let mark = Mark::new(&progress.report, course);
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
    for (step, status) in progress.explanation.steps.iter() {
        if let StepStatus::RightBut(_) = status {
            parts.push(words.verdict(step));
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
