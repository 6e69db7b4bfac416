//! Comparisons, and other values where `true` or `false` is needed.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::{Bool, Char, Maybe, Number};

pub const RULES: &[Rule] = &[
    Rule {
        name: "one-bar-or-ampersand",
        when: Error(|spot| {
            spot.says("be chained")
                && (spot.line_has("VALUE | NAME") || spot.line_has("VALUE & NAME"))
        }),
        say: "To join two conditions, double the sign: `||` for \"or\", and `&&` for \"and\".",
        example: "empty: row < 1 | row > 6",
    },
    Rule {
        name: "chained-comparison",
        when: Error(|spot| {
            spot.says("be chained") && !spot.line_has("TYPE|Some|Vec <|>")
                || spot.line_has("& & <|>")
        }),
        say: "Rust cannot chain comparisons. Make two, each with a value on both sides, and join \
            them with `&&`: `1 <= n && n <= 6`.",
        example: "empty: 1 <= row <= 6",
    },
    Rule {
        name: "one-equals-sign",
        when: Misread(|spot| {
            let found = spot.on_the_line(&["if|while ... VALUE = ~=|>|<"])?;
            (!spot.is_syntax() && !spot.line_has("let")).then_some(found.end - 2..found.end - 1)
        }),
        say: "One `=` stores a value, and gives no answer. To compare, write `==`, or `!=` for \
            \"is not equal\".",
        example: "empty: if row = 6 {} true",
    },
    Rule {
        name: "half-a-comparison",
        when: Error(|spot| {
            let is_joined = spot.follows("| |") || spot.follows("& &");
            is_joined && (spot.mixes(Bool, Number) || spot.mixes(Bool, Char))
        }),
        say: "Each side of `||` or `&&` must be a whole comparison: `n == 1 || n == 2`.",
        example: "empty: row == 1 || 6",
    },
    Rule {
        name: "value-for-a-bool",
        when: Error(|spot| {
            spot.mixes(Bool, Number) || spot.mixes(Bool, Maybe) && spot.starts_with("None")
        }),
        say: "A `bool` is needed here, and Rust never takes a number or `None` for one. Write \
            `true` or `false`, or a comparison such as `n != 0`.",
        example: "empty: 0",
    },
];
