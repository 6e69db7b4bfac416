//! One kind of number in place of another.

use super::rule::Rule;
use super::rule::When::Error;
use super::spot::{FIELDS, Spot};
use super::types::Family::Number;

pub const RULES: &[Rule] = &[
    Rule {
        name: "parameter-cast-in-place",
        when: Error(|spot| {
            is_another_number(spot) && spot.line_has(&format!("^ {0} = {0} as", spot.name()))
        }),
        say: "A variable keeps its type. Make a new one with `let`: `let {name} = {code};`.",
    },
    Rule {
        name: "pair-of-another-type",
        when: Error(|spot| is_another_number(spot) && spot.line_has("^ ( ... , ... ) = (")),
        say: "This holds a `{wanted}`. Convert its value, on the right of the `=`, with `as \
            {wanted}`.",
    },
    Rule {
        name: "subtracting-from-a-usize",
        when: Error(|spot| match (spot.wanted.name, spot.found.name) {
            ("usize", "i32") => spot.follows("-"),
            ("i32", "usize") => spot.holds("VALUE -"),
            _ => false,
        }),
        say: "This mixes an `i32` with a `usize`, which cannot go below 0. Do the whole sum with \
            `i32`: convert the `usize` before you subtract, as in `n as i32 - 1`. For an index, \
            convert the result: `(a - b) as usize`.",
    },
    Rule {
        name: "cast-of-half-a-sum",
        when: Error(|spot| {
            is_another_number(spot) && spot.ends_with("as TYPE") && spot.follows("VALUE +|-|*|/|%")
        }),
        say: "`as` converts only the value just before it, so this sum mixes `{wanted}` and \
            `{found}`. Put the whole sum in round brackets: `(a + b) as {found}`.",
    },
    Rule {
        name: "another-kind-of-number",
        // In `Self { moves }` a cast cannot follow the name, and `rustc` shows what can.
        when: Error(|spot| {
            is_another_number(spot) && !(spot.follows("{|,") && spot.is_only(FIELDS))
        }),
        say: "The type needed here is `{wanted}`, and this is of type `{found}`. Rust never \
            converts numbers by itself: write `{operand} as {wanted}`, or declare both with one \
            type.",
    },
    Rule {
        name: "number-of-no-type-yet",
        when: Error(|spot| spot.is("E0689")),
        say: "Rust cannot tell yet which kind of number this is. Say so where it starts: `let n: \
            i32 = 0;`, or `for i in 0..3_i32`.",
    },
];

fn is_another_number(spot: &Spot) -> bool {
    spot.is("E0308") && spot.mixes(Number, Number)
}
