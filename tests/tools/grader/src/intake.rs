//! Reads what the instructor brings: the download of students' work, the roster or gradebook, and
//! the adjustments, a CSV file of the instructor's own changes to marks.

pub mod adjustments;
pub mod attendance;
pub mod download;
pub mod gradebook;
pub mod handin;
mod linking;
pub mod roster;
pub mod search;
pub mod single;
pub mod store;
pub mod versions;

use adjustments::Adjustments;
use gradebook::Gradebook;
use roster::{Enrolment, Roster};

/// The CSV files that the instructor gives besides the students' work. A run may have a plain
/// `list` or a `gradebook`, but never both.
pub struct Tables {
    /// The plain list of students that `--roster` names.
    pub list: Option<Roster>,
    /// The course site's export that `--gradebook` names.
    pub gradebook: Option<Gradebook>,
    pub adjustments: Adjustments,
}

impl Tables {
    /// The students of the course, from whichever of `--roster` and `--gradebook` was given.
    pub fn roster(&self) -> Option<&Roster> {
        let exported = self.gradebook.as_ref().map(|gradebook| &gradebook.roster);
        self.list.as_ref().or(exported)
    }

    /// Whether the roster says that any student was late. Moodle records lateness only in its
    /// grading worksheet, which serves as the roster, and not with the submitted files.
    pub fn have_a_late_student(&self) -> bool {
        let is_late = |one: &Enrolment| one.on_the_site.lateness.is_late() == Some(true);
        self.roster()
            .is_some_and(|roster| roster.people.iter().any(is_late))
    }
}
