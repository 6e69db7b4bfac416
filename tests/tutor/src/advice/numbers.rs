//! One kind of number in place of another.

use super::site::Site;
use super::{Advice, say};

pub fn advise(site: &Site, wanted: &str, found: &str) -> Option<Advice> {
    // An index made too early would overflow below 0, so it must not just be converted back.
    let is_a_cast = site.ends_with("as TYPE")
        || (wanted == "i32" && site.has(site.marked(), "NAME as usize -|+ NUMBER"));
    let name = site.word(site.at);
    let is_cast_in_place = site.follows(&format!("{{|}}|; {name} =")) && site.ends_with("as TYPE");
    say(if is_cast_in_place {
        format!(
            "A variable keeps its type. Make a new one with `let`: `let {name} = {};`.",
            site.quote()
        )
    } else if site.is_assigned_in_a_pair() {
        format!(
            "This holds a `{wanted}`. Convert its value, on the right of the `=`, with `as \
             {wanted}`."
        )
    } else if (wanted, found) == ("usize", "i32") && site.follows("empty_row|empty_column -") {
        "This takes an `i32` from a `usize`, which cannot go below 0. Convert the field before it \
         with `as i32`."
            .into()
    } else if (wanted, found) == ("i32", "usize")
        && !is_a_cast
        && site.has(site.marked(), "VALUE -")
    {
        "An `i32` is needed here, and this is a `usize`, which cannot go below 0. Keep the `i32` \
         that you started from, or convert before you subtract: `n as i32 - 1`."
            .into()
    } else if is_a_cast && site.follows("VALUE +|-|*|/|%") {
        format!(
            "`as` converts only the value just before it, so this sum mixes `{wanted}` and \
             `{found}`. Put the whole sum in round brackets: `(a + b) as {found}`."
        )
    } else if is_a_cast {
        format!(
            "The type needed here is `{wanted}`, and `as {found}` makes it another. Delete that \
             cast, or make it `as {wanted}`."
        )
    } else if found == "usize" && is_in_an_index(site) {
        format!(
            "An index must be a `usize`, and this sum mixes `{wanted}` and `usize`. Convert each \
             `{wanted}` in it with `as usize`, or make it a `usize` where you declare it."
        )
    } else {
        format!(
            "The type needed here is `{wanted}`, and this is of type `{found}`. Rust never \
             converts numbers by itself: write `{}`.",
            cast(site, wanted)
        )
    })
}

/// Whether it is part of a sum in square brackets. There a `usize` is the right half of a mismatch.
fn is_in_an_index(site: &Site) -> bool {
    let opens_an_index = |bracket| site.is_before(bracket + 1, "VALUE [");
    site.follows("VALUE +|-|*|/|%") && site.open_bracket().is_some_and(opens_an_index)
}

/// The marked code, converted with `as`.
pub fn cast(site: &Site, to: &str) -> String {
    let code = site.quote();
    // `as` binds more tightly than any sum.
    let cast = match code.contains([' ', '+', '-', '*', '/', '%']) || code == "..." {
        true => format!("({code}) as {to}"),
        false => format!("{code} as {to}"),
    };
    if site.is_a_lone_field() {
        format!("{code}: {cast}")
    } else if site.precedes("< ~=") {
        // Rust misreads a `<` straight after a type.
        format!("({cast})")
    } else {
        cast
    }
}
