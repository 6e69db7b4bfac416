//! `self`, `mut` and borrowing.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::spot::Spot;
use super::types::Family::{Puzzle, Reference};
use common::Step;

pub const RULES: &[Rule] = &[
    Rule {
        name: "self-in-new",
        when: Misread(|spot| {
            let is_about_self = spot.is("E0424") || spot.is_unknown("this|Self .");
            spot.marked_if(is_about_self && spot.is_in_step(Step::New))
        }),
        say: "`new` has no `self` and no fields, because the puzzle does not exist yet. Keep the \
            parts in `let` variables, and end the body by building it: `Self { board: ..., ... }`. \
            A helper for `new` takes no `self` either, and is called as `Self::name(...)`.",
        example: "new: self.moves = 1; todo!()",
    },
    Rule {
        name: "assigning-to-self",
        when: Error(|spot| {
            spot.is("E0384|E0424") && spot.starts_with("self =")
                || spot.found.family == Puzzle && spot.is_in_step(Step::Reset)
        }),
        say: "`{function}` must change the puzzle that it has, and `self` is a reference to that. \
            To replace the whole puzzle, assign to `*self`, with the star and no `let`. Or set its \
            fields one by one.",
        example: "reset: let other = self.clone(); self = other;",
    },
    Rule {
        name: "helper-without-self",
        when: Misread(|spot| spot.marked_if(spot.is("E0424") && spot.item?.block.is_some())),
        say: "`{function}` has no `self`. Make `&self` its first parameter, or `&mut self` if it \
            changes a field or calls a method that can. Call it as `self.{function}(...)`.",
        example: "end: impl EightPuzzle { fn count() -> u32 { self.moves } }",
    },
    Rule {
        name: "self-in-a-plain-function",
        when: Misread(|spot| spot.marked_if(spot.is("E0424|E0434") && spot.starts_with("self ."))),
        say: "This function is no method, so it has no `self`. Pass it what it needs. Or move it \
            directly inside `impl EightPuzzle`, with `&self` as its first parameter (`&mut self` \
            if it changes a field).",
        example: "end: fn count() -> u32 { self.moves }",
    },
    Rule {
        name: "method-only-looks",
        when: Error(|spot| {
            spot.says("behind a `&`") && spot.variable() == "self" && spot.step().is_some()
        }),
        say: "`{function}` takes `&self`, so it only looks. Leave its header as it is. It cannot \
            change a field, or call what takes `&mut self`, as `empty` does. Read `self.board` \
            directly. A helper for it must take `&self`, and change nothing.",
        example: "game_won: self.empty(6, 6)",
    },
    Rule {
        name: "changed-through-a-reference",
        when: Error(|spot| spot.is("E0594|E0596") && spot.says("behind a `&`")),
        say: "This is reached through a `&`, which only lets you look. To change it, write `&mut` \
            there: `&mut self` or `&mut` before a type in a helper's header, or `.iter_mut()` in \
            place of `.iter()`.",
        example: "reset: for n in [1].iter() { *n = 2; }",
    },
    Rule {
        name: "stored-backwards",
        when: Error(|spot| spot.line_has("^ row|column = self . empty_row|empty_column")),
        say: "`=` stores what is on its right in what is on its left. To change a field, put it on \
            the left, and convert an `i32` with `as usize`.",
        example: "empty: row = self.empty_row; true",
    },
    Rule {
        name: "changing-a-loop-variable",
        when: Error(|spot| {
            is_not_mutable(spot) && spot.body_has(&format!("for {} in", spot.variable()))
        }),
        say: "`{variable}` is the loop's own copy, and the loop moves it on by itself. To change \
            an array, loop over its indices and assign to `grid[r][c]`. To keep a count, use a \
            `let mut` of your own.",
        example: "reset: for i in 0..3 { i += 1; }",
    },
    Rule {
        name: "changing-a-parameter",
        when: Error(|spot| changes_a_parameter(spot) && spot.step().is_some()),
        say: "A parameter cannot be changed. Leave the header as it is, and make a copy that can: \
            `let mut {variable} = {variable};`.",
        example: "empty: row -= 1; true",
    },
    Rule {
        name: "changing-a-helpers-copy",
        when: Error(changes_a_parameter),
        say: "`{variable}` is this helper's own copy. To change the caller's value, write `&mut` \
            before its type in the header, and pass a `&mut`. To change only the copy, write `mut \
            {variable}` there.",
        example: "end: fn clear(all: [u32; 2]) { all[0] = 0; }",
    },
    Rule {
        name: "swap",
        when: Error(|spot| {
            spot.is("E0499|E0502|E0308") && spot.line_has("swap ( ... ,") && spot.line_has("board")
        }),
        say: "`swap` cannot work across the board. Copy one value into a `let` variable, and then \
            use plain assignments.",
        example: "reset: std::mem::swap(&mut self.board[0][0], &mut self.board[0][0]);",
    },
    Rule {
        name: "still-borrowed",
        when: Error(|spot| spot.is("E0499|E0502|E0503|E0506")),
        say: "This uses something that is still borrowed, by a `&`, by a loop over it or by a call \
            around it. Copy the value that you need into a `let` variable first, with no `&`, or \
            loop over indices: `for i in 0..3`.",
        example: "reset: for _ in self.board.iter() { self.empty(6, 6); }",
    },
    Rule {
        name: "used-after-a-move",
        when: Error(|spot| spot.is("E0382")),
        say: "`{variable}` was given away when it was used earlier. Lend it there, as \
            `&{variable}`, or give a copy, `{variable}.clone()`. To add to a `String` and keep it, \
            write `+=`, not `+`.",
        example: "reset: let a = vec![1]; let b = a; a.len();",
    },
    Rule {
        name: "helper-uses-up-self",
        when: Error(|spot| spot.is("E0507") && spot.says("`*self`") && spot.precedes(". NAME (")),
        say: "The header of this helper takes `self` with no `&`, which uses the puzzle up. Write \
            `&self` there, or `&mut self` if it changes a field.",
        example: "reset: self.look();\nend: impl EightPuzzle { fn look(self) {} }",
    },
    Rule {
        name: "no-first-value",
        when: Error(|spot| spot.is("E0381") && !spot.says("partially assigned")),
        say: "`{variable}` may have no value yet: Rust fills in no defaults. Give it one in its \
            `let mut`, such as `= 0`, `= false`, or `= [['x'; 4]; 2]` for 2 rows of 4. Later, \
            assign to it with no second `let`.",
        example: "get_moves: let n: u32; n",
    },
    Rule {
        name: "puzzle-not-built",
        when: Error(|spot| {
            spot.is("E0063") && spot.says("`EightPuzzle`")
                || spot.says("partially assigned")
                || spot.is_in_step(Step::New) && spot.is_unknown("Self|EightPuzzle")
                || spot.wanted.family == Puzzle
                    && spot.found.inner() != Puzzle
                    && !spot.helps("semicolon")
        }),
        say: "Build a puzzle in one go, with a value for each of its four fields: `Self { board: \
            ..., empty_row: ..., empty_column: ..., moves: ... }`. `new` must end with the puzzle, \
            with no `;` after it.",
        example: "new: Self { moves: 1 }",
    },
    Rule {
        name: "reference-for-a-value",
        when: Error(|spot| {
            let (wanted, found) = (spot.wanted, spot.found);
            let is_lent =
                spot.says("arguments to") && wanted.family == Reference || spot.starts_with("&");
            wanted.family != found.family && wanted.referent() == found.referent() && !is_lent
                || spot.is("E0606") && spot.quotes(0).family == Reference
        }),
        say: "One of these is a reference to a value, as `.iter()`, `.iter_mut()` and `&` give, \
            not the value itself. Put `*` before its name to reach the value, as in `*item`.",
        example: "reset: for n in tiles.iter() { if n == 6 {} }",
    },
];

fn is_not_mutable(spot: &Spot) -> bool {
    spot.is("E0384|E0594|E0596")
}

fn changes_a_parameter(spot: &Spot) -> bool {
    let is_a_parameter = spot.header_has(&format!("{} : ~&", spot.variable()));
    is_not_mutable(spot) && is_a_parameter && !spot.body_has(&format!("let {}", spot.variable()))
}
