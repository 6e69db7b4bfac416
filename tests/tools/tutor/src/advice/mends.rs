//! Which of `rustc`'s own help to pass on, where no rule speaks.

use super::types::{UNMET_BOUND, WRONG_TYPE};
use engine::item::Role;
use engine::{Diagnostic, Level, Source, Span};
use std::ops::Range;

/// Any shorter word is like some other, so its likeness is no sign of a misspelling.
const SHORTEST_MISSPELLING: usize = 4;

/// The help whose edits stay where the student may write, less the guesses that often mislead.
pub fn usable_help<'a>(source: &Source, error: &'a Diagnostic) -> Vec<&'a Diagnostic> {
    let Some(place) = error.place().map(|span| &span.range) else {
        return Vec::new();
    };
    let free = free_around(source, place.start);
    let is_allowed = |edit: &Span| edit.suggestion.is_some() && free.contains(&edit.range.start);
    // Between two types, a guess that only adds code hides the slip, as `.expect("REASON")` does.
    let is_a_mismatch = matches!(error.code.as_deref(), Some(WRONG_TYPE | UNMET_BOUND));
    let rewrites_it = |edit: &Span| {
        !edit.range.is_empty() && edit.range.start <= place.end && place.start <= edit.range.end
    };
    let is_trusted = |help: &Diagnostic| match help.spans.first() {
        Some(edit) if help.message.contains("similar name") => {
            let typed = source.text.get(edit.range.clone()).unwrap_or_default();
            let is_only_capitals = |it: &String| it.eq_ignore_ascii_case(typed);
            typed.len() >= SHORTEST_MISSPELLING || edit.suggestion.iter().any(is_only_capitals)
        }
        // Only about syntax does it guess well, and speak of no traits or lifetimes.
        _ if error.code.is_none() => true,
        Some(edit) => !edit.is_a_guess || !is_a_mismatch || help.spans.iter().any(rewrites_it),
        None => false,
    };
    let helps = error.children.iter();
    let helps = helps.filter(|help| help.level == Level::Help && !help.points_elsewhere);
    helps
        .filter(|help| help.spans.iter().all(is_allowed) && is_trusted(help))
        .collect()
}

/// The bytes of the item that holds this one, less whatever the starter has fixed.
fn free_around(source: &Source, offset: usize) -> Range<usize> {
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
