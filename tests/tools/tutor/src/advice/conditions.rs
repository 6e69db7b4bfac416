//! Comparisons, and other values where `true` or `false` is needed.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::{Bool, Char, Number};

pub const RULES: &[Rule] = &[
    Rule {
        name: "one-bar-or-ampersand",
        when: Error(|spot| {
            spot.says("be chained")
                && (spot.line_has("VALUE | NAME") || spot.line_has("VALUE & NAME"))
        }),
        say: "To join two conditions, double the sign: `||` for \"or\", and `&&` for \"and\".",
    },
    Rule {
        name: "one-equals-sign",
        when: Misread(|spot| {
            let found = spot.on_the_line(&["if|while ... VALUE = ~=|>|<"])?;
            (!spot.is_syntax() && !spot.line_has("let")).then_some(found.end - 2..found.end - 1)
        }),
        say: "One `=` stores a value, and gives no answer. To compare, write `==`, or `!=` for \
            \"is not equal\".",
    },
    Rule {
        name: "half-a-comparison",
        when: Error(|spot| {
            let is_joined = spot.follows("| |") || spot.follows("& &");
            is_joined && (spot.mixes(Bool, Number) || spot.mixes(Bool, Char))
                || spot.is_syntax() && spot.line_has("& & <|>")
        }),
        say: "Each side of `||` or `&&` must be a whole comparison: `n == 1 || n == 2`.",
    },
];
