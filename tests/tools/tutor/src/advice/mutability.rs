//! Advice on errors with `self`, `mut` and borrowing.

use super::context::ErrorContext;
use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::Puzzle;
use common::Step;

pub const RULES: &[Rule] = &[
    Rule {
        name: "self-in-new",
        when: Misread(|error| {
            let is_about_self = error.has_code("E0424") || error.is_unknown("this|Self .");
            error.marked_if(is_about_self && error.is_in_step(Step::New))
        }),
        say: "`new` has no `self` and no fields, because the puzzle does not exist yet. Keep the \
            parts in `let` variables, and end the body by building it: `Self { board: ..., ... }`. \
            A helper for `new` takes no `self` either, and is called as `Self::name(...)`.",
    },
    Rule {
        name: "assigning-to-self",
        when: Error(|error| {
            error.has_code("E0384|E0424") && error.starts_with("self =")
                || error.found.family == Puzzle && error.is_in_step(Step::Reset)
        }),
        say: "`{function}` must change the puzzle that it has, and `self` is a reference to that. \
            To replace the whole puzzle, assign to `*self`, with the star and no `let`. Or set its \
            fields one by one.",
    },
    Rule {
        name: "self-in-a-plain-function",
        when: Misread(|error| {
            let is_plain =
                error.has_code("E0434") || error.has_code("E0424") && error.item?.block.is_none();
            error.marked_if(is_plain && error.starts_with("self ."))
        }),
        say: "This function is no method, so it has no `self`. Pass it what it needs. Or move it \
            directly inside `impl EightPuzzle`, with `&self` as its first parameter (`&mut self` \
            if it changes a field).",
    },
    Rule {
        name: "method-only-looks",
        when: Error(|error| {
            error.says("behind a `&`") && error.variable() == "self" && error.step().is_some()
        }),
        say: "`{function}` takes `&self`, so it only looks. Leave its header as it is. It cannot \
            change a field, or call what takes `&mut self`, as `empty` does. Read `self.board` \
            directly. A helper for it must take `&self`, and change nothing.",
    },
    Rule {
        name: "stored-backwards",
        when: Error(|error| error.line_has("^ row|column = self . empty_row|empty_column")),
        say: "`=` stores what is on its right in what is on its left. To change a field, put it on \
            the left, and convert an `i32` with `as usize`.",
    },
    Rule {
        name: "changing-a-loop-variable",
        when: Error(|error| {
            is_not_mutable(error) && error.body_has(&format!("for {} in", error.variable()))
        }),
        say: "`{variable}` is the loop's own copy, and the loop moves it on by itself. To change \
            an array, loop over its indices and assign to `grid[r][c]`. To keep a count, use a \
            `let mut` of your own.",
    },
    Rule {
        name: "changing-a-parameter",
        when: Error(|error| changes_a_parameter(error) && error.step().is_some()),
        say: "A parameter cannot be changed. Leave the header as it is, and make a copy that can: \
            `let mut {variable} = {variable};`.",
    },
    Rule {
        name: "changing-a-helpers-copy",
        when: Error(changes_a_parameter),
        say: "`{variable}` is this helper's own copy. To change the caller's value, write `&mut` \
            before its type in the header, and pass a `&mut`. To change only the copy, write `mut \
            {variable}` there.",
    },
    Rule {
        name: "still-borrowed",
        when: Error(|error| error.has_code("E0499|E0502|E0503|E0506")),
        say: "This uses something that is still borrowed, by a `&`, by a loop over it or by a call \
            around it. Copy the value that you need into a `let` variable first, with no `&`, or \
            loop over indices: `for i in 0..3`.",
    },
    Rule {
        name: "helper-uses-up-self",
        when: Error(|error| {
            error.has_code("E0507") && error.says("`*self`") && error.precedes(". NAME (")
        }),
        say: "The header of this helper takes `self` with no `&`, which uses the puzzle up. Write \
            `&self` there, or `&mut self` if it changes a field.",
    },
    Rule {
        name: "puzzle-not-built",
        when: Error(|error| {
            error.has_code("E0063") && error.says("`EightPuzzle`")
                || error.says("partially assigned")
                || error.is_in_step(Step::New) && error.is_unknown("Self|EightPuzzle")
                || error.wanted.family == Puzzle
                    && error.found.inner() != Puzzle
                    && !error.help_says("semicolon")
        }),
        say: "Build a puzzle in one go, with a value for each of its four fields: `Self { board: \
            ..., empty_row: ..., empty_column: ..., moves: ... }`. `new` must end with the puzzle, \
            with no `;` after it.",
    },
];

fn is_not_mutable(error: &ErrorContext) -> bool {
    error.has_code("E0384|E0594|E0596")
}

fn changes_a_parameter(error: &ErrorContext) -> bool {
    let is_a_parameter = error.header_has(&format!("{} : ~&", error.variable()));
    is_not_mutable(error) && is_a_parameter && !error.body_has(&format!("let {}", error.variable()))
}
