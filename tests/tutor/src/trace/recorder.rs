//! Joined to the recording copy of a student's file. It prints each event between two marks.
//!
//! The student may have macros of the standard names, so these are all spelt with `std::`.

use crate::EightPuzzle;
use std::cell::Cell;
use std::fmt::{self, Debug, Write};

/// Less than is kept of what a call prints.
const MOST_BYTES: usize = 48 * 1024;
const LONGEST_VALUE: usize = 160;

type Snapshot = ([[char; 3]; 3], usize, usize, u32);

std::thread_local! {
    /// Above 0 inside a method that is not being traced.
    static MUTED: Cell<usize> = const { Cell::new(0) };
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static CALLS: Cell<usize> = const { Cell::new(0) };
    static BYTES: Cell<usize> = const { Cell::new(0) };
    static WATCHED: Cell<Option<(*const EightPuzzle, Snapshot)>> = const { Cell::new(None) };
}

fn is_recording() -> bool {
    MUTED.get() == 0
        && DEPTH.get() > 0
        && CALLS.get() > super::TRACE_CALLS_SKIPPED
        && BYTES.get() < MOST_BYTES
}

fn send(letter: char, spot: usize, text: &str) {
    let event = std::format!("⟦{letter}{spot} {}⟧", text.replace(['⟦', '⟧'], "?"));
    BYTES.set(BYTES.get() + event.len());
    std::eprint!("{event}");
}

/// Any change to the fields goes first, since the line before made it.
pub fn record(letter: char, spot: usize, text: &str) {
    if !is_recording() {
        return;
    }
    if let Some((puzzle, before)) = WATCHED.get()
        && snapshot(puzzle) != before
    {
        watch_now(puzzle);
    }
    send(letter, spot, text);
}

fn snapshot(puzzle: *const EightPuzzle) -> Snapshot {
    // SAFETY: the puzzle outlives the call. It may be borrowed, but no optimiser is there to mind.
    let puzzle = unsafe { &*puzzle };
    (
        puzzle.board,
        puzzle.empty_row,
        puzzle.empty_column,
        puzzle.moves,
    )
}

fn watch_now(puzzle: *const EightPuzzle) {
    let now @ (board, row, column, moves) = snapshot(puzzle);
    WATCHED.set(Some((puzzle, now)));
    let codes = board.as_flattened().iter().map(|&symbol| symbol as u32);
    let board: String = codes.map(|code| std::format!("{code} ")).collect();
    send('F', 0, &std::format!("{board}{row} {column} {moves}"));
}

/// Only the puzzle that the engine's own call is made on is watched.
pub fn watch(puzzle: &EightPuzzle) {
    if DEPTH.get() == 1 && is_recording() {
        watch_now(puzzle);
    }
}

/// Lasts for one call of a function or a closure, or for one whole loop.
pub struct Inside;

pub fn enter(spot: usize) -> Inside {
    if DEPTH.replace(DEPTH.get() + 1) == 0 && MUTED.get() == 0 {
        CALLS.set(CALLS.get() + 1);
    }
    record('E', spot, "");
    Inside
}

impl Drop for Inside {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            record('L', 0, "");
        }
        DEPTH.set(DEPTH.get() - 1);
    }
}

pub struct Muted;

pub fn mute() -> Muted {
    MUTED.set(MUTED.get() + 1);
    Muted
}

impl Drop for Muted {
    fn drop(&mut self) {
        MUTED.set(MUTED.get() - 1);
    }
}

pub fn turn(spot: usize) -> bool {
    record('T', spot, "");
    true
}

/// Stops the formatting of a value that is too long.
struct Short(String);

impl Write for Short {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.extend(text.chars().take(LONGEST_VALUE));
        if self.0.len() > LONGEST_VALUE {
            Err(fmt::Error)
        } else {
            Ok(())
        }
    }
}

fn record_value(spot: usize, value: &dyn Debug, type_name: &str) {
    let mut text = Short(String::new());
    // An iterator's insides mean nothing to a beginner.
    if is_recording() && !type_name.contains("::iter::") && !type_name.contains("Iter") {
        let _muted = mute();
        let _ = text.write_fmt(std::format_args!("{value:?}"));
    }
    record('V', spot, &text.0);
}

/// A call of `show` on a reference to this finds [`Shown`] if it can, and otherwise [`Unshown`].
pub struct Seen<'a, T: ?Sized>(pub &'a T);

pub trait Shown {
    fn show(&self, spot: usize);
}

impl<T: Debug + ?Sized> Shown for Seen<'_, T> {
    fn show(&self, spot: usize) {
        record_value(spot, &self.0, std::any::type_name::<T>());
    }
}

pub trait Unshown {
    fn show(&self, spot: usize) {
        record('V', spot, "");
    }
}

impl<T: ?Sized> Unshown for &Seen<'_, T> {}

/// Records a value, and passes it on.
#[macro_export]
macro_rules! trace_seen {
    ($spot:literal, $value:expr) => {
        match $value {
            value => {
                use $crate::trace_recorder::{Shown as _, Unshown as _};
                (&$crate::trace_recorder::Seen(&value)).show($spot);
                value
            }
        }
    };
}

/// Likewise for what a reference leads to, which stays where it is.
#[macro_export]
macro_rules! trace_peek {
    ($spot:literal, $place:expr) => {
        match &$place {
            place => {
                use $crate::trace_recorder::{Shown as _, Unshown as _};
                (&$crate::trace_recorder::Seen(place)).show($spot);
                place
            }
        }
    };
}

/// Stands between a `write!` and where it writes to.
pub struct Tee<'a>(usize, &'a mut dyn Write);

pub trait Destination: Write + Sized {
    fn trace_tee(&mut self, spot: usize) -> Tee<'_> {
        Tee(spot, self)
    }
}

impl<W: Write> Destination for W {}

impl Tee<'_> {
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> fmt::Result {
        self.write_str(&text.to_string())
    }

    pub fn write_str(&mut self, text: &str) -> fmt::Result {
        record_value(self.0, &text, "");
        self.1.write_str(text)
    }
}
