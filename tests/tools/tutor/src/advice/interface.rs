//! Advice on changes to what the starter file gave and the student must keep: the struct, the
//! method headers, `use std::fmt;` and the last lines, which bring in the tests.

use super::rule::Rule;
use super::rule::When::{Broken, Error};
use engine::item::Role;
use engine::unpaired::EXTRA_BRACKET;
use engine::{BrokenPart, Change, Part, WhyBroken};

pub const RULES: &[Rule] = &[
    Rule {
        name: "struct-missing",
        when: Broken(|broken| broken.part == Part::Struct && lost(broken, "struct EightPuzzle")),
        say: "Put back `pub struct EightPuzzle { ... }`, under `#[derive(Debug, Clone)]`, with its \
            four fields: `board: [[char; 3]; 3]`, `empty_row: usize`, `empty_column: usize` and \
            `moves: u32`.",
    },
    Rule {
        name: "field-added",
        when: Broken(|broken| !yours(broken).is_empty() && right(broken).is_empty()),
        say: "The struct must keep exactly its four fields. Delete yours and each use of it. Keep \
            that value in a `let` variable, or work it out when you need it.",
    },
    Rule {
        name: "field-changed",
        when: Broken(|broken| broken.part == Part::Struct && !right(broken).is_empty()),
        say: "The tests and the game are built on the struct as it was. Put it back, and make your \
            methods fit it. If a number is then of the wrong type, convert it, as in `n as usize`.",
    },
    Rule {
        name: "struct-unreadable",
        when: Error(|error| error.is_in(Role::Struct)),
        say: "The struct must stay as it was handed out. Each field has only a name, a type and a \
            comma, and gets its first value in `new`.",
    },
    Rule {
        name: "method-missing",
        when: Broken(|broken| yours(broken).is_empty() && !right(broken).is_empty()),
        say: "This method's header is missing or misspelt. Put it back exactly so, with `{` after \
            it and `}` after its body: the tests and the game call it by that name.",
    },
    Rule {
        name: "header-gained-mut",
        when: Broken(|broken| lost(broken, "&self") && yours(broken).contains("&mut self")),
        say: "Put the header back. With `&self`, the method only looks. It cannot change a field, \
            or call a method that can, such as `empty`. Read `self.board` directly.",
    },
    Rule {
        name: "header-takes-indices",
        when: Broken(|broken| lost(broken, "i32")),
        say: "Put the header back. An `i32` can be negative, as a square off the board may be. \
            Check the range first, then convert where you index or store: `row as usize`.",
    },
    Rule {
        name: "header-changed",
        when: Broken(|broken| change(broken).is_some()),
        say: "Put the header back as it should be, and make the body fit it. The tests and the \
            game call it exactly so.",
    },
    Rule {
        name: "header-unreadable",
        when: Error(|error| {
            let fits_a_header = error.is_syntax() && !error.says("delimiter")
                || error.has_code("E0050|E0053|E0186|E0449");
            fits_a_header && error.step().is_some() && error.header().contains(&error.marked.start)
        }),
        say: "The header has been changed. It must read exactly `{header} {`.",
    },
    Rule {
        name: "impl-line-missing",
        when: Error(|error| error.says(EXTRA_BRACKET) && error.lacks_the_impl()),
        say: "The line `impl EightPuzzle {` is missing. It goes above the first method.",
    },
    Rule {
        name: "impl-not-closed",
        when: Error(|error| error.says("file contains an unclosed delimiter")),
        say: "An `impl` has lost its closing `}`. It goes after that block's last method, on a \
            line of its own.",
    },
    Rule {
        name: "fmt-not-imported",
        when: Error(|error| {
            error.is_unknown("fmt : :") && !error.file_has("use std : : fmt ;")
                || error.is_syntax() && error.line_has("use std ... fmt ~:")
        }),
        say: "Near the top of the file, above the struct, one line must read exactly `use \
            std::fmt;`.",
    },
    Rule {
        name: "last-lines-damaged",
        when: Error(|error| error.line_has("shared_tests") || error.says("item after attributes")),
        say: "The file must end with `#[cfg(test)]`, and under it `suite::shared_tests!();`, \
            exactly so. They bring in the tests for `cargo test`.",
    },
];

fn change(broken_part: &BrokenPart) -> Option<&Change> {
    match &broken_part.why {
        WhyBroken::Changed(change) => Some(change),
        _ => None,
    }
}

/// The student's version of a method header or struct field that they should not have changed. The
/// text is empty if their version is missing, or if nothing has changed.
fn yours(broken_part: &BrokenPart) -> &str {
    let text = change(broken_part).and_then(|change| change.yours.as_deref());
    text.unwrap_or("")
}

/// The original text, as handed out, of a method header or struct field that the student changed.
/// The text is empty if the student added the field, or if nothing has changed.
fn right(broken_part: &BrokenPart) -> &str {
    let text = change(broken_part).and_then(|change| change.right.as_deref());
    text.unwrap_or("")
}

/// Whether a method header or struct field had these words as it was handed out, and the student's
/// version does not.
fn lost(broken_part: &BrokenPart, words: &str) -> bool {
    right(broken_part).contains(words) && !yours(broken_part).contains(words)
}
