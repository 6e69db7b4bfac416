//! What a trace shows.

use cases::Fields;
use common::{Board, Call, Square, Steps};
use engine::{Compiler, Course, Runner, Source, Unconfined};
use specimens::{Extent, check_each, edited};
use std::sync::LazyLock;
use tutor::{Explanation, Trace, TraceRow, words};

/// Here so that rustfmt and clippy see it. The tutor holds it only as text.
#[allow(dead_code, unused_macros)]
#[path = "../src/trace/recorder.rs"]
mod trace_recorder;

const TRACE_CALLS_SKIPPED: usize = 0;

pub struct EightPuzzle {
    board: [[char; 3]; 3],
    empty_row: usize,
    empty_column: usize,
    moves: u32,
}

static COMPILER: LazyLock<Compiler> = LazyLock::new(|| Compiler::find().unwrap());

/// The trace of the first step that is not right. Each row must fit, and each line be there once.
fn trace_of(text: &str) -> Option<String> {
    let source = Source::new(Source::AT_HOME, text);
    let judgement = engine::judge(&source, &COMPILER, &Unconfined, &Course::default()).unwrap();
    let not_right = judgement.report.not_right();
    let step = *not_right
        .iter()
        .find(|&&step| judgement.report.verdicts[step].finding().is_some())
        .unwrap();
    let mut explanation = Explanation::of(&judgement, &not_right).unwrap();
    explanation
        .add_traces(&judgement, &Steps::from([step]))
        .unwrap();
    let rows = explanation.steps[step]
        .diagnosis()?
        .trace
        .as_ref()?
        .listing(&source);
    let shown = words::trace(&rows);
    assert!(shown.lines().all(|row| row.chars().count() < 80), "{shown}");
    let mut lines_seen = Vec::new();
    for TraceRow {
        line, text: row, ..
    } in &rows
    {
        let Some(line) = line else { continue };
        let code = text.lines().nth(line - 1)?.split_whitespace().next()?;
        assert!(row.contains(code) && !lines_seen.contains(line), "{shown}");
        lines_seen.push(*line);
    }
    Some(shown.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn a_trace_shows_the_values_that_mattered(extent: Extent) {
    let traces: &[(&str, &[&str])] = &[
        (
            "swap: || self.empty(row, column + 1) => || self.empty(row, column - 1)",
            &[
                "on_board(1, 0) is true",
                "empty(1, -1) is false",
                "It gave back false. The answer is true.",
            ],
        ),
        (
            "legal_move: let mut legal = false;\n for (r, c) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {\n legal = self.empty(row + r, column + c);\n }\n legal",
            &[
                "4 turns: (r, c) = (-1, 0), (1, 0)",
                "4 times: legal: false -> false",
            ],
        ),
        (
            "swap: self.board[self.empty_row][self.empty_column] = tile; => self.board[row as usize][column as usize] = ' '; self.empty(row, column);",
            &[
                "empty_row: 1 -> 2",
                "board[2][0] = ' '",
                "It left `board[1][0]` as ' ', which should be '4'.",
            ],
        ),
        (
            "swap: !on_board(row, column) || self.board => row < 0 || column < 0 || row > 2 || self.board",
            &["board[0][3]", "It panicked at line 35"],
        ),
        (
            "get_moves: self.moves - 1 + 1",
            &["0 - 1", "subtract with overflow"],
        ),
        (
            "game_won: let mut place = 0;\n while place < 9 {\n if place == 4 { continue; }\n place += 1;\n }\n true",
            &[
                "4 < 9 is true",
                "goes round and round",
                "does not change `place`",
            ],
        ),
        ("new: Self::new(tiles)", &["2+ times", "stack overflow"]),
        (
            "new: let (mut board, mut i) = ([[' '; 3]; 3], 0);\n for r in 0..3 {\n for c in 0..3 {\n if tiles[i] != 0 {\n board[r][c] = (b'0' + tiles[i] as u8) as char;\n i += 1;\n }\n }\n }\n Self { board, empty_row: 0, empty_column: 0, moves: 0 }",
            &["c = 0, 1, 2", "tiles[4] is 0", "9 times"],
        ),
        (
            "game_won: self.board.iter().flatten()\n .map(|square| square.to_digit(10).unwrap_or(0))\n .zip(1..)\n .all(|(have, want)| have == want)",
            &["to_digit(10) is None", "0 == 9 is false"],
        ),
        (
            "end: struct Place(usize); enum Held { Gap, Tile(char) } const SIDE: usize = 2;\nget_tile: let Ok(r) = usize::try_from(row) else { return None; };\n let place = Place(r * SIDE + usize::try_from(column).ok()?);\n let held;\n held = match *self.board.as_flattened().get(place.0)? { ' ' => Held::Gap, tile if tile > ' ' => Held::Tile(tile), _ => return None };\n 'only: loop { break 'only; }\n if let Held::Tile(tile) = held { tile.to_digit(10) } else { None }",
            &["r = ", "tile = '"],
        ),
        (
            "swap: \"| {} | {} | {} |\" => \"| {} | {} |{} |\"",
            &["3 times: \"| 1 | 2 |3 |\\n\"", "line 2 should be"],
        ),
        (
            "swap: self.moves += 1; => self.moves += 1; self.empty_row = 3;\nswap: self.empty_row = row as usize; => let _noted = self.board[self.empty_row]; self.empty_row = row as usize;",
            &["-> 3", "off the board"],
        ),
        (
            "get_moves: let mut n = 0;\n for _ in 1..self.moves {\n n += 1;\n }\n n",
            &[
                "the range is 1..1; no turns",
                "n += 1; never ran",
                ">108 n gives back 0",
            ],
        ),
        (
            "add_a_move: for i in 0..3 {\n for j in 0..3 {\n if self.board[i][j] == ' ' {\n self.board[i][j] = self.board[row as usize][column as usize];\n self.board[row as usize][column as usize] = ' ';\n self.moves += 1;\n }\n }\n }",
            &[
                "true only at (i, j) = (1, 0) and (2, 0)",
                "> 78 self.moves += 1; twice: moves: 0 -> 1 -> 2",
            ],
        ),
        (
            "get_moves: [LIMIT].map(more)[0]\nend: const LIMIT: u32 = 2;\nend: fn more(n: u32) -> u32 {\n if n == 0 { return 1; }\n let before = 0;\n if n + before > more(n - 1) { 7 } else { n }\n }",
            &[
                "const LIMIT: u32 = 2;",
                "n = 2, 1, 0",
                "more(0) is 1; 1 > 1 is false",
            ],
        ),
        (
            "get_moves: let rows = vec![vec!['1'; 9]];\n let cells = vec![format!(\"{}, \", rows.len())];\n cells.len() as u32",
            &["rows = [['1','1','1','1',", "cells = [\"1, \"]"],
        ),
        ("empty: oops\nget_moves: self.moves / 2", &["gives back 0"]),
        (
            "get_moves: let text = \"\\x1b[2J⟧⟦E9999\".repeat(9999);\n println!(\"{}\", &text[..4]);\n text.len() as u32",
            &["It gave back"],
        ),
    ];
    extent.check_each(traces, |(edits, parts)| match trace_of(&edited(edits)) {
        Some(trace) if parts.iter().all(|part| trace.contains(part)) && !trace.contains('\x1b') => {
            Ok(())
        }
        trace => Err(format!("{edits}\n{trace:?}")),
    });
}
specimens::sweep!(a_trace_shows_the_values_that_mattered);

#[test]
fn a_step_that_passes_is_one_row_and_a_stand_in_shows_no_code() {
    for callee in ["", "empty: oops"] {
        let trace = trace_of(&edited(&format!(
            "{callee}\nswap: || self.empty(row, column + 1) =>"
        )))
        .unwrap();
        assert!(
            trace.contains("empty(0, 0) is false") && !trace.contains("board["),
            "{trace}"
        );
    }
}

#[test]
fn there_is_no_trace_if_the_copy_does_not_compile_or_behaves_otherwise() {
    for edits in [
        "end: mod trace_recorder {}\nget_moves: 7",
        "get_moves: 7 + self.moves + column!()",
    ] {
        assert_eq!(trace_of(&edited(edits)), None, "{edits}");
    }
}

fn any_call_of_a_right_file_in_any_style_can_be_traced(extent: Extent) {
    let case = Fields::of(Board::GOAL).call(Call::LegalMove(Square(2, 1)));
    extent.check_each(&specimens::right_solutions(), |(title, text)| {
        let source = Source::new(title, text);
        let build = COMPILER.build(&source, &Unconfined).unwrap();
        let puzzle = Runner::new(build.program.as_ref().unwrap(), &Steps::new());
        let trace = Trace::of_call(&build, &case, &puzzle.call(&case).unwrap().0).unwrap();
        let shown = words::trace(&trace.ok_or(format!("{title} has no trace"))?.whole(&source));
        shown
            .contains("empty_row: 0 -> 2")
            .then_some(())
            .ok_or(shown)
    });
}
specimens::sweep!(any_call_of_a_right_file_in_any_style_can_be_traced);

#[test]
#[ignore = "slow"]
fn each_planted_mistake_has_a_trace_that_fits() {
    check_each(&specimens::planted_mistakes(), |planted| {
        trace_of(&planted.text)
            .map(drop)
            .ok_or(planted.title.clone())
    });
}

#[test]
fn a_call_that_calls_itself_shows_its_own_values() {
    let text = edited(
        "get_moves: sum(2)\nend: fn sum(n: u32) -> u32 {\n if n == 0 { return 1; }\n if n + 0 > sum(n - 1) { 7 } else { n }\n }",
    );
    let source = Source::new(Source::AT_HOME, &text);
    let build = COMPILER.build(&source, &Unconfined).unwrap();
    let case = Fields::of(Board::GOAL).call(Call::GetMoves);
    let puzzle = Runner::new(build.program.as_ref().unwrap(), &Steps::new());
    let trace = Trace::of_call(&build, &case, &puzzle.call(&case).unwrap().0).unwrap();
    let shown = words::trace(&trace.unwrap().whole(&source));
    for values in ["sum(0) is 1; 1 > 1 is false", "sum(1) is 1; 2 > 1 is true"] {
        assert!(shown.contains(values), "{shown}");
    }
}
