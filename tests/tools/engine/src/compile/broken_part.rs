//! Describes what is wrong with a file that does not compile, or whose method headers or struct
//! have changed.

use super::diagnostic::Diagnostic;
use crate::source::interface::Change;
use common::Step;

/// Whether a student's file compiles, and keeps the starter's method headers and struct.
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
    /// Text that has no name, an extra copy of an item, or the file as a whole.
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
    /// The method or other item has these compile errors. There is at least one, and they are in
    /// the compiler's order.
    Errors(Vec<Diagnostic>),
    /// The method's header or the struct is missing, or differs from the starter's.
    Changed(Change),
    /// The file defines `name` twice. This copy is left out, and the one at `other_line` is used.
    Doubled { name: String, other_line: usize },
    /// The item uses a helper that does not compile, and so was left out of the build. The box
    /// holds that helper.
    Needs(Box<BrokenPart>),
    /// The compiler crashed, or exceeded a limit such as that on time, while compiling the file.
    CompilerGaveUp,
    /// The file compiles by itself, but not once the kit's test code is joined to it.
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
    /// The item whose mistake stops this one from compiling. For a method whose only fault is to
    /// use a helper that does not compile, that is the helper. Any other item is its own root.
    pub fn root(&self) -> &BrokenPart {
        match &self.why {
            WhyBroken::Needs(broken_part) => broken_part.root(),
            _ => self,
        }
    }
}
