//! Compiles this crate with `cfg(test)` on, even outside `cargo test`. Tests that an instructor
//! puts in a `#[cfg(test)] mod tests` of a file in `tests/steps` then count towards marks like the
//! others.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-cfg=test");
}
