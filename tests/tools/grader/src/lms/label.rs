//! What a name at the top of a download says about the work under it.

use crate::lateness::Lateness;
use crate::people::identity::Identity;
use chrono::NaiveDateTime;

/// Gives the start of the file that has this name.
pub type ReadStart<'a> = &'a mut dyn FnMut(&str) -> String;

#[derive(Debug, Clone, Default)]
pub struct Label {
    /// The same for all of one student's entries, and for no one else's.
    pub owner: Identity,
    pub naming: Naming,
    pub holds: Holds,
    pub lateness: Lateness,
    /// Of the entries with one `slot`, those with the latest `time` and `serial` count.
    pub slot: String,
    pub time: Option<NaiveDateTime>,
    pub serial: u64,
    pub return_address: Option<ReturnAddress>,
}

/// How far a label says whose the work is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Naming {
    /// Its id, if it has one, is the key of the site's own export.
    #[default]
    Key,
    /// Its id is a student's key or a team's number, and only the name can tell which.
    KeyOrTeam,
    /// Its id is in no export.
    NameOnly,
    /// Both name and id are made up.
    Anonymous,
    /// Any of several students, who are no team, may have sent it.
    Pooled,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Holds {
    #[default]
    Files,
    /// Text or a link that was typed into the site.
    TypedWork,
    /// Only the site's own words.
    Nothing,
}

/// How feedback finds its way back.
#[derive(Debug, Clone, Default)]
pub struct ReturnAddress {
    pub name_in_zip: String,
    /// Students who have the same audience are shown each other's feedback.
    pub audience: String,
    /// The student's own upload, where the site shows the feedback under that name.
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
