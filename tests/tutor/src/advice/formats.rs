//! `write!`, its relatives, and their format strings.

use super::site::Site;
use super::{Advice, say, say_at};
use common::Step;

const EXAMPLE: &str = "`writeln!(f, \"{} of {}\", done, sizes[0])?;`";
const WRITES: &str = "write|writeln !";
const PRINTS: &str = "print|println !";
const FORMATS: &str = "write|writeln|print|println|format|panic !";

pub fn advise(site: &Site) -> Option<Advice> {
    // A call may be spread over several lines.
    let call = site
        .open_bracket()
        .filter(|&bracket| site.is_before(bracket, FORMATS));
    let line = call
        .map_or(site.at, |bracket| bracket - 2)
        .min(site.line().start)..site.line().end;
    let on_the_line = |start: &str, rest: &str| site.find(line.clone(), &format!("{start} {rest}"));
    let is_syntax = site.code().is_empty();
    if let Some(call) = on_the_line(WRITES, "( TEXT") {
        return say_at(
            site.bytes(call),
            format!(
                "`write!` and `writeln!` need to know where to write. Give them `f` first: \
                 {EXAMPLE}"
            ),
        );
    }
    let prints = on_the_line(PRINTS, "( f ,").or(on_the_line(PRINTS, "... ?"));
    if let Some(call) = prints.or(site
        .find(site.marked(), PRINTS)
        .filter(|_| site.says("Result<")))
    {
        return say_at(
            site.bytes(call.start..call.start + 2),
            format!(
                "`println!` prints to the screen, takes no `f`, and gives nothing back. To write \
                 to `f`, use {EXAMPLE}"
            ),
        );
    }
    let joins_text = site.starts_with("+") || site.says("string literal");
    if is_syntax
        && joins_text
        && on_the_line(FORMATS, "(").is_some()
        && site.has(site.line(), "VALUE +")
    {
        return say_at(
            site.bytes(site.find(site.line(), "+")?),
            format!(
                "Do not join the pieces with `+`. Write one string with `{{}}` for each value, \
                 and list the values after it: {EXAMPLE}"
            ),
        );
    }
    let cause = if is_syntax && on_the_line(WRITES, "( f TEXT").is_some() {
        "Put a comma between `f` and the string"
    } else if is_syntax && site.starts_with("?") && site.step() == Some(Step::Display) {
        "The `?` goes after the closing bracket, and before the `;`"
    } else if site.says("named argument never used") {
        "Rust has no options such as `end`. `write!` adds no newline, and `writeln!` adds one"
    } else if is_syntax && site.starts_with("%") && site.follows("TEXT") {
        "Rust does not fill a string with `%`. Write `{}` for each value, and list the values \
         after it"
    } else if site.says("unmatched `}`")
        || site.says("string was terminated")
        || site.says("`}`, found `|`")
    {
        "A brace in this string has no partner. Write `{}` for each value, or `{{` and `}}` for \
         real braces"
    } else if site.says("invalid format string") {
        "Only a plain name can stand inside `{}` in a string: no field, index or sum. Write `{}`, \
         with both braces, and put the value after the string"
    } else if site.says("must be a string literal")
        || is_syntax && site.follows("( f ,") && site.starts_with("+")
    {
        "The text must start as a string in double quotes. Write `{}` in it for each value, and \
         list the values after it"
    } else if site.says("never used") && site.source.text[site.bytes(site.line())].contains('%') {
        "Rust has no `%d` or `%c`. Write `{}` for each value, whatever its type"
    } else if is_syntax && (site.says("never used") || site.says("positional argument")) {
        "The string needs exactly one `{}` for each value after it. Count both, and make them \
         agree"
    } else if site.has(site.line(), "TEXT . format (") {
        "A Rust string has no `.format(...)`. List the values after the string"
    } else if site.says("doesn't implement `std::fmt::Display`") {
        return cannot_be_shown(site.quoted(0));
    } else if site.code() == "E0599" && site.follows("f .") {
        "`f` has no such method. Write to it with the `writeln!` macro"
    } else {
        return None;
    };
    say(format!("{cause}: {EXAMPLE}"))
}

fn cannot_be_shown(name: &str) -> Option<Advice> {
    match name.trim_start_matches('&') {
        name if name.starts_with("Option") => say(
            "`{}` cannot show an `Option`, which may be `None`. Show a plain value, such as a \
             `char` from the board. Or use `match`, with a `write!` for each case.",
        ),
        name if name.starts_with('[') || name.starts_with("Vec") => say(
            "`{}` shows one value, not a whole array. Pick out each item with its indices, and \
             give each a `{}` of its own. To look at an array while debugging, use `{:?}`.",
        ),
        _ => None,
    }
}
