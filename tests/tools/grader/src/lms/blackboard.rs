//! Reads Blackboard's files. Its download has no folders, and each file is named
//! `<assignment>_<username>_attempt_<time>_<file name>`. Each attempt also has a receipt, which is
//! a `.txt` file with the student's name and any text that they typed in.

use super::Lms;
use super::comment::{feedback_as_html, paragraph, without_feedback};
use super::export::{Assignment, Export, UploadCell, copied, titled};
use super::label::{Contents, Label, ReadStart};
use crate::people::identity::Identity;
use crate::spreadsheet::Spreadsheet;
use crate::text::{LazyRegex, normalised, regex};
use chrono::NaiveDateTime;
use regex_lite::Captures;
use std::collections::{HashMap, HashSet};

pub static BLACKBOARD: Lms = Lms {
    name: "Blackboard",
    labels,
    has_titles,
    export,
    hides_extensions: true,
    quotes_every_cell: true,
    clicks_for_marks: "Grade Center > Work Offline > Upload, choose the file, tick the column, \
        Submit. In Ultra, post any grades that have feedback before you export, or this replaces \
        that feedback. Then Gradebook > Upload Gradebook.",
    ..Lms::USUAL
};

/// Matches the name of a file downloaded from Blackboard. It captures `<assignment>_<username>`,
/// the word for "attempt", the time, and then either `_<file name>` or the `.txt` that ends the
/// name of Blackboard's receipt for the attempt.
static NAME: LazyRegex = regex!(r"(?s)^(.+?)_([^_\d]+)_(\d{4}(?:-\d\d){5})(_.*|\.txt)$");
static NAME_IN_RECEIPT: LazyRegex = regex!(r"(?m)^[^:\n]+: *(.+?) \(([^()]+)\) *$");
static TYPED_IN_RECEIPT: LazyRegex =
    regex!(r"(?s)\nSubmission Field:(.*?)(?:\nComments:|\nFiles:|$)");
static TAG: LazyRegex = regex!(r"<[^>]*>");
/// Matches the title of a column of marks, such as `Eight puzzle [Total Pts: 100 Score] |5001`. It
/// captures `Eight puzzle` and `100 Score`.
static COLUMN: LazyRegex = regex!(r"(?s)^(.*?) *(?:\[[^\[:]*: *([^\[\]]*)\])? *\|\d+$");
/// Matches the end of a maximum mark such as `1,000` in a column's title. Blackboard never ends
/// decimals there with a zero, so such a comma or point must mark thousands.
static THOUSANDS: LazyRegex = regex!(r"[.,](\d\d0)$");

fn labels(tops: &[&str], read: ReadStart) -> Vec<Option<Label>> {
    let mut names: Vec<_> = tops.iter().map(|top| NAME.captures(top)).collect();
    let words = words_for_attempt(names.iter().flatten());
    for name in &mut names {
        name.take_if(|found| !words.contains(&found[2]));
    }
    let starts: Vec<&str> = names.iter().flatten().map(|found| &found[1]).collect();
    let assignment = assignment_prefix(&starts);
    let (mut owners, mut contents) = (HashMap::new(), HashMap::new());
    for found in names.iter().flatten().filter(|found| &found[4] == ".txt") {
        let receipt = read(&found[0]);
        let mut lines = NAME_IN_RECEIPT.captures_iter(&receipt);
        if let Some(line) = lines.find(|line| found[1].ends_with(&line[2])) {
            owners.insert(&found[1], Identity::new(&line[1], &line[2]));
        }
        contents.insert(&found[0], contents_of_receipt(&receipt));
    }
    let label = |found: &Captures| {
        let username = &found[1][assignment.len()..];
        let owner = owners.get(&found[1]).cloned();
        Label {
            owner: owner.unwrap_or_else(|| Identity::new(username, username)),
            contents: contents.get(&found[0]).copied().unwrap_or(Contents::Files),
            time: NaiveDateTime::parse_from_str(&found[3], "%Y-%m-%d-%H-%M-%S").ok(),
            ..Label::default()
        }
    };
    names.iter().map(|name| name.as_ref().map(label)).collect()
}

/// The words that mean "attempt" in this download's names, since Blackboard translates that word. A
/// word counts if two students' files have it, or if a receipt (the `.txt` file that Blackboard
/// adds to each attempt) does.
fn words_for_attempt<'a>(names: impl Iterator<Item = &'a Captures<'a>>) -> HashSet<String> {
    let mut words = HashSet::from(["attempt".to_string()]);
    let mut first_owners = HashMap::new();
    for found in names {
        let (owner, word) = (&found[1], &found[2]);
        let is_shared = *first_owners.entry(word).or_insert(owner) != owner;
        if owner.contains('_') && (is_shared || &found[4] == ".txt") {
            words.insert(word.into());
        }
    }
    words
}

/// The prefix `<assignment>_` that all of these `<assignment>_<username>` share. For example,
/// `Lab_8_s01` and `Lab_8_s02` give `Lab_8_`.
fn assignment_prefix<'a>(labelled: &[&'a str]) -> &'a str {
    let first = labelled.first().copied().unwrap_or_default();
    let starts = first.match_indices('_').map(|(end, _)| &first[..=end]);
    let shared = starts.take_while(|start| labelled.iter().all(|name| name.starts_with(start)));
    shared.last().unwrap_or_default()
}

/// Decides whether a receipt, the `.txt` file that Blackboard adds to each attempt, holds work that
/// the student typed in. Code or a link counts wherever it is in the receipt, since the heading
/// `Submission Field` may be translated.
fn contents_of_receipt(receipt: &str) -> Contents {
    static LINK: LazyRegex = regex!(r"(?s)<a [^>]*>(.*?)</a>|https?://\S+");
    // Blackboard Ultra lists uploaded files as links, in the place for typed-in work. Those links
    // are removed, so that they are not taken for typed-in work.
    let without_attachments = LINK.replace_all(receipt, |link: &Captures| {
        let names_a_file = |name: &str| receipt.contains(&format!("filename: {name}\n"));
        let is_attached = link[0].contains("bbcswebdav")
            || link[0].contains("data-bbfile")
            || link.get(1).is_some_and(|text| names_a_file(text.as_str()));
        if is_attached { "" } else { &link[0] }.to_string()
    });
    let field = TYPED_IN_RECEIPT.captures(&without_attachments);
    let typed = TAG.replace_all(field.as_ref().map_or("", |found| &found[1]), "");
    let is_filled = !typed.trim().is_empty() && !typed.contains("There is no student submission");
    if is_filled || receipt.contains("fn ") || without_attachments.contains("://") {
        Contents::TypedWork
    } else {
        Contents::Nothing
    }
}

fn has_titles(titles: &[String]) -> bool {
    titles.iter().skip(1).any(|title| COLUMN.is_match(title))
}

/// Finds the columns of a Blackboard export, or returns `None` if the sheet is not one. If the
/// titles are translated, the first three columns are the last name, the first name and the
/// username.
fn export(sheet: &Spreadsheet) -> Option<Export> {
    if !has_titles(&sheet.titles) {
        return None;
    }
    let (key, names) = match sheet.column("username") {
        Some(key) => (key, Vec::new()),
        None if sheet.titles.len() > 3 && sheet.column("lastname").is_none() => (2, vec![1, 0]),
        None => return None,
    };
    let columns = 0..sheet.titles.len();
    Some(Export {
        key,
        names,
        assignments: columns
            .filter_map(|column| assignment_in(sheet, key, column))
            .collect(),
        ..Export::default()
    })
}

/// The assignment whose marks are in `column`, or `None` if that column takes no marks. `key` is
/// the column of usernames.
fn assignment_in(sheet: &Spreadsheet, key: usize, column: usize) -> Option<Assignment> {
    const NOT_POINTS: [&str; 4] = ["Percentage", "Letter", "Text", "Complete/Incomplete"];
    let found = COLUMN.captures(&sheet.titles[column])?;
    let worth = found.get(2).map_or("", |worth| worth.as_str());
    // A column worth "up to" some points is a total, which Blackboard works out itself.
    if worth.starts_with("up to") {
        return None;
    }
    let (points, shown_as) = worth.split_once(' ').unwrap_or((worth, ""));
    let mut upload = vec![copied(sheet, key), titled(sheet, column, UploadCell::Mark)];
    if let Some([notes, notes_format, feedback, format]) = comment_columns(sheet, column) {
        upload.extend([
            copied(sheet, notes),
            copied(sheet, notes_format),
            titled(sheet, feedback, UploadCell::Comment(feedback, comment)),
            titled(sheet, format, UploadCell::Fixed("SMART_TEXT")),
        ]);
    }
    Some(Assignment {
        column,
        name: found[1].into(),
        maximum: THOUSANDS.replace(points, "$1").into(),
        takes_points: !NOT_POINTS.contains(&shown_as),
        upload,
    })
}

/// Finds Blackboard's four columns of grading notes and feedback for the marks in `column`. They
/// come after that column and before the next column of marks, or anywhere if the sheet has only
/// one assignment.
fn comment_columns(sheet: &Spreadsheet, column: usize) -> Option<[usize; 4]> {
    let titles = &sheet.titles;
    let is_other_marks = |other: usize| other != column && COLUMN.is_match(&titles[other]);
    let has_others = (0..titles.len()).any(is_other_marks);
    let start = if has_others { column } else { 0 };
    let own = (start..titles.len()).take_while(|&other| !is_other_marks(other));
    let find = |title| own.clone().find(|&own| normalised(&titles[own]) == title);
    Some([
        find("gradingnotes")?,
        find("notesformat")?,
        find("feedbacktolearner")?,
        find("feedbackformat")?,
    ])
}

/// The comment to upload: the teacher's words from the `existing` comment, which may be HTML, and
/// then `feedback`. Line breaks become `<br>`, since Blackboard needs a cell to be one line.
fn comment(existing: &str, feedback: &str) -> String {
    let written = without_feedback(existing, "");
    let html = match written.trim() {
        html if html.starts_with('<') && html.contains("</") => html.into(),
        html if html.contains("</") || html.contains("<br") => format!("<div>{html}</div>"),
        text => paragraph(text),
    };
    (html + &feedback_as_html(feedback)).replace('\n', "<br>")
}
