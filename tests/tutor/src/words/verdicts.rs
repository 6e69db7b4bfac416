//! Words for one step's verdict.

use super::Words;
use super::patterns::pattern;
use crate::explanation::{Diagnosis, Standing, Todo, TodoKind};
use crate::prose::{WIDTH, height, listed, wrapped};
use crate::trace::TraceRow;
use common::text::excerpt;
use common::{Call, Step, Steps};
use engine::{Diagnostic, SharedHelper};
use suite::Case;

const SHORT_PANE_TRACE_ROWS: usize = 8;
const MOST_PRINTED_ROWS: usize = 10;

impl Words<'_> {
    /// Explains a step in about `rows` rows.
    pub fn verdict(&self, step: Step, rows: usize) -> String {
        wrapped(&match &self.explanation.steps[step] {
            Standing::Waiting => "Waits until the steps before it pass.".into(),
            Standing::Passed => format!("{step} passes."),
            Standing::Chatty(time) => format!(
                "{step} passes, but its prints make the check slow: it took {time:.0?}. \
                 Remove the println! or dbg! when you are done with it."
            ),
            Standing::RightBut(others) => right_but(step, others),
            Standing::Todo(todo) => self.todo(step, todo),
            Standing::Broken(index) => return self.fault(&self.explanation.problems[*index], rows),
            Standing::Wrong(diagnosis) => return self.wrong(step, diagnosis, rows),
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

    fn wrong(&self, step: Step, diagnosis: &Diagnosis, rows: usize) -> String {
        let (outline, finding) = (&self.source.outline, &diagnosis.finding);
        let line = outline.method(step).map(|method| outline.line_of(method));
        let title = wrapped(&format!(
            "{step} does not pass: {}",
            self.source.place(line)
        ));
        let (mut drawing, mut replay) = (finding.failure.drawing(), String::new());
        match &finding.game {
            // `try` cannot start from the fields that a spoilt game has reached.
            Some(game) => drawing = format!("{}\n{drawing}", game.story()),
            None => {
                replay = format!(
                    "Replay it:\n{} try {}",
                    self.coach,
                    arguments(&finding.failure.case)
                )
            }
        }
        let notes = wrapped(&self.sentences(step, diagnosis).join("\n"));
        // A short pane shows only the top, where words say more than half a drawing.
        let is_short = rows < height(&title) + height(&drawing) + height(&replay);
        let room = rows.saturating_sub(height(&title) + height(&drawing) + height(&notes));
        // The trace has the first claim on the room, but for one row about any prints.
        let before_prints = room.saturating_sub(usize::from(!diagnosis.prints.is_empty()));
        let under_its_heading = match is_short {
            true => SHORT_PANE_TRACE_ROWS,
            false => before_prints.saturating_sub(1),
        };
        let traced = diagnosis.trace.as_ref();
        let traced = traced.map(|it| trace(&it.rows(self.source, under_its_heading)));
        let traced = traced.unwrap_or_default();
        if !traced.is_empty() && height(&traced) + height(&replay) > before_prints {
            replay.clear();
        }
        let rest = room.saturating_sub(height(&traced) + height(&replay));
        let prints = prints(&diagnosis.prints, rest.min(MOST_PRINTED_ROWS));
        let parts = match is_short {
            true => [
                &*title,
                &notes,
                &traced,
                &drawing,
                prints.trim_end(),
                &replay,
            ],
            false => [
                &*title,
                &drawing,
                &notes,
                &traced,
                prints.trim_end(),
                &replay,
            ],
        };
        let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        parts.join("\n")
    }

    fn sentences(&self, step: Step, diagnosis: &Diagnosis) -> Vec<String> {
        let finding = &diagnosis.finding;
        // A trace ends by saying this itself, unless it is of an earlier call of a game.
        let is_said = diagnosis.trace.is_some() && finding.game.is_none();
        let mut sentences = Vec::from_iter(finding.failure.remark().filter(|_| !is_said));
        if !finding.circle.is_empty() {
            sentences.push(format!(
                "`{}` calls {}, which leads back to it. One of them has to do the work itself.",
                step.name(),
                listed(&finding.circle)
            ));
        }
        if !finding.stand_ins.is_empty() {
            sentences.push(format!(
                "This was checked with a right {} in place of yours.",
                listed(&finding.stand_ins)
            ));
        }
        sentences.extend(diagnosis.clues.pattern.as_ref().map(pattern));
        let cause = diagnosis.clues.mistake;
        sentences.extend(
            cause.map(|mistake| format!("The answers show: {}. {}", mistake.name, mistake.advice)),
        );
        sentences.extend(
            diagnosis
                .warning
                .as_ref()
                .map(|warning| self.warning(warning)),
        );
        sentences
    }

    fn warning(&self, warning: &Diagnostic) -> String {
        let line = self.source.line_at(warning.start().unwrap_or(0));
        let meaning = match warning.code.as_deref() {
            Some("unused_must_use") if warning.message.contains("comparison") => {
                " `==` only compares. To store a value, write `=`."
            }
            Some("unused_must_use" | "path_statements") => {
                " A value is worked out there, and then thrown away."
            }
            Some("unreachable_code") => " The method always ends before that line.",
            _ => "",
        };
        format!(
            "Rust warns at line {line}: {}.{meaning}",
            excerpt(&warning.message, 100)
        )
    }

    pub fn shared_helpers(&self) -> Vec<String> {
        let sentence = |helper: SharedHelper| {
            wrapped(&format!(
                "{} each use your `{}`, at {}. Look there first: one slip in it could be the cause.",
                listed(&helper.callers),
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
        "`{}` is right. It was checked with a right {} in place of yours.",
        step.name(),
        listed(others)
    )
}

/// A trace's rows under their heading.
pub fn trace(rows: &[TraceRow]) -> String {
    let row = |row: &TraceRow| {
        let number = row.line.map(|line| line.to_string()).unwrap_or_default();
        format!("\n{number:>4}  {}", row.text)
    };
    format!(
        "What your code did:{}",
        rows.iter().map(row).collect::<String>()
    )
}

/// What a call printed, cut to `room` rows, with a final newline.
pub fn prints(text: &str, room: usize) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let shown = lines.len().min(room.saturating_sub(1));
    let title = match lines[..] {
        [] => return String::new(),
        [line] if line.len() < 60 => return format!("That call printed: {line}\n"),
        _ if shown == 0 => {
            return "That call printed too. Its trace or its replay shows what.\n".into();
        }
        _ if shown < lines.len() => "That call printed this, and more:\n",
        _ => "That call printed:\n",
    };
    let indented = lines[..shown]
        .iter()
        .map(|line| format!("  {}\n", excerpt(line, WIDTH - 3)));
    title.to_string() + &indented.collect::<String>()
}

/// The arguments of `cargo coach try` that make this call again.
fn arguments(case: &Case) -> String {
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
