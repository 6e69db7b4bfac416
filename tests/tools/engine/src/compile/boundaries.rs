//! Checks how a file that does not compile was cut into items. If a step may have been lost or won
//! only because of a guess at where an item ends or belongs, the file gets no score.

use super::broken_part::BrokenPart;
use super::diagnostic::Diagnostic;
use super::unsure::Unsure;
use crate::source::Source;
use crate::source::cut::NAMING;
use crate::source::item::Item;
use crate::source::outline::Outline;
use crate::source::tokens::{self, Kind, Token};

/// Gives `Unsure::UnclearBoundaries` if a step's verdict may depend on a guess made in cutting the
/// file into items.
///
/// `set_aside` holds the items left out of the build, as indices into `Outline::items`.
/// `own_errors` are the errors that the file gives when compiled by itself.
pub fn find(
    source: &Source,
    set_aside: &[usize],
    own_errors: &[Diagnostic],
    broken_parts: &[BrokenPart],
) -> Option<Unsure> {
    let outline = &source.outline;
    let methods = broken_parts.iter().filter(|it| it.part.step().is_some());
    let errors = methods.flat_map(|method| method.root().why.errors());
    // Keep only the errors that cutting the file into items may have caused. That rules out syntax
    // errors, which have no code, and errors that the uncut file gives too.
    let mut suspects = errors.filter(|error| error.code.is_some() && !own_errors.contains(error));
    let behind_an_error = suspects.find_map(|error| {
        let place = error.place()?;
        let name = source.text[place.range.clone()].rsplit("::").next()?;
        let may_explain_it = |&(index, item): &(usize, &Item)| {
            if outline.range_of(item).contains(&place.range.start) {
                false
            } else if set_aside.contains(&index) {
                may_have_defined(outline, item, name)
            } else {
                item.is_placed_by_a_guess && outline.name_of(item) == Some(name)
            }
        };
        let (_, item) = outline.items.iter().enumerate().find(may_explain_it)?;
        Some(outline.line_of(item))
    });
    let line = behind_an_error.or(comment_over_a_copy(outline))?;
    Some(Unsure::UnclearBoundaries { line })
}

/// Whether an item that was left out of the build may have taken the definition of `name` with it.
/// For example, `use std::fmt const N: u32 = 0;` lacks a `;`, so it is cut as one item that also
/// holds `N`.
fn may_have_defined(outline: &Outline, item: &Item, name: &str) -> bool {
    let rest = &outline.tokens[item.name.unwrap_or(item.start) + 1..item.tokens.end];
    let has = |words: &[&str]| tokens::find(rest, words).is_some();
    // A `use` counts even if it lacks `name`, since it may import a trait, and code calls a trait's
    // methods without naming the trait.
    let is_a_group = tokens::find(outline.header_of(item), &["use"]).is_some() && has(&[","]);
    is_a_group || has(&["use"]) || NAMING.iter().any(|keyword| has(&[keyword, name]))
}

/// The line of a `/*` that is never closed, if something is defined twice and the copy that would
/// be marked comes after that line. The student may have meant to comment that copy out.
fn comment_over_a_copy(outline: &Outline) -> Option<usize> {
    let is_unclosed = |token: &Token| token.kind == Kind::Unclosed && token.text.starts_with("/*");
    let comment = outline.tokens.iter().position(is_unclosed)?;
    let mut duplicates = outline.duplicates().into_iter();
    let is_over_one = duplicates.any(|duplicate| outline.items[duplicate.counted].start > comment);
    is_over_one.then(|| outline.tokens[comment].line)
}
