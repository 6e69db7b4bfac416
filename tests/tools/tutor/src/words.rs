//! Turns what is known about a student's file into the sentences that a student reads.
//!
//! The coach's screen, the feedback file and Gradescope all use them, so the three agree.

mod broken_parts;
mod closing;
mod sheet;
mod snippet;
mod verdicts;
mod warnings;

pub use broken_parts::summary;
pub use closing::closing;
pub use sheet::why_unsure;
pub use verdicts::{prints, whole_trace};

use crate::explanation::Explanation;
use anstyle::Style;
use engine::{Report, Source};

/// All that is needed to write about one file. Each of its methods returns a passage of text.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub source: &'a Source,
    pub report: &'a Report,
    pub explanation: &'a Explanation,
    pub colour: Colour,
}

/// Whether text may hold a terminal's colour codes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    On,
    Off,
}

impl Colour {
    pub fn paint(self, style: Style, text: &str) -> String {
        match self {
            Colour::On => format!("{style}{text}{style:#}"),
            Colour::Off => text.into(),
        }
    }
}
