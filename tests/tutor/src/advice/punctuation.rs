//! Brackets, quotes and semicolons: what is left of a syntax error that no other language explains.

use super::site::Site;
use super::syntax::{ASSIGN_A_FIELD, ENDED_HEADER, ONE_CHARACTER, OPEN_THE_BLOCK, STRUCT_FIELDS};
use super::{Advice, say, say_at};
use engine::Span;
use engine::item::Role;
use engine::unpaired::{EXTRA_BRACKET, UNCLOSED_BRACKET, UNCLOSED_QUOTE};

const OUTSIDE: &str = "This is outside any function. If it is a note, put `//` before it. If it is \
     code, move it between the braces of its method, and check that no `}` above ends that method \
     too soon.";
const KEYWORDS: [&str; 9] = [
    "return", "let", "if", "else", "for", "while", "match", "break", "continue",
];

pub fn advise(site: &Site) -> Option<Advice> {
    if !site.code().is_empty() {
        return None;
    }
    if let Some(advice) = floor_division(site).or_else(|| unclosed_before_else(site)) {
        return Some(advice);
    }
    let mark = site.quote();
    match &*site.error.message {
        UNCLOSED_QUOTE if mark.starts_with("/*") => say("End this comment with `*/`."),
        UNCLOSED_QUOTE if is_text_in_single_quotes(site) => say(ONE_CHARACTER),
        UNCLOSED_QUOTE => say(
            "A quote on this line has no partner. Text stands between two double quotes, `\"like \
             this\"`, and one character between two single quotes, `'x'`.",
        ),
        UNCLOSED_BRACKET if mark == "{" && !site.starts_with("{ {") && !site.follows("{") => say(
            "A closing brace is missing. Add a `}` where this block should end, lined up under \
             the start of this line.",
        ),
        UNCLOSED_BRACKET => say(format!(
            "This `{mark}` has no partner of its kind. Add the closing bracket, or correct the \
             one that is of the wrong kind. If this one is one too many, delete it."
        )),
        EXTRA_BRACKET => inner_impl(site).or_else(|| {
            say(format!(
                "This `{mark}` closes nothing. Delete it if it is one too many, or add the \
                 opening bracket of its kind that is missing before it."
            ))
        }),
        _ if site.says(UNCLOSED_BRACKET) || site.says("closing delimiter") => {
            brace_of_a_block(site)
        }
        _ if site.item.is_some_and(|item| item.role == Role::Stray) => stray_text(site),
        _ if site.says("item list")
            && site.body().contains(&site.at)
            && site.open_bracket().is_none() =>
        {
            say(OUTSIDE)
        }
        _ if site.says("while parsing this struct") && site.is_in_a_puzzle() => say(STRUCT_FIELDS),
        _ if site.starts_with(":") && site.follows("{|;|} self . NAME") => say(ASSIGN_A_FIELD),
        _ if site.says("`match` arm body without braces") => say(
            "An arm of a `match` ends with a comma, not a `;`. For several statements, put braces \
             round them: `1 => { ... }`.",
        ),
        _ => misspelt_keyword(site)
            .or_else(|| missing_block(site))
            .or_else(|| missing_value(site))
            .or_else(|| missing_separator(site))
            .or_else(|| gap(site)),
    }
}

fn unclosed_before_else(site: &Site) -> Option<Advice> {
    if site.error.message != UNCLOSED_BRACKET || !site.starts_with("{") {
        return None;
    }
    // The `else` of `let ... else` follows no brace either, but is on the line of its `let`.
    let found = site.find_any(site.body(), &["~} ^ else", "; else"])?;
    say_at(
        site.bytes(found.end - 1..found.end),
        "The block before this `else` is still open. Close it with a `}`: write `} else`.",
    )
}

/// The outline starts a new block at each `impl`, which leaves the outer one's brace over.
fn inner_impl(site: &Site) -> Option<Advice> {
    let mut depth = 0;
    let inner = site.tokens()[..site.at].iter().position(|token| {
        depth += i32::from(token.opens()) - i32::from(token.closes());
        depth == 1 && token.starts_line && token.indent > 0 && token.text == "impl"
    })?;
    say_at(
        site.bytes(inner..inner + 1),
        "This `impl` is inside another, which is still open. Delete this line and its closing \
         `}`, and keep the functions between them.",
    )
}

/// The lexer takes `'12 '` for a lifetime and then a quote that is never closed.
fn is_text_in_single_quotes(site: &Site) -> bool {
    let is_an_opening = |index| site.word(index).matches('\'').count() == 1;
    site.quote().starts_with('\'') && (site.line().start..site.at).any(is_an_opening)
}

/// Python's `//`, which has made a comment of the rest of the line.
fn floor_division(site: &Site) -> Option<Advice> {
    site.line().find_map(|index| {
        let end = site.bytes(index..index + 1).end;
        let rest_of_line = site.source.text[end..].lines().next()?.trim();
        let divisor = rest_of_line.strip_prefix("//")?.trim_start();
        let is_code = divisor.starts_with(|c: char| c.is_ascii_digit())
            && divisor.ends_with([';', '{'])
            && site.is_before(index + 1, "VALUE");
        say_at(
            site.bytes(index..index + 1),
            "In Rust, `//` starts a comment. Divide with one `/`: for whole numbers it drops the \
             remainder.",
        )
        .filter(|_| is_code)
    })
}

/// Every item's brackets pair up, so the odd one belongs to an `impl`.
fn brace_of_a_block(site: &Site) -> Option<Advice> {
    if let Some(header) = site.find(site.file(), "^ impl ... NAME ^ ~{|where") {
        return say_at(site.bytes(header.start..header.end - 1), OPEN_THE_BLOCK);
    }
    if !site.has(site.file(), "impl EightPuzzle") {
        return say(
            "The line `impl EightPuzzle {` is missing. Put it back above the first method.",
        );
    }
    let is_unclosed = |span: &&Span| span.label.as_deref() == Some("unclosed delimiter");
    match site.error.spans.iter().find(is_unclosed) {
        Some(opening) => say_at(
            opening.range.clone(),
            "This `{` is never closed. Add the missing closing brace, `}`, after the last method \
             of this block.",
        ),
        None => {
            say("There is one closing brace too many. Delete this `}`, or an extra one above it.")
        }
    }
}

/// In capitals, with its letters out of order, or a `return` that is one letter out.
fn misspelt_keyword(site: &Site) -> Option<Advice> {
    let letters = |word: &str| {
        let mut letters: Vec<char> = word.to_lowercase().chars().collect();
        letters.sort();
        letters
    };
    site.line().find_map(|index| {
        let found = site.find(index..index + 1, "^ NAME WORD|NUMBER|CHAR|(|{")?;
        let word = site.word(index);
        let is_meant = |keyword: &&str| {
            letters(keyword) == letters(&word)
                || (word.starts_with("ret") && word.len() > 4 && index + 1 == site.at)
        };
        let keyword = KEYWORDS.into_iter().find(is_meant)?;
        say_at(
            site.bytes(index..found.end - 1),
            format!("`{word}` is not a word of Rust. Write `{keyword}`, in small letters."),
        )
    })
}

fn missing_value(site: &Site) -> Option<Advice> {
    let last = site.bytes(site.at.checked_sub(1)?..site.at);
    if site.starts_with("else") && site.follows("} ;") {
        say_at(last, "This `;` ends the `if` before its `else`. Delete it.")
    } else if site.says("...else` loops") {
        say("A loop has no `else`. Put that code after the loop, with no `else` and no braces.")
    } else if site.starts_with("else") && site.follows("}|;") {
        say(
            "An `else` must come straight after the `}` that ends an `if` block, and only the \
             last `else` has no condition. Check the braces above it.",
        )
    } else if site.has(site.line(), "& & <|>|=") || site.has(site.line(), "| | <|>|=") {
        say("Each comparison needs a value on both sides. Repeat the name: `n >= 1 && n <= 6`.")
    } else if !site.says("expected expression") {
        None
    } else if (site.follows("| |") || site.follows("& &")) && site.starts_with("{|}|)|;") {
        say_at(
            last,
            "`||` and `&&` need a condition on each side. Delete this one, or add what should \
             follow it.",
        )
    } else {
        None
    }
}

fn stray_text(site: &Site) -> Option<Advice> {
    let start = site.item?.start;
    let words = if site.has(start..start + 1, "{") && site.has(start.saturating_sub(1)..start, ";")
    {
        ENDED_HEADER
    } else if site.has(start..start + 1, ";") {
        "No `;` comes after the `}` that ends a function or a struct. Delete it."
    } else if site.has(site.line(), "class EightPuzzle") {
        "Rust has no `class`. The fields are in `pub struct EightPuzzle {`, and the methods in \
         `impl EightPuzzle {`. Put this line back as it was."
    } else if site.has(start..start + 1, "let") {
        "`let` works only inside a function. Move this into the method that uses it, or make it a \
         constant above the struct: `const SIZE: usize = 3;`."
    } else {
        OUTSIDE
    };
    say_at(site.bytes(start..start + 1), words)
}

fn missing_block(site: &Site) -> Option<Advice> {
    if !site.says("expected `{`") {
        return None;
    }
    if site.starts_with("; {") {
        return say("A `;` cannot stand between a condition and its block. Delete it.");
    }
    let is_a_statement = site.starts_with("return|break|continue|then")
        || (site.starts_with("NAME ... ;") && site.follows("VALUE|else"));
    say(
        "The body of an `if`, an `else` or a loop always needs braces, even for one statement: \
         `if n < 0 { return false; }`.",
    )
    .filter(|_| is_a_statement)
}

fn missing_separator(site: &Site) -> Option<Advice> {
    if site.says("<eof>") && site.says("`;`") || site.says("this item is not finished") {
        return say(
            "This has no end. Put a semicolon, `;`, after a constant or a `use`, or a body in \
             braces after a header.",
        );
    }
    let last = site.at.checked_sub(1)?;
    let mark = site.bytes(last..site.at);
    let expected = site.error.message.split(", found").next()?;
    if site.starts_with(";") && expected.contains("`)`") && expected.contains("`,`") {
        say(
            "Inside round brackets, the values are separated by commas. Write `,` in place of \
             this `;`.",
        )
    } else if site.starts_with(", ^") && expected.contains("`;`") {
        say("A statement ends with a semicolon, not a comma. Write `;` here.")
    } else if !site.follows("VALUE|?|}") {
        None
    } else if site.follows("{|;|} true|false|None") && site.starts_with("^ WORD") {
        let value = site.word(last);
        say_at(
            mark,
            format!(
                "More comes after this `{value}`, so it is not given back. Make it the last line \
                 of its block, or leave here with `return {value};`."
            ),
        )
    } else if site.follows("TEXT") && site.starts_with("TEXT") {
        say(
            "Rust does not join strings that stand side by side. Make them one string, or write \
             each with a `write!` of its own.",
        )
    } else if is_among_statements(site)
        && !site.starts_with("{")
        && (expected == "expected `;`" || (expected.contains("`;`") && site.starts_with("^ WORD")))
    {
        say_at(
            mark,
            "This statement has no end: put a semicolon, `;`, after it. (If the next line is part \
             of it, what is missing is an operator, such as `||`.)",
        )
    } else if expected.contains("`,`")
        && site.starts_with("VALUE")
        && !site.starts_with(")|]")
        && is_in_a_list(site)
    {
        say_at(
            mark,
            "A comma is missing after this: put one between each item and the next. (If what \
             follows is part of the same item, put in the operator, such as `+`.)",
        )
    } else {
        None
    }
}

/// Only what `rustc` has said, in plainer words, since the cause could be either.
fn gap(site: &Site) -> Option<Advice> {
    let (expected, _) = site.error.message.split_once(", found ")?;
    let missing = match expected {
        "expected expression" => "a value",
        "expected type" => "a type",
        _ => return None,
    };
    say(format!(
        "Rust needs {missing} just before this `{}`, and finds none. Write what is missing, or \
         delete a symbol here that is one too many.",
        site.quote()
    ))
    .filter(|_| site.starts_with(".|,|;|)|]|as") && site.error.children.is_empty())
}

fn is_among_statements(site: &Site) -> bool {
    site.open_bracket()
        .is_none_or(|bracket| site.word(bracket) == "{")
}

/// Round brackets that follow no name hold a condition or a sum, which lacks an operator instead.
fn is_in_a_list(site: &Site) -> bool {
    site.open_bracket().is_none_or(|bracket| {
        site.word(bracket) != "("
            || site.is_before(bracket, "NAME")
            || site.is_before(bracket, "NAME !")
    })
}
