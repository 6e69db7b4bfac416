//! Canvas. Its download is flat: `<name>[_LATE]_<user id>_<file id>_<the student's file name>`.

use super::Lms;
use super::export::{Assignment, Export, SiteRow, UploadCell, exemption, number, titled};
use super::label::{Holds, Label, Naming, ReturnAddress};
use crate::lateness::Lateness;
use crate::people::identity::Identity;
use crate::spreadsheet::{Record, Spreadsheet};
use crate::text::{LazyRegex, regex};
use std::collections::HashMap;

pub static CANVAS: Lms = Lms {
    name: "Canvas",
    labels: |tops, _| labels(tops),
    export,
    read_row,
    exports_one_attempt: true,
    files_a_team_under_one_member: true,
    may_deduct_for_lateness: true,
    clicks_for_marks: "Grades > Import, choose the file, check the preview, Save Changes. Unless a \
        group's members are graded singly, each row sets the mark of the whole group.",
    clicks_for_feedback: Some(
        "The assignment's page > Re-Upload Submissions. Each upload adds another comment.",
    ),
    caution: "The column must be in points: in a complete/incomplete one, any mark above 0 becomes \
        Complete. No live site was tried with these files, so check a few students afterwards.",
    ..Lms::USUAL
};

static ANONYMOUS: LazyRegex =
    regex!(r"(?s)^(LATE_)?anon_([0-9A-Za-z]+)_(?:(\d{1,18})_(.*)|(?:text|link)\.html)$");
/// A second file of one name gains `-1` before its first dot.
static RESUBMISSION: LazyRegex = regex!(r"(?s)^([^.]*?)(?:-\d+)?(\..*)?$");
static ASSIGNMENT: LazyRegex = regex!(r"(?s)^(.*) \(\d+\)$");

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

fn labels(tops: &[&str]) -> Vec<Option<Label>> {
    let sure_file_id = |top: &&str| match &readings(top)[..] {
        [only] => only.file,
        _ => None,
    };
    let mut file_ids: Vec<u64> = tops.iter().filter_map(sure_file_id).collect();
    file_ids.sort();
    let usual_file_id = file_ids.get(file_ids.len() / 2).copied();
    let labels = Vec::from_iter(tops.iter().map(|top| label(top, usual_file_id)));

    // Where one id has two files, these names are not Canvas's but the like of `lab_1_2_name.rs`.
    let mut slots = HashMap::new();
    let has_one_file_an_id = labels.iter().flatten().all(|label| {
        let first = slots.entry((&label.owner, label.serial));
        *first.or_insert(&label.slot) == &label.slot
    });
    if has_one_file_an_id {
        labels
    } else {
        Vec::new()
    }
}

fn label(top: &str, usual_file_id: Option<u64>) -> Option<Label> {
    // Canvas would take a name of digits for the user id, so feedback has a word in its place.
    let (reading, naming, word) = match anonymous(top) {
        Some(reading) => (reading, Naming::Anonymous, "anon"),
        None => (
            likeliest(readings(top), usual_file_id)?,
            Naming::Key,
            "student",
        ),
    };
    Some(Label {
        owner: Identity::new(&reading.name, &reading.user),
        naming,
        holds: reading.file.map_or(Holds::TypedWork, |_| Holds::Files),
        lateness: Lateness::of_flag(reading.late),
        slot: RESUBMISSION
            .replace(&reading.original, "$1$2")
            .to_lowercase(),
        time: None,
        serial: reading.file.unwrap_or(0),
        return_address: reading.file.map(|file| ReturnAddress {
            name_in_zip: format!("{word}_{}_{file}_feedback.txt", reading.user),
            // Teammates share a file, and all see its comments, even when they are marked singly.
            audience: file.to_string(),
            upload: Some(top.into()),
        }),
    })
}

/// A class's file ids are all near each other.
fn likeliest(readings: Vec<Reading>, usual_file_id: Option<u64>) -> Option<Reading> {
    readings.into_iter().min_by_key(|reading| {
        // The number of a team or a lab is short, and an id seldom is.
        let short_numbers =
            u8::from(reading.user.len() < 3) + u8::from(reading.file.is_some_and(|id| id < 100));
        let distance = match (reading.file, usual_file_id) {
            (Some(id), Some(usual)) => id.abs_diff(usual),
            (None, Some(usual)) => usual / 2,
            (_, None) => 0,
        };
        (!reading.late, distance, short_numbers)
    })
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
fn export(sheet: &Spreadsheet) -> Option<Export> {
    sheet.column("student lastname")?;
    let (key, section) = (sheet.column("id")?, sheet.column("section")?);
    let mut above_students = sheet.records.iter().take_while(|row| row[key].is_empty());
    // Sorting the sheet can move this row in among the students.
    let is_points_possible = |row: &&Record| (0..key).any(|cell| &row[cell] == "Points Possible");
    // Under any other name it is the row above them that has numbers, unlike the one on posting.
    let has_numbers = |row: &&Record| (0..row.width()).any(|cell| number(&row[cell]).is_some());
    let maxima = sheet.records.iter().find(is_points_possible);
    let maxima = maxima.or(above_students.find(has_numbers));
    let students = sheet.records.iter().filter(|row| !row[key].is_empty());
    let is_a_letter = |cell: &str| cell.contains(char::is_alphabetic) && exemption(cell).is_none();
    let assignment = |column: usize| {
        Some(Assignment {
            column,
            name: ASSIGNMENT.captures(&sheet.titles[column])?[1].into(),
            maximum: maxima.map_or("", |row| &row[column]).into(),
            takes_points: !students.clone().any(|row| is_a_letter(&row[column])),
            // The import goes by position, and may refuse a name in two columns.
            upload: vec![
                ("Student".into(), UploadCell::Name),
                ("ID".into(), UploadCell::Copied(key)),
                titled(sheet, section, UploadCell::Text(section)),
                titled(sheet, column, UploadCell::Mark),
            ],
        })
    };
    let assignments: Vec<Assignment> = (0..sheet.titles.len()).filter_map(assignment).collect();
    let is_canvas = !assignments.is_empty() || sheet.column("sisloginid").is_some();
    is_canvas.then_some(Export {
        key,
        assignments,
        ..Export::default()
    })
}

/// The name of the account behind Student View may be translated, but its login is always a hash.
fn read_row(sheet: &Spreadsheet, row: &Record, key: &str) -> Option<SiteRow> {
    let cell = |title| sheet.cell(row, title);
    let login = cell("sisloginid");
    let is_a_hash = login.len() == 40 && login.bytes().all(|c| c.is_ascii_hexdigit());
    let is_named_so = matches!(cell("student"), "Student, Test" | "Test Student")
        || (cell("firstname"), cell("lastname")) == ("Test", "Student");
    Some(SiteRow {
        is_test_account: cell("sisuserid").is_empty() && (is_a_hash || is_named_so),
        ..SiteRow::with_key(key)?
    })
}
