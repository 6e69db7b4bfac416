//! Recognises a change to a copy of the board, or of one of its rows.
//!
//! Rust copies an array where Java and Python would share it. So `let mut row = self.board[r]` and
//! `for mut row in board` both make a row whose changes go nowhere.

use super::evidence::{Evidence, Observation};
use common::Step::{AddAMove, New, Reset};

/// Whether what was to be written on the board is lost, and the code shows a copy that took it.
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

/// The variable's name, if these words start by copying from a board into one that can be changed.
fn copy_made_by<'a>(words: &[&'a str], code: &[&str]) -> Option<&'a str> {
    let ["let" | "for", "mut", copy, "=" | "in", original @ ..] = words else {
        return None;
    };
    let is_a_board = match original {
        ["self", ".", "board", ..] => true,
        [name, ..] => code
            .windows(4)
            .any(|it| matches!(it, [declared, "=" | ":", "[", "["] if declared == name)),
        [] => false,
    };
    let mut rest_of_the_line = original.iter().take_while(|it| ![";", "{"].contains(it));
    (is_a_board && !rest_of_the_line.any(|it| it.ends_with("_mut"))).then_some(copy)
}

/// Whether a later statement starts with the copy, and none stores the copy in a board.
fn is_changed_in_vain(copy: &str, later: &[&str]) -> bool {
    let changes_it = |words: &[&str]| matches!(words, [";" | "{" | "}", name] if *name == copy);
    let stores_it = |words: &[&str]| matches!(words, ["]" | "board", "=" | ":", name, ";" | "," | "}"] if *name == copy);
    later.windows(2).any(changes_it) && !later.windows(4).any(stores_it)
}
