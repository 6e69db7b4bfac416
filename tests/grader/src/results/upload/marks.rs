//! Writes `marks.csv`, in the columns that the site's own file asks for.

use super::Entry;
use crate::intake::gradebook::Gradebook;
use crate::lms::export::Cell;
use crate::lms::{Pattern, pattern};
use crate::results::grades::as_text;
use std::fs;
use std::path::Path;

/// What an earlier upload left in a comment.
static EARLIER_FEEDBACK: Pattern = pattern!(r"<pre>[^<]*: feedback for (?:[^<]|<br ?/?>)*</pre>");

pub(super) fn write(gradebook: &Gradebook, entries: &[Entry], path: &Path) -> anyhow::Result<()> {
    let columns = &gradebook.assignment.upload;
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(match gradebook.site.uploading().quotes_every_cell {
            true => csv::QuoteStyle::Always,
            false => csv::QuoteStyle::Necessary,
        })
        .from_path(path)?;
    csv.write_record(columns.iter().map(|(title, _)| title))?;
    for entry in entries {
        let row = gradebook.roster.record_of(entry.person);
        for (_, cell) in columns {
            csv.write_field(match *cell {
                Cell::Copied(column) => row[column].to_string(),
                Cell::Fixed(text) => text.into(),
                Cell::Text(column) => as_text(&row[column]),
                Cell::Name => as_text(&entry.person.name),
                Cell::Mark => entry.mark.to_string(),
                Cell::MarkWithDecimalComma => entry.mark.to_string().replace('.', ","),
                Cell::Comment(column) => comment(&row[column], entry)?,
                Cell::CommentOnOneLine(column) => {
                    comment(&row[column], entry)?.replace('\n', "<br>")
                }
            })?;
        }
        csv.write_record(None::<&[u8]>)?;
    }
    Ok(csv.flush()?)
}

/// The cell replaces the site's comment, so what a person wrote there is carried over.
fn comment(existing: &str, entry: &Entry) -> anyhow::Result<String> {
    let feedback = fs::read_to_string(&entry.feedback)?;
    let escaped = feedback
        .trim_end()
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    let written = EARLIER_FEEDBACK.replace_all(existing, "");
    Ok(match written.trim() {
        "" => format!("<pre>{escaped}</pre>"),
        html if html.starts_with('<') => format!("{html}<pre>{escaped}</pre>"),
        // The tag also keeps a spreadsheet from taking `-2 for style` for a formula.
        plain => format!("<p>{plain}</p><pre>{escaped}</pre>"),
    })
}
