//! `cargo coach try`: set the fields, call one method, and see what it did.

use crate::say;
use crate::screen::NO_TRACE;
use crate::session::Session;
use cases::{Answer, Case, FailedCall, Fields, Outcome, drawn, rules};
use common::text::{excerpt, printable};
use common::{Board, Call, Step, Steps};
use engine::{Judgement, Runner, Way, signals};
use rustyline::error::ReadlineError;
use std::io;
use tutor::prose::wrapped;
use tutor::words::{self, Colour, Words};
use tutor::{Explanation, Trace};

const PRINTS_SHOWN: usize = 60;

const HELP: &str = "\
Call a method, or set a field. Each call uses your file as it was last saved.
  empty 1 1    legal_move 2 1    add_a_move 2 1    game_won    get_moves
  new 123/406/758    reset 123/406/758    get_tile 0 2    display
  board 1 2 3/4 0 6/7 5 8    empty_row 1    empty_column 1    moves 7
  trace empty 1 1    show    help    quit";

/// What the command line asks `try` for.
pub struct Experiment {
    pub bench: Bench,
    /// Without one, there is a prompt.
    pub call: Option<Call>,
    pub is_traced: bool,
}

/// The puzzle that calls are tried on.
pub struct Bench {
    fields: Fields,
    /// Whether the student has just set the note, by hand or with a call that is meant to.
    has_their_note: bool,
}

impl Default for Bench {
    fn default() -> Bench {
        Bench {
            fields: Fields::from_board(Board::GOAL.swapped(7, 8).swapped(4, 7)),
            has_their_note: false,
        }
    }
}

impl Bench {
    pub fn set(&mut self, field: &str, value: &str) -> Result<(), String> {
        let index = || {
            let index = value.trim().parse().ok().filter(|index| *index < 3);
            index.ok_or(format!(
                "`{field}` names a square of the board, so give it 0, 1 or 2."
            ))
        };
        let count = |_| format!("`moves` takes a whole number from 0 to {}.", u32::MAX);
        let board = || value.parse::<Board>().map_err(|cause| cause.to_string());
        match field {
            "board" => self.fields.board = board()?.symbols(),
            "empty_row" => self.fields.note.0 = index()?,
            "empty_column" => self.fields.note.1 = index()?,
            _ => self.fields.moves = value.trim().parse().map_err(count)?,
        }
        self.has_their_note |= field.starts_with("empty");
        Ok(())
    }

    /// `add_a_move` counts on the note that `legal_move` leaves, so it gets one.
    fn case_for(&mut self, call: Call) -> Case {
        if let (Call::AddAMove(_), false, Some(board)) =
            (call, self.has_their_note, self.fields.tiles())
        {
            self.fields = self.fields.noting(board.gap());
        }
        self.has_their_note = matches!(call, Call::LegalMove(_));
        self.fields.call(call)
    }

    fn shown(&self) -> String {
        drawn(&[("fields", self.fields)], None)
    }
}

fn first_word(line: &str) -> (String, &str) {
    let end = line.find(|c: char| !c.is_alphabetic() && c != '_');
    let (word, rest) = line.split_at(end.unwrap_or(line.len()));
    (word.to_lowercase(), rest.trim_start_matches([' ', '=']))
}

pub fn call(line: &str) -> Result<Call, String> {
    let (word, rest) = first_word(line);
    let step = Step::named(&word).or((word == "fmt").then_some(Step::Display));
    let unknown = || {
        format!(
            "`{}` is not a method or a field.\n{HELP}",
            excerpt(line, 30)
        )
    };
    Call::read(step.ok_or_else(unknown)?, rest)
}

/// Makes the call if there is one, and otherwise opens a prompt. False if the file does not compile.
pub fn run(session: &Session, experiment: Experiment) -> io::Result<bool> {
    let Experiment {
        mut bench,
        call: only_call,
        is_traced,
    } = experiment;
    session.read()?;
    if let Some(call) = only_call {
        return make(session, &mut bench, call, is_traced);
    }
    let config = rustyline::Config::builder().auto_add_history(true).build();
    let mut editor = rustyline::DefaultEditor::with_config(config).map_err(io::Error::other)?;
    say(&format!("{HELP}\n{}", bench.shown()))?;
    loop {
        let line = match editor.readline("try> ") {
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(true),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                say("That line is not plain text. Please type it again.")?;
                continue;
            }
            Err(error) => return Err(io::Error::other(error)),
        };
        let line = line.trim_start_matches('\u{FEFF}').trim();
        let (line, is_traced) = line
            .strip_prefix("trace ")
            .map_or((line, is_traced), |call| (call, true));
        let (word, rest) = first_word(line);

        match word.as_str() {
            _ if line.is_empty() => {}
            "quit" | "exit" | "q" => return Ok(true),
            "help" => say(HELP)?,
            "show" => say(&bench.shown())?,
            "board" | "empty_row" | "empty_column" | "moves" => {
                say(&bench
                    .set(&word, rest)
                    .map_or_else(|advice| advice, |()| bench.shown()))?;
            }
            _ => match call(line) {
                Ok(call) => drop(make(session, &mut bench, call, is_traced)?),
                Err(advice) => say(&advice)?,
            },
        }
    }
}

fn make(session: &Session, bench: &mut Bench, call: Call, is_traced: bool) -> io::Result<bool> {
    let bytes = session.read()?;
    let (source, case) = (session.source(&bytes), bench.case_for(call));
    signals::deferred(|| {
        let build = session.compiler.build(&source, session)?;
        let Some(program) = build
            .program
            .as_ref()
            .filter(|_| build.broken_parts.is_empty())
        else {
            let judgement = Judgement::new(build, &session.course, Way::Quick)?;
            let explanation = Explanation::new(&judgement, &Steps::new())?;
            let words = Words {
                source: &source,
                report: &judgement.report,
                explanation: &explanation,
                colour: Colour::On,
            };
            return say(&words.first_broken_part().unwrap_or_default()).map(|()| false);
        };
        let (outcome, mut prints) = Runner::new(program, &Steps::new()).call(&case)?;
        if is_traced {
            match Trace::of_call(&build, &case, &outcome)? {
                Some(trace) => {
                    say(&words::whole_trace(&trace, &source))?;
                    prints.clear();
                }
                None => say(NO_TRACE)?,
            }
        }
        show(&mut bench.fields, &case, &outcome, &prints).map(|()| true)
    })
}

/// Says what came of a call, and leaves `fields` as the next call is to find them.
fn show(fields: &mut Fields, case: &Case, outcome: &Outcome, prints: &str) -> io::Result<()> {
    let call = case.call;
    let mut parts = Vec::from_iter(words::prints(prints, PRINTS_SHOWN));
    parts.push(match outcome {
        Outcome::Panicked(panic) => match panic.unwritten(call.step()) {
            Some(sentence) => return say(&sentence),
            None => wrapped(&format!("{call} {}", panic.sentence())),
        },
        Outcome::Stopped(stop) => wrapped(&format!("{call} {stop}")),
        Outcome::Returned { answer, .. } => match answer {
            Answer::Nothing => format!("{call} returned."),
            Answer::Picture(picture) => {
                format!("display wrote:\n{}", printable(picture.trim_end()))
            }
            _ => format!("{call} returned {answer}."),
        },
    });
    let mut puzzles = vec![("before", case.before)];
    puzzles.extend(outcome.after().map(|after| ("after", after)));
    parts.push(drawn(&puzzles, call.square()));
    parts.push(match rules::left_open(case) {
        Some(reason) => wrapped(&format!("This says nothing about your code, since {reason}. `board 123/406/758` sets a fresh board.")),
        None => match FailedCall::if_wrong(case, outcome.clone()) {
            Some(failure) => format!("That breaks a rule.\n{}", failure.drawing()),
            None => "That is what the rules ask for.".into(),
        },
    });
    match outcome.after() {
        Some(after) if engine::can_send(&after) => *fields = after,
        Some(_) => parts
            .push("No call can start from those fields, so they are put back as they were.".into()),
        None => {}
    }
    say(&parts.join("\n"))
}
