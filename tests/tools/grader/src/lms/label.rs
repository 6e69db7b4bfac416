//! What the name of a top-level file or folder in a download of submissions says about the work in
//! it.

use crate::lateness::Lateness;
use crate::people::identity::Identity;
use chrono::NaiveDateTime;

/// A function that takes the name of a top-level file in the download, and returns the start of
/// that file's text.
pub type ReadStart<'a> = &'a mut dyn FnMut(&str) -> String;

/// The facts that a course site packs into the name of a top-level file or folder. For example,
/// Canvas's `studenta_LATE_101_9500_lib.rs` says who handed the file in, and that it was late.
#[derive(Debug, Clone, Default)]
pub struct Label {
    /// The student or team that handed in the work. Files and folders with an equal `owner` are
    /// graded as one submission.
    pub owner: Identity,
    pub naming: Naming,
    pub contents: Contents,
    pub lateness: Lateness,
    /// Decides which uploads replace each other: a later one replaces the same student's earlier
    /// ones that have an equal `slot`. On Canvas the slot is the file's name, so `lib-1.rs`
    /// replaces `lib.rs`. Elsewhere it is usually empty, so that a new attempt replaces the whole
    /// of the last.
    pub slot: String,
    /// When the work was handed in, if the file's or folder's name says so.
    pub time: Option<NaiveDateTime>,
    /// A number that is higher for a later upload, for file names that hold no time. It is Canvas's
    /// file id.
    pub serial: u64,
    pub return_address: Option<ReturnAddress>,
}

/// How well the name and id on a hand-in identify its owner.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Naming {
    /// The hand-in's id, if it has one, is the id that the course site's gradebook export has for
    /// the student.
    #[default]
    Key,
    /// The hand-in's id is either a student's id in the gradebook export or a team's number. Only
    /// the hand-in's name can tell which.
    KeyOrTeam,
    /// The hand-in's id appears in no gradebook export, so the owner must be found by name.
    NameOnly,
    /// The course site made up both the name and the id, for anonymous marking.
    Anonymous,
    /// The hand-in is from Moodle's default group, so any student who is in no team may have sent
    /// it.
    Pooled,
}

/// What kind of work a top-level file or folder of the download holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Contents {
    /// The entry holds files that the student uploaded.
    #[default]
    Files,
    /// The entry holds text or a link that the student typed into the course site.
    TypedWork,
    /// The entry holds only text that the site wrote, such as Blackboard's receipt for an attempt.
    Nothing,
}

/// The name that a feedback file needs in the uploaded zip, so that the course site shows it to the
/// right student.
#[derive(Debug, Clone, Default)]
pub struct ReturnAddress {
    pub name_in_zip: String,
    /// A key for the students who will see this feedback file. Students with an equal key, such as
    /// teammates, all see the same file.
    pub audience: String,
    /// The name of the student's uploaded file, if the site (Canvas) shows the feedback under that
    /// name.
    pub upload: Option<String>,
}

impl ReturnAddress {
    pub fn at(name_in_zip: String) -> ReturnAddress {
        ReturnAddress {
            audience: name_in_zip.clone(),
            name_in_zip,
            upload: None,
        }
    }
}
