//! What the names at the top of a download say about whose work they hold.

use super::{Site, blackboard, brightspace, canvas, moodle};

/// The same for all of one student's entries, and for no one else's.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    pub id: String,
}

#[derive(Debug, Default)]
pub struct Label {
    pub site: Option<Site>,
    pub owner: Owner,
    /// The id is made up for this download, and is in no roster.
    pub is_anonymous: bool,
    pub late: Option<bool>,
    /// Of the entries with one `slot`, those with the highest `attempt` count.
    pub slot: String,
    pub attempt: Vec<u64>,
    /// Text or a link that was typed into the site, in place of a file.
    pub is_typed_in: bool,
    pub return_address: Option<ReturnAddress>,
}

/// How feedback finds its way back to a student.
#[derive(Debug, Clone)]
pub struct ReturnAddress {
    pub site: Site,
    pub name_in_zip: String,
    /// The student's own upload, where the site shows the feedback under that name.
    pub upload: Option<String>,
}

/// One name can be read in several ways, so the rest of the download decides.
pub struct Labeller {
    blackboard: blackboard::Names,
    canvas: Option<canvas::Names>,
}

impl Labeller {
    pub fn of(tops: &[&str]) -> Labeller {
        Labeller {
            blackboard: blackboard::Names::of(tops),
            canvas: canvas::Names::of(tops),
        }
    }

    pub fn label(&self, top: &str) -> Option<Label> {
        moodle::label(top)
            .or_else(|| brightspace::label(top))
            .or_else(|| self.blackboard.label(top))
            .or_else(|| self.canvas.as_ref()?.label(top))
    }
}
