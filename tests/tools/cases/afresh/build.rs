//! Cargo goes by a file's time, so it misses a `lib.rs` that was replaced by an older one, such as a
//! `.bak` or a student's download. The tests and the game would then report on the file before.
//!
//! Cargo takes a watched file that is missing for one that has changed. So this crate is never up
//! to date, and nor is a puzzle that depends on it.

fn main() {
    println!("cargo::rerun-if-changed=a file that is never there");
}
