//! A call on a puzzle whose outcome breaks a rule of the assignment, and the text that shows a
//! beginner what went wrong.

use crate::case::{Answer, Case, Fields, Outcome};
use crate::drawing::{Column, board_lines, puzzle_columns, side_by_side};
use crate::rules::{self, Expected};
use common::text::excerpt;
use common::{Call, Panic};
use std::fmt;

const MOST_PICTURE_LINES: usize = 8;

/// One call on a puzzle whose outcome breaks a rule of the assignment.
#[derive(Debug, Clone)]
pub struct FailedCall {
    pub case: Case,
    pub outcome: Outcome,
    /// The broken rule as a sentence for the student, such as "A move adds one to `moves`."
    pub rule: &'static str,
}

impl FailedCall {
    /// Checks `outcome` against the assignment's rules for the call in `case`. Returns the failed
    /// call, or `None` if the outcome is right.
    #[inline]
    pub fn if_wrong(case: &Case, outcome: Outcome) -> Option<FailedCall> {
        let rule = rules::broken(case, &outcome)?;
        let case = *case;
        Some(FailedCall {
            case,
            outcome,
            rule,
        })
    }

    /// The call's panic if it came from a `todo!()`, which means that a method is not written yet.
    pub fn todo(&self) -> Option<&Panic> {
        match &self.outcome {
            Outcome::Panicked(panic) if panic.is_todo() => Some(panic),
            _ => None,
        }
    }

    /// Draws the failed call for the student: the rule, the call, and the puzzle before the call
    /// beside what was expected and what happened.
    ///
    /// ```text
    /// Rule: `empty` is false for a square that holds a tile.
    /// Call: empty(0, 0), the square in [brackets]
    ///   before                         expected   actual
    ///   [1] 2  3    empty_row = 0      false      true
    ///    4  5  6    empty_column = 0
    ///    7  8  _    moves = 0
    /// ```
    pub fn drawing(&self) -> String {
        let Case { before, call } = self.case;
        let mut lines = vec![format!("Rule: {}", self.rule), format!("Call: {call}")];
        match call.square() {
            Some(square) if square.place().is_none() => lines[1] += ", which is off the board",
            Some(_) => lines[1] += ", the square in [brackets]",
            None => {}
        }
        // Two calls get no "before" column: `new` has no puzzle before it, and the expected picture
        // of `display` already shows the board.
        let mut columns = match call {
            Call::New(_) | Call::Display => Vec::new(),
            _ => puzzle_columns("before", &before, call.square()).into(),
        };
        let (expected, actual) = self.differences(&rules::expected(&self.case));
        columns.push(Column::new("expected", expected));
        columns.push(Column::new("actual", actual));
        lines.extend(side_by_side(&columns));
        lines.join("\n")
    }

    /// A sentence to print under the table of expected and actual results, for what that cannot
    /// show: a panic's message, why the call was stopped, a picture's first wrong line, or a
    /// character that is no tile.
    pub fn remark(&self) -> Option<String> {
        let right = rules::expected(&self.case);
        match (&self.outcome, &right.answer) {
            (Outcome::Panicked(panic), _) => Some(format!("The call {}", panic.sentence())),
            (Outcome::Stopped(stop), _) => Some(format!("The call {stop}")),
            (Outcome::Returned { answer, .. }, Answer::Picture(picture)) => {
                Some(first_different_line(picture, &answer.to_string()))
            }
            (Outcome::Returned { after, .. }, _) => {
                let non_tile = after.board.iter().find(|c| !matches!(c, ' ' | '1'..='8'))?;
                Some(format!("The board holds {non_tile:?}, which is no tile."))
            }
        }
    }

    /// The whole description of the failed call: its table of expected and actual results, and then
    /// any sentence that goes under it, such as a panic's message.
    pub(crate) fn in_full(&self) -> String {
        match self.remark() {
            Some(remark) => format!("{}\n{remark}", self.drawing()),
            None => self.drawing(),
        }
    }

    /// The lines of the "expected" column and of the "actual" column that the student is shown for
    /// this call, in that order. They show the answer if that is wrong, or else the board if that
    /// is wrong, or else the answer and the other wrong fields.
    fn differences(&self, right: &Expected) -> (Vec<String>, Vec<String>) {
        let lines = |answer: &Answer| -> Vec<String> {
            let text = answer.to_string();
            let shown = text.lines().take(MOST_PICTURE_LINES);
            shown.map(String::from).collect()
        };
        let Outcome::Returned { answer, after } = &self.outcome else {
            let expected = match right.answer {
                Answer::Nothing => board_lines(right.after.board, None),
                _ => lines(&right.answer),
            };
            let panicked = matches!(self.outcome, Outcome::Panicked(_));
            let actual = if panicked { "a panic" } else { "no answer" };
            return (expected, vec![actual.into()]);
        };
        let column = |shown: &Answer, fields: &Fields| {
            let mut column = lines(shown);
            if !right.accepts_answer(answer) {
                return column;
            }
            if after.board != right.after.board {
                return board_lines(fields.board, None);
            }
            if !right.accepts_note(after) {
                column.push(format!("empty_row = {}", fields.note.0));
                column.push(format!("empty_column = {}", fields.note.1));
            }
            if after.moves != right.after.moves {
                column.push(format!("moves = {}", fields.moves));
            }
            column
        };
        (column(&right.answer, &right.after), column(answer, after))
    }
}

/// A sentence that quotes the first line at which the picture `drawn` differs from the picture
/// `right`.
pub fn first_different_line(right: &str, drawn: &str) -> String {
    let drawn = drawn.strip_suffix('\n').unwrap_or(drawn);
    let same = right.split('\n').zip(drawn.split('\n'));
    let index = same.take_while(|(right, drawn)| right == drawn).count();
    let line = |text: &str| match text.split('\n').nth(index) {
        Some(line) => excerpt(&format!("{line:?}"), 36),
        None => "absent".into(),
    };
    let number = index + 1;
    format!(
        "Picture line {number} should be {}, but is {}.",
        line(right),
        line(drawn)
    )
}

impl fmt::Display for FailedCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = self.case.call.step();
        match self.todo().and_then(|panic| panic.unwritten(step)) {
            Some(sentence) => f.write_str(&sentence),
            None => write!(f, "{step} does not pass.\n{}", self.in_full()),
        }
    }
}
