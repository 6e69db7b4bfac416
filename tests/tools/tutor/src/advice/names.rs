//! Advice on names that Rust does not know, and on fields and methods that a value does not have.

use super::context::{ErrorContext, FIELDS};
use super::rule::Rule;
use super::rule::When::{Error, Misread};
use engine::item::Block;

pub const RULES: &[Rule] = &[
    Rule {
        name: "unreadable-helper",
        when: Misread(|error| {
            let definition = format!("WORD|# ... {} (|=|NUMBER", error.name());
            let mut strays = error.strays().filter(|_| error.has_code("E0425|E0599"));
            strays.find_map(|item| error.find(item.start..item.start + 1, &definition))
        }),
        say: "Rust cannot read this, so it does not know `{name}`. A function is written `fn \
            is_even(n: i32) -> bool { ... }`, and a constant `const SIZE: usize = 3;`.",
    },
    Rule {
        name: "method-without-self",
        when: Error(|error| error.is_unknown("NAME (") && is_a_method(error)),
        say: "`{name}` is a method, so call it on the puzzle: `self.{name}(...)`. `self` does not \
            go between the brackets.",
    },
    Rule {
        name: "self-passed-or-left-out",
        when: Error(|error| {
            error.has_code("E0061")
                && (error.precedes("( self ,|)") || error.says("EightPuzzle` is missing"))
                || error.is_unknown("Self|EightPuzzle .")
                || error.follows("self|Self : :") && error.starts_with(FIELDS)
        }),
        say: "Reach a field or a method through `self`, in small letters, and a dot: \
            `self.name(...)`. `self` does not go between the brackets.",
    },
    Rule {
        name: "plain-function-as-a-method",
        when: Error(|error| {
            let function = error.named_function();
            error.has_code("E0599") && function.is_some_and(|item| item.block.is_none())
        }),
        say: "`{name}` is a plain function, not a method. Call it with nothing before it: \
            `{name}(...)`.",
    },
    Rule {
        name: "variable-outside-its-block",
        when: Error(|error| {
            error.has_code("E0425") && (error.is_declared() || error.help_says("different scope"))
        }),
        say: "`{name}` exists only from its `let` or its `for` to the `}` of that block. To keep a \
            value for later, declare a `let mut` before the block, and only assign to it inside, \
            with no second `let`. It needs another name than a loop's own variable.",
    },
    Rule {
        name: "field-without-self",
        when: Error(|error| error.is_unknown(FIELDS) && error.header_has("self")),
        say: "`{name}` is a field, and Rust never assumes `self`. Write `self.{name}` each time.",
    },
    Rule {
        name: "field-with-no-value",
        when: Error(|error| error.is_unknown(FIELDS)),
        say: "There is no variable `{name}` here, and with no `self` there are no fields. Declare \
            it with `let`, or pass it to a helper as a parameter. In `Self { ... }`, give each \
            field its value: `{name}: ...`.",
    },
    Rule {
        name: "field-called",
        when: Error(|error| error.says("field, not a method")),
        say: "`{name}` is a field, not a method, so it takes no round brackets. An array takes \
            square ones, `grid[r][c]`, and `=` stores a value in a field.",
    },
    Rule {
        name: "unknown-field",
        when: Error(|error| {
            error.has_code("E0560|E0609") && error.says("EightPuzzle`") && !error.has_usable_help()
        }),
        say: "The puzzle has no field `{name}`. Its fields are `board`, `empty_row`, \
            `empty_column` and `moves`. Do not add one. A parameter or a `let` variable takes no \
            `self.`, and in `Self { ... }` each field is written `field: value`.",
    },
];

/// Whether the name that the error underlines belongs to a function in `impl EightPuzzle` that
/// takes `self`.
fn is_a_method(error: &ErrorContext) -> bool {
    error.named_function().is_some_and(|function| {
        let header = function.start..function.body.unwrap_or(function.start);
        function.block == Some(Block::Puzzle) && error.find(header, "self").is_some()
    })
}
