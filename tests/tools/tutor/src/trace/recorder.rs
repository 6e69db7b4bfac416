//! The functions that print what a student's code does. A copy of their file has calls of these
//! functions inserted, at numbered places named tracepoints. This file is not a module of this
//! crate: its text is appended to that copy, and compiled there.
//!
//! A report goes to standard error as `⟦V3 42⟧`: a letter, the tracepoint's number and a value. `V`
//! is a value, `E` enters a call, loop or iteration, `L` leaves one, and `!` says that the limit on
//! output is reached.
//!
//! The student may have macros with the standard names, so each macro here is spelt with `std::`.
//! This file is compiled for every trace, so it has little generic code, which is slow to compile.

use crate::EightPuzzle;
use std::fmt::{self, Debug, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Recording stops after this many bytes, which is less than the kit keeps of what one call prints.
const MOST_BYTES: usize = 48 * 1024;
const LONGEST_VALUE: usize = 160;

/// Nothing is recorded while this count is above 0, as it is inside a method that is not traced.
static MUTED: AtomicUsize = AtomicUsize::new(0);
/// How many recorded calls, loops and loop iterations are in progress, one inside another.
static DEPTH: AtomicUsize = AtomicUsize::new(0);
/// How many outermost calls of traced code have started. When a whole game is played again to trace
/// one call, this count lets the calls before it go unrecorded.
static CALLS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicUsize = AtomicUsize::new(0);

fn is_recording() -> bool {
    MUTED.load(Relaxed) == 0
        && DEPTH.load(Relaxed) > 0
        && CALLS.load(Relaxed) > super::TRACE_CALLS_SKIPPED
        && BYTES.load(Relaxed) < MOST_BYTES
}

/// Prints one value, and cuts it off with `...` if it is too long. The number counts its bytes.
struct Output(usize);

impl Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len();
        if self.0 > LONGEST_VALUE {
            std::eprint!("...");
            return Err(fmt::Error);
        }
        std::eprint!("{text}");
        Ok(())
    }
}

fn record(letter: char, point: usize, text: fmt::Arguments) {
    if is_recording() {
        let (_muted, mut output) = (mute(), Output(0));
        std::eprint!("⟦{letter}{point} ");
        let _ = output.write_fmt(text);
        std::eprint!("⟧");
        let length = 12 + output.0.min(LONGEST_VALUE);
        if BYTES.fetch_add(length, Relaxed) + length >= MOST_BYTES {
            std::eprint!("⟦!0 ⟧");
        }
    }
}

/// Prints the puzzle's four fields, tagged with the numbers `first` to `first + 3`, which identify
/// the place in the student's code.
pub fn fields(first: usize, puzzle: &EightPuzzle) {
    record_value(first, &puzzle.board);
    record_value(first + 1, &puzzle.empty_row);
    record_value(first + 2, &puzzle.empty_column);
    record_value(first + 3, &puzzle.moves);
}

/// Prints that the student's code has reached the place numbered `point`, with no value.
pub fn reach(point: usize) {
    record('V', point, std::format_args!(""));
}

/// A guard that lives for one call of a function or a closure, one whole loop, or one iteration.
/// Dropping the guard prints that the call, loop or iteration has ended.
pub struct Inside;

pub fn enter(point: usize) -> Inside {
    if DEPTH.fetch_add(1, Relaxed) == 0 && MUTED.load(Relaxed) == 0 {
        CALLS.fetch_add(1, Relaxed);
    }
    record('E', point, std::format_args!(""));
    Inside
}

impl Drop for Inside {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            record('L', 0, std::format_args!(""));
        }
        DEPTH.fetch_sub(1, Relaxed);
    }
}

/// A guard that stops all recording until it is dropped.
pub struct Muted;

pub fn mute() -> Muted {
    MUTED.fetch_add(1, Relaxed);
    Muted
}

impl Drop for Muted {
    fn drop(&mut self) {
        MUTED.fetch_sub(1, Relaxed);
    }
}

fn record_value(point: usize, value: &dyn Debug) {
    record('V', point, std::format_args!("{value:?}"));
}

/// Wraps a value to record, whose type may or may not implement `Debug`. `(&Seen(&value)).show(n)`
/// resolves to [`Shown`] if the type does, and otherwise to [`Unshown`], so both cases compile.
pub struct Seen<'a, T: ?Sized>(pub &'a T);

/// Reports a value whose type implements `Debug`.
pub trait Shown {
    fn show(&self, point: usize);
}

impl<T: Debug + ?Sized> Shown for Seen<'_, T> {
    fn show(&self, point: usize) {
        record_value(point, &self.0);
    }
}

/// The fallback for a value with no `Debug`, which reports only that the code got to this place.
pub trait Unshown {
    fn show(&self, point: usize) {
        reach(point);
    }
}

impl<T: ?Sized> Unshown for &Seen<'_, T> {}

/// Records an expression's value, and evaluates to that value. To record a variable without moving
/// it, pass a reference to it.
#[macro_export]
macro_rules! trace_seen {
    ($point:literal, $value:expr) => {
        match $value {
            value => {
                use $crate::trace_recorder::{Shown as _, Unshown as _};
                (&$crate::trace_recorder::Seen(&value)).show($point);
                value
            }
        }
    };
}

/// A writer that records the text of a `write!`, and passes it on to the real destination. The
/// number identifies that `write!` in the printed record.
pub struct Tee<'a>(usize, &'a mut dyn Write);

/// Gives every writer a `trace_tee` method, so that `write!(f, ..)` can be recorded as
/// `write!(f.trace_tee(3), ..)`.
pub trait Destination: Write + Sized {
    fn trace_tee(&mut self, point: usize) -> Tee<'_> {
        Tee(point, self)
    }
}

impl<W: Write> Destination for W {}

impl Tee<'_> {
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> fmt::Result {
        self.write_str(&fmt::format(text))
    }

    pub fn write_str(&mut self, text: &str) -> fmt::Result {
        record_value(self.0, &text);
        self.1.write_str(text)
    }
}
