//! Lays out a line of the file: its number, its code, and its values beside or below that.

use crate::prose::WIDTH;
use common::text::excerpt;
use engine::Outline;
use engine::tokens::{Token, one_line};
use textwrap::core::display_width;

/// What is left beside a line's number.
const ROOM: usize = WIDTH - 7;
/// Where the values start, if the code is short enough.
const VALUES_COLUMN: usize = 38;
pub const ROOM_BELOW: usize = ROOM - 2;
/// A whole file can be one line.
const LONGEST_TEXT: usize = 6 * ROOM;
const MOST_INDENT: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TraceRow {
    /// `None` for a row that is no line of the file.
    pub line: Option<usize>,
    pub text: String,
    /// Whether the wrong result was made here.
    pub is_marked: bool,
}

pub fn unnumbered(text: &str) -> Vec<TraceRow> {
    let row = |text: std::borrow::Cow<str>| TraceRow {
        line: None,
        text: text.into(),
        is_marked: false,
    };
    let rows = textwrap::wrap(text, ROOM).into_iter();
    rows.filter(|text| !text.is_empty()).map(row).collect()
}

pub fn tokens_on(line: usize, outline: &Outline) -> &[Token] {
    let first = outline.tokens.partition_point(|token| token.line < line);
    &outline.tokens[first..outline.tokens.partition_point(|token| token.line <= line)]
}

/// With one space for each level that it is indented in its item, and two for each call deep.
pub fn code_on(line: usize, depth: usize, outline: &Outline) -> String {
    let tokens = tokens_on(line, outline);
    let (Some(first), Some(item)) = (tokens.first(), outline.item_on(line)) else {
        return String::new();
    };
    let mut shallower = Vec::from_iter(outline.tokens_of(item).iter().map(|token| token.indent));
    shallower.retain(|&indent| indent < first.indent);
    shallower.sort();
    shallower.dedup();
    // A step's own header is not shown, so its body starts at the margin.
    let levels = shallower
        .len()
        .saturating_sub(usize::from(item.role != engine::item::Role::Helper));
    let indent = " ".repeat((2 * depth + levels).min(MOST_INDENT));
    excerpt(&format!("{indent}{}", one_line(tokens)), LONGEST_TEXT)
}

fn wrapped_code(code: &str) -> Vec<String> {
    let options = textwrap::Options::new(ROOM)
        .subsequent_indent("    ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(code, options)
        .into_iter()
        .map(String::from)
        .collect()
}

pub fn room_beside(code: &str) -> usize {
    let last = wrapped_code(code).pop().unwrap_or_default();
    ROOM.saturating_sub(display_width(&last) + 2)
}

pub fn of(line: usize, code: &str, values: &str) -> Vec<TraceRow> {
    let (mut texts, values) = (wrapped_code(code), excerpt(values, LONGEST_TEXT));
    let column = |text: &str| VALUES_COLUMN.min(ROOM.saturating_sub(display_width(text)));
    match texts.last_mut() {
        _ if values.is_empty() => {}
        Some(last) if display_width(&values) <= room_beside(code) => {
            let gap = column(&values).saturating_sub(display_width(last)).max(2);
            *last += &format!("{:gap$}{values}", "");
        }
        _ => {
            texts.retain(|text| !text.is_empty());
            let below = in_rows(&values);
            let column = below.iter().map(|text| column(text)).min().unwrap_or(0);
            texts.extend(below.iter().map(|text| format!("{:column$}{text}", "")));
        }
    }
    let row = |(index, text)| TraceRow {
        line: (index == 0).then_some(line),
        text,
        is_marked: false,
    };
    texts.into_iter().enumerate().map(row).collect()
}

/// Broken between two notes where that will do.
fn in_rows(values: &str) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for note in values.split_inclusive("; ") {
        match rows.last_mut() {
            Some(row) if display_width(row) + display_width(note) <= ROOM_BELOW => *row += note,
            _ => rows.push(note.into()),
        }
    }
    let pieces = rows
        .iter()
        .flat_map(|row| textwrap::wrap(row.trim_end(), ROOM_BELOW));
    pieces.map(String::from).collect()
}
