//! The command line.

use crate::trying;
use common::text::excerpt;
use lexopt::Arg::{Long, Short, Value};
use std::env;
use std::path::PathBuf;
use suite::{Call, Fields};

const HELP: &str = "\
The coach checks starter/src/lib.rs, and tells you what to do next.

  cargo coach           show the nine steps, and explain the first that does not pass
  cargo coach --watch   do that again each time you save
  cargo coach hint      get a nudge for that step; `hint 2` is a stronger one
  cargo coach try       set up a board, call a method, and see what it did
  cargo coach try [--board BOARD] [--empty-row N] [--empty-column N] [--moves N] CALL
                        make one call, such as `empty 1 1`

  --file PATH           check this file instead
  --json                print the result for a script
  -h, --help            show this
  -V, --version         show the version

The exit code is 0 when all steps pass, 1 when not, and 2 when the coach cannot run.";

pub enum Task {
    Check,
    Watch,
    Hint(usize),
    Try(Fields, Option<Call>),
    Print(&'static str),
}

pub struct Options {
    pub task: Task,
    pub file: Option<PathBuf>,
    pub json: bool,
}

pub fn read() -> Result<Options, String> {
    let usage = |cause: &str| {
        format!(
            "{}.\n`cargo coach --help` lists what you can type.",
            excerpt(cause, 200)
        )
    };
    let refused = |error: lexopt::Error| usage(&error.to_string());
    // `cargo coach` needs no `--` before its flags, but people type one.
    let mut parser =
        lexopt::Parser::from_args(env::args_os().skip(1).skip_while(|word| word == "--"));
    let (mut file, mut json, mut watch) = (None, false, false);
    let (mut words, mut fields) = (Vec::new(), None);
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
            json: false,
        };
        match argument {
            None => break,
            Some(Value(word)) => words.push(word.to_string_lossy().into_owned()),
            Some(Long("file")) => file = Some(parser.value().map_err(refused)?.into()),
            Some(Long("json")) => json = true,
            Some(Long("watch")) => watch = true,
            Some(Long(flag @ ("board" | "empty-row" | "empty-column" | "moves"))) => {
                let (field, value) = (flag.replace('-', "_"), parser.value().map_err(refused)?);
                trying::set(
                    fields.get_or_insert_with(trying::first_fields),
                    &field,
                    &value.to_string_lossy(),
                )?;
            }
            Some(Long("help") | Short('h')) => return Ok(print(HELP)),
            Some(Long("version") | Short('V')) => {
                return Ok(print(concat!("coach ", env!("CARGO_PKG_VERSION"))));
            }
            Some(other) => return Err(refused(other.unexpected())),
        }
    }
    let task = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["hint" | "try", ..] if json || watch => {
            return Err(usage("--json and --watch do not go with `hint` or `try`"));
        }
        ["try", ref call @ ..] => {
            let call = (!call.is_empty()).then(|| trying::call(&call.join(" ")));
            Task::Try(
                fields.unwrap_or_else(trying::first_fields),
                call.transpose()?,
            )
        }
        _ if fields.is_some() => return Err(usage("A board and other fields go with `try` only")),
        [] if watch => Task::Watch,
        [] => Task::Check,
        ["help"] => Task::Print(HELP),
        ["hint"] | ["hint", "1"] => Task::Hint(1),
        ["hint", "2"] => Task::Hint(2),
        ["hint", ..] => return Err(usage("Each step has two hints: `hint` and `hint 2`")),
        [word, ..] => return Err(usage(&format!("`{word}` is not a command of the coach"))),
    };
    Ok(Options { task, file, json })
}
