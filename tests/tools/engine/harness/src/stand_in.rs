//! The stand-ins: right methods that can answer in place of a student's while another step is
//! judged.
//!
//! The engine makes each of the student's methods call the public function of the same name here
//! first. That function gives `Some(answer)` if its stand-in is switched on, and `None` if the
//! student's own method should run.

use crate::outbox::send_now;
use crate::wire::{RawCall, RawFields, Reply, Request, bit};
use crate::{Step, model};
use std::fmt;
use std::sync::atomic::{AtomicU16, AtomicUsize, Ordering::Relaxed};

/// The steps for which a stand-in, the kit's own right method, runs in place of the student's, one
/// bit for each. `begin` sets this before each of the engine's calls. All start switched on, so
/// that a test can use the stand-ins directly.
static ALLOWED: AtomicU16 = AtomicU16::new(u16::MAX);
/// The index of the step whose method the engine is calling at the moment.
static CALLER: AtomicUsize = AtomicUsize::new(0);
/// For each method, the other methods that it has called so far, one bit for each.
static REACHED: [AtomicU16; 9] = [const { AtomicU16::new(0) }; 9];

/// Makes the kit's own right methods replace the student's for the steps in the bit set
/// `stand_ins`, during one test call. If the requested method is itself among them, gives the right
/// reply.
#[inline]
pub(crate) fn begin(request: &Request, stand_ins: u16) -> Option<Reply> {
    let bit = bit(request.call.method);
    ALLOWED.store(stand_ins, Relaxed);
    CALLER.store(request.call.method as usize, Relaxed);
    (stand_ins & bit != 0).then(|| model::answer(request.call, request.before))
}

/// Lets the stand-ins, the kit's own right methods, read and write the private fields of a
/// student's puzzle. The stand-ins take it as `dyn Access`, so that they need not be compiled again
/// for each student.
pub trait Access {
    fn with(fields: &RawFields) -> Self
    where
        Self: Sized;
    fn fields(&self) -> RawFields;
    fn set(&mut self, fields: &RawFields);
}

pub fn empty(puzzle: &mut dyn Access, row: i32, column: i32) -> Option<bool> {
    change(puzzle, at(Step::Empty, row, column))
}

pub fn legal_move(puzzle: &mut dyn Access, row: i32, column: i32) -> Option<bool> {
    change(puzzle, at(Step::LegalMove, row, column))
}

pub fn add_a_move(puzzle: &mut dyn Access, row: i32, column: i32) -> Option<()> {
    change(puzzle, at(Step::AddAMove, row, column))?;
    Some(())
}

pub fn game_won(puzzle: &dyn Access) -> Option<bool> {
    match ask(puzzle, RawCall::new(Step::GameWon))? {
        Reply::Won(won) => Some(won),
        _ => None,
    }
}

pub fn get_moves(puzzle: &dyn Access) -> Option<u32> {
    match ask(puzzle, RawCall::new(Step::GetMoves))? {
        Reply::Count(count) => Some(count),
        _ => None,
    }
}

pub fn new<P: Access>(tiles: [u32; 9]) -> Option<P> {
    Some(P::with(&new_fields(tiles)?))
}

fn new_fields(tiles: [u32; 9]) -> Option<RawFields> {
    match answer(with_tiles(Step::New, tiles), RawFields::default)? {
        Reply::After(_, fields) => Some(fields),
        _ => None,
    }
}

pub fn reset(puzzle: &mut dyn Access, tiles: [u32; 9]) -> Option<()> {
    change(puzzle, with_tiles(Step::Reset, tiles))?;
    Some(())
}

pub fn get_tile(puzzle: &dyn Access, row: i32, column: i32) -> Option<Option<u32>> {
    match ask(puzzle, at(Step::GetTile, row, column))? {
        Reply::Tile(tile) => Some(tile),
        _ => None,
    }
}

pub fn fmt(puzzle: &dyn Access, f: &mut fmt::Formatter<'_>) -> Option<fmt::Result> {
    match ask(puzzle, RawCall::new(Step::Display))? {
        Reply::Picture(picture) => Some(f.write_str(&picture)),
        _ => None,
    }
}

fn at(method: Step, row: i32, column: i32) -> RawCall {
    RawCall {
        row,
        column,
        ..RawCall::new(method)
    }
}

fn with_tiles(method: Step, tiles: [u32; 9]) -> RawCall {
    RawCall {
        tiles,
        ..RawCall::new(method)
    }
}

/// The reply that a right method would give to a call, or `None` if the student's own method should
/// run instead.
fn answer(call: RawCall, before: impl FnOnce() -> RawFields) -> Option<Reply> {
    let bit = bit(call.method);
    // Tell the engine the first time that one method calls another. Seeing calls as they happen is
    // surer than searching the student's text for them.
    let caller = CALLER.load(Relaxed);
    let is_another_method = caller != call.method as usize;
    if is_another_method && REACHED[caller].fetch_or(bit, Relaxed) & bit == 0 {
        send_now(&Reply::Reached(call.method));
    }
    (ALLOWED.load(Relaxed) & bit != 0).then(|| model::answer(call, before()))
}

fn ask(puzzle: &dyn Access, call: RawCall) -> Option<Reply> {
    answer(call, || puzzle.fields())
}

/// Answers the call and updates the puzzle's fields as a right method would. Gives `None` if the
/// student's own method should run instead.
fn change(puzzle: &mut dyn Access, call: RawCall) -> Option<bool> {
    let Reply::After(yes, fields) = ask(puzzle, call)? else {
        return None;
    };
    puzzle.set(&fields);
    Some(yes)
}
