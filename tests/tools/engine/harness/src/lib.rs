//! The part of the probe that needs nothing from a student's file. It makes the calls that it is
//! sent and reports what happened. It never learns what is expected.
//!
//! The engine links this crate for [`parent`]. It also compiles the other files once with the
//! student's `rustc`, and links that library into each puzzle. So those can use no other crate, and
//! get a copy of `common`'s table of steps.

mod memory;
mod model;
mod outbox;
#[cfg(not(in_a_puzzle))]
pub mod parent;
mod prints;
mod serve;
pub mod stand_in;
#[cfg(in_a_puzzle)]
#[rustfmt::skip]
mod common;
pub mod wire;

pub use common::Step;
pub use memory::ALLOCATOR;
pub use prints::{Stream, print_to};
pub use serve::{picture_of, serve};

/// Starts a program that has `#![no_main]`, so that a `fn main` of the student's is never run.
#[macro_export]
macro_rules! entry {
    ($make_call:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn main(_: i32, _: *const *const u8) -> i32 {
            $crate::serve($make_call)
        }
    };
}
