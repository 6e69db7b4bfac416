//! Tests the tables that a trace shows for code that ran more than once.

use crate::{flat, screen_of, whole_trace_of, with_lines};
use common::Call;
use specimens::{Extent, edited};

/// Checks that after these edits to the solution, the text on its first failing step has these rows
/// one after another, with exactly this spacing.
fn check(edits: &str, rows: &[&str]) -> Result<(), String> {
    let text = edited(edits);
    let screen = screen_of(&text).ok_or(format!("no trace: {edits}"))?;
    let table = with_lines(&rows.join("\n"), &text);
    let is_right = screen.contains(&format!("\n{table}"));
    is_right
        .then_some(())
        .ok_or(format!("{table}\nis not in\n{screen}"))
}

#[test]
fn a_loop_has_no_values_beside_it_and_a_row_for_each_turn_of_its_innermost_loop() {
    let edits = "game_won: let goal = [['1', '2', '3'], ['4', '5', '6'], ['7', '8', ' ']];
 let mut same = true;
 for y in 1..3 {
 for x in 1..3 {
 if self.board[y][x] == goal[y][x] { same = true; } else { same = false; }
 }
 }
 same && self.board[0] == goal[0]";
    let text = edited(edits);
    let screen = screen_of(&text).unwrap();
    let bare = "for x in 1..3 { <<if self.board[y]>> if self.board[y][x] == goal[y][x] { same = true; } else { same = false; } <<same &&>> same";
    let table = "The loop at line <<for y>>, turn by turn: \
        y x board[y][x] goal[y][x] line <<if self.board[y]>> test same \
        1 1 '5' '5' true true \
        1 2 '6' '6' true true \
        2 1 '7' '8' false false \
        2 2 ' ' ' ' true true \
        `game_won` (step 4) gave back true. The answer is false.";
    for part in [bare, table] {
        assert!(flat(&screen).contains(&with_lines(part, &text)), "{screen}");
    }
}

fn each_shape_of_loop_has_the_rows_table(extent: Extent) {
    let tables: &[(&str, &[&str])] = &[
        // An inner loop that never runs its body says so, and the false test that ends a `while`
        // has a row.
        (
            "get_moves: let (mut a, mut b) = (0, 0);\n while a < 2 {\n while b < 2 { b += 1; }\n a += 1;\n }\n b",
            &[
                "  a  a < 2  b  b < 2  inner loop  new b  new a",
                "  0  true   0  true               1",
                "  0         1  true               2",
                "  0         2  false                     1",
                "  1  true   2  false  no turns           2",
                "  2  false",
            ],
        ),
        // An outer loop's variable is not repeated once the inner loop has changed it.
        (
            "get_moves: let mut a = 0;\n while a < 2 {\n for b in 0..2 { a += 1; }\n }\n a",
            &[
                "  a  a < 2  b  new a",
                "  0  true   0  1",
                "            1  2",
            ],
        ),
        // A cell is blank where its code did not run.
        (
            "get_moves: let mut sum = 0;\n for n in 1.. {\n if n == 2 { continue; }\n sum += n;\n if sum > 3 { break; }\n }\n sum",
            &[
                "  n  n == 2  sum  sum > 3  then",
                "  1  false   1    false",
                "  2  true                  continue",
                "  3  false   4    true     break",
                "A blank means that the column's code did not run in that row.",
            ],
        ),
        // Two columns with one heading are told apart by their lines.
        (
            "get_moves: let mut sum = 0;\n for n in 1..3 {\n sum += n;\n sum *= 2;\n }\n sum",
            &[
                "  n  sum (line <<sum += n>>)  sum (line <<sum *= 2>>)",
                "  1  1               2",
                "  2  4               8",
            ],
        ),
        (
            "get_moves: let counts = [5, 6];\n for i in 1..3 {\n if counts[i] == 0 { return 0; }\n }\n 0",
            &[
                "  i  counts[i]  counts[i] == 0  then",
                "  1  6          false",
                "  2                             panics at counts[2]",
            ],
        ),
        // A helper that is called twice in one iteration has a column for each call.
        (
            "get_moves: for n in 1..9 {\n if half(n) < half(n + 1) { return n + 1; }\n }\n 0\nend: fn half(n: u32) -> u32 { n / 3 }",
            &[
                "  n  half(n)  half(n + 1)   line <<if half>> test  gives back",
                "  1  0        half(2) is 0  false",
                "  2  0        half(3) is 1  true           3",
            ],
        ),
        (
            "get_moves: twice(1) + twice(4)\nend: fn twice(n: u32) -> u32 { n * 2 }",
            &[
                "`twice`, call by call:",
                "  n  gives back",
                "  1  2",
                "  4  8",
            ],
        ),
        // The closures of one iterator chain share a row for each item.
        (
            "get_moves: (1..4)\n .filter(|a| *a != 2)\n .map(|b| b * 10)\n .sum()",
            &[
                "The code after `|..|` at line <<|a|>>, call by call:",
                "  a  line <<|a|>> gives  b  line <<|b|>> gives",
                "  1  true            1  10",
                "  2  false",
                "  3  true            3  30",
            ],
        ),
        (
            "get_moves: let mut text = String::new();\n for c in ['a', 'b'] { text.push(c); text += \"-\"; }\n text.len() as u32",
            &[
                "  c    added to text  added to text",
                "  'a'  \"a\"            \"-\"",
                "  'b'  \"b\"            \"-\"",
            ],
        ),
        (
            "get_moves: let mut i = 0;\n while i < 9 {\n if i == 1 { continue; }\n i += 1;\n }\n i",
            &[
                "  1  true   true           continue",
                "  ... and so on",
                "A blank means that the column's code did not run in that row.",
                "The loop at line <<while i>> goes round and round. Its last turn here does not change",
                "`i`.",
            ],
        ),
        (
            "new: Self::new(tiles)",
            &["`new`, call by call:", "  tiles"],
        ),
    ];
    extent.check_each(tables, |(edits, rows)| check(edits, rows));
}
specimens::sweep!(each_shape_of_loop_has_the_rows_table);

fn the_turn_that_first_goes_wrong_is_a_row_of_the_table(extent: Extent) {
    extent.check_each(&specimens::loop_slips(), |slip| {
        let screen = screen_of(&slip.text).ok_or(format!("no trace: {}", slip.title))?;
        let has_the_row = screen.lines().any(|row| flat(row) == flat(&slip.row));
        has_the_row
            .then_some(())
            .ok_or(format!("{}: no `{}` in\n{screen}", slip.title, slip.row))
    });
}
specimens::sweep!(the_turn_that_first_goes_wrong_is_a_row_of_the_table);

#[test]
fn twelve_turns_are_all_shown_and_more_are_whole_only_on_request() {
    let counting_to = |end: u32| {
        edited(&format!(
            "get_moves: let mut n = 0;\n while n < {end} {{ n += 1; }}\n n"
        ))
    };
    let rows = |turns: std::ops::Range<u32>| -> String {
        turns.map(|n| format!("{n} true {} ", n + 1)).collect()
    };
    let twelve = flat(&screen_of(&counting_to(12)).unwrap());
    assert!(twelve.contains(&rows(0..12)), "{twelve}");

    let twenty = flat(&screen_of(&counting_to(20)).unwrap());
    let ends = format!(
        "{}... 9 more turns ... {}20 false",
        rows(0..6),
        rows(15..20)
    );
    assert!(twenty.contains(&ends), "{twenty}");
    let whole = flat(&whole_trace_of(&counting_to(20), Call::GetMoves).unwrap());
    assert!(whole.contains(&rows(0..20)), "{whole}");
}

#[test]
fn a_wide_table_loses_what_was_read_and_keeps_what_was_written() {
    let edits = "get_moves: let (mut first_long_total, mut second_long_total) = (0, 0);
 let numbers_with_a_long_name = [1, 2];
 for the_index_of_it in 0..2 {
 first_long_total += numbers_with_a_long_name[the_index_of_it];
 second_long_total += numbers_with_a_long_name[1 - the_index_of_it];
 }
 first_long_total + second_long_total";
    let rows = [
        "  the_index_of_it  first_long_total  second_long_total",
        "  0                1                 2",
    ];
    check(edits, &rows).unwrap();
}

#[test]
fn all_that_a_loop_of_nine_turns_printed_is_shown_before_the_verdict() {
    let edits = "get_moves: for n in 1..=9 { println!(\"at {n}\"); }\n 7";
    let rows = ["  at 8", "  at 9", "`get_moves` (step 5) gave back 7."];
    check(edits, &rows).unwrap();
}
