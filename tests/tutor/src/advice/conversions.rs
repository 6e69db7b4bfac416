//! One type in place of another. Numbers, characters and strings are dealt with here.

use super::habits::{IN_A_RANGE, NEW_ARRAY};
use super::site::Site;
use super::types::{Kind, Type};
use super::{Advice, ampersands, conditions, lists, mix_ups, numbers, options, say};
use common::Step;

pub const TO_CHAR: &str = "To turn the number 5 into the `char` `'5'`, use `char::from_digit(n, \
     10)`. That gives an `Option`, so add `.unwrap()`.";
pub const TO_NUMBER: &str = "To turn the `char` `'5'` into a number, use `c.to_digit(10)`. That \
     gives an `Option`: `Some(5)`, or `None` for a space.";
const QUOTE_THE_DIGITS: &str = "The board holds characters, not numbers. Write each in single \
     quotes, such as `'5'`, and the empty square as `' '`.";
pub const SINGLE_QUOTES: &str = "Double quotes make a string, and a square holds a `char`. Write \
     a `char` in single quotes: `' '` or `'5'`.";
pub const TRIED_CONVERSION: &str = "`try_into` and `try_from` give a `Result`, not a plain \
     number. Check the range with an `if`, and then convert with `as`, as in `n as usize`.";
pub const EMPTY_IS_A_METHOD: &str = "`empty` is a method that answers `true` or `false` about a \
     square, not what the square holds. The empty square holds a space: `' '`.";

pub fn advise(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    if site.help("comma with a semicolon").is_some() {
        return say(NEW_ARRAY);
    }
    if let Some(advice) = mix_ups::advise(site, wanted, found) {
        return Some(advice);
    }
    let is_a_pattern = site.matched().is_some() && !site.starts_with("CHAR|NUMBER|TEXT");
    match (wanted.kind, found.kind) {
        (Kind::Array, Kind::Tuple) => say(
            "Round brackets make a tuple, and this must match an array. Use square brackets: `[a, \
             b]`.",
        ),
        _ if is_a_pattern => options::in_a_pattern(site, wanted, found),
        (Kind::Option, _) => options::advise(site, wanted, found),
        (Kind::Reference, _) | (_, Kind::Reference) => ampersands::advise(site, wanted, found),
        (Kind::Bool, _) => conditions::advise(site, found.kind),
        (_, Kind::Option) => options::advise(site, wanted, found),
        (Kind::Array | Kind::Vec, _) | (_, Kind::Array) => lists::advise(site, wanted, found),
        _ if found.is_an_iterator() => lists::advise(site, wanted, found),
        _ => plain_values(site, wanted, found),
    }
}

fn plain_values(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    let is_literal = site.marked().len() == 1 && site.starts_with("NUMBER|CHAR|TEXT");
    let is_an_operator = site.says("can't compare");
    match (wanted.kind, found.kind) {
        (Kind::Number, _)
            if found.name.starts_with("Result<")
                && site.has(site.marked(), "try_into|try_from") =>
        {
            say(TRIED_CONVERSION)
        }
        (Kind::Number, Kind::Char | Kind::Text) | (Kind::Char | Kind::Text, Kind::Number)
            if is_a_case_to_draw(site) =>
        {
            say(
                "One case gives a number and another gives text, but a value has only one type. \
                 Give each case a `write!` of its own. Or show what the board holds, which is \
                 always a `char`.",
            )
        }
        (Kind::Number, Kind::Number) if !is_an_operator => {
            numbers::advise(site, wanted.name, found.name)
        }
        (Kind::Char, Kind::Text) if site.follows(". push (") => {
            say("`push` adds one `char`, in single quotes. To add a string, use `push_str`.")
        }
        (Kind::Char, Kind::Text) if site.has(site.line(), "TEXT") && found.name == "&str" => {
            say(SINGLE_QUOTES)
        }
        (Kind::Char, Kind::Text) if found.name == "&str" => say(
            "This is a string, and a `char` is needed here. A string has the type `&str` and \
             double quotes. A `char` has single quotes: `' '` or `'5'`.",
        ),
        (Kind::Char, Kind::Text) => say(format!(
            "A square holds one `char`, not a string. If the value starts as a `char`, keep it \
             one. {TO_CHAR}"
        )),
        (Kind::Char, Kind::Number) if site.starts_with("CHAR") && is_literal => {
            say("With a `b` before it, this is a byte, not a `char`. Delete the `b`.")
        }
        (Kind::Char, Kind::Number) if is_literal => say(QUOTE_THE_DIGITS),
        (Kind::Char, Kind::Number) if is_an_operator || site.is_assigned_in_a_pair() => say(
            format!("{QUOTE_THE_DIGITS} Or convert a square with `.to_digit(10)`."),
        ),
        (Kind::Char, Kind::Number) => say(format!(
            "A `char` is needed here, and this is a number. {TO_CHAR}"
        )),
        (Kind::Char, Kind::Bool) if site.starts_with("self . empty (") => say(EMPTY_IS_A_METHOD),
        (Kind::Number, Kind::Char) if site.follows("[ NUMBER ;") => say(NEW_ARRAY),
        (Kind::Number, _) if found.name.starts_with("Range") && site.follows("=|! =") => {
            say(IN_A_RANGE)
        }
        (Kind::Text, Kind::Number) => say(
            "A string is needed here, and this is a number. Turn it into text with \
             `n.to_string()`.",
        ),
        (Kind::Number, Kind::Char) if is_literal && site.follows(",") && site.precedes(",|]") => {
            say(QUOTE_THE_DIGITS)
        }
        (Kind::Number, Kind::Char | Kind::Text) if is_literal => say(
            "In quotes this is not a number, and what it meets here is one. Write a number with \
             no quotes (in `tiles`, the empty square is 0), or make both of them `char`s.",
        ),
        (Kind::Number, Kind::Text) => say(format!(
            "A number is needed here, not a string. Keep it a number, or start from the `char`. \
             {TO_NUMBER}"
        )),
        (Kind::Number, Kind::Char) if site.ends_with("as char") => {
            say("A number is needed here. Delete the `as char`.")
        }
        (Kind::Number, Kind::Char) if site.follows("from_digit (") => say(format!(
            "`from_digit` makes a `char`, and this is one already. If you want the `char`, delete \
             the call. {TO_NUMBER}"
        )),
        (Kind::Number, Kind::Char) if site.follows("Some (") => say(format!(
            "This is a `char`, not a number. {TO_NUMBER} So it needs no `Some(...)` around it."
        )),
        (Kind::Number, Kind::Char) => say(format!(
            "A number is needed here, and this is a `char`. {TO_NUMBER}"
        )),
        (Kind::Text, Kind::Char) => say("A string is needed here, and this is one `char`. Add it \
             to a `String` with `text.push(c)`, or convert it with `.to_string()`. If both should \
             be `char`s, write the other in single quotes."),
        (Kind::Text, Kind::Text) if wanted.name == "String" => say(
            "Text in quotes is a `&str`, and a `String` is needed here. Add `.to_string()` after \
             it.",
        ),
        (Kind::Text, Kind::Text) => {
            say("This is a `String`, and a `&str` is needed here. Put `&` before it.")
        }
        _ => None,
    }
}

/// Making both cases numbers would compile, but no number is drawn as a space.
fn is_a_case_to_draw(site: &Site) -> bool {
    site.step() == Some(Step::Display)
        && (site.says("have incompatible types") || site.follows("unwrap_or ("))
}
