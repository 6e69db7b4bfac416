//! Blackboard. Its download is flat: `<assignment>_<username>_attempt_<time>_<file name>`, with a
//! receipt for each attempt.

use super::export::{Assignment, Cell, Export, copied, maximum, titled};
use super::label::{Label, Owner};
use super::{Pattern, Site, Uploading, pattern};
use crate::intake::table::{Table, squeezed};
use std::collections::{HashMap, HashSet};

pub static UPLOADING: Uploading = Uploading {
    clicks_for_marks: "Grade Center > Work Offline > Upload, choose the file, tick the column, \
                       Submit. In Ultra: Gradebook > Upload Gradebook.",
    clicks_for_feedback: None,
    caution: "Blackboard takes no zip of feedback. The feedback goes with the marks if the \
              export is of this one column, with its comments.",
    quotes_every_cell: true,
    skips_marks_above_the_maximum: false,
};

static NAME: Pattern = pattern!(r"(?s)^(.+?)_([^_\d]+)_(\d{4}(?:-\d\d){5})(_.*|\.txt)$");
static NAME_IN_RECEIPT: Pattern = pattern!(r"(?m)^[^:\n]+: *(.+?) \(([^()]+)\) *$");
static TYPED_IN_RECEIPT: Pattern =
    pattern!(r"(?s)\nSubmission Field:(.*?)(?:\nComments:|\nFiles:|$)");
/// `Eight puzzle [Total Pts: 100 Score] |5001`
static COLUMN: Pattern = pattern!(r"(?s)^(.*?) *(?:\[[^\[:]*: *([^\[\]]*)\])? *\|\d+$");

pub struct Names {
    /// `attempt`, and whatever this download has in its place.
    words: HashSet<String>,
}

impl Names {
    pub fn of(tops: &[&str]) -> Names {
        let mut words = HashSet::from(["attempt".to_string()]);
        let mut first_owners = HashMap::new();
        for found in tops.iter().filter_map(|top| NAME.captures(top)) {
            let (owner, word) = (found[1].to_string(), found[2].to_string());
            let is_shared = *first_owners.entry(word.clone()).or_insert(owner.clone()) != owner;
            if owner.contains('_') && (is_shared || &found[4] == ".txt") {
                words.insert(word);
            }
        }
        Names { words }
    }

    /// The owner's name is `<assignment>_<username>`, until [`owner`] takes that apart.
    pub fn label(&self, top: &str) -> Option<Label> {
        let found = NAME.captures(top)?;
        self.words.contains(&found[2]).then(|| Label {
            site: Some(Site::Blackboard),
            owner: Owner {
                name: found[1].into(),
                id: String::new(),
            },
            attempt: found[3].split('-').flat_map(str::parse).collect(),
            ..Label::default()
        })
    }
}

pub fn is_receipt(top: &str) -> bool {
    NAME.captures(top).is_some_and(|found| &found[4] == ".txt")
}

/// Code or a link counts anywhere in the receipt, since its headings may be translated.
pub fn has_typed_work(receipt: &str) -> bool {
    let field = TYPED_IN_RECEIPT.captures(receipt);
    let typed = field.as_ref().map_or("", |found| found[1].trim());
    let is_filled = !typed.is_empty() && !typed.starts_with("There is no student submission");
    is_filled || receipt.contains("fn ") || receipt.contains("://")
}

/// The `<assignment>_` that all these `<assignment>_<username>` start with.
pub fn assignment(labelled: &[&str]) -> String {
    let first = labelled.first().copied().unwrap_or_default();
    let starts = first.match_indices('_').map(|(end, _)| &first[..=end]);
    let shared = starts.take_while(|start| labelled.iter().all(|name| name.starts_with(start)));
    shared.last().unwrap_or_default().into()
}

pub fn owner(labelled: &str, assignment: &str, receipt: &str) -> Owner {
    let mut lines = NAME_IN_RECEIPT.captures_iter(receipt);
    let username = &labelled[assignment.len()..];
    match lines.find(|found| labelled.ends_with(&found[2])) {
        Some(found) => Owner {
            name: found[1].into(),
            id: found[2].into(),
        },
        None => Owner {
            name: username.into(),
            id: username.into(),
        },
    }
}

pub fn has_titles(titles: &[String]) -> bool {
    titles.iter().skip(1).any(|title| COLUMN.is_match(title))
}

/// An export starts with the last name, the first name and the username.
pub fn export(table: &Table) -> Option<Export> {
    if !has_titles(&table.titles) {
        return None;
    }
    let (key, names) = match table.column(&["username"]) {
        Some(key) => (key, Vec::new()),
        None if table.titles.len() > 3 && table.column(&["lastname"]).is_none() => (2, vec![1, 0]),
        None => return None,
    };
    let columns = 0..table.titles.len();
    Some(Export {
        site: Site::Blackboard,
        key,
        names,
        group: None,
        assignments: columns
            .filter_map(|column| graded(table, key, column))
            .collect(),
    })
}

fn graded(table: &Table, key: usize, column: usize) -> Option<Assignment> {
    const NOT_POINTS: [&str; 4] = ["Percentage", "Letter", "Text", "Complete/Incomplete"];
    let found = COLUMN.captures(&table.titles[column])?;
    let worth = found.get(2).map_or("", |worth| worth.as_str());
    // A total, which Blackboard works out itself.
    if worth.starts_with("up to") {
        return None;
    }
    let (points, shown_as) = worth.split_once(' ').unwrap_or((worth, ""));
    let mut upload = vec![copied(table, key), titled(table, column, Cell::Mark)];
    if let Some([notes, notes_format, feedback, format]) = comment_columns(table, column) {
        upload.extend([
            copied(table, notes),
            copied(table, notes_format),
            titled(table, feedback, Cell::CommentOnOneLine(feedback)),
            titled(table, format, Cell::Fixed("SMART_TEXT")),
        ]);
    }
    Some(Assignment {
        column,
        name: found[1].into(),
        maximum: maximum(points),
        takes_points: !NOT_POINTS.contains(&shown_as),
        upload,
    })
}

/// They belong to the column of marks before them, or to the only one.
fn comment_columns(table: &Table, column: usize) -> Option<[usize; 4]> {
    let titles = &table.titles;
    let is_other_marks = |other: usize| other != column && COLUMN.is_match(&titles[other]);
    let has_others = (0..titles.len()).any(is_other_marks);
    let start = if has_others { column } else { 0 };
    let own = (start..titles.len()).take_while(|&other| !is_other_marks(other));
    let find = |title| own.clone().find(|&own| squeezed(&titles[own]) == title);
    Some([
        find("gradingnotes")?,
        find("notesformat")?,
        find("feedbacktolearner")?,
        find("feedbackformat")?,
    ])
}
