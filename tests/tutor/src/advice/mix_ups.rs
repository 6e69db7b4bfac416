//! Mismatched types where converting the marked value would compile, but is not what was meant.

use super::conversions::TO_NUMBER;
use super::site::Site;
use super::types::{Kind, Type};
use super::{Advice, declarations, say, say_at, say_either};
use common::Step;

pub const BACKWARDS: &str = "`=` stores what is on its right in what is on its left. To change a \
     field, put it on the left, and convert an `i32` with `as usize`.";
const WHERE_OR_WHAT: &str = "This mixes up where a square is and what it holds. A row or a column \
     is only a position. The `char` in a square is in `self.board`, at two such indices.";
const POSITIONS: &str = "row|column|empty_row|empty_column";
const OR_A_NUMBER: &str = "If you do want a number, convert the `char` with `.to_digit(10)`.";

pub fn advise(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    position_for_square(site, wanted.kind, found.kind)
        .or_else(|| position_for_tile(site, wanted, found))
        .or_else(|| code_for_digit(site, wanted.kind))
        .or_else(|| match (wanted.kind, found.kind) {
            (Kind::Number | Kind::Text, Kind::Char) => no_place_for_a_char(site, wanted.kind),
            (Kind::Number, Kind::Number) if wanted.name == "i32" => stored_backwards(site),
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
    say(WHERE_OR_WHAT).filter(|_| is_mixed_up)
}

/// The numbers of `tiles` are `u32`s, and those of the board are `char`s, so neither is meant by a
/// sum of indices.
fn position_for_tile(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    let is_of_positions = site.has(site.marked(), POSITIONS) && !site.has(site.marked(), "board");
    let is_the_only_value =
        site.follows("from_digit (") || site.follows("NAME (") && site.precedes(")");
    match (site.step()?, wanted.name, found.name) {
        (Step::New | Step::Reset, "u32", "usize")
            if is_the_only_value && !site.has(site.body(), "as usize") =>
        {
            say("This is a position. The number of the tile at a position is `tiles[i]`.")
        }
        (Step::GetTile, "u32", "i32") | (Step::AddAMove, "char", "i32") if is_of_positions => {
            say(WHERE_OR_WHAT)
        }
        _ => None,
    }
}

fn code_for_digit(site: &Site, wanted: Kind) -> Option<Advice> {
    let is_the_answer =
        site.step() == Some(Step::GetTile) && (wanted == Kind::Option || site.follows("Some ("));
    let is_still_a_char =
        site.has(site.body(), "board") && !site.has(site.body(), "to_digit|'0'|b'0'|48");
    say(format!(
        "`as` gives a character's code: `'5' as u32` is 53. {TO_NUMBER}"
    ))
    .filter(|_| {
        is_the_answer && is_still_a_char && site.ends_with("as TYPE") && !site.starts_with("Some (")
    })
}

fn no_place_for_a_char(site: &Site, wanted: Kind) -> Option<Advice> {
    if let Some(typed) = site.find(site.line(), "let|const ... NAME : ... =")
        && typed.end <= site.at
        && !site.has(typed.clone(), "char")
        && !site.has(typed.end..site.at, "(|;")
    {
        return say_either(
            "This is a `char`, and the type after the `:` says otherwise. Write `char` in it.",
            OR_A_NUMBER,
        );
    }
    if site.has(site.line(), "^ tiles [ ... ] = ~=") {
        return say(
            "`tiles` holds numbers, so it cannot take a `char`. Leave it as it is, and store each \
             `char` in a square of the board.",
        );
    }
    let declared = declarations::stored_in(site).filter(|&name| site.is_before(name, "let mut"))?;
    let name = site.word(declared);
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
    say_at(site.bytes(declared..declared + 1), words)
}

fn stored_backwards(site: &Site) -> Option<Advice> {
    say(BACKWARDS).filter(|_| {
        site.step() == Some(Step::Empty) && site.follows("row|column =") && site.starts_with("self")
    })
}
