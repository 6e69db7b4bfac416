//! Why the kit cannot judge a file that may be right. Such a file gets no score, never a low one.

use super::diagnostic::Diagnostic;
use super::fault::{Cause, Fault, Part};
use crate::source::Source;
use crate::source::item::Role;
use common::Step;

/// The errors for something that this compiler knows of, but does not allow yet.
const NOT_STABLE_YET: [&str; 2] = ["E0658", "E0554"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unsure {
    /// The compiler passed its limit on time or memory.
    CompilerGaveUp,
    /// It cannot be joined to the tests, though it compiles or its errors have been set aside.
    NoProgram,
    /// It uses something that a later Rust may have.
    LaterRust,
    /// A slip near this line hides what belongs to what, and a step hangs on the answer.
    Tangled { line: usize },
    /// This method is in a module, a macro, a trait or another file.
    Elsewhere(Step),
    /// This step is not right, and its callers cannot be given a stand-in for it.
    NoStandIn(Step),
}

impl Unsure {
    /// `own_errors` are what the file gives alone, and `faults` what was then set aside.
    pub(super) fn of(
        source: &Source,
        own_errors: &[Diagnostic],
        faults: &[Fault],
    ) -> Option<Unsure> {
        let hidden = faults.iter().find_map(|fault| match fault.part {
            Part::Method(step) if source.outline.may_hide(step) => Some(step),
            _ => None,
        });
        let later_errors = faults.iter().flat_map(|fault| fault.cause.errors());
        // The starter's struct is put back, whatever a later Rust would make of theirs.
        let is_in_the_struct = |error: &Diagnostic| {
            let item = error.start().and_then(|at| source.outline.item_at(at));
            item.is_some_and(|item| item.role == Role::Struct)
        };
        let mut codes = own_errors
            .iter()
            .chain(later_errors)
            .filter(|error| !is_in_the_struct(error))
            .filter_map(|error| error.code.as_deref());
        let has_changed = faults
            .iter()
            .any(|fault| matches!(fault.cause, Cause::Changed(_)));

        if let Some(step) = hidden {
            Some(Unsure::Elsewhere(step))
        } else if codes.any(|code| NOT_STABLE_YET.contains(&code)) {
            Some(Unsure::LaterRust)
        } else {
            (own_errors.is_empty() && !has_changed).then_some(Unsure::NoProgram)
        }
    }
}
