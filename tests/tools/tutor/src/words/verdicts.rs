//! Writes what a student is told about one step, whether it passes, is unfinished or is wrong.

use super::{Words, closing, warnings};
use crate::explanation::{ExplainedFailure, StepStatus, Todo, TodoKind};
use crate::prose::{WIDTH, names_of_steps, wrapped};
use crate::trace::{Trace, TraceRow};
use common::text::excerpt;
use common::{Step, Steps};
use engine::{SharedHelper, Source};

const MOST_PRINTED_ROWS: usize = 12;

impl Words<'_> {
    /// All that a student is told about one step, wrapped to fit a terminal.
    pub fn verdict(&self, step: Step) -> String {
        wrapped(&match &self.explanation.steps[step] {
            StepStatus::Waiting => "Waits until the steps before it pass.".into(),
            StepStatus::Passed => format!("{step} passes."),
            StepStatus::SlowFromPrints(time) => format!(
                "{step} passes, but its prints make the check slow: it took {time:.0?}. \
                 Remove the println! or dbg! when you are done with it."
            ),
            StepStatus::RightBut(others) => right_but(step, others),
            StepStatus::Todo(todo) => self.todo(step, todo),
            StepStatus::Broken(index) => {
                return self.broken_part(&self.explanation.explained_parts[*index]);
            }
            StepStatus::Wrong(explained_failure) => return self.wrong(step, explained_failure),
        })
    }

    fn todo(&self, step: Step, todo: &Todo) -> String {
        let place = self.source.place(todo.line);
        match todo.kind {
            TodoKind::Unwritten => format!(
                "{step} is not written yet.\nReplace the todo!() at {place} with your code."
            ),
            TodoKind::AroundCode => format!(
                "{step} has its code inside the todo!(...) at {place}.\n\
                 A todo! only stops the program. Delete it and its brackets, and leave your code in its place."
            ),
            TodoKind::BesideCode => format!(
                "{step} has code, but still reaches the todo!() at {place}.\n\
                 A todo! stops the program. Delete it, and see that every way through the method finishes the job. \
                 If the method gives an answer, that is its last line, with no semicolon."
            ),
            TodoKind::Elsewhere => format!(
                "{step} is not finished.\nIt calls code that reaches the todo!() at {place}. Write that first."
            ),
        }
    }

    fn wrong(&self, step: Step, explained_failure: &ExplainedFailure) -> String {
        let (outline, failed_step) = (&self.source.outline, &explained_failure.failed_step);
        let line = outline.method(step).map(|method| outline.line_of(method));
        let title = wrapped(&format!(
            "{step} does not pass: {}",
            self.source.place(line)
        ));
        let mut parts = vec![title];
        parts.extend(failed_step.game.as_ref().map(|game| game.story()));
        parts.push(failed_step.failure.drawing());
        if let Some(trace) = &explained_failure.trace {
            parts.push(under("Your code:", &trace.listing(self.source)));
        }
        parts.extend(prints(&explained_failure.prints, MOST_PRINTED_ROWS));
        let sentences = self.sentences(step, explained_failure);
        parts.extend(sentences.iter().map(|sentence| wrapped(sentence)));
        parts.join("\n")
    }

    /// The sentences that end the text on a wrong step: what went wrong, and then each clue to why.
    fn sentences(&self, step: Step, explained_failure: &ExplainedFailure) -> Vec<String> {
        let failed_step = &explained_failure.failed_step;
        let mut sentences = vec![closing(step, failed_step)];
        if !failed_step.circle.is_empty() {
            sentences.push(format!(
                "`{}` calls {}, which leads back to it. One of them has to do the work itself.",
                step.name(),
                names_of_steps(&failed_step.circle)
            ));
        }
        if !failed_step.stand_ins.is_empty() {
            sentences.push(format!(
                "This was checked with a working {} in place of yours.",
                names_of_steps(&failed_step.stand_ins)
            ));
        }
        let clues = &explained_failure.clues;
        sentences.extend(clues.winners.as_ref().map(ToString::to_string));
        sentences.extend(clues.mistake.map(|mistake| mistake.advice.into()));
        let warning = warnings::on_a_step(step, &self.report.warnings, self.source);
        sentences.extend(warning);
        sentences
    }

    /// A sentence for each helper that several failing steps use, since one bug in that helper
    /// could explain them all.
    pub fn shared_helpers(&self) -> Vec<String> {
        let sentence = |helper: SharedHelper| {
            wrapped(&format!(
                "{} each use your `{}`, at {}. Look there first: one slip in it could be the cause.",
                names_of_steps(&helper.callers),
                excerpt(&helper.name, 40),
                self.source.place(Some(helper.line))
            ))
        };
        self.report
            .shared_helpers(self.source)
            .into_iter()
            .map(sentence)
            .collect()
    }
}

fn right_but(step: Step, others: &Steps) -> String {
    format!(
        "`{}` passes. It was checked with a working {} in place of yours.",
        step.name(),
        names_of_steps(others)
    )
}

/// Shows every line that a call ran, in order, for `cargo coach trace` and `try --trace`.
pub fn whole_trace(trace: &Trace, source: &Source) -> String {
    under("Your code, in the order that it ran:", &trace.whole(source))
}

fn under(title: &str, rows: &[TraceRow]) -> String {
    let rows: String = rows.iter().map(|row| format!("\n{row}")).collect();
    format!("{title}{rows}")
}

/// Shows the first `most` lines of the `text` that a call printed, under a title. Returns `None` if
/// the call printed nothing.
pub fn prints(text: &str, most: usize) -> Option<String> {
    let lines: Vec<&str> = text.lines().collect();
    let title = match lines[..] {
        [] => return None,
        [line] if line.len() < 60 => return Some(format!("That call printed: {line}")),
        _ if lines.len() > most => "That call printed this, and more:",
        _ => "That call printed:",
    };
    let shown = lines.iter().take(most);
    let indented = shown.map(|line| format!("\n  {}", excerpt(line, WIDTH - 3)));
    Some(title.to_string() + &indented.collect::<String>())
}
