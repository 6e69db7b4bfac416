//! `cargo coach try`: a student sets the puzzle's fields, calls one method, and sees what it did.

use crate::say;
use crate::screen::NO_TRACE;
use crate::session::Session;
use cases::{Answer, Case, FailedCall, Fields, Outcome, drawn, rules};
use common::text::{excerpt, printable};
use common::{Board, Call, Step, Steps};
use engine::{Judgement, Runner, Shortcuts, signals};
use rustyline::error::ReadlineError;
use std::io;
use tutor::prose::wrapped;
use tutor::words::{self, Colour, Words};
use tutor::{Explanation, Trace};

/// The most lines of a call's printed output that `try` shows.
const PRINTS_SHOWN: usize = 60;

const HELP: &str = "\
Call a method, or set a field. Each call uses your file as it was last saved.
  empty 1 1    legal_move 2 1    add_a_move 2 1    game_won    get_moves
  new 123/406/758    reset 123/406/758    get_tile 0 2    display
  board 1 2 3/4 0 6/7 5 8    empty_row 1    empty_column 1    moves 7
  trace empty 1 1    show    help    quit";

/// The arguments of `cargo coach try`.
pub struct Experiment {
    pub puzzle: PracticePuzzle,
    /// The one call to make. With `None`, `try` opens a prompt at which the student types calls.
    pub call: Option<Call>,
    pub is_traced: bool,
}

/// The puzzle that `try` calls methods on. Each call starts from the fields that the last one left.
pub struct PracticePuzzle {
    fields: Fields,
    /// Whether the student has just set `empty_row` or `empty_column`, by hand or by calling
    /// `legal_move`. If not, `try` points them at the empty square before it calls `add_a_move`.
    has_their_note: bool,
}

impl Default for PracticePuzzle {
    fn default() -> PracticePuzzle {
        PracticePuzzle {
            fields: Fields::from_board(Board::GOAL.swapped(7, 8).swapped(4, 7)),
            has_their_note: false,
        }
    }
}

impl PracticePuzzle {
    /// Sets `board`, `empty_row`, `empty_column` or `moves` from the text that the student typed.
    /// An error is a message that says what the field accepts.
    pub fn set(&mut self, field: &str, value: &str) -> Result<(), String> {
        let index = || {
            let index = value.trim().parse().ok().filter(|index| *index < 3);
            index.ok_or(format!(
                "`{field}` names a square of the board, so give it 0, 1 or 2."
            ))
        };
        let count = |_| format!("`moves` takes a whole number from 0 to {}.", u32::MAX);
        let board = || value.parse::<Board>().map_err(|error| error.to_string());
        match field {
            "board" => self.fields.board = board()?.symbols(),
            "empty_row" => self.fields.note.0 = index()?,
            "empty_column" => self.fields.note.1 = index()?,
            _ => self.fields.moves = value.trim().parse().map_err(count)?,
        }
        self.has_their_note |= field.starts_with("empty");
        Ok(())
    }

    /// Pairs `call` with the puzzle's present fields, ready to run. `add_a_move` relies on
    /// `legal_move` to set `empty_row` and `empty_column`, so before that call they are pointed at
    /// the empty square, unless the student has just set them.
    fn case_for(&mut self, call: Call) -> Case {
        if matches!(call, Call::AddAMove(_))
            && !self.has_their_note
            && let Some(board) = self.fields.tiles()
        {
            self.fields = self.fields.noting(board.gap());
        }
        self.has_their_note = matches!(call, Call::LegalMove(_));
        self.fields.call(call)
    }

    fn drawing(&self) -> String {
        drawn(&[("fields", self.fields)], None)
    }
}

/// Splits a line into its first word, in lower case, and the rest. For example, `Moves = 7` gives
/// `moves` and `7`.
fn first_word(line: &str) -> (String, &str) {
    let end = line.find(|c: char| !c.is_alphabetic() && c != '_');
    let (word, rest) = line.split_at(end.unwrap_or(line.len()));
    (word.to_lowercase(), rest.trim_start_matches([' ', '=']))
}

/// Reads a call as a student types it, such as `empty 1 1`. An error is a message for the student.
pub fn parse_call(line: &str) -> Result<Call, String> {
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

/// Makes the call given on the command line, or opens a prompt if none was given. Returns false if
/// a call was given but could not be made, because the student's file does not compile or has a
/// changed header or struct.
pub fn run(session: &Session, experiment: Experiment) -> io::Result<bool> {
    let Experiment {
        mut puzzle,
        call: only_call,
        is_traced,
    } = experiment;
    session.read()?;
    if let Some(call) = only_call {
        return make_call(session, &mut puzzle, call, is_traced);
    }
    let config = rustyline::Config::builder().auto_add_history(true).build();
    let mut editor = rustyline::DefaultEditor::with_config(config).map_err(io::Error::other)?;
    say(&format!("{HELP}\n{}", puzzle.drawing()))?;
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
            "show" => say(&puzzle.drawing())?,
            "board" | "empty_row" | "empty_column" | "moves" => match puzzle.set(&word, rest) {
                Ok(()) => say(&puzzle.drawing())?,
                Err(advice) => say(&advice)?,
            },
            _ => match parse_call(line) {
                Ok(call) => drop(make_call(session, &mut puzzle, call, is_traced)?),
                Err(advice) => say(&advice)?,
            },
        }
    }
}

/// Compiles the student's file as it was last saved, makes one call, and prints what happened. If
/// the file does not compile, or has a changed header or struct, prints its first error and returns
/// false.
fn make_call(
    session: &Session,
    puzzle: &mut PracticePuzzle,
    call: Call,
    is_traced: bool,
) -> io::Result<bool> {
    let bytes = session.read()?;
    let (source, case) = (session.source(&bytes), puzzle.case_for(call));
    signals::deferred(|| {
        let build = session.compiler.build(&source, session)?;
        let Some(program) = build
            .program
            .as_ref()
            .filter(|_| build.broken_parts.is_empty())
        else {
            let judgement = Judgement::new(build, &session.course, Shortcuts::Take)?;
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
                    // The trace includes the call's prints, so they need not be shown again.
                    prints.clear();
                }
                None => say(NO_TRACE)?,
            }
        }
        show(&mut puzzle.fields, &case, &outcome, &prints).map(|()| true)
    })
}

/// Prints a call's outcome, and whether that is what the assignment asks of the method. Then sets
/// `fields` to what the call left, so that the next call goes on from there.
fn show(fields: &mut Fields, case: &Case, outcome: &Outcome, prints: &str) -> io::Result<()> {
    let call = case.call;
    let mut parts: Vec<String> = words::prints(prints, PRINTS_SHOWN).into_iter().collect();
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
            Some(failed_call) => format!("That breaks a rule.\n{}", failed_call.drawing()),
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
