//! A report in words, the same on a student's screen, in a feedback file and on Gradescope.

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

/// Puts one report into words for one reader.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub source: &'a Source,
    pub report: &'a Report,
    pub explanation: &'a Explanation,
    pub colour: Colour,
}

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
