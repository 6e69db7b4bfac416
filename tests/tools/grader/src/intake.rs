//! What the instructor brings: the download, the roster or gradebook, and the adjustments.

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

/// All that comes besides the download. There is a plain `list` or a `gradebook`, never both.
pub struct Tables {
    pub list: Option<Roster>,
    pub gradebook: Option<Gradebook>,
    pub adjustments: Adjustments,
}

impl Tables {
    pub fn roster(&self) -> Option<&Roster> {
        let exported = self.gradebook.as_ref().map(|gradebook| &gradebook.roster);
        self.list.as_ref().or(exported)
    }

    /// Whether the roster says that anyone was late. Moodle says so nowhere else.
    pub fn tell_of_lateness(&self) -> bool {
        let is_late = |one: &Enrolment| one.on_the_site.lateness.is_late() == Some(true);
        self.roster()
            .is_some_and(|roster| roster.people.iter().any(is_late))
    }
}
