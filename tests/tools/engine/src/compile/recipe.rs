//! Describes one attempt at compiling: which parts of the student's file go in, and what is added.

use super::diagnostic::Diagnostic;
use crate::source::outline::Outline;
use crate::source::tokens;
use common::{Step, Steps};
use std::collections::BTreeMap;

/// The code of `rustc`'s error for a constant that calls a function that is not `const`.
const NOT_CONST: &str = "E0015";

/// The instructions from which `Assembly` builds the text to compile.
#[derive(Clone, Default)]
pub struct Recipe {
    /// What to leave out of a file that has errors, or `None` to compile the whole file.
    pub selection: Option<Selection>,
    /// The steps whose methods get a switch: a wrapper that runs either the student's method or the
    /// kit's own right version of it.
    pub switched: Steps,
    /// The calls that must go straight to the student's method and never to the kit's own right
    /// version. Each key is the byte offset at which the method's name ends in the call.
    pub direct_calls: BTreeMap<usize, Step>,
    pub insertions: Vec<Insertion>,
    /// Extra Rust code to put after the end of the student's file.
    pub ending: String,
}

/// Which items of a file with errors are left out of the program, or replaced.
#[derive(Clone, Default)]
pub struct Selection {
    /// The items to leave out, as indices into `Outline::items`.
    pub set_aside: Vec<usize>,
    /// The steps whose methods are left out, so that the kit's own right methods always run in
    /// their place.
    pub broken: Steps,
    /// Whether the starter's struct replaces the student's.
    pub struct_is_put_back: bool,
}

/// Text to insert into the student's file before the byte offset `at`. The text must hold no line
/// break, so that the student's lines keep their numbers.
#[derive(Debug, Clone)]
pub struct Insertion {
    pub at: usize,
    pub text: String,
}

impl Recipe {
    /// The recipe that keeps the whole file, and lets the kit's own right version (a stand-in)
    /// replace each method that can be found.
    pub fn whole(outline: &Outline) -> Recipe {
        let is_found = |step: &Step| outline.method(*step).is_some();
        Recipe {
            switched: Step::ALL.into_iter().filter(is_found).collect(),
            ..Recipe::default()
        }
    }

    /// Finds each call in `errors` where a constant uses one of the student's `const fn` methods,
    /// and adds it to `direct_calls`. A constant is evaluated at compile time, so it cannot go
    /// through the wrapper that chooses at run time between the student's method and the kit's.
    /// Returns whether any call was added.
    pub fn bypass_switches_in_constants(
        &mut self,
        outline: &Outline,
        errors: &[Diagnostic],
    ) -> bool {
        let count = self.direct_calls.len();
        let is_const = |step: &Step| {
            let header = outline.method(*step).map(|it| outline.header_of(it));
            header.is_some_and(|header| tokens::find(header, &["const", "fn"]).is_some())
        };
        let is_about_const = |error: &&Diagnostic| error.code.as_deref() == Some(NOT_CONST);
        for error in errors.iter().filter(is_about_const) {
            let Some(call) = error.place() else { continue };
            let tokens = outline.tokens.iter();
            for token in tokens.filter(|token| call.range.contains(&token.offset)) {
                if let Some(step) = Step::named(&token.text).filter(is_const) {
                    self.direct_calls.insert(token.range().end, step);
                    break;
                }
            }
        }
        self.direct_calls.len() > count
    }
}
