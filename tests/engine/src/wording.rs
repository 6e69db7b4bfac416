//! Verdicts in words, the same on a student's screen and in a feedback file.

use crate::{Finding, Rejection, Source, Verdict};
use common::text::excerpt;
use common::{Call, Step};
use suite::{Case, Plan};

pub const WIDTH: usize = 80;

pub fn wrapped(text: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(WIDTH - 1).break_words(false))
}

/// The rows that `text` takes up in a terminal.
pub fn height(text: &str) -> usize {
    let rows = |line: &str| line.chars().count().div_ceil(WIDTH).max(1);
    text.lines().map(rows).sum()
}

/// Explains one step's verdict in about `room` rows. `try_command` starts the object bench.
pub fn verdict(
    source: &Source,
    step: Step,
    verdict: &Verdict,
    try_command: &str,
    room: usize,
) -> String {
    let place = |line: Option<usize>| match line {
        Some(line) => format!("{}:{line}", source.name),
        None => source.name.clone(),
    };
    wrapped(&match *verdict {
        Verdict::Waiting => "Waits until the steps before it pass.".into(),
        Verdict::Passed {
            slowed_by_prints: None,
        } => format!("{step} passes."),
        Verdict::Passed {
            slowed_by_prints: Some(time),
        } => format!(
            "{step} passes, but its prints make the check slow: {} calls took {time:.0?}. \
             Remove the println! or dbg! when you are done with it.",
            Plan::of_step(step).cases().len()
        ),
        Verdict::Todo {
            stub: Some(stub),
            line,
        } if stub == step => format!(
            "{step} is not written yet.\nReplace the todo!() at {} with your code.",
            place(line)
        ),
        Verdict::Todo {
            stub: Some(stub),
            line,
        } => format!(
            "{step} calls {stub}, which is not written yet.\n\
             Write that one first: replace the todo!() at {}.",
            place(line)
        ),
        Verdict::Todo { stub: None, line } => format!(
            "{step} is not finished.\nIt reaches the todo!() at {}.",
            place(line)
        ),
        Verdict::Failed(ref finding) => {
            let title = format!(
                "{step} does not pass: {}",
                place(source.outline.line_of(step))
            );
            let top = format!("{title}\n{}", explanation(source, step, finding));
            let replay = format!(
                "Replay it:\n{try_command} {}",
                replay(&finding.failure.case)
            );
            let room = room.saturating_sub(height(&top) + height(&replay));
            return format!("{top}\n{}{replay}", prints(&finding.prints, room));
        }
    })
}

fn explanation(source: &Source, step: Step, finding: &Finding) -> String {
    let mut sentences = Vec::from_iter(finding.failure.remark());
    if let Some(mistake) = finding.diagnosis.mistake {
        sentences.push(format!(
            "Likely cause: {}. {}",
            mistake.name, mistake.advice
        ));
    }
    if let Some(&suspect) = finding.suspects.first() {
        let caller = match source.outline.calls(step, suspect) {
            true => format!("`{}` calls it, and", step.name()),
            false => "A body that calls it".into(),
        };
        sentences.push(format!(
            "{suspect} is wrong too. {caller} may be failing for that reason."
        ));
    }
    let parts = [finding.failure.drawing(), wrapped(&sentences.join("\n"))];
    parts.join("\n").trim_end().into()
}

/// What a call printed, cut to `room` rows, with a final newline.
pub fn prints(text: &str, room: usize) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let shown = lines.len().min(room.saturating_sub(1).max(1));
    let title = match lines[..] {
        [] => return String::new(),
        [line] if line.len() < 60 => return format!("That call printed: {line}\n"),
        _ if shown < lines.len() => "That call printed this, and more:\n",
        _ => "That call printed:\n",
    };
    let indented = lines[..shown]
        .iter()
        .map(|line| format!("  {}\n", excerpt(line, WIDTH - 3)));
    title.to_string() + &indented.collect::<String>()
}

/// The arguments of `cargo coach try` that make this call again.
fn replay(case: &Case) -> String {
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

/// Explains in about `room` rows why no step was judged.
pub fn rejection(source: &Source, rejection: &Rejection, room: usize) -> String {
    let name = &source.name;
    match rejection {
        Rejection::CompilerGaveUp => wrapped(&format!(
            "{name} does not compile: the compiler ran out of time (20 s) or memory.\n\
             Look for a loop in a `const`, a huge array, or a macro that calls itself."
        )),
        Rejection::CompileError(errors) => format!(
            "{name} does not compile yet. The compiler says:\n\n{}\n\n\
             Start with the first error: the others often follow from it.",
            first_of(errors, "error", room.saturating_sub(4))
        ),
        Rejection::InterfaceChanged(changes) => format!(
            "{name} has changed a header or a field.\n\n{}\n\n\
             The tests and the game are built on these. Put back what it should be.",
            first_of(changes, "change", room.saturating_sub(4))
        ),
    }
}

/// As many of `items` as fit, and a count of the rest.
fn first_of(items: &[String], noun: &str, room: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            lines.push(String::new());
            if height(&lines.join("\n")) + height(item) + 3 > room {
                let left = items.len() - index;
                let plural = if left == 1 { "" } else { "s" };
                lines.push(format!("... and {left} more {noun}{plural}."));
                break;
            }
        }
        for line in item.lines() {
            if height(&lines.join("\n")) + height(line) + 2 > room.max(10) && lines.len() > 4 {
                break;
            }
            lines.push(excerpt(line, 400));
        }
    }
    lines.join("\n")
}
