//! Replacements for `println!` and the other print macros, used in a student's file during tests.
//! The standard macros make so many system calls that a debugging print would slow the tests down.
//!
//! The replacements usually throw the text away. They still evaluate and format their arguments, so
//! a panic or a side effect in an argument still happens.

use std::fmt::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether the student's prints are really printed, rather than thrown away.
pub(crate) static ARE_SHOWN: AtomicBool = AtomicBool::new(false);

pub enum Stream {
    Output,
    Error,
}

/// A writer that throws its text away.
struct Nowhere;

impl Write for Nowhere {
    fn write_str(&mut self, _: &str) -> fmt::Result {
        Ok(())
    }

    fn write_char(&mut self, _: char) -> fmt::Result {
        Ok(())
    }
}

#[inline(never)]
pub fn print_to(stream: Stream, text: fmt::Arguments, ending: &str) {
    match stream {
        _ if !ARE_SHOWN.load(Relaxed) => Nowhere
            .write_fmt(text)
            .expect("a formatting trait gave an error"),
        Stream::Output => std::print!("{text}{ending}"),
        Stream::Error => std::eprint!("{text}{ending}"),
    }
}

#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {{
        $crate::print_to($crate::Stream::Output, ::std::format_args!($($text)*), "");
    }};
}

#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => {{
        $crate::print_to($crate::Stream::Error, ::std::format_args!($($text)*), "");
    }};
}

#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => {{
        $crate::print_to($crate::Stream::Output, ::std::format_args!($($text)*), "\n");
    }};
}

#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($text:tt)*) => {{
        $crate::print_to($crate::Stream::Error, ::std::format_args!($($text)*), "\n");
    }};
}

#[macro_export]
macro_rules! dbg {
    () => { $crate::eprintln!("[line {}]", ::std::line!()) };
    ($value:expr $(,)?) => {
        match $value {
            value => {
                $crate::eprintln!(
                    "[line {}] {} = {:#?}",
                    ::std::line!(),
                    ::std::stringify!($value),
                    &&value as &dyn ::std::fmt::Debug
                );
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+,) };
}
