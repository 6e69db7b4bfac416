//! Tests of student files that do not compile, have a changed header, or are oddly encoded or
//! unreadable, and of a missing compiler.

use crate::{Home, assert_has, ended, statuses};
use common::Step;
use specimens::{Extent, edited, line_of, solution};

fn compile_errors_are_at_the_students_line_and_never_show_the_probe(extent: Extent) {
    for (edit, faulty_code, words) in extent.pick([
        (
            "get_moves: self.board[3][0] as u32",
            "[3][0]",
            "will panic at runtime",
        ),
        (
            "end: mod helpers;",
            "mod helpers",
            "keep all your code in it",
        ),
        ("end: fn open() {", "fn open", "unclosed delimiter"),
        (
            "end: /// dangling",
            "dangling",
            "expected item after doc comment",
        ),
        (
            "swap: suite::shared_tests!(); =>",
            "#[cfg(test)]",
            "expected item after attributes",
        ),
    ]) {
        let line = line_of(faulty_code, &edited(edit));
        let home = Home::edited(edit);
        let (code, screen) = home.run(&[]);
        assert_eq!(code, 1);
        assert_has(
            &screen,
            &[
                "does not compile",
                words,
                &format!("--> starter/src/lib.rs:{line}:"),
            ],
        );
        assert!(
            !screen.contains("probe") && !screen.contains("no_main"),
            "{screen}"
        );
        assert!(screen.lines().count() <= 23, "{screen}");
        let report = home.json();
        assert_eq!(
            (&report["compiled"], statuses(&report)),
            (&false.into(), vec!["waiting"; 9])
        );
    }
}
specimens::sweep!(compile_errors_are_at_the_students_line_and_never_show_the_probe);

fn a_changed_header_or_field_is_shown_beside_the_right_one(extent: Extent) {
    for (edit, yours, right) in extent.pick([
        (
            "swap: -> u32 { => -> u64 {\nget_moves: 0",
            "yours: pub fn get_moves(&self) -> u64",
            "pub fn get_moves(&self) -> u32",
        ),
        (
            "swap: pub fn reset => fn reset",
            "yours: fn reset",
            "pub fn reset",
        ),
        (
            "swap: fn get_tile => fn tile",
            "`get_tile` (step 8) is missing",
            "pub fn get_tile",
        ),
        (
            "swap: fmt::Display for => fmt::Binary for",
            "`display` (step 9) is missing",
            "impl fmt::Display",
        ),
        (
            "swap: moves: u32, => pub moves: u32,",
            "yours: pub moves: u32",
            "moves: u32",
        ),
        (
            "swap: moves: u32, => moves: u32, won: bool,\nswap: moves: 0, => moves: 0, won: false,",
            "yours: won: bool",
            "(no such field)",
        ),
        (
            "swap: Debug, Clone => Debug",
            "yours: #[derive(Debug)]",
            "#[derive(Debug, Clone)]",
        ),
    ]) {
        let (code, screen) = Home::edited(edit).run(&[]);
        assert_eq!(code, 1);
        assert_has(
            &screen,
            &[
                "changed a header or a field",
                yours,
                &format!("should be: {right}"),
            ],
        );
        assert_eq!(screen.matches("should be:").count(), 1, "{screen}");
    }
    assert_has(
        &Home::with("use std::fmt;").run(&[]).1,
        &["should be: pub struct EightPuzzle"],
    );
}
specimens::sweep!(a_changed_header_or_field_is_shown_beside_the_right_one);

#[test]
fn the_headers_called_right_are_the_solutions() {
    let report = Home::with("pub struct EightPuzzle;").json();
    let lines = report["error"].as_str().unwrap().lines();
    let right = lines.filter_map(|line| line.strip_prefix("  should be: "));
    let found = right.filter(|right| solution().contains(&format!("{right} {{")));
    assert_eq!(found.count(), Step::ALL.len());
}

#[test]
fn files_as_editors_save_them_pass() {
    let windows = format!("\u{FEFF}{}", solution().replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = [solution().as_bytes(), b"// caf\xE9"].concat();
    for (bytes, warned) in [(windows.into_bytes(), false), (utf16, true), (latin, true)] {
        let (code, screen) = Home::with(bytes).run(&[]);
        assert_eq!(
            (code, screen.contains("Save it as UTF-8")),
            (0, warned),
            "{screen}"
        );
    }
}

#[test]
fn what_stops_the_coach_itself_is_exit_2() {
    let home = Home::with(vec![b' '; 2 << 20]);
    for (arguments, words) in [
        (&[][..], "limit of 1024 KiB"),
        (&["--file", "absent.rs"], "absent.rs cannot be read"),
        (&["--file", "starter"], "a folder"),
        (&["--wacth"], "--help"),
        (&["try", "empty", "1"], "a row and a column"),
    ] {
        let (code, text) = home.run(arguments);
        assert_eq!(code, 2, "{text}");
        assert_has(&text, &[words]);
    }
    let without_rustc = home.coach(&[]).env("RUSTC", "no-such-compiler").output();
    let (code, text) = ended(without_rustc.unwrap());
    assert_eq!(code, 2);
    assert_has(&text, &["Install Rust"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_linker_is_not_blamed_on_the_student() {
    let home = Home::with(solution());
    let rustc = engine::find_rustc().unwrap();
    let (code, text) = ended(
        home.coach(&[])
            .env("RUSTC", rustc)
            .env("PATH", "/absent")
            .output()
            .unwrap(),
    );
    assert_eq!(code, 2);
    assert_has(&text, &["cannot build even an empty program", "linker"]);
}

#[test]
fn a_lint_that_the_file_denies_costs_nothing_but_is_said_to_stop_cargo() {
    let home = Home::edited("top: #![deny(warnings)]\nget_moves: let spare = 0; self.moves");
    let (code, said) = home.run(&[]);
    assert_eq!(code, 0);
    assert_has(
        &said,
        &["`cargo test` and the game will not build", "`spare`"],
    );
}
