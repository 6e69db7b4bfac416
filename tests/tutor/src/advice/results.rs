//! What a body or a block gives back.

use super::borrowing::REPLACE_SELF;
use super::conversions::TRIED_CONVERSION;
use super::habits::{BUILD_A_STRUCT, ONLY_VALUES};
use super::site::Site;
use super::types::{Kind, Mismatch};
use super::{Advice, say, say_at};
use common::Step;
use engine::item::Role;

const MISSING_ELSE: &str = "This `if` gives no value when its condition is false. Add an `else { \
     ... }` with the value for that case. Or, at the end of a body, use `return` inside the `if` \
     and put the other value after it.";
const CALLS_IN_A_ROW: &str = "^ self . empty ( ... , ... ) ; self . empty (";
pub const END_WITH_OK: &str = "`fmt` gives back only whether writing worked. Write the text to \
     `f` with `writeln!(f, ...)?;`, and end the body with `Ok(())`, with no `;` after it.";

pub fn advise(site: &Site) -> Option<Advice> {
    if let Some(advice) = ended_too_soon(site).or_else(|| helper_with_no_result(site)) {
        return Some(advice);
    }
    match site.code() {
        "E0069" if site.step() == Some(Step::Display) => {
            say("Here `return` needs a value: write `return Ok(());`.")
        }
        "E0069" => say(
            "`return` needs a value here, of the type after `->` in the header: `return false;` \
             for a `bool`, or `return None;` for an `Option`.",
        ),
        "E0317" => say(MISSING_ELSE),
        "E0005" if site.starts_with("Some (") => say(
            "This may be `None`, and a plain `let` cannot deal with that. Write `if let Some(n) = \
             ... { ... }`, or use a `match`.",
        ),
        "E0004" => say(
            "A `match` must cover every possible value. Add a last arm for all the rest: `_ => \
             ...`.",
        ),
        "E0282" if site.starts_with("None ;") => {
            say("This `None` goes nowhere. To leave with it as the answer, write `return None;`.")
        }
        "E0571" => {
            say("`break` takes no value here. To leave the function with it, write `return`.")
        }
        "E0268" => say(
            "`break` and `continue` work only inside a loop. To leave the function, use `return`.",
        ),
        "E0277" if site.says("`?` operator can only be used") => question_mark(site),
        "E0308" => {
            let Mismatch { wanted, found } = Mismatch::of(site)?;
            let has_branches = site.says("have incompatible") && site.help("semicolon").is_none();
            match (wanted.kind, found.kind) {
                (Kind::Nothing, Kind::Result) | (Kind::Result, Kind::Nothing) if has_branches => {
                    say(
                        "These branches must end alike. Put `?` after the `write!` or `writeln!` \
                         in each of them.",
                    )
                }
                (Kind::Nothing, _) | (_, Kind::Nothing) if has_branches => say(
                    "One of these branches gives a value, and another gives none. Give each a \
                     value. Or, if a value is the answer of the whole function, write `return` \
                     before it.",
                ),
                (Kind::Nothing, kind) if kind != Kind::Result && site.says("have incompatible") => {
                    thrown_away(site)
                }
                (Kind::Nothing, _) if site.follows("Ok (") => say(END_WITH_OK),
                (Kind::Nothing, _) => unwanted_value(site, found.kind, found.name),
                (_, Kind::Nothing) => missing_value(site, wanted.kind, wanted.name),
                (Kind::Result, Kind::Text) if site.step() == Some(Step::Display) => say(
                    "`fmt` gives back only whether writing worked, not the text. Write the text \
                     to `f`, and give back what that gives: `write!(f, \"{}\", text)`.",
                ),
                (Kind::Result, _) if site.step() == Some(Step::Display) => say(END_WITH_OK),
                (Kind::Puzzle, _)
                    if found.inner().kind != Kind::Puzzle && site.step().is_some() =>
                {
                    say(format!(
                        "A whole puzzle is needed here, not a part of one. {BUILD_A_STRUCT}"
                    ))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// The answer is there, but after a brace that has closed the function.
fn ended_too_soon(site: &Site) -> Option<Advice> {
    let end = site.body().end;
    let next = site
        .source
        .outline
        .item_at(site.tokens().get(end)?.offset)?;
    let is_code =
        next.role == Role::Stray && site.has(next.tokens.clone(), "self|true|false|None|(|;");
    say_at(
        site.bytes(end.checked_sub(1)?..end),
        format!(
            "This `}}` ends `{}`, and the code below it is outside any function. If that code \
             belongs here, delete this brace, or an extra one above it.",
            site.function()
        ),
    )
    .filter(|_| is_code && site.says("found `()`"))
}

fn question_mark(site: &Site) -> Option<Advice> {
    let function = site.function();
    if site.has(site.line(), "try_from|try_into") {
        say(TRIED_CONVERSION)
    } else if site.says("not `Result`s") {
        say("This gives a `Result`, and the function gives back an `Option`. Write `.ok()?`.")
    } else if site.says("closure") && site.has(site.body(), "for_each") {
        say("`?` cannot leave the function from inside `for_each`. Write a plain `for` loop.")
    } else if site.has(site.line(), "write|writeln !") {
        say(format!(
            "`?` passes a failure on, so the header of `{function}` needs `-> fmt::Result`. Then \
             end its body with `Ok(())`, and put `?` after each call of it."
        ))
        .filter(|_| site.step().is_none() && !site.has(site.header(), "- >"))
    } else if site.has(site.line(), "to_digit|from_digit|get|get_tile (") {
        say(format!(
            "`?` cannot be used here, because of what `{function}` gives back. Delete it, and \
             compare with `Some(...)` or take the value out with `.unwrap_or(...)`."
        ))
        .filter(|_| !site.says("closure"))
    } else {
        None
    }
}

/// The error is at a call, but the slip is in the header of what is called.
fn helper_with_no_result(site: &Site) -> Option<Advice> {
    if !site.says("found `()`") && !site.says("to type `()`") {
        return None;
    }
    let call = site.find(site.marked(), "NAME (")?;
    let name = site.word(call.start);
    let helper = site.function_named(&name)?;
    let header = helper.start..helper.body?;
    let is_the_call = site.ends_with(")") && !site.has(site.at..call.start, "{|=");
    say_at(
        site.bytes(header.clone()),
        format!(
            "The value of `{name}` is used, but its header does not say that it gives one back. \
             Add `->` and the type before its `{{`, such as `-> bool`. If it has nothing to give, \
             call it as a statement of its own."
        ),
    )
    .filter(|_| is_the_call && helper.role == Role::Helper && !site.has(header, "- >"))
}

fn thrown_away(site: &Site) -> Option<Advice> {
    say_at(
        site.help("this semicolon")?.place()?.range.clone(),
        "This semicolon throws the value away. Delete the `;`: a block gives back its last \
         expression only when no `;` follows it.",
    )
}

fn missing_value(site: &Site, wanted: Kind, name: &str) -> Option<Advice> {
    if wanted == Kind::Result {
        say(END_WITH_OK)
    } else if let Some(call) = site.find(site.body(), CALLS_IN_A_ROW) {
        say_at(
            site.bytes(call),
            "Each of these calls gives an answer, and its `;` throws that away. Use every answer: \
             in an `if`, in a `let`, or joined into one condition with no `;` after it.",
        )
    } else if let Some(advice) = thrown_away(site) {
        Some(advice)
    } else if wanted == Kind::Option
        && (site.starts_with("( )") || site.follows("return") && site.starts_with("{ }"))
    {
        say("For \"no value\", an `Option` has `None`. Write that in place of these brackets.")
    } else if site.starts_with("for|while") {
        say(format!(
            "When this loop ends without a `return`, there is no `{name}` to give back. Put the \
             answer for that case after the loop, as the last line, with no `;`."
        ))
    } else if wanted == Kind::Puzzle && site.says("implicitly returns") {
        say(format!(
            "The body must end with the puzzle that it gives back, with no `;` after it. \
             {BUILD_A_STRUCT}"
        ))
    } else if site.says("implicitly returns") && site.step().is_none() {
        say(format!(
            "The header promises a `{name}`, and the body ends without one. Make it the last \
             line, with no `;`. If there is nothing to give back, delete the `->` and the type."
        ))
    } else if site.says("implicitly returns") || site.starts_with("{") {
        say(format!(
            "This ends without giving back its `{name}`. Make the answer the last line before the \
             `}}`, with no `;` after it, or use `return`."
        ))
    } else if site.starts_with("break") {
        say(
            "After this `break`, there is no answer to give back. Use `return` with the answer, \
             or put it after the loop.",
        )
    } else if site.starts_with("print|println !") && site.follows("= >") {
        say(format!(
            "This arm only prints, and must give a `{name}` as the others do. Give it one, or \
             stop with `panic!`."
        ))
    } else if site.starts_with("print|println !") {
        say(
            "Printing shows a value, but does not give it back. Make the value itself the last \
             line, with no `;`. To make a string, use `format!`.",
        )
    } else if site.starts_with("NAME . add_a_move|reset|push|push_str (") {
        say(format!(
            "`{}` gives nothing back, so there is no `{name}` here. Call it as a statement of its \
             own, with a `;`. Anything to give back comes after that.",
            site.word(site.at + 2)
        ))
    } else if site.starts_with("if") && !site.has(site.marked(), "else {") {
        say(MISSING_ELSE)
    } else if site.says("arguments to") && site.starts_with("NAME = ~=") && wanted != Kind::Bool {
        say(ONLY_VALUES)
    } else if site.has(site.marked(), "VALUE = ~=")
        && site.follows("VALUE =")
        && wanted != Kind::Bool
    {
        say("Rust cannot chain assignments. Give each a statement of its own.")
    } else if site.has(site.marked(), "VALUE = ~=") {
        say(
            "One `=` stores a value, and gives no answer. To compare, write `==`. If you meant to \
             store, end it with `;` and put the answer after it.",
        )
        .filter(|_| wanted == Kind::Bool)
    } else {
        None
    }
}

fn unwanted_value(site: &Site, found: Kind, name: &str) -> Option<Advice> {
    let function = site.function();
    let gives_a_value = site.has(site.header(), "- >");
    if found == Kind::Result && gives_a_value && !site.starts_with("Ok|Err") {
        say(
            "Writing can fail, so it gives a result. End this line with `?;` to pass a failure on \
             and carry on.",
        )
    } else if gives_a_value && site.starts_with("NAME ... = =") && site.follows("{|;") {
        say(
            "`==` only compares, and nothing uses the result. To store a value, write one `=`, \
             and end the line with `;`. To leave here with this answer, put `return` before it.",
        )
    } else if gives_a_value && site.help("meant to return this value").is_some() {
        say(format!(
            "Only the last expression of the whole body is given back by itself. To leave at once \
             with this answer, write `return {};`. If the rest must run first, move it to the end \
             of the body.",
            site.quote()
        ))
    } else if gives_a_value {
        say(
            "Nothing uses the value of this. End it with `;`, or write `return` before it if it \
             is the answer.",
        )
        .filter(|_| site.precedes("}") && !site.says("incompatible types"))
    } else if found == Kind::Puzzle && site.step() == Some(Step::Reset) {
        say(format!(
            "`reset` gives nothing back: it must change the puzzle that it has. {REPLACE_SELF}"
        ))
    } else if site.step().is_some() && site.has(site.marked(), "= =") {
        say("`==` only compares. To store a value, write one `=`, and end the line with `;`.")
    } else if site.step().is_some() && site.starts_with("self . NAME +|-") {
        say(
            "This works out a sum, but does not store it. To change a value, write `n += 1;` or \
             `n = n + 1;`.",
        )
    } else if site.step().is_some() {
        say(format!(
            "`{function}` gives nothing back, and its header must stay so. Delete this value, or \
             end it with `;` if it is a call that you need. To leave early, write `return;` \
             alone."
        ))
    } else {
        site.help("adding a return type")
            .or(site.help("return type might be missing"))?;
        let name = match name {
            "integer" => "i32",
            _ if found == Kind::Result => "fmt::Result",
            _ => name,
        };
        say(format!(
            "The header of `{function}` does not say that it gives a value back. Add `-> {name}` \
             before its `{{`."
        ))
    }
}
