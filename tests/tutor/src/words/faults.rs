//! Words for a file that does not compile, or whose interface has changed.

use super::Words;
use super::snippet::Snippet;
use crate::advice::lead::Lead;
use crate::advice::mends;
use crate::problem::Problem;
use crate::prose::{WIDTH, height, joined, wrapped};
use common::text::excerpt;
use engine::{COMPILE_LIMIT, Cause, Change, Fault, Part, Soundness, Span};
use std::collections::BTreeSet;
use textwrap::core::display_width;

const MOST_FAULTS: usize = 20;
const MOST_ASIDES: usize = 5;
const MOST_LINES_LISTED: usize = 12;
const MORE: &str = "There is more after this one. Mend this, and check again.";

/// Some rows of a fault. Where there is not room for all, the least needed are left out, whole.
struct Passage {
    text: String,
    need: Need,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Always,
    Help,
    Context,
    Extra,
}

impl Need {
    fn of(self, text: String) -> Passage {
        Passage { text, need: self }
    }
}

fn fitted(mut passages: Vec<Passage>, rows: usize) -> String {
    while passages.iter().map(|it| height(&it.text)).sum::<usize>() > rows {
        let spare = (0..passages.len()).filter(|&index| passages[index].need != Need::Always);
        let Some(least) = spare.max_by_key(|&index| passages[index].need) else {
            break;
        };
        passages.remove(least);
    }
    let texts: Vec<String> = passages.into_iter().map(|it| it.text).collect();
    texts.join("\n")
}

impl Words<'_> {
    /// Why the file is not sound: its first fault in about `rows` rows, and whether there are more.
    pub fn first_fault(&self, rows: usize) -> Option<String> {
        let first = self.explanation.problems.first()?;
        // What is left of a missing method is mended along with it.
        let is_its_remains = |other: &Problem| {
            matches!(first.fault.cause, Cause::Changed(_))
                && other.fault.part == Part::Other
                && self.item_start(&other.fault) == self.item_start(&first.fault)
        };
        let others = self.own_problems().skip(1);
        let others: Vec<&Problem> = others.filter(|other| !is_its_remains(other)).collect();
        let has_more = |it: &&Problem| first.same_slips_in(it).len() < it.leads.len().max(1);
        let mut passages = vec![Need::Context.of(self.title())];
        passages.extend(self.passages(first, &others));
        if first.leads.len() > 1 && has_more(&first) || others.iter().any(has_more) {
            passages.push(Need::Context.of(MORE.into()));
        }
        Some(fitted(passages, rows))
    }

    /// Likewise, but with each of its faults.
    pub fn every_fault(&self, rows: usize) -> Option<String> {
        let problems = self.own_problems().take(MOST_FAULTS);
        let faults: Vec<String> = problems.map(|problem| self.fault(problem, rows)).collect();
        (!faults.is_empty()).then(|| format!("{}\n{}", self.title(), faults.join("\n\n")))
    }

    /// One fault in about `rows` rows. The first says what it is in, and at which line.
    pub fn fault(&self, problem: &Problem, rows: usize) -> String {
        fitted(self.passages(problem, &[]), rows)
    }

    /// What only uses a broken helper is mended along with it.
    fn own_problems(&self) -> impl Iterator<Item = &Problem> {
        let problems = self.explanation.problems.iter();
        problems.filter(|problem| !matches!(problem.fault.cause, Cause::Needs(_)))
    }

    fn item_start(&self, fault: &Fault) -> Option<usize> {
        Some(self.source.outline.item_on(fault.line?)?.start)
    }

    fn title(&self) -> String {
        let name = &self.source.name;
        match self.report.soundness {
            Soundness::InterfaceChanged => format!("{name} has changed a header or a field."),
            _ => format!("{name} does not compile yet."),
        }
    }

    /// The `others` are searched for the same slip.
    fn passages(&self, problem: &Problem, others: &[&Problem]) -> Vec<Passage> {
        let (fault, lead) = (&problem.fault, problem.leads.first());
        let line = lead.and_then(|lead| lead.line).or(fault.line);
        let place = self.source.place(line);
        let headline = headline(fault);
        // A path in one piece is a link.
        let fits = display_width(&headline) + display_width(&place) + 2 <= WIDTH;
        let gap = if fits { " " } else { "\n" };
        let mut passages = vec![Need::Always.of(format!("{}:{gap}{place}", wrapped(&headline)))];
        if let Cause::Changed(change) = &fault.root().cause {
            passages.push(Need::Always.of(side_by_side(change)));
        }
        passages.extend(lead.into_iter().flat_map(|lead| self.error(lead)));
        let advice = problem.advice.as_ref();
        passages.extend(advice.map(|advice| Need::Always.of(wrapped(&advice.words))));
        let all = [problem].into_iter().chain(others.iter().copied());
        let alike = all.flat_map(|other| problem.same_slips_in(other));
        passages.extend(repeats(
            alike.filter(|other| Some(*other) != line).collect(),
        ));
        let further = advice.and_then(|advice| advice.further);
        passages
            .extend(further.map(|name| Need::Extra.of(format!("See \"{name}\" in docs/rust.md."))));
        passages
    }

    /// The error as `rustc` draws it, less whatever would distract from the advice.
    fn error(&self, lead: &Lead) -> Vec<Passage> {
        let error = &lead.error;
        let snippet = Snippet {
            source: self.source,
            diagnostic: error,
            colour: self.colour,
        };
        let slip = lead.advice.as_ref().and_then(|advice| advice.slip.as_ref());
        let arrow = lead.start.map(|start| Need::Extra.of(snippet.arrow(start)));
        if let Some(slip) = slip {
            let title = Need::Extra.of(snippet.title("Rust cannot accept this"));
            let marked = Need::Always.of(snippet.marked(slip, ""));
            return [title].into_iter().chain(arrow).chain([marked]).collect();
        }
        let need = lead.advice.as_ref().map_or(Need::Always, |_| Need::Context);
        let mut passages = vec![need.of(snippet.title(&error.message))];
        passages.extend(arrow);
        if let Some(span) = error.place() {
            let label = span.label.as_deref().unwrap_or_default();
            passages.push(Need::Always.of(snippet.marked(&span.range, label)));
        }
        let line = |span: &Span| Some(self.source.line_at(span.range.start));
        let spans = error.spans.iter().take(MOST_ASIDES);
        let asides = spans.filter(|span| line(span) != lead.line);
        passages.extend(asides.filter_map(|span| Some(Need::Extra.of(snippet.aside(span)?))));
        if lead.advice.is_none() {
            let mends = mends::of(self.source, error).into_iter();
            passages.extend(mends.filter_map(|mend| Some(Need::Help.of(snippet.help(mend)?))));
        }
        passages
    }
}

/// Names the other lines that have the same slip.
fn repeats(lines: BTreeSet<usize>) -> Option<Passage> {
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
    Some(Need::Help.of(wrapped(&words)))
}

fn headline(fault: &Fault) -> String {
    let part = |part: &Part| match part {
        Part::Method(step) => step.to_string(),
        Part::Struct => "The struct".into(),
        Part::Helper(name) => format!("`{}`", excerpt(name, 40)),
        Part::Other => "The file".into(),
    };
    let subject = part(&fault.part);
    match (&fault.cause, &fault.part) {
        (Cause::Changed(Change { yours: None, .. }), Part::Method(_)) => {
            format!("{subject} is missing, or renamed")
        }
        (Cause::Changed(_), Part::Method(_)) => format!("The header of {subject} has changed"),
        (Cause::Changed(_), _) if fault.line.is_none() => {
            format!("{subject} is missing, or renamed")
        }
        (Cause::Changed(_), _) => format!("{subject} has changed"),
        (Cause::Doubled { name, other_line }, _) => format!(
            "`{}` is defined twice, at line {other_line} and here",
            excerpt(name, 40)
        ),
        (Cause::Needs(_), _) => format!(
            "{subject} uses {}, which does not compile",
            part(&fault.root().part)
        ),
        (Cause::Errors(_), Part::Other) => "There is an error in the file".into(),
        (Cause::Errors(_), _) => format!("{subject} does not compile"),
        (Cause::CompilerGaveUp, _) => {
            format!("The compiler ran out of time ({COMPILE_LIMIT:?}) or memory")
        }
        (Cause::Clash, _) => "The file compiles alone, but not as a program with the tests".into(),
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
pub fn summary(fault: &Fault) -> String {
    let line = fault.line.map(|line| format!(", at line {line}"));
    let detail = match &fault.cause {
        Cause::Errors(errors) => Some(format!(": {}: {}", errors[0].title(), errors[0].message)),
        Cause::Changed(change) => change.yours.as_ref().map(|yours| format!(": {yours}")),
        _ => None,
    };
    excerpt(
        &format!(
            "{}{}{}",
            headline(fault),
            line.unwrap_or_default(),
            detail.unwrap_or_default()
        ),
        250,
    )
}
