//! Where the names in an error were declared. The slip may as well be there as where they are used.

use super::site::Site;
use super::types::{Kind, Mismatch, Type};
use super::{Advice, say_at};

/// The declared name of the variable, constant or helper's parameter that the error is about.
pub fn involved(site: &Site) -> Option<usize> {
    let marked = site.marked();
    let has_the_type = |name: &usize| {
        declaration(site, *name).is_some_and(|declared| {
            site.word(declared + 1) == ":" && site.says(&format!("`{}`", site.word(declared + 2)))
        })
    };
    let dividend = site.find(site.at..site.at + 1, "NAME /|% VALUE ]");
    let matched = site.matched().filter(|value| value.len() == 1);
    // The likeliest first.
    let names = [
        (marked.len() == 1).then_some(marked.start),
        (marked.len() == 2 && site.starts_with("*")).then_some(marked.start + 1),
        matched.map(|value| value.start),
        on_the_left(site),
        pushed_to(site),
        site.first_marked().find(has_the_type),
        dividend.map(|index| index.start),
    ];
    let mut names = names.into_iter().flatten();
    names.find_map(|name| declaration(site, name))
}

/// The declared name of the variable that the marked value is stored in, whole or as an item.
pub fn stored_in(site: &Site) -> Option<usize> {
    let annotated = site.find(site.line(), "let|mut NAME : ... =");
    match annotated.filter(|annotated| annotated.end == site.at) {
        Some(annotated) => Some(annotated.start + 1),
        None if site.follows("VALUE =") => declaration(site, root(site, site.at - 1)?),
        None => None,
    }
}

/// A declaration that fits neither what is stored in the variable nor where that is used.
pub fn contradicted(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    let declared = stored_in(site)?;
    let needs_what_is_stored = |other: &Site| {
        let is_the_variable =
            other.marked().len() == 1 && declaration(other, other.at) == Some(declared);
        is_the_variable && Mismatch::of(other).is_some_and(|back| back.wanted.can_hold(found))
    };
    let other = site.others().find(needs_what_is_stored)?;
    let first_value = match found.kind {
        Kind::Option => " An `Option` can start as `None`.",
        Kind::Bool => " A `bool` can start as `true` or `false`.",
        Kind::Char => " A `char` can start as `' '`.",
        _ => "",
    };
    say_at(
        site.bytes(declared..declared + 1),
        format!(
            "`{}` is declared to hold {}, but it is given {}, and line {} needs that too. Mend \
             this declaration: its type, or its first value.{first_value}",
            site.word(declared),
            wanted.in_words(),
            found.in_words(),
            site.tokens()[other.at].line
        ),
    )
}

/// A step's own parameters are left out, since its header is fixed.
fn declaration(site: &Site, used: usize) -> Option<usize> {
    if !site.is_before(used + 1, "~. NAME") {
        return None;
    }
    let name = site.word(used);
    let declares_it = |&index: &usize| {
        let starts = ["let|mut|for", "let|for (|&", "let|for ( NAME ,", "=|( |"];
        site.word(index) == name && starts.iter().any(|start| site.is_before(index, start))
    };
    let parameter = || {
        let parameter = site.find(site.header(), &format!("{name} : ~:"))?;
        site.step().is_none().then_some(parameter.start)
    };
    let constant = || {
        let constant = site.find(site.file(), &format!("const|static {name} :"))?;
        Some(constant.start + 1)
    };
    let variable = (site.body().start..used).rfind(declares_it);
    variable.or_else(parameter).or_else(constant)
}

/// The list that the marked number is added to, if that names another kind of number.
fn pushed_to(site: &Site) -> Option<usize> {
    let call = site.find(site.line(), "NAME . push (")?;
    let Mismatch { wanted, found } = Mismatch::of(site)?;
    let is_annotated = site.word(declaration(site, call.start)? + 1) == ":";
    let are_numbers = wanted.kind == Kind::Number && found.kind == Kind::Number;
    (call.end <= site.at && is_annotated && are_numbers).then_some(call.start)
}

/// The variable that the marked code indexes, is stored in or is compared with.
fn on_the_left(site: &Site) -> Option<usize> {
    let is_an_operator = !site.has(site.marked(), "VALUE");
    if is_an_operator || site.starts_with("[") && site.follows("VALUE") {
        root(site, site.at)
    } else if site.follows("NAME =|<|>") {
        Some(site.at - 2)
    } else if site.follows("NAME =|!|<|>|+|- =") {
        Some(site.at - 3)
    } else {
        None
    }
}

/// The name before any indices that end here: `grid` of `grid[r][c]`.
fn root(site: &Site, end: usize) -> Option<usize> {
    let mut depth = 0;
    (site.body().start..end).rfind(|&index| {
        let word = site.word(index);
        depth += i32::from(word == "]");
        let is_outside = depth == 0;
        depth -= i32::from(word == "[");
        is_outside
    })
}
