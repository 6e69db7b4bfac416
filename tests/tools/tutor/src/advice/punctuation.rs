//! Advice on brackets, quotes and semicolons: syntax errors that are no habit of another language.

use super::rule::Rule;
use super::rule::When::{Error, Misread, Syntax};
use super::types::Family::Char;
use engine::item::Role;
use engine::unpaired::{EXTRA_BRACKET, UNCLOSED_BRACKET};

pub const RULES: &[Rule] = &[
    Rule {
        name: "empty-char",
        when: Error(|error| {
            error.says("empty character literal") || error.lacks(Char, "is_empty|is_none")
        }),
        say: "A `char` is exactly one character, and is never empty. The empty square holds a \
            space, between single quotes: `' '`.",
    },
    Rule {
        name: "unclosed-bracket",
        when: Error(|error| error.says(UNCLOSED_BRACKET) && error.starts_with("(|[|{")),
        say: "This `{name}` has no partner of its kind. Add the closing one where it should end, \
            or delete this one if it is one too many. A block's `}` lines up under the start of \
            its first line.",
    },
    Rule {
        name: "extra-bracket",
        when: Error(|error| error.says(EXTRA_BRACKET)),
        say: "This `{name}` closes nothing. Delete it, or an extra one above it, or add the \
            opening bracket of its kind that is missing before it.",
    },
    Rule {
        name: "semicolon-too-soon",
        when: Misread(|error| {
            let goes_on = error.starts_with("| |")
                || error.starts_with("& &")
                || error.is_syntax() && error.starts_with(".|else|{");
            let before_a_block = error.marked_if(error.is_syntax() && error.starts_with("; {"));
            error
                .previous_if(error.follows(";") && goes_on)
                .or(before_a_block)
        }),
        say: "This `;` ends things too soon: what follows it is still part of them. Delete it.",
    },
    Rule {
        name: "outside-any-function",
        when: Misread(|error| error.marked_if(error.is_in(Role::Stray) && !error.starts_with(";"))),
        say: "This is outside any function. If it is a comment, put `//` before it. If it is \
            code, move it between the braces of its method, and check that no `}` above ends that \
            method too soon. Out here, a value must be a `const`.",
    },
    Rule {
        name: "less-than-after-a-cast",
        when: Syntax(&["as TYPE < ~="]),
        say: "Rust misreads a `<` straight after a type. Put the cast in round brackets: `(n as \
            usize) < 3`. A `usize` is never below 0, so test `n < 0` before you convert, without \
            `as`.",
    },
];
