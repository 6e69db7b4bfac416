//! Tests what the game tells the player when the puzzle has a bug.

use crate::{TWO_AWAY, assert_in_order, faulty_game, run};
use std::process::Command;

fn play_with(fault: &str) -> (i32, String) {
    let mut game = Command::new(faulty_game());
    game.args(TWO_AWAY)
        .env("FAULT", fault)
        .env("RUST_BACKTRACE", "1");
    run(&mut game, b"1\n5\n8\n")
}

#[test]
fn a_puzzle_that_breaks_the_rules_is_named_and_sent_to_the_coach() {
    for (fault, words) in [
        (
            "todo",
            "`legal_move` (step 2) calls `empty` (step 1), which is not written",
        ),
        ("panic", "add_a_move(2, 1) panicked: oh"),
        ("exit", "add_a_move(2, 1) ended the program"),
        ("overflow", "add_a_move(2, 1) caused a stack overflow"),
        ("flood", "add_a_move(2, 1) did not finish"),
        ("anything goes", "legal_move(0, 0) should give false"),
        ("false win", "game_won() should give false"),
        ("double count", "get_moves() should give 1"),
        ("lost tile", "get_tile(1, 1) should give Some(5)"),
    ] {
        let (code, text) = play_with(fault);
        assert_eq!(code, 1, "{text}");
        assert_in_order(&text, &[words, "cargo coach"]);
        assert!(
            !text.contains("backtrace") && !text.contains('\x1b'),
            "{text}"
        );
    }
}

#[test]
fn prints_and_a_wrong_picture_do_not_stop_the_game() {
    assert_in_order(&play_with("chatty").1, &["moving 2 1\n", "Solved in 2"]);
    assert_in_order(
        &play_with("picture").1,
        &["! 1 !", "cargo coach", "Solved in 2"],
    );
}
