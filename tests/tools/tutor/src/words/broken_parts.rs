//! Writes what a student is told about a broken file: one that does not compile, or that has a
//! changed header or struct.

use super::Words;
use super::snippet::Snippet;
use crate::advice::compiler_help;
use crate::advice::shown_error::ShownError;
use crate::advice::types::WRONG_TYPE;
use crate::explained_part::ExplainedPart;
use crate::prose::{WIDTH, joined, wrapped};
use common::text::excerpt;
use engine::{BrokenPart, COMPILE_LIMIT, Change, FileState, Part, Span, WhyBroken};
use std::collections::BTreeSet;
use textwrap::core::display_width;

const MOST_BROKEN_PARTS: usize = 20;
/// An error can point at several places in the file. Only this many of them are shown, at most.
const MOST_ASIDES: usize = 5;
const MOST_LINES_LISTED: usize = 12;
const MORE: &str = "There is more after this one. Mend this, and check again.";
const MAYBE_MORE: &str = "A slip like this can hide others. Mend it, and check again.";

impl Words<'_> {
    /// Explains the first method or other item that does not compile or has a changed header, and
    /// says whether more follow. Returns `None` if the file has no such item.
    pub fn first_broken_part(&self) -> Option<String> {
        let first = self.explanation.explained_parts.first()?;
        // A method that has lost its header leaves stray code behind. One fix cures both, so the
        // stray code does not count as a further mistake.
        let is_its_remains = |other: &ExplainedPart| {
            matches!(first.broken_part.why, WhyBroken::Changed(_))
                && other.broken_part.part == Part::Other
                && self.item_start(&other.broken_part) == self.item_start(&first.broken_part)
        };
        let others = self.root_parts().skip(1);
        let others: Vec<&ExplainedPart> = others.filter(|other| !is_its_remains(other)).collect();
        let has_more =
            |part: &&ExplainedPart| first.same_slips_in(part).len() < part.errors.len().max(1);
        let first_error = first.errors.first();
        let mut passages = vec![self.title()];
        passages.extend(self.passages(first, &others));
        if first.errors.len() > 1 && has_more(&first) || others.iter().any(has_more) {
            passages.push(MORE.into());
        } else if first_error.is_some_and(|shown| shown.error.code.is_none()) {
            passages.push(MAYBE_MORE.into());
        }
        Some(passages.join("\n"))
    }

    /// Explains each method or other item that does not compile or has a changed header, up to a
    /// limit. Returns `None` if the file has no such item.
    pub fn every_broken_part(&self) -> Option<String> {
        let parts = self.root_parts().take(MOST_BROKEN_PARTS);
        let passages: Vec<String> = parts.map(|part| self.broken_part(part)).collect();
        (!passages.is_empty()).then(|| format!("{}\n{}", self.title(), passages.join("\n\n")))
    }

    /// Explains one method or other item that does not compile or has a changed header. The first
    /// row of the text names the item and its line.
    pub fn broken_part(&self, explained_part: &ExplainedPart) -> String {
        self.passages(explained_part, &[]).join("\n")
    }

    /// The methods and other items that have a compile error or a changed header of their own. One
    /// that only uses a helper that does not compile is left out, since fixing the helper fixes it
    /// too.
    fn root_parts(&self) -> impl Iterator<Item = &ExplainedPart> {
        let parts = self.explanation.explained_parts.iter();
        parts.filter(|part| !matches!(part.broken_part.why, WhyBroken::Needs(_)))
    }

    fn item_start(&self, broken_part: &BrokenPart) -> Option<usize> {
        Some(self.source.outline.item_on(broken_part.line?)?.start)
    }

    fn title(&self) -> String {
        let name = &self.source.name;
        match self.report.file_state {
            FileState::InterfaceChanged => format!("{name} has changed a header or a field."),
            _ => format!("{name} does not compile yet."),
        }
    }

    /// The paragraphs on one item that does not compile or has a changed header: a headline, the
    /// error and the advice. Any lines of `others` that have the same kind of mistake are named
    /// after the advice.
    fn passages(&self, explained_part: &ExplainedPart, others: &[&ExplainedPart]) -> Vec<String> {
        let (broken_part, shown) = (&explained_part.broken_part, explained_part.errors.first());
        let line = shown.and_then(|shown| shown.line).or(broken_part.line);
        let place = self.source.place(line);
        let headline = headline(broken_part);
        // A terminal makes a link of a path only if the path is not split across rows.
        let fits = display_width(&headline) + display_width(&place) + 2 <= WIDTH;
        let gap = if fits { " " } else { "\n" };
        let mut passages = vec![format!("{}:{gap}{place}", wrapped(&headline))];
        if let WhyBroken::Changed(change) = &broken_part.root().why {
            passages.push(side_by_side(change));
        }
        passages.extend(shown.into_iter().flat_map(|shown| self.error(shown)));
        let advice = explained_part.advice.as_ref();
        passages.extend(advice.map(|advice| wrapped(&advice.words)));
        let all = [explained_part].into_iter().chain(others.iter().copied());
        let alike = all.flat_map(|other| explained_part.same_slips_in(other));
        let alike = alike.chain(advice.into_iter().flat_map(|advice| advice.repeats.clone()));
        passages.extend(repeats(
            alike.filter(|other| Some(*other) != line).collect(),
        ));
        let further = advice.and_then(|advice| advice.topic.further);
        passages.extend(further.map(|name| format!("See \"{name}\" in docs/rust.md.")));
        passages
    }

    /// Draws an error as `rustc` would, leaving out whatever would distract from the advice.
    fn error(&self, shown: &ShownError) -> Vec<String> {
        let error = &shown.error;
        let snippet = Snippet {
            source: self.source,
            diagnostic: error,
            colour: self.colour,
        };
        let label = error.place().and_then(|span| span.label.as_deref());
        let arrow = shown.start.map(|start| snippet.arrow(start));
        if let Some(slip) = shown
            .advice
            .as_ref()
            .and_then(|advice| advice.slip.as_ref())
        {
            let types = label.filter(|_| error.code.as_deref() == Some(WRONG_TYPE));
            let title = snippet.title(types.unwrap_or("Rust cannot accept this"));
            let marked = snippet.marked(slip, "");
            return [title].into_iter().chain(arrow).chain([marked]).collect();
        }
        let mut passages = vec![snippet.title(&error.message)];
        passages.extend(arrow);
        let marked = |span: &Span| snippet.marked(&span.range, label.unwrap_or_default());
        passages.extend(error.place().map(marked));
        let line = |span: &Span| Some(self.source.line_at(span.range.start));
        let spans = error.spans.iter().take(MOST_ASIDES);
        let asides = spans.filter(|span| line(span) != shown.line);
        passages.extend(
            asides.filter_map(|span| Some(snippet.aside(&span.range, span.label.as_ref()?))),
        );
        match &shown.advice {
            Some(advice) => {
                passages.extend(
                    advice
                        .cause
                        .iter()
                        .map(|cause| snippet.aside(cause, "the cause")),
                );
            }
            None => {
                let helps = compiler_help::usable_help(self.source, error).into_iter();
                passages.extend(helps.filter_map(|help| snippet.help(help)));
            }
        }
        passages
    }
}

/// The sentence that names other lines with the same kind of mistake, or `None` if there are no
/// such lines.
fn repeats(lines: BTreeSet<usize>) -> Option<String> {
    let mut numbers: Vec<String> = lines.iter().map(usize::to_string).collect();
    if numbers.len() > MOST_LINES_LISTED {
        numbers.splice(MOST_LINES_LISTED.., ["others".into()]);
    }
    let lines = match &numbers[..] {
        [] => return None,
        [only] => format!("line {only}"),
        _ => format!("lines {}", joined(&numbers, "and")),
    };
    let words = format!("The same kind of slip is on {lines} too.");
    Some(wrapped(&words))
}

fn headline(broken_part: &BrokenPart) -> String {
    let part = |part: &Part| match part {
        Part::Method(step) => step.to_string(),
        Part::Struct => "The struct".into(),
        Part::Helper(name) => format!("`{}`", excerpt(name, 40)),
        Part::Other => "The file".into(),
    };
    let what = part(&broken_part.part);
    match (&broken_part.why, &broken_part.part) {
        (WhyBroken::Changed(Change { yours: None, .. }), Part::Method(_)) => {
            format!("{what} is missing, or renamed")
        }
        (WhyBroken::Changed(_), Part::Method(_)) => format!("The header of {what} has changed"),
        (WhyBroken::Changed(_), _) if broken_part.line.is_none() => {
            format!("{what} is missing, or renamed")
        }
        (WhyBroken::Changed(_), _) => format!("{what} has changed"),
        (WhyBroken::Doubled { name, other_line }, _) => format!(
            "`{}` is defined twice, at line {other_line} and here",
            excerpt(name, 40)
        ),
        (WhyBroken::Needs(_), _) => format!(
            "{what} uses {}, which does not compile",
            part(&broken_part.root().part)
        ),
        (WhyBroken::Errors(_), Part::Other) => "There is an error in the file".into(),
        (WhyBroken::Errors(_), _) => format!("{what} does not compile"),
        (WhyBroken::CompilerGaveUp, _) => {
            format!("The compiler ran out of time ({COMPILE_LIMIT:?}) or memory")
        }
        (WhyBroken::Clash, _) => {
            "The file compiles alone, but not as a program with the tests".into()
        }
    }
}

/// Shows a method header or struct field as the student changed it, above the one that was handed
/// out.
fn side_by_side(change: &Change) -> String {
    let yours = change
        .yours
        .as_ref()
        .map(|yours| format!("  yours:     {}\n", excerpt(yours, 100)));
    let right = change.right.as_deref().unwrap_or("(no such field)");
    format!("{}  should be: {right}", yours.unwrap_or_default())
}

/// Describes an item of a student's file that does not compile or has a changed header, in one line
/// and without advice, for an instructor.
pub fn summary(broken_part: &BrokenPart) -> String {
    let line = broken_part.line.map(|line| format!(", at line {line}"));
    let detail = match &broken_part.why {
        WhyBroken::Errors(errors) => {
            Some(format!(": {}: {}", errors[0].title(), errors[0].message))
        }
        WhyBroken::Changed(change) => change.yours.as_ref().map(|yours| format!(": {yours}")),
        _ => None,
    };
    excerpt(
        &format!(
            "{}{}{}",
            headline(broken_part),
            line.unwrap_or_default(),
            detail.unwrap_or_default()
        ),
        250,
    )
}
