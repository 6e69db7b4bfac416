//! Tests that the coach shows advice on a compile error, and that the examples in `docs/rust.md`
//! run. Which advice each error gets is tested in the `tutor` crate.

use crate::{Home, assert_has, ended};
use std::fs;
use std::process::Command;

const RUST_PAGE: &str = include_str!("../../../../../docs/rust.md");

#[test]
fn advice_is_on_the_screen_and_in_the_json_with_its_name() {
    let home = Home::edited("empty: self.board[row][0] == ' '");
    let ((code, screen), report) = (home.run(&[]), home.json());
    assert_eq!(
        (code, &report["advice_name"]),
        (1, &"index-is-no-usize".into())
    );
    assert_has(
        &screen,
        &[report["advice"].as_str().unwrap(), "`[row as usize]`"],
    );

    let report = Home::edited("get_moves: 1_u23").json();
    assert!(report["advice"].is_null() && report["advice_name"].is_null());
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
