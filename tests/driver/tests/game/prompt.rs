//! Tests the game's flags and typed commands, with input from a pipe.

use crate::{GAME, TWO_AWAY, assert_in_order, play, run};
use std::fs;
use std::process::{Command, Stdio};

#[test]
fn the_sample_run_in_the_assignment_is_true() {
    let page = include_str!("../../../../docs/assignment.md").replace("\r\n", "\n");
    let (_, sample) = page
        .split_once("$ cargo play --board \"1 2 3/4 0 6/7 5 8\"\n")
        .unwrap();
    let (mut typed, mut shown) = (String::new(), String::new());
    for line in sample.split_once("```").unwrap().0.split_inclusive('\n') {
        match line.strip_prefix("> ") {
            Some(command) => typed += command,
            None => shown += line,
        }
    }
    assert_eq!(
        play(&TWO_AWAY, &typed).replace("cargo run --", "cargo play"),
        shown
    );
}

#[test]
fn an_illegal_move_gets_its_reason_and_is_not_counted() {
    let text = play(&TWO_AWAY, "1\n1 1\n-1 0\n9\n0\n-2147483648 2147483647\n");
    let reasons = [
        "not next to",
        "is the empty",
        "off the board",
        "no tile 9",
        "no tile 0",
        "off",
    ];
    assert_in_order(&text, &reasons);
    assert_eq!(text.matches("Illegal move: ").count(), 6);
    assert!(!text.contains("Moves: 1"));
}

#[test]
fn nonsense_neither_ends_the_game_nor_counts() {
    let input =
        b"fiev\n\n99999999999999999999999\n\xFF\xFE\n1 2 3\n\x1b[2J\nnew 123\n5\r\n(2, 2)\n";
    let (code, text) = run(Command::new(GAME).args(TWO_AWAY), input);
    assert_eq!(code, 0);
    let replies = [
        "`fiev` is not",
        "too large",
        "not plain text",
        "has 3",
        "Solved in 2 moves",
    ];
    assert_in_order(&text, &replies);
    assert!(!text.contains('\x1b'));
}

#[test]
fn hint_and_solve_change_nothing() {
    let text = play(&TWO_AWAY, "hint\nSOLVE\n2\n2\n5\n8\n5\n");
    let win = "Solved in 4 moves. The best possible is 2.";
    let solution = "Shortest solution (2 moves): 5 8\n";
    assert_in_order(
        &text,
        &["slide tile 5", solution, "Moves: 1", win, "already won"],
    );
}

#[test]
fn undo_and_restart_take_the_count_back_too() {
    let text = play(&TWO_AWAY, "5\n8\nundo\nundo\nundo\n4\n1\nrestart\nsolve\n");
    let counts = text.lines().filter_map(|line| line.strip_prefix("Moves: "));
    assert_eq!(counts.collect::<String>(), "012100120");
    assert_in_order(&text, &["no move to undo", "(2 moves): 5 8"]);
}

#[test]
fn every_game_prints_flags_that_deal_it_again() {
    for flags in [&[][..], &["--distance", "17"], &TWO_AWAY] {
        let text = play(flags, "new\nnew 867254301\n");
        let games: Vec<&str> = text.split("again with: cargo run -- ").skip(1).collect();
        assert_eq!(games.len(), 3);
        for game in games {
            let (again, rest) = game.split_once('\n').unwrap();
            let picture = rest.split_once("Moves").unwrap().0;
            assert!(play(&again.split(' ').collect::<Vec<_>>(), "").contains(picture));
        }
    }
}

#[test]
fn a_board_comes_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my board é.txt");
    fs::write(
        &path,
        "\u{FEFF}Hardest\r\n\r\n3\r\n8 6 7\r\n2 5 4\r\n3 0 1\r\n",
    )
    .unwrap();
    assert!(play(&["--board-file", path.to_str().unwrap()], "solve\n").contains("(31 moves)"));
}

#[test]
fn bad_flags_and_boards_are_refused_with_the_reason() {
    let refusals: [(&[&str], &str); 9] = [
        (&["--board", "123456870"], "cannot be solved"),
        (&["--board", "123456788"], "tile 8 is repeated"),
        (&["--board", "1 2/3 0"], "2x2"),
        (&["--board-file", "no such file"], "cannot be read"),
        (&["--distance", "32"], "from 1 to 31"),
        (&["--seed", "-1"], "whole number"),
        (&["--distance", "3", "--board", "123456708"], "only one of"),
        (&["--bored"], "--help"),
        (&["--mouse"], "needs a terminal"),
    ];
    for (flags, reason) in refusals {
        let (code, text) = run(Command::new(GAME).args(flags), b"");
        assert!(
            code == 2 && text.contains(reason),
            "{flags:?}: {code}, {text}"
        );
    }
    assert!(play(&["--help"], "").contains("--board-file"));
    assert!(play(&["--version"], "").contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_closed_output_pipe_ends_the_game_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(GAME)
        .stdin(Stdio::null())
        .stdout(writer)
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn one_move_is_not_plural() {
    let shown = play(&["--board", "123/456/708"], "solve\n8\n");
    assert!(
        shown.contains("(1 move): 8") && shown.contains("Solved in 1 move. "),
        "{shown}"
    );
}
