//! What a report earns under a course's rules.

mod course;
mod points;

pub use course::Course;
pub use points::{Points, Score};

use crate::compile::broken_part::{BrokenPart, Part};
use crate::compile::diagnostic::Diagnostic;
use crate::report::Report;
use common::PerStep;

/// A file's mark, before lateness and an instructor's adjustments.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    /// What each step earns, even in a broken file.
    pub earned: PerStep<Score>,
    /// What came off the sound points because the file is broken.
    pub penalty: Score,
    /// `None` if only a person can give it.
    pub score: Option<Score>,
}

impl Mark {
    pub fn new(report: &Report, course: &Course) -> Mark {
        let earned = PerStep::from_fn(|step| {
            let points = course.points().for_step(step);
            if report.verdicts[step].is_right() {
                points
            } else if report.near_misses.contains(&step) {
                points.scaled(course.near_miss_percent, Score::whole(100))
            } else {
                Score::ZERO
            }
        });
        let points_before_penalty: Score = earned.0.into_iter().sum();
        let is_penalised = report.broken_parts.iter().any(|broken_part| {
            counts(broken_part, report, course) && !may_suit_a_later_rust(broken_part)
        });
        let penalty = match is_penalised {
            true => course.broken_file_penalty.min(points_before_penalty),
            false => Score::ZERO,
        };
        Mark {
            earned,
            penalty,
            score: report
                .unsure
                .is_none()
                .then_some(points_before_penalty - penalty),
        }
    }

    pub fn points_before_penalty(&self) -> Score {
        self.earned.0.into_iter().sum()
    }
}

/// A fault that breaks only steps worth nothing costs nothing either.
fn counts(broken_part: &BrokenPart, report: &Report, course: &Course) -> bool {
    let follows_from_it = |other: &&BrokenPart| other.root().part == broken_part.root().part;
    let mut steps = report
        .broken_parts
        .iter()
        .filter(follows_from_it)
        .filter_map(|it| it.part.step())
        .peekable();
    steps.peek().is_none() || steps.any(|step| course.points().for_step(step) > Score::ZERO)
}

/// Such a file may compile on the student's own machine, so the fault draws no penalty.
fn may_suit_a_later_rust(broken_part: &BrokenPart) -> bool {
    let errors = broken_part.why.errors();
    broken_part.part != Part::Struct
        && !errors.is_empty()
        && errors.iter().all(Diagnostic::is_about_unstable_code)
}
