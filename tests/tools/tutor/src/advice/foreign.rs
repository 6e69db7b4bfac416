//! Advice on names from other languages, such as `null`, for things that Rust calls something else.

use super::context::ErrorContext;
use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::{Char, Number};

pub const RULES: &[Rule] = &[
    Rule {
        name: "null",
        when: Misread(|error| {
            error.marked_if(error.is_unknown("null|NULL|nil|nullptr|undefined|Null"))
        }),
        say: "Rust has no null. An `Option` with no value is `None`, and the empty square of the \
            board is `' '`.",
    },
    Rule {
        name: "range-function",
        when: Error(|error| is_foreign(error, "range|enumerate (")),
        say: "Rust counts with a range: `for i in 0..3 { ... }` gives 0, 1 and 2. For each item \
            with its index, write `for (i, item) in items.iter().enumerate()`.",
    },
    Rule {
        name: "length",
        when: Error(|error| {
            let is_a_member = error.starts_with("length|size") && !error.follows("self .");
            is_foreign(error, "len|sizeof (") || error.has_code("E0599|E0609") && is_a_member
        }),
        say: "Rust asks for a length with a method, `.len()`, as in `items.len()`. It gives a \
            `usize`.",
    },
    Rule {
        name: "maths-function",
        when: Error(|error| {
            is_foreign(error, "abs|min|max|pow (")
                || is_foreign(error, "Math|math")
                || error.lacks(Number, "abs")
        }),
        say: "These are methods, written after the value: `(a - b).abs()`, `a.min(b)`, `a.pow(2)`. \
            A `usize` has no `abs`: use `a.abs_diff(b)`. Dividing whole numbers needs no `floor`.",
    },
    Rule {
        name: "conversion-function",
        when: Error(|error| {
            is_foreign(error, "int|u32|usize|i32|u8 (|)") && !error.says("find type")
                || is_foreign(error, "ord|parseInt|atoi|Integer (|.")
                || is_foreign(error, "Character . getNumericValue|digit")
                || error.lacks(Char, "parse|to_int|toInt|to_u32")
        }),
        say: "To turn the `char` `'5'` into a number, use `c.to_digit(10)`, which gives `Some(5)`, \
            or `None` for a space. To turn one kind of number into another, write `as` after the \
            value: `n as usize`.",
    },
    Rule {
        name: "foreign-number-to-char",
        when: Error(|error| {
            is_foreign(error, "str|chr|char (")
                || is_foreign(error, "Character|String . forDigit|valueOf")
                || error.lacks(Number, "to_char|toChar|as_char")
        }),
        say: "To turn the number 5 into the `char` `'5'`, use `char::from_digit(n, 10)`. That \
            gives an `Option`, so add `.unwrap()`. For a `String`, use `n.to_string()`.",
    },
    Rule {
        name: "equals-method",
        when: Error(|error| {
            error.has_code("E0599|E0425") && error.line_has(". equals|deepEquals (")
        }),
        say: "Rust has no `equals`. Compare with `==`, which works for characters, strings and \
            whole arrays.",
    },
    Rule {
        name: "dot-for-two-colons",
        when: Error(|error| error.is_unknown("NAME . new|from|from_digit|from_u32")),
        say: "A function that belongs to a type is reached with `::`, not a dot, as in \
            `char::from_digit(5, 10)` or `Self::new(...)`.",
    },
];

/// Whether the error is about an unknown name that matches `pattern`. A name that the student has
/// given to a function or a variable of their own, such as `len`, does not count.
fn is_foreign(error: &ErrorContext, pattern: &str) -> bool {
    error.is_unknown(pattern) && error.named_function().is_none() && !error.is_declared()
}
