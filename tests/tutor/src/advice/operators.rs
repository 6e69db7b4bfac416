//! Arithmetic, comparisons and casts, on a value of the wrong type.

use super::ampersands::DEREFERENCE;
use super::conditions::ASK_THE_OPTION;
use super::conversions::{SINGLE_QUOTES, TO_CHAR, TO_NUMBER, TRIED_CONVERSION};
use super::habits::NEW_ARRAY;
use super::options::OPEN_THE_OPTION;
use super::site::Site;
use super::types::{Kind, NUMBERS, Type};
use super::{Advice, say};

pub fn advise(site: &Site) -> Option<Advice> {
    let (first, second) = (Type::named(site.quoted(0)), Type::named(site.quoted(1)));
    match site.code() {
        "E0277" | "E0600"
            if site.follows("empty_row|empty_column :|=") && site.starts_with("-") =>
        {
            say(
                "This field is a `usize`, which is never negative. It may start at any square, \
                 such as 0.",
            )
        }
        "E0277" | "E0308"
            if (site.says("{float}") || site.says("floating-point")) && !site.says("`(") =>
        {
            say(
                "A number with a decimal point is another type. Use whole numbers here: `1`, not \
                 `1.0`.",
            )
        }
        "E0277" if site.says("`usize: Neg`") => say(
            "This is used as a `usize`, as an index or a row is, and that is never negative. \
             Start from 0. Do sums that may go below 0 with `i32`, and convert afterwards with \
             `as usize`.",
        ),
        "E0277" if site.says("`char: From<") => say(TO_CHAR),
        "E0277"
            if site.says(": From<")
                && NUMBERS.iter().any(|number| first.name.starts_with(number)) =>
        {
            say(
                "This conversion could lose a value, so Rust has no `into` or `from` for it. Use \
                 `as`: `n as usize`.",
            )
        }
        "E0282" if site.has(site.line(), "try_into ( )") => say(TRIED_CONVERSION),
        "E0369" if site.says("`==`") && second.inner().kind == Kind::Puzzle => {
            say("A whole puzzle cannot be compared. Compare its `board` field.")
        }
        "E0368" | "E0369" if site.says("cannot be applied") => arithmetic(site, second, second),
        "E0277" | "E0369" if site.error.message.starts_with("cannot ") => {
            arithmetic(site, first, second)
        }
        "E0600" if site.starts_with("!") && site.precedes("= =") => say(
            "`!` applies only to the value straight after it. For \"is not equal\", delete it and \
             write `!=`.",
        ),
        "E0600" if second.kind == Kind::Option => say(ASK_THE_OPTION),
        "E0600" if second.kind == Kind::Number => say(format!(
            "A `{}` is never negative. For \"no value\", an `Option` has `None`. For sums that go \
             below 0, use `i32`.",
            second.name
        )),
        "E0604" => say(format!(
            "`as char` does not give a number's digit. {TO_CHAR}"
        )),
        "E0605" | "E0606" => impossible_cast(site, first, second),
        "E0614" if site.follows("VALUE *") => {
            say("Rust has no `**`. Multiply, or write `n.pow(2)`.")
        }
        "E0614" if first.kind == Kind::Option => not_for_an_option("*"),
        "E0614" if !site.starts_with("* NUMBER") => {
            say("This is a plain value, not a reference. Delete the `*` before it.")
        }
        "E0689" if !site.starts_with("contains") => say(
            "Rust cannot tell yet which kind of number this is. Say so where it starts: `let n: \
             i32 = 0;`, or `for i in 0..3_i32`.",
        ),
        _ => None,
    }
}

fn not_for_an_option(operator: &str) -> Option<Advice> {
    say(format!(
        "`{operator}` does not work on an `Option`. If the `Option` itself will do here, leave \
         `{operator}` out. To get the value inside, use `.unwrap_or(0)`, which gives 0 for \
         `None`, or `.unwrap()`, which panics on it."
    ))
}

fn impossible_cast(site: &Site, from: Type, to: Type) -> Option<Advice> {
    match (from.kind, to.kind) {
        (Kind::Option, _) if site.starts_with("Some (") => say(
            "`as` cannot convert an `Option`. Do the conversion inside the brackets of \
             `Some(...)`.",
        ),
        (Kind::Option, _) => not_for_an_option("as"),
        (Kind::Char, Kind::Option) => say(format!("`as` cannot make an `Option`. {TO_NUMBER}")),
        (Kind::Text, _) if site.starts_with("TEXT") => say(SINGLE_QUOTES),
        (Kind::Reference, _) if from.referent().is_single() && to.is_single() => say(DEREFERENCE),
        _ if from.inner().kind == Kind::Number && to.inner().kind == Kind::Char => say(format!(
            "`as` cannot convert a whole array. Fill the board square by square. {TO_CHAR}"
        )),
        (Kind::Tuple, _) => say(
            "`as` converts one value at a time. Give each its own: `(a as usize, b as \
                 usize)`.",
        ),
        _ => None,
    }
}

fn is_thrown_away(site: &Site) -> bool {
    site.has(site.line(), "^ NAME ... ] - ... ;") && !site.has(site.line(), "=")
}

fn arithmetic(site: &Site, first: Type, second: Type) -> Option<Advice> {
    let has = |kind| first.kind == kind || second.kind == kind;
    if site.starts_with("-") && is_thrown_away(site) {
        say("This subtracts, and stores nothing. To store the value on the right, write `=`.")
    } else if has(Kind::Reference)
        && first.referent().kind == Kind::Number
        && second.referent().kind == Kind::Number
    {
        say(DEREFERENCE)
    } else if has(Kind::Text) && site.starts_with("*") {
        say("Rust cannot multiply a string. Write it out in full, or use `\"ab\".repeat(3)`.")
    } else if has(Kind::Text) {
        say(
            "Rust cannot join these with `+`. Put values into text with `{}`: `format!(\"{} kg\", \
             weight)`. To build text up, start from `String::new()` and use `push` or `push_str`.",
        )
    } else if has(Kind::Option) && site.has(site.line(), "Some ( ... ) +|-") {
        say("Do the whole sum inside the brackets of `Some(...)`.")
    } else if has(Kind::Option) {
        say(OPEN_THE_OPTION)
    } else if has(Kind::Char) {
        say(
            "Rust does no arithmetic on a `char`. Count with numbers, and convert: \
             `c.to_digit(10)` turns `'5'` into `Some(5)`, and `char::from_digit(n, 10)` turns 5 \
             into `Some('5')`.",
        )
    } else if has(Kind::Bool) {
        say(
            "This does arithmetic on `true` or `false`, which are not numbers in Rust. Join \
             conditions with `||` or `&&`, or count with an `if`. If the sum belongs inside the \
             brackets of a call, move it there.",
        )
    } else if has(Kind::Array) && site.starts_with("*") {
        say(NEW_ARRAY)
    } else if first.kind == Kind::Number && second.kind == Kind::Number {
        say(format!(
            "Rust never mixes `{}` and `{}` in one sum. Convert one with `as`, so that both have \
             the same type.",
            first.name, second.name
        ))
    } else {
        None
    }
}
