//! Words for a file that does not compile, or whose interface has changed.

use super::{Words, snippet, wrapped};
use crate::compile::rustc::TIME_LIMIT;
use crate::{Cause, Change, Fault, Part, Source, Status};
use common::text::excerpt;

const MOST_FAULTS: usize = 20;

impl Words<'_> {
    /// Why the file is not sound: its first fault in about `rows` rows, and whether there are more.
    pub fn first_fault(&self, rows: usize) -> Option<String> {
        let (first, others) = self.report.faults.split_first()?;
        let mut parts = vec![self.title(), self.fault(first, rows.saturating_sub(2))];
        if !others.is_empty() || first.cause.errors().len() > 1 {
            parts.push("There is more after this one. `cargo check` shows it all.".into());
        }
        Some(parts.join("\n"))
    }

    /// Likewise, but with each of its faults.
    pub fn every_fault(&self, rows: usize) -> Option<String> {
        let faults = self.report.faults.iter().take(MOST_FAULTS);
        let faults: Vec<String> = faults.map(|fault| self.fault(fault, rows)).collect();
        (!faults.is_empty()).then(|| format!("{}\n{}", self.title(), faults.join("\n\n")))
    }

    fn title(&self) -> String {
        let name = &self.source.name;
        match self.report.status {
            Status::InterfaceChanged => format!("{name} has changed a header or a field."),
            _ => format!("{name} does not compile yet."),
        }
    }

    /// One fault in about `rows` rows. The first says what it is in, and at which line.
    pub fn fault(&self, fault: &Fault, _rows: usize) -> String {
        let mut parts = vec![wrapped(&format!(
            "{}: {}",
            headline(fault),
            self.source.place(fault.line)
        ))];
        match &fault.root().cause {
            Cause::Errors(errors) => parts.push(snippet::of(self.source, &errors[0], self.colour)),
            Cause::Changed(change) => parts.push(side_by_side(change)),
            _ => {}
        }
        parts.extend(advice(self.source, fault.root()).map(|advice| wrapped(&advice)));
        parts.join("\n")
    }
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
        (Cause::Needs(_), _) => format!(
            "{subject} uses {}, which does not compile",
            part(&fault.root().part)
        ),
        (Cause::Errors(_), Part::Other) => "There is an error outside the methods".into(),
        (Cause::Errors(_), _) => format!("{subject} does not compile"),
        (Cause::CompilerGaveUp, _) => {
            format!("The compiler ran out of time ({TIME_LIMIT:?}) or memory")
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

/// The cause and the next thing to do, in the coach's own words, where it is sure of them.
pub fn advice(_source: &Source, fault: &Fault) -> Option<String> {
    Some(
        match &fault.cause {
            Cause::Changed(_) => {
                "The tests and the game are built on this. Put back what it should be."
            }
            Cause::CompilerGaveUp => {
                "Look for a loop in a `const`, a huge array, or a macro that calls itself."
            }
            Cause::Clash => {
                "Remove any `extern` block, `no_mangle`, `no_std` or `global_allocator`."
            }
            Cause::Errors(errors) if errors[0].code.as_deref() == Some("E0583") => {
                "Only this one file is checked and marked, so keep all your code in it."
            }
            Cause::Errors(_) | Cause::Needs(_) => return None,
        }
        .into(),
    )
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
