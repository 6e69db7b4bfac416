//! The course sites. Each has a file here, with all that it does differently.

mod blackboard;
mod brightspace;
mod canvas;
mod comment;
pub mod export;
pub mod gradescope;
pub mod label;
mod moodle;

use crate::spreadsheet::{Record, Spreadsheet};
use export::{Export, SiteRow};
use label::{Label, ReadStart};

/// The site with the strictest names in its download comes first.
const ALL: [&Lms; 4] = [
    &moodle::MOODLE,
    &brightspace::BRIGHTSPACE,
    &blackboard::BLACKBOARD,
    &canvas::CANVAS,
];

/// One learning management system.
pub struct Lms {
    pub name: &'static str,
    /// Reads all the names at the top of a download at once, since one alone can be unclear.
    labels: fn(&[&str], ReadStart) -> Vec<Option<Label>>,
    /// Whether these are its export's titles, where they may be in another language.
    has_titles: fn(&[String]) -> bool,
    export: fn(&Spreadsheet) -> Option<Export>,
    /// Reads a row of its export, given the key's cell. `None` if the row is nobody's.
    pub read_row: fn(&Spreadsheet, &Record, &str) -> Option<SiteRow>,
    /// Then a file that looks earlier came with the rest.
    pub exports_one_attempt: bool,
    /// Then a name that is not that student's is their team's, and one row may mark the whole team.
    pub files_a_team_under_one_member: bool,
    /// Then an export that shares none with the download is another assignment's.
    pub has_new_keys_for_each_assignment: bool,
    /// Its download says when work came, but not whether that was in time.
    pub hides_extensions: bool,
    pub quotes_every_cell: bool,
    pub skips_marks_above_the_maximum: bool,
    /// Its export writes every number to the course's own decimals, from none to five.
    pub rounds_its_export: bool,
    pub may_deduct_for_lateness: bool,
    pub clicks_for_marks: &'static str,
    /// `None` where the site takes no zip of feedback.
    pub clicks_for_feedback: Option<&'static str>,
    pub caution: &'static str,
}

impl Lms {
    /// What a site does unless its file says otherwise.
    const USUAL: Lms = Lms {
        name: "",
        labels: |_, _| Vec::new(),
        has_titles: |_| false,
        export: |_| None,
        read_row: |_, _, key| SiteRow::with_key(key),
        exports_one_attempt: false,
        files_a_team_under_one_member: false,
        has_new_keys_for_each_assignment: false,
        hides_extensions: false,
        quotes_every_cell: false,
        skips_marks_above_the_maximum: false,
        rounds_its_export: false,
        may_deduct_for_lateness: false,
        clicks_for_marks: "",
        clicks_for_feedback: None,
        caution: "No live site was tried with these files, so check a few students afterwards.",
    };
}

impl PartialEq for Lms {
    fn eq(&self, other: &Lms) -> bool {
        self.name == other.name
    }
}

/// For each name at the top of a download, the site that wrote it and what it says.
pub fn labels(tops: &[&str], read: ReadStart) -> Vec<Option<(&'static Lms, Label)>> {
    let mut found = Vec::from_iter(tops.iter().map(|_| None));
    for lms in ALL {
        for (found, label) in found.iter_mut().zip((lms.labels)(tops, read)) {
            *found = found.take().or(label.map(|label| (lms, label)));
        }
    }
    found
}

pub fn has_titles(titles: &[String]) -> bool {
    ALL.iter().any(|lms| (lms.has_titles)(titles))
}

/// The site with the strictest titles comes last in the list, and so is tried first.
pub fn export(sheet: &Spreadsheet) -> Option<(&'static Lms, Export)> {
    let mut sites = ALL.into_iter().rev();
    sites.find_map(|lms| Some((lms, (lms.export)(sheet)?)))
}
