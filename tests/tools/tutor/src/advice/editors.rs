//! Changes that a student's tools made for them, and that they may never have seen.

use super::rule::Rule;
use super::rule::When::{CausedBy, Error};
use super::spot::Spot;
use std::ops::Range;

/// A student may well mean to import `mem::swap`, `cmp::min` or a function of `char` or `array`.
const IMPORT_OF_NO_USE_HERE: &str = "~mem|cmp|char|array : : NAME ;|,|}";

pub const RULES: &[Rule] = &[
    Rule {
        name: "imported-by-mistake",
        when: CausedBy(import_of_the_call),
        say: "That `use` line makes this name mean a function of Rust's library. An editor can add \
            such a line by itself. Delete it: the only one that you need is `use std::fmt;`. Then \
            write `self.` before a method of your own, and `!` after `write`.",
    },
    Rule {
        name: "parameter-with-an-underscore",
        when: Error(|spot| spot.is("E0425") && spot.header_has(&format!("_{} :", spot.name()))),
        say: "The header calls this `_{name}`: `cargo fix` and editors put a `_` before a name \
            that is not used yet. Take the `_` off each name in the header, as in `{name}`.",
    },
];

/// The path in a `use` line that brought in a function which is called on the error's line.
fn import_of_the_call(spot: &Spot) -> Option<Range<usize>> {
    let paths = spot.imports().flat_map(|import| import.tokens.clone());
    let mut paths = paths.filter_map(|at| spot.find(at..at + 1, IMPORT_OF_NO_USE_HERE));
    let path = paths.find(|path| {
        let name = spot.word(path.end - 2);
        spot.line_has(&format!("^ {name} (")) || spot.line_has(&format!("~.|:|fn {name} ("))
    })?;
    (!spot.is_syntax()).then_some(path.start..path.end - 1)
}
