//! Puts back what stands round the methods.

use common::Step;
use engine::Source;
use engine::item::{Block, Item, Role};
use engine::tokens::{self, Token};

const USE_LINE: &str = "use std::fmt;";

/// Whatever is left of them goes, wherever it is, and they are added at the end.
pub fn with_the_last_lines(file: &Source, starter: &Source) -> Source {
    if file.outline.mounts_tests() {
        return Source::new(&file.name, &file.text);
    }
    let given = starter.outline.last_lines().expect("the starter has them");
    let given = &starter.text[starter.with_comments(given)];
    let mut kept: Vec<&str> = Vec::new();
    let is_given = |line: &&str| given.lines().any(|given| given == line.trim());
    for line in file.text.lines().chain(["suite::shared_tests"]) {
        if !line
            .trim_start_matches([' ', '\t', '/'])
            .starts_with("suite::shared_tests")
        {
            kept.push(line.trim_end_matches("suite::shared_tests!();"));
            continue;
        }
        while kept
            .last()
            .is_some_and(|line| is_given(line) || line.trim().is_empty())
        {
            kept.pop();
        }
    }
    Source::new(&file.name, &format!("{}\n\n{given}\n", kept.join("\n")))
}

pub fn with_the_struct(file: Source, starter: &Source) -> Result<Source, String> {
    let outline = &file.outline;
    let given = starter
        .outline
        .item_for(Role::Struct)
        .expect("the starter has it");
    if let Some(item) = outline.item_for(Role::Struct) {
        return Ok(match outline.has_the_struct() && item.is_whole {
            true => file,
            false => file.replacing(
                outline.range_of(item),
                &starter.text[starter.outline.range_of(given)],
            ),
        });
    }
    let first_method = outline.items.iter().position(|item| item.block.is_some());
    let (above, rest) = outline
        .items
        .split_at(first_method.expect("the methods are back"));
    let has_a_field = |item: &&Item| {
        item.role == Role::Stray && tokens::find(outline.tokens_of(item), &[":"]).is_some()
    };
    if let Some(stray) = above.iter().find(has_a_field) {
        return Err(format!(
            "The text at line {} may be what is left of the struct, or may be yours. Delete it or make it a comment, and try again.",
            outline.line_of(stray)
        ));
    }
    // The starter's comment and `derive` may have outlived it, and would now stand on the `impl`.
    let first = above.last().map_or(0, |item| item.tokens.end);
    let between = &outline.tokens[first..rest[0].tokens.start];
    let block = between.iter().find(|token| token.text == "impl");
    let end = block.map_or(file.with_comments(&rest[0]).start, |block| block.offset);
    let start = between.first().map_or(end, |token| token.offset.min(end));
    let has_its_comment = file.text[..start]
        .trim_end()
        .lines()
        .last()
        .is_some_and(|line| line.starts_with("///"));
    let text = if has_its_comment {
        starter.outline.range_of(given)
    } else {
        starter.with_comments(given)
    };
    Ok(file.replacing(start..end, &format!("{}\n\n", &starter.text[text])))
}

pub fn with_the_use_line(file: Source) -> Source {
    let outline = &file.outline;
    let text_of = |item: &Item| -> String {
        outline
            .tokens_of(item)
            .iter()
            .map(|token| &*token.text)
            .collect()
    };
    let brings_fmt = |item: &Item| {
        let text = text_of(item);
        text.starts_with("usestd::")
            && item.is_whole
            && [
                "std::fmt;",
                "fmt::{self",
                "{fmt,",
                ",fmt,",
                ",fmt}",
                "{fmt}",
            ]
            .iter()
            .any(|way| text.contains(way))
    };
    if outline.items.iter().any(brings_fmt) {
        return file;
    }
    let letters = |text: &str| text.replace(|symbol: char| !symbol.is_alphabetic(), "");
    if let Some(damaged) = outline
        .items
        .iter()
        .find(|item| letters(&text_of(item)) == letters(USE_LINE))
    {
        return file.replacing(outline.range_of(damaged), USE_LINE);
    }
    let at = file
        .with_comments(outline.item_for(Role::Struct).expect("the struct is back"))
        .start;
    file.replacing(at..at, &format!("{USE_LINE}\n\n"))
}

/// Between each two items, the `}` and the `impl` line that their places call for.
pub fn with_the_blocks(mut file: Source) -> Source {
    // From the end, so that the places of earlier items hold.
    let old = Source::new(&file.name, &file.text);
    let tokens = &old.outline.tokens;
    // The `}` of a block that has lost its first line is no item.
    let is_an_item = |item: &&Item| {
        tokens[item.tokens.clone()]
            .iter()
            .any(|token| token.text != "}")
    };
    let items: Vec<&Item> = old.outline.items.iter().filter(is_an_item).collect();
    for index in (0..=items.len()).rev() {
        let (before, after) = (
            index.checked_sub(1).map(|index| items[index]),
            items.get(index).copied(),
        );
        let between = &tokens[before.map_or(0, |it| it.tokens.end)
            ..after.map_or(tokens.len(), |it| it.tokens.start)];
        let [closed, opened] = [before, after].map(|item| opening_line(&old, item?));
        if is_right(between, closed.as_deref(), opened.as_deref()) {
            continue;
        }
        if let (Some(after), Some(opened), true) = (after, &opened, closed != opened) {
            let at = old
                .with_comments(after)
                .start
                .max(between.last().map_or(0, |it| it.range().end));
            file = file.replacing(at..at, &format!("{opened} {{\n"));
        }
        for token in between.iter().rev() {
            let spaces = old.text[token.range().end..].len()
                - old.text[token.range().end..].trim_start_matches(' ').len();
            file = file.replacing(token.offset..token.range().end + spaces, "");
        }
        if let (Some(before), true) = (before, closed.is_some() && closed != opened) {
            let at = old.outline.range_of(before).end;
            file = file.replacing(at..at, "\n}");
        }
    }
    file
}

fn opening_line(file: &Source, item: &Item) -> Option<String> {
    Some(match item.block.as_ref()? {
        Block::Puzzle => engine::block_of(Step::Empty).into(),
        Block::Display(_) => engine::block_of(Step::Display).into(),
        Block::OtherType(header) => tokens::one_line(&file.outline.tokens[header.clone()]),
    })
}

fn is_right(between: &[Token], closed: Option<&str>, opened: Option<&str>) -> bool {
    let count = |text: &str| between.iter().filter(|token| token.text == text).count();
    let opens_it = |line: &str| {
        tokens::one_line(between)
            .replace(' ', "")
            .ends_with(&format!("{line}{{").replace(' ', ""))
    };
    count("{") + usize::from(closed.is_some()) == count("}") + usize::from(opened.is_some())
        && count("impl") == count("{")
        && opened.is_none_or(|line| opens_it(line) || (between.is_empty() && closed == opened))
}
