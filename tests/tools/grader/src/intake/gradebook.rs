//! A site's export, with the one assignment that is to be marked.

use super::roster::{Enrolment, Roster};
use crate::lms::Lms;
use crate::lms::export::{Assignment, Exemption, exemption};
use anyhow::{Context, bail, ensure};
use common::text::excerpt;
use engine::Score;
use std::path::Path;

pub struct Gradebook {
    pub roster: Roster,
    pub lms: &'static Lms,
    pub assignment: Assignment,
}

impl Gradebook {
    /// `wanted` is some of the assignment's title.
    pub fn read(path: &Path, wanted: Option<&str>) -> anyhow::Result<Gradebook> {
        let shown = path.display();
        let advice = format!(
            "The gradebook {shown} must be an export from Canvas, Blackboard or Brightspace, or a \
             Moodle assignment's grading worksheet"
        );
        let mut roster = Roster::read_any(path).context(advice.clone())?;
        let Some(lms) = roster.lms else {
            bail!("{advice}. It has other columns. For a plain list of students, use --roster.");
        };
        let assignments = std::mem::take(&mut roster.export.assignments);
        let wanted = wanted.filter(|_| !roster.export.is_untitled);
        let assignment = choose(assignments, &roster.sheet.titles, wanted, path)?;
        ensure!(
            assignment.takes_points,
            "In {shown}, `{}` is not marked in points, but in letters or words. Set it to points \
             on {} and export again, or choose another with --column.",
            excerpt(&assignment.name, 100),
            lms.name
        );
        Ok(Gradebook {
            roster,
            lms,
            assignment,
        })
    }

    pub fn existing_mark(&self, person: &Enrolment) -> Option<&str> {
        let cell = &self.roster.record_of(person)[self.assignment.column];
        (!["", "-", "Needs Grading", "In Progress"].contains(&cell)).then_some(cell)
    }

    pub fn exemption(&self, person: &Enrolment) -> Option<Exemption> {
        let locked = person.on_the_site.is_locked.then_some(Exemption::Locked);
        self.existing_mark(person).and_then(exemption).or(locked)
    }

    /// The column's maximum, or `total` if the export states none.
    pub fn maximum(&self, total: Score) -> Score {
        self.assignment.maximum.unwrap_or(total)
    }

    /// A score out of `total`, in the column's points.
    pub fn scaled(&self, score: Score, total: Score) -> Score {
        match total {
            Score::ZERO => score,
            _ => score.scaled(self.maximum(total), total),
        }
    }

    /// The mark to upload for a score out of `total`.
    pub fn mark_for(&self, score: Score, total: Score) -> Score {
        match self.lms.skips_marks_above_the_maximum {
            true => self.scaled(score, total).min(self.maximum(total)),
            false => self.scaled(score, total),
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
    let fits = |one: &Assignment| is_exact(one) || (!has_exact && title(one).contains(&text));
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
