//! Advice on comparisons, and on other values used where `true` or `false` is needed.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::{Bool, Char, Number};

pub const RULES: &[Rule] = &[
    Rule {
        name: "one-bar-or-ampersand",
        when: Error(|error| {
            error.says("be chained")
                && (error.line_has("VALUE | NAME") || error.line_has("VALUE & NAME"))
        }),
        say: "To join two conditions, double the sign: `||` for \"or\", and `&&` for \"and\".",
    },
    Rule {
        name: "one-equals-sign",
        when: Misread(|error| {
            let found = error.on_the_line(&["if|while ... VALUE = ~=|>|<"])?;
            // With `Some`, the slip may be a missing `let`, which `rustc` points out by itself.
            let is_plain = !error.is_syntax() && !error.line_has("let|Some");
            is_plain.then_some(found.end - 2..found.end - 1)
        }),
        say: "One `=` stores a value, and gives no answer. To compare, write `==`, or `!=` for \
            \"is not equal\".",
    },
    Rule {
        name: "half-a-comparison",
        when: Error(|error| {
            let is_joined = error.follows("| |") || error.follows("& &");
            is_joined && (error.mixes(Bool, Number) || error.mixes(Bool, Char))
                || error.is_syntax() && error.line_has("& & <|>")
        }),
        say: "Each side of `||` or `&&` must be a whole comparison: `n == 1 || n == 2`.",
    },
];
