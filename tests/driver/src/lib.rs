//! The terminal game, for any puzzle that has the nine methods.

mod action;
pub mod deal;
mod flags;
mod game;
mod mouse;
mod prompt;
pub mod puzzle;
mod screen;
pub mod solver;

use flags::Launch;
use game::Game;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fmt};

/// Why the game cannot go on.
#[derive(Debug)]
enum Error {
    /// A bad flag or board.
    Refused(String),
    /// The puzzle is unfinished or breaks a rule.
    Puzzle(String),
    Io(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Io(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Refused(cause) => write!(f, "{cause}"),
            Error::Puzzle(cause) => write!(
                f,
                "{cause}\nThe game needs all nine steps to pass. \
                 Run `cargo coach` to see what to do next."
            ),
            Error::Io(cause) => write!(f, "The game cannot go on: {cause}. Try a new terminal."),
        }
    }
}

/// Plays until the player leaves. `cargo_command` is how Cargo starts this binary.
pub fn play(cargo_command: &str) -> ExitCode {
    let under_cargo = env::var_os("CARGO_MANIFEST_DIR").is_some();
    match run(if under_cargo {
        cargo_command
    } else {
        "eight-puzzle"
    }) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "{error}");
            ExitCode::from(if let Error::Puzzle(_) = error { 1 } else { 2 })
        }
    }
}

fn run(program: &str) -> Result<(), Error> {
    let flags = match flags::read(program).map_err(Error::Refused)? {
        Launch::Print(text) => return Ok(writeln!(io::stdout(), "{text}")?),
        Launch::Play(flags) => flags,
    };
    let game = Game::start(&flags, program)?;
    match flags.mouse {
        true => mouse::run(game),
        false => prompt::run(game),
    }
}
