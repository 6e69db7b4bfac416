//! Where a wanted type comes from. If the student wrote that too, either side may be the slip.

use super::site::Site;
use super::types::{Kind, Mismatch, Type};
use super::{Advice, conversions, declarations, say};
use common::text::excerpt;
use engine::item::Item;
use engine::item::Role;
use engine::tokens::one_line;

const LONGEST_HEADER: usize = 100;
/// With any other library function, a value of another kind suggests that it is the wrong function.
const WELL_KNOWN: &str =
    "Some|contains|push|push_str|append|from_digit|to_digit|write_str|unwrap_or|replace";

enum Origin<'a> {
    /// The header of a function in the file, for an argument.
    Parameter(&'a Item),
    LibraryParameter,
    /// The header of the helper that it is in.
    Result,
    /// The type after the `:` of a `let` or a constant.
    Annotation,
    Other,
}

impl<'a> Origin<'a> {
    fn of(site: &Site<'a>, wanted: Type) -> Origin<'a> {
        let definition = site.help("defined here").and_then(|note| note.start());
        let called = definition.and_then(|start| site.source.outline.item_at(start));
        let is_in_a_helper = site.item.is_some_and(|item| item.role == Role::Helper);
        let is_in_a_pair = site.follows("(|,") && !site.says("arguments to");
        let is_wrapped = site.says("enum variant") || is_in_a_pair;
        let is_given_back = site.says("because of return type")
            || is_wrapped && site.has(site.line(), "^ Some|return|(");
        let annotation = site.find(site.line(), "let|const|static ... : ... =");
        let is_annotated = annotation.is_some_and(|annotation| {
            annotation.end <= site.at
                && site.source.text[site.bytes(annotation)].contains(wanted.name)
        });
        match called {
            _ if site.matched().is_some() => Origin::Other,
            None if is_in_a_helper && is_given_back => Origin::Result,
            Some(function) if site.says("arguments to") => Origin::Parameter(function),
            None if site.says("arguments to") => Origin::LibraryParameter,
            _ if is_annotated && !site.says("this is `") => Origin::Annotation,
            _ => Origin::Other,
        }
    }
}

pub fn advise(site: &Site) -> Option<Advice> {
    match site.code() {
        "E0308" if site.says("an array with a") => say(
            "An array's size is part of its type, and these two sizes differ. Count the items on \
             each side. (A board is 3 rows of 3, with `' '` for the empty square.)",
        ),
        "E0277" if site.header().contains(&site.at) => unsized_type(site),
        "E0277" | "E0308" if site.says("`[char]`") && site.has(site.line(), "[ VALUE . .") => say(
            "A range of items, as in `items[0..2]`, is not an array of its own. List them to make \
             one: `[items[0], items[1]]`. Only to read them, put `&` before it.",
        ),
        "E0277" | "E0308" => {
            let Mismatch { wanted, found } = Mismatch::of(site)?;
            declarations::contradicted(site, wanted, found)
                .or_else(|| wrong_type(site, wanted, found))
        }
        _ => None,
    }
}

fn unsized_type(site: &Site) -> Option<Advice> {
    if site.says("the size for values of type `[") {
        say("An array's type includes its length, after a `;`: `[u32; 9]`.")
    } else if site.says("the size for values of type `str`") {
        say(
            "`str` cannot stand alone. Text that a function builds is a `String`, text that is \
             only read is a `&str`, and one character is a `char`.",
        )
    } else {
        None
    }
}

fn wrong_type(site: &Site, wanted: Type, found: Type) -> Option<Advice> {
    // One argument that makes no sense suggests that the others are not what they seem either.
    let labels = site.error.spans.iter().flat_map(|span| &span.label);
    let mut arguments = labels.filter_map(|label| Mismatch::in_label(label));
    if site.error.message.starts_with("arguments to")
        && arguments.any(|other| other.found.kind == Kind::Other)
    {
        return None;
    }
    let is_same_kind = wanted.kind == found.kind;
    let is_plain = site.matched().is_none()
        && ![wanted.kind, found.kind].contains(&Kind::Nothing)
        && ![wanted.kind, found.kind].contains(&Kind::Other);
    let disagreement = || {
        let (wanted, found) = (wanted.in_words(), found.in_words());
        is_plain.then(|| format!("This is {found}, where {wanted} is needed."))
    };
    let or_change = |place: &str| {
        let advice = conversions::advise(site, wanted, found).or_else(|| say(disagreement()?))?;
        Some(advice.or_instead(format!("If the value is right, change {place} instead.")))
    };
    let or_disagree = |next: &str| {
        conversions::advise(site, wanted, found)
            .or_else(|| say(format!("{} {next}", disagreement()?)))
    };
    // Whoever names a kind of number, such as `usize` for an index, means it.
    let may_be_meant = wanted.kind != Kind::Number || found.kind != Kind::Number;
    match Origin::of(site, wanted) {
        Origin::Parameter(function) if site.help("these arguments").is_some() => say(format!(
            "These values are not in the order of the parameters in the header: `{}`. Make the \
             two agree.",
            header_of(site, function)
        )),
        Origin::Parameter(function)
            if function.role == Role::Helper
                && site.starts_with("& mut")
                && wanted.is_like(found.referent()) =>
        {
            say(
                "This lends a value for the helper to change, but its header takes a copy. Write \
                 `&mut` there, before the parameter's type.",
            )
        }
        Origin::Parameter(function) if function.role == Role::Helper => {
            or_change("the type in your helper's header")
        }
        Origin::LibraryParameter if !is_same_kind && !is_well_known(site) => None,
        Origin::Result if wanted.name.starts_with('&') && !found.name.starts_with('&') => {
            say(format!(
                "The header of `{}` promises a reference, and this is a value of its own. Make \
                 the header say `-> {}`.",
                site.function(),
                found.name
            ))
            .filter(|_| is_same_kind || wanted.inner().name == found.name)
        }
        Origin::Result => or_change("the type after `->` in this header"),
        Origin::Annotation
            if is_same_kind && site.has(site.line(), "const|static NAME : String") =>
        {
            say("A constant cannot be a `String`. Give it the type `&str`.")
        }
        Origin::Annotation if may_be_meant => or_change("the type after the `:`"),
        _ if site.says("because of return type") => {
            or_disagree("Give back what the header promises, after its `->`.")
        }
        _ if declarations::involved(site).is_some() => or_disagree("Make the two agree."),
        _ => conversions::advise(site, wanted, found),
    }
}

fn is_well_known(site: &Site) -> bool {
    site.open_bracket()
        .is_some_and(|bracket| site.is_before(bracket, WELL_KNOWN))
}

pub fn header_of(site: &Site, function: &Item) -> String {
    let header = one_line(site.source.outline.header_of(function));
    excerpt(&header, LONGEST_HEADER)
}
