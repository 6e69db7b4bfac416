//! Lays out one line of a trace: its number, its code, and its values beside or below the code.

use crate::prose::{WIDTH, lines_of};
use common::text::excerpt;
use engine::Outline;
use engine::tokens::{Token, one_line};
use std::collections::BTreeSet;
use std::fmt;
use textwrap::Options;
use textwrap::core::display_width;

/// The indent of a row that has no line number, as wide as a number and the gap after it.
const MARGIN: &str = "      ";
/// How many columns are left for code and values beside a line's number.
const ROOM: usize = WIDTH - 1 - MARGIN.len();
/// The column at which a line's values start, if its code is short enough.
const VALUES_COLUMN: usize = 38;
const ROOM_BELOW: usize = ROOM - 2;
/// A line of code, or the values shown beside it, is cut off at this length, since a whole file can
/// be one line.
const LONGEST_TEXT: usize = 6 * ROOM;
const MOST_INDENT: usize = 8;
pub const CUT_SHORT: &str = "... and so on";

/// One screen row of a trace, which shows a student's code with the values that it computed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TraceRow {
    /// The line number to show before the text. It is `None` for any row that does not start a line
    /// of the file, such as a table's, whose text then starts at the screen's edge.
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

/// Lays out a remark, such as "... and so on", as unnumbered rows that line up with the code.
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

/// The code on a line, indented compactly: one space for each level of its own indentation, and two
/// for each of the `depth` calls that led to it.
pub fn code_on(line: usize, depth: usize, outline: &Outline) -> String {
    let tokens = tokens_on(line, outline);
    let (Some(first), Some(item)) = (tokens.first(), outline.item_on(line)) else {
        return String::new();
    };
    let indents = outline.tokens_of(item).iter().map(|token| token.indent);
    let shallower: BTreeSet<usize> = indents.filter(|&indent| indent < first.indent).collect();
    // The header of a step's method is not shown, so its body is indented one level less.
    let levels = shallower
        .len()
        .saturating_sub(usize::from(item.role != engine::item::Role::Helper));
    let indent = " ".repeat((2 * depth + levels).min(MOST_INDENT));
    excerpt(&format!("{indent}{}", one_line(tokens)), LONGEST_TEXT)
}

/// Lays out a numbered line of code, with its values beside it if they fit, and otherwise below.
pub fn for_line(line: usize, code: &str, values: &str) -> Vec<TraceRow> {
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

/// Wraps the values shown for a line of code, such as `len() is 3; n = 4`, into rows. It breaks at
/// a `; ` where possible.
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
