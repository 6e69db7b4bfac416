//! Advice on using a `char` where a number or a string is needed, and the other way round.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::{Bool, Char, Number, Text};

pub const RULES: &[Rule] = &[
    Rule {
        name: "started-with-another-type",
        when: Misread(|error| {
            let statement = error.on_the_line(&["^ NAME ... = ~="])?;
            let name = error.word(statement.start);
            let is_unlike =
                error.mixes(Number, Char) || error.mixes(Number, Bool) || error.mixes(Text, Char);
            let declaration = error.find(error.body_so_far(), &format!("let mut {name}"));
            declaration.filter(|_| is_unlike && error.follows("VALUE ="))
        }),
        say: "A variable keeps the type that it starts with, and this one is given a `{found}` \
            later. Start it with a `{found}` too, such as `'x'`, `[['x'; 4]; 2]` or `false`. Or, \
            if it starts rightly, convert the later value.",
    },
    Rule {
        name: "declared-as-another-type",
        when: Error(|error| {
            error.mixes(Number, Char)
                && error.line_has("let|const ... NAME : ... =")
                && error.follows("=|[")
        }),
        say: "This is a `char`, and the type that you declared says otherwise. Write `char` in it. \
            If you do want the number, convert with `c.to_digit(10)`, which gives an `Option`.",
    },
    Rule {
        name: "double-quotes-for-a-char",
        when: Error(|error| {
            let is_among_text = error.mixes(Text, Text) || error.mixes(Text, Char);
            error.wanted.inner() == Char && error.found.inner() == Text
                || is_among_text && error.is_choosing_a_square()
        }),
        say: "Double quotes and `to_string` make a string, and a square holds a `char`. Write a \
            `char` in single quotes: `' '` or `'5'`. To turn the number 5 into `'5'`, use \
            `char::from_digit(n, 10).unwrap()`.",
    },
    Rule {
        name: "digit-without-quotes",
        when: Error(|error| {
            error.mixes(Char, Number) && (error.is_only("NUMBER") || error.says("can't compare"))
        }),
        say: "The board holds characters, not numbers. Write each in single quotes, such as `'5'`, \
            and the empty square as `' '`. Or convert a square with `.to_digit(10)`.",
    },
    Rule {
        name: "quotes-round-a-number",
        when: Error(|error| error.wanted.family == Number && error.is_only("CHAR|TEXT")),
        say: "In quotes this is not a number, and what it meets here is one. Write a number with \
            no quotes (in `tiles`, the empty square is 0), or make both of them `char`s.",
    },
    Rule {
        name: "number-for-a-char",
        when: Error(|error| {
            error.mixes(Char, Number) || error.has_code("E0604") || error.says("`char: From<")
        }),
        say: "A `char` is needed here: the number 5 becomes `'5'` with `char::from_digit(n, \
            10).unwrap()`, and a character's code, such as 53, becomes it with `code as u8 as \
            char`. The empty square is `' '`.",
    },
    Rule {
        name: "converted-already",
        when: Error(|error| {
            error.lacks(Number, "to_digit")
                || error.mixes(Number, Char) && error.follows("from_digit (")
        }),
        say: "This converts the wrong way, or needs no converting. `c.to_digit(10)` turns a `char` \
            into a number, and `char::from_digit(n, 10)` turns a number into a `char`. Each gives \
            an `Option`.",
    },
    Rule {
        name: "char-for-a-number",
        when: Error(|error| error.mixes(Number, Char) || error.computes_with(Char)),
        say: "A `char` is not a number, and Rust does no sums with one. `c.to_digit(10)` turns `'5'` \
            into `Some(5)` and a space into `None`, and `.unwrap_or(0)` then takes the number out. \
            `char::from_digit(n, 10).unwrap()` turns 5 into `'5'`.",
    },
];
