//! Repairs the `impl` lines of a file, and the braces that close them.
//!
//! The file's `Outline` lists its functions and other items, and which `impl` each belongs in.
//! Where two neighbouring items belong in different blocks, a `}` must close the first block and an
//! `impl` line must open the second.

use super::starter_part::StarterPart;
use common::Step;
use engine::item::{Block, Item, Role};
use engine::tokens::{self, Token};
use engine::{Outline, Source};

/// The file's text with the right `impl` lines and closing braces between its items. `parts` are
/// the pieces of the starter file, such as a method's header, that have just been put back in
/// `file`.
pub fn mend(file: &Source, parts: &[StarterPart]) -> String {
    let outline = &file.outline;
    let items = outline
        .items
        .iter()
        .filter(|item| !is_remnant_of_a_block(outline, item));
    let (mut text, mut before) = (String::new(), None);
    for after in items.map(Some).chain([None]) {
        text += &text_between(file, parts, before, after);
        text += after.map_or("", |item| &file.text[outline.range_of(item)]);
        before = after;
    }
    text
}

/// Whether an item is only the remains of a damaged `impl` line or of its closing brace, such as
/// `EightPuzzle {`. Such an item holds none of the student's work, and can be dropped.
pub fn is_remnant_of_a_block(outline: &Outline, item: &Item) -> bool {
    let line = tokens::split(&format!("}} {} {{", engine::block_of(Step::Display)));
    let is_in_the_line = |token: &Token| line.iter().any(|expected| expected.text == token.text);
    outline.tokens_of(item).iter().all(is_in_the_line)
}

/// The text that should stand between two neighbouring items: the comments that are there, with any
/// `}` and `impl` line that are needed. `None` stands for the start or the end of the file.
fn text_between(
    file: &Source,
    parts: &[StarterPart],
    before: Option<&Item>,
    after: Option<&Item>,
) -> String {
    let outline = &file.outline;
    let start = before.map_or(0, |item| outline.range_of(item).end);
    let end = after.map_or(file.text.len(), |item| outline.range_of(item).start);
    let found = &outline.tokens[before.map_or(0, |it| it.tokens.end)
        ..after.map_or(outline.tokens.len(), |it| it.tokens.start)];
    let [closed, opened] = [before, after].map(|item| opening_line(outline, parts, item?));
    let closing = if closed.is_some() { "\n}" } else { "" };
    let opening = opened
        .as_ref()
        .map_or(String::new(), |line| format!("{line} {{\n"));
    let without_whitespace = |text: &str| text.replace([' ', '\n'], "");
    let is_right = without_whitespace(&tokens::one_line(found))
        == without_whitespace(&format!("{closing}{opening}"));
    // An item with an unpaired bracket may have swallowed the block's brace, so the text beside
    // such an item is left alone.
    let is_unclear = [before, after]
        .into_iter()
        .flatten()
        .any(|item| !item.is_whole);
    let has_an_attribute =
        tokens::find(found, &["#"]).is_some() && tokens::find(found, &["derive"]).is_none();
    if is_right || is_unclear || has_an_attribute {
        return file.text[start..end].into();
    }
    // Remove the tokens between the two items, and keep the comments and line breaks.
    let (mut rest, mut kept_to) = (String::new(), start);
    for token in found {
        rest += file.text[kept_to..token.offset].trim_end_matches(' ');
        kept_to = token.range().end;
    }
    rest += &file.text[kept_to..end];
    if closed == opened {
        return rest;
    }
    // A comment on the earlier item's last line stays before the `}`. Comments directly above the
    // later item stay with that item, after the `impl` line.
    let (own_line, rest) = rest.split_at(rest.find('\n').unwrap_or(0));
    let (between, above) = rest.split_at(rest.rfind("\n\n").map_or(rest.len().min(1), |at| at + 2));
    format!("{own_line}{closing}{between}{opening}{above}")
}

/// The `impl` line, without its brace, that an item belongs under. `None` if the item belongs
/// outside every `impl`.
fn opening_line(outline: &Outline, parts: &[StarterPart], item: &Item) -> Option<String> {
    let is_display_method = outline.name_of(item) == Some(Step::Display.method())
        && (outline.method(Step::Display).is_none()
            || item.role == Role::Method(Step::Display)
                && parts.contains(&StarterPart::Header(Step::Display)));
    Some(match item.block.as_ref()? {
        _ if tokens::find(outline.tokens_of(item), &["shared_tests"]).is_some() => return None,
        _ if is_display_method => engine::block_of(Step::Display).into(),
        Block::Puzzle => engine::block_of(Step::Empty).into(),
        Block::Display(header) | Block::OtherType(header) => {
            tokens::one_line(&outline.tokens[header.clone()])
        }
    })
}
