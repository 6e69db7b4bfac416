//! An `Option` in place of a plain value, or a plain value in place of one.

use super::rule::Rule;
use super::rule::When::Error;
use super::types::Family::{Char, Maybe, Number};
use common::Step;

pub const RULES: &[Rule] = &[
    Rule {
        name: "no-base",
        when: Error(|spot| spot.is("E0061") && spot.ends_with("to_digit|from_digit|is_digit")),
        say: "This takes the base, which is 10: `c.to_digit(10)`, or `char::from_digit(n, 10)`.",
    },
    Rule {
        name: "no-value-for-none",
        when: Error(|spot| {
            spot.wanted.name == "Option<u32>"
                && (spot.is_only("false|0|TEXT") || spot.starts_with("-"))
        }),
        say: "An `Option` is needed here. For no number, as for the empty square, write `None`. \
            For a number, write it in `Some`: `Some(5)`.",
    },
    Rule {
        name: "char-for-an-option",
        when: Error(|spot| {
            spot.wanted.name == "Option<u32>" && spot.found.inner() == Char
                || spot.mixes(Number, Char) && spot.follows("Some (")
        }),
        say: "This mixes up a `char` and an `Option` of a number. `c.to_digit(10)` turns one into \
            the other: `Some(5)` for `'5'`, and `None` for a space. So it needs no `Some(...)` \
            around it.",
    },
    Rule {
        name: "code-for-a-digit",
        when: Error(|spot| {
            spot.mixes(Maybe, Number)
                && spot.ends_with("as TYPE")
                && spot.is_in_step(Step::GetTile)
                && !spot.body_has("to_digit|'0'|b'0'|48")
        }),
        say: "`as` gives a character's code: `'5' as u32` is 53. To get its digit, use \
            `c.to_digit(10)`. That gives an `Option` already: `Some(5)`, or `None` for a space.",
    },
    Rule {
        name: "option-inside-some",
        when: Error(|spot| spot.mixes(Number, Maybe) && spot.follows("Some (")),
        say: "This is an `Option` already. Delete the `Some(` and `)` around it.",
    },
    Rule {
        name: "option-opened-too-soon",
        when: Error(|spot| {
            spot.mixes(Maybe, Number) && (spot.ends_with("?") || spot.ends_with(". unwrap ( )"))
        }),
        say: "An `Option` is needed here, and the `?` or `.unwrap()` at the end has taken the \
            value out of one. Delete it.",
    },
    Rule {
        name: "no-some",
        when: Error(|spot| {
            spot.is("E0308") && spot.mixes(Maybe, Number) && !spot.says("this expression has type")
        }),
        say: "An `Option` is needed here, and this is a plain value. Wrap it in `Some`: \
            `Some({code})`.",
    },
    Rule {
        name: "none-for-a-value",
        when: Error(|spot| spot.mixes(Char, Maybe) && spot.starts_with("None|Some")),
        say: "A square is a plain `char`, never `None` or `Some(...)`, and the empty one is `' '`. \
            To get an `Option` from a square, use `c.to_digit(10)`: `Some(5)` for `'5'`, and \
            `None` for a space.",
    },
    Rule {
        name: "char-not-unwrapped",
        when: Error(|spot| spot.mixes(Char, Maybe) && spot.found.inner() == Char),
        say: "This gives an `Option<char>`, such as `Some('5')`, and a plain `char` is needed. Add \
            `.unwrap()` to take it out.",
    },
    Rule {
        name: "number-not-unwrapped",
        when: Error(|spot| {
            spot.mixes(Number, Maybe) && !spot.starts_with("None|Some")
                || spot.computes_with(Maybe) && !spot.line_has("= None")
                || spot.is("E0605") && spot.quotes(0).family == Maybe
        }),
        say: "There is an `Option` here, which may be `None`, and is no plain number. Compare it \
            with `Some(...)`, or take the value out first: `.unwrap_or(0)` gives 0 for `None`, and \
            `.unwrap()` panics on it. Where an `Option` is wanted, use it as it is.",
    },
];
