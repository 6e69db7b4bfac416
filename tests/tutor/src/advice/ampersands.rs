//! A reference in place of its value, or a value in place of a reference.

use super::site::Site;
use super::types::{Kind, Type};
use super::{Advice, say};

pub const DEREFERENCE: &str = "One of these is a reference to a value, as `.iter()` and `&` give, \
     not the value itself. Put `*` before its name to get the value, as in `*item`, or delete the \
     `&`.";

pub fn advise(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    let is_mutable = wanted.name.starts_with("&mut");
    if wanted.kind == Kind::Reference && site.follows(". append (") {
        say("`append` joins two lists. To add one item to a `Vec`, use `push`.")
    } else if wanted.kind == Kind::Text
        && found.referent().kind == Kind::Char
        && site.follows("+ =")
    {
        say("`+=` adds a string, and this refers to one `char`. Add it with `text.push(*c)`.")
    } else if wanted.kind == Kind::Reference && site.says("arguments to") && is_only_unlent(site) {
        let borrow = if is_mutable { "&mut " } else { "&" };
        say(format!(
            "A reference to the value is needed here. Put `{}` before it: `{borrow}{}`.",
            borrow.trim(),
            site.quote()
        ))
    } else if !wanted.referent().is_like(found.referent()) {
        None
    } else if is_mutable && found.kind != Kind::Reference && is_assigned(site) {
        say(
            "The name on the left of `=` is a reference, as `.iter_mut()` gives. To store through \
             it, put `*` before it: `*item = ...`.",
        )
    } else if found.kind == Kind::Reference && site.starts_with("& ~mut") {
        say("This `&` makes a reference, and the value itself is needed here. Delete the `&`.")
    } else if found.kind == Kind::Reference || is_compared(site) {
        say(DEREFERENCE)
    } else {
        None
    }
}

fn is_only_unlent(site: &Site) -> bool {
    site.help("borrowing here").is_some() && !site.follows("unwrap_or (")
}

/// Directly, or as an arm of a `match` that is.
fn is_assigned(site: &Site) -> bool {
    site.has(site.line(), "^ NAME = ~=|>")
        || site.follows("= >") && site.has(site.body().start..site.at, "^ NAME = match")
}

fn is_compared(site: &Site) -> bool {
    site.says("can't compare") || site.follows("VALUE <|>") || site.follows("=|!|<|> =")
}
