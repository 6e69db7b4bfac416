//! Advice on a function or a block that does not give back the value that it should.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::Unit;

pub const RULES: &[Rule] = &[
    Rule {
        name: "if-without-else",
        when: Error(|error| {
            error.has_code("E0317")
                || error.found.family == Unit && error.starts_with("if") && !error.holds("else {")
        }),
        say: "This `if` gives no value when its condition is false. Add an `else { ... }` with the \
            value for that case. Or, at the end of a body, use `return` inside the `if` and put \
            the other value after it.",
    },
    Rule {
        name: "answers-thrown-away",
        when: Misread(|error| {
            let calls = error.find(error.body(), "^ self . empty ( ... , ... ) ; self");
            calls.filter(|_| error.found.family == Unit)
        }),
        say: "Each of these calls gives an answer, and its `;` throws that away. Use every answer: \
            in an `if`, in a `let`, or joined into one condition with no `;` after it.",
    },
    Rule {
        name: "loop-at-the-end",
        when: Error(|error| error.found.family == Unit && error.starts_with("for|while|break")),
        say: "When this loop ends without a `return`, there is no `{wanted}` to give back. Put the \
            answer for that case after the loop, as the last line, with no `;`.",
    },
    Rule {
        name: "printed-for-given-back",
        when: Error(|error| error.found.family == Unit && error.starts_with("print|println !")),
        say: "Printing does not give a value back. Make the value itself the last line, with no `;`.",
    },
    Rule {
        name: "no-answer-at-the-end",
        when: Error(|error| {
            error.found.family == Unit
                && (error.says("implicitly returns") || error.starts_with("{"))
                && !error.has_usable_help()
        }),
        say: "This ends without giving back its `{wanted}`. Make the answer the last line before \
            the `}`, with no `;` after it, or use `return`.",
    },
    Rule {
        name: "value-not-stored",
        when: Error(|error| {
            error.wanted.family == Unit
                && error.starts_with("^ NAME ... =|+ =|NUMBER")
                && error.step().is_some()
        }),
        say: "This works out a value, and nothing uses it. To store a value, write one `=`, or \
            `+=` to add, and end the line with `;`. If it is the answer, put `return` before it.",
    },
    Rule {
        name: "answer-without-return",
        when: Error(|error| {
            error.wanted.family == Unit && error.header_has("- >") && !error.follows("(")
        }),
        say: "Only the last expression of the whole body is given back by itself. To leave at once \
            with this answer, write `return {code};`. If it is no answer, end it with `;`.",
    },
    Rule {
        name: "answer-where-none-is-wanted",
        when: Error(|error| error.wanted.family == Unit && error.step().is_some()),
        say: "`{function}` gives nothing back, and its header must stay so. Delete this value, or \
            end it with `;` if it is a call that you need. To leave early, write `return;` alone.",
    },
    Rule {
        name: "match-without-the-rest",
        when: Error(|error| error.has_code("E0004")),
        say: "A `match` must cover every possible value. Add a last arm for all the rest: `_ =>` \
            and then the value to give. If they cannot happen, write `_ => unreachable!(),`.",
    },
];
