//! What stands in square brackets, and what stands before them.

use super::habits::TWO_INDICES;
use super::numbers::cast;
use super::site::Site;
use super::types::{Kind, Type};
use super::{Advice, say, say_either};

pub const NOT_AN_ARRAY: &str = "The puzzle is not an array itself. Reach its fields with a dot: \
     the squares are in `self.board`.";
const NEGATIVE_INDEX: &str = "An index is a `usize`, which is never negative, and Rust does not \
     count from the end. The last of three is `[2]`. Do sums that may go below 0 with `i32`, and \
     convert afterwards with `as usize`.";

pub fn advise(site: &Site) -> Option<Advice> {
    let (first, second) = (Type::named(site.quoted(0)), Type::named(site.quoted(1)));
    match site.code() {
        "E0277" if site.says("cannot be indexed by") => index(site, first, second),
        "E0277"
            if site.says("`usize: Neg`")
                && site
                    .open_bracket()
                    .is_some_and(|bracket| site.word(bracket) == "[") =>
        {
            say(NEGATIVE_INDEX)
        }
        "" if site.says("negative integers cannot be used to index") => say(NEGATIVE_INDEX),
        "E0608" => not_an_array(site, first),
        "unconditional_panic" if site.says("index out of bounds") && !site.starts_with("[") => say(
            "This index is past the end. Indices count from 0, so an array of 3 has only 0, 1 and \
             2, and `tiles` ends at 8.",
        ),
        _ => None,
    }
}

fn not_an_array(site: &Site, indexed: Type) -> Option<Advice> {
    if indexed.is_single() && !site.has(site.line(), "] [") {
        say(
            "What stands before this index is a single value, not an array. A row's number is not \
             the row: the squares are in `self.board`, at two indices: `grid[r][c]`.",
        )
    } else if indexed.is_single() {
        say(format!(
            "There is one index too many: what stands before it is a single `{}`. An array of \
             rows takes two. One whose type is a flat list, as that of `tiles` is, takes one.",
            indexed.name
        ))
    } else if indexed.referent().kind == Kind::Tuple {
        say_either(
            "A pair is not indexed with brackets. Write `pair.0` and `pair.1`, or take it apart: \
             `let (a, b) = pair;`.",
            "For a list to index, make it with square brackets.",
        )
    } else {
        say(NOT_AN_ARRAY).filter(|_| indexed.inner().kind == Kind::Puzzle)
    }
}

fn index(site: &Site, indexed: Type, index: Type) -> Option<Advice> {
    let is_a_tile = |name| site.has(site.body(), &format!("for {} in tiles {{", site.word(name)));
    // A tile's number may well be meant as an index into a table of symbols.
    let is_by_position = site.follows("tiles [") || indexed.depth() == 2;
    let is_an_item = matches!(index.kind, Kind::Char | Kind::Array)
        || index.name.starts_with("&[")
        || is_by_position && site.first_marked().any(is_a_tile);
    match index.kind {
        // Square brackets with no array before them are the slip, whatever is in them.
        _ if site.has(site.line(), "(|if [ ... ] [") => None,
        _ if is_an_item => say(
            "This is an item of an array, not its index. `for x in items` gives the items \
             themselves. To get the indices, write `for i in 0..3`.",
        ),
        _ if indexed.kind == Kind::Text => say_either(
            "A string cannot be indexed. Get one character with `text.chars().nth(i)`.",
            "Or use an array of `char` instead.",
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
        Kind::Tuple => say(TWO_INDICES),
        _ if index.name.starts_with("Result<") || index.kind == Kind::Option => say(
            "An index must be a plain `usize`, and this one is still wrapped up. Check the range \
             with an `if`, and then convert with `as usize`.",
        ),
        _ => None,
    }
}
