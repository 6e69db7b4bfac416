//! Advice on changes that an editor or `cargo fix` made, which the student may never have seen.

use super::context::ErrorContext;
use super::rule::Rule;
use super::rule::When::{CausedBy, Error};
use std::ops::Range;

/// A token pattern for the end of a `use` path that an editor probably added, such as
/// `iter::empty;`. It skips `mem`, `cmp`, `char` and `array`, which a student may well import on
/// purpose.
const IMPORT_OF_NO_USE_HERE: &str = "~mem|cmp|char|array : : NAME ;|,|}";

pub const RULES: &[Rule] = &[
    Rule {
        name: "imported-by-mistake",
        when: CausedBy(import_of_the_call),
        say: "That `use` line makes this name mean a function of Rust's library. An editor can add \
            such a line by itself. Keep `use std::fmt;` and no other `use`. Then \
            write `self.` before a method of your own, and `!` after `write`.",
    },
    Rule {
        name: "parameter-with-an-underscore",
        when: Error(|error| {
            error.has_code("E0425") && error.header_has(&format!("_{} :", error.name()))
        }),
        say: "The header calls this `_{name}`: `cargo fix` and editors put a `_` before a name \
            that is not used yet. Take the `_` off each name in the header, as in `{name}`.",
    },
];

/// If the error's line calls a function that a needless `use` brought in, returns the tokens of
/// that import, such as `iter::empty`.
fn import_of_the_call(error: &ErrorContext) -> Option<Range<usize>> {
    let paths = error.imports().flat_map(|import| import.tokens.clone());
    let mut paths = paths.filter_map(|at| error.find(at..at + 1, IMPORT_OF_NO_USE_HERE));
    let path = paths.find(|path| {
        let name = error.word(path.end - 2);
        error.line_has(&format!("^ {name} (")) || error.line_has(&format!("~.|:|fn {name} ("))
    })?;
    (!error.is_syntax()).then_some(path.start..path.end - 1)
}
