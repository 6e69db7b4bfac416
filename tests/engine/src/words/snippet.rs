//! A diagnostic as `rustc` draws it: the student's lines, with markers under them.

use super::Colour;
use crate::{Diagnostic, Level, Source, Span};
use anstyle::{AnsiColor, Style};
use common::text::excerpt;

const LONGEST_LINE: usize = 160;

pub fn of(source: &Source, diagnostic: &Diagnostic, colour: Colour) -> String {
    let style = match diagnostic.level {
        Level::Error => AnsiColor::BrightRed,
        _ => AnsiColor::BrightYellow,
    };
    let (style, margin) = (
        style.on_default().bold(),
        AnsiColor::BrightBlue.on_default().bold(),
    );
    let message = format!(": {}", excerpt(&diagnostic.message, LONGEST_LINE));
    let mut lines = vec![
        colour.paint(style, &diagnostic.title()) + &colour.paint(Style::new().bold(), &message),
    ];
    if let Some(span) = diagnostic.place() {
        let number = source.line_at(span.range.start);
        let (line, before, marked) = marked_line(source, span);
        let column = before + 1;
        let label = excerpt(span.label.as_deref().unwrap_or_default(), LONGEST_LINE);
        let marker = format!(
            "{}{} {label}",
            " ".repeat(before),
            "^".repeat(marked.max(1))
        );
        lines.extend([
            format!(
                "{} {}:{column}",
                colour.paint(margin, "   -->"),
                source.place(Some(number))
            ),
            format!("{} {line}", colour.paint(margin, &format!("{number:3} |"))),
            format!(
                "{} {}",
                colour.paint(margin, "    |"),
                colour.paint(style, marker.trim_end())
            ),
        ]);
    }
    lines.join("\n")
}

/// The span's first line, how many characters of it come before the span, and how many are in it.
fn marked_line(source: &Source, span: &Span) -> (String, usize, usize) {
    let (before, rest) = source.text.split_at(span.range.start);
    let before = before.rsplit('\n').next().unwrap_or_default();
    let rest = rest.split('\n').next().unwrap_or_default();
    let marked = &rest[..span.range.len().min(rest.len())];
    let width = |text: &str| text.chars().count().min(LONGEST_LINE);
    (
        excerpt(&format!("{before}{rest}"), LONGEST_LINE),
        width(before),
        width(marked),
    )
}
