//! `marks.csv`, in the columns that the site's own file asks for.

use crate::intake::gradebook::Gradebook;
use crate::lms::export::UploadCell;
use crate::results::row::GradeRow;
use crate::spreadsheet::as_text;
use crate::terminal::Lists;
use engine::Course;

/// `rows` all have a score and a place in the gradebook. Lists what the marks would change.
pub fn table(
    gradebook: &Gradebook,
    rows: &[&GradeRow],
    course: &Course,
    lists: &mut Lists,
) -> anyhow::Result<Vec<u8>> {
    let columns = &gradebook.assignment.upload;
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(match gradebook.lms.quotes_every_cell {
            true => csv::QuoteStyle::Always,
            false => csv::QuoteStyle::Necessary,
        })
        .from_writer(Vec::new());
    csv.write_record(columns.iter().map(|(title, _)| title))?;
    let placed = rows
        .iter()
        .filter_map(|row| Some((row.student.member.place?, row.score()?, row)));
    let mut placed: Vec<_> = placed.collect();
    placed.sort_by_key(|(place, ..)| *place);
    for (place, score, row) in placed {
        let (person, who) = (&gradebook.roster.people[place], row.title());
        let scaled = gradebook.scaled(score);
        let mark = gradebook.mark_for(score);
        if mark != scaled {
            let heading = "Cut to the maximum, since the site would skip them";
            lists.add(heading, format!("{who}: {scaled} -> {mark}"));
        }
        if let Some(both) = row.both_marks() {
            lists.add("Existing marks that would change", format!("{who}: {both}"));
        }
        let record = gradebook.roster.record_of(person);
        csv.write_record(columns.iter().map(|(_, cell)| match *cell {
            UploadCell::Copied(column) => record[column].to_string(),
            UploadCell::Fixed(text) => text.into(),
            UploadCell::Text(column) => as_text(&record[column]),
            UploadCell::Name => as_text(&person.identity.name),
            UploadCell::Mark => mark.to_string(),
            UploadCell::MarkWithDecimalComma => mark.to_string().replace('.', ","),
            UploadCell::Comment(column, comment) => comment(
                record.untrimmed(column),
                &row.feedback().text(course, Some(gradebook)),
            ),
        }))?;
    }
    Ok(csv.into_inner()?)
}
