//! A failed case, drawn for a beginner.

use crate::case::{Answer, Case, Fields, Outcome};
use crate::rules::{self, Expected};
use common::text::excerpt;
use common::{Call, Panic, Square};
use std::fmt;

const WIDEST_CELL: usize = 34;
const MOST_PICTURE_LINES: usize = 8;
const GAP: usize = 3;

#[derive(Debug, Clone)]
pub struct FailedCall {
    pub case: Case,
    pub outcome: Outcome,
    pub rule: &'static str,
}

impl FailedCall {
    /// `None` if the outcome is right.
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

    /// The panic, if the call only met a `todo!()`.
    pub fn todo(&self) -> Option<&Panic> {
        match &self.outcome {
            Outcome::Panicked(panic) if panic.is_todo() => Some(panic),
            _ => None,
        }
    }

    /// The rule, the call, and the board beside what was expected and what happened.
    pub fn drawing(&self) -> String {
        let Case { before, call } = self.case;
        let mut lines = vec![format!("Rule: {}", self.rule), format!("Call: {call}")];
        match call.square() {
            Some(square) if square.place().is_none() => lines[1] += ", which is off the board",
            Some(_) => lines[1] += ", the square in [brackets]",
            None => {}
        }
        // `new` makes a puzzle from nothing, and the expected picture shows the board already.
        let mut columns = match call {
            Call::New(_) | Call::Display => Vec::new(),
            _ => puzzle("before", &before, call.square()).into(),
        };
        let (expected, actual) = self.differences(&rules::expected(&self.case));
        columns.extend([("expected", expected), ("actual", actual)]);
        lines.extend(side_by_side(&columns));
        lines.join("\n")
    }

    /// A sentence for what the drawing cannot show.
    pub fn remark(&self) -> Option<String> {
        let right = rules::expected(&self.case);
        match (&self.outcome, &right.answer) {
            (Outcome::Panicked(panic), _) => Some(format!("The call {}", panic.sentence())),
            (Outcome::Stopped(stop), _) => Some(format!("The call {stop}")),
            (Outcome::Returned { answer, .. }, Answer::Picture(picture)) => {
                Some(first_different_line(picture, &answer.to_string()))
            }
            (Outcome::Returned { after, .. }, _) => {
                let stray = after.board.iter().find(|c| !matches!(c, ' ' | '1'..='8'))?;
                Some(format!("The board holds {stray:?}, which is no tile."))
            }
        }
    }

    /// The drawing, and the remark if there is one.
    pub(crate) fn in_full(&self) -> String {
        match self.remark() {
            Some(remark) => format!("{}\n{remark}", self.drawing()),
            None => self.drawing(),
        }
    }

    /// The answers, and whichever fields are wrong: first as expected, then as they are.
    fn differences(&self, right: &Expected) -> (Vec<String>, Vec<String>) {
        let lines = |answer: &Answer| -> Vec<String> {
            answer
                .to_string()
                .lines()
                .take(MOST_PICTURE_LINES)
                .map(String::from)
                .collect()
        };
        let Outcome::Returned { answer, after } = &self.outcome else {
            let expected = match right.answer {
                Answer::Nothing => board(right.after.board, None),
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
                return board(fields.board, None);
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

/// Puzzles side by side, each under its title. The first has brackets round the `marked` square.
pub fn drawn(puzzles: &[(&str, Fields)], mut marked: Option<Square>) -> String {
    let columns = puzzles
        .iter()
        .flat_map(|(title, fields)| puzzle(title, fields, marked.take()));
    side_by_side(&Vec::from_iter(columns)).join("\n")
}

type Column<'a> = (&'a str, Vec<String>);

fn puzzle<'a>(title: &'a str, fields: &Fields, marked: Option<Square>) -> [Column<'a>; 2] {
    let others = fields.to_string().split(", ").map(String::from).collect();
    [(title, board(fields.board, marked)), ("", others)]
}

/// In three rows. A character that is no tile has quotes, so that `'_'` does not pass for a space.
fn board(symbols: [char; 9], marked: Option<Square>) -> Vec<String> {
    let cell = |(square, symbol): (Square, char)| {
        let shown = match symbol {
            ' ' => '_',
            '0'..='9' => symbol,
            _ if symbol.is_control() => '?',
            _ => return format!("'{symbol}'"),
        };
        match marked == Some(square) {
            true => format!("[{shown}]"),
            false => format!(" {shown} "),
        }
    };
    let cells = Vec::from_iter(Square::all().zip(symbols).map(cell));
    cells.chunks(3).map(|row| row.concat()).collect()
}

fn side_by_side(columns: &[Column]) -> Vec<String> {
    let height = columns.iter().map(|(_, lines)| lines.len()).max();
    let width_of = |(title, lines): &Column| {
        let cells = lines.iter().map(|line| line.chars().count());
        cells.fold(title.len(), usize::max).min(WIDEST_CELL) + GAP
    };
    let widths: Vec<usize> = columns.iter().map(width_of).collect();
    let row = |index: usize| {
        let mut row = String::from("  ");
        for ((title, lines), &width) in columns.iter().zip(&widths) {
            let cell = match index {
                0 => title,
                _ => lines.get(index - 1).map_or("", String::as_str),
            };
            row += &format!("{:width$}", excerpt(cell, WIDEST_CELL));
        }
        row.trim_end().to_string()
    };
    (0..=height.unwrap_or(0)).map(row).collect()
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
