//! What is wrong with a file that does not compile, or whose interface has changed.

use super::diagnostic::Diagnostic;
use crate::source::interface::Change;
use common::Step;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileState {
    Intact,
    CompileError,
    /// It compiles, but a header or the struct has changed.
    InterfaceChanged,
}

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
    /// A function, a constant or the like of the student's own, by name.
    Helper(String),
    /// Any other text, or the file as a whole.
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
    /// At least one, in the compiler's order.
    Errors(Vec<Diagnostic>),
    Changed(Change),
    /// It is a second copy of something, and the copy at the other line is the one that counts.
    Doubled {
        name: String,
        other_line: usize,
    },
    /// It uses something that has been set aside for this fault.
    Needs(Box<BrokenPart>),
    /// The compiler passed its limit on time or memory.
    CompilerGaveUp,
    /// The file compiles alone, but cannot be made into a program with the probe.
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
    /// The fault that this one follows from, or else itself.
    pub fn root(&self) -> &BrokenPart {
        match &self.why {
            WhyBroken::Needs(broken_part) => broken_part.root(),
            _ => self,
        }
    }
}
