//! Recognises a file that may be right, but that the kit cannot judge. Such a file gets no score,
//! rather than a low one.

use super::broken_part::{BrokenPart, Part, WhyBroken};
use super::diagnostic::Diagnostic;
use crate::source::Source;
use crate::source::item::Role;
use common::Step;

/// The reason that the kit gives a file no score, and leaves it to a person.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unsure {
    /// The compiler crashed, or exceeded a limit such as that on time, while compiling the file.
    CompilerGaveUp,
    /// The file cannot be made into a test program, even though it compiles by itself or the items
    /// with errors have been left out.
    NoProgram,
    /// A step uses an unstable feature, which a later version of Rust may accept.
    LaterRust,
    /// The file holds the puzzle's methods, but its text is mangled, as when a web page has turned
    /// `->` into `-&gt;`.
    Unreadable,
    /// A mistake near this line makes it unclear where an item ends or belongs, and a step's
    /// verdict depends on the answer.
    UnclearBoundaries { line: usize },
    /// This step's method seems to be in a module, a macro, a trait or another file, where the kit
    /// does not look.
    Elsewhere(Step),
    /// This step is not right, and the kit's own right method cannot replace it in every call. So
    /// its mistake may have made another step fail too.
    NoStandIn(Step),
}

impl Unsure {
    /// The reason, if any, that a file with compile errors or a changed header or struct should get
    /// no score. `own_errors` are the errors that the file gives when compiled by itself.
    pub(super) fn find(
        source: &Source,
        own_errors: &[Diagnostic],
        broken_parts: &[BrokenPart],
    ) -> Option<Unsure> {
        let mut broken_steps = broken_parts.iter().filter_map(|it| it.part.step());
        let hidden = broken_steps.find(|&step| source.outline.may_hide(step));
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

/// Whether the text names a method of the puzzle, yet all nine are unusable in a way that suggests
/// mangling, as by a web page or a diff. Either the file has syntax errors, or no method can be
/// found, as when the line breaks are lost and the first `//` comment swallows everything.
fn has_no_readable_method(
    source: &Source,
    own_errors: &[Diagnostic],
    broken_parts: &[BrokenPart],
) -> bool {
    let is_broken = |step| broken_parts.iter().any(|it| it.part == Part::Method(step));
    let is_missing = |step| source.outline.method(step).is_none();
    let is_named = |step: Step| source.text.contains(&format!("fn {}", step.method()));
    let has_a_syntax_error = own_errors.iter().any(|error| error.code.is_none());
    Step::ALL.into_iter().any(is_named)
        && Step::ALL.into_iter().all(is_broken)
        && (has_a_syntax_error || Step::ALL.into_iter().all(is_missing))
}

/// Whether the code holds HTML escapes, such as `-&gt;` for `->`. A web page may escape only arrows
/// or only quotes, so some methods of a mangled file can still compile.
fn is_escaped(source: &Source) -> bool {
    let escapes: [&[&str]; 4] = [
        &[")", "-", "&", "gt", ";"],
        &["&", "#", "39", ";"],
        &["&", "#", "x27", ";"],
        &["&", "quot", ";"],
    ];
    escapes.iter().any(|escape| source.outline.has(escape))
}

/// Whether a step fails to compile because of an unstable feature. The step may use the feature
/// itself, or may break only once other code that uses the feature, such as an import, is left out
/// of the build.
fn a_step_needs_a_later_rust(
    source: &Source,
    own_errors: &[Diagnostic],
    broken_parts: &[BrokenPart],
) -> bool {
    // Unstable code in the struct does not count, since the starter's struct replaces the student's
    // whatever a later Rust would accept.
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
