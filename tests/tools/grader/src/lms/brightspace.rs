//! Reads D2L Brightspace's files. Its download has
//! `<user id>-<assignment id> - <name> - Oct 2, 2026 905 AM` for each attempt. That user id is in
//! no export, so students are matched by name.

use super::Lms;
use super::export::{Assignment, Export, SiteRow, UploadCell, copied, titled};
use super::label::{Label, Naming, ReturnAddress};
use crate::people::identity::Identity;
use crate::spreadsheet::Spreadsheet;
use crate::text::{LazyRegex, regex};
use chrono::{NaiveDate, NaiveDateTime};

pub static BRIGHTSPACE: Lms = Lms {
    name: "Brightspace",
    labels: |tops, _| tops.iter().map(|top| label(top)).collect(),
    export,
    read_row: |sheet, row, key| {
        SiteRow::with_key(key).or(SiteRow::with_key(sheet.cell(row, "username")))
    },
    hides_extensions: true,
    clicks_for_marks: "Grades > Enter Grades > Import, choose the file, Continue, Import. They are \
        published at once. A mark above the maximum is capped, unless the item can exceed it.",
    clicks_for_feedback: Some("Assignments > the assignment > Add Feedback Files."),
    ..Lms::USUAL
};

/// Matches the name of a top-level file or folder downloaded from Brightspace. It captures the user
/// id, the assignment id, the student's name, the time and, in a download without folders, the
/// file's name. A student's name may hold ` - `, so the time is the first part that has a year and
/// then minutes.
static NAME: LazyRegex = regex!(
    r"(?s)^(\d+)-(\d+) - (.+?) ?- ((?:[^-]*\d{4}|\d{4}-\d\d-\d\d)\D[^-]*\d\d[^-]*?)(?: ?- (.*))?$"
);
static TIME: LazyRegex = regex!(
    r"(?i)^(?:([a-z]+)\.? (\d\d?)|(\d\d?) ([a-z]+)\.?),? (\d{4}),? (\d\d?)\D?(\d\d)\W?(?:([ap])\.?m\.?)?$"
);
/// Matches the title of a column of marks, such as
/// `Eight puzzle Points Grade <Numeric MaxPoints:100>`. It captures the name and the maximum.
static COLUMN: LazyRegex =
    regex!(r"(?is)^(.*) Points Grade(?: *<(?:.*?MaxPoints: *([^ >]+))?.*>)?$");

fn label(top: &str) -> Option<Label> {
    let found = NAME.captures(top)?;
    let (user, assignment, name) = (&found[1], &found[2], &found[3]);
    let time = parse_time(&found[4]);
    let name_in_zip = format!("{user}-{assignment} - {name}/feedback.txt");
    Some(Label {
        owner: Identity::new(name, user),
        naming: Naming::NameOnly,
        // A later attempt replaces an earlier one that has the same `slot`. An attempt whose time
        // cannot be parsed gets a slot of its own, so that it neither replaces nor is replaced.
        slot: if time.is_some() { "" } else { &found[4] }.into(),
        time,
        return_address: Some(ReturnAddress::at(name_in_zip)),
        ..Label::default()
    })
}

/// Parses a time with an English month, such as `Oct 2, 2026 905 AM` or `2 Oct 2026 21:05`.
fn parse_time(time: &str) -> Option<NaiveDateTime> {
    const MONTHS: [&str; 12] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
    ];
    let found = TIME.captures(time)?;
    let month = found.get(1).or(found.get(4))?.as_str().to_lowercase();
    let month = MONTHS.iter().position(|name| month.starts_with(name))?;
    let day = found.get(2).or(found.get(3))?.as_str().parse().ok()?;
    let hour: u32 = found[6].parse().ok()?;
    let hour = match found.get(8).map(|half| half.as_str()) {
        Some("a" | "A") => hour % 12,
        Some(_) => hour % 12 + 12,
        None => hour,
    };
    let (year, minute) = (found[5].parse().ok()?, found[7].parse().ok()?);
    NaiveDate::from_ymd_opt(year, month as u32 + 1, day)?.and_hms_opt(hour, minute, 0)
}

fn export(sheet: &Spreadsheet) -> Option<Export> {
    let keys = sheet.columns("orgdefinedid username");
    let assignment = |column: usize| {
        let found = COLUMN.captures(&sheet.titles[column])?;
        let mut upload: Vec<_> = keys.iter().map(|&key| copied(sheet, key)).collect();
        upload.push(titled(sheet, column, UploadCell::Mark));
        upload.push(("End-of-Line Indicator".into(), UploadCell::Fixed("#")));
        Some(Assignment {
            column,
            name: found[1].into(),
            maximum: found.get(2).map_or("", |most| most.as_str()).into(),
            takes_points: true,
            upload,
        })
    };
    let assignments: Vec<Assignment> = (0..sheet.titles.len()).filter_map(assignment).collect();
    let is_brightspace = !assignments.is_empty() || sheet.column("endoflineindicator").is_some();
    is_brightspace.then_some(Export {
        key: *keys.first()?,
        assignments,
        ..Export::default()
    })
}
