//! `write!` and its format strings, and building up text.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::{Char, Maybe, Nothing, Number, Text, Written};
use common::Step;

pub const RULES: &[Rule] = &[
    Rule {
        name: "write-without-f",
        when: Misread(|spot| spot.find(spot.so_far(), "write|writeln ! ( TEXT")),
        say: "`write!` and `writeln!` need to know where to write. Give them `f` first: \
            `writeln!(f, \"{} kg\", weight)?;`.",
    },
    Rule {
        name: "print-for-write",
        when: Misread(|spot| {
            let is_the_answer =
                spot.wanted.family == Written && spot.starts_with("print|println !");
            let misuse = spot.on_the_line(&["print|println ! ( f ,", "print|println ! ... ?"]);
            misuse.or(spot.marked_if(is_the_answer))
        }),
        say: "`print!` and `println!` print to the screen, take no `f`, and give nothing back. To \
            write to `f`, use `write!(f, \"{} kg\", weight)?;`, or `writeln!` to end the line.",
    },
    Rule {
        name: "foreign-print",
        when: Error(|spot| {
            spot.is_unknown("System|print|println|printf|fprintf|puts|cout|console")
                || spot.is("E0599") && spot.follows("f .")
        }),
        say: "Rust writes text with macros, whose names end in `!`. In `fmt`, write to `f`: \
            `writeln!(f, \"{} kg\", weight)?;`. Anywhere else, print with `println!(\"{} kg\", \
            weight);`.",
    },
    Rule {
        name: "foreign-format",
        when: Error(|spot| {
            let found = spot.on_the_line(&["~( f TEXT", "TEXT %", ". format ("]);
            found.is_some()
                || spot.line_has("println ! ( f TEXT")
                || spot.says("named argument never")
        }),
        say: "Rust has no f-strings, `%`, `.format(...)` or `end=`. Write `{}` for each value, and \
            list the values after the string: `write!(f, \"{} kg\", weight)?;`. `writeln!` ends \
            the line too, and `format!` makes a `String`.",
    },
    Rule {
        name: "format-is-no-string",
        when: Error(|spot| {
            spot.says("must be a string literal") || spot.says("expected `,`, found `+`")
        }),
        say: "The text must be one string in double quotes, not a variable or pieces joined with \
            `+`. Write `{}` in it for each value, and list the values after it: `writeln!(f, \"{} \
            kg\", weight)?;`.",
    },
    Rule {
        name: "code-inside-braces",
        when: Error(|spot| spot.says("invalid format string")),
        say: "In a string, each `{` needs its `}`, and no field, index or sum can stand between \
            them. Write `{}`, and put the value after the string: `writeln!(f, \"{} kg\", \
            weights[0])?;`.",
    },
    Rule {
        name: "showing-an-option",
        when: Error(|spot| {
            spot.says("implement `std::fmt::Display`") && spot.quotes(0).referent() == Maybe
        }),
        say: "`{}` cannot show an `Option`, which may be `None`. Show a plain value, such as a \
            `char` from the board. Or use `match`, with a `write!` for each case.",
    },
    Rule {
        name: "showing-an-array",
        when: Error(|spot| {
            spot.says("implement `std::fmt::Display`") && spot.quotes(0).depth() > 0
        }),
        say: "`{}` shows one value, not a whole array. Pick out each item with its indices, and \
            give each a `{}` of its own. To look at an array while debugging, use `{:?}`.",
    },
    Rule {
        name: "number-or-space",
        when: Error(|spot| {
            let families = [spot.wanted.family, spot.found.family];
            let is_mixed = matches!(families, [Number, Char | Text] | [Char | Text, Number]);
            let has_cases = spot.says("have incompatible") || spot.follows("unwrap_or (");
            is_mixed && has_cases && spot.is_in_step(Step::Display)
        }),
        say: "One case gives a number and another gives text, but a value has only one type. Give \
            each case a `write!` of its own. Or show what the board holds, which is always a \
            `char`.",
    },
    Rule {
        name: "write-without-question-mark",
        when: Error(|spot| {
            spot.mixes(Nothing, Written) && spot.header_has("- >") && !spot.starts_with("Ok")
        }),
        say: "Writing can fail, so it gives a result. End each `write!` or `writeln!` here with \
            `?;` to pass a failure on and carry on. End the whole body with `Ok(())`.",
    },
    Rule {
        name: "text-given-back",
        when: Error(|spot| spot.mixes(Written, Text)),
        say: "This gives back only whether writing worked, not the text. Write the text to `f`, \
            and give back what that gives: `write!(f, \"{}\", text)`.",
    },
    Rule {
        name: "no-ok-at-the-end",
        when: Error(|spot| {
            spot.wanted.family == Written || spot.is("E0061") && spot.starts_with("Ok")
        }),
        say: "`{function}` gives back only whether writing worked. Write each piece with \
            `writeln!(f, ...)?;`, and end the body with `Ok(())`, with no `;` after it.",
    },
    Rule {
        name: "building-text",
        when: Error(|spot| {
            spot.computes_with(Text)
                || spot.wanted.name == "&str" && spot.found.family != Text && spot.line_has("+")
                || spot.lacks(Text, "push|append|add|push_str|concat")
        }),
        say: "To build up text, start with `let mut text = String::new();`. Add a `char` with \
            `text.push(c)`, and a string with `text.push_str(\"ab\")`. In place of `+` and `*`, \
            use `format!(\"{} kg\", weight)` and `\"ab\".repeat(3)`.",
    },
    Rule {
        name: "push-or-push-str",
        when: Error(|spot| {
            spot.mixes(Char, Text) && spot.follows(". push (")
                || spot.mixes(Text, Char) && spot.follows(". push_str (")
        }),
        say: "`push` adds one `char`, in single quotes. `push_str` adds a string, in double \
            quotes. Use the other one here.",
    },
    Rule {
        name: "string-and-str",
        when: Error(|spot| spot.mixes(Text, Text) && !spot.is_choosing_a_square()),
        say: "Text in quotes is a `&str`, and text that is built is a `String`. Where a `String` \
            is needed, add `.to_string()`. Where a `&str` is needed, put `&` before the `String`. \
            A constant's type is `&str`.",
    },
];
