//! Reads Canvas's files. Its download has no folders, and each file is named
//! `<name>[_LATE]_<user id>_<file id>_<the student's file name>`.

use super::Lms;
use super::export::{Assignment, Export, SiteRow, UploadCell, exemption, number, titled};
use super::label::{Contents, Label, Naming, ReturnAddress};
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
/// Matches the number that Canvas adds when a file name is uploaded again, as in `lib-1.rs`. The
/// two captures together are the name without that number.
static RESUBMISSION: LazyRegex = regex!(r"(?s)^([^.]*?)(?:-\d+)?(\..*)?$");
/// Matches the title of an assignment's column, such as `Lab 8 (5001)`, and captures `Lab 8`.
static ASSIGNMENT: LazyRegex = regex!(r"(?s)^(.*) \(\d+\)$");

/// One way to split the name of a file from Canvas into its parts. A name may split in several
/// ways, since the student's name and the file's own name can both hold numbers between
/// underscores.
struct SplitName {
    name: String,
    late: bool,
    user: String,
    /// Canvas's id for the uploaded file, or `None` if the student typed in text or a link.
    file: Option<u64>,
    /// The name that the student gave the file.
    original: String,
}

/// Every way to split the name of a file from Canvas into the student's name, the ids and the
/// file's own name. Each number between underscores is tried as the user id.
fn splits(top: &str) -> Vec<SplitName> {
    let parts: Vec<&str> = top.split('_').collect();
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_digit());
    let split = |user_at: usize| {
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
        (!is_a_date).then(|| SplitName {
            name,
            late,
            user: parts[user_at].into(),
            file,
            original,
        })
    };
    let user_places = (1..parts.len()).filter(|&place| is_number(parts[place]));
    user_places.filter_map(split).collect()
}

fn labels(tops: &[&str]) -> Vec<Option<Label>> {
    let sure_file_id = |top: &&str| match &splits(top)[..] {
        [only] => only.file,
        _ => None,
    };
    let mut file_ids: Vec<u64> = tops.iter().filter_map(sure_file_id).collect();
    file_ids.sort();
    let usual_file_id = file_ids.get(file_ids.len() / 2).copied();
    let labels: Vec<Option<Label>> = tops.iter().map(|top| label(top, usual_file_id)).collect();

    // Canvas gives every file an id of its own. If two different files have one id, the names only
    // look like Canvas's, as `lab_1_2_a.rs` and `lab_1_2_b.rs` do.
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
    // The feedback file's name starts with a fixed word and not the student's name, since Canvas
    // would take a name made of digits for the user id.
    let (split, naming, word) = match anonymous(top) {
        Some(split) => (split, Naming::Anonymous, "anon"),
        None => (
            likeliest(splits(top), usual_file_id)?,
            Naming::Key,
            "student",
        ),
    };
    Some(Label {
        owner: Identity::new(&split.name, &split.user),
        naming,
        contents: split.file.map_or(Contents::TypedWork, |_| Contents::Files),
        lateness: Lateness::from_flag(split.late),
        slot: RESUBMISSION.replace(&split.original, "$1$2").to_lowercase(),
        time: None,
        serial: split.file.unwrap_or(0),
        return_address: split.file.map(|file| ReturnAddress {
            name_in_zip: format!("{word}_{}_{file}_feedback.txt", split.user),
            // Teammates share one file id, and all of them see the comments on that file, even when
            // they are marked one by one.
            audience: file.to_string(),
            upload: Some(top.into()),
        }),
    })
}

/// Picks the likeliest way to split the name of a file from Canvas. A split that finds `LATE` wins.
/// Next is the one whose file id is nearest to `usual_file_id`, since a class's file ids are all
/// close together.
fn likeliest(splits: Vec<SplitName>, usual_file_id: Option<u64>) -> Option<SplitName> {
    splits.into_iter().min_by_key(|split| {
        // A short number is more likely to be a team's or a lab's number than one of Canvas's ids.
        let short_numbers =
            u8::from(split.user.len() < 3) + u8::from(split.file.is_some_and(|id| id < 100));
        let distance = match (split.file, usual_file_id) {
            (Some(id), Some(usual)) => id.abs_diff(usual),
            (None, Some(usual)) => usual / 2,
            (_, None) => 0,
        };
        (!split.late, distance, short_numbers)
    })
}

fn anonymous(top: &str) -> Option<SplitName> {
    let found = ANONYMOUS.captures(top)?;
    Some(SplitName {
        name: "anon".into(),
        late: found.get(1).is_some(),
        user: found[2].into(),
        file: found.get(3).and_then(|id| id.as_str().parse().ok()),
        original: found.get(4).map_or("", |name| name.as_str()).into(),
    })
}

/// Finds the columns of a Canvas gradebook, or returns `None` if the sheet is not one. Canvas never
/// translates the titles that are looked for here.
fn export(sheet: &Spreadsheet) -> Option<Export> {
    sheet.column("student lastname")?;
    let (key, section) = (sheet.column("id")?, sheet.column("section")?);
    let mut above_students = sheet.records.iter().take_while(|row| row[key].is_empty());
    // The row of each assignment's maximum mark is looked for everywhere, since sorting the sheet
    // can move it in among the students.
    let is_points_possible = |row: &&Record| (0..key).any(|cell| &row[cell] == "Points Possible");
    // If `Points Possible` is translated, the row of maximum marks is the row above the students
    // that has numbers. The other row there, on how marks are posted, has only words.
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
            // Canvas imports these columns by position, and may refuse a student's name that is
            // split over two columns.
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

/// Reads a student's row, and spots the test account behind Canvas's Student View. That account's
/// name may be translated, but its login is always a hash of 40 hex digits.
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
