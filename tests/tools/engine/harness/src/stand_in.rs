//! Right methods, which answer in place of a student's while another step is judged. Each gives
//! `None` if the student's own method is to answer.

use crate::outbox::send_now;
use crate::wire::{RawCall, RawFields, Reply, Request, bit};
use crate::{Step, model};
use std::fmt;
use std::sync::atomic::{AtomicU16, AtomicUsize, Ordering::Relaxed};

/// A program narrows this before each call.
static ALLOWED: AtomicU16 = AtomicU16::new(u16::MAX);
static CALLER: AtomicUsize = AtomicUsize::new(0);
/// For each method, the others that its calls have reached.
static REACHED: [AtomicU16; 9] = [const { AtomicU16::new(0) }; 9];

/// Sets the switches for one of the engine's calls, and answers it if its own method has a stand-in.
#[inline]
pub(crate) fn begin(request: &Request, stand_ins: u16) -> Option<Reply> {
    let bit = bit(request.call.method);
    ALLOWED.store(stand_ins, Relaxed);
    CALLER.store(request.call.method as usize, Relaxed);
    (stand_ins & bit != 0).then(|| model::answer(request.call, request.before))
}

/// The way in to a student's private fields. It is used as `dyn`, so that the stand-ins are not
/// compiled again for each student.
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

fn answer(call: RawCall, before: impl FnOnce() -> RawFields) -> Option<Reply> {
    let bit = bit(call.method);
    // The engine learns who calls whom from this, however the call was spelt.
    let caller = CALLER.load(Relaxed);
    if caller != call.method as usize && REACHED[caller].fetch_or(bit, Relaxed) & bit == 0 {
        send_now(&Reply::Reached(call.method));
    }
    (ALLOWED.load(Relaxed) & bit != 0).then(|| model::answer(call, before()))
}

fn ask(puzzle: &dyn Access, call: RawCall) -> Option<Reply> {
    answer(call, || puzzle.fields())
}

fn change(puzzle: &mut dyn Access, call: RawCall) -> Option<bool> {
    let Reply::After(yes, fields) = ask(puzzle, call)? else {
        return None;
    };
    puzzle.set(&fields);
    Some(yes)
}
