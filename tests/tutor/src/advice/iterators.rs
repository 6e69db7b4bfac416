//! What a loop goes through, what `collect` builds, and the closures in between.

use super::foreign::USE_CHARS;
use super::habits::{COUNTING_LOOP, NEW_ARRAY};
use super::indices::NOT_AN_ARRAY;
use super::site::Site;
use super::types::{Kind, Type};
use super::{Advice, say};

pub fn advise(site: &Site) -> Option<Advice> {
    let (first, second) = (Type::named(site.quoted(0)), Type::named(site.quoted(1)));
    match site.code() {
        "E0277" if site.says("is not an iterator") => looped_over(site, first),
        "E0277" if site.says("cannot be built from") => collected(first, second),
        "E0277" if site.says("cannot be built directly") => say(
            "`collect` cannot build an array. Collect into a `Vec`, or make the array first and \
             fill it in a loop.",
        ),
        "E0277" if site.says("expected a `Fn") && site.follows("unwrap_or_else (") => {
            say("For a plain value, the method is `.unwrap_or(...)`, with no `_else`.")
        }
        "E0277" if site.says("expected a `Fn") => say(
            "This method needs a small function, not a value. Write its parameter between bars: \
             `|&n| n == 5`.",
        ),
        "E0308"
            if site.follows("for")
                && site.starts_with("( ... , ... ) in")
                && site.says("found `(_, _)`")
                && !site.has(site.line(), "enumerate|zip") =>
        {
            say(
                "This loop takes a pair apart, and its items are not pairs. Give it one name, or \
                 `[a, b]` if each item is an array of two. For an index with each item, write \
                 `for (i, item) in items.iter().enumerate()`.",
            )
        }
        "E0282" | "E0283"
            if site.help("giving").is_some() && site.has(site.line(), "collect (") =>
        {
            say(
                "`collect` must be told what to build. Give the variable a type: `let items: \
                 Vec<_> = ...` for a list, or `let text: String = ...` for one string.",
            )
        }
        "E0282" if site.says("`[_; 0]`") => {
            say(format!("An array cannot start empty and grow. {NEW_ARRAY}"))
        }
        "E0593" if site.says("take 1 argument") || site.says("single 2-tuple") => say(
            "Each item comes as one value. To take a pair apart, put its names in round brackets: \
             `|(a, b)|`.",
        )
        .filter(|_| site.starts_with("NAME ( | NAME ,") || site.starts_with("| NAME ,")),
        _ => None,
    }
}

fn looped_over(site: &Site, value: Type) -> Option<Advice> {
    match value.kind {
        Kind::Number => say(
            "A `for` loop needs a range, not a number. Write `0..` before the number to stop at: \
             `for i in 0..3` gives 0, 1 and 2.",
        ),
        Kind::Text => say(USE_CHARS),
        _ if site.starts_with("( VALUE , VALUE )") => say(COUNTING_LOOP),
        Kind::Tuple => say(
            "A loop cannot go through round brackets. List the values in square ones: `for n in \
             [2, 5]`.",
        ),
        _ if value.name.ends_with("EightPuzzle") => say(NOT_AN_ARRAY),
        _ if value.name.starts_with("RangeTo<") => {
            say("A loop's range needs its start too: `for i in 0..3`.")
        }
        _ if value.name == "{float}" => say("A range has two dots: `0..3`."),
        _ => None,
    }
}

fn collected(whole: Type, item: Type) -> Option<Advice> {
    match (whole.name, item.name) {
        (_, row) if row.starts_with("&[") => say("`.iter()` on the board gives whole rows. Add \
             `.flatten()` after it to get the squares."),
        ("Vec<char>", "&char") => say("`.iter()` gives references to the items. Add `.copied()` \
             before `.collect()`, or collect them into a `String`."),
        _ => None,
    }
}
