//! Reads the coach's command line into [`Options`].

use crate::hints::Strength;
use crate::progress::View;
use crate::trying::{self, Experiment, PracticePuzzle};
use common::Step;
use common::text::excerpt;
use lexopt::Arg::{Long, Short, Value};
use std::env;
use std::path::PathBuf;

const HELP: &str = "\
The coach checks starter/src/lib.rs, and tells you what to do next.

  cargo coach             explain the first step that does not pass
  cargo coach STEP        check one step, such as `5` or `game_won`
  cargo coach mark        show all nine steps, their points and the total
  cargo coach hint        get a nudge; `hint 2` is a stronger one
  cargo coach hint NAME   get a nudge for one step, such as `legal_move`
  cargo coach trace [STEP]
                          show all that your code did in the failing call
  cargo coach restore     put back the struct and the headers; your work is kept
  cargo coach restore STEP
                          start one method again; your old file is saved first
  cargo coach try         set up a board, call a method, and see what it did
  cargo coach try [--board B] [--empty-row N] [--empty-column N] [--moves N] CALL
                          make one call, such as `empty 1 1`

  --watch                 check again each time you save
  --trace                 with `try`: show what your code did, line by line
  --file PATH             check another file of your own. Its code runs with all
                          your rights, so never give it someone else's
  --course FILE           take the points from this file, not tests/course.toml
  --json                  print the result for a script
  -h, --help              show this
  -V, --version           show the version

The exit code is 0 when all that was asked for passes, 1 when not, and 2 when
the coach cannot run.";

/// The job that the command line gives the coach.
pub enum Task {
    Check(View, Format),
    /// Check the file again each time that it is saved.
    Watch(View, Format),
    /// Show a hint for the named step, or with `None` for the first step that does not pass.
    Hint(Option<Step>, Strength),
    Try(Experiment),
    /// Trace the failing call of the named step, or with `None` of the first that does not pass.
    Trace(Option<Step>),
    /// Reset the named step's method to how it was handed out. With `None`, repair any damage to
    /// the code that was handed out, such as the struct or a method's header.
    Restore(Option<Step>),
    /// Print this text, which is the help or the version, and stop.
    Print(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Screen,
    Json,
}

pub struct Options {
    pub task: Task,
    /// The file that `--file` names, to be checked in place of `starter/src/lib.rs`.
    pub file: Option<PathBuf>,
    /// The file that `--course` names, to be read in place of `tests/course.toml`.
    pub course: Option<PathBuf>,
}

/// Reads the program's arguments. An error is a message that is ready to show to the student.
pub fn read() -> Result<Options, String> {
    let usage = |reason: String| {
        format!(
            "{}.\n`cargo coach --help` lists what you can type.",
            excerpt(&reason, 200)
        )
    };
    let refused = |error: lexopt::Error| usage(error.to_string());
    // A leading `--` is skipped: `cargo coach` needs none before its flags, but people type one.
    let mut parser =
        lexopt::Parser::from_args(env::args_os().skip(1).skip_while(|word| word == "--"));
    let (mut file, mut course, mut format, mut watch) = (None, None, Format::Screen, false);
    let (mut words, mut puzzle, mut is_traced) = (Vec::new(), None, false);
    loop {
        // In `try empty -1 0`, the -1 is a number and not a flag.
        let is_negative =
            |word: &str| word.starts_with('-') && word[1..].starts_with(char::is_numeric);
        let number = parser
            .try_raw_args()
            .and_then(|mut rest| rest.next_if(|word| word.to_str().is_some_and(is_negative)));
        let argument = match number {
            Some(number) => Some(Value(number)),
            None => parser.next().map_err(refused)?,
        };
        let print = |text| Options {
            task: Task::Print(text),
            file: None,
            course: None,
        };
        match argument {
            None => break,
            Some(Value(word)) => words.push(word.to_string_lossy().into_owned()),
            Some(Long("file")) => file = Some(parser.value().map_err(refused)?.into()),
            Some(Long("course")) => course = Some(parser.value().map_err(refused)?.into()),
            Some(Long("json")) => format = Format::Json,
            Some(Long("watch")) => watch = true,
            Some(Long("trace")) => is_traced = true,
            Some(Long(flag @ ("board" | "empty-row" | "empty-column" | "moves"))) => {
                let (field, value) = (flag.replace('-', "_"), parser.value().map_err(refused)?);
                let puzzle = puzzle.get_or_insert_with(PracticePuzzle::default);
                puzzle.set(&field, &value.to_string_lossy())?;
            }
            Some(Long("help") | Short('h')) => return Ok(print(HELP)),
            Some(Long("version") | Short('V')) => {
                return Ok(print(concat!("coach ", env!("CARGO_PKG_VERSION"))));
            }
            Some(other) => return Err(refused(other.unexpected())),
        }
    }
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let task = match words[..] {
        [command @ ("hint" | "try" | "trace" | "restore"), ..]
            if format == Format::Json || watch =>
        {
            return Err(usage(format!(
                "--json and --watch do not go with `{command}`"
            )));
        }
        ["try", ref call @ ..] => {
            let call = (!call.is_empty()).then(|| trying::parse_call(&call.join(" ")));
            Task::Try(Experiment {
                puzzle: puzzle.unwrap_or_default(),
                call: call.transpose()?,
                is_traced,
            })
        }
        _ if puzzle.is_some() || is_traced => {
            return Err(usage(
                "--trace, a board and other fields go with `try` only".into(),
            ));
        }
        ["trace", ref words @ ..] => Task::Trace(named_step(words).map_err(usage)?),
        ["restore", ref words @ ..] => Task::Restore(named_step(words).map_err(usage)?),
        ["help"] => Task::Print(HELP),
        ["hint", ref words @ ..] => parse_hint(words).map_err(usage)?,
        ref words if watch => Task::Watch(parse_view(words).map_err(usage)?, format),
        ref words => Task::Check(parse_view(words).map_err(usage)?, format),
    };
    Ok(Options { task, file, course })
}

/// What a check is to show, from the words after `cargo coach`: none, `mark`, or a step.
fn parse_view(words: &[&str]) -> Result<View, String> {
    match words {
        [] => Ok(View::Next),
        ["mark"] => Ok(View::Mark),
        _ => parse_step(&words.concat()).map(View::Step).ok_or_else(|| {
            format!(
                "`{}` is not a command of the coach, nor a step from 1 to 9",
                words.join(" ")
            )
        }),
    }
}

/// The step that the words after `trace` or `restore` name, or `None` if there are no words.
fn named_step(words: &[&str]) -> Result<Option<Step>, String> {
    match (words, parse_step(&words.concat())) {
        ([_, ..], None) => Err(format!(
            "`{}` is not a step. Give its name, or its number from 1 to 9",
            words.join(" ")
        )),
        (_, step) => Ok(step),
    }
}

/// Reads the words after `hint`. Here 1 and 2 choose the hint, so a step cannot be a bare number.
fn parse_hint(words: &[&str]) -> Result<Task, String> {
    let (mut named, mut strength) = (None, Strength::Nudge);
    for word in words {
        match (*word, parse_step(word)) {
            ("1", _) => strength = Strength::Nudge,
            ("2", _) => strength = Strength::Strong,
            (_, Some(step)) if word.parse::<usize>().is_err() => named = Some(step),
            (_, step) => {
                let name = step.unwrap_or(Step::LegalMove).name();
                return Err(format!(
                    "Each step has two hints: `hint` and `hint 2`. For one step, type its name: `hint {name}`"
                ));
            }
        }
    }
    Ok(Task::Hint(named, strength))
}

/// The step that a word names, either by its name (`game_won`) or by its number (`4` or `step4`).
fn parse_step(word: &str) -> Option<Step> {
    let word = word.to_lowercase().replace('-', "_");
    let number = word.strip_prefix("step").unwrap_or(&word).parse().ok();
    Step::ALL.into_iter().find(|step| {
        [step.name(), step.method()].contains(&&*word) || number == Some(step.number())
    })
}
