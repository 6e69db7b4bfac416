//! Whether a mended text may take the place of the student's file.

use super::blocks::is_left_of_a_block;
use super::frame::{self, Mended};
use super::given::Given;
use crate::session::Session;
use crate::warnings::is_utf8;
use common::Step;
use engine::item::Role;
use engine::{BrokenPart, Change, Part, Report, Source, Unsure, WhyBroken, tokens};
use std::io;

pub enum Refusal {
    NotUtf8,
    LosesWork,
    /// With the name of a field that the student added, and uses.
    LosesAField(String),
    BreaksAStep,
    NoBetter,
}

pub fn refusal(
    session: &Session,
    bytes: &[u8],
    old: &Source,
    before: &Report,
    mended: &Mended,
) -> io::Result<Option<Refusal>> {
    let anew = mended.parts.iter().find_map(|part| match part {
        Given::Method(step) => Some(*step),
        _ => None,
    });
    if !is_utf8(bytes) {
        return Ok(Some(Refusal::NotUtf8));
    } else if let Some(field) = lost_field(old, mended) {
        return Ok(Some(Refusal::LosesAField(field.into())));
    } else if !keeps_the_work(old, mended, anew) {
        return Ok(Some(Refusal::LosesWork));
    } else if mended.source.text == old.text || matches!(before.unsure, Some(Unsure::Elsewhere(_)))
    {
        return Ok(Some(Refusal::NoBetter));
    }
    let after = session.judge(&mended.source)?;
    let mut newly_wrong = (&after.not_right() - &before.not_right()).into_iter();
    let is_better = match anew {
        Some(step) => {
            broken_part_of(&after, step).is_none()
                && frame::with_the_starters(&mended.source, step)
                    .parts
                    .is_empty()
        }
        None => is_mended(before, &after, mended),
    };
    Ok(if newly_wrong.any(|step| Some(step) != anew) {
        Some(Refusal::BreaksAStep)
    } else {
        (!is_better || after.unsure.is_some() && after.unsure != before.unsure)
            .then_some(Refusal::NoBetter)
    })
}

/// A field that the struct has lost, and that the rest of the file still names.
fn lost_field<'a>(old: &'a Source, mended: &Mended) -> Option<&'a str> {
    let (old, new) = (&old.outline, &mended.source.outline);
    let kept = new.tokens_of(new.item_for(Role::Struct)?);
    let is_lost = |name: &&str| tokens::find(kept, &[name]).is_none() && new.has(&[name]);
    let triples = old.body_of(old.item_for(Role::Struct)?).windows(3);
    // In `a: std::cell::Cell`, only `a` is a field.
    let fields = triples.filter(|it| it[0].text != ":" && it[1].text == ":" && it[2].text != ":");
    fields.map(|it| &*it[0].text).find(is_lost)
}

/// Every comment, and all code but the frame that was written over, in its old order.
fn keeps_the_work(old: &Source, mended: &Mended, anew: Option<Step>) -> bool {
    let is_replaced = |offset: usize| mended.replaced.iter().any(|range| range.contains(&offset));
    let items = old
        .outline
        .items
        .iter()
        .filter(|item| !is_left_of_a_block(&old.outline, item));
    let tokens = items.flat_map(|item| old.outline.tokens_of(item));
    let mut code =
        tokens.filter(|token| !is_replaced(token.offset) && !["{", "}"].contains(&&*token.text));
    let comments = old
        .comments()
        .filter(|(offset, _)| anew.is_none() || !is_replaced(*offset));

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

fn is_mended(before: &Report, after: &Report, mended: &Mended) -> bool {
    let is_back = |part: &Given| match *part {
        // If the old header could not be read, only a body that compiles shows that this one fits.
        Given::Header(step) => {
            let was_read = matches!(
                broken_part_of(before, step),
                Some(WhyBroken::Changed(Change { yours: Some(_), .. }))
            );
            was_read || broken_part_of(after, step).is_none()
        }
        Given::Blocks => mended.parts.len() > 1 || after.broken_parts.is_empty(),
        _ => true,
    };
    // A fault outside the methods may be left of the frame. Where the kit was unsure, any may.
    let may_be_left_over =
        |broken_part: &BrokenPart| broken_part.part.step().is_none() || before.unsure.is_some();
    mended.parts.iter().all(is_back)
        && !after.broken_parts.iter().any(may_be_left_over)
        && frame::mended(&mended.source, after).parts.is_empty()
}

fn broken_part_of(report: &Report, step: Step) -> Option<&WhyBroken> {
    let broken_part = report
        .broken_parts
        .iter()
        .find(|broken_part| broken_part.part == Part::Method(step));
    broken_part.map(|broken_part| &broken_part.why)
}
