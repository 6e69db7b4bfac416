//! The course sites, or learning management systems (LMS). Each site has a module that knows how it
//! names the files of a download, and how it lays out its gradebook export.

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

/// The course sites, in the order in which they are tried on the names of downloaded files. The
/// site whose pattern of names is strictest comes first, so that a looser pattern cannot claim its
/// files.
const ALL: [&Lms; 4] = [
    &moodle::MOODLE,
    &brightspace::BRIGHTSPACE,
    &blackboard::BLACKBOARD,
    &canvas::CANVAS,
];

/// One course site (learning management system): how to read its files, and how it behaves.
pub struct Lms {
    pub name: &'static str,
    /// Parses the names of the top-level files and folders in a download of submissions, with
    /// `None` for a name that is not in this site's style. It takes all the names at once, since
    /// one name alone can be read in several ways.
    labels: fn(&[&str], ReadStart) -> Vec<Option<Label>>,
    /// Whether a row is the column titles of this site's export. A site needs this only if
    /// it may translate the usual titles for a name or an id.
    has_titles: fn(&[String]) -> bool,
    /// Finds which columns of a spreadsheet hold what, or returns `None` if it is not this site's
    /// gradebook export.
    export: fn(&Spreadsheet) -> Option<Export>,
    /// Reads one row of the course site's export. The last argument is the cell that holds the
    /// student's id. Returns `None` if the row is no student's.
    pub read_row: fn(&Spreadsheet, &Record, &str) -> Option<SiteRow>,
    /// Whether the course site's download holds only one attempt for each student. If so, a file
    /// that seems to be from an earlier attempt was handed in with the rest, and may be graded.
    pub exports_one_attempt: bool,
    /// Whether the course site files a team's work under the team's name and one member's id. On
    /// such a site, uploading one member's mark may set the mark of the whole team.
    pub files_a_team_under_one_member: bool,
    /// Whether the course site gives students new ids for each assignment. If so, an export that
    /// has no id in common with the download is for another assignment.
    pub has_new_keys_for_each_assignment: bool,
    /// Whether the course site's download gives only the time of each hand-in, so that the grader
    /// cannot know of a student's extended deadline.
    pub hides_extensions: bool,
    /// Whether the CSV file of marks to upload has quotes round every cell.
    pub quotes_every_cell: bool,
    pub skips_marks_above_the_maximum: bool,
    /// Whether the course site's export rounds every number to a count of decimals that the course
    /// sets, from none to five.
    pub rounds_its_export: bool,
    /// Whether the course site can apply a late penalty of its own, on top of the grader's.
    pub may_deduct_for_lateness: bool,
    /// Tells the instructor where to click on the course site to upload the marks.
    pub clicks_for_marks: &'static str,
    /// Tells the instructor where to click to upload the zip of feedback. It is `None` if the
    /// course site takes no such zip.
    pub clicks_for_feedback: Option<&'static str>,
    /// A warning that is shown after the instructions for uploading.
    pub caution: &'static str,
}

impl Lms {
    /// The default for each field. A course site's module sets only the fields in which that site
    /// differs.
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

/// Parses the name of each top-level file or folder in a download of submissions. Returns the
/// course site whose style the name has and what the name says, such as who handed it in, or `None`
/// for a name in no site's style.
pub fn labels(tops: &[&str], read: ReadStart) -> Vec<Option<(&'static Lms, Label)>> {
    let mut found = vec![None; tops.len()];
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

/// Finds which site exported `sheet`, and which columns hold what. The sites are tried from the end
/// of `ALL`, since the last has the strictest column titles.
pub fn export(sheet: &Spreadsheet) -> Option<(&'static Lms, Export)> {
    let mut sites = ALL.into_iter().rev();
    sites.find_map(|lms| Some((lms, (lms.export)(sheet)?)))
}
