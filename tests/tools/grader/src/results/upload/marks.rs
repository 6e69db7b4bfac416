//! Makes `upload/marks.csv`, with the columns that the course site needs to import marks.

use crate::intake::gradebook::Gradebook;
use crate::lms::export::UploadCell;
use crate::results::row::GradeRow;
use crate::spreadsheet::as_text;
use crate::terminal::Lists;
use engine::Course;

/// Returns the bytes of `marks.csv`, and adds to `lists` the marks that it would overwrite on the
/// course site or had to cut to the maximum. Every row must have a score and be in the gradebook.
pub fn table(
    gradebook: &Gradebook,
    rows: &[&GradeRow],
    course: &Course,
    lists: &mut Lists,
) -> anyhow::Result<Vec<u8>> {
    let columns = &gradebook.assignment.upload;
    let mut builder = csv::WriterBuilder::new();
    builder.terminator(csv::Terminator::CRLF);
    if gradebook.lms.quotes_every_cell {
        builder.quote_style(csv::QuoteStyle::Always);
    }
    let mut csv = builder.from_writer(Vec::new());
    csv.write_record(columns.iter().map(|(title, _)| title))?;
    let mut rows = rows.to_vec();
    rows.sort_by_key(|row| row.student.member.place);
    for row in rows {
        let placed = row.student.member.place.zip(row.score());
        let (place, score) = placed.expect("the gate sends no other row");
        let (person, who) = (&gradebook.roster.people[place], row.title());
        let (scaled, mark) = (gradebook.scaled(score), gradebook.mark_for(score));
        if mark != scaled {
            let heading = "Cut to the maximum, since the site would skip them";
            lists.add(heading, format!("{who}: {scaled} -> {mark}"));
        }
        if let Some(both) = row.site_and_new_mark() {
            lists.add("Existing marks that would change", format!("{who}: {both}"));
        }
        let record = gradebook.roster.record_of(person);
        let feedback = row.feedback().text(course, Some(gradebook));
        csv.write_record(columns.iter().map(|(_, cell)| match *cell {
            UploadCell::Copied(column) => record[column].to_string(),
            UploadCell::Fixed(text) => text.into(),
            UploadCell::Text(column) => as_text(&record[column]),
            UploadCell::Name => as_text(&person.identity.name),
            UploadCell::Mark => mark.to_string(),
            UploadCell::MarkWithDecimalComma => mark.to_string().replace('.', ","),
            UploadCell::Comment(column, comment) => comment(record.untrimmed(column), &feedback),
        }))?;
    }
    Ok(csv.into_inner()?)
}
