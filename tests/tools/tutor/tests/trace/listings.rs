//! Tests the listing of a student's failing method, in which each line that ran once has its values
//! beside it.

use crate::{flat, screen_of, whole_trace_of, with_lines};
use common::{Call, Square};
use specimens::{Extent, edited};

fn a_listing_shows_the_values_that_mattered(extent: Extent) {
    let listings: &[(&str, &[&str])] = &[
        (
            "swap: || self.empty(row, column + 1) => || self.empty(row, column - 1)",
            &[
                "on_board(1, 0) is true",
                "empty(1, -1) is false",
                "`legal_move` (step 2) gave back false. The answer is true.",
            ],
        ),
        (
            "swap: self.board[self.empty_row][self.empty_column] = tile; => self.board[row as usize][column as usize] = ' '; self.empty(row, column);",
            &[
                "empty_row: 1 -> 2",
                "board[2][0] = ' '",
                "(step 3) left `board[1][0]` as ' ', which should be '4'.",
            ],
        ),
        (
            "swap: !on_board(row, column) || self.board => row < 0 || column < 0 || row > 2 || self.board",
            &["panics at board[0][3]", "panicked at line <<row > 2>>:"],
        ),
        (
            "get_moves: self.moves - 1 + 1",
            &["panics at 0 - 1", "subtract with overflow"],
        ),
        (
            "end: struct Place(usize); enum Held { Gap, Tile(char) } const SIDE: usize = 2;\nget_tile: let Ok(r) = usize::try_from(row) else { return None; };\n let place = Place(r * SIDE + usize::try_from(column).ok()?);\n let held;\n held = match *self.board.as_flattened().get(place.0)? { ' ' => Held::Gap, tile if tile > ' ' => Held::Tile(tile), _ => return None };\n if let Held::Tile(tile) = held { tile.to_digit(10) } else { None }",
            &["r = ", "tile = '"],
        ),
        (
            "swap: self.moves += 1; => self.moves += 1; self.empty_row = 3;\nswap: self.empty_row = row as usize; => let _noted = self.board[self.empty_row]; self.empty_row = row as usize;",
            &["-> 3", "(step 3) left the note at row 3"],
        ),
        (
            "get_moves: let mut n = 0;\n for _ in 1..self.moves {\n n += 1;\n }\n while n > 3 {}\n n",
            &[
                "the range is 1..1; the loop made no turns",
                "n += 1; never ran",
                "0 > 3 is false; the loop made no turns",
                "n gives back 0",
            ],
        ),
        (
            "get_moves: let rows = vec![vec!['1'; 9]];\n let cells = vec![format!(\"{}, \", rows.len())];\n cells.len() as u32",
            &["rows = [['1','1','1','1',", "cells = [\"1, \"]"],
        ),
        (
            "get_moves: LIMIT\nend: const LIMIT: u32 = 2;",
            &["const LIMIT: u32 = 2;"],
        ),
        ("empty: oops\nget_moves: self.moves / 2", &["gives back 0"]),
        // A traced method can still call other steps, even through `to_string` or a helper.
        (
            "get_moves: self.to_string().len() as u32 + count(self)\nend: fn count(puzzle: &EightPuzzle) -> u32 { puzzle.get_tile(0, 0).unwrap() }",
            &["puzzle.get_tile(0, 0) is Some(1)"],
        ),
        (
            "get_moves: let text = \"\\x1b[2J⟧⟦E9999\".repeat(9999);\n println!(\"{}\", &text[..4]);\n text.len() as u32",
            &["(step 5) gave back"],
        ),
    ];
    extent.check_each(listings, |(edits, parts)| {
        let text = edited(edits);
        let screen = screen_of(&text).ok_or(format!("no trace: {edits}"))?;
        let has = |part: &&str| flat(&screen).contains(&with_lines(part, &text));
        let is_right = parts.iter().all(has) && !screen.contains('\x1b');
        is_right.then_some(()).ok_or(format!("{edits}\n{screen}"))
    });
}
specimens::sweep!(a_listing_shows_the_values_that_mattered);

#[test]
fn two_calls_of_one_name_are_told_apart_and_stand_in_the_order_of_time() {
    let text = edited(
        "get_tile: self.board.get(row as usize).and_then(|cells| cells.get(column as usize))?;\n Some(1)",
    );
    let screen = flat(&screen_of(&text).unwrap());
    let (outer, inner) = (screen.find("board.get(2) is"), screen.find("; cells.get("));
    assert!(outer.is_some() && outer < inner, "{screen}");
}

#[test]
fn a_run_of_branches_that_were_not_taken_is_one_row() {
    let chain = "get_moves: match self.moves {\n 7 => 7,\n 8 => 8,\n 9 => 9,\n 0 => 1,\n _ => self.moves,\n }";
    let text = edited(chain);
    let screen = screen_of(&text).unwrap();
    let row = with_lines("(lines <<7 => 7>> to <<9 => 9>>: 3 branches", &text);
    assert!(
        screen.contains(&row) && !screen.contains("8 => 8"),
        "{screen}"
    );
    assert!(
        screen.contains("0 => 1") && screen.contains("_ =>"),
        "{screen}"
    );
}

#[test]
fn branches_that_may_hold_the_slip_are_not_folded_away() {
    let branches = |tests: [&str; 4], answer: bool| {
        let branches = tests.map(|test| format!("if {test} {{\n return {answer};\n }}\n "));
        branches.concat()
    };
    let guards = branches(["row < 0", "row > 3", "column < 0", "column > 2"], false);
    let neighbours = [
        "row - 1, column",
        "row + 1, column",
        "row, column - 1",
        "row, column",
    ];
    let calls = neighbours.map(|square| format!("self.empty({square})"));
    let calls = branches(calls.each_ref().map(String::as_str), true);
    for (edits, slip) in [
        (
            format!("swap: if !on_board(row, column) || => {guards}if"),
            "if row > 3",
        ),
        (
            format!("legal_move: {calls}false"),
            "if self.empty(row, column)",
        ),
    ] {
        let screen = screen_of(&edited(&edits)).unwrap();
        assert!(screen.contains(slip), "{screen}");
    }
}

#[test]
fn a_step_that_passes_is_one_value_and_a_stand_in_shows_no_code() {
    for callee in ["", "empty: oops"] {
        let edits = format!("{callee}\nswap: || self.empty(row, column + 1) =>");
        let screen = screen_of(&edited(&edits)).unwrap();
        assert!(screen.contains("empty(0, 0) is false"), "{screen}");
        assert!(!screen.contains("board["), "{screen}");
    }
}

#[test]
fn there_is_no_trace_if_the_copy_does_not_compile_or_behaves_otherwise() {
    for edits in [
        "end: mod trace_recorder {}\nget_moves: 7",
        "get_moves: 7 + self.moves + column!()",
    ] {
        assert_eq!(screen_of(&edited(edits)), None, "{edits}");
    }
}

fn any_call_of_a_right_file_in_any_style_can_be_traced(extent: Extent) {
    extent.check_each(&specimens::right_solutions(), |(title, text)| {
        let shown = whole_trace_of(text, Call::LegalMove(Square(2, 1)));
        let shown = shown.ok_or(format!("{title} has no trace"))?;
        let is_right = shown.contains("empty_row: 0 -> 2");
        is_right.then_some(()).ok_or(shown)
    });
}
specimens::sweep!(any_call_of_a_right_file_in_any_style_can_be_traced);

#[test]
fn a_call_that_calls_itself_shows_its_own_values() {
    let text = edited(
        "get_moves: sum(2)\nend: fn sum(n: u32) -> u32 {\n if n == 0 { return 1; }\n if n + 0 > sum(n - 1) { 7 } else { n }\n }",
    );
    let shown = flat(&whole_trace_of(&text, Call::GetMoves).unwrap());
    for values in [
        "sum(0) is 1; 1 > 1 is false",
        "sum(1) is 1; 2 > 1 is true",
        "2 false 2 sum(1) is 1 true 7 1 false 1 sum(0) is 1 false 1 0 true 1",
    ] {
        assert!(shown.contains(values), "{shown}");
    }
}
