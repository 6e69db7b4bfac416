//! Indexing, arithmetic, casts and loops, on a value of the wrong type.

use super::conversions::{
    OPEN_THE_OPTION, SINGLE_QUOTES, TO_CHAR, TO_NUMBER, TRIED_CONVERSION, dereference,
};
use super::foreign::USE_CHARS;
use super::habits::{BUILD_A_STRUCT, COUNTING_LOOP, NEW_ARRAY, TWO_INDICES};
use super::numbers::cast;
use super::site::Site;
use super::types::{Kind, NUMBERS, Type};
use super::{Advice, origins, say};

const NOT_AN_ARRAY: &str = "The puzzle is not an array itself. Its squares are in the field \
     `self.board`.";

pub fn advise(site: &Site) -> Option<Advice> {
    let (first, second) = (Type::named(site.quoted(0)), Type::named(site.quoted(1)));
    match site.code() {
        "E0277" if site.says("cannot be indexed by") => index(site, first, second),
        "E0277" if site.says("is not an iterator") && first.kind == Kind::Number => say(
            "A `for` loop needs a range, not a number. Write `0..` before it: `for i in 0..3` \
             gives 0, 1 and 2.",
        ),
        "E0277" if site.says("is not an iterator") && site.starts_with("( VALUE , VALUE )") => {
            say(COUNTING_LOOP)
        }
        "E0277" if site.says("EightPuzzle` is not an iterator") => say(NOT_AN_ARRAY),
        "E0277" if site.says("is not an iterator") && first.kind == Kind::Text => say(USE_CHARS),
        "E0277" if site.says("cannot be built from") && second.name.starts_with("&[") => say(
            "`.iter()` on the board gives whole rows. Add `.flatten()` after it to get the \
             squares.",
        ),
        "E0277"
            if site.says("the size for values of type `[") && site.header().contains(&site.at) =>
        {
            say("An array's type includes its length, after a `;`: `[u32; 9]`.")
        }
        "E0277" if site.says("EightPuzzle: Default") => say(format!(
            "The puzzle has no default values. {BUILD_A_STRUCT}"
        )),
        "E0282" | "E0283"
            if site.help("giving").is_some() && site.has(site.line(), "collect (") =>
        {
            say(
                "`collect` must be told what to build. Give the variable a type: `let text: \
                 String = ...`, or `let items: Vec<char> = ...`.",
            )
        }
        "E0593" if site.says("take 1 argument") || site.says("single 2-tuple") => say(
            "Each item comes as one value. To take a pair apart, put its names in round brackets: \
             `|(a, b)|`.",
        )
        .filter(|_| site.starts_with("NAME ( | NAME ,") || site.starts_with("| NAME ,")),
        "E0277" if site.says("`{float}` is not an iterator") => {
            say("A range has two dots: `0..3`.")
        }
        "E0277" if site.says("`char: From<") => say(TO_CHAR),
        "E0277"
            if site.says(": From<")
                && NUMBERS.iter().any(|number| first.name.starts_with(number)) =>
        {
            say(
                "This conversion could lose a value, so Rust has no `into` or `from` for it. Use \
                 `as`: `n as usize`.",
            )
        }
        "E0277" | "E0600"
            if site.follows("empty_row|empty_column :|=") && site.starts_with("-") =>
        {
            say(
                "This field is a `usize`, which is never negative. It may start at any square, \
                 such as 0.",
            )
        }
        "E0277" | "E0308" if site.says("{float}") || site.says("floating-point") => say(
            "A number with a decimal point is another type. Use whole numbers here: `1`, not \
             `1.0`.",
        ),
        "E0277" if site.says("`usize: Neg`") => negative_index(),
        "" if site.says("negative integers cannot be used to index") => negative_index(),
        "E0369" if site.says("`==`") && second.inner().kind == Kind::Puzzle => {
            say("A whole puzzle cannot be compared. Compare its `board` field.")
        }
        "E0368" | "E0369" if site.says("cannot be applied") => arithmetic(site, second, second),
        "E0277" | "E0369" if site.error.message.starts_with("cannot ") => {
            arithmetic(site, first, second)
        }
        "E0600" if site.starts_with("!") && site.precedes("= =") => say(
            "`!` applies only to the value straight after it. For \"is not equal\", delete it and \
             write `!=`.",
        ),
        "E0600" if second.kind == Kind::Number => say(format!(
            "A `{}` is never negative. For \"no value\", an `Option` has `None`. For sums that go \
             below 0, use `i32`.",
            second.name
        )),
        "E0604" => say(format!(
            "`as char` does not give a number's digit. {TO_CHAR}"
        )),
        "E0605" if first.kind == Kind::Option => say(OPEN_THE_OPTION),
        "E0605" if first.inner().kind == Kind::Number && second.inner().kind == Kind::Char => {
            say(format!(
                "`as` cannot convert a whole array. Fill the board square by square. {TO_CHAR}"
            ))
        }
        "E0605" if first.name.starts_with('(') => say(
            "`as` converts one value at a time. Give each its own: `(a as usize, b as \
                 usize)`.",
        ),
        "E0605" if first.kind == Kind::Char && second.kind == Kind::Option => {
            say(format!("`as` cannot make an `Option`. {TO_NUMBER}"))
        }
        "E0606" if first.kind == Kind::Text && site.starts_with("TEXT") => say(SINGLE_QUOTES),
        "E0277" if site.says("expected a `Fn") && site.follows("unwrap_or_else (") => {
            say("For a plain value, the method is `.unwrap_or(...)`, with no `_else`.")
        }
        "E0277" if site.says("expected a `Fn") => say(
            "This method needs a small function, not a value. Write its parameter between bars: \
             `|&n| n == 5`.",
        ),
        "E0277"
            if site.says("the size for values of type `str`")
                && site.header().contains(&site.at) =>
        {
            say("Text that a function builds is a `String`, and text that it reads is a `&str`.")
        }
        "E0282" if site.has(site.line(), "try_into ( )") => say(TRIED_CONVERSION),
        "E0277"
            if site.says("cannot be built from")
                && (first.name, second.name) == ("Vec<char>", "&char") =>
        {
            say(
                "`.iter()` gives references to the items. Add `.copied()` before `.collect()`, or \
                 collect them into a `String`.",
            )
        }
        "E0606" if first.kind == Kind::Reference => dereference(),
        "E0608" if first.is_single() && !site.has(site.line(), "] [") => say(
            "What stands before this index is a single value, not an array. A row's number is not \
             the row: the squares are in `self.board`, at two indices.",
        ),
        "E0608" if first.is_single() => say(format!(
            "There is one index too many: what stands before it is a single `{}`. An array of \
             rows takes two. One whose type is a flat list, as that of `tiles` is, takes one.",
            first.name
        )),
        "E0608" if first.name.trim_start_matches('&').starts_with('(') => say(
            "A pair is not indexed with brackets. Write `pair.0` and `pair.1`, or take it apart: \
             `let (a, b) = pair;`.",
        ),
        "E0608" if first.inner().kind == Kind::Puzzle => say(NOT_AN_ARRAY),
        "E0614" if site.follows("VALUE *") => {
            say("Rust has no `**`. Multiply, or write `n.pow(2)`.")
        }
        "E0614" => say("This is a plain value, not a reference. Delete the `*` before it."),
        "E0689" => say(
            "Rust cannot tell yet which kind of number this is. Say so where it starts: `let n: \
             i32 = 0;`, or `for i in 0..3_i32`.",
        ),
        "unconditional_panic" if site.says("index out of bounds") => say(
            "This index is past the end. Indices count from 0, so an array of 3 has only 0, 1 and \
             2, and `tiles` ends at 8.",
        ),
        "E0308" | "E0277" if !site.says("cannot ") => origins::advise(site),
        _ => None,
    }
}

fn negative_index() -> Option<Advice> {
    say(
        "An index is a `usize`, which is never negative, and Rust does not count from the end. \
         The last of three is `[2]`. Do sums that may go below 0 with `i32`, and convert \
         afterwards with `as usize`.",
    )
}

fn index(site: &Site, indexed: Type, index: Type) -> Option<Advice> {
    let is_an_item = matches!(index.kind, Kind::Char | Kind::Array)
        || index.name.starts_with("&[")
        || site.follows("tiles [")
            && site.has(site.body(), &format!("for {} in tiles {{", site.quote()));
    match index.kind {
        // Square brackets with no array before them are the slip, whatever is in them.
        _ if site.has(site.line(), "(|if [ ... ] [") => None,
        _ if is_an_item => say(
            "This is an item of an array, not its index. `for x in items` gives the items \
             themselves. To get the indices, write `for i in 0..3`.",
        ),
        _ if indexed.kind == Kind::Text => say(
            "A string cannot be indexed. Use an array of `char`, or get one character with \
             `text.chars().nth(i)`.",
        ),
        Kind::Number if site.ends_with("as TYPE") => {
            say("An index must be a `usize`. Change this cast to `as usize`.")
        }
        Kind::Number => say(format!(
            "An index must be a `usize`, and this is of type `{}`. Convert each index with `as \
             usize`: `[{}]`.{}",
            index.name,
            cast(site, "usize"),
            if index.name.starts_with('i') {
                " Check first that it is not negative."
            } else {
                ""
            },
        )),
        Kind::Reference if index.inner().kind == Kind::Number => say(
            "An index must be a `usize`, and this is a reference to a number. Write `[*n as \
             usize]`.",
        ),
        _ if index.name.starts_with('(') => say(TWO_INDICES),
        _ if index.name.starts_with("Result<") || index.kind == Kind::Option => say(
            "An index must be a plain `usize`, and this one is still wrapped up. Check the range \
             with an `if`, and then convert with `as usize`.",
        ),
        _ => None,
    }
}

fn arithmetic(site: &Site, first: Type, second: Type) -> Option<Advice> {
    let has = |kind| first.kind == kind || second.kind == kind;
    if has(Kind::Reference) && first.inner().kind == Kind::Number {
        dereference()
    } else if has(Kind::Text) && site.starts_with("*") {
        say("Rust cannot multiply a string. Write it out in full, or use `\"ab\".repeat(3)`.")
    } else if has(Kind::Text) {
        say(
            "Rust cannot join these with `+`. Put values into text with `{}`: `format!(\"{} kg\", \
             weight)`. To build text up, start from `String::new()` and use `push` or `push_str`.",
        )
    } else if has(Kind::Option) {
        say(OPEN_THE_OPTION)
    } else if has(Kind::Char) {
        say(
            "Rust does no arithmetic on a `char`. Count with numbers, and convert: \
             `c.to_digit(10)` turns `'5'` into `Some(5)`, and `char::from_digit(n, 10)` turns 5 \
             into `Some('5')`.",
        )
    } else if has(Kind::Bool) {
        say("`true` and `false` are not numbers in Rust. Join conditions with `||` or `&&`.")
    } else if has(Kind::Array) && site.starts_with("*") {
        say(NEW_ARRAY)
    } else if first.kind == Kind::Number && second.kind == Kind::Number {
        say(format!(
            "Rust never mixes `{}` and `{}` in one sum. Convert one with `as`, so that both have \
             the same type.",
            first.name, second.name
        ))
    } else {
        None
    }
}
