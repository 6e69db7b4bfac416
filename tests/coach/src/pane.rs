//! Fits a screen, which is laid out for 80 columns, to the window that `--watch` has.

use console::{measure_text_width, strip_ansi_codes, truncate_str};
use textwrap::{Options, fill};

const INDENT: &str = "        ";

pub fn narrowed(text: &str, columns: usize) -> String {
    let rows = text.lines().map(|row| narrowed_row(row, columns));
    rows.collect::<Vec<_>>().join("\n")
}

/// A row's rest hangs under its start.
fn narrowed_row(row: &str, columns: usize) -> String {
    if measure_text_width(row) <= columns {
        return row.into();
    }
    // Wrapping code would part it from the marker under it.
    if strip_ansi_codes(row).get(3..6) == Some(" | ") {
        return truncate_str(row, columns, "...").into();
    }
    let indent = if row.starts_with(' ') { INDENT } else { "" };
    let options = Options::new(columns).subsequent_indent(indent);
    let hanging = |values| fill(values, options.clone().initial_indent(indent));
    // A trace's values stand well to the right of their code, and are best kept together.
    match row.rsplit_once("  ") {
        Some((code, values)) if code.trim().is_empty() => hanging(values),
        Some((code, values)) if code.trim().parse::<usize>().is_err() => {
            format!("{}\n{}", fill(code.trim_end(), &options), hanging(values))
        }
        _ => fill(row, &options),
    }
}

/// As much as fits, from the top, so that the headline never scrolls away.
pub fn top_of(text: &str, rows: usize) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > rows {
        lines.truncate(rows.saturating_sub(1));
        lines.push("... A taller window shows more.");
    }
    lines.join("\n")
}
