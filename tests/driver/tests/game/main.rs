//! The game, as a player meets it.

mod faults;
mod prompt;
mod solver;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const GAME: &str = env!("CARGO_BIN_EXE_eight-puzzle");
/// Won by sliding 5, then 8.
const TWO_AWAY: [&str; 2] = ["--board", "1 2 3/4 0 6/7 5 8"];

/// `examples/faulty.rs`, which `cargo test` builds beside the game.
fn faulty_game() -> PathBuf {
    let name = format!("examples/faulty{}", std::env::consts::EXE_SUFFIX);
    let path = Path::new(GAME).with_file_name(name);
    assert!(path.exists(), "run `cargo build --example faulty` first");
    path
}

/// The exit code, and everything that was printed.
fn run(command: &mut Command, input: &[u8]) -> (i32, String) {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut game = piped.stderr(Stdio::piped()).spawn().unwrap();
    // A game that refuses its flags never reads.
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
