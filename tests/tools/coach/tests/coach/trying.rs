//! Tests of `cargo coach try`.

use crate::{Home, assert_has, ended};
use std::fs::{self, File};

#[test]
fn the_last_line_of_a_trace_replays_it() {
    let home = Home::edited(
        "swap: if !on_board(row, column) || self.board => if row == -1 { return true; } if !on_board(row, column) || self.board",
    );
    let (_, screen) = home.run(&["trace", "--file", "starter/src/lib.rs"]);
    let replay = screen
        .lines()
        .last()
        .unwrap()
        .strip_prefix("cargo coach ")
        .unwrap();
    let (code, shown) = home.run(&replay.split(' ').collect::<Vec<_>>());
    assert_eq!(code, 0);
    assert_has(
        &shown,
        &[
            "empty(-1, 0) returned true",
            "breaks a rule. Rule: `empty` is false for a square off",
            "empty_row = 0 false true",
        ],
    );
}

#[test]
fn the_prompt_keeps_the_fields_between_calls_before_new_is_written() {
    let text = specimens::written_up_to(3)
        .replace("self.moves += 1;", "self.moves += 1; println!(\"slid\");");
    let home = Home::with(text);
    let typed = home.0.path().join("typed");
    let lines = b"board 2 1 3/4 5 6/7 8 _\nmoves 41\nempty_row 7\nnonsense\n\xFF\nlegal_move(2, 1)\nadd_a_move 2 1\nnew 123456780\n";
    fs::write(&typed, lines).unwrap();
    let (code, shown) = ended(
        home.coach(&["try"])
            .stdin(File::open(typed).unwrap())
            .output()
            .unwrap(),
    );
    assert_eq!(code, 0);
    assert_has(
        &shown,
        &[
            "give it 0, 1 or 2",
            "`nonsense` is not a method",
            "not plain text",
            "legal_move(2, 1) returned true",
            "empty_row = 0 2 1 3 empty_row = 2",
            "printed: slid",
            "7 [8] _ moves = 41 7 _ 8 moves = 42",
            "`new` (step 6) is not written yet",
        ],
    );
}

#[test]
fn a_move_that_breaks_a_rule_is_shown_beside_the_expected_fields() {
    let home = Home::edited("swap: self.moves += 1; =>");
    let call = "try --board 123/406/758 --empty-row 1 --empty-column 1 --moves 4 add_a_move 2 1";
    let (_, shown) = home.run(&call.split(' ').collect::<Vec<_>>());
    assert_has(&shown, &["A move adds one", "moves = 5 moves = 4"]);
    assert!(shown.lines().count() < 24, "{shown}");
}

#[test]
fn a_move_gets_the_note_that_legal_move_would_leave_unless_one_is_given() {
    let home = Home::edited("swap: self.legal_move(row, column), => true,");
    assert_has(
        &home.run(&["try", "add_a_move", "2", "1"]).1,
        &["what the rules ask for"],
    );
    let (_, shown) = home.run(&["try", "--empty-row", "0", "add_a_move", "2", "1"]);
    assert_has(&shown, &["says nothing about your code"]);
}
