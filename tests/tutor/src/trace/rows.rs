//! Lays out the lines that were kept: each line's number and code, and then its values.

use super::abridge::Kept;
use super::recording::Ran;
use crate::prose::WIDTH;
use common::text::excerpt;
use engine::Source;
use engine::tokens::one_line;
use textwrap::core::display_width;

/// What is left beside a line's number.
pub const ROOM: usize = WIDTH - 7;
/// Where the values start, if the code is short enough.
const VALUES_COLUMN: usize = 38;
const VALUES_ROOM: usize = ROOM - 4;
const MOST_ROWS_OF_VALUES: usize = 3;
const MOST_INDENT: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TraceRow {
    /// `None` for a row that is no line of the file.
    pub line: Option<usize>,
    pub text: String,
}

pub fn unnumbered(text: &str) -> Vec<TraceRow> {
    let rows = textwrap::wrap(text, ROOM).into_iter();
    rows.map(|text| TraceRow {
        line: None,
        text: text.into(),
    })
    .collect()
}

pub fn of(kept: &[Kept], source: &Source) -> Vec<TraceRow> {
    let mut rows = Vec::new();
    for (index, entry) in kept.iter().enumerate() {
        match entry {
            Kept::Printed(text) => {
                rows.extend(unnumbered(&excerpt(&format!("printed: {text}"), ROOM)))
            }
            Kept::TurnStarts => {}
            Kept::TurnsLeftOut { count, line } => {
                let turns = if *count == 1 { "turn" } else { "turns" };
                rows.extend(unnumbered(&format!(
                    "... {count} {turns} of line {line} left out"
                )));
            }
            // A line is met again after each helper that it calls, and its code is shown just once.
            Kept::Ran(depth, ran) if line_before(&kept[..index], *depth) == Some(ran.line) => {
                if !ran.notes.is_empty() {
                    rows.extend(beside(ran.line, "", &values(ran)));
                }
            }
            Kept::Ran(depth, ran) => rows.extend(beside(
                ran.line,
                &code_on(ran.line, *depth, source),
                &values(ran),
            )),
        }
    }
    rows
}

fn line_before(earlier: &[Kept], depth: usize) -> Option<usize> {
    earlier.iter().rev().find_map(|entry| match entry {
        Kept::Ran(other_depth, ran) if *other_depth <= depth => Some(ran.line),
        _ => None,
    })
}

/// A function's body starts at the margin, and each block or call inside it a little further in.
fn code_on(line: usize, depth: usize, source: &Source) -> String {
    let outline = &source.outline;
    let first = outline.tokens.partition_point(|token| token.line < line);
    let tokens = &outline.tokens[first..outline.tokens.partition_point(|token| token.line <= line)];
    let margin = outline
        .item_on(line)
        .map_or(0, |item| outline.tokens[item.start].indent + 4);
    let blocks = tokens
        .first()
        .map_or(0, |token| token.indent.saturating_sub(margin) / 4);
    let indent = " ".repeat((2 * depth + blocks).min(MOST_INDENT));
    excerpt(&format!("{indent}{}", one_line(tokens)), 2 * VALUES_ROOM)
}

fn beside(line: usize, code: &str, values: &[String]) -> Vec<TraceRow> {
    let options = textwrap::Options::new(ROOM).subsequent_indent("    ");
    let mut texts: Vec<String> = textwrap::wrap(code, options)
        .into_iter()
        .map(String::from)
        .collect();
    for text in values {
        let column = VALUES_COLUMN.min(ROOM.saturating_sub(display_width(text)));
        match texts.last_mut() {
            Some(last)
                if last.is_empty() || display_width(last) + 2 + display_width(text) <= ROOM =>
            {
                let gap = column.saturating_sub(display_width(last)).max(2);
                *last += &format!("{:gap$}{text}", "");
            }
            _ => texts.push(format!("{:column$}{text}", "")),
        }
    }
    let row = |(index, text)| TraceRow {
        line: (index == 0).then_some(line),
        text,
    };
    texts.into_iter().enumerate().map(row).collect()
}

/// In as few rows as hold them, up to a limit. The asides give way if that saves a row.
fn values(ran: &Ran) -> Vec<String> {
    let packed = |has_asides: bool| {
        let mut rows: Vec<String> = Vec::new();
        for note in ran
            .notes
            .iter()
            .filter(|note| has_asides || !note.is_an_aside)
        {
            match rows.last_mut() {
                Some(row) if display_width(row) + display_width(&note.text) + 2 <= VALUES_ROOM => {
                    *row += &format!("; {}", note.text)
                }
                _ => rows.push(excerpt(&note.text, VALUES_ROOM)),
            }
        }
        rows.split_off(rows.len().saturating_sub(MOST_ROWS_OF_VALUES))
    };
    let (all, main) = (packed(true), packed(false));
    if all.len() <= main.len().max(1) {
        all
    } else {
        main
    }
}
