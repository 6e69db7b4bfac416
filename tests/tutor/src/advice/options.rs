//! An `Option` in place of a plain value, or a plain value in place of one.

use super::conversions::TO_NUMBER;
use super::numbers::cast;
use super::site::Site;
use super::types::{Kind, Type};
use super::{Advice, say};

pub const OPEN_THE_OPTION: &str = "This is an `Option`, which may be `None`. Compare it with \
     `Some(...)`, or take the value out first: `.unwrap_or(0)` gives 0 for `None`, and \
     `.unwrap()` panics on it.";
const NOT_OK: &str = "An `Option` is `Some(...)` or `None`. Write those in place of `Ok` and \
     `Err`.";

pub fn advise(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    let is_an_operator = site.says("can't compare");
    match (wanted.kind, found.kind) {
        (Kind::Option, Kind::Number) | (Kind::Number, Kind::Option) if is_an_operator => say(
            "One side holds an `Option`, and the other a plain number. Write the number as \
             `Some(5)`, or take the value out of the `Option` with `.unwrap_or(0)`.",
        ),
        (Kind::Option, _) if is_an_operator => None,
        (Kind::Char | Kind::Number, Kind::Option)
            if found.name.starts_with("Option<&") && site.has(site.marked(), ". get (") =>
        {
            say(
                "`get` gives an `Option`, which holds only a reference to the item. For the item \
                 itself, use square brackets: `items[i]`.",
            )
        }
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
        (Kind::Option, _)
            if found.name.starts_with("Result<u32") && !site.starts_with("Ok|Err") =>
        {
            say("This is a `Result`, not an `Option`. Add `.ok()` to make it one.")
        }
        (Kind::Number, Kind::Option) if site.follows("Some (") => {
            say("This is an `Option` already. Delete the `Some(` and `)` around it.")
        }
        (Kind::Number, Kind::Option) if site.starts_with("None") => say(
            "A plain number is needed here, and is never `None`. Write a number: 0 is the empty \
             square in `tiles`, and will do to start a field.",
        ),
        (Kind::Number, Kind::Option) => say(OPEN_THE_OPTION),
        (Kind::Option, _) => not_an_option(site, wanted, found),
        _ => None,
    }
}

/// In a pattern, what is marked is usually right, and the value that it meets is not.
pub fn in_a_pattern(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    match (wanted.kind, found.kind) {
        (Kind::Char, Kind::Option) => say(
            "`Some` and `None` match an `Option`, and the value being matched is a `char`. Match \
             plain characters, such as `' '`. Or match on `c.to_digit(10)`, which gives `Some(5)` \
             for `'5'`, and `None` for a space.",
        ),
        (_, Kind::Option) if wanted.name.starts_with("Result<") => say(
            "The value being matched is a `Result`, whose cases are `Ok(n)` and `Err(_)`. Write \
             those in place of `Some` and `None`.",
        ),
        (Kind::Option, _) if site.starts_with("Ok|Err") => say(NOT_OK),
        _ => None,
    }
}

fn not_an_option(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    let holds = wanted.inner();
    let is_a_literal = site.marked().len() == 1 && site.starts_with("false|CHAR|TEXT|0");
    let means_no_tile = is_a_literal || site.starts_with("- NUMBER");
    let is_what_it_holds = found.name == holds.name || holds.name == "_" && found.is_single();
    say(match found.kind {
        _ if found.name.starts_with("Option<Option<") => {
            "This is an `Option` inside another. Delete a `Some(...)` around it, or write \
             `and_then` in place of `map`."
                .into()
        }
        _ if means_no_tile && holds.kind == Kind::Number => {
            format!(
                "An `{}` is needed here. For no number, as for the empty square, write `None`. \
                 For a number, write it in `Some`, with no quotes: `Some(5)`.",
                wanted.name
            )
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
        kind if is_what_it_holds || kind == Kind::Number && holds.kind == Kind::Number => {
            format!(
                "An `Option` is needed here, and this is a plain value. Wrap it in `Some`: \
                 `Some({})`.",
                match is_what_it_holds || found.name.contains("integer") {
                    true => site.quote(),
                    false => cast(site, holds.name),
                }
            )
        }
        _ => return None,
    })
}
