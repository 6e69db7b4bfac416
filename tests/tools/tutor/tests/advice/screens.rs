//! Tests the text that a student sees for code that does not compile or has a changed header.

use common::Steps;
use engine::{Compiler, Course, Source, Unconfined};
use specimens::{Extent, edited, line_of};
use tutor::Explanation;
use tutor::words::{Colour, Words};

/// How many rows the coach has for explaining a compile error in the smallest usual terminal.
const ROWS: usize = 22;

fn with_words<T>(text: &str, read: impl FnOnce(Words) -> T) -> T {
    let source = Source::new(Source::STARTER_PATH, text);
    let compiler = Compiler::find().unwrap();
    let judgement = engine::judge(&source, &compiler, &Unconfined, &Course::default()).unwrap();
    read(Words {
        source: &source,
        report: &judgement.report,
        explanation: &Explanation::new(&judgement, &Steps::new()).unwrap(),
        colour: Colour::Off,
    })
}

/// The text that explains the first compile error or changed header, after these edits to the file
/// that students start from. That file is quicker to test than a whole solution.
fn screen(edits: &str) -> String {
    let text = specimens::edit(specimens::untouched(), edits);
    let screen = with_words(&text, |words| words.first_broken_part()).expect(edits);
    assert!(screen.lines().count() <= ROWS, "{screen}");
    screen
}

fn flat(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The code that the screen underlines with `^^^`.
fn marked(screen: &str) -> String {
    let rows: Vec<&str> = screen.lines().collect();
    let marker = rows.iter().position(|row| row.contains('^')).expect(screen);
    let columns = rows[marker - 1].chars().zip(rows[marker].chars());
    let above_a_mark = columns.filter(|pair| pair.1 == '^');
    above_a_mark.map(|pair| pair.0).collect()
}

fn each_compile_mistake_gets_its_rule_and_its_words(extent: Extent) {
    extent.check_each(&specimens::compile_mistakes(), |mistake| {
        with_words(&mistake.text, |words| {
            let screen = words.first_broken_part().ok_or(&mistake.title)?;
            let explained_part = &words.explanation.explained_parts[0];
            let (rule, step) = (
                explained_part.advice_name(),
                explained_part.broken_part.part.step(),
            );
            let is_right = (rule, step) == (mistake.rule.as_deref(), mistake.step);
            if is_right && flat(&screen).contains(&mistake.words) {
                Ok(())
            } else {
                Err(format!("{}: {rule:?} {step:?}\n{screen}", mistake.title))
            }
        })
    });
}
specimens::sweep!(each_compile_mistake_gets_its_rule_and_its_words);

#[test]
fn nothing_that_leads_the_wrong_way_is_shown() {
    for (edits, misleading) in [
        ("empty: row as usize < 0", "generic"),
        ("new: self.moves = 0; todo!()", "module"),
        ("game_won: self.empty(2, 2)", "consider changing"),
        // For the next three, `rustc` suggests changing the header, adding an import, and calling
        // `expect`.
        ("get_moves: let r: &'a u32 = &0; *r", "lifetime `'a` here"),
        ("reset: let _ = HashMap::<u8, u8>::new();", "import"),
        ("empty: self.moves = row.try_into(); true", "REASON"),
    ] {
        let screen = screen(edits);
        assert!(!screen.contains(misleading), "{screen}");
    }
}

#[test]
fn the_same_slip_is_said_once_with_all_its_lines() {
    let edits = "add_a_move: moves += 1;\n board[0][0] = 'x';\nget_moves: moves + 0";
    let text = specimens::edit(specimens::untouched(), edits);
    let [second, third] = ["board[0][0] = 'x';", "moves + 0"].map(|code| line_of(code, &text));
    let screen = screen(edits);
    let others = format!("on lines {second} and {third} too");
    assert!(screen.contains(&others), "{screen}");
    assert!(!screen.contains("There is more"), "{screen}");
}

#[test]
fn there_is_more_only_when_there_is() {
    for (edits, is_more) in [
        ("get_moves: null", false),
        ("swap: pub fn get_moves(&self) -> u32 { =>", false),
        ("end: fn a() {}\n fn a() {}\n fn b() {}\n fn b() {}", false),
        ("get_moves: moves\nget_tile: null", true),
        ("get_moves: let a = True;\n let b = null;\n 0", true),
    ] {
        let screen = screen(edits);
        assert_eq!(screen.contains("There is more"), is_more, "{screen}");
    }
}

#[test]
fn a_syntax_error_is_never_implied_to_be_the_last_and_the_same_slips_below_are_named() {
    let edits = "get_moves: int first = 0;\n boolean second = true;\n self.oops";
    let text = specimens::edit(specimens::untouched(), edits);
    let screen = screen(edits);
    let repeat = format!("on line {} too", line_of("boolean second", &text));
    assert!(screen.contains(&repeat), "{screen}");
    assert!(screen.contains("can hide others"), "{screen}");
}

#[test]
fn the_use_line_that_brought_a_name_in_is_shown_unless_it_was_likely_meant() {
    let imported =
        screen("swap: use std::fmt; => use std::{fmt, iter::empty};\nreset: empty(1, 2);");
    for line in ["empty(1, 2);", "use std::{fmt, iter::empty};"] {
        assert!(imported.contains(line), "{imported}");
    }
    let meant = screen("end: use std::cmp::min;\nreset: min(1, 2, 3);");
    assert!(!meant.contains("`use`"), "{meant}");
}

#[test]
fn a_broken_helpers_error_is_given_once_however_many_use_it() {
    let text = edited("swap: row >= 0 && => row >= nought &&");
    let all = with_words(&text, |words| words.every_broken_part()).unwrap();
    assert_eq!(all.matches("error[E0425]").count(), 1, "{all}");
}

#[test]
fn a_deleted_struct_is_shown_with_its_fields() {
    let text = specimens::untouched();
    let (start, end) = (text.find("/// One game"), text.find("impl EightPuzzle"));
    let (start, end) = (start.unwrap(), end.unwrap());
    let without = format!("{}{}", &text[..start], &text[end..]);
    let screen = with_words(&without, |words| words.first_broken_part()).unwrap();
    let fields = text[start..end]
        .lines()
        .filter(|line| line.starts_with("    "));
    let fields: Vec<&str> = fields
        .filter_map(|line| line.trim().split(',').next())
        .collect();
    assert_eq!(fields.len(), 4);
    for words in fields {
        assert!(screen.contains(words), "{screen}");
    }
}

#[test]
fn the_marker_stays_under_the_slip_and_the_line_stays_text() {
    let padding = "let _ = 0; ".repeat(30);
    let controls = "let _ = \"é\u{1b}[2J\u{7}\"; ";
    for before in ["\t\tlet _ = 0;\t", &padding, controls] {
        let edits = format!("get_moves: let _ = 0;{before}self.mooves /* {padding} */");
        let screen = screen(&edits);
        assert_eq!(marked(&screen), "mooves", "{screen}");
        assert!(!screen.contains(['\u{1b}', '\u{7}', '\t']), "{screen}");
        assert!(
            screen.lines().all(|row| row.chars().count() <= 80),
            "{screen}"
        );
    }
}

#[test]
fn a_mismatch_keeps_the_compilers_two_types_and_other_languages_names_are_put_right() {
    for (edits, words) in [
        (
            "reset: let mut all = [0; 2]; all[0] = 'x';",
            "expected integer, found `char`",
        ),
        (
            "get_moves: let n: i32 = self.empty_row; 0",
            "expected `i32`, found `usize`",
        ),
        (
            "empty: let found = true; if not found { return true; } false",
            "`!` for `not`",
        ),
        (
            "add_a_move: self.legalMove(row, column);",
            "self.legal_move(row, column);",
        ),
        ("get_moves: self.emptyRow as u32", "self.empty_row as u32"),
    ] {
        let screen = screen(edits);
        assert!(flat(&screen).contains(words), "{screen}");
    }
}
