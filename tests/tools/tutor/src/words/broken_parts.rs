//! Words for a file that does not compile, or whose interface has changed.

use super::Words;
use super::snippet::Snippet;
use crate::advice::lead::Lead;
use crate::advice::mends;
use crate::advice::types::WRONG_TYPE;
use crate::explained_part::ExplainedPart;
use crate::prose::{WIDTH, joined, wrapped};
use common::text::excerpt;
use engine::{BrokenPart, COMPILE_LIMIT, Change, FileState, Part, Span, WhyBroken};
use std::collections::BTreeSet;
use textwrap::core::display_width;

const MOST_BROKEN_PARTS: usize = 20;
const MOST_ASIDES: usize = 5;
const MOST_LINES_LISTED: usize = 12;
const MORE: &str = "There is more after this one. Mend this, and check again.";
const MAYBE_MORE: &str = "A slip like this can hide others. Mend it, and check again.";

impl Words<'_> {
    /// Why the file is not sound: its first fault, and whether there are more.
    pub fn first_broken_part(&self) -> Option<String> {
        let first = self.explanation.explained_parts.first()?;
        // What is left of a missing method is mended along with it.
        let is_its_remains = |other: &ExplainedPart| {
            matches!(first.broken_part.why, WhyBroken::Changed(_))
                && other.broken_part.part == Part::Other
                && self.item_start(&other.broken_part) == self.item_start(&first.broken_part)
        };
        let others = self.own_problems().skip(1);
        let others: Vec<&ExplainedPart> = others.filter(|other| !is_its_remains(other)).collect();
        let has_more = |it: &&ExplainedPart| first.same_slips_in(it).len() < it.leads.len().max(1);
        let mut passages = vec![self.title()];
        passages.extend(self.passages(first, &others));
        if first.leads.len() > 1 && has_more(&first) || others.iter().any(has_more) {
            passages.push(MORE.into());
        } else if first
            .leads
            .first()
            .is_some_and(|lead| lead.error.code.is_none())
        {
            passages.push(MAYBE_MORE.into());
        }
        Some(passages.join("\n"))
    }

    /// Why the file is not sound, with each of its faults.
    pub fn every_broken_part(&self) -> Option<String> {
        let explained_parts = self.own_problems().take(MOST_BROKEN_PARTS);
        let broken_parts: Vec<String> = explained_parts
            .map(|explained_part| self.broken_part(explained_part))
            .collect();
        (!broken_parts.is_empty())
            .then(|| format!("{}\n{}", self.title(), broken_parts.join("\n\n")))
    }

    /// One fault. Its first row says what it is in, and at which line.
    pub fn broken_part(&self, explained_part: &ExplainedPart) -> String {
        self.passages(explained_part, &[]).join("\n")
    }

    /// What only uses a broken helper is mended along with it.
    fn own_problems(&self) -> impl Iterator<Item = &ExplainedPart> {
        let explained_parts = self.explanation.explained_parts.iter();
        explained_parts
            .filter(|explained_part| !matches!(explained_part.broken_part.why, WhyBroken::Needs(_)))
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

    /// The `others` are searched for the same slip.
    fn passages(&self, explained_part: &ExplainedPart, others: &[&ExplainedPart]) -> Vec<String> {
        let (broken_part, lead) = (&explained_part.broken_part, explained_part.leads.first());
        let line = lead.and_then(|lead| lead.line).or(broken_part.line);
        let place = self.source.place(line);
        let headline = headline(broken_part);
        // A path in one piece is a link.
        let fits = display_width(&headline) + display_width(&place) + 2 <= WIDTH;
        let gap = if fits { " " } else { "\n" };
        let mut passages = vec![format!("{}:{gap}{place}", wrapped(&headline))];
        if let WhyBroken::Changed(change) = &broken_part.root().why {
            passages.push(side_by_side(change));
        }
        passages.extend(lead.into_iter().flat_map(|lead| self.error(lead)));
        let advice = explained_part.advice.as_ref();
        passages.extend(advice.map(|advice| wrapped(&advice.words)));
        let all = [explained_part].into_iter().chain(others.iter().copied());
        let alike = all.flat_map(|other| explained_part.same_slips_in(other));
        let alike = alike.chain(advice.into_iter().flat_map(|it| it.repeats.clone()));
        passages.extend(repeats(
            alike.filter(|other| Some(*other) != line).collect(),
        ));
        let further = advice.and_then(|advice| advice.topic.further);
        passages.extend(further.map(|name| format!("See \"{name}\" in docs/rust.md.")));
        passages
    }

    /// The error as `rustc` draws it, less whatever would distract from the advice.
    fn error(&self, lead: &Lead) -> Vec<String> {
        let error = &lead.error;
        let snippet = Snippet {
            source: self.source,
            diagnostic: error,
            colour: self.colour,
        };
        let label = error.place().and_then(|span| span.label.as_deref());
        let arrow = lead.start.map(|start| snippet.arrow(start));
        if let Some(slip) = lead.advice.as_ref().and_then(|advice| advice.slip.as_ref()) {
            let types = label.filter(|_| error.code.as_deref() == Some(WRONG_TYPE));
            let title = snippet.title(types.unwrap_or("Rust cannot accept this"));
            let marked = snippet.marked(slip, "");
            return [title].into_iter().chain(arrow).chain([marked]).collect();
        }
        let mut passages = vec![snippet.title(&error.message)];
        passages.extend(arrow);
        passages.extend(
            error
                .place()
                .map(|span| snippet.marked(&span.range, label.unwrap_or_default())),
        );
        let line = |span: &Span| Some(self.source.line_at(span.range.start));
        let spans = error.spans.iter().take(MOST_ASIDES);
        let asides = spans.filter(|span| line(span) != lead.line);
        passages.extend(
            asides.filter_map(|span| Some(snippet.aside(&span.range, span.label.as_ref()?))),
        );
        match &lead.advice {
            Some(advice) => {
                passages.extend(advice.cause.iter().map(|it| snippet.aside(it, "the cause")));
            }
            None => {
                let mends = mends::usable_help(self.source, error).into_iter();
                passages.extend(mends.filter_map(|mend| snippet.help(mend)));
            }
        }
        passages
    }
}

/// Names the other lines that have the same slip.
fn repeats(lines: BTreeSet<usize>) -> Option<String> {
    let mut listed: Vec<String> = lines.iter().map(usize::to_string).collect();
    if listed.len() > MOST_LINES_LISTED {
        listed.splice(MOST_LINES_LISTED.., ["others".into()]);
    }
    let lines = match &listed[..] {
        [] => return None,
        [only] => format!("line {only}"),
        _ => format!("lines {}", joined(&listed, "and")),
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
    let subject = part(&broken_part.part);
    match (&broken_part.why, &broken_part.part) {
        (WhyBroken::Changed(Change { yours: None, .. }), Part::Method(_)) => {
            format!("{subject} is missing, or renamed")
        }
        (WhyBroken::Changed(_), Part::Method(_)) => format!("The header of {subject} has changed"),
        (WhyBroken::Changed(_), _) if broken_part.line.is_none() => {
            format!("{subject} is missing, or renamed")
        }
        (WhyBroken::Changed(_), _) => format!("{subject} has changed"),
        (WhyBroken::Doubled { name, other_line }, _) => format!(
            "`{}` is defined twice, at line {other_line} and here",
            excerpt(name, 40)
        ),
        (WhyBroken::Needs(_), _) => format!(
            "{subject} uses {}, which does not compile",
            part(&broken_part.root().part)
        ),
        (WhyBroken::Errors(_), Part::Other) => "There is an error in the file".into(),
        (WhyBroken::Errors(_), _) => format!("{subject} does not compile"),
        (WhyBroken::CompilerGaveUp, _) => {
            format!("The compiler ran out of time ({COMPILE_LIMIT:?}) or memory")
        }
        (WhyBroken::Clash, _) => {
            "The file compiles alone, but not as a program with the tests".into()
        }
    }
}

fn side_by_side(change: &Change) -> String {
    let yours = change
        .yours
        .as_ref()
        .map(|yours| format!("  yours:     {}\n", excerpt(yours, 100)));
    let right = change.right.as_deref().unwrap_or("(no such field)");
    format!("{}  should be: {right}", yours.unwrap_or_default())
}

/// One line, for an instructor.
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
