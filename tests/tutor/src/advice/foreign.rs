//! Other languages' names for things that Rust calls something else.

use super::borrowing::NO_SELF_YET;
use super::conversions::{TO_CHAR, TO_NUMBER};
use super::habits::{BUILD_A_STRUCT, CAST, COUNTING_LOOP, NEW_ARRAY, WHOLE_NUMBERS};
use super::names::call_of;
use super::site::Site;
use super::types::{Kind, Type};
use super::{Advice, say};
use common::Step;

const CAPITALS: &str = "Rust starts these with a capital letter: `Some(5)`, `None` and `Ok(())`.";
const LENGTH: &str = "Rust asks for a length with a method, `.len()`, as in `items.len()`. It \
     gives a `usize`.";
const MATHS: &str = "These are methods in Rust, written after the value: `(a - b).abs()`, \
     `a.min(b)`, `a.max(b)`, `a.pow(2)`. For the distance between two `usize` values, use \
     `a.abs_diff(b)`.";

const PRINT: &str = "Rust prints with `println!(\"n is {}\", n);`. In `fmt`, write to `f` \
     instead: `writeln!(f, \"n is {}\", n)?;`.";
const IS_A_DIGIT: &str = "Rust asks a `char` this with `c.is_ascii_digit()`.";
pub const BUILD_TEXT: &str = "To build up text, start with `let mut text = String::new();`. Add a \
     `char` with `text.push(c)`, and a string with `text.push_str(\"ab\")`. To put values into a \
     string, use `format!(\"{} kg\", weight)`.";
pub const USE_CHARS: &str = "To go through a string's characters, put `.chars()` after it.";
const OF_ITERATORS: &str = "enumerate|flatten|map|filter|all|any|position|zip|rev|sum|collect";

/// A pattern that starts at the unknown name, and its advice.
type Foreign = (&'static str, &'static str);

const NAMES: &[Foreign] = &[
    (
        "True|False|TRUE|FALSE",
        "Rust writes `true` and `false` in small letters.",
    ),
    ("none|NONE", CAPITALS),
    ("some (", CAPITALS),
    ("ok|OK ( (|)", CAPITALS),
    (
        "Optional|Option .|(",
        "Rust writes an `Option` as `Some(5)` when there is a value, and `None` when there is \
         not.",
    ),
    (
        "this",
        "Rust calls it `self`, not `this`. Write `self.` before each field or method.",
    ),
    ("range (", COUNTING_LOOP),
    ("len|sizeof|strlen (", LENGTH),
    ("abs|min|max|pow (", MATHS),
    ("Math|math . abs|min|max|pow|Abs|Min|Max", MATHS),
    (
        "Math|math . floor|Floor|floorDiv|trunc",
        "Dividing whole numbers with `/` drops the remainder by itself. Delete this call, and \
         keep what is in its brackets.",
    ),
    ("not (", "Rust writes `!` for `not`: `!(a && b)`."),
    (
        "pass",
        "Rust has no `pass`. To do nothing, leave an empty block, `{}`.",
    ),
    (
        "enumerate (",
        "Rust writes this as `for (i, item) in items.iter().enumerate()`. Or count: `for i in \
         0..3`.",
    ),
    (
        "divmod (",
        "Rust has no `divmod`. Use `a / b` for the quotient, and `a % b` for the remainder.",
    ),
    ("System . out", PRINT),
    (
        "console|Console|printf|fprintf|sprintf|putchar|puts|cout",
        PRINT,
    ),
    ("String|string . format|Format", BUILD_TEXT),
    ("StringBuilder|StringBuffer", BUILD_TEXT),
    (
        "Arrays . equals|deepEquals",
        "Rust compares whole arrays with `==`, as in `a == b`.",
    ),
    ("String ( )", BUILD_TEXT),
    ("str|chr|char|String|from_digit (", TO_CHAR),
    (
        "swap (",
        "Rust has no plain `swap`. Keep one value in a `let` variable, and then use two \
         assignments.",
    ),
    ("list|Array|ArrayList (|.|<", NEW_ARRAY),
    (
        "all|any|sum (",
        "Rust has no such function. Write a `for` loop, and `return` as soon as you know the \
         answer.",
    ),
    ("Character|String . forDigit|valueOf|fromCharCode", TO_CHAR),
    ("ord|parseInt|Number|atoi|to_digit (", TO_NUMBER),
    (
        "Character|Integer . getNumericValue|digit|parseInt|valueOf",
        TO_NUMBER,
    ),
    (
        "int|u32 (",
        "Rust has no such function. Convert one kind of number to another with `as`: `n as u32`. \
         For the digit in a `char`, use `c.to_digit(10)`, which gives an `Option`.",
    ),
    ("usize|i32|u8 (|)", CAST),
    ("char ) (", TO_CHAR),
    ("isdigit (", IS_A_DIGIT),
    ("char|u32|i32|usize ; NUMBER", NEW_ARRAY),
    (
        "char|String|Vec|EightPuzzle|Self|u32|i32|usize . new|from|from_digit|from_u32|try_from (",
        "A function that belongs to a type is reached with `::`, not a dot, as in \
         `char::from_digit(5, 10)`.",
    ),
    (
        "EightPuzzle|Self .",
        "A field belongs to one puzzle, not to the type. Write `self.`, in small letters, before \
         it.",
    ),
    ("EightPuzzle|Self", BUILD_A_STRUCT),
    ("int|long|Integer|Int|size_t|uint", WHOLE_NUMBERS),
    (
        "boolean|Boolean|Bool|Char|Character|string",
        "Rust calls these types `bool`, `char` and `String`.",
    ),
    (
        "void",
        "Rust has no `void`. A function that gives nothing back has no `->` at all.",
    ),
    (
        "Formatter|Display",
        "This name belongs to `fmt`. Write `fmt::` before it.",
    ),
];

const MEMBERS: &[Foreign] = &[
    ("length|size|Length", LENGTH),
    (
        "to_usize|as_usize|to_i32|as_i32|to_u32|as_u32|toUsize|usize",
        CAST,
    ),
    (
        "equals",
        "Rust has no `equals`. Compare with `==`, which works for characters, strings and whole \
         arrays.",
    ),
    ("abs", MATHS),
    (
        "toString|ToString",
        "Rust spells it `to_string()`. For one digit as a `char`, use `char::from_digit(n, 10)`, \
         which gives an `Option`.",
    ),
    ("to_char|toChar|as_char|from_digit", TO_CHAR),
    ("isdigit|isDigit", IS_A_DIGIT),
    (
        "charAt",
        "Rust gets one character of a string with `text.chars().nth(i)`, which gives an `Option`.",
    ),
    (
        "join",
        "`join` is only for a list of strings, which comes first: `words.join(\", \")`. For \
         `char`s, go through them one by one in a `for` loop.",
    ),
    (
        "includes|indexOf|index",
        "To ask whether an array holds a value, write `items.contains(&value)`. To find where, \
         loop over its indices.",
    ),
    (
        "copy",
        "Rust copies an array when you assign it: `let copy = items;`. Delete this call.",
    ),
];

/// For a name that stands alone.
pub fn name(site: &Site) -> Option<Advice> {
    if site.starts_with("this") && site.step() == Some(Step::New) {
        return say(format!("Rust has no `this`, and {NO_SELF_YET}"));
    }
    if site.starts_with("Self|EightPuzzle . NAME ~(") && site.step() == Some(Step::New) {
        return say(NO_SELF_YET);
    }
    if site.starts_with("Self|EightPuzzle . NAME (") && !site.precedes(". new") {
        return call_of(site, &site.word(site.at + 2));
    }
    if site.starts_with("Self|EightPuzzle (") && site.step() == Some(Step::Reset) {
        return call_of(site, "new");
    }
    if site.starts_with("int|long|string ~(") && !site.says("type") {
        return None;
    }
    if site.starts_with("fmt : :") && !site.has(site.file(), "use std : : fmt ;") {
        return say(
            "The line `use std::fmt;` is missing. Put it back near the top of the file, above the \
             struct.",
        );
    }
    let name = site.word(site.at);
    let is_the_students = site.function_named(&name).is_some() || site.declares(&name);
    look_up(site, NAMES).filter(|_| !is_the_students)
}

/// For a name after a dot.
pub fn member(site: &Site, owner: Type) -> Option<Advice> {
    match owner.kind {
        Kind::Text if site.starts_with(OF_ITERATORS) || site.starts_with("iter") => say(USE_CHARS),
        Kind::Array | Kind::Vec if site.starts_with("chars") => {
            say("This is an array already, not a string. Write `.iter()` in place of `.chars()`.")
        }
        Kind::Array | Kind::Vec if site.starts_with(OF_ITERATORS) => {
            say("This is a method of an iterator. Put `.iter()` before it: \
                 `items.iter().enumerate()`.")
        }
        Kind::Vec | Kind::Text if site.starts_with("copy") => say("Rust calls this `.clone()`."),
        Kind::Other | Kind::Tuple => None,
        _ => look_up(site, MEMBERS),
    }
}

fn look_up(site: &Site, table: &[Foreign]) -> Option<Advice> {
    let (_, advice) = table
        .iter()
        .find(|(pattern, _)| site.starts_with(pattern))?;
    say(*advice)
}
