//! A `char` in place of a number or a string, and the other way round.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::{Bool, Char, Number, Text};

pub const RULES: &[Rule] = &[
    Rule {
        name: "started-with-another-type",
        when: Misread(|spot| {
            let statement = spot.on_the_line(&["^ NAME ... = ~="])?;
            let name = spot.word(statement.start);
            let is_unlike =
                spot.mixes(Number, Char) || spot.mixes(Number, Bool) || spot.mixes(Text, Char);
            let declaration = spot.find(spot.so_far(), &format!("let mut {name}"));
            declaration.filter(|_| is_unlike && spot.follows("VALUE ="))
        }),
        say: "A variable keeps the type that it starts with, and this one is given a `{found}` \
            later. Start it with a `{found}` too, such as `'x'`, `[['x'; 4]; 2]` or `false`. Or, \
            if it starts rightly, convert the later value.",
    },
    Rule {
        name: "declared-as-another-type",
        when: Error(|spot| {
            spot.mixes(Number, Char)
                && spot.line_has("let|const ... NAME : ... =")
                && spot.follows("=|[")
        }),
        say: "This is a `char`, and the type that you declared says otherwise. Write `char` in it. \
            If you do want the number, convert with `c.to_digit(10)`, which gives an `Option`.",
    },
    Rule {
        name: "double-quotes-for-a-char",
        when: Error(|spot| {
            let is_among_text = spot.mixes(Text, Text) || spot.mixes(Text, Char);
            spot.wanted.inner() == Char && spot.found.inner() == Text
                || is_among_text && spot.is_choosing_a_square()
        }),
        say: "Double quotes and `to_string` make a string, and a square holds a `char`. Write a \
            `char` in single quotes: `' '` or `'5'`. To turn the number 5 into `'5'`, use \
            `char::from_digit(n, 10).unwrap()`.",
    },
    Rule {
        name: "digit-without-quotes",
        when: Error(|spot| {
            spot.mixes(Char, Number) && (spot.is_only("NUMBER") || spot.says("can't compare"))
        }),
        say: "The board holds characters, not numbers. Write each in single quotes, such as `'5'`, \
            and the empty square as `' '`. Or convert a square with `.to_digit(10)`.",
    },
    Rule {
        name: "quotes-round-a-number",
        when: Error(|spot| spot.wanted.family == Number && spot.is_only("CHAR|TEXT")),
        say: "In quotes this is not a number, and what it meets here is one. Write a number with \
            no quotes (in `tiles`, the empty square is 0), or make both of them `char`s.",
    },
    Rule {
        name: "number-for-a-char",
        when: Error(|spot| {
            spot.mixes(Char, Number) || spot.is("E0604") || spot.says("`char: From<")
        }),
        say: "A `char` is needed here: the number 5 becomes `'5'` with `char::from_digit(n, \
            10).unwrap()`, and a character's code, such as 53, becomes it with `code as u8 as \
            char`. The empty square is `' '`.",
    },
    Rule {
        name: "converted-already",
        when: Error(|spot| {
            spot.lacks(Number, "to_digit")
                || spot.mixes(Number, Char) && spot.follows("from_digit (")
        }),
        say: "This converts the wrong way, or needs no converting. `c.to_digit(10)` turns a `char` \
            into a number, and `char::from_digit(n, 10)` turns a number into a `char`. Each gives \
            an `Option`.",
    },
    Rule {
        name: "char-for-a-number",
        when: Error(|spot| spot.mixes(Number, Char) || spot.computes_with(Char)),
        say: "A `char` is not a number, and Rust does no sums with one. `c.to_digit(10)` turns `'5'` \
            into `Some(5)` and a space into `None`, and `.unwrap_or(0)` then takes the number out. \
            `char::from_digit(n, 10).unwrap()` turns 5 into `'5'`.",
    },
];
