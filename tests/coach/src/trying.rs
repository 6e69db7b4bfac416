//! `cargo coach try`: set the fields, call one method, and see what it did.

use crate::say;
use crate::screen::{NO_TRACE, ROWS};
use crate::session::Session;
use common::text::{excerpt, printable};
use common::{Board, Call, Step, Steps, grid};
use engine::{Judgement, Runner, Way, signals};
use rustyline::error::ReadlineError;
use std::io;
use suite::{Answer, Case, Fields, Outcome, rules, side_by_side};
use tutor::prose::wrapped;
use tutor::words::{self, Colour, Words};
use tutor::{Explanation, Trace};

const PRINTS_SHOWN: usize = 60;

const HELP: &str = "\
Call a method, or set a field. Each call uses your file as it was last saved.
  empty 1 1    legal_move 2 1    add_a_move 2 1    game_won    get_moves
  new 123/406/758    reset 123/406/758    get_tile 0 2    display
  board 1 2 3/4 0 6/7 5 8    empty_row 1    empty_column 1    moves 7
  trace empty 1 1    show    help    quit
As in a game, call `legal_move` just before `add_a_move`.";

/// What the command line asks `try` for.
pub struct Experiment {
    pub fields: Fields,
    /// Without one, there is a prompt.
    pub call: Option<Call>,
    pub is_traced: bool,
}

pub fn first_fields() -> Fields {
    Fields::of(Board::GOAL.swapped(7, 8).swapped(4, 7))
}

pub fn set(fields: &mut Fields, field: &str, value: &str) -> Result<(), String> {
    let index = || {
        let index = value.trim().parse().ok().filter(|index| *index < 3);
        index.ok_or(format!(
            "`{field}` names a square of the board, so give it 0, 1 or 2."
        ))
    };
    let count = |_| format!("`moves` takes a whole number from 0 to {}.", u32::MAX);
    match field {
        "board" => {
            fields.board = value
                .parse::<Board>()
                .map_err(|cause| cause.to_string())?
                .symbols()
        }
        "empty_row" => fields.note.0 = index()?,
        "empty_column" => fields.note.1 = index()?,
        _ => fields.moves = value.trim().parse().map_err(count)?,
    }
    Ok(())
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
        mut fields,
        call: only_call,
        is_traced,
    } = experiment;
    session.read()?;
    if let Some(call) = only_call {
        return make(session, &mut fields, call, is_traced);
    }
    let config = rustyline::Config::builder().auto_add_history(true).build();
    let mut editor = rustyline::DefaultEditor::with_config(config).map_err(io::Error::other)?;
    say(&format!("{HELP}\n{}", shown(&fields)))?;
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
        let line = line.strip_prefix("set ").unwrap_or(line);
        let (line, is_traced) = line
            .strip_prefix("trace ")
            .map_or((line, is_traced), |call| (call, true));
        let (word, rest) = first_word(line);

        match word.as_str() {
            _ if line.is_empty() => {}
            "quit" | "exit" | "q" => return Ok(true),
            "help" => say(HELP)?,
            "show" => say(&shown(&fields))?,
            "board" | "empty_row" | "empty_column" | "moves" => {
                say(&set(&mut fields, &word, rest)
                    .map_or_else(|advice| advice, |()| shown(&fields)))?;
            }
            _ => match call(line) {
                Ok(call) => drop(make(session, &mut fields, call, is_traced)?),
                Err(advice) => say(&advice)?,
            },
        }
    }
}

fn make(session: &Session, fields: &mut Fields, call: Call, is_traced: bool) -> io::Result<bool> {
    let bytes = session.read()?;
    let (source, case) = (session.source(&bytes), fields.call(call));
    signals::deferred(|| {
        let build = session.compiler.build(&source, session)?;
        let Some(program) = build.program.as_ref().filter(|_| build.faults.is_empty()) else {
            let judgement = Judgement::of(build, &session.course, Way::Quick)?;
            let explanation = Explanation::of(&judgement, &Steps::new())?;
            let words = Words {
                source: &source,
                report: &judgement.report,
                explanation: &explanation,
                coach: &session.command,
                colour: Colour::On,
            };
            return say(&words.first_fault(ROWS).unwrap_or_default()).map(|()| false);
        };
        let (outcome, mut prints) = Runner::new(program, &Steps::new()).call(&case)?;
        if is_traced {
            match Trace::of_call(&build, &case, &outcome)? {
                Some(trace) => {
                    say(&words::trace(&trace.whole(&source)))?;
                    prints.clear();
                }
                None => say(NO_TRACE)?,
            }
        }
        show(fields, &case, &outcome, &prints).map(|()| true)
    })
}

/// Says what came of a call, and leaves `fields` as the next call is to find them.
fn show(fields: &mut Fields, case: &Case, outcome: &Outcome, prints: &str) -> io::Result<()> {
    let call = case.call;
    let mut columns = vec![("before the call", listed(fields, Some(call)))];
    let result = match outcome {
        Outcome::Panicked(panic) => match panic.unwritten(call.step()) {
            Some(sentence) => sentence,
            None => wrapped(&format!("{call} {}", panic.sentence())),
        },
        Outcome::Stopped(stop) => wrapped(&format!("{call} {stop}")),
        Outcome::Returned { answer, after } => {
            columns.push(("after the call", listed(after, None)));
            *fields = *after;
            match answer {
                Answer::Nothing => format!("{call} returned."),
                Answer::Picture(picture) => {
                    format!("display wrote:\n{}", printable(picture.trim_end()))
                }
                _ => format!("{call} returned {answer}."),
            }
        }
    };
    let is_unwritten = matches!(outcome, Outcome::Panicked(panic) if panic.is_todo());
    let comment = (!is_unwritten).then(|| Comment::on(case, outcome));
    if let Some(right) = comment.as_ref().and_then(|comment| comment.right_fields) {
        columns.push(("expected after the call", listed(&right, None)));
    }
    let drawing = side_by_side(&columns).join("\n");
    say(&format!(
        "{}{result}\n{drawing}",
        words::prints(prints, PRINTS_SHOWN)
    ))?;
    if let Some(comment) = comment {
        say(&comment.words)?;
    }
    if !engine::can_send(fields) {
        *fields = case.before;
        say("No call can start from those fields, so they are put back as they were.")?;
    }
    Ok(())
}

/// What the rules say of a call.
struct Comment {
    words: String,
    /// Only where the call left other fields.
    right_fields: Option<Fields>,
}

impl Comment {
    fn on(case: &Case, outcome: &Outcome) -> Comment {
        let plain = |words: &str| Comment {
            words: wrapped(words),
            right_fields: None,
        };
        let Some(board) = case.before.tiles() else {
            return plain(
                "The board was already spoiled. Set a fresh one with `board 123/406/758`.",
            );
        };
        if let Call::AddAMove(square) = case.call {
            let is_noted = case.before == case.before.noting(board.gap());
            if board.slide(square).is_none() || !is_noted || case.before.moves == u32::MAX {
                return plain(&format!(
                    "This says nothing about your code. `add_a_move` may count on `legal_move` \
                     having just said true, and left its note. At the prompt of `try`, set the \
                     board and call `{}` first.",
                    Call::LegalMove(square).typed()
                ));
            }
        }
        match rules::broken(case, outcome) {
            Some(rule) => Comment::on_broken(rule, case, outcome),
            None => plain("That is what the rules ask for."),
        }
    }

    fn on_broken(rule: &str, case: &Case, outcome: &Outcome) -> Comment {
        let mut right = rules::expected(case);
        let mut lines = vec![wrapped(&format!("That breaks a rule: {rule}"))];
        match &right.answer {
            Answer::Nothing => {}
            Answer::Picture(picture) => lines.push(format!("The expected picture is:\n{picture}")),
            answer => lines.push(format!("The expected answer is {answer}.")),
        }
        let after = match outcome {
            Outcome::Returned { after, .. } => after,
            _ => &case.before,
        };
        if right.any_note {
            right.after.note = after.note;
        }
        Comment {
            words: lines.join("\n"),
            right_fields: (*after != right.after).then_some(right.after),
        }
    }
}

fn shown(fields: &Fields) -> String {
    side_by_side(&[("fields", listed(fields, None))]).join("\n")
}

fn listed(fields: &Fields, call: Option<Call>) -> Vec<String> {
    let mut lines = grid(fields.board, call.and_then(Call::square));
    lines.extend(fields.to_string().split(", ").map(String::from));
    lines
}
