//! Reads Moodle's files. Its download has `<name>_<participant id>_assignsubmission_file` for each
//! student. Its gradebook export is the assignment's grading worksheet, in which every column title
//! may be translated.

use super::Lms;
use super::comment::{feedback_as_html, paragraph, without_feedback};
use super::export::{Assignment, Export, SiteRow, UploadCell, copied, number, titled};
use super::label::{Contents, Label, Naming, ReturnAddress};
use crate::lateness::Lateness;
use crate::people::identity::Identity;
use crate::spreadsheet::{Record, Spreadsheet};
use crate::text::{LazyRegex, normalised, regex};

pub static MOODLE: Lms = Lms {
    name: "Moodle",
    labels: |tops, _| labels(tops),
    has_titles: |titles| last_graded(titles).is_some(),
    export,
    read_row,
    has_new_keys_for_each_assignment: true,
    may_deduct_for_lateness: true,
    skips_marks_above_the_maximum: true,
    rounds_its_export: true,
    clicks_for_marks: "The assignment > Submissions > Actions > Upload grading worksheet, with \
        UTF-8 and commas, then Confirm.",
    clicks_for_feedback: Some("The same menu > Upload feedback files in a zip, then Confirm."),
    caution: "Moodle skips a mark that has changed since the worksheet was downloaded, so take a \
        fresh worksheet before each upload.",
    ..Lms::USUAL
};

const GRADE: &str = "grade bewertung";
const GROUP: &str = "group gruppe";
/// Moodle's worksheet has three spaces wherever a comment had a line break or the end of a
/// paragraph.
const BREAK: &str = "   ";

/// Matches the name of a top-level file or folder downloaded from Moodle, and captures the owner's
/// name, their id and the kind of submission. A team has its group's name and id, and Moodle's
/// default group has no id.
static NAME: LazyRegex = regex!(r"(?s)^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_.*)?$");
/// Matches a student's identifier in Moodle's grading worksheet, such as `Participant 123`, whose
/// word may be translated.
static IDENTIFIER: LazyRegex = regex!(r"^(\D{3,})(\d+)$");

fn labels(tops: &[&str]) -> Vec<Option<Label>> {
    let mut labels: Vec<Option<Label>> = tops.iter().map(|top| label(top)).collect();
    // Under blind marking every student has the same name, such as `Participant`. The hand-ins must
    // then be matched by id alone.
    let owners: Vec<&Identity> = labels.iter().flatten().map(|label| &label.owner).collect();
    let have_one_name = owners.iter().all(|owner| owner.name == owners[0].name);
    let is_the_blind = |owner: &&Identity| owner.name == "Participant" || owner.id != owners[0].id;
    if have_one_name && owners.iter().any(is_the_blind) {
        for label in labels.iter_mut().flatten() {
            label.naming = Naming::Key;
        }
    }
    labels
}

fn label(top: &str) -> Option<Label> {
    let found = NAME.captures(top)?;
    let id = found.get(2).map(|id| id.as_str());
    Some(Label {
        owner: Identity::new(&found[1], id.unwrap_or_default()),
        naming: id.map_or(Naming::Pooled, |_| Naming::KeyOrTeam),
        contents: match &found[3] {
            "onlinetext" => Contents::TypedWork,
            _ => Contents::Files,
        },
        return_address: id.map(return_address),
        ..Label::default()
    })
}

/// The name that a feedback file needs in the zip for Moodle. Moodle reads only the `id` in it: as
/// a group's id if the assignment has teams, and otherwise as a participant's.
fn return_address(id: &str) -> ReturnAddress {
    ReturnAddress::at(format!("student_{id}_assignsubmission_file/feedback.txt"))
}

fn participant_id(identifier: &str) -> Option<&str> {
    Some(IDENTIFIER.captures(identifier)?.get(2)?.as_str())
}

fn read_row(sheet: &Spreadsheet, row: &Record, identifier: &str) -> Option<SiteRow> {
    let (key, status) = (participant_id(identifier)?, sheet.cell(row, "status"));
    let can_be_changed = sheet.cell(row, "gradecanbechanged bewertungkanngeandertwerden");
    let has_no_teams = sheet.column(GRADE).is_some() && sheet.column(GROUP).is_none();
    Some(SiteRow {
        key: key.into(),
        is_test_account: false,
        // If the mark cannot be changed, Moodle would skip an uploaded mark but still replace the
        // comment. So nothing is sent for such a row.
        is_locked: matches!(can_be_changed, "No" | "Nein"),
        lateness: lateness(status),
        is_draft: status.starts_with("Draft"),
        is_reopened: status.starts_with("Reopened"),
        return_address: has_no_teams.then(|| return_address(key)),
    })
}

/// Reads lateness from the `Status` cell of an English Moodle worksheet. Part of a day counts as a
/// day, so `Submitted for grading - 1 day 2 hours late` is 2 days late. A reopened attempt gives
/// `Unknown`, since its "late" is the time at which the teacher reopened it.
fn lateness(status: &str) -> Lateness {
    static DELAY: LazyRegex = regex!(r"^(?:(\d{1,2}) years? )?(?:(\d{1,3}) days? )?(\d.* )?late$");
    let mut parts = status.split(" - ");
    let state = parts.next().unwrap_or_default();
    if !matches!(state, "Submitted for grading" | "Draft (not submitted)") {
        return Lateness::Unknown;
    }
    let Some(part) = parts.find(|part| part.ends_with(" late")) else {
        return Lateness::OnTime;
    };
    Lateness::Late(DELAY.captures(part).map(|delay| {
        let count = |unit| delay.get(unit)?.as_str().parse().ok();
        let has_started_another = delay.get(3).is_some();
        365 * count(1).unwrap_or(0) + count(2).unwrap_or(0) + u32::from(has_started_another)
    }))
}

/// The comment to upload: the teacher's words from the `existing` comment, and then `feedback`. The
/// worksheet exports plain text but Moodle imports HTML, so the teacher's words are escaped.
fn comment(existing: &str, feedback: &str) -> String {
    let written = without_feedback(existing, BREAK);
    let paragraphs: String = written.split(BREAK).map(paragraph).collect();
    paragraphs + &feedback_as_html(feedback)
}

/// Finds the column `Last modified (grade)` in any language. In translation it is one of the last
/// two columns, and its title is the same up to the bracket as that of the earlier column
/// `Last modified (submission)`.
fn last_graded(titles: &[String]) -> Option<usize> {
    let start = |column: usize| titles[column].split_once(['(', '（']).map(|parts| parts.0);
    let has_a_twin = |&column: &usize| {
        start(column).is_some() && (0..column).any(|earlier| start(earlier) == start(column))
    };
    let is_in_english = |title: &String| normalised(title) == "lastmodifiedgrade";
    let in_english = titles.iter().position(is_in_english);
    in_english.or((0..titles.len()).rev().take(2).find(has_a_twin))
}

/// Finds the columns of a grading worksheet, by their position where the titles are translated.
/// Moodle's order is fixed: the identifier, the name (unless marking is blind), other details, the
/// status, the group (if there are teams), the mark, its maximum, and later the date and the
/// comments.
fn export(sheet: &Spreadsheet) -> Option<Export> {
    let last_graded = last_graded(&sheet.titles)?;
    let key = sheet.column("identifier").unwrap_or(0);
    let is_a_student = |row: &&Record| participant_id(&row[key]).is_some();
    let students: Vec<&Record> = sheet.records.iter().filter(is_a_student).collect();
    let first = *students.first()?;
    let is_the_maximum = |&column: &usize| {
        number(&first[column]).is_some() && students.iter().all(|row| row[column] == first[column])
    };
    let by_its_title = sheet.column("maximumgrade bestwertung");
    let most = by_its_title.or((2..last_graded).rfind(is_the_maximum));
    let mark = sheet
        .column(GRADE)
        .or(most.and_then(|it| it.checked_sub(1)))?;
    let most = by_its_title.or(most.filter(|&most| most > mark));
    let is_english = sheet.column("grade").is_some();
    let comments = if is_english {
        sheet.column("feedbackcomments")
    } else {
        Some(last_graded + 1).filter(|&next| next < sheet.titles.len())
    };
    let mark_cell = match most {
        Some(most) if !is_english && first[most].contains(',') => UploadCell::MarkWithDecimalComma,
        _ => UploadCell::Mark,
    };
    let mut upload = vec![
        copied(sheet, key),
        titled(sheet, mark, mark_cell),
        copied(sheet, last_graded),
    ];
    upload.extend(comments.map(|at| titled(sheet, at, UploadCell::Comment(at, comment))));
    let has_names = mark > 2 && sheet.column("status") != Some(1);
    Some(Export {
        key,
        names: if has_names { vec![1] } else { Vec::new() },
        // The student's group is in the column before the mark. Without teams that column is the
        // status. Reading it as a group does no harm, since no submission is named after a status.
        group: sheet.column(GROUP).or((mark > 2).then(|| mark - 1)),
        assignments: vec![Assignment {
            column: mark,
            name: sheet.titles[mark].clone(),
            maximum: most.map_or("", |most| &first[most]).into(),
            takes_points: sheet.column("scale skala").is_none(),
            upload,
        }],
        is_untitled: true,
    })
}
