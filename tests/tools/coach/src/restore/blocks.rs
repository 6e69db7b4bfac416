//! Writes, between each two items, the `}` and the `impl` line that their places call for.

use super::given::Given;
use common::Step;
use engine::item::{Block, Item, Role};
use engine::tokens::{self, Token};
use engine::{Outline, Source};

/// The `parts` have just been put back.
pub fn mended(file: &Source, parts: &[Given]) -> String {
    let outline = &file.outline;
    let items = outline
        .items
        .iter()
        .filter(|item| !is_left_of_a_block(outline, item));
    let (mut text, mut before) = (String::new(), None);
    for after in items.map(Some).chain([None]) {
        text += &joint(file, parts, before, after);
        text += after.map_or("", |item| &file.text[outline.range_of(item)]);
        before = after;
    }
    text
}

/// Whether it is only what remains of an `impl` line or its brace.
pub fn is_left_of_a_block(outline: &Outline, item: &Item) -> bool {
    let line = tokens::split(&format!("}} {} {{", engine::block_of(Step::Display)));
    let is_in_it = |token: &Token| line.iter().any(|given| given.text == token.text);
    outline.tokens_of(item).iter().all(is_in_it)
}

/// The text between two items, or at an end of the file.
fn joint(file: &Source, parts: &[Given], before: Option<&Item>, after: Option<&Item>) -> String {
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
    // An item that is not whole may have taken the block's brace.
    let is_unclear = [before, after]
        .into_iter()
        .flatten()
        .any(|item| !item.is_whole);
    let has_an_attribute =
        tokens::find(found, &["#"]).is_some() && tokens::find(found, &["derive"]).is_none();
    if is_right || is_unclear || has_an_attribute {
        return file.text[start..end].into();
    }
    let (mut rest, mut kept_to) = (String::new(), start);
    for token in found {
        rest += file.text[kept_to..token.offset].trim_end_matches(' ');
        kept_to = token.range().end;
    }
    rest += &file.text[kept_to..end];
    if closed == opened {
        return rest;
    }
    // A comment on the last item's line stays on it. Those straight above the next stay above it.
    let (own_line, rest) = rest.split_at(rest.find('\n').unwrap_or(0));
    let (between, above) = rest.split_at(rest.rfind("\n\n").map_or(rest.len().min(1), |at| at + 2));
    format!("{own_line}{closing}{between}{opening}{above}")
}

fn opening_line(outline: &Outline, parts: &[Given], item: &Item) -> Option<String> {
    let is_the_picture = outline.name_of(item) == Some(Step::Display.method())
        && (outline.method(Step::Display).is_none()
            || item.role == Role::Method(Step::Display)
                && parts.contains(&Given::Header(Step::Display)));
    Some(match item.block.as_ref()? {
        _ if tokens::find(outline.tokens_of(item), &["shared_tests"]).is_some() => return None,
        _ if is_the_picture => engine::block_of(Step::Display).into(),
        Block::Puzzle => engine::block_of(Step::Empty).into(),
        Block::Display(header) | Block::OtherType(header) => {
            tokens::one_line(&outline.tokens[header.clone()])
        }
    })
}
