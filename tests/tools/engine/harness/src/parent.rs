//! The engine's side of the exchange with a student's program. This module encodes test calls as
//! requests, and decodes the program's replies as outcomes.
//!
//! The code lives in `harness` for speed: this crate is optimised, while the engine is left
//! unoptimised so that it builds quickly.

use crate::wire::{self, ReadError, Reply, Request, Settings};
use cases::{Answer, Case, Fields, Outcome, Stop, Watcher, rules};
use common::{Call, Panic, PerStep, STACK_SIZE, Square, Steps};
use std::ops::ControlFlow;

/// The settings for an ordinary run, in which, during a test call of `step`, the kit's own right
/// methods replace the student's for the steps in `stand_ins[step]`.
pub fn settings(stand_ins: &PerStep<Steps>) -> Settings {
    let bits = |steps: &Steps| steps.iter().map(|&step| wire::bit(step)).sum();
    Settings {
        stack_size: STACK_SIZE as u32,
        stand_ins: stand_ins.0.each_ref().map(bits),
        ..Settings::default()
    }
}

/// Encodes the settings and the cases as the file of calls that a student's program reads. To save
/// space, a request omits its tail, all but the method and the board, when that equals the tail of
/// the request before.
pub fn calls(settings: Settings, cases: &[Case]) -> Vec<u8> {
    let (mut calls, mut last) = (settings.write(), [0; Request::SIZE]);
    for case in cases {
        let mut bytes = request(case).write();
        if bytes[Request::HEAD..] == last[Request::HEAD..] {
            bytes[0] |= Request::SAME_TAIL;
            calls.extend_from_slice(&bytes[..Request::HEAD]);
        } else {
            calls.extend_from_slice(&bytes);
            last = bytes;
        }
    }
    calls
}

/// The bytes that a program with a right `game_won` would write in answer to these cases. The
/// engine compares real answers with these bytes, and never sends them to the program.
pub fn right_game_won_answers(cases: &[Case]) -> Vec<u8> {
    let mut answers = Vec::new();
    Reply::Ready.write(&mut answers);
    for case in cases {
        Reply::Won(rules::expected(case).answer == Answer::Bool(true)).write(&mut answers);
    }
    answers
}

/// Reads the replies of a student's program, and matches each answer to the test call that asked
/// for it.
pub struct Listener<'a> {
    cases: &'a [Case],
    /// The number of the last line of the student's file. A panic on a later line is in the test
    /// code that the kit appends, so its line number is not reported.
    last_line: usize,
    /// Whether the program has reported that it has started.
    pub is_ready: bool,
    /// How many test calls have been answered, which is also the index of the next one.
    pub answered: usize,
    /// For each step, the other steps whose methods it has called.
    pub called: PerStep<Steps>,
}

impl<'a> Listener<'a> {
    pub fn new(cases: &'a [Case], last_line: usize) -> Listener<'a> {
        Listener {
            cases,
            last_line,
            is_ready: false,
            answered: 0,
            called: PerStep::default(),
        }
    }

    /// Decodes the complete replies in `bytes`, and passes each outcome to `watcher`.
    ///
    /// `Continue` holds the number of bytes that were used up. `Break` means that the run is over:
    /// it holds `None` if no more answers are wanted, and a `Stop` if the replies make no sense.
    pub fn hear(
        &mut self,
        bytes: &[u8],
        watcher: &mut Watcher,
    ) -> ControlFlow<Option<Stop>, usize> {
        let mut unread = bytes;
        loop {
            let reply;
            (reply, unread) = match Reply::read(unread) {
                Ok(read) => read,
                Err(ReadError::Unfinished) => {
                    return ControlFlow::Continue(bytes.len() - unread.len());
                }
                Err(ReadError::Garbled) => return ControlFlow::Break(Some(Stop::Aborted)),
            };
            match reply {
                Reply::Ready => self.is_ready = true,
                Reply::Reached(step) => {
                    self.called[self.cases[self.answered].call.step()].extend([step])
                }
                answer => self.pass_on(answer, watcher)?,
            }
        }
    }

    fn pass_on(&mut self, answer: Reply, watcher: &mut Watcher) -> ControlFlow<Option<Stop>> {
        let case = &self.cases[self.answered];
        let Some(mut outcome) = outcome(case, answer) else {
            return ControlFlow::Break(Some(Stop::Aborted));
        };
        if let Outcome::Panicked(panic) = &mut outcome {
            panic.line.take_if(|line| *line > self.last_line);
        }
        self.answered += 1;
        if watcher(case, outcome).is_break() || self.answered == self.cases.len() {
            return ControlFlow::Break(None);
        }
        ControlFlow::Continue(())
    }
}

/// Whether a puzzle's fields can be encoded in a request, which has one byte for each square, one
/// for `empty_row` and one for `empty_column`. A wrong method may leave fields that do not fit.
pub fn can_send(fields: &Fields) -> bool {
    fields.board.iter().all(char::is_ascii) && fields.note.0.max(fields.note.1) < 256
}

fn request(Case { before, call }: &Case) -> Request {
    let Square(row, column) = call.square().unwrap_or(Square(0, 0));
    let [a, b, c, d, e, f, g, h, i] = before.board;
    Request {
        call: wire::RawCall {
            method: call.step(),
            row,
            column,
            tiles: call
                .tiles()
                .map_or([0; 9], |board| board.tiles().map(u32::from)),
        },
        before: wire::RawFields {
            board: [[a, b, c], [d, e, f], [g, h, i]],
            empty_row: before.note.0,
            empty_column: before.note.1,
            moves: before.moves,
        },
    }
}

/// Turns the program's reply to a test call into an outcome. Gives `None` if the reply is of the
/// wrong kind for the call, such as a picture from `get_moves`.
fn outcome(case: &Case, reply: Reply) -> Option<Outcome> {
    let (answer, after) = match (reply, case.call) {
        (Reply::Panicked(text), _) => return Some(Outcome::Panicked(Panic::read(&text))),
        // The next four methods take `&self`, so the fields after the call are the fields before
        // it.
        (Reply::Won(won), Call::GameWon) => (Answer::Bool(won), case.before),
        (Reply::Count(count), Call::GetMoves) => (Answer::Count(count), case.before),
        (Reply::Tile(tile), Call::GetTile(_)) => (Answer::Tile(tile), case.before),
        (Reply::Picture(picture), Call::Display) => (Answer::Picture(picture), case.before),
        (Reply::After(yes, after), Call::Empty(_) | Call::LegalMove(_)) => {
            (Answer::Bool(yes), fields(after))
        }
        (Reply::After(_, after), Call::AddAMove(_) | Call::New(_) | Call::Reset(_)) => {
            (Answer::Nothing, fields(after))
        }
        _ => return None,
    };
    Some(Outcome::Returned { answer, after })
}

fn fields(sent: wire::RawFields) -> Fields {
    let [[a, b, c], [d, e, f], [g, h, i]] = sent.board;
    Fields {
        board: [a, b, c, d, e, f, g, h, i],
        note: (sent.empty_row, sent.empty_column),
        moves: sent.moves,
    }
}
