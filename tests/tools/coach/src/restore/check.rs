//! Decides whether the text that `restore` proposes may safely replace the student's file.

use super::blocks::is_remnant_of_a_block;
use super::mending::{self, Mended};
use super::starter_part::StarterPart;
use crate::session::Session;
use crate::warnings::is_utf8;
use common::Step;
use engine::item::Role;
use engine::{BrokenPart, Change, Part, Report, Source, Unsure, WhyBroken, tokens};
use std::io;

/// Why `restore` leaves a file as it is.
pub enum Refusal {
    /// The file is in another encoding, so writing it as UTF-8 might garble its comments.
    NotUtf8,
    /// Some of the student's code or comments would be missing from the new text.
    LosesWork,
    /// The student added a field of this name to the struct, and their code still uses it.
    LosesAField(String),
    /// A step that passes in the old file would not pass in the new text.
    BreaksAStep,
    /// The text that `restore` proposes is still damaged, or is not clearly an improvement.
    NoBetter,
}

/// The reason not to write the `mended` text, or `None` if writing it is safe. `bytes`, `old` and
/// `before` are the student's file as saved, as decoded and as judged.
pub fn refusal(
    session: &Session,
    bytes: &[u8],
    old: &Source,
    before: &Report,
    mended: &Mended,
) -> io::Result<Option<Refusal>> {
    let restarted = mended.parts.iter().find_map(|part| match part {
        StarterPart::Method(step) => Some(*step),
        _ => None,
    });
    if !is_utf8(bytes) {
        return Ok(Some(Refusal::NotUtf8));
    }
    if let Some(field) = lost_field(old, mended) {
        return Ok(Some(Refusal::LosesAField(field.into())));
    }
    if !keeps_the_work(old, mended, restarted) {
        return Ok(Some(Refusal::LosesWork));
    }
    if mended.source.text == old.text || matches!(before.unsure, Some(Unsure::Elsewhere(_))) {
        return Ok(Some(Refusal::NoBetter));
    }
    let after = session.judge(&mended.source)?;
    let mut newly_wrong = (&after.not_right() - &before.not_right()).into_iter();
    let is_better = match restarted {
        Some(step) => {
            why_broken(&after, step).is_none()
                && mending::restart_method(&mended.source, step)
                    .parts
                    .is_empty()
        }
        None => is_mended(before, &after, mended),
    };
    let is_newly_unsure = after.unsure.is_some() && after.unsure != before.unsure;
    if newly_wrong.any(|step| Some(step) != restarted) {
        Ok(Some(Refusal::BreaksAStep))
    } else if !is_better || is_newly_unsure {
        Ok(Some(Refusal::NoBetter))
    } else {
        Ok(None)
    }
}

/// The name of a field that mending would remove from the struct, although the rest of the file
/// still uses that name.
fn lost_field<'a>(old: &'a Source, mended: &Mended) -> Option<&'a str> {
    let (old, new) = (&old.outline, &mended.source.outline);
    let kept = new.tokens_of(new.item_for(Role::Struct)?);
    let is_lost = |name: &&str| tokens::find(kept, &[name]).is_none() && new.has(&[name]);
    let triples = old.body_of(old.item_for(Role::Struct)?).windows(3);
    // A field's name is followed by a single colon: in `a: std::cell::Cell`, only `a` is a field.
    let fields = triples.filter(|it| it[0].text != ":" && it[1].text == ":" && it[2].text != ":");
    fields.map(|it| &*it[0].text).find(is_lost)
}

/// Whether the mended text still holds the student's code and comments, in their old order.
///
/// Braces, `impl` lines and code that was deliberately replaced need not be kept. Every comment
/// must be kept, except those inside `restarted`, the method that the student asked to start again.
fn keeps_the_work(old: &Source, mended: &Mended, restarted: Option<Step>) -> bool {
    let is_replaced = |offset: usize| mended.replaced.iter().any(|range| range.contains(&offset));
    let items = old
        .outline
        .items
        .iter()
        .filter(|item| !is_remnant_of_a_block(&old.outline, item));
    let tokens = items.flat_map(|item| old.outline.tokens_of(item));
    let mut code =
        tokens.filter(|token| !is_replaced(token.offset) && !["{", "}"].contains(&&*token.text));
    let comments = old
        .comments()
        .filter(|(offset, _)| restarted.is_none() || !is_replaced(*offset));

    let mut new_code = mended.source.outline.tokens.iter();
    let mut new_comments = mended
        .source
        .comments()
        .flat_map(|(_, text)| text.split_whitespace());
    code.all(|token| new_code.any(|new| new.text == token.text))
        && comments
            .flat_map(|(_, text)| text.split_whitespace())
            .all(|word| new_comments.any(|new| new == word))
}

/// Whether the mending worked: each damaged piece, such as the struct or a header, is back, and a
/// second `restore` would have nothing to do. `before` and `after` are the reports on the old file
/// and on the mended text.
fn is_mended(before: &Report, after: &Report, mended: &Mended) -> bool {
    let is_back = |part: &StarterPart| match *part {
        // If the old header was missing or unreadable, the new one was placed by a guess. The guess
        // is trusted only if the method then compiles.
        StarterPart::Header(step) => {
            let was_read = matches!(
                why_broken(before, step),
                Some(WhyBroken::Changed(Change { yours: Some(_), .. }))
            );
            was_read || why_broken(after, step).is_none()
        }
        // A change to the `impl` lines alone is trusted only if the whole file then compiles, with
        // its headers and struct right.
        StarterPart::Blocks => mended.parts.len() > 1 || after.broken_parts.is_empty(),
        _ => true,
    };
    // An error outside the nine methods may come from a scrap of the old struct or of a header. If
    // the old file was too unclear to be given a score, an error inside a method may too.
    let may_be_left_over =
        |broken: &BrokenPart| broken.part.step().is_none() || before.unsure.is_some();
    mended.parts.iter().all(is_back)
        && !after.broken_parts.iter().any(may_be_left_over)
        && mending::mend(&mended.source, after).parts.is_empty()
}

/// Why a step's method cannot be tested, such as a compile error or a changed header. `None` if it
/// can be.
fn why_broken(report: &Report, step: Step) -> Option<&WhyBroken> {
    let mut broken_parts = report.broken_parts.iter();
    let method = broken_parts.find(|broken| broken.part == Part::Method(step))?;
    Some(&method.why)
}
