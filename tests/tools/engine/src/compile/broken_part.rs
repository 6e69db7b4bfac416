//! Describes what is wrong with a file that does not compile, or whose method headers or struct
//! have changed.

use super::diagnostic::Diagnostic;
use crate::source::interface::Change;
use common::Step;

/// Whether a student's file is intact, and if not, in which way it is broken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileState {
    /// The file compiles, and its method headers and struct are unchanged.
    Intact,
    CompileError,
    /// The file compiles, but a method's header or the puzzle's struct has changed.
    InterfaceChanged,
}

/// A method, the struct or another piece of a file that does not compile or has been changed.
#[derive(Debug, Clone)]
pub struct BrokenPart {
    pub part: Part,
    pub line: Option<usize>,
    pub why: WhyBroken,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    Method(Step),
    Struct,
    /// A function, constant or other named item that the student added. The string is its name.
    Helper(String),
    /// Text that has no name, a spare copy of an item, or the file as a whole.
    Other,
}

impl Part {
    pub fn step(&self) -> Option<Step> {
        match self {
            Part::Method(step) => Some(*step),
            _ => None,
        }
    }
}

#[derive(Debug, Clone)]
pub enum WhyBroken {
    /// The part has these compile errors. There is at least one, and they are in the compiler's
    /// order.
    Errors(Vec<Diagnostic>),
    /// The method's header or the struct is missing, or differs from the starter's.
    Changed(Change),
    /// The file defines `name` twice. This copy is set aside, and the one at `other_line` is used.
    Doubled { name: String, other_line: usize },
    /// The part uses a helper that is broken and has been set aside. The box holds that helper.
    Needs(Box<BrokenPart>),
    /// The compiler passed its limit on time or memory while compiling the file.
    CompilerGaveUp,
    /// The file compiles by itself, but not once the probe is joined to it.
    Clash,
}

impl WhyBroken {
    pub fn errors(&self) -> &[Diagnostic] {
        match self {
            WhyBroken::Errors(errors) => errors,
            _ => &[],
        }
    }
}

impl BrokenPart {
    /// The broken part that is the original cause of this one. For a method that only needs a
    /// broken helper, that is the helper. Any other part is its own root.
    pub fn root(&self) -> &BrokenPart {
        match &self.why {
            WhyBroken::Needs(broken_part) => broken_part.root(),
            _ => self,
        }
    }
}
