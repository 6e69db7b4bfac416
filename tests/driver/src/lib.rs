//! The eight puzzle as a game in the terminal.
//!
//! A puzzle type with the assignment's nine methods goes into the [`main!`] macro, and a program
//! that plays on that type comes out. The program reads a player's moves, calls the puzzle's
//! methods, checks their answers against the rules, and shows the board.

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

/// A reason that the game has to stop early.
#[derive(Debug)]
enum Error {
    /// The command line cannot be obeyed, for example because of an unknown flag or a bad board.
    Refused(String),
    /// A method of the puzzle reached a `todo!()`. The string says which step is not written yet.
    Unwritten(String),
    /// A method of the puzzle gave a wrong answer, crashed or never finished. The string says how.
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
            Error::Refused(message) => write!(f, "{message}"),
            Error::Puzzle(message) | Error::Unwritten(message) => write!(
                f,
                "{message}\nThe game needs all nine steps to pass. \
                 Run `cargo coach` to see what to do next."
            ),
            Error::Io(error) => write!(f, "The game cannot go on: {error}. Try a new terminal."),
        }
    }
}

/// Says how a game program is started and which puzzle file it was built from. `cargo play` is
/// built from the student's file, and `cargo run` from the finished solution.
pub struct Origin {
    /// The command that starts this game, such as `cargo play`, for use in messages to the player.
    pub cargo_command: &'static str,
    /// The path of the puzzle's source file, relative to `tests/driver`.
    pub path: &'static str,
    /// The text of the puzzle's source file at the time that the puzzle was compiled.
    pub text: &'static str,
}

/// Runs the game until the player leaves. The exit code is 1 if the puzzle is wrong or unfinished,
/// and 2 if something else stopped the game, such as a bad flag.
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
            if let Error::Unwritten(sentence) = &mut error
                && let Some(step) = first_unwritten_step(origin.text)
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

/// Searches the puzzle's source text for the first step whose method still starts with `todo!`.
///
/// A game always calls `new` (step 6) first, so naming the first `todo!` that panics would send a
/// student who has written nothing to step 6 instead of step 1.
fn first_unwritten_step(source: &str) -> Option<Step> {
    let without_comments = source.lines().filter_map(|line| line.split("//").next());
    let code: String = without_comments.flat_map(str::split_whitespace).collect();
    Step::ALL.into_iter().find(|step| {
        let after_name = code.split_once(&format!("fn{}(", step.method()));
        let after_brace = after_name.and_then(|(_, rest)| rest.split_once('{'));
        after_brace.is_some_and(|(_, body)| body.starts_with("todo!("))
    })
}

/// Obeys the command line. `program` is the command that starts this game, such as `cargo play`.
fn run(program: &str) -> Result<(), Error> {
    let flags = match flags::read(program).map_err(Error::Refused)? {
        Launch::Print(text) => return Ok(writeln!(io::stdout(), "{text}")?),
        Launch::Play(flags) => flags,
    };
    let game = Game::start(&flags, program)?;
    if flags.mouse {
        mouse::run(game)
    } else {
        prompt::run(game)
    }
}
