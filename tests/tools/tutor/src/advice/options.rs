//! Advice on using an `Option` where a plain value is needed, and the other way round.

use super::rule::Rule;
use super::rule::When::Error;
use super::types::Family::{Char, Number, Optional};
use common::Step;

pub const RULES: &[Rule] = &[
    Rule {
        name: "no-base",
        when: Error(|error| {
            error.has_code("E0061") && error.ends_with("to_digit|from_digit|is_digit")
        }),
        say: "This takes the base, which is 10: `c.to_digit(10)`, or `char::from_digit(n, 10)`.",
    },
    Rule {
        name: "no-value-for-none",
        when: Error(|error| {
            error.wanted.name == "Option<u32>"
                && (error.is_only("false|0|TEXT") || error.starts_with("-"))
        }),
        say: "An `Option` is needed here. For no number, as for the empty square, write `None`. \
            For a number, write it in `Some`: `Some(5)`.",
    },
    Rule {
        name: "char-for-an-option",
        when: Error(|error| {
            error.wanted.name == "Option<u32>" && error.found.inner() == Char
                || error.mixes(Number, Char) && error.follows("Some (")
        }),
        say: "This mixes up a `char` and an `Option` of a number. `c.to_digit(10)` turns one into \
            the other: `Some(5)` for `'5'`, and `None` for a space. So it needs no `Some(...)` \
            around it.",
    },
    Rule {
        name: "code-for-a-digit",
        when: Error(|error| {
            error.mixes(Optional, Number)
                && error.ends_with("as TYPE")
                && error.is_in_step(Step::GetTile)
                && !error.body_has("to_digit|'0'|b'0'|48")
        }),
        say: "`as` gives a character's code: `'5' as u32` is 53. To get its digit, use \
            `c.to_digit(10)`. That gives an `Option` already: `Some(5)`, or `None` for a space.",
    },
    Rule {
        name: "option-inside-some",
        when: Error(|error| error.mixes(Number, Optional) && error.follows("Some (")),
        say: "This is an `Option` already. Delete the `Some(` and `)` around it.",
    },
    Rule {
        name: "option-opened-too-soon",
        when: Error(|error| {
            error.mixes(Optional, Number)
                && (error.ends_with("?") || error.ends_with(". unwrap ( )"))
        }),
        say: "An `Option` is needed here, and the `?` or `.unwrap()` at the end has taken the \
            value out of one. Delete it.",
    },
    Rule {
        name: "no-some",
        when: Error(|error| {
            error.has_code("E0308")
                && error.mixes(Optional, Number)
                && !error.says("this expression has type")
        }),
        say: "An `Option` is needed here, and this is a plain value. Wrap it in `Some`: \
            `Some({code})`.",
    },
    Rule {
        name: "none-for-a-value",
        when: Error(|error| error.mixes(Char, Optional) && error.starts_with("None|Some")),
        say: "A square is a plain `char`, never `None` or `Some(...)`, and the empty one is `' '`. \
            To get an `Option` from a square, use `c.to_digit(10)`: `Some(5)` for `'5'`, and \
            `None` for a space.",
    },
    Rule {
        name: "char-not-unwrapped",
        when: Error(|error| error.mixes(Char, Optional) && error.found.inner() == Char),
        say: "This gives an `Option<char>`, such as `Some('5')`, and a plain `char` is needed. Add \
            `.unwrap()` to take it out.",
    },
    Rule {
        name: "number-not-unwrapped",
        when: Error(|error| {
            error.mixes(Number, Optional) && !error.starts_with("None|Some")
                || error.computes_with(Optional) && !error.line_has("= None")
                || error.has_code("E0605") && error.quotes(0).family == Optional
        }),
        say: "There is an `Option` here, which may be `None`, and is no plain number. Compare it \
            with `Some(...)`, or take the value out first: `.unwrap_or(0)` gives 0 for `None`, and \
            `.unwrap()` panics on it. Where an `Option` is wanted, use it as it is.",
    },
];
