//! Other languages' names for things that Rust calls something else.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::spot::Spot;
use super::types::Family::{Char, Number};

pub const RULES: &[Rule] = &[
    Rule {
        name: "null",
        when: Misread(|spot| {
            spot.marked_if(spot.is_unknown("null|NULL|nil|nullptr|undefined|Null"))
        }),
        say: "Rust has no null. An `Option` with no value is `None`, and the empty square of the \
            board is `' '`.",
    },
    Rule {
        name: "range-function",
        when: Error(|spot| is_foreign(spot, "range|enumerate (")),
        say: "Rust counts with a range: `for i in 0..3 { ... }` gives 0, 1 and 2. For each item \
            with its index, write `for (i, item) in items.iter().enumerate()`.",
    },
    Rule {
        name: "length",
        when: Error(|spot| {
            let is_a_member = spot.starts_with("length|size") && !spot.follows("self .");
            is_foreign(spot, "len|sizeof (") || spot.is("E0599|E0609") && is_a_member
        }),
        say: "Rust asks for a length with a method, `.len()`, as in `items.len()`. It gives a \
            `usize`.",
    },
    Rule {
        name: "maths-function",
        when: Error(|spot| {
            is_foreign(spot, "abs|min|max|pow (")
                || is_foreign(spot, "Math|math")
                || spot.lacks(Number, "abs")
        }),
        say: "These are methods, written after the value: `(a - b).abs()`, `a.min(b)`, `a.pow(2)`. \
            A `usize` has no `abs`: use `a.abs_diff(b)`. Dividing whole numbers needs no `floor`.",
    },
    Rule {
        name: "conversion-function",
        when: Error(|spot| {
            is_foreign(spot, "int|u32|usize|i32|u8 (|)") && !spot.says("find type")
                || is_foreign(spot, "ord|parseInt|atoi|Integer (|.")
                || is_foreign(spot, "Character . getNumericValue|digit")
                || spot.lacks(Char, "parse|to_int|toInt|to_u32")
        }),
        say: "To turn the `char` `'5'` into a number, use `c.to_digit(10)`, which gives `Some(5)`, \
            or `None` for a space. To turn one kind of number into another, write `as` after the \
            value: `n as usize`.",
    },
    Rule {
        name: "foreign-number-to-char",
        when: Error(|spot| {
            is_foreign(spot, "str|chr|char (")
                || is_foreign(spot, "Character|String . forDigit|valueOf")
                || spot.lacks(Number, "to_char|toChar|as_char")
        }),
        say: "To turn the number 5 into the `char` `'5'`, use `char::from_digit(n, 10)`. That \
            gives an `Option`, so add `.unwrap()`. For a `String`, use `n.to_string()`.",
    },
    Rule {
        name: "equals-method",
        when: Error(|spot| spot.is("E0599|E0425") && spot.line_has(". equals|deepEquals (")),
        say: "Rust has no `equals`. Compare with `==`, which works for characters, strings and \
            whole arrays.",
    },
    Rule {
        name: "dot-for-two-colons",
        when: Error(|spot| spot.is_unknown("NAME . new|from|from_digit|from_u32")),
        say: "A function that belongs to a type is reached with `::`, not a dot, as in \
            `char::from_digit(5, 10)` or `Self::new(...)`.",
    },
];

/// A student may have given one of these names to something of their own.
fn is_foreign(spot: &Spot, pattern: &str) -> bool {
    spot.is_unknown(pattern) && spot.named_function().is_none() && !spot.is_declared()
}
