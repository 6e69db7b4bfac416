//! Finds the simplest description of a call that tells the wrong ones from the right ones.

use super::phrase::{Phrase, Squares, listed};
use crate::causes::evidence::Observation;
use common::{Board, Square, Step};
use std::rc::Rc;

/// Fewer calls or boards than this could have almost anything in common.
pub const FEWEST_ALIKE: usize = 3;

#[derive(Clone)]
pub struct Condition {
    pub phrase: Phrase,
    pub holds: Rc<dyn Fn(&Observation) -> bool>,
    /// Few of the values that it covers were tried, so it may not be said to hold for them all.
    pub is_rough: bool,
}

/// A condition, or two joined, that holds for every `wrong` call and for the fewest `right` ones.
pub fn separating(wrong: &[&Observation], right: &[&Observation]) -> Option<Condition> {
    if wrong.len() < FEWEST_ALIKE {
        return None;
    }
    let mut singles = candidates(wrong, right);
    singles.retain(|condition| wrong.iter().all(|call| (condition.holds)(call)));
    let mut pairs = Vec::new();
    for (index, first) in singles.iter().enumerate() {
        pairs.extend(
            singles[index + 1..]
                .iter()
                .map(|second| both(first, second)),
        );
    }
    let best_of = |conditions: Vec<Condition>| {
        let scored = conditions.into_iter().map(|condition| {
            let let_in = right.iter().filter(|call| (condition.holds)(call)).count();
            (let_in, condition)
        });
        scored.min_by_key(|(let_in, _)| *let_in)
    };
    let single = best_of(singles)?;
    // A second condition has to earn its words.
    let pair = best_of(pairs).filter(|(let_in, _)| let_in * 3 < single.0);
    let (let_in, best) = pair.unwrap_or(single);
    // One square in nine is the empty one, so a wrong true may be as rare as that.
    let is_telling = let_in * 2 <= right.len() && let_in <= wrong.len() * 10;
    is_telling.then_some(best)
}

fn both(first: &Condition, second: &Condition) -> Condition {
    let (first_holds, second_holds) = (first.holds.clone(), second.holds.clone());
    Condition {
        phrase: first.phrase.clone().joined(" and ", &second.phrase),
        holds: Rc::new(move |call| first_holds(call) && second_holds(call)),
        is_rough: first.is_rough || second.is_rough,
    }
}

/// The plainest first, since the first of two equally good ones is chosen.
fn candidates(wrong: &[&Observation], right: &[&Observation]) -> Vec<Condition> {
    let call = wrong[0].case.call;
    let mut boards: Vec<Board> = wrong.iter().map(|call| call.board).collect();
    boards.sort();
    boards.dedup();
    let boards_vary = boards.len() >= FEWEST_ALIKE;

    let mut conditions = Vec::new();
    if wrong[0].off_board() {
        conditions.extend(from_table(OFF_THE_BOARD));
    } else if call.square().is_some() && boards_vary {
        conditions.extend(tile_on_square(wrong));
        conditions.extend(from_table(ON_THE_BOARD));
        conditions.extend(side_of_gap(wrong));
        conditions.push(position("the square is ", |call| call.square, wrong));
    }
    conditions.extend(from_table(WINNING));
    if boards_vary {
        conditions.push(position("the empty square is ", |call| call.gap, wrong));
    }
    if call.step() != Step::New {
        conditions.extend(from_table(OTHER_FIELDS));
        conditions.extend(large_count(wrong, right));
        let lead = "the note names a square ";
        conditions.push(Condition {
            is_rough: true,
            ..position(lead, Observation::note_before, wrong)
        });
    }
    conditions
}

type Table = &'static [(&'static str, fn(&Observation) -> bool)];

#[rustfmt::skip]
const OFF_THE_BOARD: Table = &[
    ("the row is off the board", |call| is_off(call.square.0)),
    ("the column is off the board", |call| is_off(call.square.1)),
    ("the row is negative", |call| call.square.0 < 0),
    ("the column is negative", |call| call.square.1 < 0),
    ("the row is above 2", |call| call.square.0 > 2),
    ("the column is above 2", |call| call.square.1 > 2),
    ("the row is 3", |call| call.square.0 == 3),
    ("the column is 3", |call| call.square.1 == 3),
    ("the row or the column is negative", |call| either(call, |number| number < 0)),
    ("the row or the column is above 2", |call| either(call, |number| number > 2)),
    ("the row or the column is 3", |call| either(call, |number| number == 3)),
    ("the row or the column is -1", |call| either(call, |number| number == -1)),
    ("only the row is off the board", |call| !is_off(call.square.1)),
    ("only the column is off the board", |call| !is_off(call.square.0)),
    ("just one of the two numbers is off the board", |call| either(call, |number| !is_off(number))),
    ("one number is negative and the other at most 2", |call| !either(call, |number| number > 2)),
    ("one number is above 2 and the other at least 0", |call| !either(call, |number| number < 0)),
    ("one number is 3 and the other 0 to 3", |call| matches!(call.square, Square(0..=3, 0..=3))),
    ("the square is beside the empty one", Observation::beside_gap),
    ("3 * row + column is 0 to 8", |call| (0..9).contains(&call.place_if_rows_wrapped())),
    ("a number is very far from 0", |call| either(call, |number| number.unsigned_abs() > 100)),
    ("a number is the smallest or the largest i32", |call| {
        either(call, |number| matches!(number, i32::MIN | i32::MAX))
    }),
];

#[rustfmt::skip]
const ON_THE_BOARD: Table = &[
    ("the note names the square asked about", |call| call.note_before() == call.square),
    ("the square holds a tile", Observation::on_a_tile),
    ("the empty square is in the row asked about", |call| call.square.0 == call.gap.0),
    ("the empty square is in the column asked about", |call| call.square.1 == call.gap.1),
    ("the empty square is in the row or the column asked about", |call| {
        call.square.0 == call.gap.0 || call.square.1 == call.gap.1
    }),
    ("the square is beside the empty one", Observation::beside_gap),
];

#[rustfmt::skip]
const WINNING: Table = &[
    ("the move wins the game", |call| {
        call.case.call.step() == Step::AddAMove && call.board.slide(call.square) == Some(Board::GOAL)
    }),
    ("the board is the won one", |call| call.board == Board::GOAL),
    ("the board is not won", |call| call.board != Board::GOAL),
];

#[rustfmt::skip]
const OTHER_FIELDS: Table = &[
    ("`moves` starts at 0", |call| call.case.before.moves == 0),
    ("the note is out of date", |call| call.note_before() != call.case.board().gap()),
    ("the note is not where the empty square should be", |call| call.note_before() != call.gap),
    ("the note already names the empty square", |call| call.note_before() == call.case.board().gap()),
];

fn is_off(number: i32) -> bool {
    !(0..3).contains(&number)
}

fn either(call: &Observation, test: fn(i32) -> bool) -> bool {
    test(call.square.0) || test(call.square.1)
}

fn from_table(table: Table) -> impl Iterator<Item = Condition> {
    table.iter().map(|&(words, holds)| Condition {
        phrase: words.to_string().into(),
        holds: Rc::new(holds),
        is_rough: false,
    })
}

fn position(lead: &str, square: fn(&Observation) -> Square, wrong: &[&Observation]) -> Condition {
    let squares = Squares::of(&mut wrong.iter().map(|call| square(call)));
    Condition {
        phrase: squares.phrase().after(lead),
        holds: Rc::new(move |call| squares.contains(square(call))),
        is_rough: false,
    }
}

fn side_of_gap(wrong: &[&Observation]) -> Option<Condition> {
    one_of_a_few(
        "the empty square is ",
        " the one asked about",
        wrong,
        |call| {
            let side = match call.way_to_gap() {
                (0, 0) => "the same as",
                (1, 0) => "just below",
                (-1, 0) => "just above",
                (0, 1) => "just right of",
                (0, -1) => "just left of",
                (1 | -1, 1 | -1) => "diagonally next to",
                (0, _) | (_, 0) => "two squares straight on from",
                (2 | -2, 2 | -2) => "in the corner opposite",
                _ => "a knight's move from",
            };
            side.into()
        },
    )
}

fn tile_on_square(wrong: &[&Observation]) -> Option<Condition> {
    one_of_a_few("the square holds ", "", wrong, |call| {
        match call.board.tile_at(call.square) {
            Some(tile) => format!("tile {tile}"),
            None => "no tile".into(),
        }
    })
}

/// That a call has one of the descriptions that the wrong calls have, if those are few.
fn one_of_a_few(
    lead: &str,
    ending: &str,
    wrong: &[&Observation],
    describe: fn(&Observation) -> String,
) -> Option<Condition> {
    let mut seen: Vec<String> = wrong.iter().map(|call| describe(call)).collect();
    seen.sort();
    seen.dedup();
    (seen.len() <= 4).then(|| Condition {
        phrase: format!("{lead}{}{ending}", listed(&seen, "or")).into(),
        holds: Rc::new(move |call| seen.contains(&describe(call))),
        is_rough: false,
    })
}

fn large_count(wrong: &[&Observation], right: &[&Observation]) -> Option<Condition> {
    let count = |call: &&Observation| call.case.before.moves;
    let lowest_wrong = wrong.iter().map(count).min()?;
    let lower = right
        .iter()
        .map(count)
        .filter(|&moves| moves < lowest_wrong);
    let limit = lower.max()?;
    Some(Condition {
        phrase: format!("`moves` starts above {limit}").into(),
        holds: Rc::new(move |call| call.case.before.moves > limit),
        is_rough: true,
    })
}
