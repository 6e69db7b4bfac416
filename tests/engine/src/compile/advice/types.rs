//! Numbers, characters, strings, arrays and `Option`, where one stands in place of another.

use super::habits::{COUNTING_LOOP, NEW_ARRAY, TWO_INDICES};
use super::site::Site;
use super::{Advice, say, say_at};

pub const TO_CHAR: &str = "To turn the number 5 into the `char` `'5'`, use `char::from_digit(n, 10)`. That gives an \
     `Option`, so add `.unwrap()`.";
pub const TO_NUMBER: &str = "To turn the `char` `'5'` into a number, use `c.to_digit(10)`. That gives an `Option`: \
     `Some(5)`, or `None` for a space.";
const QUOTE_THE_DIGITS: &str = "The board holds characters, not numbers. Write each in single quotes, such as `'5'`, \
     and the empty square as `' '`.";
const SINGLE_QUOTES: &str = "Double quotes make a string, and a square holds a `char`. Write a `char` in single \
     quotes: `' '` or `'5'`.";
const OPEN_THE_OPTION: &str = "This is an `Option`, which may be `None`. Compare it with `Some(...)`, or take the value \
     out first: `.unwrap_or(0)` gives 0 for `None`, and `.unwrap()` panics on it.";
const NUMBERS: [&str; 12] = [
    "integer",
    "{integer}",
    "usize",
    "isize",
    "u8",
    "u16",
    "u32",
    "u64",
    "i8",
    "i16",
    "i32",
    "i64",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Nothing,
    Bool,
    Number,
    Char,
    Text,
    Option,
    Result,
    Array,
    Vec,
    Puzzle,
    Reference,
    Other,
}

#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub kind: Kind,
    pub name: &'a str,
}

impl<'a> Type<'a> {
    fn named(name: &'a str) -> Type<'a> {
        let name = name.trim_matches('`');
        let kind = match name {
            "()" => Kind::Nothing,
            "bool" => Kind::Bool,
            "char" => Kind::Char,
            "&str" | "str" | "&'static str" | "String" => Kind::Text,
            "EightPuzzle" => Kind::Puzzle,
            _ if NUMBERS.contains(&name) => Kind::Number,
            _ if name.starts_with("Option<") => Kind::Option,
            _ if name.starts_with("Result<()") => Kind::Result,
            _ if name.starts_with("Vec<") => Kind::Vec,
            _ if name.starts_with('[') => Kind::Array,
            _ if name.starts_with('&') => Kind::Reference,
            _ => Kind::Other,
        };
        Type { kind, name }
    }

    /// What it holds or refers to, at the bottom: `char` for `Option<char>` or `[[char; 3]; 3]`.
    fn inner(self) -> Type<'a> {
        let name = self.name.rsplit(['<', '[']).next().unwrap_or_default();
        let name = name.split(['>', ';', ']']).next().unwrap_or_default();
        match Type::named(name) {
            inner if inner.kind == Kind::Reference => {
                Type::named(name.trim_start_matches('&').trim_start_matches("mut "))
            }
            inner => inner,
        }
    }
}

pub struct Mismatch<'a> {
    pub wanted: Type<'a>,
    pub found: Type<'a>,
}

impl<'a> Mismatch<'a> {
    pub fn of(site: &Site<'a>) -> Option<Mismatch<'a>> {
        let (wanted, found) = match site.says("can't compare") {
            true => (site.quoted(0), site.quoted(1)),
            false => site
                .label()
                .strip_prefix("expected ")?
                .split_once(", found ")?,
        };
        Some(Mismatch {
            wanted: Type::named(wanted),
            found: Type::named(found),
        })
    }
}

pub fn advise(site: &Site) -> Option<Advice> {
    if let Some(range) = site.find(site.body().start..site.at, "in [ VALUE . . VALUE ]") {
        return say_at(
            site.bytes(range),
            "With square brackets, this is an array that holds one range. Delete them: `for i in 0..3`.",
        );
    }
    let (first, second) = (Type::named(site.quoted(0)), Type::named(site.quoted(1)));
    match site.code() {
        "E0277" if site.says("cannot be indexed by") => index(site, first, second),
        "E0277" if site.says("is not an iterator") && first.kind == Kind::Number => say(
            "A `for` loop needs a range, not a number. Write `0..` before it: `for i in 0..3` gives 0, 1 and 2.",
        ),
        "E0277" if site.says("is not an iterator") && site.starts_with("( VALUE , VALUE )") => {
            say(COUNTING_LOOP)
        }
        "E0277" if site.says("`char: From<") => say(TO_CHAR),
        "E0277"
            if site.says(": From<")
                && NUMBERS.iter().any(|number| first.name.starts_with(number)) =>
        {
            say(
                "This conversion could lose a value, so Rust has no `into` or `from` for it. Use `as`: `n as usize`.",
            )
        }
        "E0277" | "E0600"
            if site.follows("empty_row|empty_column :|=") && site.starts_with("-") =>
        {
            say(
                "This field is a `usize`, which is never negative. It may start at any square, such as 0.",
            )
        }
        "E0277" | "E0308" if site.says("{float}") || site.says("floating-point") => say(
            "A number with a decimal point is another type. Use whole numbers here: `1`, not `1.0`.",
        ),
        "E0277" if site.says("`usize: Neg`") => negative_index(),
        "" if site.says("negative integers cannot be used to index") => negative_index(),
        "E0308" | "E0277" if !site.says("cannot ") => mismatch(site, Mismatch::of(site)?),
        "E0368" | "E0369" if site.says("cannot be applied") => arithmetic(site, second, second),
        "E0277" | "E0369" if site.error.message.starts_with("cannot ") => {
            arithmetic(site, first, second)
        }
        "E0600" if second.kind == Kind::Number => say(format!(
            "A `{}` is never negative. For \"no value\", an `Option` has `None`. For sums that go below 0, use `i32`.",
            second.name
        )),
        "E0604" => say(format!(
            "`as char` does not give a number's digit. {TO_CHAR}"
        )),
        "E0605" if first.kind == Kind::Option => say(OPEN_THE_OPTION),
        "E0605" if first.inner().kind == Kind::Number && second.inner().kind == Kind::Char => {
            say(format!(
                "`as` cannot convert a whole array. Fill the board square by square. {TO_CHAR}"
            ))
        }
        "E0606" if first.kind == Kind::Reference => dereference(),
        "E0608" if matches!(first.kind, Kind::Number | Kind::Char) => say(format!(
            "There is one index too many: what stands before it is a single `{}`. `tiles` is one flat list, and \
             takes one index. The board takes two.",
            first.name
        )),
        "E0608" if first.name.starts_with('(') => say(
            "A pair is not indexed with brackets. Write `pair.0` and `pair.1`, or take it apart: `let (a, b) = pair;`.",
        ),
        "E0608" if first.inner().kind == Kind::Puzzle => {
            say("The puzzle is not an array itself. Its squares are in the field `self.board`.")
        }
        "E0614" if site.follows("VALUE *") => {
            say("Rust has no `**`. Multiply, or write `n.pow(2)`.")
        }
        "E0614" => say("This is a plain value, not a reference. Delete the `*` before it."),
        "E0689" => say(
            "Rust cannot tell yet which kind of number this is. Say so where it starts: `let n: i32 = 0;`, or `for i in 0..3_i32`.",
        ),
        "unconditional_panic" if site.says("index out of bounds") => say(
            "This index is past the end. Indices count from 0, so an array of 3 has only 0, 1 and 2, and `tiles` ends at 8.",
        ),
        _ => None,
    }
}

fn negative_index() -> Option<Advice> {
    say(
        "An index is a `usize`, which is never negative, and Rust does not count from the end. The last of three is `[2]`. \
         Do sums that may go below 0 with `i32`, and convert afterwards with `as usize`.",
    )
}

fn dereference() -> Option<Advice> {
    say(
        "One of these is a reference to a value, as `.iter()` and `&` give, not the value itself. Put `*` before \
         its name to get the value, as in `*item`, or delete the `&`.",
    )
}

/// The marked code, converted with `as`.
fn cast(site: &Site, to: &str) -> String {
    match site.quote() {
        code if code.contains(' ') || code == "..." => format!("({code}) as {to}"),
        code => format!("{code} as {to}"),
    }
}

fn index(site: &Site, indexed: Type, index: Type) -> Option<Advice> {
    match index.kind {
        _ if indexed.kind == Kind::Text => say(
            "A string cannot be indexed. Use an array of `char`, or get one character with `text.chars().nth(i)`.",
        ),
        Kind::Number => say(format!(
            "An index must be a `usize`, and this is of type `{}`. Convert each index with `as usize`: `[{}]`.{}",
            index.name,
            cast(site, "usize"),
            if index.name.starts_with('i') {
                " Check first that it is not negative."
            } else {
                ""
            },
        )),
        Kind::Reference if index.inner().kind == Kind::Number => say(
            "An index must be a `usize`, and this is a reference to a number. Write `[*n as usize]`.",
        ),
        Kind::Char | Kind::Array => say(
            "An index must be a number, and this is an item of an array. `for x in items` gives the items themselves. \
             To get the indices, write `for i in 0..3`.",
        ),
        _ if index.name.starts_with('(') => say(TWO_INDICES),
        _ if index.name.starts_with("Result<") || index.kind == Kind::Option => say(
            "An index must be a plain `usize`, and this one is still wrapped up. Check the range with an `if`, and \
             then convert with `as usize`.",
        ),
        _ => None,
    }
}

fn arithmetic(site: &Site, first: Type, second: Type) -> Option<Advice> {
    let has = |kind| first.kind == kind || second.kind == kind;
    if has(Kind::Reference) && first.inner().kind == Kind::Number {
        dereference()
    } else if has(Kind::Text) && site.starts_with("*") {
        say("Rust cannot multiply a string. Write it out in full, or use `\"ab\".repeat(3)`.")
    } else if has(Kind::Text) {
        say(
            "Rust cannot join these with `+`. Put values into text with `{}`: `format!(\"{} kg\", weight)`. To build \
             text up, start from `String::new()` and use `push` or `push_str`.",
        )
    } else if has(Kind::Option) {
        say(OPEN_THE_OPTION)
    } else if has(Kind::Char) {
        say(
            "Rust does no arithmetic on a `char`. Count with numbers, and convert: `c.to_digit(10)` turns `'5'` into \
             `Some(5)`, and `char::from_digit(n, 10)` turns 5 into `Some('5')`.",
        )
    } else if has(Kind::Array) && site.starts_with("*") {
        say(NEW_ARRAY)
    } else if first.kind == Kind::Number && second.kind == Kind::Number {
        say(format!(
            "Rust never mixes `{}` and `{}` in one sum. Convert one with `as`, so that both have the same type.",
            first.name, second.name
        ))
    } else {
        None
    }
}

fn mismatch(site: &Site, Mismatch { wanted, found }: Mismatch) -> Option<Advice> {
    let is_literal = site.marked().len() == 1 && site.starts_with("NUMBER|CHAR|TEXT");
    let is_an_operator = site.says("can't compare");
    if site.help("comma with a semicolon").is_some() {
        return say(NEW_ARRAY);
    }
    if site.says("an array with a") {
        return say(
            "An array's size is part of its type, and these two sizes differ. The board is 3 rows of 3, with `' '` for the empty square.",
        );
    }
    match (wanted.kind, found.kind) {
        (Kind::Number, Kind::Number) => numbers(site, wanted.name, found.name),
        (Kind::Char, Kind::Text) if site.follows(". push (") => {
            say("`push` adds one `char`, in single quotes. To add a string, use `push_str`.")
        }
        (Kind::Array, _) if found.name.starts_with('(') => say(
            "Round brackets make a tuple, and this must match an array. Use square brackets: `[a, b]`.",
        ),
        (Kind::Char, Kind::Text) if is_literal || found.name == "&str" => say(SINGLE_QUOTES),
        (Kind::Char, Kind::Text) => say(format!(
            "A square holds one `char`, not a string. {TO_CHAR}"
        )),
        (Kind::Char, Kind::Number) if is_literal => say(QUOTE_THE_DIGITS),
        (Kind::Char, Kind::Number) if is_an_operator => say(format!(
            "{QUOTE_THE_DIGITS} Or convert a square with `.to_digit(10)`."
        )),
        (Kind::Char, Kind::Number) => say(format!(
            "A `char` is needed here, and this is a number. {TO_CHAR}"
        )),
        (Kind::Char, Kind::Option) if site.starts_with("None") => {
            say("A square is a `char`, never `None`. The empty square holds a space: `' '`.")
        }
        (Kind::Char, Kind::Option) if site.starts_with("Some (") => say(
            "A plain `char` is needed here, not an `Option`. Delete the `Some(` and `)` around it.",
        ),
        (Kind::Char, Kind::Option) if found.inner().kind == Kind::Char => say(
            "This gives an `Option<char>`, such as `Some('5')`, and a plain `char` is needed. Add `.unwrap()` to take it out.",
        ),
        (Kind::Char, Kind::Option) => say(
            "A square holds a `char`, and this is an `Option` of a number. Use the `char` itself, from the board, \
             with no conversion.",
        ),
        (Kind::Number, Kind::Option) if site.starts_with("Some (") => say(
            "A plain number is needed here, not an `Option`. Delete the `Some(` and `)` around it.",
        ),
        (Kind::Number | Kind::Char, Kind::Bool) => say(format!(
            "This is `true` or `false`, and a `{}` is needed here. Rust never turns one into the other: use an `if` to choose the value.",
            wanted.name
        )),
        (Kind::Number, Kind::Array) if site.follows("( [") => {
            say("This is an array already. Delete the square brackets around it.")
        }
        (Kind::Number, Kind::Array) | (Kind::Array, Kind::Number) => say(
            "This mixes up a whole array and one value. Pick one item with an index: `items[i]`, or `grid[r][c]` for rows.",
        ),
        (Kind::Array, Kind::Text) => say(
            "An array of `char`s is not a string. Compare or fill it square by square, or use another array: `['a', 'b']`.",
        ),
        (Kind::Text, Kind::Number) => say(
            "A string is needed here, and this is a number. Turn it into text with `n.to_string()`.",
        ),
        (Kind::Number, _) if site.has(site.line(), ". swap (") => say(
            "`swap` exchanges two items of one row, or two whole rows. For two squares, keep one in a `let` variable, \
             and then use plain assignments.",
        ),
        (Kind::Number, Kind::Char) if is_literal && site.follows(",") && site.precedes(",|]") => {
            say(QUOTE_THE_DIGITS)
        }
        (Kind::Number, Kind::Char | Kind::Text) if is_literal => say(
            "In quotes this is not a number, and what it meets here is one. Write a number with no quotes (in `tiles`, \
             the empty square is 0), or make both of them `char`s.",
        ),
        (Kind::Number, Kind::Char) => say(format!(
            "A number is needed here, and this is a `char`. {TO_NUMBER}"
        )),
        (Kind::Number, Kind::Option) if site.follows("Some (") => {
            say("This is an `Option` already. Delete the `Some(` and `)` around it.")
        }
        (Kind::Number, Kind::Option) if site.starts_with("None") => say(
            "A plain number is needed here, and is never `None`. In `tiles`, the empty square is 0.",
        ),
        (Kind::Number, Kind::Option) => say(OPEN_THE_OPTION),
        (Kind::Option, _) => option(site, wanted, found),
        (Kind::Bool, Kind::Option) => say(
            "An `Option` is not true or false. Ask it `.is_some()` or `.is_none()`, or compare it with `Some(...)`.",
        ),
        (Kind::Bool, Kind::Number | Kind::Char)
            if site.follows("| |")
                || site.follows("& &")
                || site.precedes("| |")
                || site.precedes("& &") =>
        {
            say("Each side of `||` or `&&` must be a whole comparison: `n == 1 || n == 2`.")
        }
        (Kind::Bool, Kind::Number | Kind::Char | Kind::Text) if site.follows(") =|! =") => say(
            "The call on the left gives `true` or `false` already. Use it as the condition by itself, and delete this comparison.",
        ),
        (Kind::Bool, Kind::Number | Kind::Char | Kind::Text) => say(
            "A `bool` is needed here, and Rust never takes a number or text for one. Write `true` or `false`, or a \
             comparison such as `n != 0`.",
        ),
        (Kind::Text, Kind::Char) => say(
            "A string is needed here, and this is one `char`. Add it to a `String` with `text.push(c)`, or convert it \
             with `.to_string()`. If both should be `char`s, write the other in single quotes.",
        ),
        (Kind::Text, Kind::Text) if wanted.name == "String" => say(
            "Text in quotes is a `&str`, and a `String` is needed here. Add `.to_string()` after it.",
        ),
        (Kind::Text, Kind::Text) => {
            say("This is a `String`, and a `&str` is needed here. Put `&` before it.")
        }
        (Kind::Array, Kind::Char) | (Kind::Char, Kind::Array) => say(format!(
            "This mixes up a whole row and one square. One index picks a row, and a square needs two. {TWO_INDICES}"
        )),
        (Kind::Array, Kind::Vec) => {
            say(format!("An array is needed here, not a `Vec`. {NEW_ARRAY}"))
        }
        (Kind::Array, Kind::Array) => arrays(wanted, found),
        (_, Kind::Reference) if found.inner().name == wanted.inner().name => dereference(),
        (Kind::Reference, _) if is_an_operator || site.follows("=|<|>") => dereference(),
        (Kind::Reference, _) if site.help("borrowing here").is_some() => {
            let borrow = if wanted.name.starts_with("&mut") {
                "&mut "
            } else {
                "&"
            };
            say(format!(
                "A reference to the value is needed here. Put `{}` before it: `{borrow}{}`.",
                borrow.trim(),
                site.quote()
            ))
        }
        _ => None,
    }
}

fn numbers(site: &Site, wanted: &str, found: &str) -> Option<Advice> {
    let is_a_cast = site.ends_with("as TYPE");
    say(if is_a_cast && site.follows("VALUE +|-|*|/|%") {
        format!(
            "`as` converts only the value just before it, so this sum mixes `{wanted}` and `{found}`. Put the whole sum \
             in round brackets: `(a + b) as {found}`."
        )
    } else if is_a_cast {
        format!(
            "The type needed here is `{wanted}`, and `as {found}` makes it another. Delete that cast, or make it `as {wanted}`."
        )
    } else {
        format!(
            "The type needed here is `{wanted}`, and this is of type `{found}`. Rust never converts numbers by itself: write `{}`.",
            cast(site, wanted)
        )
    })
}

fn option(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    let holds = wanted.inner();
    let is_a_stand_in = site.starts_with("-|false|CHAR|TEXT") || site.quote() == "0";
    say(match found.kind {
        _ if is_a_stand_in && holds.kind == Kind::Number => {
            "An `Option<u32>` is `Some(5)` when there is a number, and `None` when there is not. For \"no tile\", write `None`.".into()
        }
        Kind::Char | Kind::Option if holds.kind == Kind::Number && found.inner().kind == Kind::Char => {
            format!("An `Option` of a number is needed here, not of a `char`. {TO_NUMBER}")
        }
                        _ if site.starts_with("Ok|Err (") => "An `Option` is `Some(...)` or `None`. Write those in place of `Ok` and `Err`.".into(),
        Kind::Number if site.ends_with("as u32") && site.has(site.marked(), "board") => {
            format!("An `Option` is needed here, and `'5' as u32` is 53, a character's code. {TO_NUMBER}")
        }
        _ if site.ends_with(". unwrap ( )") && found.name == holds.name => {
            "An `Option` is needed here, and `.unwrap()` has taken the value out of one. Delete the `.unwrap()`.".into()
        }
                Kind::Option if holds.kind == found.inner().kind => format!(
            "This is an `{}`, and an `{}` is needed. Convert the number with `as {}` before it goes into `Some`.",
            found.name, wanted.name, holds.name
        ),

        kind if kind == holds.kind => format!(
            "An `Option` is needed here, and this is a plain value. Wrap it in `Some`: `Some({})`.",
            match found.name == holds.name || found.name.contains("integer") {
                true => site.quote(),
                false => cast(site, holds.name),
            }
        ),
        _ => return None,
    })
}

fn arrays(wanted: Type, found: Type) -> Option<Advice> {
    let depth = |array: Type| array.name.matches('[').count();
    match (wanted.inner().kind, found.inner().kind) {
        (Kind::Char, Kind::Text) => say(SINGLE_QUOTES),
        (Kind::Char, Kind::Number) if depth(wanted) == depth(found) => say(format!(
            "The board holds characters, such as `'5'` and `' '`, and this array holds numbers. {TO_CHAR}"
        )),
        (Kind::Char, Kind::Number) => say(format!(
            "The board is 3 rows of 3 `char`s, and this is a flat list of numbers. Go square by square, in a loop. {TO_CHAR}"
        )),
        _ if depth(wanted) != depth(found) => say(
            "One of these is a flat array, and the other is an array of rows. The board has brackets round each row, \
             as in `[['a', 'b'], ['c', 'd']]`.",
        ),
        _ => None,
    }
}
