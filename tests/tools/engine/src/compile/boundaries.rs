//! The check on how a broken file was cut up: no step may be lost, or won, by a guess.

use super::broken_part::BrokenPart;
use super::diagnostic::Diagnostic;
use super::unsure::Unsure;
use crate::source::Source;
use crate::source::cut::NAMING;
use crate::source::item::Item;
use crate::source::outline::Outline;
use crate::source::tokens::{self, Kind, Token};

/// `set_aside` are items, by their place in the outline. `own_errors` are the file's, when alone.
pub fn find(
    source: &Source,
    set_aside: &[usize],
    own_errors: &[Diagnostic],
    broken_parts: &[BrokenPart],
) -> Option<Unsure> {
    let outline = &source.outline;
    let of_steps = broken_parts
        .iter()
        .filter(|broken_part| broken_part.part.step().is_some());
    let errors = of_steps.flat_map(|broken_part| broken_part.root().why.errors());
    // Cutting cannot have caused a syntax error, nor one that the whole file gives too.
    let mut suspects = errors.filter(|error| error.code.is_some() && !own_errors.contains(error));
    let behind_an_error = suspects.find_map(|error| {
        let place = error.place()?;
        let name = source.text[place.range.clone()].rsplit("::").next()?;
        let may_explain_it = |&(index, item): &(usize, &Item)| match set_aside.contains(&index) {
            _ if outline.range_of(item).contains(&place.range.start) => false,
            true => buries(outline, item, name),
            false => item.is_placed_by_a_guess && outline.name_of(item) == Some(name),
        };
        let (_, item) = outline.items.iter().enumerate().find(may_explain_it)?;
        Some(outline.line_of(item))
    });
    let line = behind_an_error.or(comment_over_a_copy(outline))?;
    Some(Unsure::UnclearBoundaries { line })
}

/// Whether more than the item itself went with it, which may have given this name its meaning.
fn buries(outline: &Outline, item: &Item, name: &str) -> bool {
    let rest = &outline.tokens[item.name.unwrap_or(item.start) + 1..item.tokens.end];
    let has = |words: &[&str]| tokens::find(rest, words).is_some();
    // A `use` may bring in a trait, which its callers never name.
    let is_a_group = tokens::find(outline.header_of(item), &["use"]).is_some() && has(&[","]);
    is_a_group || has(&["use"]) || NAMING.iter().any(|keyword| has(&[keyword, name]))
}

/// The line of a comment that is never closed, if the copy that counts of something may be in it.
fn comment_over_a_copy(outline: &Outline) -> Option<usize> {
    let is_unclosed = |token: &Token| token.kind == Kind::Runaway && token.text.starts_with("/*");
    let comment = outline.tokens.iter().position(is_unclosed)?;
    let mut doubles = outline.doubles().into_iter();
    let is_over_one = doubles.any(|double| outline.items[double.counted].start > comment);
    is_over_one.then(|| outline.tokens[comment].line)
}
