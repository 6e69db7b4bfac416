//! The library that is linked to a student's file to make it a program that the engine can test. A
//! file of method calls goes in, and a file of what each call did comes out. The program never
//! learns what is expected, so a student's code cannot claim a pass.
//!
//! This crate is built in two ways. The engine links it as usual, for [`parent`]. The engine also
//! compiles every module but `parent` with bare `rustc` and `--cfg=in_a_puzzle`, and links that
//! library to each student's file. So those modules can use no other crate, and they get a copy of
//! `common`'s table of steps.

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

/// Defines the entry point of the test program, which runs [`serve()`] with `$make_call`. The
/// program has `#![no_main]`, so that a student's own `fn main` is never run.
#[macro_export]
macro_rules! entry {
    ($make_call:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn main(_: i32, _: *const *const u8) -> i32 {
            $crate::serve($make_call)
        }
    };
}
