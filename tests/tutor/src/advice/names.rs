//! Names that Rust does not know.

use super::borrowing::{NO_SELF_YET, REPLACE_SELF};
use super::conversions::EMPTY_IS_A_METHOD;
use super::habits::{BUILD_A_STRUCT, CONSTANT, HEADER, ONLY_VALUES};
use super::results::END_WITH_OK;
use super::site::Site;
use super::syntax::{ASSIGN_A_FIELD, STRUCT_FIELDS};
use super::{Advice, foreign, members, say, say_at};
use common::Step;
use engine::item::Block;
use engine::item::PUZZLE;
use engine::item::Role;

const CRATES: &str = "rand|itertools|ndarray|nalgebra|array2d|num|num_traits|regex|colored|log : :";
const NO_CRATES: &str = "Only this one file is checked and marked, with no other crate. Delete \
     this, and write what you need with plain loops and the standard library.";
pub const FIELDS: &str = "board|empty_row|empty_column|moves";

pub fn advise(site: &Site) -> Option<Advice> {
    if site.starts_with("null|NULL|nil|nullptr|undefined|Null") {
        let unuse = match site.has(site.file(), "ptr : : null") {
            true => " Delete the line `use std::ptr::null;` too.",
            false => "",
        };
        return say_at(
            site.span.range.clone(),
            format!(
                "Rust has no null. An `Option` with no value is `None`, and the empty square of \
                 the board is `' '`.{unuse}"
            ),
        );
    }
    // A name in a format string is only a part of its token.
    let name = if site.starts_with("TEXT") {
        site.quote()
    } else {
        site.word(site.at)
    };
    if matches!(site.code(), "E0425" | "E0599")
        && let Some(advice) = unreadable_definition(site, &name)
    {
        return Some(advice);
    }
    if let Some(advice) = split_name(site, &name) {
        return Some(advice);
    }
    if let Some(advice) = constant(site) {
        return Some(advice);
    }
    let is_a_lone_field = site.is_a_lone_field() && site.is_in_a_puzzle();
    match site.code() {
        "E0560" if is_a_lone_field => say(format!(
            "`{name}` is not one of the puzzle's fields, so say which field it is for. \
             {STRUCT_FIELDS}"
        )),
        "E0425" if is_a_lone_field && !site.declares(&name) => say(STRUCT_FIELDS),
        "E0425" | "E0615" if name == "empty" && site.precedes(";|{") && !site.declares(&name) => {
            say(EMPTY_IS_A_METHOD)
        }
        "E0583" => say("Only this one file is checked and marked, so keep all your code in it."),
        "E0432" | "E0433" if site.starts_with("suite") => say(
            "`suite` exists only for `cargo test`. `#[cfg(test)]` must stand directly above \
             `suite::shared_tests!();`, and above a `mod` of your own tests.",
        ),
        "E0432" | "E0463" if !site.has(site.line(), "use std|core|crate|self|super") => {
            say(NO_CRATES)
        }
        "E0433" if site.starts_with(CRATES) => say(NO_CRATES),
        "E0433" if site.starts_with("mem|cmp|iter|io|array : :") => {
            say(format!("Write its whole path: `std::{name}::`."))
        }
        "E0618" if site.starts_with("None") => {
            say("`None` holds nothing, so it takes no brackets. Write `None` alone.")
        }
        "E0618" if site.says("found `(") && site.starts_with("(") => {
            say("A comma is missing after this pair. Put one between each item and the next.")
        }
        "E0618" if site.says("found `[") => {
            say("An array is indexed with square brackets, not round ones: `items[i]`.")
        }
        "E0592" | "E0428" | "E0201" | "E0119" => say(
            "This is defined twice. Keep the one with your code in it, and delete the other, \
             header and body. If you need both, give one another name.",
        ),
        "E0252" => say("This `use` line is here twice. Delete one of them."),
        "E0062" => say(format!("This field is named twice. {BUILD_A_STRUCT}")),
        "E0407" => say(
            "Only `fmt` belongs in the `Display` block. Move this function into `impl \
             EightPuzzle`.",
        ),
        "E0061" => members::arguments(site),
        "E0422" | "E0433" if name.replace('_', "").eq_ignore_ascii_case(PUZZLE) => say(format!(
            "The type is spelt `{PUZZLE}`, with those two capitals."
        )),
        "E0107" if site.starts_with("Option ~<") => {
            say("The type must say what it holds, such as `Option<u32>` or `Option<char>`.")
        }
        "E0107" | "E0658" if site.has(site.line(), "Option|Vec < TYPE ,") => say(
            "A pair of types needs round brackets, as in `Option<(usize, usize)>` or `Vec<(i32, \
             i32)>`.",
        ),
        "E0107" if site.starts_with("Result ~<") => say("The result of writing is `fmt::Result`."),
        "E0423" if site.starts_with("fmt : : Result") => say(END_WITH_OK),
        "E0277" if site.says("EightPuzzle: Default") => say(format!(
            "The puzzle has no default values. {BUILD_A_STRUCT}"
        )),
        "E0449" => say("A function in this block takes no `pub`. Delete it."),
        "E0574" | "E0422" | "E0223" if site.step() == Some(Step::New) => say(BUILD_A_STRUCT),
        "E0599" | "E0609" | "E0610" | "E0615" | "E0560" => members::advise(site, &name),
        "E0423" if site.starts_with("print|println") && site.step() == Some(Step::Display) => say(
            "`fmt` must write to `f`, not print. Use the macro, with its `!`: `writeln!(f, \"n is \
             {}\", n)?;`.",
        ),
        "E0433" if site.starts_with("HashMap|HashSet|VecDeque") => say(format!(
            "Put `use std::collections::{name};` beside `use std::fmt;`. A plain array is enough \
             for this assignment, though."
        )),
        "E0423"
            if site.says("found macro")
                && site.precedes("(|[")
                && !site.starts_with("line|column") =>
        {
            say(format!(
                "`{name}` is a macro, so its name ends in `!`: write `{name}!(...)`."
            ))
        }
        "E0412" | "E0423" | "E0425" | "E0433" | "E0531" => {
            foreign::name(site).or_else(|| unknown(site, &name))
        }
        "" if site.says("struct literal body without path") && site.step() == Some(Step::Reset) => {
            say(ASSIGN_A_FIELD)
        }
        "" if site.says("struct literal body without path") => say(BUILD_A_STRUCT),
        "" if site.says("`Self` constructor") => foreign::name(site),
        "" if site.says("cannot find macro") => {
            foreign::name(site).or_else(|| unknown(site, &name))
        }
        _ => None,
    }
}

/// Such as `empty-row`.
fn split_name(site: &Site, first: &str) -> Option<Advice> {
    let parts = site.find(site.at..site.at + 1, "NAME - NAME")?;
    let whole = format!("{first}_{}", site.word(parts.end - 1));
    say_at(
        site.bytes(parts),
        format!("The words of a name are joined with `_`, and `-` subtracts. Write `{whole}`."),
    )
    .filter(|_| site.has(site.file(), &whole))
}

/// A helper or a constant of this name is there, but is written as in another language.
fn unreadable_definition(site: &Site, name: &str) -> Option<Advice> {
    let forms = [
        (format!("{name} ("), HEADER),
        (format!("WORD ... {name} ("), HEADER),
        (format!("# define {name}"), CONSTANT),
        (format!("WORD ... {name} =|:"), CONSTANT),
        (format!("{name} ="), CONSTANT),
    ];
    let items = site.source.outline.items.iter();
    items
        .filter(|item| item.role == Role::Stray)
        .find_map(|item| {
            forms.iter().find_map(|(pattern, advice)| {
                say_at(
                    site.bytes(site.find(item.start..item.start + 1, pattern)?),
                    format!("Rust cannot read this, so it does not know `{name}`. {advice}"),
                )
            })
        })
}

/// One of the file's own constants, reached in the wrong way.
fn constant(site: &Site) -> Option<Advice> {
    let is_a_type = site.starts_with("Self|EightPuzzle .");
    if !is_a_type && !matches!(site.code(), "E0425" | "E0599" | "E0609") {
        return None;
    }
    let name = site.word(if is_a_type { site.at + 2 } else { site.at });
    let declaration = format!("const|static {name} :");
    let mut items = site.source.outline.items.iter();
    let item = items.find(|item| site.has(item.start..item.start + 2, &declaration))?;
    say(match item.block {
        Some(_) => {
            format!("`{name}` is inside the `impl`, so reach it through the type: `Self::{name}`.")
        }
        None => {
            format!("`{name}` is a constant outside the `impl`. Write it with nothing before it.")
        }
    })
}

/// How to call one of the file's own functions.
pub fn call_of(site: &Site, name: &str) -> Option<Advice> {
    let item = site.function_named(name)?;
    let takes_self = site.has(item.start..item.body?, "self");
    say(match item.block {
        Some(Block::Puzzle) if takes_self && site.step() == Some(Step::New) => {
            let cause = format!(
                "`{name}` takes `self`, and `new` has no puzzle yet. Build one in a `let mut` \
                 variable, and call `{name}` on that."
            );
            match item.role {
                Role::Helper => format!(
                    "{cause} Or, if it uses no field, delete `&self` from its header and call \
                     `Self::{name}(...)`."
                ),
                _ => cause,
            }
        }
        Some(Block::Puzzle) if takes_self => format!(
            "`{name}` is a method, so call it on the puzzle: `self.{name}(...)`. `self` does not \
             go between the brackets."
        ),
        Some(Block::Puzzle) if name == "new" && site.step() == Some(Step::Reset) => {
            format!(
                "`new` takes no `self`. It is called as `Self::new(...)`, and gives back another \
                 puzzle. {REPLACE_SELF}"
            )
        }
        Some(Block::Puzzle) if name == "new" => {
            "`new` takes no `self`, so call it through the type: `Self::new(...)`. It gives back \
             another puzzle, and changes nothing until you store that."
                .into()
        }
        Some(Block::Puzzle) => {
            format!("`{name}` takes no `self`, so call it through the type: `Self::{name}(...)`.")
        }
        None => format!(
            "`{name}` is a plain function, not a method. Call it with nothing before it: \
             `{name}(...)`."
        ),
        Some(_) => return None,
    })
}

/// ` Did you mean ...?`, if `rustc` knows a name that differs only in case and one letter. It also
/// offers far looser likenesses, such as `empty_row` for `empty_col`.
pub fn likely_name(site: &Site, written: &str) -> String {
    let lacks = |name: &str, other: &str| {
        let (name, other) = (name.to_lowercase(), other.to_lowercase());
        other
            .chars()
            .filter(|&c| c != '_' && !name.contains(c))
            .count()
    };
    let is_likely = |name: &&String| {
        name.len() > 2
            && lacks(name, written) + lacks(written, name) <= 1
            && (site.follows(".") || site.tokens().iter().any(|token| token.text == **name))
    };
    let spans = site
        .help("similar name")
        .into_iter()
        .flat_map(|help| &help.spans);
    let name = spans.flat_map(|span| &span.suggestion).find(is_likely);
    name.map(|name| format!(" Did you mean `{name}`?"))
        .unwrap_or_default()
}

fn unknown(site: &Site, name: &str) -> Option<Advice> {
    if site.follows("self : :") {
        return call_of(site, name)
            .or_else(|| say("Reach a field of `self` with a dot, not with `::`."));
    }
    if site.says("expected value, found builtin type") && site.precedes(",|;|}") {
        return say(format!(
            "`{name}` is a type, and a value of that type is needed here, such as `0`, `' '`, \
             `true` or a variable."
        ));
    }
    // `line` and `column` are also macros of the standard library.
    let is_unknown = site.says("cannot find") || site.says("found macro");
    if !is_unknown || site.precedes(": :") || site.follows(": :") {
        return None;
    }
    if site.follows("(|,") && site.precedes("= ~=") {
        return say(ONLY_VALUES);
    }
    if let Some(member) = name.strip_prefix("self")
        && site.has(site.file(), &format!("fn|. {member}"))
    {
        return say(format!("A dot is missing: write `self.{member}`."));
    }
    let is_a_member = site.precedes("(") || site.starts_with(FIELDS);
    if site.follows(". .") && is_a_member && !site.has(site.line(), "in|[ NUMBER . .") {
        return say("Two dots make a range. Before a field or a method, write one.");
    }
    if site.help("use the `.` operator").is_some() && site.function_named(name).is_none() {
        return say(format!(
            "`{name}` is a method. Write it after the value, with a dot: `value.{name}(...)`."
        ));
    }
    if site.precedes("!") && site.function_named(name).is_some() {
        return say(format!(
            "`{name}` is a function, not a macro. Delete the `!` after it."
        ));
    }
    if site.precedes("(")
        && let Some(advice) = call_of(site, name)
    {
        return Some(advice);
    }
    if site.precedes("(") && site.has(site.file(), &format!("fn {name}")) {
        return say(format!(
            "`{name}` is written inside another function or a `mod`, and is known only there. \
             Move it out, to the end of the file."
        ));
    }
    if site.follows("let|mut|(|, TYPE :") {
        return say("The name comes first, and its type after the `:`, as in `n: u32`.");
    }
    let likely = likely_name(site, name);
    say(if site.starts_with("TEXT") {
        format!(
            "`{{{name}}}` in a string needs a variable called `{name}`. Write plain `{{}}`, and \
             put the value after the string."
        )
    } else if site.declares(name) && (!site.starts_with(FIELDS) || site.step() == Some(Step::New))
        || site.help("different scope").is_some()
    {
        format!(
            "`{name}` exists only inside the braces where it was declared, from its `let` or \
             `for` on. Declare it earlier and outside that block, or use it inside."
        )
    } else if site.follows("write|writeln ! (") && site.step().is_none() {
        format!(
            "This helper has no `{name}` to write to. Give it a parameter, `{name}: &mut \
             fmt::Formatter`, and pass `f` to it."
        )
    } else if site.declares(&format!("_{name}")) {
        format!("This variable is declared as `_{name}`. Delete the `_` there.")
    } else if site.follows(&format!("self . {name} =")) && site.precedes(";") {
        format!(
            "There is no variable `{name}` here to store in the field. Work its value out first, \
             with `let`."
        )
    } else if site.starts_with(FIELDS) && site.step() == Some(Step::New) {
        format!("There is no variable `{name}` here. {NO_SELF_YET}")
    } else if site.help("available field").is_some()
        || site.starts_with(FIELDS) && site.has(site.header(), "self")
    {
        format!(
            "`{name}` is a field, and Rust never assumes `self`. Write `self.{name}` each time."
        )
    } else if site.starts_with(FIELDS) {
        format!(
            "This function cannot see the puzzle's fields. Pass `{name}` in as a parameter, or \
             make it a method with `&self`."
        )
    } else if site.precedes(&format!(". {FIELDS}"))
        && site.has(site.header(), "self")
        && likely.is_empty()
    {
        format!("Inside a method, the puzzle is called `self`. Write that in place of `{name}`.")
    } else if site.starts_with("^ NAME = ~=") && likely.is_empty() {
        format!(
            "`{name}` has not been declared. Start a new variable with `let {name} = ...`, or \
             `let mut {name} = ...` if it will change. A field needs `self.`."
        )
    } else if site.says("cannot find type") {
        format!("No type is called `{name}`.{likely} Check the spelling.")
    } else if site.precedes("(|!") {
        format!(
            "Nothing is called `{name}` here.{likely} Check the spelling. If it is a helper of \
             your own, you have still to write it."
        )
    } else {
        format!(
            "Nothing is called `{name}` here.{likely} Check its spelling against the header and \
             your variables, or declare it first with `let`."
        )
    })
}
