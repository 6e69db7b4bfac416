//! Moodle. Its download has `<name>_<participant id>_assignsubmission_file` for each student, and
//! its gradebook is the assignment's grading worksheet, whose every title may be translated.

use super::export::{Assignment, Cell, Export, copied, maximum, titled};
use super::label::{Label, Owner, ReturnAddress};
use super::{Pattern, Site, Uploading, pattern};
use crate::intake::table::{Record, Table, squeezed};

pub static UPLOADING: Uploading = Uploading {
    clicks_for_marks: "The assignment > Submissions > Upload grading worksheet, with UTF-8 and \
                       commas.",
    clicks_for_feedback: Some("The same menu > Upload multiple feedback files in a zip."),
    caution: "Moodle skips a mark that has changed since the worksheet was downloaded, so take a \
              fresh worksheet before each upload. For teams, do not upload the zip: some versions \
              would give its files to the wrong team.",
    quotes_every_cell: false,
    skips_marks_above_the_maximum: true,
};

/// A team has its group's name and id, and the default group has no id.
static NAME: Pattern = pattern!(r"(?s)^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_.*)?$");
/// A translated word, and then the participant id.
static IDENTIFIER: Pattern = pattern!(r"^(\D{3,})(\d+)$");

pub fn label(top: &str) -> Option<Label> {
    let found = NAME.captures(top)?;
    Some(Label {
        site: Some(Site::Moodle),
        owner: Owner {
            name: found[1].into(),
            id: found.get(2).map_or("", |id| id.as_str()).into(),
        },
        is_typed_in: &found[3] == "onlinetext",
        ..Label::default()
    })
}

pub fn participant_id(identifier: &str) -> Option<&str> {
    Some(IDENTIFIER.captures(identifier)?.get(2)?.as_str())
}

/// Whether a name in the download is only the word that blind marking puts before each id.
pub fn is_blind(name: &str, identifier: &str) -> bool {
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    name == "Participant" || squeezed(name) == squeezed(word)
}

/// Moodle needs no submission to take feedback, and reads only the id.
pub fn return_address(participant_id: &str) -> ReturnAddress {
    ReturnAddress {
        site: Site::Moodle,
        name_in_zip: format!("student_{participant_id}_assignsubmission_file/feedback.txt"),
        upload: None,
    }
}

pub fn has_titles(titles: &[String]) -> bool {
    last_graded(titles).is_some()
}

/// `Last modified (grade)`. In any language it is the later of two titles that differ only in
/// their brackets.
fn last_graded(titles: &[String]) -> Option<usize> {
    const KNOWN: [&str; 2] = ["lastmodifiedgrade", "zuletztgeandertbewertung"];
    fn before_bracket(title: &str) -> Option<&str> {
        let (start, inside) = title.split_once(['(', '（'])?;
        (!inside.contains(char::is_numeric)).then_some(start)
    }
    let has_a_twin = |&column: &usize| {
        let start = before_bracket(&titles[column]);
        let mut earlier = titles[..column].iter();
        start.is_some() && earlier.any(|title| before_bracket(title) == start)
    };
    let is_known = |title: &String| KNOWN.contains(&squeezed(title).as_str());
    let known = titles.iter().position(is_known);
    known.or_else(|| (0..titles.len()).rfind(has_a_twin))
}

pub fn export(table: &Table) -> Option<Export> {
    let last_graded = last_graded(&table.titles)?;
    let key = table.column(&["identifier", "id"]).unwrap_or(0);
    let is_a_student = |row: &&Record| participant_id(&row[key]).is_some();
    let students: Vec<&Record> = table.records.iter().filter(is_a_student).collect();
    let first = *students.first()?;

    // In a language whose titles are not known here, the maximum is the same number in every row.
    // The mark comes just before it, and the comment last.
    let is_the_maximum = |&column: &usize| {
        maximum(&first[column]).is_some() && students.iter().all(|row| row[column] == first[column])
    };
    let is_english = table.column(&["grade"]).is_some();
    let (mark, most, comment) = match table.column(&["grade", "bewertung"]) {
        Some(mark) => (
            mark,
            table.column(&["maximumgrade", "bestwertung"]),
            table.column(&["feedbackcomments", "feedbackalskommentar"]),
        ),
        None => {
            let most = (2..last_graded).rfind(is_the_maximum)?;
            (most - 1, Some(most), None)
        }
    };
    let comment = comment
        .or(Some(last_graded + 1).filter(|next| !is_english && next + 1 == table.titles.len()));
    let mark_cell = match most {
        Some(most) if !is_english && first[most].contains(',') => Cell::MarkWithDecimalComma,
        _ => Cell::Mark,
    };
    let mut upload = vec![
        copied(table, key),
        titled(table, mark, mark_cell),
        copied(table, last_graded),
    ];
    upload.extend(comment.map(|column| titled(table, column, Cell::Comment(column))));

    // Under blind marking the status comes second, in place of the name.
    let second = squeezed(&table.titles[1.min(mark)]);
    let has_names = mark > 2
        && !first[1].contains('@')
        && !second.starts_with("stat")
        && !second.starts_with("esta");
    Some(Export {
        site: Site::Moodle,
        key,
        names: Vec::from_iter(has_names.then_some(1)),
        // Without teams this is the status, which is nobody's name.
        group: table.column(&["group", "gruppe"]).or(mark.checked_sub(1)),
        assignments: vec![Assignment {
            column: mark,
            name: table.titles[mark].clone(),
            maximum: most.and_then(|most| students.iter().find_map(|row| maximum(&row[most]))),
            takes_points: table.column(&["scale", "skala"]).is_none(),
            upload,
        }],
    })
}

/// Moodle would skip such a row's mark, and yet replace its comment.
pub fn is_locked(table: &Table, row: &Record) -> bool {
    let column = table.column(&["gradecanbechanged", "bewertungkanngeandertwerden"]);
    column.is_some_and(|column| matches!(&row[column], "No" | "Nein"))
}
