//! Lays out a line of the file: its number, its code, and its values beside or below that.

use crate::prose::{WIDTH, lines_of};
use common::text::excerpt;
use engine::Outline;
use engine::tokens::{Token, one_line};
use std::collections::BTreeSet;
use std::fmt;
use textwrap::Options;
use textwrap::core::display_width;

/// As wide as a line's number and the gap after it.
const MARGIN: &str = "      ";
/// What is left beside a line's number.
const ROOM: usize = WIDTH - 1 - MARGIN.len();
/// Where the values start, if the code is short enough.
const VALUES_COLUMN: usize = 38;
const ROOM_BELOW: usize = ROOM - 2;
/// A whole file can be one line.
const LONGEST_TEXT: usize = 6 * ROOM;
const MOST_INDENT: usize = 8;
pub const CUT_SHORT: &str = "... and so on";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TraceRow {
    /// `None` for a row that is no line of the file. Its text then starts at the screen's edge.
    pub line: Option<usize>,
    pub text: String,
}

impl TraceRow {
    pub(super) fn unnumbered(text: String) -> TraceRow {
        TraceRow { line: None, text }
    }
}

impl fmt::Display for TraceRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{line:>4}  {}", self.text),
            None => f.write_str(&self.text),
        }
    }
}

/// Words that stand among the lines of code, and in line with them.
pub fn aside(words: &str) -> Vec<TraceRow> {
    let texts = lines_of(words, Options::new(ROOM));
    texts.iter().map(|text| under_the_code(text)).collect()
}

fn under_the_code(text: &str) -> TraceRow {
    TraceRow::unnumbered(format!("{MARGIN}{text}"))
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
    let indents = outline.tokens_of(item).iter().map(|token| token.indent);
    let shallower: BTreeSet<usize> = indents.filter(|&indent| indent < first.indent).collect();
    // A step's own header is not shown, so its body starts at the margin.
    let levels = shallower
        .len()
        .saturating_sub(usize::from(item.role != engine::item::Role::Helper));
    let indent = " ".repeat((2 * depth + levels).min(MOST_INDENT));
    excerpt(&format!("{indent}{}", one_line(tokens)), LONGEST_TEXT)
}

pub fn of_line(line: usize, code: &str, values: &str) -> Vec<TraceRow> {
    let options = Options::new(ROOM).subsequent_indent("    ");
    let (mut texts, values) = (lines_of(code, options), excerpt(values, LONGEST_TEXT));
    let column = |text: &str| VALUES_COLUMN.min(ROOM.saturating_sub(display_width(text)));
    match texts.last_mut() {
        _ if values.is_empty() => {}
        Some(last) if display_width(last) + 2 + display_width(&values) <= ROOM => {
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
    let row = |(index, text): (usize, String)| match index {
        0 => TraceRow {
            line: Some(line),
            text,
        },
        _ => under_the_code(&text),
    };
    texts.into_iter().enumerate().map(row).collect()
}

/// Wraps the values, between two events where that will do.
fn in_rows(values: &str) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for event in values.split_inclusive("; ") {
        match rows.last_mut() {
            Some(row) if display_width(row) + display_width(event) <= ROOM_BELOW => *row += event,
            _ => rows.push(event.into()),
        }
    }
    let pieces = rows
        .iter()
        .flat_map(|row| lines_of(row.trim_end(), Options::new(ROOM_BELOW)));
    pieces.collect()
}
