//! Advice on code that is in the wrong place or is there twice, and on a leftover `todo!`.

use super::rule::Rule;
use super::rule::When::{Broken, Error, Misread};
use engine::WhyBroken;

pub const RULES: &[Rule] = &[
    Rule {
        name: "header-twice",
        when: Misread(|error| {
            error.find(error.body(), &format!("fn {} (", error.step()?.method()))
        }),
        say: "The header is here twice, one inside the other. Delete this second one, and its \
            closing `}` if it has one. Your code goes straight inside the first.",
    },
    Rule {
        name: "method-outside-impl",
        when: Error(|error| error.says("`self` parameter is only allowed")),
        say: "A function that takes `self` must stand directly inside `impl EightPuzzle { ... }`. \
            Move it there, in place of any method of that name. If it looks as if it is there, \
            check the braces above it.",
    },
    Rule {
        name: "defined-twice",
        when: Broken(|broken_part| matches!(broken_part.why, WhyBroken::Doubled { .. })),
        say: "Keep the copy with your code in it, and delete the other, from its first line to its \
            end. A method's place is inside its `impl`. If you need both, give one another name.",
    },
    Rule {
        name: "code-above-the-first-comment",
        when: Error(|error| error.has_code("E0753")),
        say: "Lines that start with `//!` must come first in the file. Move what is above them \
            down, to below `use std::fmt;`. For a comment of your own, write a plain `//`.",
    },
    Rule {
        name: "helper-in-display-block",
        when: Error(|error| error.has_code("E0407")),
        say: "Only `fmt` belongs in the `Display` block. Move this into `impl EightPuzzle`.",
    },
    Rule {
        name: "code-inside-todo",
        when: Misread(|error| error.on_the_line(&["todo ! ( WORD|NUMBER|("])),
        say: "Your code goes in place of `todo!(...)`, not inside it. Delete `todo!(` and its `)`, \
            and keep what is between them.",
    },
    Rule {
        name: "leftover-todo",
        when: Misread(|error| {
            let is_beside_code = error.line_has("todo ! ( TEXT ) ~;|}|,")
                || error.starts_with("todo")
                || error.precedes("todo");
            let is_in_the_way = error.is_syntax() && is_beside_code
                || error.wanted.name == "()" && error.precedes("} else");
            let todo = error.find(error.line().start..error.body().end, "^ todo !");
            todo.filter(|_| is_in_the_way)
        }),
        say: "This `todo!(...)` was only a placeholder for your code. Now that you have written \
            some, delete it.",
    },
    Rule {
        name: "brace-ends-method-early",
        when: Misread(|error| {
            let end = error.body().end;
            let next = error.strays().find(|stray| stray.start == end)?;
            error.find(next.tokens.clone(), "self|true|false|None|(|;")?;
            error.says("found `()`").then(|| end - 1..end)
        }),
        say: "This `}` ends `{function}`, and the code below it is outside any function. If that \
            code belongs here, delete this brace, or an extra one above it.",
    },
    Rule {
        name: "another-file-or-crate",
        when: Error(|error| {
            error.has_code("E0583|E0463|E0432") && !error.line_has("std|crate|super|suite")
        }),
        say: "Only this one file is checked and marked, with no other crate. Delete this, and keep \
            all your code in it, with plain loops and the standard library.",
    },
    Rule {
        name: "for-tests-only",
        when: Error(|error| error.is_unknown("board ( TEXT") || error.line_has("suite : : board")),
        say: "`suite` and its `board(\"...\")` exist only for tests, in a `mod` with \
            `#[cfg(test)]` above it. In a method, write an array of rows: `[['a', 'b'], ['c', \
            'd']]`.",
    },
    Rule {
        name: "compiler-gave-up",
        when: Broken(|broken_part| matches!(broken_part.why, WhyBroken::CompilerGaveUp)),
        say: "Look for a loop in a `const`, a huge array, or a macro that calls itself.",
    },
    Rule {
        name: "clash-with-the-tests",
        when: Broken(|broken_part| matches!(broken_part.why, WhyBroken::Clash)),
        say: "Remove any `extern` block, `no_mangle`, `no_std` or `global_allocator`.",
    },
];
