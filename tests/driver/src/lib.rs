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

use common::Step;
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
    /// A call met a `todo!()`.
    Unwritten(String),
    /// The puzzle breaks a rule.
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
            Error::Puzzle(cause) | Error::Unwritten(cause) => write!(
                f,
                "{cause}\nThe game needs all nine steps to pass. \
                 Run `cargo coach` to see what to do next."
            ),
            Error::Io(cause) => write!(f, "The game cannot go on: {cause}. Try a new terminal."),
        }
    }
}

/// Where one of the game's binaries comes from.
pub struct Origin {
    /// The Cargo command that starts it.
    pub cargo_command: &'static str,
    /// The puzzle's file, from this package's folder.
    pub path: &'static str,
    /// What that file held when the puzzle was compiled.
    pub text: &'static str,
}

/// Plays until the player leaves.
pub fn play(origin: &Origin) -> ExitCode {
    common::stop_if_stale(origin.path, origin.text);
    let program = match env::var_os("CARGO_MANIFEST_DIR") {
        Some(_) => origin.cargo_command,
        None => "eight-puzzle",
    };
    match run(program) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(mut error) => {
            if let (Error::Unwritten(sentence), Some(step)) = (&mut error, first_stub(origin.text))
            {
                *sentence = format!("{step} is not written yet.");
            }
            let _ = writeln!(io::stderr(), "{error}");
            ExitCode::from(match error {
                Error::Puzzle(_) | Error::Unwritten(_) => 1,
                Error::Refused(_) | Error::Io(_) => 2,
            })
        }
    }
}

/// A game starts with `new`, and cannot reach the steps before that without it. The text can.
fn first_stub(source: &str) -> Option<Step> {
    let lines = source.lines().filter_map(|line| line.split("//").next());
    let code: String = lines.flat_map(str::split_whitespace).collect();
    let body = |step: &Step| {
        Some(
            code.split_once(&format!("fn{}(", step.method()))?
                .1
                .split_once('{')?
                .1,
        )
    };
    Step::ALL
        .into_iter()
        .find(|step| body(step).is_some_and(|body| body.starts_with("todo!(")))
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
