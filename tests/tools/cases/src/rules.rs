//! The rules of the assignment as code: the right outcome of each call, and the rule that a wrong
//! outcome breaks.

use crate::case::{Answer, Case, Fields, Outcome};
use common::{Board, Call, Square};

/// What a right puzzle does for one test call: the answer that it gives, and its fields afterwards.
#[derive(Debug)]
pub struct Expected {
    pub answer: Answer,
    pub after: Fields,
    /// Whether the call may leave any values in `empty_row` and `empty_column`. That is so after
    /// `new`, `reset` and `add_a_move`, and after `legal_move` answers false.
    pub any_note: bool,
}

#[inline]
pub fn expected(case: &Case) -> Expected {
    let before = case.before;
    let (answer, after) = match case.call {
        Call::Empty(square) | Call::LegalMove(square) => {
            let gap = case.board().gap();
            let yes = match case.call {
                Call::Empty(_) => square == gap,
                _ => square.touches(gap),
            };
            (
                Answer::Bool(yes),
                if yes { before.noting(gap) } else { before },
            )
        }
        Call::AddAMove(square) => {
            let board = case.board().slide(square).expect("tests make legal moves");
            (
                Answer::Nothing,
                Fields::from_board(board).counting(before.moves + 1),
            )
        }
        Call::GameWon => (Answer::Bool(before.board == Board::GOAL.symbols()), before),
        Call::GetMoves => (Answer::Count(before.moves), before),
        Call::New(board) | Call::Reset(board) => (Answer::Nothing, Fields::from_board(board)),
        Call::GetTile(square) => (
            Answer::Tile(case.board().tile_at(square).map(u32::from)),
            before,
        ),
        Call::Display => (Answer::Picture(case.board().picture()), before),
    };
    let any_note = matches!(
        (case.call, &answer),
        (_, Answer::Nothing) | (Call::LegalMove(_), Answer::Bool(false))
    );
    Expected {
        answer,
        after,
        any_note,
    }
}

/// Says why the rules give no right outcome for `case`, such as "the move is illegal". No test in
/// `tests/steps` may make such a call. The result is `None` if the rules do cover the case.
#[inline]
pub fn left_open(case: &Case) -> Option<&'static str> {
    let before = case.before;
    if !before.holds_each_symbol_once() {
        return Some("the board does not hold '1' to '8' and ' ' once each");
    }
    let Call::AddAMove(square) = case.call else {
        return (!before.note_is_on_the_board()).then_some("the note is off the board");
    };
    let gap = case.board().gap();
    if !square.touches(gap) {
        Some("the move is illegal")
    } else if before != before.noting(gap) {
        Some("`legal_move` has not just said true")
    } else if before.moves == u32::MAX {
        Some("the count cannot go up")
    } else {
        None
    }
}

impl Expected {
    /// Whether `answer` is the expected answer. A picture may have one extra newline at its end.
    #[inline]
    pub fn accepts_answer(&self, answer: &Answer) -> bool {
        match (&self.answer, answer) {
            (Answer::Picture(right), Answer::Picture(drawn)) => {
                drawn.strip_suffix('\n').unwrap_or(drawn) == right
            }
            (right, answer) => right == answer,
        }
    }

    pub fn accepts_note(&self, after: &Fields) -> bool {
        self.any_note || after.note == self.after.note
    }
}

/// The rule that `outcome` breaks, as a sentence for the student, or `None` if the outcome is
/// right.
#[inline]
pub fn broken(case: &Case, outcome: &Outcome) -> Option<&'static str> {
    let Outcome::Returned { answer, after } = outcome else {
        return Some(main_rule(case));
    };
    let right = expected(case);
    let only_asks = right.answer != Answer::Nothing;
    Some(if !right.accepts_answer(answer) {
        main_rule(case)
    } else if after.board != right.after.board {
        if only_asks {
            "Asking a question must not change the board."
        } else {
            main_rule(case)
        }
    } else if after.moves != right.after.moves {
        match case.call {
            _ if only_asks => "Asking a question must not change the count of moves.",
            Call::AddAMove(_) => "A move adds one to `moves`.",
            _ => "A game starts with no moves made.",
        }
    } else if !right.accepts_note(after) {
        match answer {
            Answer::Bool(true) => {
                "After true, `empty_row` and `empty_column` name the empty square."
            }
            _ => "When `empty` answers false, it changes nothing.",
        }
    } else {
        return None;
    })
}

/// The sentence that says what this call is meant to do. It is the rule that the student is shown
/// when the call gives a wrong answer, makes a wrong board or does not return.
fn main_rule(case: &Case) -> &'static str {
    let gap = || case.board().gap();
    let off_board = case.call.square().map(Square::place) == Some(None);
    match case.call {
        Call::Empty(_) if off_board => "`empty` is false for a square off the board.",
        Call::Empty(square) if square == gap() => "`empty` is true for the empty square.",
        Call::Empty(_) => "`empty` is false for a square that holds a tile.",
        Call::LegalMove(_) if off_board => "A square off the board is never a legal move.",
        Call::LegalMove(square) if square == gap() => "The empty square has no tile to move.",
        Call::LegalMove(square) if square.touches(gap()) => {
            "A tile may move if the square above, below, left or right of it is empty."
        }
        Call::LegalMove(_) => {
            "A tile may move only if the square above, below, left or right is empty."
        }
        Call::AddAMove(_) => "A move puts the tile in the empty square, and empties its old one.",
        Call::GameWon => "The game is won exactly when the board reads 1 2 3 / 4 5 6 / 7 8 _.",
        Call::GetMoves => "`get_moves` gives the count of moves.",
        Call::New(_) | Call::Reset(_) => {
            "The board holds `tiles` row by row, as '1' to '8', with ' ' for 0."
        }
        Call::GetTile(_) if off_board => "`get_tile` is None for a square off the board.",
        Call::GetTile(square) if square == gap() => "`get_tile` is None for the empty square.",
        Call::GetTile(_) => "`get_tile` gives the number on the tile.",
        Call::Display => "The picture is exactly like the one in the documentation.",
    }
}
