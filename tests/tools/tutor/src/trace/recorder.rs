//! Joined to the recording copy of a student's file. It prints each report between two marks.
//!
//! The student may have macros of the standard names, so these are all spelt with `std::`.
//! It is compiled for every trace, so it keeps clear of generic code, which is slow to compile.

use crate::EightPuzzle;
use std::fmt::{self, Debug, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Less than is kept of what a call prints.
const MOST_BYTES: usize = 48 * 1024;
const LONGEST_VALUE: usize = 160;

/// Above 0 inside a method that is not being traced.
static MUTED: AtomicUsize = AtomicUsize::new(0);
static DEPTH: AtomicUsize = AtomicUsize::new(0);
static CALLS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicUsize = AtomicUsize::new(0);

fn is_recording() -> bool {
    MUTED.load(Relaxed) == 0
        && DEPTH.load(Relaxed) > 0
        && CALLS.load(Relaxed) > super::TRACE_CALLS_SKIPPED
        && BYTES.load(Relaxed) < MOST_BYTES
}

/// Prints no more than one value may have, and counts it.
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

fn record(letter: char, sensor: usize, text: fmt::Arguments) {
    if is_recording() {
        let (_muted, mut output) = (mute(), Output(0));
        std::eprint!("⟦{letter}{sensor} ");
        let _ = output.write_fmt(text);
        std::eprint!("⟧");
        let length = 12 + output.0.min(LONGEST_VALUE);
        if BYTES.fetch_add(length, Relaxed) + length >= MOST_BYTES {
            std::eprint!("⟦!0 ⟧");
        }
    }
}

/// Reports the four fields, to the `first` sensor and the three after it.
pub fn fields(first: usize, puzzle: &EightPuzzle) {
    record_value(first, &puzzle.board);
    record_value(first + 1, &puzzle.empty_row);
    record_value(first + 2, &puzzle.empty_column);
    record_value(first + 3, &puzzle.moves);
}

pub fn reach(sensor: usize) {
    record('V', sensor, std::format_args!(""));
}

/// Lasts for one call of a function or a closure, one whole loop, or one turn of it.
pub struct Inside;

pub fn enter(sensor: usize) -> Inside {
    if DEPTH.fetch_add(1, Relaxed) == 0 && MUTED.load(Relaxed) == 0 {
        CALLS.fetch_add(1, Relaxed);
    }
    record('E', sensor, std::format_args!(""));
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

fn record_value(sensor: usize, value: &dyn Debug) {
    record('V', sensor, std::format_args!("{value:?}"));
}

/// A call of `show` on a reference to this finds [`Shown`] if it can, and otherwise [`Unshown`].
pub struct Seen<'a, T: ?Sized>(pub &'a T);

pub trait Shown {
    fn show(&self, sensor: usize);
}

impl<T: Debug + ?Sized> Shown for Seen<'_, T> {
    fn show(&self, sensor: usize) {
        record_value(sensor, &self.0);
    }
}

pub trait Unshown {
    fn show(&self, sensor: usize) {
        reach(sensor);
    }
}

impl<T: ?Sized> Unshown for &Seen<'_, T> {}

/// Records a value, and passes it on. For a place, it is given a reference, so that nothing moves.
#[macro_export]
macro_rules! trace_seen {
    ($sensor:literal, $value:expr) => {
        match $value {
            value => {
                use $crate::trace_recorder::{Shown as _, Unshown as _};
                (&$crate::trace_recorder::Seen(&value)).show($sensor);
                value
            }
        }
    };
}

/// Stands between a `write!` and where it writes to.
pub struct Tee<'a>(usize, &'a mut dyn Write);

pub trait Destination: Write + Sized {
    fn trace_tee(&mut self, sensor: usize) -> Tee<'_> {
        Tee(sensor, self)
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
