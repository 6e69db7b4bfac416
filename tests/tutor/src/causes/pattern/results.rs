//! Finds what the results of some calls have in common.

use super::layouts::{self, Cell};
use super::phrase::{Phrase, listed, unanimous};
use super::symptom::{Symptom, number_in};
use crate::causes::evidence::Observation;
use common::{Square, Step, grid};

/// Something that is true of every one of `calls`, all of which could show `symptom`.
pub fn shared_by(calls: &[&Observation], symptom: Symptom) -> Option<Phrase> {
    let step = calls.first()?.case.call.step();
    let given: Number = |call| call.answer().and_then(number_in).map(i64::from);
    match symptom {
        Symptom::Panic | Symptom::WronglySays(_) | Symptom::NoneForATile => None,
        Symptom::NumberForNoTile => number("the number is", given, &[], calls),
        Symptom::WrongNumber => number("the number is", given, ANSWER_SOURCES, calls)
            .or_else(|| layouts::describe(&tiles_given(calls)?))
            .or_else(|| follows_the_gap(calls)),
        Symptom::WrongCount => {
            let count: Number = |call| call.moves_after().map(i64::from);
            number("`moves` ends up", count, COUNT_SOURCES, calls)
        }
        Symptom::WrongNoteAfter(_) => note(calls),
        Symptom::WrongBoard if step == Step::AddAMove => slide(calls),
        Symptom::WrongBoard => layouts::describe(&cells(calls, Observation::board_after)?),
        Symptom::WrongPicture => match cells(calls, board_in_picture) {
            Some(cells) => layouts::describe(&cells),
            None => picture(calls).map(Phrase::from),
        },
    }
}

type Number = fn(&Observation) -> Option<i64>;
/// Where a wrong number may have come from, and the words for it.
type Source = (&'static str, fn(&Observation) -> i64);

#[rustfmt::skip]
const ANSWER_SOURCES: &[Source] = &[
    ("the right one", |call| number_in(&call.expected.answer).map_or(0, i64::from)),
    ("`empty_row`", |call| call.note_before().0.into()),
    ("`empty_column`", |call| call.note_before().1.into()),
    ("the square's place in reading order", |call| call.square.place().unwrap_or(0) as i64),
];
const COUNT_SOURCES: &[Source] = &[("its old value", |call| call.case.before.moves.into())];
#[rustfmt::skip]
const NOTE_SOURCES: &[Source] = &[
    ("the row asked about", |call| call.square.0.into()),
    ("the column asked about", |call| call.square.1.into()),
    ("the empty square's row", |call| call.gap.0.into()),
    ("the empty square's column", |call| call.gap.1.into()),
    ("the old `empty_row`", |call| call.note_before().0.into()),
    ("the old `empty_column`", |call| call.note_before().1.into()),
];

/// That a number is fixed, or follows from one of `sources`.
fn number(lead: &str, found: Number, sources: &[Source], calls: &[&Observation]) -> Option<Phrase> {
    let found: Vec<i64> = calls
        .iter()
        .map(|call| found(call))
        .collect::<Option<_>>()?;
    if let Some(fixed) = unanimous(found.iter()) {
        return Some(format!("{lead} {fixed} every time").into());
    }
    sources.iter().find_map(|(source, value)| {
        let pairs = || {
            found
                .iter()
                .zip(calls)
                .map(|(&found, call)| (found, value(call)))
        };
        let words = match unanimous(pairs().map(|(found, value)| found - value)) {
            Some(0) => format!("the same as {source}"),
            Some(more @ 1..) => format!("{more} more than {source}"),
            Some(less) => format!("{} less than {source}", -less),
            None if pairs().all(|(found, value)| found == value * 2) => format!("twice {source}"),
            None if pairs().all(|(found, value)| found == value / 2) => format!("half {source}"),
            None => return None,
        };
        Some(format!("{lead} {words}").into())
    })
}

fn follows_the_gap(calls: &[&Observation]) -> Option<Phrase> {
    let mut answers = Vec::new();
    for gap in Square::all() {
        let alike = calls.iter().filter(|call| call.gap == gap);
        answers.push(unanimous(alike.map(|call| call.answer()))?);
    }
    let words = "the number depends on where the empty square is, and on nothing else";
    unanimous(answers.iter())
        .is_none()
        .then(|| words.to_string().into())
}

fn note(calls: &[&Observation]) -> Option<Phrase> {
    if calls
        .iter()
        .all(|call| call.note_after() == Some(call.note_before()))
    {
        return Some("the note stays as it was".to_string().into());
    }
    let field = |lead: &str, found: Number, right: fn(&Observation) -> usize| {
        let goes_wrong = calls
            .iter()
            .any(|call| found(call) != Some(right(call) as i64));
        number(lead, found, NOTE_SOURCES, calls).filter(|_| goes_wrong)
    };
    let row = field(
        "`empty_row` ends up",
        |call| u32::try_from(call.after()?.note.0).ok().map(i64::from),
        |call| call.expected.after.note.0,
    );
    let column = field(
        "`empty_column` ends up",
        |call| u32::try_from(call.after()?.note.1).ok().map(i64::from),
        |call| call.expected.after.note.1,
    );
    match (row, column) {
        (Some(row), Some(column)) => Some(row.joined(" and ", &column)),
        (row, column) => row.or(column),
    }
}

/// What a move does wrong to its two squares, and to the rest.
fn slide(calls: &[&Observation]) -> Option<Phrase> {
    const SPACE: &str = "a space";
    const TILE: &str = "the moving tile";
    let (mut origins, mut targets, mut others_change) = (Vec::new(), Vec::new(), false);
    for call in calls {
        let (before, after) = (call.case.before.board, call.board_after()?);
        let (from, to) = (call.square.place()?, call.gap.place()?);
        let contents = |place: usize| match after[place] {
            ' ' => SPACE.to_string(),
            symbol if symbol == before[from] => TILE.into(),
            '1'..='8' => "another tile".into(),
            symbol if symbol.is_control() => "an invisible character".into(),
            symbol => format!("{symbol:?}"),
        };
        origins.push(contents(from));
        targets.push(contents(to));
        others_change |= (0..9).any(|at| at != from && at != to && before[at] != after[at]);
    }
    let mut facts = Vec::new();
    for (square, contents, right) in [
        ("the square asked about", origins, SPACE),
        ("the square that was empty", targets, TILE),
    ] {
        match unanimous(contents.iter()) {
            Some(found) if found == right => {}
            Some(found) => facts.push(format!("{square} ends up with {found}")),
            None => facts.push(format!("{square} does not always get {right}")),
        }
    }
    if others_change {
        facts.push("other squares can change".into());
    }
    Some(listed(&facts, "and").into())
}

/// Every square of the board that `found` reads from each call.
fn cells(
    calls: &[&Observation],
    found: fn(&Observation) -> Option<[char; 9]>,
) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    for call in calls {
        let board = found(call)?;
        cells.extend((0..9).map(|place| Cell::new(call, place, board[place])));
    }
    Some(cells)
}

fn tiles_given(calls: &[&Observation]) -> Option<Vec<Cell>> {
    let cell = |call: &&Observation| {
        call.case.call.square()?;
        let digit = char::from_digit(number_in(call.answer()?)?, 10)?;
        Some(Cell::new(call, call.square.place()?, digit))
    };
    calls.iter().map(cell).collect()
}

/// The nine characters in a picture, if the frame round them is right.
fn board_in_picture(call: &Observation) -> Option<[char; 9]> {
    let drawn = call.picture()?;
    let lines: Vec<&str> = drawn.lines().collect();
    let mut board = [' '; 9];
    for (place, symbol) in board.iter_mut().enumerate() {
        let line = lines.get(place / 3 * 2 + 1)?;
        *symbol = line.chars().nth(place % 3 * 4 + 2)?;
    }
    (grid(board, None).join("\n") == drawn).then_some(board)
}

fn picture(calls: &[&Observation]) -> Option<String> {
    let (mut heights, mut wrong_lines, mut wrong_widths) = (Vec::new(), [false; 7], Vec::new());
    if calls.iter().all(|call| call.picture() == Some("")) {
        return Some("nothing is written to `f`".into());
    }
    for call in calls {
        let lines: Vec<&str> = call.picture()?.split('\n').collect();
        heights.push(lines.len());
        for (index, (right, drawn)) in call.board.picture().lines().zip(lines).enumerate() {
            if right != drawn {
                wrong_lines[index] = true;
                wrong_widths.push(drawn.chars().count());
            }
        }
    }
    match unanimous(heights.into_iter())? {
        1 => return Some("the picture is all on one line, not 7".into()),
        7 => {}
        height => return Some(format!("the picture has {height} lines, not 7")),
    }
    let numbers = (1..=7).filter(|number| wrong_lines[number - 1]);
    let numbers: Vec<String> = numbers.map(|number| number.to_string()).collect();
    let mut words = match numbers.len() {
        7 => "the picture has 7 lines, but each can be wrong".into(),
        1 => format!("only line {} goes wrong", numbers[0]),
        _ => format!("only lines {} go wrong", listed(&numbers, "and")),
    };
    match unanimous(wrong_widths.into_iter()) {
        Some(13) | None => {}
        Some(width) => words += &format!(", with {width} characters in place of 13"),
    }
    Some(words)
}
