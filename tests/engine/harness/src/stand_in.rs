//! Right methods, which answer in place of a student's while another step is judged. Each gives
//! `None` if the student's own method is to answer.

use crate::model;
use crate::serve::send_now;
use crate::wire::{Call, Fields, Method, Reply};
use std::fmt;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

/// A program narrows this before its first call. It never holds the step being judged.
pub(crate) static ALLOWED: AtomicU16 = AtomicU16::new(u16::MAX);
static REACHED: AtomicU16 = AtomicU16::new(0);

/// The way in to a student's private fields. It is used as `dyn`, so that the stand-ins are not
/// compiled again for each student.
pub trait Puzzle {
    fn with(fields: &Fields) -> Self
    where
        Self: Sized;
    fn fields(&self) -> Fields;
    fn set(&mut self, fields: &Fields);
}

pub fn empty(puzzle: &mut dyn Puzzle, row: i32, column: i32) -> Option<bool> {
    change(puzzle, at(Method::Empty, row, column))
}

pub fn legal_move(puzzle: &mut dyn Puzzle, row: i32, column: i32) -> Option<bool> {
    change(puzzle, at(Method::LegalMove, row, column))
}

pub fn add_a_move(puzzle: &mut dyn Puzzle, row: i32, column: i32) -> Option<()> {
    change(puzzle, at(Method::AddAMove, row, column))?;
    Some(())
}

pub fn game_won(puzzle: &dyn Puzzle) -> Option<bool> {
    match ask(puzzle, Call::of(Method::GameWon))? {
        Reply::Won(won) => Some(won),
        _ => None,
    }
}

pub fn get_moves(puzzle: &dyn Puzzle) -> Option<u32> {
    match ask(puzzle, Call::of(Method::GetMoves))? {
        Reply::Count(count) => Some(count),
        _ => None,
    }
}

pub fn new<P: Puzzle>(tiles: [u32; 9]) -> Option<P> {
    Some(P::with(&new_fields(tiles)?))
}

fn new_fields(tiles: [u32; 9]) -> Option<Fields> {
    match answer(with_tiles(Method::New, tiles), Fields::default)? {
        Reply::After(_, fields) => Some(fields),
        _ => None,
    }
}

pub fn reset(puzzle: &mut dyn Puzzle, tiles: [u32; 9]) -> Option<()> {
    change(puzzle, with_tiles(Method::Reset, tiles))?;
    Some(())
}

pub fn get_tile(puzzle: &dyn Puzzle, row: i32, column: i32) -> Option<Option<u32>> {
    match ask(puzzle, at(Method::GetTile, row, column))? {
        Reply::Tile(tile) => Some(tile),
        _ => None,
    }
}

pub fn fmt(puzzle: &dyn Puzzle, f: &mut fmt::Formatter<'_>) -> Option<fmt::Result> {
    match ask(puzzle, Call::of(Method::Display))? {
        Reply::Picture(picture) => Some(f.write_str(&picture)),
        _ => None,
    }
}

fn at(method: Method, row: i32, column: i32) -> Call {
    Call {
        row,
        column,
        ..Call::of(method)
    }
}

fn with_tiles(method: Method, tiles: [u32; 9]) -> Call {
    Call {
        tiles,
        ..Call::of(method)
    }
}

fn answer(call: Call, before: impl FnOnce() -> Fields) -> Option<Reply> {
    let bit = call.method.bit();
    if ALLOWED.load(Relaxed) & bit == 0 {
        return None;
    }
    // The engine learns who calls whom from this, however the call was spelt.
    if REACHED.fetch_or(bit, Relaxed) & bit == 0 {
        send_now(&Reply::Reached(call.method));
    }
    Some(model::answer(call, before()))
}

fn ask(puzzle: &dyn Puzzle, call: Call) -> Option<Reply> {
    answer(call, || puzzle.fields())
}

fn change(puzzle: &mut dyn Puzzle, call: Call) -> Option<bool> {
    let Reply::After(yes, fields) = ask(puzzle, call)? else {
        return None;
    };
    puzzle.set(&fields);
    Some(yes)
}
