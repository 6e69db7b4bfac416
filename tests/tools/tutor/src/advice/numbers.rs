//! Advice on using one type of number where another is needed, such as `i32` for `usize`.

use super::context::{ErrorContext, FIELDS};
use super::rule::Rule;
use super::rule::When::Error;
use super::types::Family::Number;

pub const RULES: &[Rule] = &[
    Rule {
        name: "parameter-cast-in-place",
        when: Error(|error| {
            is_another_number(error) && error.line_has(&format!("^ {0} = {0} as", error.name()))
        }),
        say: "A variable keeps its type. Make a new one with `let`: `let {name} = {code};`.",
    },
    Rule {
        name: "pair-of-another-type",
        when: Error(|error| is_another_number(error) && error.line_has("^ ( ... , ... ) = (")),
        say: "This holds a `{wanted}`. Convert its value, on the right of the `=`, with `as \
            {wanted}`.",
    },
    Rule {
        name: "subtracting-from-a-usize",
        when: Error(|error| match (error.wanted.name, error.found.name) {
            ("usize", "i32") => error.follows("-"),
            ("i32", "usize") => error.holds("VALUE -"),
            _ => false,
        }),
        say: "This mixes an `i32` with a `usize`, which cannot go below 0. Do the whole sum with \
            `i32`: convert the `usize` before you subtract, as in `n as i32 - 1`. For an index, \
            convert the result: `(a - b) as usize`.",
    },
    Rule {
        name: "cast-of-half-a-sum",
        when: Error(|error| {
            is_another_number(error)
                && error.ends_with("as TYPE")
                && error.follows("VALUE +|-|*|/|%")
        }),
        say: "`as` converts only the value just before it, so this sum mixes `{wanted}` and \
            `{found}`. Put the whole sum in round brackets: `(a + b) as {found}`.",
    },
    Rule {
        name: "another-kind-of-number",
        // A cast cannot follow the name in `Self { moves }`, and there `rustc`'s own help is right.
        when: Error(|error| {
            is_another_number(error) && !(error.follows("{|,") && error.is_only(FIELDS))
        }),
        say: "The type needed here is `{wanted}`, and this is of type `{found}`. Rust never \
            converts numbers by itself: write `{operand} as {wanted}`, or declare both with one \
            type.",
    },
    Rule {
        name: "number-of-no-type-yet",
        when: Error(|error| error.has_code("E0689")),
        say: "Rust cannot tell yet which kind of number this is. Say so where it starts: `let n: \
            i32 = 0;`, or `for i in 0..3_i32`.",
    },
];

fn is_another_number(error: &ErrorContext) -> bool {
    error.has_code("E0308") && error.mixes(Number, Number)
}
