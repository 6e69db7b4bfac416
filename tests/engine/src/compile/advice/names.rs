//! Names that Rust does not know, and calls that do not fit what they call.

use super::borrowing::NO_SELF_YET;
use super::habits::{BUILD_A_STRUCT, CAST, COUNTING_LOOP, NEW_ARRAY, TWO_INDICES};
use super::site::Site;
use super::types::{TO_CHAR, TO_NUMBER};
use super::{Advice, say, say_at};
use crate::outline::{Block, Item, Role};
use common::Step;

pub const DEFINED_TWICE: &str = "This is defined twice. Keep the one with your code in it, and delete the other, header and body.";
const FIELDS: &str = "board|empty_row|empty_column|moves";
const LENGTH: &str =
    "Rust asks for a length with a method, `.len()`, as in `items.len()`. It gives a `usize`.";
const MATHS: &str = "These are methods in Rust, written after the value: `(a - b).abs()`, `a.min(b)`, \
     `a.max(b)`, `a.pow(2)`. For the distance between two `usize` values, use `a.abs_diff(b)`.";

/// A pattern that starts at the unknown name, and its advice.
type Foreign = (&'static str, &'static str);

#[rustfmt::skip]
const FOREIGN_NAMES: &[Foreign] = &[
    ("True|False|TRUE|FALSE", "Rust writes `true` and `false` in small letters."),
    ("none|some|NONE|ok|OK", "Rust starts these with a capital letter: `Some(5)`, `None` and `Ok(())`."),
    ("Optional|Option .", "Rust writes an `Option` as `Some(5)` when there is a value, and `None` when there is not."),
    ("this", "Rust calls it `self`, not `this`. Write `self.` before each field or method."),
    ("range (", COUNTING_LOOP),
    ("len|sizeof|strlen (", LENGTH),
    ("Math|math|abs|min|max|pow .|(", MATHS),
    ("not (", "Rust writes `!` for `not`: `!(a && b)`."),
    ("pass", "Rust has no `pass`. Delete it: a block may be empty, `{}`."),
    ("enumerate (", "Rust writes this as `for (i, item) in items.iter().enumerate()`. Or count: `for i in 0..3`."),
    ("divmod (", "Rust has no `divmod`. Use `a / b` for the quotient, and `a % b` for the remainder."),
    ("System|console|printf|puts|cout", "Rust prints with `println!(\"n is {}\", n);`. In `fmt`, write to `f` instead: `writeln!(f, \"n is {}\", n)?;`."),
    ("Arrays . equals|deepEquals", "Rust compares whole arrays with `==`, as in `a == b`."),
    ("str|chr|char|String|from_digit (", TO_CHAR),
    ("swap (", "Rust has no plain `swap`. Keep one value in a `let` variable, and then use two assignments."),
    ("list|Array|ArrayList (|.|<", NEW_ARRAY),
    ("all|any|sum (", "Rust has no such function. Write a `for` loop, and `return` as soon as you know the answer."),
    ("Character|String . forDigit|valueOf|fromCharCode", TO_CHAR),
    ("ord|parseInt|Number|atoi|to_digit (", TO_NUMBER),
    ("Character|Integer . getNumericValue|digit|parseInt|valueOf", TO_NUMBER),
    ("int|u32 (", "Rust has no such function. Convert one kind of number to another with `as`: `n as u32`. For the digit in a `char`, use `c.to_digit(10)`, which gives an `Option`."),
    ("usize|i32|u8 (|)", CAST),
    ("char|u32|i32|usize ;", NEW_ARRAY),
    ("char|String|Vec|EightPuzzle|Self|u32|i32|usize . NAME (", "A function that belongs to a type is reached with `::`, not a dot, as in `char::from_digit(5, 10)`."),
    ("EightPuzzle|Self .", "A field belongs to one puzzle, not to the type. Write `self.`, in small letters, before it."),
    ("EightPuzzle|Self", BUILD_A_STRUCT),
    ("int|long|Integer|Int", "Rust has no type of this name. Whole numbers are `i32`, `u32` (never negative) and `usize` (for indices)."),
    ("boolean|Boolean|Bool|Char|Character|string", "Rust calls these types `bool`, `char` and `String`."),
    ("void", "Rust has no `void`. A function that gives nothing back has no `->` at all."),
    ("fmt : :", "The line `use std::fmt;` is missing. Put it back near the top of the file, above the struct."),
];

#[rustfmt::skip]
const FOREIGN_MEMBERS: &[Foreign] = &[
    ("length|size|Length|len", LENGTH),
        ("to_usize|as_usize|to_i32|as_i32|toUsize|usize", CAST),
    ("equals", "Rust has no `equals`. Compare with `==`, which works for characters, strings and whole arrays."),
    ("abs", MATHS),
    ("toString", "Rust spells it `to_string()`. For one digit as a `char`, use `char::from_digit(n, 10)`, which gives an `Option`."),
    ("to_char|toChar|as_char|from_digit", TO_CHAR),
    ("parse|to_int|toInt|toDigit|to_u32|as_u32|to_number|charCodeAt", TO_NUMBER),
    ("isdigit|isDigit", "Rust asks a `char` this with `c.is_ascii_digit()`."),
    ("join", "Only strings can be joined. Go through the squares one by one in a `for` loop."),
    
    ("enumerate|flatten|map|all|any|position|zip|rev|sum", "This is a method of an iterator. Put `.iter()` before it: `items.iter().enumerate()`."),
    ("includes|indexOf|index", "To ask whether an array holds a value, write `items.contains(&value)`. To find where, loop over its indices."),
    ("copy", "Rust copies an array when you assign it: `let copy = items;`. Delete this call."),
];

pub fn advise(site: &Site) -> Option<Advice> {
    if site.starts_with("null|NULL|nil|nullptr|undefined|Null") {
        let unuse = match site.has(site.file(), "ptr : : null") {
            true => " Delete the line `use std::ptr::null;` too.",
            false => "",
        };
        return say_at(
            site.span.range.clone(),
            format!(
                "Rust has no null. An `Option` with no value is `None`, and the empty square of the board is `' '`.{unuse}"
            ),
        );
    }
    // A name in a format string is only a part of its token.
    let name = if site.starts_with("TEXT") {
        site.quote()
    } else {
        site.word(site.at)
    };
    match site.code() {
        "E0583" => say("Only this one file is checked and marked, so keep all your code in it."),
        "E0432" | "E0463" if !site.has(site.line(), "use std|core|crate|self|super") => say(
            "Only this one file is checked and marked, with no other crate. Delete this line, and write what \
             you need with plain loops and the standard library.",
        ),
        "E0433"
            if site.says("crate")
                && !site.starts_with("fmt|mem|cmp|iter|io|array")
                && site.starts_with("NAME : :") =>
        {
            say(
                "Only this one file is checked and marked, with no other crate. Write what you need with plain loops \
             and the standard library.",
            )
        }
        "E0433" if site.starts_with("mem|cmp|iter|io|array : :") => {
            say(format!("Write its whole path: `std::{name}::`."))
        }
        "E0618" if site.starts_with("None") => {
            say("`None` holds nothing, so it takes no brackets. Write `None` alone.")
        }
        "E0618" if site.says("found `[") => {
            say("An array is indexed with square brackets, not round ones: `items[i]`.")
        }
        "E0592" | "E0428" | "E0201" | "E0119" => say(DEFINED_TWICE),
        "E0407" => say(
            "Only `fmt` belongs in the `Display` block. Move this function into `impl EightPuzzle`.",
        ),
        "E0061" => arguments(site),
        "E0574" | "E0422" if site.step() == Some(Step::New) => say(BUILD_A_STRUCT),
        "E0599" | "E0609" | "E0610" | "E0615" | "E0560" => member(site, &name),
        "E0423" if site.says("found macro") => say(format!(
            "`{name}` is a macro, so its name ends in `!`: write `{name}!(...)`."
        )),
        "E0412" | "E0423" | "E0425" | "E0433" | "E0531" => {
            foreign(site, FOREIGN_NAMES).or_else(|| unknown(site, &name))
        }
        "" if site.says("`Self` constructor") => foreign(site, FOREIGN_NAMES),
        "" if site.says("cannot find macro") => {
            foreign(site, FOREIGN_NAMES).or_else(|| unknown(site, &name))
        }
        _ => None,
    }
}

fn foreign(site: &Site, table: &[Foreign]) -> Option<Advice> {
    let (_, advice) = table
        .iter()
        .find(|(pattern, _)| site.starts_with(pattern))?;
    match site.starts_with("this") && site.step() == Some(Step::New) {
        true => say(format!("Rust has no `this`, and {NO_SELF_YET}")),
        false => say(*advice),
    }
}

fn function_named<'a>(site: &Site<'a>, name: &str) -> Option<&'a Item> {
    let outline = &site.source.outline;
    outline.items.iter().find(|item| {
        matches!(item.role, Role::Method(_) | Role::Helper) && outline.name_of(item) == Some(name)
    })
}

/// How to call one of the file's own functions.
fn call_of(site: &Site, name: &str) -> Option<Advice> {
    let item = function_named(site, name)?;
    let takes_self = site.has(item.start..item.body?, "self");
    say(match item.block {
        Some(Block::Puzzle) if takes_self && site.step() == Some(Step::New) => NO_SELF_YET.into(),
        Some(Block::Puzzle) if takes_self => format!(
            "`{name}` is a method, so call it on the puzzle: `self.{name}(...)`. `self` does not go between the brackets."
        ),
        Some(Block::Puzzle) if name == "new" => "`new` takes no `self`, so call it through the type: \
             `Self::new(...)`. It gives back another puzzle, and changes nothing until you store that."
            .into(),
        Some(Block::Puzzle) => {
            format!("`{name}` takes no `self`, so call it through the type: `Self::{name}(...)`.")
        }
        None => format!("`{name}` is a plain function, not a method. Call it with nothing before it: `{name}(...)`."),
        Some(_) => return None,
    })
}

/// ` Did you mean ...?`, if `rustc` knows a name in this file that is nearly the same.
fn likely_name(site: &Site) -> String {
    let spans = site
        .help("similar name")
        .into_iter()
        .flat_map(|help| &help.spans);
    let mut names = spans.flat_map(|span| &span.suggestion);
    let name = names.find(|name| site.tokens().iter().any(|token| token.text == **name));
    name.map(|name| format!(" Did you mean `{name}`?"))
        .unwrap_or_default()
}

fn unknown(site: &Site, name: &str) -> Option<Advice> {
    if site.follows("self : :") {
        return say("Reach a field or a method of `self` with a dot, not with `::`.");
    }
    if !site.says("cannot find") || site.precedes(": :") || site.follows(": :") {
        return None;
    }
    if site.help("use the `.` operator").is_some() && function_named(site, name).is_none() {
        return say(format!(
            "`{name}` is a method. Write it after the value, with a dot: `value.{name}(...)`."
        ));
    }
    if site.precedes("(")
        && let Some(advice) = call_of(site, name)
    {
        return Some(advice);
    }
    let likely = likely_name(site);
    say(if site.starts_with("TEXT") {
        format!(
            "`{{{name}}}` in a string needs a variable called `{name}`. Write plain `{{}}`, and put the value after the string."
        )
    } else if site.help("different scope").is_some() {
        format!(
            "`{name}` exists only inside the braces where it was declared. Declare it before that block, or use it inside."
        )
    } else if site.starts_with(FIELDS) && site.step() == Some(Step::New) {
        format!("There is no variable `{name}` here. {NO_SELF_YET}")
    } else if site.starts_with(FIELDS) && site.has(site.header(), "self") {
        format!(
            "`{name}` is a field, and Rust never assumes `self`. Write `self.{name}` each time."
        )
    } else if site.starts_with(FIELDS) {
        format!(
            "This function cannot see the puzzle's fields. Pass `{name}` in as a parameter, or make it a method with `&self`."
        )
    } else if site.starts_with("^ NAME = ~=") && likely.is_empty() {
        format!(
            "`{name}` has not been declared. Start a new variable with `let {name} = ...`, or `let mut {name} = ...` if it will change. A field needs `self.`."
        )
    } else if site.precedes("(|!") || site.says("cannot find type") {
        format!(
            "Nothing is called `{name}` here.{likely} Check the spelling. If it is a helper of your own, you have still to write it."
        )
    } else {
        format!(
            "Nothing is called `{name}` here.{likely} Check its spelling against the header and your variables, or declare it first with `let`."
        )
    })
}

fn member(site: &Site, name: &str) -> Option<Advice> {
    let owner = site
        .quoted(1)
        .trim_start_matches(['&', '*'])
        .trim_start_matches("mut ");
    let likely = likely_name(site);
    if site.code() == "E0615" {
        return say(format!(
            "`{name}` is a method, so it needs round brackets to call it: `{name}(...)`."
        ));
    }
    if site.says("field, not a method") {
        return say(match name {
            "board" => format!("`board` is an array, not a method. {TWO_INDICES}"),
            _ => format!("`{name}` is a field, not a method. Delete the round brackets after it."),
        });
    }
    match owner {
        _ if site.code() == "E0560" || (owner == "EightPuzzle" && site.code() == "E0609") => say(format!(
            "The puzzle has no field `{name}`.{likely} Its fields are `board`, `empty_row`, `empty_column` and \
             `moves`. Do not add one: keep anything else in a `let` variable."
        )),
                "EightPuzzle" if site.starts_with(FIELDS) && site.follows(": :") => {
            say(format!("A field belongs to one puzzle, not to the type. Write `self.{name}`."))
        }
                "EightPuzzle" if site.starts_with("default|__init__|init") && function_named(site, name).is_none() => {
            say(format!("The puzzle has no `{name}`. {BUILD_A_STRUCT}"))
        }
        "EightPuzzle" => call_of(site, name).or_else(|| say(format!(
            "The puzzle has no method `{name}`.{likely} Check the spelling, or write it inside `impl EightPuzzle`."
        ))),
                        _ if function_named(site, name).is_some() && site.precedes("( ~)") && name != "new" => call_of(site, name),

        _ if owner.starts_with("Option") => say(
            "This is an `Option`. Ask it `.is_some()` or `.is_none()`, or take its value out first: `.unwrap()` \
             does that, and panics on `None`.",
        ),
        _ if site.starts_with("push|append|add|insert|push_str") && owner.starts_with('[') => say(
            "An array cannot grow. Make it at its full size, as in `let mut items = [0; 9];`, and assign to \
             each place: `items[i] = n;`.",
        ),
        "str" | "String" if site.starts_with("push|append|add|push_str|concat") => say(
            "To build up text, start with `let mut text = String::new();`. Add a `char` with `text.push(c)`, \
             and a string with `text.push_str(\"ab\")`.",
        ),
                "char" if site.starts_with("empty ( )") || site.starts_with("is_empty|isEmpty|is_none|isspace") => {
            say("A `char` is never empty. Compare it with a space instead: `c == ' '`.")
        }
        "u32" | "i32" | "usize" if site.starts_with("to_digit") => {
            say(format!("`to_digit` is for a `char`, and this is a number already. {TO_CHAR}"))
        }
        "u32" | "char" | "bool" if site.starts_with("unwrap|expect|unwrap_or") => {
            say(format!("This is a plain `{owner}`, not an `Option`. Delete `.{name}(...)`."))
        }
                _ if site.starts_with("to_digit") && owner.starts_with("[char") => {
            say(format!("One index picks a whole row, and `to_digit` needs one square. {TWO_INDICES}"))
        }
        _ if site.starts_with("parse|to_digit") && owner != "char" => None,
        _ => foreign(site, FOREIGN_MEMBERS),
    }
}

fn arguments(site: &Site) -> Option<Advice> {
    let name = site.word(site.marked().end.checked_sub(1)?);
    match &*name {
        "Ok" => say("`Ok` must hold a value. With nothing to give, it holds `()`: write `Ok(())`."),
        "to_digit" | "from_digit" | "is_digit" => say(
            "This also needs the base, which is 10: `c.to_digit(10)`, or `char::from_digit(n, 10)`.",
        ),
        _ => {
            let item = function_named(site, &name)?;
            let header = crate::tokens::one_line(site.source.outline.header_of(item));
            let is_about_self = site.precedes("( self ,|)") || site.says("EightPuzzle` is missing");
            match is_about_self {
                true => call_of(site, &name),
                false => say(format!(
                    "Give `{name}` one value for each parameter in its header, apart from `self`: `{}`.",
                    common::text::excerpt(&header, 100)
                )),
            }
        }
    }
}
