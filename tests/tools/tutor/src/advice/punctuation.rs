//! Brackets, quotes and semicolons: the syntax errors that no other language explains.

use super::rule::Rule;
use super::rule::When::{Error, Misread, Typed};
use super::types::Family::Char;
use engine::item::Role;
use engine::unpaired::{EXTRA_BRACKET, UNCLOSED_BRACKET};

pub const RULES: &[Rule] = &[
    Rule {
        name: "empty-char",
        when: Error(|spot| {
            spot.says("empty character literal") || spot.lacks(Char, "is_empty|is_none")
        }),
        say: "A `char` is exactly one character, and is never empty. The empty square holds a \
            space, between single quotes: `' '`.",
    },
    Rule {
        name: "unclosed-bracket",
        when: Error(|spot| spot.says(UNCLOSED_BRACKET) && spot.starts_with("(|[|{")),
        say: "This `{name}` has no partner of its kind. Add the closing one where it should end, \
            or delete this one if it is one too many. A block's `}` lines up under the start of \
            its first line.",
    },
    Rule {
        name: "extra-bracket",
        when: Error(|spot| spot.says(EXTRA_BRACKET)),
        say: "This `{name}` closes nothing. Delete it, or an extra one above it, or add the \
            opening bracket of its kind that is missing before it.",
    },
    Rule {
        name: "semicolon-too-soon",
        when: Misread(|spot| {
            let goes_on = spot.starts_with("| |")
                || spot.starts_with("& &")
                || spot.is_syntax() && spot.starts_with(".|else|{");
            let before_a_block = spot.marked_if(spot.is_syntax() && spot.starts_with("; {"));
            spot.previous_if(spot.follows(";") && goes_on)
                .or(before_a_block)
        }),
        say: "This `;` ends things too soon: what follows it is still part of them. Delete it.",
    },
    Rule {
        name: "outside-any-function",
        when: Misread(|spot| spot.marked_if(spot.is_in(Role::Stray) && !spot.starts_with(";"))),
        say: "This is outside any function. If it is a note, put `//` before it. If it is code, \
            move it between the braces of its method, and check that no `}` above ends that method \
            too soon. Out here, a value must be a `const`.",
    },
    Rule {
        name: "less-than-after-a-cast",
        when: Typed(&["as TYPE < ~="]),
        say: "Rust misreads a `<` straight after a type. Put the cast in round brackets: `(n as \
            usize) < 3`. A `usize` is never below 0, so test `n < 0` before you convert, without \
            `as`.",
    },
];
