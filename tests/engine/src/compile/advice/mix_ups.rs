//! Mismatched types where converting the marked value would compile, but is not what was meant.

use super::conversions::TO_NUMBER;
use super::numbers::cast;
use super::site::Site;
use super::types::{Kind, Type};
use super::{Advice, say, say_at};
use common::Step;

pub const BACKWARDS: &str = "`=` stores what is on its right in what is on its left. To change a \
     field, put it on the left, and convert an `i32` with `as usize`.";
const POSITIONS: &str = "row|column|empty_row|empty_column";
const OR_A_NUMBER: &str = "If you do want a number, convert the `char` with `.to_digit(10)`.";

pub fn advise(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    position_for_square(site, wanted.kind, found.kind)
        .or_else(|| code_for_digit(site, wanted.kind))
        .or_else(|| match (wanted.kind, found.kind) {
            (Kind::Number | Kind::Text, Kind::Char) => no_place_for_a_char(site, wanted.kind),
            (Kind::Number, Kind::Number) if wanted.name == "i32" => stored_as_i32(site, found.name),
            _ => None,
        })
}

fn position_for_square(site: &Site, wanted: Kind, found: Kind) -> Option<Advice> {
    let is_mixed_up = match (wanted, found) {
        (Kind::Number, Kind::Char) => {
            site.follows(&format!("{POSITIONS} =")) || site.follows(&format!("{POSITIONS} =|! ="))
        }
        (Kind::Char, Kind::Number) => site.follows("=") && site.ends_with(POSITIONS),
        _ => false,
    };
    say(
        "This mixes up where a square is and what it holds. A row or a column is only a position. \
         The `char` in a square is in `self.board`, at two such indices.",
    )
    .filter(|_| is_mixed_up)
}

fn code_for_digit(site: &Site, wanted: Kind) -> Option<Advice> {
    let is_the_answer =
        site.step() == Some(Step::GetTile) && (wanted == Kind::Option || site.follows("Some ("));
    let is_still_a_char =
        site.has(site.body(), "board") && !site.has(site.body(), "to_digit|'0'|b'0'|48");
    say(format!(
        "`as` gives a character's code: `'5' as u32` is 53. {TO_NUMBER}"
    ))
    .filter(|_| is_the_answer && is_still_a_char && site.ends_with("as TYPE"))
}

fn no_place_for_a_char(site: &Site, wanted: Kind) -> Option<Advice> {
    if let Some(typed) = site.find(site.line(), "let ... NAME : ... =")
        && typed.end <= site.at
        && !site.has(typed.clone(), "char")
        && !site.has(typed.end..site.at, "(|;")
    {
        return say(format!(
            "This is a `char`, and the type after the `:` says otherwise. Delete the `:` and the \
             type, and Rust works it out. {OR_A_NUMBER}"
        ));
    }
    let name = stored_in(site)?;
    if name == "tiles" {
        return say(
            "`tiles` holds numbers, so it cannot take a `char`. Leave it as it is, and store each \
             `char` in a square of the board.",
        );
    }
    let declaration = site.find(site.body(), &format!("let mut {name}"))?;
    let cause = |holds| {
        format!(
            "`{name}` starts out with {holds}, so it cannot take a `char` later. Start it with a \
             `char`, in single quotes: `'x'`, or `[['x'; 4]; 2]` for rows."
        )
    };
    let words = match wanted {
        Kind::Number => format!("{} {OR_A_NUMBER}", cause("numbers")),
        _ if site.follows("] =") => cause("strings"),
        _ => return None,
    };
    say_at(site.bytes(declaration), words)
}

fn stored_as_i32(site: &Site, found: &str) -> Option<Advice> {
    let name = stored_in(site)?;
    if site.has(site.body(), &format!("{name} : i32 =")) {
        say(format!(
            "`{name}` is declared as an `i32`, and this is a `{found}`. Declare it as `{name}: \
             {found}`. Only if it must go below 0, convert instead: `{}`.",
            cast(site, "i32")
        ))
    } else if site.step() == Some(Step::Empty)
        && site.follows("row|column =")
        && site.starts_with("self")
    {
        say(BACKWARDS)
    } else {
        None
    }
}

/// The variable that the marked value is assigned to, or to an item of which.
fn stored_in(site: &Site) -> Option<String> {
    let assigns_it = |start: usize, pattern| {
        site.find(start..start + 1, pattern)
            .is_some_and(|assignment| assignment.end == site.at)
    };
    let start = site
        .line()
        .find(|&start| assigns_it(start, "^ NAME ... =") || assigns_it(start, "NAME : TYPE ="))?;
    let is_plain = !site.follows("=|!|<|> =");
    is_plain.then(|| site.word(start))
}
