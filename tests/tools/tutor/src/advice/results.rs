//! What a body or a block gives back.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::Nothing;

pub const RULES: &[Rule] = &[
    Rule {
        name: "value-of-a-call-with-no-result",
        when: Error(|spot| {
            spot.found.family == Nothing && spot.starts_with("NAME (|.") && spot.ends_with(")")
        }),
        say: "This call gives nothing back, so it has no value to use. Make it a statement of its \
            own, with a `;`. If it is a helper of yours that should give a value, add `->` and the \
            type to its header.",
        example: "game_won: nothing()\nend: fn nothing() {}",
    },
    Rule {
        name: "if-without-else",
        when: Error(|spot| {
            spot.is("E0317")
                || spot.found.family == Nothing && spot.starts_with("if") && !spot.holds("else {")
        }),
        say: "This `if` gives no value when its condition is false. Add an `else { ... }` with the \
            value for that case. Or, at the end of a body, use `return` inside the `if` and put \
            the other value after it.",
        example: "empty: if row == 6 { return true; }",
    },
    Rule {
        name: "answers-thrown-away",
        when: Misread(|spot| {
            let calls = spot.find(spot.body(), "^ self . empty ( ... , ... ) ; self");
            calls.filter(|_| spot.found.family == Nothing)
        }),
        say: "Each of these calls gives an answer, and its `;` throws that away. Use every answer: \
            in an `if`, in a `let`, or joined into one condition with no `;` after it.",
        example: "legal_move: self.empty(6, 6); self.empty(7, 7);",
    },
    Rule {
        name: "semicolon-after-the-answer",
        when: Misread(|spot| spot.helped("this semicolon").filter(|_| spot.is("E0308"))),
        say: "This semicolon throws the value away. Delete the `;`: a block gives back its last \
            expression only when no `;` follows it.",
        example: "get_moves: 1 + 1;",
    },
    Rule {
        name: "loop-at-the-end",
        when: Error(|spot| spot.found.family == Nothing && spot.starts_with("for|while|break")),
        say: "When this loop ends without a `return`, there is no `{wanted}` to give back. Put the \
            answer for that case after the loop, as the last line, with no `;`.",
        example: "game_won: for _ in 0..3 { return true; }",
    },
    Rule {
        name: "printed-for-given-back",
        when: Error(|spot| spot.found.family == Nothing && spot.starts_with("print|println !")),
        say: "Printing shows a value, but does not give it back. Make the value itself the last \
            line, with no `;`. To make a string, use `format!`.",
        example: "get_moves: println!(\"1\")",
    },
    Rule {
        name: "no-answer-at-the-end",
        when: Error(|spot| {
            spot.found.family == Nothing
                && (spot.says("implicitly returns") || spot.starts_with("{"))
        }),
        say: "This ends without giving back its `{wanted}`. Make the answer the last line before \
            the `}`, with no `;` after it, or use `return`.",
        example: "get_moves: let n = 1;",
    },
    Rule {
        name: "branches-end-differently",
        when: Error(|spot| {
            spot.says("have incompatible")
                && [spot.wanted.family, spot.found.family].contains(&Nothing)
        }),
        say: "One of these branches gives a value, and another gives none. Give each a value, with \
            no `;` after it. Or, if a value is the answer of the whole function, write `return` \
            before it.",
        example: "game_won: match 1 { 0 => {} _ => false }; true",
    },
    Rule {
        name: "value-not-stored",
        when: Error(|spot| {
            spot.wanted.family == Nothing
                && spot.starts_with("^ NAME ... =|+ =|NUMBER")
                && spot.step().is_some()
        }),
        say: "This works out a value, and nothing uses it. To store a value, write one `=`, or \
            `+=` to add, and end the line with `;`. If it is the answer, put `return` before it.",
        example: "reset: self.moves + 1",
    },
    Rule {
        name: "answer-without-return",
        when: Error(|spot| {
            spot.wanted.family == Nothing && spot.header_has("- >") && !spot.follows("(")
        }),
        say: "Only the last expression of the whole body is given back by itself. To leave at once \
            with this answer, write `return {code};`. If it is no answer, end it with `;`.",
        example: "empty: if row == 6 { false } true",
    },
    Rule {
        name: "answer-where-none-is-wanted",
        when: Error(|spot| spot.wanted.family == Nothing && spot.step().is_some()),
        say: "`{function}` gives nothing back, and its header must stay so. Delete this value, or \
            end it with `;` if it is a call that you need. To leave early, write `return;` alone.",
        example: "reset: return true;",
    },
    Rule {
        name: "match-without-the-rest",
        when: Error(|spot| spot.is("E0004")),
        say: "A `match` must cover every possible value. Add the arm that is missing, or a last \
            arm for all the rest: `_ => ...`.",
        example: "get_moves: match 1 { 0 => 0 }",
    },
];
