//! What the coach says of a file that does not compile.

use crate::{Home, assert_has, ended};
use engine::{Compiler, Course, Part, Source, Unconfined};
use specimens::CompileMistake;
use std::process::Command;
use std::{fs, thread};
use tutor::words::{Colour, Words, height};

const RUST_PAGE: &str = include_str!("../../../../docs/rust.md");

/// What is wrong with the words for this mistake, if anything.
fn check(compiler: &Compiler, mistake: &CompileMistake) -> Result<(), String> {
    let source = Source::new(Source::AT_HOME, &mistake.text);
    let build = compiler.build(&source, &Unconfined).unwrap();
    let title = &mistake.title;
    let fault = build.faults.first().ok_or(format!("{title} compiles"))?;
    let advice = tutor::Problem::of(&source, fault).advice;
    let is_right = match (&advice, &mistake.advice) {
        (Some(advice), Some(words)) => advice.contains(words),
        (advice, words) => advice == words,
    };
    let step = match fault.part {
        Part::Method(step) => Some(step),
        _ => None,
    };
    // With the headline and the marked line, this much fits a pane of twelve rows.
    let is_short = advice.as_ref().is_none_or(|advice| advice.len() <= 300);
    match is_right && is_short && step == mistake.step {
        true => Ok(()),
        false => Err(format!("{title}, in {step:?}: {advice:?}")),
    }
}

#[test]
fn each_compile_mistake_gets_its_advice() {
    let (compiler, mistakes) = (Compiler::find().unwrap(), specimens::compile_mistakes());
    assert!(mistakes.len() >= 100);
    let faults_of = |half: &[CompileMistake]| -> Vec<String> {
        let checks = half.iter().map(|mistake| check(&compiler, mistake));
        checks.filter_map(Result::err).collect()
    };
    let (first, second) = mistakes.split_at(mistakes.len() / 2);
    let faults = thread::scope(|scope| {
        let other = scope.spawn(|| faults_of(second));
        [faults_of(first), other.join().unwrap()].concat()
    });
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_statement_below_its_methods_closing_brace_is_said_to_be_outside() {
    let inside = "        self.moves += 1;\n    }";
    let mistake = CompileMistake {
        step: Some(common::Step::AddAMove),
        title: "a statement below the closing brace".into(),
        advice: Some("outside any function".into()),
        text: specimens::solution().replace(inside, "        }\n    self.moves += 1;"),
    };
    assert_eq!(check(&Compiler::find().unwrap(), &mistake), Ok(()));
}

fn screen(edits: &str) -> String {
    let (code, screen) = Home::edited(edits).run(&[]);
    assert_eq!(code, 1, "{screen}");
    assert!(height(&screen) <= 23, "{screen}");
    screen
}

/// What stands above the marker.
fn marked(screen: &str) -> String {
    let rows: Vec<&str> = screen.lines().collect();
    let marker = rows.iter().position(|row| row.contains('^')).expect(screen);
    let columns = rows[marker - 1].chars().zip(rows[marker].chars());
    columns
        .filter(|pair| pair.1 == '^')
        .map(|pair| pair.0)
        .collect()
}

#[test]
fn advice_is_on_the_screen_and_in_the_json_with_nothing_that_misleads() {
    for (edits, advice, misleading) in [
        (
            "empty: self.board[row][0] == ' '",
            "`[row as usize]`",
            "SliceIndex",
        ),
        (
            "empty: row as usize < 0 || row > 2",
            "(n as usize) < 3",
            "generic",
        ),
        ("get_tile: null", "`None`", "ptr"),
        (
            "game_won: self.empty(2, 2)",
            "Leave its header",
            "consider changing",
        ),
        ("new: self.moves = 0; todo!()", "has no `self`", "module"),
    ] {
        let screen = screen(edits);
        assert_has(&screen, &[advice]);
        assert!(!screen.contains(misleading), "{screen}");
        let report = Home::edited(edits).json();
        assert_has(&screen, &[report["advice"].as_str().unwrap()]);
    }
}

#[test]
fn without_advice_the_compilers_help_is_shown_unless_it_changes_a_header() {
    let edits = "get_moves: 1_u23";
    assert!(Home::edited(edits).json()["advice"].is_null());
    assert_has(&screen(edits), &["invalid width", "help: valid widths are"]);

    // Here `rustc` would add a parameter to the header.
    let screen = screen("get_moves: let r: &'a u32 = &0; *r");
    assert_has(&screen, &["error[E0261]"]);
    assert!(!screen.contains("help:"), "{screen}");
}

#[test]
fn the_compilers_guesses_are_left_out_unless_they_are_at_a_methods_name() {
    let guessed = screen("empty: let near = [(row, column), [row, column]]; true");
    assert_has(&guessed, &["error[E0308]"]);
    assert!(!guessed.contains("help:"), "{guessed}");

    let spelt = screen("empty: self.board[0][0].is_white()");
    assert_has(&spelt, &["`is_whitespace`"]);
}

#[test]
fn there_is_more_only_when_there_is() {
    for (edits, is_more) in [
        ("get_moves: for (int i = 0; i < 3; i++) {} 0", false),
        ("swap: row >= 0 && => row >= 0 and", false),
        ("swap: pub fn get_moves(&self) -> u32 { =>", false),
        ("get_moves: moves\nget_tile: null", true),
        ("get_moves: let a = True;\n let b = null;\n 0", true),
    ] {
        let screen = screen(edits);
        assert_eq!(screen.contains("There is more"), is_more, "{screen}");
    }
}

#[test]
fn a_block_on_one_line_that_lacks_its_opening_brace_is_the_line_shown() {
    let screen = screen("get_moves: let mut n = 0;\n if self.moves > 0 n += 1; }\n n");
    assert_has(&screen, &["if self.moves > 0 n += 1; }", "closes nothing"]);
}

#[test]
fn the_marker_stays_under_the_slip_and_the_line_stays_text() {
    let padding = "let _ = 0; ".repeat(30);
    for before in [
        "\t\tlet _ = 0;\t",
        &padding,
        "let _ = \"é\u{1b}[2J\u{7}\"; ",
    ] {
        let screen = screen(&format!(
            "get_moves: let _ = 0;{before}self.mooves /* {padding} */"
        ));
        assert_eq!(marked(&screen), "mooves", "{screen}");
        assert!(!screen.contains(['\u{1b}', '\u{7}', '\t']), "{screen}");
        assert!(
            screen.lines().all(|row| row.chars().count() <= 80),
            "{screen}"
        );
    }
}

#[test]
fn a_short_pane_keeps_the_place_the_line_and_the_advice() {
    let text = specimens::edited("game_won: self.empty(2, 2)\nget_tile: null");
    let (source, compiler) = (
        Source::new(Source::AT_HOME, &text),
        Compiler::find().unwrap(),
    );
    let judgement = engine::judge(&source, &compiler, &Unconfined, &Course::default()).unwrap();
    let words = Words {
        source: &source,
        report: &judgement.report,
        explanation: &tutor::Explanation::of(&judgement, &common::Steps::new()).unwrap(),
        coach: "cargo coach",
        colour: Colour::Off,
    };
    let shown = words.first_fault(9).unwrap();
    assert!(height(&shown) <= 9, "{shown}");
    assert_has(&shown, &["`game_won`", "starter/src/lib.rs:", "only looks"]);
    assert_eq!(marked(&shown), "self");
}

#[test]
fn advice_points_to_headings_that_the_rust_page_has() {
    for edits in [
        "get_moves: self.moves++; 0",
        "get_moves: self.moves;",
        "get_moves: self.empty_row",
        "game_won: self.moves = 0; true",
        "display: writeln!(f, \"{}\")",
    ] {
        let screen = screen(edits);
        let heading = screen
            .split("See \"")
            .nth(1)
            .and_then(|rest| rest.split('"').next());
        let heading = format!("## {}", heading.expect(&screen));
        assert!(RUST_PAGE.lines().any(|line| line == heading), "{heading}");
    }
}

#[test]
fn the_examples_on_the_rust_page_compile_and_run() {
    let blocks = RUST_PAGE.split("```rust").skip(1);
    let examples: Vec<String> = blocks
        .map(|block| format!("{{{}}}\n", block.split("```").next().unwrap()))
        .collect();
    assert_eq!(examples.len(), RUST_PAGE.matches("\n## ").count());
    let folder = tempfile::tempdir().unwrap();
    let (file, program) = (
        folder.path().join("page.rs"),
        folder.path().join("page.exe"),
    );
    fs::write(&file, format!("fn main() {{\n{}}}", examples.concat())).unwrap();
    let mut rustc = Command::new(engine::find_rustc().unwrap());
    rustc
        .args(["--edition=2024", "-Dwarnings", "-o"])
        .args([&program, &file]);
    for mut command in [rustc, Command::new(&program)] {
        let (code, said) = ended(command.output().unwrap());
        assert_eq!(code, 0, "{said}");
    }
}
