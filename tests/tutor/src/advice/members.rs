//! Fields and methods that a value does not have, and calls with the wrong number of values.

use super::conversions::{TO_CHAR, TO_NUMBER};
use super::habits::{BUILD_A_STRUCT, TWO_INDICES};
use super::names::{FIELDS, call_of, likely_name};
use super::origins::header_of;
use super::site::Site;
use super::types::Type;
use super::{Advice, foreign, say};
use common::Step;

pub fn advise(site: &Site, name: &str) -> Option<Advice> {
    let names_only_the_type = site.code() == "E0560"
        || site.error.message.ends_with("is not an iterator")
        || site.says("cannot write into");
    let owner = site
        .quoted(if names_only_the_type { 0 } else { 1 })
        .trim_start_matches(['&', '*'])
        .trim_start_matches("mut ")
        .trim_start_matches("'static ");
    let likely = likely_name(site, name);
    let function = site.function();
    if site.code() == "E0615" && name == function || likely.contains(&format!("`{function}`")) {
        return say(format!(
            "`{function}` is the method that you are writing. What the puzzle knows is in its \
             fields, which the struct lists."
        ));
    }
    if site.code() == "E0615" {
        return say(format!(
            "`{name}` is a method, so it needs round brackets to call it: `{name}(...)`."
        ));
    }
    if site.says("field, not a method") {
        return say(match name {
            "board" => format!("`board` is an array, not a method. {TWO_INDICES}"),
            _ if !site.precedes("( )") => format!(
                "`{name}` is a field, not a method, so it takes no values. Check which method you \
                 mean to call, or assign to the field with `=`."
            ),
            _ => format!("`{name}` is a field, not a method. Delete the round brackets after it."),
        });
    }
    match owner {
        "EightPuzzle"
            if site.follows("self .")
                && !site.precedes("(")
                && !site.precedes("= ~=")
                && site.declares(name) =>
        {
            say(format!(
                "`{name}` is a variable here, not a field. Delete the `self.` before it."
            ))
        }
        "String" if site.says("cannot write into") && name != "f" => {
            say("`write!` is for `f`. To add to a `String`, use `text.push_str(&format!(...))`.")
        }
        _ if owner.starts_with("Vec<") && site.starts_with("add|Add|push_back") => {
            say("To add an item to a `Vec`, use `push`.")
        }
        "str" | "String" if site.starts_with("to_digit") => say(
            "`to_digit` is for a `char`, and this is a string. Keep the value a `char` from the \
             start, in its variable or its parameter.",
        ),
        "char" if site.starts_with("parse|to_int|toInt|toDigit|to_u32|as_u32|charCodeAt") => {
            say(TO_NUMBER)
        }
        "EightPuzzle" if matches!(site.code(), "E0560" | "E0609") => say(format!(
            "The puzzle has no field `{name}`.{likely} Its fields are `board`, `empty_row`, \
             `empty_column` and `moves`. Do not add one: keep anything else in a `let` variable."
        )),
        "EightPuzzle" if site.starts_with(FIELDS) && site.follows(": :") => say(format!(
            "A field belongs to one puzzle, not to the type. Write `self.{name}`."
        )),
        "EightPuzzle"
            if site.starts_with("default|__init__|init") && site.function_named(name).is_none() =>
        {
            match site.step() {
                Some(Step::Reset) => call_of(site, "new"),
                _ => say(format!("The puzzle has no `{name}`. {BUILD_A_STRUCT}")),
            }
        }
        "EightPuzzle" => call_of(site, name).or_else(|| {
            say(format!(
                "The puzzle has no method `{name}`.{likely} Check the spelling, or write it \
                 inside `impl EightPuzzle`."
            ))
        }),
        _ if site.function_named(name).is_some() && site.precedes("( ~)") && name != "new" => {
            call_of(site, name)
        }

        _ if !likely.is_empty() => say(format!("This value has no `{name}`.{likely}")),
        _ if owner.starts_with("Option") && site.follows(": :") => say(
            "An `Option` is written `Some(5)` or `None`, with a capital letter and nothing before \
             it.",
        ),
        _ if owner.starts_with("Option") && site.starts_with("ok (") => {
            say("This is an `Option` already. Delete `.ok()`.")
        }
        _ if site.has(site.line(), &format!("Some ( ... ) . {name}")) => None,
        _ if owner.starts_with("Option") => say("This is an `Option`. Ask it `.is_some()` or \
             `.is_none()`, or take its value out first: `.unwrap()` does that, and panics on \
             `None`."),
        _ if site.starts_with("push|append|add|insert|push_str|remove|pop|clear")
            && owner.starts_with('[') =>
        {
            say(
                "An array cannot grow or shrink. Make it at its full size, as in `let mut items = \
                 [0; 9];`, and assign to each place: `items[i] = n;`.",
            )
        }
        "str" | "String" if site.starts_with("push|append|add|push_str|push_back|concat") => {
            say(foreign::BUILD_TEXT)
        }
        "char"
            if site.starts_with("empty ( )")
                || site.starts_with("is_empty|isEmpty|is_none|isspace") =>
        {
            say("A `char` is never empty. Compare it with a space instead: `c == ' '`.")
        }
        "u32" | "i32" | "usize" | "char" | "{integer}" if site.starts_with("len|length|size") => {
            say(format!(
                "This is a single value, not a list, so it has no length. Delete `.{name}`, and \
                 any brackets after it."
            ))
        }
        "u32" | "i32" | "usize" | "{integer}"
            if site.starts_with("to_digit") && !site.precedes("( NUMBER ) ]") =>
        {
            say(format!(
                "`to_digit` is for a `char`, and this is a number already. If you want the number, \
                 delete the call. {TO_CHAR}"
            ))
        }
        "u32" | "i32" | "usize" | "char" | "bool"
            if site.starts_with("unwrap|expect|unwrap_or|is_some") =>
        {
            say(format!(
                "This is a plain `{owner}`, not an `Option`. Delete `.{name}(...)`."
            ))
        }
        _ if site.starts_with("to_digit") && owner.starts_with("[char") => say(
            "This is a whole row, and `to_digit` needs one square. Use a second index, \
             `grid[r][c]`, or a second loop. After `.iter()` on the board, add `.flatten()`.",
        ),
        _ if site.says("found for fn item") => say(
            "This is a function that has not been called. Put round brackets after its name \
             where you first wrote it, as in `Vec::new()`.",
        ),
        _ if owner.starts_with('(') && site.starts_with("NUMBER|first|second") => {
            say("The parts of a pair count from 0: `pair.0` and `pair.1`.")
        }
        _ => foreign::member(site, Type::named(owner)),
    }
}

pub fn arguments(site: &Site) -> Option<Advice> {
    let name = site.word(site.marked().end.checked_sub(1)?);
    match &*name {
        "Ok" => say("`Ok` must hold a value. With nothing to give, it holds `()`: write `Ok(())`."),
        "Some" if site.precedes("( )") => {
            say("`Some` must hold a value. For no value, write `None`.")
        }
        "push" | "Some"
            if site.precedes("( ... , ... )")
                && !site.precedes("( TEXT|CHAR")
                && site.step() != Some(Step::GetTile) =>
        {
            say("This takes one value. To give it a pair, add round brackets: `((a, b))`.")
        }
        "push_str" if site.precedes("( TEXT ,") => {
            say("`push_str` fills in no `{}`. Build the text first: \
                 `text.push_str(&format!(...))`.")
        }
        "new" if site.step() == Some(Step::New) && site.starts_with("Self|EightPuzzle") => {
            say(format!(
                "This is `new` itself, which cannot start from a call of `new`. {BUILD_A_STRUCT}"
            ))
        }
        "unwrap" => say(
            "`unwrap()` takes nothing. If this is the value for `None`, write `unwrap_or` in \
             place of `unwrap`.",
        ),
        "expect" if site.precedes("( )") => {
            say("`expect` needs a message to panic with. Give it one, or write `.unwrap()`.")
        }
        "to_digit" | "from_digit" | "is_digit" if site.says("is missing") => say(
            "This needs both a value and the base, which is 10: `c.to_digit(10)`, or \
             `char::from_digit(n, 10)`.",
        ),
        _ => {
            let item = site.function_named(&name)?;
            let is_about_self = site.precedes("( self ,|)") || site.says("EightPuzzle` is missing");
            match is_about_self {
                true => call_of(site, &name),
                false => say(format!(
                    "Give `{name}` one value for each parameter in its header, apart from `self`: \
                     `{}`.",
                    header_of(site, item)
                )),
            }
        }
    }
}
