//! Tests the game by running its program as a player would. This file holds the shared helpers.

mod faults;
mod prompt;
mod solver;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const GAME: &str = env!("CARGO_BIN_EXE_eight-puzzle");
/// The flags for a board that is two moves from a win: slide tile 5, and then tile 8.
const TWO_AWAY: [&str; 2] = ["--board", "1 2 3/4 0 6/7 5 8"];

/// The path of the game whose puzzle has deliberate bugs. `cargo test` builds that program from
/// `examples/faulty.rs`.
fn faulty_game() -> PathBuf {
    let name = format!("examples/faulty{}", std::env::consts::EXE_SUFFIX);
    let path = Path::new(GAME).with_file_name(name);
    assert!(path.exists(), "run `cargo build --example faulty` first");
    path
}

/// Runs `command` with `input` as the typed text. Returns its exit code and all that it printed.
fn run(command: &mut Command, input: &[u8]) -> (i32, String) {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut game = piped.stderr(Stdio::piped()).spawn().unwrap();
    // Writing may fail, since a game that is given bad flags ends without reading its input.
    let _ = game.stdin.take().unwrap().write_all(input);
    let output = game.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

fn play(flags: &[&str], input: &str) -> String {
    let (code, text) = run(Command::new(GAME).args(flags), input.as_bytes());
    assert_eq!(code, 0, "{text}");
    text
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let found = rest.split_once(part);
        rest = found
            .unwrap_or_else(|| panic!("no {part:?} in its place in:\n{text}"))
            .1;
    }
}
