//! The course sites. Each has a file here, with all that is particular to it: the names in its
//! download, the columns of its gradebook, and the names in its zip of feedback.

pub mod blackboard;
pub mod brightspace;
pub mod canvas;
pub mod export;
pub mod gradescope;
pub mod label;
pub mod moodle;

use regex_lite::Regex;
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Blackboard,
    Brightspace,
    Canvas,
    Moodle,
}

impl Site {
    pub fn name(self) -> &'static str {
        match self {
            Site::Blackboard => "Blackboard",
            Site::Brightspace => "Brightspace",
            Site::Canvas => "Canvas",
            Site::Moodle => "Moodle",
        }
    }

    pub fn uploading(self) -> &'static Uploading {
        match self {
            Site::Blackboard => &blackboard::UPLOADING,
            Site::Brightspace => &brightspace::UPLOADING,
            Site::Canvas => &canvas::UPLOADING,
            Site::Moodle => &moodle::UPLOADING,
        }
    }
}

/// How a site takes marks and feedback back.
pub struct Uploading {
    pub clicks_for_marks: &'static str,
    /// `None` where the site takes no zip of feedback.
    pub clicks_for_feedback: Option<&'static str>,
    pub caution: &'static str,
    pub quotes_every_cell: bool,
    pub skips_marks_above_the_maximum: bool,
}

pub type Pattern = LazyLock<Regex>;

/// A [`Pattern`], compiled when it is first used.
macro_rules! pattern {
    ($pattern:literal) => {
        std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).unwrap())
    };
}
pub(crate) use pattern;
