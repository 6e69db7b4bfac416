//! Numbers, characters, strings, arrays and `Option`, where one stands in place of another.

use super::habits::{IN_A_RANGE, NEW_ARRAY, OR_ELSE, TWO_INDICES};
use super::numbers::{self, cast};
use super::site::Site;
use super::types::{Kind, Type};
use super::{Advice, mix_ups, references, say};
use common::Step;

pub const TO_CHAR: &str = "To turn the number 5 into the `char` `'5'`, use `char::from_digit(n, \
     10)`. That gives an `Option`, so add `.unwrap()`.";
pub const TO_NUMBER: &str = "To turn the `char` `'5'` into a number, use `c.to_digit(10)`. That \
     gives an `Option`: `Some(5)`, or `None` for a space.";
const QUOTE_THE_DIGITS: &str = "The board holds characters, not numbers. Write each in single \
     quotes, such as `'5'`, and the empty square as `' '`.";
pub const SINGLE_QUOTES: &str = "Double quotes make a string, and a square holds a `char`. Write \
     a `char` in single quotes: `' '` or `'5'`.";
pub const OPEN_THE_OPTION: &str = "This is an `Option`, which may be `None`. Compare it with \
     `Some(...)`, or take the value out first: `.unwrap_or(0)` gives 0 for `None`, and \
     `.unwrap()` panics on it.";
pub const ASK_THE_OPTION: &str = "An `Option` is not true or false. Ask it `.is_some()` or \
     `.is_none()`, or compare it with `Some(...)`.";
pub const TRIED_CONVERSION: &str = "`try_into` and `try_from` give a `Result`, not a plain \
     number. Check the range with an `if`, and then convert with `as`, as in `n as usize`.";
pub const EMPTY_IS_A_METHOD: &str = "`empty` is a method that answers `true` or `false` about a \
     square, not what the square holds. The empty square holds a space: `' '`.";
const NOT_OK: &str = "An `Option` is `Some(...)` or `None`. Write those in place of `Ok` and \
     `Err`.";
const FLAT_OR_ROWS: &str = "One of these is a flat array, and the other is an array of rows. The \
     board has brackets round each row, as in `[['a', 'b'], ['c', 'd']]`, whose type is `[[char; \
     2]; 2]`.";

pub fn advise(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    let is_literal = site.marked().len() == 1 && site.starts_with("NUMBER|CHAR|TEXT");
    let is_an_operator = site.says("can't compare");
    if site.help("comma with a semicolon").is_some() {
        return say(NEW_ARRAY);
    }
    if let Some(advice) = mix_ups::advise(site, wanted, found) {
        return Some(advice);
    }
    // In a pattern, what is marked is usually right, and the value that it meets is not.
    let is_a_pattern =
        site.says("this expression has type") && !is_literal && !site.starts_with("CHAR|NUMBER");
    match (wanted.kind, found.kind) {
        (Kind::Char, Kind::Option) if is_a_pattern => say(
            "`Some` and `None` match an `Option`, and the value being matched is a `char`. Match \
             plain characters, such as `' '`. Or match on `c.to_digit(10)`, which gives `Some(5)` \
             for `'5'`, and `None` for a space.",
        ),
        (_, Kind::Option) if is_a_pattern && wanted.name.starts_with("Result<") => say(
            "The value being matched is a `Result`, whose cases are `Ok(n)` and `Err(_)`. Write \
             those in place of `Some` and `None`.",
        ),
        (Kind::Array, Kind::Tuple) => say(
            "Round brackets make a tuple, and this must match an array. Use square brackets: `[a, \
             b]`.",
        ),
        (Kind::Option, _) if is_a_pattern && site.starts_with("Ok|Err") => say(NOT_OK),
        _ if is_a_pattern => None,
        (Kind::Option, Kind::Number) | (Kind::Number, Kind::Option) if is_an_operator => say(
            "One side holds an `Option`, and the other a plain number. Write the number as \
             `Some(5)`, or take the value out of the `Option` with `.unwrap_or(0)`.",
        ),
        (Kind::Option, _) | (Kind::Number, Kind::Number) if is_an_operator => None,
        (Kind::Reference, _) if site.follows(". append (") => {
            say("`append` joins two lists. To add one item to a `Vec`, use `push`.")
        }
        (Kind::Char | Kind::Number, Kind::Array)
            if site.starts_with("[") && site.follows("= [") =>
        {
            say(FLAT_OR_ROWS)
        }
        (Kind::Array, Kind::Char) if site.follows("[") && site.precedes(";|,") => say(FLAT_OR_ROWS),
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
        (Kind::Number, Kind::Number) => numbers::advise(site, wanted.name, found.name),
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
        (Kind::Char, Kind::Option) if site.starts_with("None") => {
            say("A square is a `char`, never `None`. The empty square holds a space: `' '`.")
        }
        (Kind::Char, Kind::Option)
            if site.starts_with("Some (") && found.inner().kind == Kind::Number =>
        {
            say(format!(
                "This is an `Option` of a number, and what it meets is a `char`. {TO_NUMBER}"
            ))
        }
        (Kind::Char, Kind::Option) if site.starts_with("Some (") => say(
            "A plain `char` is needed here, not an `Option`. Delete the `Some(` and `)` around \
             it.",
        ),
        (Kind::Char, Kind::Option) if found.inner().kind == Kind::Char => say(
            "This gives an `Option<char>`, such as `Some('5')`, and a plain `char` is needed. Add \
             `.unwrap()` to take it out.",
        ),
        (Kind::Char, Kind::Option) => say("A square holds a `char`, and this is an `Option` of a \
             number. Use the `char` itself, from the board, with no conversion."),
        (Kind::Number, Kind::Option) if site.starts_with("Some (") => say(
            "A plain number is needed here, not an `Option`. Delete the `Some(` and `)` around \
             it.",
        ),
        (Kind::Char, Kind::Bool) if site.starts_with("self . empty (") => say(EMPTY_IS_A_METHOD),
        (Kind::Number, Kind::Char) if site.follows("[ NUMBER ;") => say(NEW_ARRAY),
        (Kind::Array, Kind::Number) if site.has(site.body(), "= [ NUMBER ] [") => say(NEW_ARRAY),
        (Kind::Number, Kind::Array) if site.follows("( [") => {
            say("This is an array already. Delete the square brackets around it.")
        }
        (Kind::Number, Kind::Array) if site.follows(". .") => say(
            "A range ends at a number, as in `0..items.len()`. To go through the items \
             themselves, write `for item in items`.",
        ),
        (Kind::Number, _) if found.name.starts_with("Range") && site.follows("=|! =") => {
            say(IN_A_RANGE)
        }
        (Kind::Array, Kind::Number) if site.says("arguments to") => say(
            "A whole array is needed here, and this is one number. Pass the array by its name, \
             with no index.",
        ),
        (Kind::Vec | Kind::Text, _) if found.is_an_iterator() => {
            say("This only goes through the items. Add `.collect()` to gather them.")
        }
        (Kind::Option, _)
            if found.name.starts_with("Result<u32") && !site.starts_with("Ok|Err") =>
        {
            say("This is a `Result`, not an `Option`. Add `.ok()` to make it one.")
        }
        (Kind::Number, Kind::Array) | (Kind::Array, Kind::Number) => say(
            "This mixes up a whole array and one value. Pick one item with an index: `items[i]`, \
             or `grid[r][c]` for rows.",
        ),
        (Kind::Array, Kind::Text) => say(
            "An array of `char`s is not a string. Compare or fill it square by square, or use \
             another array: `['a', 'b']`.",
        ),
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
        (Kind::Number, Kind::Option) if site.follows("Some (") => {
            say("This is an `Option` already. Delete the `Some(` and `)` around it.")
        }
        (Kind::Number, Kind::Option) if site.starts_with("None") => say(
            "A plain number is needed here, and is never `None`. Write a number: 0 is the empty \
             square in `tiles`, and will do to start a field.",
        ),
        (Kind::Number, Kind::Option) => say(OPEN_THE_OPTION),
        (Kind::Option, _) => option(site, wanted, found),
        (Kind::Bool, Kind::Number) if site.follows(". .") || site.follows(". . =") => {
            say(IN_A_RANGE)
        }
        (Kind::Bool, _) if site.has(site.line(), "^ self . NAME = ... & & self . NAME = ~=") => {
            say(
                "`&&` joins conditions, not statements. Give each assignment a line of its own, \
                 and end it with `;`.",
            )
        }
        (Kind::Bool, Kind::Option) if site.precedes("| | NUMBER|CHAR ;|)") => say(OR_ELSE),
        (Kind::Bool, Kind::Option) if site.starts_with("None") => {
            say("A `bool` is needed here, and is never `None`. For \"no\", write `false`.")
        }
        (Kind::Bool, Kind::Option) => say(ASK_THE_OPTION),
        (Kind::Bool, Kind::Number | Kind::Char | Kind::Text) if site.follows(") =|! =") => say(
            "The call on the left gives `true` or `false` already. Use it as the condition by \
             itself, and delete this comparison.",
        ),
        (Kind::Bool, Kind::Number | Kind::Char)
            if site.follows("| |")
                || site.follows("& &")
                || site.precedes("| |")
                || site.precedes("& &") =>
        {
            say("Each side of `||` or `&&` must be a whole comparison: `n == 1 || n == 2`.")
        }
        (Kind::Bool, Kind::Number) if site.has(site.marked(), "! ~=") => say(
            "`!` does not turn a number into `true` or `false`. To test for 0, delete it and \
             compare: `n == 0`.",
        ),
        (Kind::Bool, Kind::Number | Kind::Char | Kind::Text) => say(
            "A `bool` is needed here, and Rust never takes a number or text for one. Write `true` \
             or `false`, or a comparison such as `n != 0`.",
        ),
        (Kind::Text, Kind::Reference)
            if found.inner().kind == Kind::Char && site.follows("+ =") =>
        {
            say("`+=` adds a string, and this refers to one `char`. Add it with `text.push(*c)`.")
        }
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
        (Kind::Array, Kind::Char) | (Kind::Char, Kind::Array) => say(format!(
            "This mixes up a whole row and one square. One index picks a row, and a square needs \
             two. {TWO_INDICES}"
        )),
        (Kind::Array, Kind::Vec) if wanted.depth() == found.depth() => say(
            "An array is needed here, and this is a `Vec`. An array is written without `vec!`, as \
             in `[1, 2]` or `[['x'; 4]; 2]`, and is filled by index.",
        ),
        (Kind::Array, Kind::Array | Kind::Vec) => arrays(wanted, found),
        (Kind::Reference, _) | (_, Kind::Reference) => references::advise(site, wanted, found),
        _ => None,
    }
}

/// Making both cases numbers would compile, but no number is drawn as a space.
fn is_a_case_to_draw(site: &Site) -> bool {
    site.step() == Some(Step::Display)
        && (site.says("have incompatible types") || site.follows("unwrap_or ("))
}

fn option(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    let holds = wanted.inner();
    let is_a_literal = site.marked().len() == 1 && site.starts_with("false|CHAR|TEXT|0");
    let means_no_tile = is_a_literal || site.starts_with("- NUMBER");
    say(match found.kind {
        _ if found.name.starts_with("Option<Option<") => {
            "This is an `Option` inside another. Delete a `Some(...)` around it, or write \
             `and_then` in place of `map`."
                .into()
        }
        _ if means_no_tile && holds.kind == Kind::Number => {
            "An `Option<u32>` is needed here. For no tile, write `None`. For a number, write it \
             in `Some`, with no quotes: `Some(5)`."
                .into()
        }
        Kind::Char | Kind::Option
            if holds.kind == Kind::Number && found.inner().kind == Kind::Char =>
        {
            format!("An `Option` of a number is needed here, not of a `char`. {TO_NUMBER}")
        }
        _ if site.ends_with("?") && found.name == holds.name => {
            "An `Option` is needed here, and `?` has taken the value out of one. Delete the `?`."
                .into()
        }
        _ if site.starts_with("Ok|Err (") => NOT_OK.into(),
        _ if site.ends_with(". unwrap ( )") && found.name == holds.name => {
            "An `Option` is needed here, and `.unwrap()` has taken the value out of one. Delete \
             the `.unwrap()`."
                .into()
        }
        Kind::Option
            if holds.kind == Kind::Number
                && found.inner().kind == Kind::Number
                && !found.name.contains('&') =>
        {
            format!(
                "This is an `{}`, and an `{}` is needed. Make the number inside it a `{}`, such \
                 as with `as`.",
                found.name, wanted.name, holds.name
            )
        }
        _ if site.starts_with("Some (") => return None,
        Kind::Tuple if wanted.name.starts_with("Option<(") => {
            "An `Option` is needed here. Write `None` for no value, and `Some((a, b))` for a pair."
                .into()
        }
        kind if kind == holds.kind && (kind == Kind::Number || found.name == holds.name) => {
            format!(
                "An `Option` is needed here, and this is a plain value. Wrap it in `Some`: \
                 `Some({})`.",
                match found.name == holds.name || found.name.contains("integer") {
                    true => site.quote(),
                    false => cast(site, holds.name),
                }
            )
        }
        _ => return None,
    })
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
