//! Words for a file that does not compile, or whose interface has changed.

use super::snippet::Snippet;
use super::{WIDTH, Words, height, wrapped};
use crate::advice::{Lead, safe_help};
use crate::problem::Problem;
use common::text::excerpt;
use engine::COMPILE_LIMIT;
use engine::Change;
use engine::Soundness;
use engine::Span;
use engine::{Cause, Fault, Part};
use textwrap::core::display_width;

const MOST_FAULTS: usize = 20;
const MOST_ASIDES: usize = 5;
const MORE: &str = "There is more after this one. `cargo check -p starter` shows it all.";
const MORE_HELP: &str = "Rust says more about this. `cargo check -p starter` shows it all.";

/// Some rows of a fault. Where there is not room for all, the least needed are left out, whole.
struct Piece {
    text: String,
    need: Need,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Always,
    Context,
    Help,
    Extra,
}

impl Need {
    fn of(self, text: String) -> Piece {
        Piece { text, need: self }
    }
}

fn fitted(mut pieces: Vec<Piece>, rows: usize) -> String {
    let total = |pieces: &[Piece]| {
        pieces
            .iter()
            .map(|piece| height(&piece.text))
            .sum::<usize>()
    };
    while total(&pieces) > rows {
        let spare = (0..pieces.len()).filter(|&index| pieces[index].need != Need::Always);
        let Some(least) = spare.max_by_key(|&index| pieces[index].need) else {
            break;
        };
        let is_help = pieces.remove(least).need == Need::Help;
        if is_help
            && !pieces
                .iter()
                .any(|piece| [MORE, MORE_HELP].contains(&&*piece.text))
        {
            pieces.push(Need::Always.of(MORE_HELP.into()));
        }
    }
    let texts: Vec<String> = pieces.into_iter().map(|piece| piece.text).collect();
    texts.join("\n")
}

impl Words<'_> {
    /// Why the file is not sound: its first fault in about `rows` rows, and whether there are more.
    pub fn first_fault(&self, rows: usize) -> Option<String> {
        let first = self.explanation.problems.first()?;
        let mut pieces = vec![Need::Context.of(self.title())];
        pieces.extend(self.pieces(first));
        pieces.extend(
            self.more_after(first)
                .map(|more| Need::Context.of(more.into())),
        );
        Some(fitted(pieces, rows))
    }

    fn more_after(&self, problem: &Problem) -> Option<&'static str> {
        let first = &problem.fault;
        // What uses a broken helper, or is left of a missing method, is mended along with it.
        let is_separate = |other: &&Fault| {
            let is_its_remains = matches!(first.cause, Cause::Changed(_))
                && other.part == Part::Other
                && self.item_start(other) == self.item_start(first);
            !matches!(other.cause, Cause::Needs(_)) && !is_its_remains
        };
        let others: Vec<&Fault> = self.report.faults[1..].iter().filter(is_separate).collect();
        if problem.lead.as_ref().is_some_and(|lead| lead.has_more)
            || others.iter().any(|other| !other.cause.errors().is_empty())
        {
            return Some(MORE);
        }
        // Cargo has nothing to say about a changed header.
        (!others.is_empty()).then_some("There is more after this one. Mend this, and check again.")
    }

    fn item_start(&self, fault: &Fault) -> Option<usize> {
        Some(self.source.outline.item_on(fault.line?)?.start)
    }

    /// Likewise, but with each of its faults. A broken helper is shown once, however often it is used.
    pub fn every_fault(&self, rows: usize) -> Option<String> {
        let is_its_own = |problem: &&Problem| !matches!(problem.fault.cause, Cause::Needs(_));
        let faults = self
            .explanation
            .problems
            .iter()
            .filter(is_its_own)
            .take(MOST_FAULTS);
        let faults: Vec<String> = faults.map(|fault| self.fault(fault, rows)).collect();
        (!faults.is_empty()).then(|| format!("{}\n{}", self.title(), faults.join("\n\n")))
    }

    fn title(&self) -> String {
        let name = &self.source.name;
        match self.report.soundness {
            Soundness::InterfaceChanged => format!("{name} has changed a header or a field."),
            _ => format!("{name} does not compile yet."),
        }
    }

    /// One fault in about `rows` rows. The first says what it is in, and at which line.
    pub fn fault(&self, problem: &Problem, rows: usize) -> String {
        fitted(self.pieces(problem), rows)
    }

    fn pieces(&self, problem: &Problem) -> Vec<Piece> {
        let Problem {
            fault,
            lead,
            advice,
        } = problem;
        let cause = &fault.root().cause;
        let line = lead
            .as_ref()
            .and_then(Lead::start)
            .map(|start| self.source.line_at(start));
        let place = self.source.place(line.or(fault.line));
        let headline = headline(fault);
        // A path in one piece is a link.
        let fits = display_width(&headline) + display_width(&place) + 2 <= WIDTH;
        let gap = if fits { " " } else { "\n" };
        let mut pieces = vec![Need::Always.of(format!("{}:{gap}{place}", wrapped(&headline)))];
        if let Cause::Changed(change) = cause {
            pieces.push(Need::Always.of(side_by_side(change)));
        }
        if let Some(lead) = &lead {
            pieces.extend(self.error(lead));
        }
        pieces.extend(
            advice
                .iter()
                .map(|advice| Need::Always.of(wrapped_around_code(advice))),
        );
        let section = lead.as_ref().and_then(|lead| lead.advice.as_ref()?.section);
        pieces
            .extend(section.map(|name| Need::Extra.of(format!("See \"{name}\" in docs/rust.md."))));
        pieces
    }

    /// The error as `rustc` draws it, less whatever would distract from the advice.
    fn error(&self, lead: &Lead) -> Vec<Piece> {
        let (error, slip) = (&lead.error, lead.slip());
        let snippet = Snippet {
            source: self.source,
            diagnostic: error,
            colour: self.colour,
        };
        let mut pieces = vec![match (&lead.advice, &slip) {
            (None, _) => Need::Always.of(snippet.title(&error.message)),
            (Some(_), None) => Need::Context.of(snippet.title(&error.message)),
            (Some(_), Some(_)) => Need::Extra.of(snippet.title("Rust cannot accept this")),
        }];
        pieces.extend(
            lead.start()
                .map(|start| Need::Extra.of(snippet.arrow(start))),
        );
        let marked = match (slip, error.place()) {
            (Some(slip), _) => Some(snippet.marked(&slip, "")),
            (None, span) => span
                .map(|span| snippet.marked(&span.range, span.label.as_deref().unwrap_or_default())),
        };
        pieces.extend(marked.map(|marked| Need::Always.of(marked)));
        if lead.advice.is_none() {
            let line = |offset| self.source.line_at(offset);
            let is_on_another_line =
                |span: &&Span| Some(line(span.range.start)) != error.start().map(line);
            let asides = error
                .spans
                .iter()
                .take(MOST_ASIDES)
                .filter(is_on_another_line);
            pieces.extend(asides.filter_map(|span| Some(Need::Extra.of(snippet.aside(span)?))));
            for help in safe_help(self.source, error) {
                match snippet.help(help) {
                    Some(help) => pieces.push(Need::Help.of(help)),
                    None => {
                        pieces.push(Need::Context.of(MORE_HELP.into()));
                        break;
                    }
                }
            }
        }
        pieces
    }
}

/// Code in backquotes stays on one row, so that it can be read and copied.
fn wrapped_around_code(text: &str) -> String {
    const GLUE: &str = "\u{A0}";
    let glued = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_string(),
        _ => part.replace(' ', GLUE),
    };
    let parts: Vec<String> = text.split('`').enumerate().map(glued).collect();
    wrapped(&parts.join("`")).replace(GLUE, " ")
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
        (Cause::Errors(_), Part::Other) => "There is an error outside the methods".into(),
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
