//! Draws a compile error as `rustc` does: the student's line, with `^^^` under the code at fault.

use super::Colour;
use crate::prose::{WIDTH, wrapped};
use anstyle::{AnsiColor, Style};
use common::text::{excerpt, printable};
use engine::{Diagnostic, Level, Source};
use std::ops::Range;
use textwrap::core::display_width;

/// How many columns are left for code beside a margin such as `1234 | `.
const ROOM: usize = WIDTH - 8;
const LONGEST_MESSAGE: usize = 220;
/// The dots that show where a long line of code was cut.
const CUT: &str = "...";
const MARGIN: Style = AnsiColor::BrightBlue.on_default().bold();
const HELP: Style = AnsiColor::BrightCyan.on_default().bold();

/// Draws the pieces of one compiler message, so that the caller can choose which to show.
pub struct Snippet<'a> {
    pub source: &'a Source,
    pub diagnostic: &'a Diagnostic,
    pub colour: Colour,
}

impl Snippet<'_> {
    fn style(&self) -> Style {
        let colour = match self.diagnostic.level {
            Level::Error => AnsiColor::BrightRed,
            _ => AnsiColor::BrightYellow,
        };
        colour.on_default().bold()
    }

    /// The heading of an error, with the caller's `message`: `error[E0308]: mismatched types`.
    pub fn title(&self, message: &str) -> String {
        let message = format!(": {}", excerpt(message, LONGEST_MESSAGE));
        wrapped(
            &(self.colour.paint(self.style(), &self.diagnostic.title())
                + &self.colour.paint(Style::new().bold(), &message)),
        )
    }

    /// The row that gives the file, line and column of a byte: `--> starter/src/lib.rs:40:9`.
    pub fn arrow(&self, offset: usize) -> String {
        let column = self.around(&(offset..offset)).before.chars().count() + 1;
        let place = self.source.place(Some(self.source.line_at(offset)));
        format!("{} {place}:{column}", self.colour.paint(MARGIN, "   -->"))
    }

    /// Draws the line on which `range` starts, with `^^^` and the label under those bytes.
    pub fn marked(&self, range: &Range<usize>, label: &str) -> String {
        self.underlined(range, label, "^", self.style())
    }

    /// Draws a line that gives background to an error, with `---` and the label under `range`.
    pub fn aside(&self, range: &Range<usize>, label: &str) -> String {
        self.underlined(range, label, "-", MARGIN)
    }

    /// Draws one of `rustc`'s suggestions, with the student's line as the suggestion would leave
    /// it. Returns `None` if the result cannot be shown as one line.
    pub fn help(&self, help: &Diagnostic) -> Option<String> {
        let message = printable(&help.message).replace(['\n', '\t'], " ");
        let is_a_guess = help.spans.iter().any(|edit| edit.is_a_guess);
        let title = if is_a_guess { "Rust's guess" } else { "help" };
        let words = wrapped(&format!("{}: {message}", self.colour.paint(HELP, title)));
        let Some(first) = help.spans.first() else {
            return Some(words);
        };
        let line = self.around(&first.range);
        let (mut mended, mut kept_to) = (String::new(), first.range.start);
        for span in &help.spans {
            // Edits that overlap are alternative fixes. Their range runs backwards, so `get` gives
            // `None`.
            mended += self.source.text.get(kept_to..span.range.start)?;
            mended += span.suggestion.as_ref()?;
            kept_to = span.range.end;
        }
        mended += self.source.text.get(kept_to..line.end)?;
        let number = self.source.line_at(line.start).to_string();
        let (before, rest) = fitted(shown(line.before.trim_start()), &shown(&mended));
        let row = format!("{} {before}{rest}", self.margin(&number));
        (!mended.contains('\n')).then(|| format!("{words}\n{row}"))
    }

    fn underlined(&self, range: &Range<usize>, label: &str, mark: &str, style: Style) -> String {
        let line = self.around(range);
        let marked = shown(line.marked);
        let (before, rest) = fitted(
            shown(line.before),
            &format!("{marked}{}", shown(line.after)),
        );
        let indent = display_width(&before);
        let marks = mark.repeat(display_width(&marked).min(display_width(&rest)).max(1));

        let number = self.source.line_at(range.start).to_string();
        let blank = self.margin(&" ".repeat(number.len()));
        let marker = format!("{}{marks}", " ".repeat(indent));
        let label = excerpt(label, LONGEST_MESSAGE);
        let under = if display_width(&marker) + display_width(&label) < ROOM {
            format!("{marker} {label}")
        } else {
            format!("{marker}\n{}", textwrap::fill(&label, ROOM))
        };
        let mut rows = vec![format!("{} {before}{rest}", self.margin(&number))];
        let painted = |row: &str| format!("{blank} {}", self.colour.paint(style, row.trim_end()));
        rows.extend(under.lines().map(painted));
        rows.join("\n")
    }

    fn margin(&self, number: &str) -> String {
        self.colour.paint(MARGIN, &format!("{number:>3} |"))
    }

    fn around(&self, range: &Range<usize>) -> CutLine<'_> {
        let text = &self.source.text;
        let (before, rest) = text.split_at_checked(range.start).unwrap_or((text, ""));
        let offset = before.len();
        let before = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.lines().next().unwrap_or_default();
        let (marked, after) = rest.split_at_checked(range.len()).unwrap_or((rest, ""));
        CutLine {
            start: offset - before.len(),
            end: offset + rest.len(),
            before,
            marked,
            after,
        }
    }
}

/// One line of the file, cut in three: the code to underline, and the text before and after it.
/// `start` and `end` are the line's byte offsets in the file.
struct CutLine<'a> {
    start: usize,
    end: usize,
    before: &'a str,
    marked: &'a str,
    after: &'a str,
}

/// Makes code safe to print and to measure, by replacing control characters and tabs.
fn shown(code: &str) -> String {
    printable(code).replace('\t', "    ")
}

/// Shortens a line to fit the terminal. The line comes in two pieces that meet at the error, and is
/// cut at its outer ends so that the error stays in view.
fn fitted(mut before: String, rest: &str) -> (String, String) {
    if display_width(&before) + display_width(rest) > ROOM {
        before = before.trim_start().into();
    }
    let room_before = ROOM - display_width(rest).min(ROOM / 2);
    let before = backwards(&shortened(&backwards(&before), room_before));
    let rest = shortened(rest, ROOM - display_width(&before));
    (before, rest)
}

fn backwards(text: &str) -> String {
    text.chars().rev().collect()
}

fn shortened(text: &str, width: usize) -> String {
    if display_width(text) <= width {
        return text.into();
    }
    let mut start = String::new();
    for c in text.chars().take(width) {
        start.push(c);
        if display_width(&start) + CUT.len() > width {
            start.pop();
            break;
        }
    }
    start + CUT
}
