//! Why the kit cannot judge a file that may be right. Such a file gets no score, never a low one.

use super::broken_part::{BrokenPart, Part, WhyBroken};
use super::diagnostic::Diagnostic;
use crate::source::Source;
use crate::source::item::Role;
use common::Step;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unsure {
    /// The compiler passed its limit on time or memory.
    CompilerGaveUp,
    /// It cannot be joined to the tests, though it compiles or its errors have been set aside.
    NoProgram,
    /// A step needs something that a later Rust may have.
    LaterRust,
    /// Its text holds the puzzle's methods, but in a form that cannot be read.
    Unreadable,
    /// A slip near this line hides what belongs to what, and a step hangs on the answer.
    UnclearBoundaries { line: usize },
    /// This method is in a module, a macro, a trait or another file.
    Elsewhere(Step),
    /// This step is not right, and its callers cannot be given a stand-in for it.
    NoStandIn(Step),
}

impl Unsure {
    /// `own_errors` are what the file gives alone, and `faults` what was then set aside.
    pub(super) fn find(
        source: &Source,
        own_errors: &[Diagnostic],
        broken_parts: &[BrokenPart],
    ) -> Option<Unsure> {
        let hidden = broken_parts
            .iter()
            .find_map(|broken_part| match broken_part.part {
                Part::Method(step) if source.outline.may_hide(step) => Some(step),
                _ => None,
            });
        let has_changed = broken_parts
            .iter()
            .any(|broken_part| matches!(broken_part.why, WhyBroken::Changed(_)));

        if let Some(step) = hidden {
            Some(Unsure::Elsewhere(step))
        } else if has_no_readable_method(source, own_errors, broken_parts) || is_escaped(source) {
            Some(Unsure::Unreadable)
        } else if a_step_needs_a_later_rust(source, own_errors, broken_parts) {
            Some(Unsure::LaterRust)
        } else {
            (own_errors.is_empty() && !has_changed).then_some(Unsure::NoProgram)
        }
    }
}

/// A web page or a diff can mangle right work throughout. Then every method is lost to syntax
/// errors, or, if the line breaks have gone, to the file's first comment.
fn has_no_readable_method(
    source: &Source,
    own_errors: &[Diagnostic],
    broken_parts: &[BrokenPart],
) -> bool {
    let is_broken = |step| {
        broken_parts
            .iter()
            .any(|broken_part| broken_part.part == Part::Method(step))
    };
    let is_missing = |step| source.outline.method(step).is_none();
    let is_named = |step: Step| source.text.contains(&format!("fn {}", step.method()));
    let has_a_syntax_error = own_errors.iter().any(|error| error.code.is_none());
    Step::ALL.into_iter().any(is_named)
        && Step::ALL.into_iter().all(is_broken)
        && (has_a_syntax_error || Step::ALL.into_iter().all(is_missing))
}

/// A web page may escape only the arrows, or only the quotes, which spares a few of the methods.
fn is_escaped(source: &Source) -> bool {
    let escapes: [&[&str]; 4] = [
        &[")", "-", "&", "gt", ";"],
        &["&", "#", "39", ";"],
        &["&", "#", "x27", ";"],
        &["&", "quot", ";"],
    ];
    escapes.iter().any(|escape| source.outline.has(escape))
}

/// A step may hold the unstable code itself, or break only once that code has been set aside.
fn a_step_needs_a_later_rust(
    source: &Source,
    own_errors: &[Diagnostic],
    broken_parts: &[BrokenPart],
) -> bool {
    // The starter's struct is put back, whatever a later Rust would make of theirs.
    let is_in_the_struct = |error: &Diagnostic| {
        let item = error.start().and_then(|at| source.outline.item_at(at));
        item.is_some_and(|item| item.role == Role::Struct)
    };
    let later_errors = broken_parts
        .iter()
        .flat_map(|broken_part| broken_part.why.errors());
    let has_unstable_code = own_errors
        .iter()
        .chain(later_errors)
        .any(|error| error.is_about_unstable_code() && !is_in_the_struct(error));
    has_unstable_code
        && broken_parts
            .iter()
            .filter(|broken_part| broken_part.part.step().is_some())
            .flat_map(|broken_part| broken_part.root().why.errors())
            .any(|error| error.is_about_unstable_code() || !own_errors.contains(error))
}
