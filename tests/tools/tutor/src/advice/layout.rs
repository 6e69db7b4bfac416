//! Code in the wrong place, code that is there twice, and what is left of a `todo!`.

use super::rule::Rule;
use super::rule::When::{Error, Misread, Whole};
use engine::Cause;

pub const RULES: &[Rule] = &[
    Rule {
        name: "header-twice",
        when: Misread(|spot| spot.find(spot.body(), &format!("fn {} (", spot.step()?.method()))),
        say: "The header is here twice, one inside the other. Delete this second one, and its \
            closing `}` if it has one. Your code goes straight inside the first.",
        example: "get_moves: pub fn get_moves(&self) -> u32 { 0 }",
    },
    Rule {
        name: "method-outside-impl",
        when: Error(|spot| spot.says("`self` parameter is only allowed")),
        say: "A function that takes `self` must stand directly inside `impl EightPuzzle { ... }`. \
            Move it there, in place of any method of that name. If it looks as if it is there, \
            check the braces above it.",
        example: "end: fn count(&self) -> u32 { 0 }",
    },
    Rule {
        name: "defined-twice",
        when: Whole(|fault| matches!(fault.cause, Cause::Doubled { .. })),
        say: "Keep the copy with your code in it, and delete the other, from its first line to its \
            end. A method's place is inside its `impl`. If you need both, give one another name.",
        example: "end: fn one() {}\nend: fn one() {}",
    },
    Rule {
        name: "code-above-the-first-comment",
        when: Error(|spot| spot.is("E0753")),
        say: "Lines that start with `//!` must come first in the file. Move what is above them \
            down, to below `use std::fmt;`. For a comment of your own, write a plain `//`.",
        example: "top: const SIZE: usize = 3;",
    },
    Rule {
        name: "helper-in-display-block",
        when: Error(|spot| spot.is("E0407")),
        say: "Only `fmt` belongs in the `Display` block. Move this function into `impl \
            EightPuzzle`.",
        example: "swap: /// Step 9. => fn one(&self) {} /// Step 9.",
    },
    Rule {
        name: "code-inside-todo",
        when: Misread(|spot| spot.on_the_line(&["todo ! ( WORD|NUMBER|("])),
        say: "Your code goes in place of `todo!(...)`, not inside it. Delete `todo!(` and its `)`, \
            and keep what is between them.",
        example: "get_moves: todo!(1 + 1)",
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
        example: "get_moves: 0\n todo!(\"get_moves()\")",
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
        example: "swap: -> u32 { => -> u32 { if false { return 9; } }",
    },
    Rule {
        name: "another-file-or-crate",
        when: Error(|spot| spot.is("E0583|E0463|E0432") && !spot.line_has("std|crate|super|suite")),
        say: "Only this one file is checked and marked, with no other crate. Delete this, and keep \
            all your code in it, with plain loops and the standard library.",
        example: "end: use rand::Rng;",
    },
    Rule {
        name: "for-tests-only",
        when: Error(|spot| spot.is_unknown("board ( TEXT") || spot.line_has("suite : : board")),
        say: "`suite` and its `board(\"...\")` exist only for tests, in a `mod` with \
            `#[cfg(test)]` above it. In a method, write an array of rows: `[['a', 'b'], ['c', \
            'd']]`.",
        example: "game_won: self.board == board(\"a b\")",
    },
    Rule {
        name: "compiler-gave-up",
        when: Whole(|fault| matches!(fault.cause, Cause::CompilerGaveUp)),
        say: "Look for a loop in a `const`, a huge array, or a macro that calls itself.",
        example: "end: #[allow(long_running_const_eval)] const N: u8 = loop {};",
    },
    Rule {
        name: "clash-with-the-tests",
        when: Whole(|fault| matches!(fault.cause, Cause::Clash)),
        say: "Remove any `extern` block, `no_mangle`, `no_std` or `global_allocator`.",
        example: "end: #[unsafe(no_mangle)] pub fn main() {}",
    },
];
