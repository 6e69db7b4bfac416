//! Names that Rust does not know, and fields and methods that a value does not have.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::spot::{FIELDS, Spot};
use super::types::Family::Puzzle;
use engine::item::Block;

pub const RULES: &[Rule] = &[
    Rule {
        name: "unreadable-helper",
        when: Misread(|spot| {
            let definition = format!("WORD|# ... {} (|=|NUMBER", spot.name());
            let mut strays = spot.strays().filter(|_| spot.is("E0425|E0599"));
            strays.find_map(|item| spot.find(item.start..item.start + 1, &definition))
        }),
        say: "Rust cannot read this, so it does not know `{name}`. A function is written `fn \
            is_even(n: i32) -> bool { ... }`, and a constant `const SIZE: usize = 3;`.",
        example: "game_won: odd(1)\nend: boolean odd(int n) { return true; }",
    },
    Rule {
        name: "capitals-in-a-name",
        when: Error(|spot| spot.is("E0425|E0599|E0609") && spot.in_snake_case().is_some()),
        say: "Rust's names have small letters, with `_` between the words. Write `{snake}`.",
        example: "add_a_move: self.legalMove(6, 6);",
    },
    Rule {
        name: "method-without-self",
        when: Error(|spot| spot.is_unknown("NAME (") && takes_self(spot) == Some(true)),
        say: "`{name}` is a method, so call it on the puzzle: `self.{name}(...)`. `self` does not \
            go between the brackets.",
        example: "legal_move: empty(6, 6)",
    },
    Rule {
        name: "self-passed-or-left-out",
        when: Error(|spot| {
            spot.is("E0061")
                && (spot.precedes("( self ,|)") || spot.says("EightPuzzle` is missing"))
                || spot.is_unknown("Self|EightPuzzle .")
                || spot.follows("self|Self : :") && spot.starts_with(FIELDS)
        }),
        say: "Reach a field or a method through `self`, in small letters, and a dot: \
            `self.name(...)`. `self` does not go between the brackets.",
        example: "legal_move: self.empty(self, 6, 6)",
    },
    Rule {
        name: "wrong-number-of-values",
        when: Error(|spot| spot.is("E0061") && spot.named_function().is_some()),
        say: "Give `{name}` one value for each parameter in its header, in order, apart from \
            `self`.",
        example: "legal_move: self.empty(6)",
    },
    Rule {
        name: "function-of-the-type",
        when: Error(|spot| {
            spot.is("E0425|E0599") && spot.precedes("(") && takes_self(spot) == Some(false)
        }),
        say: "`{name}` takes no `self`, so call it through the type: `Self::{name}(...)`. It \
            cannot change `self`, so use what it gives back.",
        example: "reset: self.new(tiles);",
    },
    Rule {
        name: "plain-function-as-a-method",
        when: Error(|spot| {
            let function = spot.named_function();
            spot.is("E0599") && function.is_some_and(|item| item.block.is_none())
        }),
        say: "`{name}` is a plain function, not a method. Call it with nothing before it: \
            `{name}(...)`.",
        example: "reset: self.one();\nend: fn one() {}",
    },
    Rule {
        name: "constant-of-the-impl",
        when: Error(|spot| {
            spot.is("E0425|E0609") && spot.file_has(&format!("const {} :", spot.name()))
        }),
        say: "`{name}` is a constant. If it stands inside the `impl`, write `Self::{name}`. If it \
            stands outside, write it with nothing before it.",
        example: "get_moves: self.ONE\nend: const ONE: u32 = 1;",
    },
    Rule {
        name: "loop-variable-after-its-loop",
        when: Error(|spot| {
            let its_loop = spot.find(spot.so_far(), &format!("for {} in", spot.name()));
            spot.is("E0425") && its_loop.is_some()
        }),
        say: "`{name}` belongs to its `for` loop, and is gone after the loop's `}`. Use it inside \
            the loop. To keep what the loop found, `return` it there, or store it in a `let mut` \
            of another name, declared before the loop.",
        example: "get_moves: for i in 0..3 {} i",
    },
    Rule {
        name: "variable-outside-its-block",
        when: Error(|spot| {
            spot.is("E0425") && (spot.is_declared() || spot.helps("different scope"))
        }),
        say: "`{name}` exists only inside the braces where it was declared, from its `let` on. \
            Declare it earlier and outside that block, and only assign to it inside, with no \
            second `let`.",
        example: "get_moves: if true { let n = 1; } n",
    },
    Rule {
        name: "field-without-self",
        when: Error(|spot| spot.is_unknown(FIELDS) && spot.header_has("self")),
        say: "`{name}` is a field, and Rust never assumes `self`. Write `self.{name}` each time.",
        example: "reset: moves = 1;",
    },
    Rule {
        name: "field-with-no-value",
        when: Error(|spot| spot.is_unknown(FIELDS)),
        say: "There is no variable `{name}` here, and with no `self` there are no fields. Declare \
            it with `let`, or pass it to a helper as a parameter. In `Self { ... }`, give each \
            field its value: `{name}: ...`.",
        example: "end: fn count() -> u32 { moves }",
    },
    Rule {
        name: "no-let",
        when: Error(|spot| spot.is_unknown("^ NAME = ~=") && !spot.helps("similar name")),
        say: "`{name}` has not been declared. Start a new variable with `let {name} = ...`, or \
            `let mut {name} = ...` if it will change. A field needs `self.`.",
        example: "reset: total = 1;",
    },
    Rule {
        name: "unknown-name",
        when: Error(|spot| spot.is_unknown("~TYPE") && !spot.line_has(": :") && !spot.has_a_mend()),
        say: "Nothing is called `{name}` here. Check its spelling against the header and your own \
            names. A new variable needs `let`, and a helper has to be written, outside any other \
            function.",
        example: "get_moves: total",
    },
    Rule {
        name: "method-not-called",
        when: Error(|spot| spot.is("E0615")),
        say: "`{name}` is a method, so it needs round brackets to call it: `{name}(...)`.",
        example: "reset: let n = tiles.len;",
    },
    Rule {
        name: "field-called",
        when: Error(|spot| spot.says("field, not a method")),
        say: "`{name}` is a field, not a method, so it takes no round brackets. An array takes \
            square ones, `grid[r][c]`, and `=` stores a value in a field.",
        example: "reset: self.moves();",
    },
    Rule {
        name: "unknown-field",
        when: Error(|spot| spot.is("E0560|E0609") && spot.says("EightPuzzle`")),
        say: "The puzzle has no field `{name}`. Its fields are `board`, `empty_row`, \
            `empty_column` and `moves`. Do not add one. A parameter or a `let` variable takes no \
            `self.`, and in `Self { ... }` each field is written `field: value`.",
        example: "reset: self.count = 1;",
    },
    Rule {
        name: "unknown-method",
        when: Error(|spot| spot.lacks(Puzzle, "NAME (") && spot.follows(".")),
        say: "The puzzle has no method `{name}`. Check the spelling against the headers, which \
            have small letters and `_`. If it is a helper of your own, write it inside `impl \
            EightPuzzle`.",
        example: "reset: self.shuffle();",
    },
];

/// `None` unless the marked name is that of a function in `impl EightPuzzle`.
fn takes_self(spot: &Spot) -> Option<bool> {
    let function = spot
        .named_function()
        .filter(|item| item.block == Some(Block::Puzzle))?;
    Some(spot.find(function.start..function.body?, "self").is_some())
}
