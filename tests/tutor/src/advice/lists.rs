//! An array or a `Vec` in place of one of its items, or of a list of another shape.

use super::conversions::{SINGLE_QUOTES, TO_CHAR};
use super::habits::{NEW_ARRAY, TWO_INDICES};
use super::site::Site;
use super::types::{Kind, Type};
use super::{Advice, say};

const FLAT_OR_ROWS: &str = "One of these is a flat array, and the other is an array of rows. The \
     board has brackets round each row, as in `[['a', 'b'], ['c', 'd']]`, whose type is `[[char; \
     2]; 2]`.";

pub fn advise(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    match (wanted.kind, found.kind) {
        (Kind::Char | Kind::Number, Kind::Array)
            if site.starts_with("[") && site.follows("= [") =>
        {
            say(FLAT_OR_ROWS)
        }
        (Kind::Array, Kind::Char) if site.follows("[") && site.precedes(";|,") => say(FLAT_OR_ROWS),
        (Kind::Array, Kind::Number) if site.has(site.body(), "= [ NUMBER ] [") => say(NEW_ARRAY),
        (Kind::Number, Kind::Array) if site.follows("( [") => {
            say("This is an array already. Delete the square brackets around it.")
        }
        (Kind::Number, Kind::Array) if site.follows(". .") => say(
            "A range ends at a number, as in `0..items.len()`. To go through the items \
             themselves, write `for item in items`.",
        ),
        (Kind::Array, Kind::Number) if site.says("arguments to") => say(
            "A whole array is needed here, and this is one number. Pass the array by its name, \
             with no index.",
        ),
        (Kind::Vec | Kind::Text, _) if found.is_an_iterator() => {
            say("This only goes through the items. Add `.collect()` to gather them.")
        }
        (Kind::Number, Kind::Array) | (Kind::Array, Kind::Number) => say(
            "This mixes up a whole array and one value. Pick one item with an index: `items[i]`, \
             or `grid[r][c]` for rows.",
        ),
        (Kind::Array, Kind::Text) => say(
            "An array of `char`s is not a string. Compare or fill it square by square, or use \
             another array: `['a', 'b']`.",
        ),
        (Kind::Array, Kind::Char) | (Kind::Char, Kind::Array) => say(format!(
            "This mixes up a whole row and one square. One index picks a row, and a square needs \
             two. {TWO_INDICES}"
        )),
        (Kind::Array, Kind::Vec) if wanted.depth() == found.depth() => say(
            "An array is needed here, and this is a `Vec`. An array is written without `vec!`, as \
             in `[1, 2]` or `[['x'; 4]; 2]`, and is filled by index.",
        ),
        (Kind::Vec, Kind::Array) if site.starts_with("[") => {
            say("Square brackets alone make an array. A `Vec` is written `vec![...]`.")
        }
        (Kind::Array, Kind::Array | Kind::Vec) => arrays(wanted, found),
        _ => None,
    }
}

fn arrays(wanted: Type, found: Type) -> Option<Advice> {
    match (wanted.inner().kind, found.inner().kind) {
        (Kind::Char, Kind::Text) => say(SINGLE_QUOTES),
        (Kind::Char, Kind::Number) if wanted.depth() == found.depth() => say(format!(
            "The board holds characters, such as `'5'` and `' '`, and this array holds numbers. \
             {TO_CHAR}"
        )),
        (Kind::Char, Kind::Number) => say(format!(
            "The board is 3 rows of 3 `char`s, and this is a flat list of numbers. Go square by \
             square, in a loop. {TO_CHAR}"
        )),
        _ if wanted.depth() != found.depth() => say(FLAT_OR_ROWS),
        _ => None,
    }
}
