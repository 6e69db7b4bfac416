//! What the wrong calls have in common, which the trace of one call cannot show.
//!
//! A pattern is a fact about the calls made, never a guess.

use super::evidence::{Evidence, Observation, boards_with, shared_tiles};
use common::{Board, Square, Step};

/// Fewer wrong calls than this could have almost anything in common.
const FEWEST_ALIKE: usize = 3;
const MOST_BOARDS_NAMED: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Pattern {
    /// `game_won` accepts these few of all the boards.
    WinsFor(Vec<Board>),
    /// It accepts just the boards that have these tiles in these places.
    WinsIfLike([Option<u8>; 9]),
    /// Every call that is wrong meets this condition, and few that are right do.
    WrongOnlyWhen(&'static str),
    /// Of the board that it leaves, no other square is ever wrong.
    WrongSquares(Vec<Square>),
}

impl Pattern {
    pub(super) fn of(evidence: &Evidence) -> Option<Pattern> {
        winners(evidence)
            .or_else(|| wrong_squares(evidence))
            .or_else(|| condition(evidence))
    }
}

fn winners(evidence: &Evidence) -> Option<Pattern> {
    let winners = evidence
        .all_winners
        .as_ref()
        .filter(|_| !evidence.one_board_gets_two_answers())?;
    let shared = shared_tiles(winners);
    match winners.len() {
        0..=MOST_BOARDS_NAMED => Some(Pattern::WinsFor(winners.clone())),
        count => (count == boards_with(shared)).then_some(Pattern::WinsIfLike(shared)),
    }
}

fn wrong_squares(evidence: &Evidence) -> Option<Pattern> {
    if !matches!(evidence.step(), Step::New | Step::Reset) {
        return None;
    }
    let is_ever_wrong = |&place: &usize| {
        evidence.any(&|call| {
            call.board_after()
                .is_none_or(|board| board[place] != call.expected.after.board[place])
        })
    };
    let squares: Vec<Square> = (0..9).filter(is_ever_wrong).map(Square::at).collect();
    matches!(squares.len(), 1..=6).then_some(Pattern::WrongSquares(squares))
}

fn condition(evidence: &Evidence) -> Option<Pattern> {
    let failing = &evidence.failing;
    let (wrong, mut right): (Vec<&Observation>, Vec<&Observation>) =
        evidence.calls.iter().partition(|call| call.is_wrong());
    // A call that should answer false says nothing about when true goes missing.
    right.retain(|call| call.should_say_true() == failing.should_say_true());
    let has_a_square = failing.case.call.square().is_some();
    let conditions = ABOUT_THE_SQUARE
        .iter()
        .filter(|_| has_a_square)
        .chain(ABOUT_THE_FIELDS);
    let fitting = conditions.filter(|(_, holds)| wrong.iter().all(|call| holds(call)));
    let scored =
        fitting.map(|(words, holds)| (*words, right.iter().filter(|call| holds(call)).count()));
    let (words, right_calls_let_in) = scored.min_by_key(|&(_, count)| count)?;
    let is_telling = wrong.len() >= FEWEST_ALIKE && right_calls_let_in * 2 < right.len();
    is_telling.then_some(Pattern::WrongOnlyWhen(words))
}

/// Of two that fit equally well, the first is chosen.
type Conditions = &'static [(&'static str, fn(&Observation) -> bool)];

#[rustfmt::skip]
const ABOUT_THE_SQUARE: Conditions = &[
    ("the row is negative", |call| call.square.0 < 0),
    ("the column is negative", |call| call.square.1 < 0),
    ("the row is above 2", |call| call.square.0 > 2),
    ("the column is above 2", |call| call.square.1 > 2),
    ("the row is off the board", |call| !(0..3).contains(&call.square.0)),
    ("the column is off the board", |call| !(0..3).contains(&call.square.1)),
    ("the square is off the board", Observation::off_board),
    ("the square is the empty one", |call| call.square == call.gap),
    ("the empty square is in the row asked about", |call| call.square.0 == call.gap.0),
    ("the empty square is in the column asked about", |call| call.square.1 == call.gap.1),
    ("the row is 0", |call| call.square.0 == 0),
    ("the row is 2", |call| call.square.0 == 2),
    ("the column is 0", |call| call.square.1 == 0),
    ("the column is 2", |call| call.square.1 == 2),
    ("the row and the column differ", |call| call.square.0 != call.square.1),
];

#[rustfmt::skip]
const ABOUT_THE_FIELDS: Conditions = &[
    ("the board is the won one", |call| call.board == Board::GOAL),
    ("the empty square is not the last one", |call| call.gap != Square(2, 2)),
    ("the note is out of date", |call| call.note_before() != call.case.board().gap()),
    ("`moves` starts at 0", |call| call.case.before.moves == 0),
    ("`moves` starts above 0", |call| call.case.before.moves > 0),
    ("`moves` starts above 100", |call| call.case.before.moves > 100),
];
