//! Chooses which of `rustc`'s own suggestions to show, when the kit has no advice on an error.

use super::types::{UNMET_BOUND, WRONG_TYPE};
use engine::item::Role;
use engine::{Diagnostic, Level, Source, Span};
use std::ops::Range;

/// `rustc`'s "similar name" hint is trusted only for a name of at least this length, since any
/// shorter name is similar to some other by chance.
const SHORTEST_MISSPELLING: usize = 4;

/// The suggestions of `rustc`'s that are safe to show a beginner. It leaves out any that would edit
/// a method header or the struct that the student must keep, or an item other than the one with the
/// error. It also leaves out the kinds of guess that often mislead.
pub fn usable_help<'a>(source: &Source, error: &'a Diagnostic) -> Vec<&'a Diagnostic> {
    let Some(place) = error.place().map(|span| &span.range) else {
        return Vec::new();
    };
    let editable = editable_around(source, place.start);
    let is_allowed =
        |edit: &Span| edit.suggestion.is_some() && editable.contains(&edit.range.start);
    // For a type mismatch, a guess that only adds code, such as `.expect("REASON")`, hides the real
    // mistake.
    let is_a_mismatch = matches!(error.code.as_deref(), Some(WRONG_TYPE | UNMET_BOUND));
    let is_a_rewrite = |edit: &Span| {
        !edit.range.is_empty() && edit.range.start <= place.end && place.start <= edit.range.end
    };
    let is_trusted = |help: &Diagnostic| match help.spans.first() {
        Some(edit) if help.message.contains("similar name") => {
            let typed = source.text.get(edit.range.clone()).unwrap_or_default();
            let is_only_capitals = |name: &String| name.eq_ignore_ascii_case(typed);
            typed.len() >= SHORTEST_MISSPELLING || edit.suggestion.iter().any(is_only_capitals)
        }
        // Help on a syntax error is trusted: `rustc` guesses well there, and names no traits or
        // lifetimes.
        _ if error.code.is_none() => true,
        Some(edit) => !edit.is_a_guess || !is_a_mismatch || help.spans.iter().any(is_a_rewrite),
        None => false,
    };
    let helps = error.children.iter();
    let helps = helps.filter(|help| help.level == Level::Help && !help.points_elsewhere);
    helps
        .filter(|help| help.spans.iter().all(is_allowed) && is_trusted(help))
        .collect()
}

/// The range of bytes that a student may edit in the item at `offset`: only the body of a step's
/// method, none of the puzzle's struct, and the whole of any other item.
fn editable_around(source: &Source, offset: usize) -> Range<usize> {
    let outline = &source.outline;
    let Some(item) = outline.item_at(offset) else {
        return 0..source.text.len();
    };
    let whole = outline.range_of(item);
    match (item.role, item.body) {
        (Role::Method(_), Some(brace)) => outline.tokens[brace].range().end..whole.end,
        (Role::Method(_) | Role::Struct, _) => 0..0,
        _ => whole.start..whole.end + 1,
    }
}
