//! The engine's end of the wire: it turns cases into requests, and replies into outcomes.
//!
//! It is here because this crate is optimised and the engine, to be quick to build, is not.

use crate::wire::{self, Orders, Reply, Request, Unread};
use cases::{Answer, Case, Fields, Outcome, Stop, Watcher, rules};
use common::{Call, Panic, PerStep, STACK_SIZE, Square, Steps};
use std::ops::ControlFlow;

pub fn orders(stand_ins: &PerStep<Steps>) -> Orders {
    let bits = |steps: &Steps| steps.iter().map(|&step| wire::bit(step)).sum();
    Orders {
        stack_size: STACK_SIZE as u32,
        stand_ins: stand_ins.0.each_ref().map(bits),
        ..Orders::default()
    }
}

/// The contents of the file of calls.
pub fn calls(orders: Orders, cases: &[Case]) -> Vec<u8> {
    let (mut calls, mut last) = (orders.write(), [0; Request::SIZE]);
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

/// The file of answers that a right `game_won` writes. It never leaves the engine.
pub fn right_wins(cases: &[Case]) -> Vec<u8> {
    let mut answers = Vec::new();
    Reply::Ready.write(&mut answers);
    for case in cases {
        Reply::Won(rules::expected(case).answer == Answer::Bool(true)).write(&mut answers);
    }
    answers
}

/// Pairs each reply with its call.
pub struct Listener<'a> {
    cases: &'a [Case],
    /// The end of the student's file. A later line is the probe's.
    last_line: usize,
    pub is_ready: bool,
    pub answered: usize,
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

    /// Gives how many of the bytes were whole replies, unless the run is over.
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
                Err(Unread::Unfinished) => {
                    return ControlFlow::Continue(bytes.len() - unread.len());
                }
                Err(Unread::Garbled) => return ControlFlow::Break(Some(Stop::Aborted)),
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

/// Whether the fields fit in a request. Those that a wrong method leaves behind may not.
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

/// `None` if the harness cannot have given this reply to this call.
fn outcome(case: &Case, reply: Reply) -> Option<Outcome> {
    let (answer, after) = match (reply, case.call) {
        (Reply::Panicked(text), _) => return Some(Outcome::Panicked(Panic::read(&text))),
        // These methods take `&self`, so the fields are as they were.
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
