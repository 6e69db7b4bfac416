//! Reads a course site's gradebook export, and finds the column of the assignment to be marked.

use super::roster::{Enrolment, Roster};
use crate::lms::Lms;
use crate::lms::export::{Assignment, Cell, Exemption, exemption, number};
use crate::text::{LazyRegex, regex};
use anyhow::{Context, bail, ensure};
use common::text::excerpt;
use engine::Score;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// A gradebook export that is younger than this never counts as out of date, so that an instructor
/// can adjust a mark and grade again at once without exporting again.
const FRESH_FOR: Duration = Duration::from_secs(60 * 60);

/// Matches what Blackboard puts in the cell of unmarked work. After a new attempt the old mark
/// follows in brackets, as in `Needs Grading(80.00)`, and is captured.
static UNMARKED: LazyRegex =
    regex!(r"(?i)^(?:needs grading|needs marking|in progress)\s*(?:\((.*)\))?$");

/// A course site's export of its students and their marks, with the assignment to be marked.
pub struct Gradebook {
    pub roster: Roster,
    pub lms: &'static Lms,
    pub assignment: Assignment,
    /// The assignment's maximum on the course site, or `None` if the export states none, or states
    /// 0.
    pub stated_maximum: Option<Score>,
    /// Whether the gradebook export is over an hour old and was saved before the last run into the
    /// results folder. Marks may have been uploaded since, so its cells may be out of date.
    pub is_stale: bool,
    /// The maximum score under the course's own points. Scores are scaled from this to the course
    /// site's maximum.
    total: Score,
    /// How many decimals the gradebook export rounds a mark to: 0, 1 or 2. No mark has more than 2.
    pub decimals: usize,
}

impl Gradebook {
    /// Reads the gradebook export at `path`. `wanted` is part of the assignment's title, from
    /// `--column`. `total` is the course's maximum score, and `last_run` is when the results folder
    /// was last written.
    pub fn read(
        path: &Path,
        wanted: Option<&str>,
        total: Score,
        last_run: Option<SystemTime>,
    ) -> anyhow::Result<Gradebook> {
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
        let stated_maximum = stated_maximum(&assignment.maximum, lms).with_context(|| {
            format!("{shown} cannot be used. Export it again, and do not save it in a spreadsheet")
        })?;
        let saved = fs_err::metadata(path)?.modified()?;
        let is_old = saved.elapsed().is_ok_and(|age| age > FRESH_FOR);
        // Saving in a spreadsheet turns `9.50` into `9.5`, so the number with the most decimals is
        // the best evidence of how the site rounds.
        let (rows, column) = (roster.sheet.records.iter(), assignment.column);
        let cells = rows.map(|row| &row[column]).chain([&*assignment.maximum]);
        let longest = cells.flat_map(number).map(|number| number.decimals).max();
        let rounded_to = longest.filter(|&decimals| lms.rounds_its_export && decimals < 2);
        Ok(Gradebook {
            is_stale: is_old && last_run.is_some_and(|run| saved < run),
            decimals: rounded_to.unwrap_or(2),
            roster,
            lms,
            assignment,
            stated_maximum,
            total,
        })
    }

    fn cell(&self, person: &Enrolment) -> &str {
        &self.roster.record_of(person)[self.assignment.column]
    }

    /// Compares the mark that the course site holds for `person` with the new `mark`, which must
    /// already be scaled to the site's maximum.
    pub fn compare(&self, person: &Enrolment, mark: Score) -> Cell {
        let cell = UNMARKED.replace(self.cell(person), "$1");
        // Round the mark as the site's export would. Counting in whole hundredths keeps 14.25
        // exact, so that it rounds up to 14.3.
        let hundredths = (mark.number() * 100.0).round();
        let step = [100.0, 10.0, 1.0][self.decimals];
        let as_exported = (hundredths / step).round() * step / 100.0;
        let most = self.maximum();
        let theirs = match number(&cell) {
            Some(theirs) if theirs.value == as_exported => return Cell::ThisMark,
            Some(theirs) => format!("{} of {most}", theirs.value),
            None if cell.is_empty() || cell == "-" => return Cell::Empty,
            None => format!("`{}`", excerpt(&cell, 40)),
        };
        Cell::Other(format!("{theirs} on the site, and {mark} of {most} now"))
    }

    /// The reason why no mark may be sent for `person`, such as being excused, if there is one.
    pub fn exemption(&self, person: &Enrolment) -> Option<Exemption> {
        let locked = person.on_the_site.is_locked.then_some(Exemption::Locked);
        exemption(self.cell(person)).or(locked)
    }

    /// The assignment's maximum on the course site, or the course's own maximum if the export
    /// states none.
    pub fn maximum(&self) -> Score {
        self.stated_maximum.unwrap_or(self.total)
    }

    /// Converts a score from the course's points to the course site's. For example, 95 of 100
    /// becomes 19 where the site's maximum is 20.
    pub fn scaled(&self, score: Score) -> Score {
        match self.total {
            Score::ZERO => score,
            total => score.scaled(self.maximum(), total),
        }
    }

    /// The mark to upload for a score. It is scaled to the course site's maximum, and capped at
    /// that maximum if the site would skip a higher mark.
    pub fn mark_for(&self, score: Score) -> Score {
        if self.lms.skips_marks_above_the_maximum {
            self.scaled(score).min(self.maximum())
        } else {
            self.scaled(score)
        }
    }
}

/// Parses an assignment's maximum mark as the gradebook export has `written` it. An empty cell
/// gives `None`, and so does 0, since no mark can be scaled to a maximum of 0.
fn stated_maximum(written: &str, lms: &Lms) -> anyhow::Result<Option<Score>> {
    if written.is_empty() {
        return Ok(None);
    }
    // `1,000` could mean one or a thousand, so three decimals are refused unless the site is known
    // to write that many.
    let clear = number(written).filter(|it| it.decimals != 3 || lms.rounds_its_export);
    let maximum: Option<Score> = clear.and_then(|it| it.value.to_string().parse().ok());
    ensure!(
        maximum.is_some(),
        "its maximum of `{}` is not plainly a number up to 10000, with at most two decimals",
        excerpt(written, 40)
    );
    Ok(maximum.filter(|&maximum| maximum > Score::ZERO))
}

/// Picks the one assignment whose title holds `wanted`, or the only assignment if nothing is
/// wanted. Otherwise the error lists the titles to choose from.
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
    // An exact title wins over a partial one, or `Lab 1` could never be chosen beside `Lab 10`.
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
