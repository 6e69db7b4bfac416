//! A site's export, with the one assignment that is to be marked.

use super::roster::{Person, Roster};
use crate::lms::export::{Assignment, Export};
use crate::lms::{Site, moodle};
use anyhow::{Context, bail, ensure};
use common::text::excerpt;
use std::path::Path;

pub struct Gradebook {
    pub roster: Roster,
    pub site: Site,
    pub assignment: Assignment,
}

impl Gradebook {
    /// `wanted` is some of the assignment's title.
    pub fn read(path: &Path, wanted: Option<&str>) -> anyhow::Result<Gradebook> {
        let advice = || {
            format!(
                "The gradebook {} must be an export from Canvas, Blackboard or Brightspace, or a \
                 Moodle assignment's grading worksheet",
                path.display()
            )
        };
        let mut roster = Roster::read_any(path).with_context(advice)?;
        let Some(Export {
            site, assignments, ..
        }) = &mut roster.export
        else {
            bail!(
                "{}. It has other columns. For a plain list of students, use --roster.",
                advice()
            );
        };
        let (site, titles) = (*site, &roster.table.titles);
        let assignment = choose(std::mem::take(assignments), titles, wanted, path)?;
        ensure!(
            assignment.takes_points,
            "In {}, `{}` is not marked in points. Set it to points on {}, and export again.",
            path.display(),
            excerpt(&assignment.name, 100),
            site.name()
        );
        Ok(Gradebook {
            roster,
            site,
            assignment,
        })
    }

    pub fn existing_mark(&self, person: &Person) -> Option<&str> {
        let cell = &self.roster.record_of(person)[self.assignment.column];
        (!["", "-", "Needs Grading", "In Progress"].contains(&cell)).then_some(cell)
    }

    /// Why the site's own cell for this person must be left alone.
    pub fn exemption(&self, person: &Person) -> Option<&'static str> {
        let row = self.roster.record_of(person);
        match row[self.assignment.column].to_lowercase().as_str() {
            "ex" | "excused" | "exempt" | "exempted" => Some("excused"),
            "n/a" => Some("not assigned this work, or still anonymous"),
            _ if moodle::is_locked(&self.roster.table, row) => Some("the mark is locked"),
            _ => None,
        }
    }
}

fn choose(
    assignments: Vec<Assignment>,
    titles: &[String],
    wanted: Option<&str>,
    path: &Path,
) -> anyhow::Result<Assignment> {
    let shown = path.display();
    ensure!(
        !assignments.is_empty(),
        "{shown} has no column for an assignment. Create and publish the assignment, and export again."
    );
    let listing = |assignments: &[Assignment]| -> String {
        let line = |one: &Assignment| format!("\n  {}", excerpt(&titles[one.column], 200));
        assignments.iter().map(line).collect()
    };
    let all = listing(&assignments);
    let text = wanted.unwrap_or_default().trim().to_lowercase();
    let title = |one: &Assignment| titles[one.column].to_lowercase();
    // `Lab 1` is also part of `Lab 10`.
    let is_exact = |one: &Assignment| one.name.to_lowercase() == text || title(one) == text;
    let has_exact = assignments.iter().any(is_exact);
    let fits = |one: &Assignment| {
        if has_exact {
            is_exact(one)
        } else {
            title(one).contains(&text)
        }
    };
    let mut fitting: Vec<Assignment> = assignments.into_iter().filter(fits).collect();
    match (fitting.len(), wanted) {
        (1, _) => Ok(fitting.remove(0)),
        (_, None) => bail!("{shown} has several assignments. Choose one with --column TEXT:{all}"),
        (0, Some(wanted)) => bail!(
            "No assignment in {shown} has `{wanted}` in its title. Give --column one of:{all}"
        ),
        (_, Some(wanted)) => bail!(
            "Several assignments in {shown} have `{wanted}` in their titles. Give --column one of:{}",
            listing(&fitting)
        ),
    }
}
