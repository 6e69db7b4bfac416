//! D2L Brightspace. Its download has `<user id>-<assignment id> - <name> - Oct 2, 2026 905 AM` for
//! each attempt. That user id is in no export, so students are matched by name.

use super::export::{Assignment, Cell, Export, copied, maximum, titled};
use super::label::{Label, Owner, ReturnAddress};
use super::{Pattern, Site, Uploading, pattern};
use crate::intake::table::Table;

pub static UPLOADING: Uploading = Uploading {
    clicks_for_marks: "Grades > Enter Grades > Import, choose the file, Continue, Import.",
    clicks_for_feedback: Some("Assignments > the assignment > Add Feedback Files."),
    caution: "Imported marks are published at once. A mark above the maximum is capped, unless \
              the item can exceed it.",
    quotes_every_cell: false,
    skips_marks_above_the_maximum: false,
};

/// The page at the top of a download, which is nobody's work.
pub const INDEX: &str = "index.html";

/// The time is the first part that has a year and then minutes. A flat download adds the file.
static NAME: Pattern = pattern!(
    r"(?s)^(\d+)-(\d+) - (.+?) ?- ((?:[^-]*\d{4}|\d{4}-\d\d-\d\d)\D[^-]*\d\d[^-]*?)(?: ?- (.*))?$"
);
static TIME: Pattern = pattern!(
    r"(?i)^(?:([a-z]+)\.? (\d\d?)|(\d\d?) ([a-z]+)\.?),? (\d{4}),? (\d\d?)\D?(\d\d)\W?(?:([ap])\.?m\.?)?$"
);
/// `Eight puzzle Points Grade <Numeric MaxPoints:100>`
static COLUMN: Pattern =
    pattern!(r"(?is)^(.*) Points Grade(?: *<(?:.*?MaxPoints: *([\d.,]+))?.*>)?$");

pub fn label(top: &str) -> Option<Label> {
    let found = NAME.captures(top)?;
    let (user, assignment, name, time) = (&found[1], &found[2], &found[3], &found[4]);
    let attempt = moment(time);
    Some(Label {
        site: Some(Site::Brightspace),
        owner: Owner {
            name: name.into(),
            id: user.into(),
        },
        // A time that cannot be read neither replaces another attempt, nor is replaced.
        slot: if attempt.is_some() { "" } else { time }.into(),
        attempt: attempt.unwrap_or_default(),
        return_address: Some(ReturnAddress {
            site: Site::Brightspace,
            name_in_zip: format!("{user}-{assignment} - {name}/feedback.txt"),
            upload: None,
        }),
        ..Label::default()
    })
}

/// Brightspace saves typed-in work as a page among the attempt's files.
pub fn is_typed_in(path: &str) -> bool {
    path.ends_with(".html")
}

/// From the year down to the minute.
fn moment(time: &str) -> Option<Vec<u64>> {
    const MONTHS: [&str; 12] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
    ];
    let found = TIME.captures(time)?;
    let month = found.get(1).or(found.get(4))?.as_str().to_lowercase();
    let month = MONTHS.iter().position(|name| month.starts_with(name))?;
    let day = found.get(2).or(found.get(3))?.as_str().parse().ok()?;
    let hour: u64 = found[6].parse().ok()?;
    let hour = match found.get(8).map(|half| half.as_str()) {
        Some("a" | "A") => hour % 12,
        Some(_) => hour % 12 + 12,
        None => hour,
    };
    let (year, minute) = (found[5].parse().ok()?, found[7].parse().ok()?);
    Some(vec![year, month as u64, day, hour, minute])
}

pub fn export(table: &Table) -> Option<Export> {
    let keys = table.columns(&["orgdefinedid", "username"]);
    let assignment = |column: usize| {
        let found = COLUMN.captures(&table.titles[column])?;
        let mut upload: Vec<_> = keys.iter().map(|&key| copied(table, key)).collect();
        upload.push(titled(table, column, Cell::Mark));
        upload.push(("End-of-Line Indicator".into(), Cell::Fixed("#")));
        Some(Assignment {
            column,
            name: found[1].into(),
            maximum: found.get(2).and_then(|most| maximum(most.as_str())),
            takes_points: true,
            upload,
        })
    };
    let assignments: Vec<Assignment> = (0..table.titles.len()).filter_map(assignment).collect();
    let is_brightspace = !assignments.is_empty() || table.column(&["endoflineindicator"]).is_some();
    is_brightspace.then_some(Export {
        site: Site::Brightspace,
        key: *keys.first()?,
        names: Vec::new(),
        group: None,
        assignments,
    })
}
