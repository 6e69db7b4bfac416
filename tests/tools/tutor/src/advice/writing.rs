//! Advice on errors with `write!` and its format strings, and with building up text.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::{Char, Number, Optional, Text, Unit, WriteResult};
use common::Step;

pub const RULES: &[Rule] = &[
    Rule {
        name: "write-without-f",
        when: Misread(|error| error.find(error.body_so_far(), "write|writeln ! ( TEXT")),
        say: "`write!` and `writeln!` need to know where to write. Give them `f` first: \
            `writeln!(f, \"{} kg\", weight)?;`.",
    },
    Rule {
        name: "print-for-write",
        when: Misread(|error| {
            let is_the_answer =
                error.wanted.family == WriteResult && error.starts_with("print|println !");
            let misuse = error.on_the_line(&["print|println ! ( f ,", "print|println ! ... ?"]);
            misuse.or(error.marked_if(is_the_answer))
        }),
        say: "`print!` and `println!` print to the screen, take no `f`, and give nothing back. To \
            write to `f`, use `write!(f, \"{} kg\", weight)?;`, or `writeln!` to end the line.",
    },
    Rule {
        name: "foreign-print",
        when: Error(|error| {
            error.is_unknown("System|print|println|printf|fprintf|puts|cout|console")
                || error.has_code("E0599") && error.follows("f .")
        }),
        say: "Rust writes text with macros, whose names end in `!`. In `fmt`, write to `f`: \
            `writeln!(f, \"{} kg\", weight)?;`. Anywhere else, print with `println!(\"{} kg\", \
            weight);`.",
    },
    Rule {
        name: "foreign-format",
        when: Error(|error| {
            let found = error.on_the_line(&["~( f TEXT", "TEXT %", ". format ("]);
            found.is_some()
                || error.line_has("println ! ( f TEXT")
                || error.says("named argument never")
        }),
        say: "Rust has no f-strings, `%`, `.format(...)` or `end=`. Write `{}` for each value, and \
            list the values after the string: `write!(f, \"{} kg\", weight)?;`. `writeln!` ends \
            the line too, and `format!` makes a `String`.",
    },
    Rule {
        name: "format-is-no-string",
        when: Error(|error| {
            error.says("must be a string literal") || error.says("expected `,`, found `+`")
        }),
        say: "The text must be one string in double quotes, not a variable or pieces joined with \
            `+`. Write `{}` in it for each value, and list the values after it: `writeln!(f, \"{} \
            kg\", weight)?;`.",
    },
    Rule {
        name: "code-inside-braces",
        when: Error(|error| error.says("invalid format string")),
        say: "In a string, each `{` needs its `}`, and no field, index or sum can stand between \
            them. Write `{}`, and put the value after the string: `writeln!(f, \"{} kg\", \
            weights[0])?;`.",
    },
    Rule {
        name: "showing-an-option",
        when: Error(|error| {
            error.says("implement `std::fmt::Display`") && error.quotes(0).referent() == Optional
        }),
        say: "`{}` cannot show an `Option`, which may be `None`. Show a plain value, such as a \
            `char` from the board. Or use `match`, with a `write!` for each case.",
    },
    Rule {
        name: "showing-an-array",
        when: Error(|error| {
            error.says("implement `std::fmt::Display`") && error.quotes(0).depth() > 0
        }),
        say: "`{}` shows one value, not a whole array. Pick out each item with its indices, and \
            give each a `{}` of its own. To look at an array while debugging, use `{:?}`.",
    },
    Rule {
        name: "number-or-space",
        when: Error(|error| {
            let families = [error.wanted.family, error.found.family];
            let is_mixed = matches!(families, [Number, Char | Text] | [Char | Text, Number]);
            let has_cases = error.says("have incompatible") || error.follows("unwrap_or (");
            is_mixed && has_cases && error.is_in_step(Step::Display)
        }),
        say: "One case gives a number and another gives text, but a value has only one type. Give \
            each case a `write!` of its own. Or show what the board holds, which is always a \
            `char`.",
    },
    Rule {
        name: "write-without-question-mark",
        when: Error(|error| {
            error.mixes(Unit, WriteResult) && error.header_has("- >") && !error.starts_with("Ok")
        }),
        say: "Writing can fail, so it gives a result. End each `write!` or `writeln!` here with \
            `?;` to pass a failure on and carry on. End the whole body with `Ok(())`.",
    },
    Rule {
        name: "text-given-back",
        when: Error(|error| error.mixes(WriteResult, Text)),
        say: "This gives back only whether writing worked, not the text. Write the text to `f`, \
            and give back what that gives: `write!(f, \"{}\", text)`.",
    },
    Rule {
        name: "no-ok-at-the-end",
        when: Error(|error| {
            error.wanted.family == WriteResult || error.has_code("E0061") && error.starts_with("Ok")
        }),
        say: "`{function}` gives back only whether writing worked. Write each piece with \
            `writeln!(f, ...)?;`, and end the body with `Ok(())`, with no `;` after it.",
    },
    Rule {
        name: "building-text",
        when: Error(|error| {
            error.computes_with(Text)
                || error.wanted.name == "&str" && error.found.family != Text && error.line_has("+")
                || error.lacks(Text, "push|append|add|push_str|concat")
        }),
        say: "To build up text, start with `let mut text = String::new();`. Add a `char` with \
            `text.push(c)`, and a string with `text.push_str(\"ab\")`. In place of `+` and `*`, \
            use `format!(\"{} kg\", weight)` and `\"ab\".repeat(3)`.",
    },
    Rule {
        name: "string-and-str",
        when: Error(|error| error.mixes(Text, Text) && !error.is_choosing_a_square()),
        say: "Text in quotes is a `&str`, and text that is built is a `String`. Where a `String` \
            is needed, add `.to_string()`. Where a `&str` is needed, put `&` before the `String`. \
            A constant's type is `&str`.",
    },
];
