//! Code in the wrong place, code that is there twice, and what is left of a `todo!`.

use super::rule::Rule;
use super::rule::When::{Error, Misread, Whole};
use engine::WhyBroken;

pub const RULES: &[Rule] = &[
    Rule {
        name: "header-twice",
        when: Misread(|spot| spot.find(spot.body(), &format!("fn {} (", spot.step()?.method()))),
        say: "The header is here twice, one inside the other. Delete this second one, and its \
            closing `}` if it has one. Your code goes straight inside the first.",
    },
    Rule {
        name: "method-outside-impl",
        when: Error(|spot| spot.says("`self` parameter is only allowed")),
        say: "A function that takes `self` must stand directly inside `impl EightPuzzle { ... }`. \
            Move it there, in place of any method of that name. If it looks as if it is there, \
            check the braces above it.",
    },
    Rule {
        name: "defined-twice",
        when: Whole(|broken_part| matches!(broken_part.why, WhyBroken::Doubled { .. })),
        say: "Keep the copy with your code in it, and delete the other, from its first line to its \
            end. A method's place is inside its `impl`. If you need both, give one another name.",
    },
    Rule {
        name: "code-above-the-first-comment",
        when: Error(|spot| spot.is("E0753")),
        say: "Lines that start with `//!` must come first in the file. Move what is above them \
            down, to below `use std::fmt;`. For a comment of your own, write a plain `//`.",
    },
    Rule {
        name: "code-inside-todo",
        when: Misread(|spot| spot.on_the_line(&["todo ! ( WORD|NUMBER|("])),
        say: "Your code goes in place of `todo!(...)`, not inside it. Delete `todo!(` and its `)`, \
            and keep what is between them.",
    },
    Rule {
        name: "leftover-todo",
        when: Misread(|spot| {
            let is_beside_code = spot.line_has("todo ! ( TEXT ) ~;|}|,")
                || spot.starts_with("todo")
                || spot.precedes("todo");
            let is_in_the_way = spot.is_syntax() && is_beside_code
                || spot.wanted.name == "()" && spot.precedes("} else");
            let todo = spot.find(spot.line().start..spot.body().end, "^ todo !");
            todo.filter(|_| is_in_the_way)
        }),
        say: "This `todo!(...)` was only a placeholder for your code. Now that you have written \
            some, delete it.",
    },
    Rule {
        name: "brace-ends-method-early",
        when: Misread(|spot| {
            let end = spot.body().end;
            let next = spot.strays().find(|stray| stray.start == end)?;
            spot.find(next.tokens.clone(), "self|true|false|None|(|;")?;
            spot.says("found `()`").then(|| end - 1..end)
        }),
        say: "This `}` ends `{function}`, and the code below it is outside any function. If that \
            code belongs here, delete this brace, or an extra one above it.",
    },
    Rule {
        name: "for-tests-only",
        when: Error(|spot| spot.is_unknown("board ( TEXT") || spot.line_has("suite : : board")),
        say: "`suite` and its `board(\"...\")` exist only for tests, in a `mod` with \
            `#[cfg(test)]` above it. In a method, write an array of rows: `[['a', 'b'], ['c', \
            'd']]`.",
    },
    Rule {
        name: "compiler-gave-up",
        when: Whole(|broken_part| matches!(broken_part.why, WhyBroken::CompilerGaveUp)),
        say: "Look for a loop in a `const`, a huge array, or a macro that calls itself.",
    },
    Rule {
        name: "clash-with-the-tests",
        when: Whole(|broken_part| matches!(broken_part.why, WhyBroken::Clash)),
        say: "Remove any `extern` block, `no_mangle`, `no_std` or `global_allocator`.",
    },
];
