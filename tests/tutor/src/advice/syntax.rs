//! Slips that are plain whatever else is on the line: in a header or a literal, or a leftover `todo!`.

use super::habits::HEADER;
use super::names::FIELDS;
use super::site::Site;
use super::{Advice, say, say_at};
use engine::item::Role;
use engine::unpaired::{EXTRA_BRACKET, UNCLOSED_BRACKET, UNCLOSED_QUOTE};

pub const STRUCT_FIELDS: &str = "Inside the braces of a struct, write each field as `name: \
     value`, with a comma after it: `Point { x: 1, y: 2 }`.";
pub const ASSIGN_A_FIELD: &str = "`name: value` is only for building a struct. To change a field, \
     assign to it: `self.name = value;`.";
pub const ONE_CHARACTER: &str = "Single quotes hold exactly one character, such as `'5'` or `' \
     '`. Longer text takes double quotes, and a variable's name takes none.";
pub const ENDED_HEADER: &str = "A `;` has ended the header before its `{`. Delete the `;`.";
pub const OPEN_THE_BLOCK: &str = "Put an opening brace, `{`, at the end of this line.";
const DELETE_TODO: &str = "This `todo!(...)` was only a placeholder for your code. Now that you \
     have written some, delete it.";

pub fn advise(site: &Site) -> Option<Advice> {
    // A second header with no `}` of its own starts a new item.
    let overhang = if site.error.message == UNCLOSED_BRACKET {
        2
    } else {
        0
    };
    let body = site.body().start..site.body().end + overhang;
    if let Some(step) = site.step()
        && let Some(again) = site.find(body, &format!("fn {} (", step.method()))
    {
        return say_at(
            site.bytes(again),
            "The header is here twice, one inside the other. Delete this second one, and its \
             closing `}` if it has one. Your code goes straight inside the first.",
        );
    }
    if site.error.message == UNCLOSED_QUOTE {
        return None;
    }
    if site.header().contains(&site.at)
        && site.says("or `{`")
        && site.starts_with("^ ~{")
        && site.follows("VALUE|>")
    {
        return say_at(site.bytes(site.at - 1..site.at), OPEN_THE_BLOCK);
    }
    if let Some(step) = site.step()
        && ["", "E0050", "E0053", "E0186"].contains(&site.code())
        && site.header().contains(&site.at)
        && !site.says("delimiter")
    {
        return say(format!(
            "The header has been changed. Put it back: it must read exactly `{} {{`.",
            step.header()
        ));
    }
    for rule in [
        leftover_todo,
        mistyped_dot,
        half_an_if_let,
        bare_some,
        assignment_as_condition,
        joined_lines,
        full_stop,
        misplaced_brackets,
    ] {
        if let Some(advice) = rule(site) {
            return Some(advice);
        }
    }
    if site.says("unknown start of token: \\u") {
        return say_at(
            site.span.range.clone(),
            "This character came from a word processor or a web page: a curly quote, a long dash, \
             an odd space or the like. Delete each one and type it again: straight quotes are `'` \
             and `\"`.",
        );
    }
    say(
        if site.item.is_some_and(|item| item.role == Role::Struct) && site.code() != "E0428" {
            "The struct must stay as it was handed out. Undo your change to it: each field has \
             only a name, a type and a comma, and gets its first value in `new`."
        } else if site.says("empty character literal") {
            "A `char` is exactly one character, so `''` is none. For the empty square, put a \
             space between the quotes: `' '`."
        } else if site.says("unknown character escape") {
            "In a string, `\\` starts a code, such as `\\n` for a new line. Delete it, or write \
             two for a real backslash."
        } else if site.says("`_` can only be used") {
            "`_` is not a value. The empty square holds a space, in single quotes: `' '`."
        } else if site.follows(";")
            && (site.starts_with("| |")
                || site.starts_with("& &")
                || site.starts_with("^ . NAME ("))
        {
            return say_at(
                site.bytes(site.at - 1..site.at),
                "This `;` ends the statement too soon: what follows is still part of it. Delete \
                 it.",
            );
        } else if site.says("found closure") && site.starts_with("| |") && site.says("`bool`") {
            "`||` needs a condition on each side, and this one has none before it. Delete it."
        } else if site.says("may only contain one codepoint") {
            ONE_CHARACTER
        } else if site.says("invalid suffix") && site.has(site.file(), site.quoted(0)) {
            "To multiply, write the `*`: `3 * n`."
        } else if ["E0214", "E0573"].contains(&site.code()) && site.starts_with("Option|Some (") {
            "The type is written with angle brackets, as `Option<u32>`. `Some(5)` is a value."
        } else if site.says("function") && site.says("without") && site.has(site.line(), "; {") {
            ENDED_HEADER
        } else if site.says("lifetimes cannot start with a number") {
            "A `char` needs a single quote on each side: `'5'`. Add the one that is missing."
        } else if site.says("cannot be chained")
            && (site.has(site.line(), "VALUE | NAME") || site.has(site.line(), "VALUE & NAME"))
        {
            "To join two conditions, double the sign: `||` for \"or\", and `&&` for \"and\"."
        } else if site.says("cannot be chained")
            && !site.has(site.line(), "TYPE|Some|Vec <|>")
            && !site.has(site.line(), "<|>|= & &")
        {
            "Rust cannot chain comparisons. Make two, and join them with `&&`: `1 <= n && n <= \
             6`."
        } else if site.says("expected `:`, found `=`") {
            STRUCT_FIELDS
        } else if site.says("`self` parameter is only allowed") {
            "A function that takes `self` must stand directly inside `impl EightPuzzle { ... }`, \
             beside the other methods. Move it there."
        } else if site.says("missing `in`")
            && !site.has(site.line(), "in|of|:|=")
            && !site.has(site.line(), "for (|TYPE|let")
            && !site.has(site.line(), "for NAME <|>|!")
        {
            "A `for` loop needs `in` between its variable and its range: `for i in 0..3 { ... }`."
        } else if [
            "expected one of `:`, `@`",
            "expected one of `->`",
            "missing `fn`",
        ]
        .iter()
        .any(|words| site.says(words))
        {
            HEADER
        } else if site.code() == "E0753" {
            "Lines that start with `//!` must come first in the file. Move what is above them \
             down, or write a plain comment, with `//`."
        } else if site.says("doc comment") || site.code() == "E0585" {
            "`///` documents the function below it, and cannot stand here. Write a comment with \
             two slashes: `//`."
        } else if site.code() == "E0435" && site.follows(";") {
            "An array's length cannot be a variable. Write the number itself, or a constant: \
             `const SIZE: usize = 3;`."
        } else if (site.says("missing type for") || site.code() == "E0435")
            && !site.has(site.line(), "= >")
            && !site.has(site.line(), "fn")
        {
            "`const` is for a value that is fixed before the program runs, and needs a type: \
             `const SIZE: usize = 3;`. For a variable inside a function, use `let`."
        } else {
            return None;
        },
    )
}

fn leftover_todo(site: &Site) -> Option<Advice> {
    let todo = "todo|unimplemented !";
    if site.starts_with("^ NAME ( { NAME }|:") {
        return say("This is what is left of the text in the `todo!(...)`. Delete the whole line.");
    }
    if site.code().is_empty() && site.starts_with(todo) {
        return say_at(site.bytes(site.at..site.at + 2), DELETE_TODO);
    }
    if site.code().is_empty() && site.has(site.line(), &format!("{todo} ( ~TEXT|)")) {
        return say_at(
            site.bytes(site.find(site.line(), todo)?),
            "Your code goes in place of `todo!(...)`, not inside it. Delete `todo!(` and its `)`, \
             and keep what is between them.",
        );
    }
    let is_not_last =
        site.code() == "E0308" && site.says("expected `()`") && site.precedes("} else");
    if let Some(last) = site
        .find(site.at..site.body().end, &format!("}} {todo}"))
        .filter(|_| is_not_last)
    {
        return say_at(site.bytes(last.start + 1..last.end), DELETE_TODO);
    }
    let after = site.find(site.line(), &format!("{todo} ( TEXT ) ~;|}}|,"))?;
    say_at(site.bytes(after.start..after.end - 1), DELETE_TODO).filter(|_| site.code().is_empty())
}

fn mistyped_dot(site: &Site) -> Option<Advice> {
    let patterns = [
        "self : NAME",
        "self . . NAME",
        "self NAME .|(|[|=|;|]",
        "^ self , NAME ~,",
        &format!("=|[|if|in|match self , {FIELDS}"),
    ];
    say_at(
        site.bytes(site.find_any(site.line(), &patterns)?),
        "Exactly one dot goes between `self` and a field or a method: `self.name`.",
    )
    .filter(|_| site.body().contains(&site.at))
}

fn half_an_if_let(site: &Site) -> Option<Advice> {
    let patterns = [
        "if|while Some ( ... ) = ~=",
        "if|while let Some ( ... ) = =",
    ];
    let binds_by_comparing = site.code() == "E0425"
        && site.follows("Some (")
        && site.precedes(")")
        && site.has(site.line(), "if|while ... = =")
        && site.error.children.is_empty();
    let found = site.find_any(site.line(), &patterns);
    say_at(
        site.bytes(found.or(binds_by_comparing.then(|| site.marked()))?),
        "To take the value out of an `Option`, write `let` and one `=`: `if let Some(n) = answer \
         { ... }`. To compare it with a value that you have, write `==` and no `let`.",
    )
}

fn bare_some(site: &Site) -> Option<Advice> {
    let found = site.find(site.line(), "Some =|{")?;
    say_at(
        site.bytes(found.start..found.start + 1),
        "`Some` needs its value in round brackets: `Some(n)`. To ask only whether there is a \
         value, use `.is_some()` or `.is_none()`.",
    )
}

/// With no `;` before it, an assignment to `*self` or a pair reads as a product or a call.
fn joined_lines(site: &Site) -> Option<Advice> {
    let patterns = ["VALUE|? ^ * NAME = ~=", "VALUE|? ^ ( ... , ... ) = ~=|>"];
    let near = site.line().start.saturating_sub(1)..site.line().end;
    let found = site.find_any(near, &patterns)?;
    say_at(
        site.bytes(found.start..found.start + 1),
        "This statement has no end, so Rust joins the next line to it. Put a semicolon, `;`, \
         after it.",
    )
    .filter(|_| site.error.message != EXTRA_BRACKET)
}

fn full_stop(site: &Site) -> Option<Advice> {
    let found = site.find(site.line(), "~. . ^ }|let|for|if|while|return|self")?;
    say_at(
        site.bytes(found.start + 1..found.start + 2),
        "A line does not end with a dot. End a statement with `;`, and an arm of a `match` with \
         `,`.",
    )
}

/// Round a range. The error comes later, where one of its numbers is used.
fn misplaced_brackets(site: &Site) -> Option<Advice> {
    if let Some(range) = site.find(site.body().start..site.at, "in [ VALUE . . VALUE ]") {
        return say_at(
            site.bytes(range),
            "With square brackets, this is an array that holds one range. Delete them: `for i in \
             0..3`.",
        );
    }
    let ranges = [
        "[ VALUE . . VALUE ] . contains|iter|into_iter",
        "VALUE . . NUMBER|NAME . contains",
    ];
    let range = site.find_any(site.line(), &ranges)?;
    say_at(
        site.bytes(range),
        "To ask a range something, put it in round brackets: `(1..7).contains(&n)`.",
    )
}

fn assignment_as_condition(site: &Site) -> Option<Advice> {
    let found = site.find(site.line(), "if|while ... VALUE = ~=|>|<")?;
    let is_about_it = matches!(site.code(), "E0308" | "E0070")
        && !site.has(found.clone(), "let")
        && site.at < found.end + 1;
    let words = match site.is_before(found.end, "!") {
        true => "The `=` comes second: for \"is not equal\", write `!=`.",
        false => "One `=` stores a value. To compare in a condition, write `==`.",
    };
    say_at(site.bytes(found.end - 2..found.end - 1), words).filter(|_| is_about_it)
}
