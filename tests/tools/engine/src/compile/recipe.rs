//! What of a file goes into a program, and what is added to it.

use super::diagnostic::Diagnostic;
use crate::source::outline::Outline;
use crate::source::tokens;
use common::{Step, Steps};
use std::collections::BTreeMap;

const NOT_CONST: &str = "E0015";

#[derive(Clone, Default)]
pub struct Recipe {
    /// `None` for the whole file.
    pub selection: Option<Selection>,
    /// The steps that get a switch between their method and its stand-in.
    pub switched: Steps,
    /// The calls that go past the switch, each by the byte at which the method's name ends.
    pub direct_calls: BTreeMap<usize, Step>,
    pub insertions: Vec<Insertion>,
    /// Items to put after the student's own.
    pub ending: String,
}

#[derive(Clone, Default)]
pub struct Selection {
    /// Items, by their place in the outline.
    pub set_aside: Vec<usize>,
    /// The steps that have only their stand-ins.
    pub broken: Steps,
    pub struct_is_put_back: bool,
}

/// Text to put before this byte of the file. It holds no line break.
#[derive(Debug, Clone)]
pub struct Insertion {
    pub at: usize,
    pub text: String,
}

impl Recipe {
    /// The whole file, with a switch in front of each method that can be found.
    pub fn whole(outline: &Outline) -> Recipe {
        let steps = Step::ALL.into_iter();
        Recipe {
            switched: steps
                .filter(|&step| outline.method(step).is_some())
                .collect(),
            ..Recipe::default()
        }
    }

    /// A constant is worked out before any switch is set. So where the compiler says that one calls
    /// a `const fn` of the student's, that call is made directly. False if there is no new one.
    pub fn spare_constants(&mut self, outline: &Outline, errors: &[Diagnostic]) -> bool {
        let count = self.direct_calls.len();
        let is_const = |step: &Step| {
            let header = outline.method(*step).map(|it| outline.header_of(it));
            header.is_some_and(|header| tokens::find(header, &["const", "fn"]).is_some())
        };
        for error in errors
            .iter()
            .filter(|it| it.code.as_deref() == Some(NOT_CONST))
        {
            let Some(call) = error.place() else { continue };
            let mut inside = outline
                .tokens
                .iter()
                .filter(|token| call.range.contains(&token.offset));
            self.direct_calls.extend(inside.find_map(|token| {
                Some((
                    token.range().end,
                    Step::named(&token.text).filter(is_const)?,
                ))
            }));
        }
        self.direct_calls.len() > count
    }
}
