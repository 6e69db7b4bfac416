//! Recognises code that changes a copy of the board, or of one row, and not the board itself.
//!
//! Rust copies an array where Java and Python would share it. So `let mut row = self.board[r]` and
//! `for mut row in board` both make a row whose changes never reach the board.

use super::evidence::{Evidence, Observation};
use common::Step::{AddAMove, New, Reset};

/// Whether the method's changes fail to reach the board, and its code also has a mutable copy of
/// the board, or of a row, that it changes and never stores back.
pub fn changes_only_a_copy(evidence: &Evidence) -> bool {
    let failing = &evidence.failing;
    let is_right_or_as_before = |call: &Observation| {
        let (right, before) = (call.right_board(), call.case.before.board);
        call.board_after().is_some_and(|after| {
            (0..9).all(|place| [right[place], before[place]].contains(&after[place]))
        })
    };
    let is_lost = match evidence.step() {
        AddAMove | Reset => evidence.each_on_the_board(is_right_or_as_before),
        New => evidence.all(|call| call.board_after() == failing.board_after()),
        _ => false,
    };
    let code = &evidence.code;
    let is_a_lost_copy = |at: usize| {
        copy_made_by(&code[at..], code).is_some_and(|copy| is_changed_in_vain(copy, &code[at..]))
    };
    is_lost
        && failing
            .board_after()
            .is_some_and(|after| after != failing.right_board())
        && (0..code.len()).any(is_a_lost_copy)
}

/// If `words` start by making a mutable copy from a board, returns the copy's name: `row` for
/// `let mut row = self.board[r];`. `code` is all the tokens of the method and its helpers.
fn copy_made_by<'a>(words: &[&'a str], code: &[&str]) -> Option<&'a str> {
    let ["let" | "for", "mut", copy, "=" | "in", original @ ..] = words else {
        return None;
    };
    let is_a_board = match original {
        ["self", ".", "board", ..] => true,
        [name, ..] => code
            .windows(4)
            .any(|words| matches!(words, [declared, "=" | ":", "[", "["] if declared == name)),
        [] => false,
    };
    let mut rest_of_the_line = original
        .iter()
        .take_while(|word| ![";", "{"].contains(word));
    (is_a_board && !rest_of_the_line.any(|word| word.ends_with("_mut"))).then_some(copy)
}

/// Whether the `later` tokens change the variable `copy`, as `row[0] = 'x';` does, and never store
/// it in a board.
fn is_changed_in_vain(copy: &str, later: &[&str]) -> bool {
    let changes_the_copy =
        |words: &[&str]| matches!(words, [";" | "{" | "}", name] if *name == copy);
    let stores_the_copy = |words: &[&str]| match words {
        ["]" | "board", "=" | ":", name, ";" | "," | "}"] => *name == copy,
        _ => false,
    };
    later.windows(2).any(changes_the_copy) && !later.windows(4).any(stores_the_copy)
}
