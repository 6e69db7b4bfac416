//! Canvas. Its download is flat: `<name>[_LATE]_<user id>_<file id>_<the student's file name>`.

use super::export::{Assignment, Cell, Export, maximum, titled};
use super::label::{Label, Owner, ReturnAddress};
use super::{Pattern, Site, Uploading, pattern};
use crate::intake::table::{Record, Table};
use std::collections::HashMap;

pub static UPLOADING: Uploading = Uploading {
    clicks_for_marks: "Grades > Import, choose the file, check the preview, Save Changes.",
    clicks_for_feedback: Some("The assignment's page > Re-Upload Submissions."),
    caution: "Each upload of feedback adds another comment. In a group assignment, each row \
              sets the mark of the whole group.",
    quotes_every_cell: false,
    skips_marks_above_the_maximum: false,
};

static ANONYMOUS: Pattern =
    pattern!(r"(?s)^(LATE_)?anon_([0-9A-Za-z]+)_(?:(\d{1,18})_(.*)|(?:text|link)\.html)$");
/// A second file of one name gains `-1` before its first dot.
static RESUBMISSION: Pattern = pattern!(r"(?s)^([^.]*?)(?:-(\d+))?(\..*)?$");
static ASSIGNMENT: Pattern = pattern!(r"(?s)^(.*) \(\d+\)$");

/// One way to read a name. There may be several, since the student's name and the file's own
/// can both hold numbers between underscores.
struct Reading {
    name: String,
    late: bool,
    user: String,
    /// `None` for text or a link.
    file: Option<u64>,
    original: String,
}

fn readings(top: &str) -> Vec<Reading> {
    let parts: Vec<&str> = top.split('_').collect();
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_digit());
    let reading = |user_at: usize| {
        let (name, late) = match &parts[..user_at] {
            [name @ .., "LATE" | "late"] if !name.is_empty() => (name.join("_"), true),
            name => (name.join("_"), false),
        };
        let (file, original) = match &parts[user_at + 1..] {
            ["text.html" | "link.html"] => (None, String::new()),
            [file, original @ ..] if is_number(file) && !original.is_empty() => {
                (Some(file.parse().ok()?), original.join("_"))
            }
            _ => return None,
        };
        let is_a_date = is_number(&name) && file.is_some_and(|day| day <= 31);
        (!is_a_date).then(|| Reading {
            name,
            late,
            user: parts[user_at].into(),
            file,
            original,
        })
    };
    let user_places = (1..parts.len()).filter(|&place| is_number(parts[place]));
    user_places.filter_map(reading).collect()
}

pub struct Names {
    /// One from a name that reads in only one way. A class's file ids are all near each other.
    usual_file_id: Option<u64>,
}

impl Names {
    /// `None` if names of this shape are not Canvas's, but the like of `lab_1_2_name.rs`.
    pub fn of(tops: &[&str]) -> Option<Names> {
        let sure_file_id = |top: &&str| match &readings(top)[..] {
            [only] => only.file,
            _ => None,
        };
        let mut file_ids: Vec<u64> = tops.iter().filter_map(sure_file_id).collect();
        file_ids.sort();
        let names = Names {
            usual_file_id: file_ids.get(file_ids.len() / 2).copied(),
        };
        let mut slots = HashMap::new();
        let mut files = tops.iter().filter_map(|top| names.label(top));
        let has_one_file_an_id = files.all(|label| {
            let file = (label.owner.name, label.owner.id, label.attempt[0]);
            label.is_typed_in || *slots.entry(file).or_insert(label.slot.clone()) == label.slot
        });
        has_one_file_an_id.then_some(names)
    }

    pub fn label(&self, top: &str) -> Option<Label> {
        let anonymous = anonymous(top);
        let is_anonymous = anonymous.is_some();
        let reading = anonymous.or_else(|| self.likeliest(readings(top)))?;
        let original = RESUBMISSION.captures(&reading.original)?;
        let part = |number| original.get(number).map_or("", |part| part.as_str());
        // Canvas would take a name of digits for the user id.
        let first_part = if is_anonymous { "anon" } else { "student" };
        Some(Label {
            site: Some(Site::Canvas),
            is_anonymous,
            late: Some(reading.late),
            slot: format!("{}{}", part(1), part(3)).to_lowercase(),
            attempt: vec![reading.file.unwrap_or(0), part(2).parse().unwrap_or(0)],
            is_typed_in: reading.file.is_none(),
            return_address: reading.file.map(|file| ReturnAddress {
                site: Site::Canvas,
                name_in_zip: format!("{first_part}_{}_{file}_feedback.txt", reading.user),
                upload: Some(top.into()),
            }),
            owner: Owner {
                name: reading.name,
                id: reading.user,
            },
        })
    }

    fn likeliest(&self, readings: Vec<Reading>) -> Option<Reading> {
        readings.into_iter().min_by_key(|reading| {
            // The number of a team or a lab is short, and an id seldom is.
            let short_numbers = u8::from(reading.user.len() < 3)
                + u8::from(reading.file.is_some_and(|id| id < 100));
            let distance = match (reading.file, self.usual_file_id) {
                (Some(id), Some(usual)) => id.abs_diff(usual),
                (None, Some(usual)) => usual / 2,
                (_, None) => 0,
            };
            (!reading.late, distance, short_numbers)
        })
    }
}

fn anonymous(top: &str) -> Option<Reading> {
    let found = ANONYMOUS.captures(top)?;
    Some(Reading {
        name: "anon".into(),
        late: found.get(1).is_some(),
        user: found[2].into(),
        file: found.get(3).and_then(|id| id.as_str().parse().ok()),
        original: found.get(4).map_or("", |name| name.as_str()).into(),
    })
}

/// Canvas never translates the titles that are looked for here.
pub fn export(table: &Table) -> Option<Export> {
    table.column(&["student", "lastname"])?;
    let (key, section) = (table.column(&["id"])?, table.column(&["section"])?);
    let above_students = table.records.iter().take_while(|row| row[key].is_empty());
    // Sorting the sheet can move this row in among the students.
    let is_points_possible = |row: &&Record| (0..key).any(|cell| &row[cell] == "Points Possible");
    let maxima = above_students.chain(table.records.iter().filter(is_points_possible));
    let assignment = |column: usize| {
        Some(Assignment {
            column,
            name: ASSIGNMENT.captures(&table.titles[column])?[1].into(),
            maximum: maxima.clone().find_map(|row| maximum(&row[column])),
            takes_points: true,
            // The import goes by position, and may refuse a name in two columns.
            upload: vec![
                ("Student".into(), Cell::Name),
                ("ID".into(), Cell::Copied(key)),
                titled(table, section, Cell::Text(section)),
                titled(table, column, Cell::Mark),
            ],
        })
    };
    let assignments: Vec<Assignment> = (0..table.titles.len()).filter_map(assignment).collect();
    let is_canvas = !assignments.is_empty() || table.column(&["sisloginid"]).is_some();
    is_canvas.then_some(Export {
        site: Site::Canvas,
        key,
        names: Vec::new(),
        group: None,
        assignments,
    })
}

/// The account behind Student View. Its name may be translated, but its login is always a hash.
pub fn is_test_student(table: &Table, row: &Record, name: &str) -> bool {
    let cell = |title| table.column(&[title]).map_or("", |column| &row[column]);
    let login = cell("sisloginid");
    let is_a_hash = login.len() == 40 && login.bytes().all(|c| c.is_ascii_hexdigit());
    cell("sisuserid").is_empty() && (is_a_hash || matches!(name, "Student, Test" | "Test Student"))
}
