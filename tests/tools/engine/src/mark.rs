//! What a report earns under a course's rules.

mod course;
mod points;

pub use course::Course;
pub use points::{Points, Score};

use crate::compile::diagnostic::Diagnostic;
use crate::compile::fault::{Fault, Part};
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
    pub fn of(report: &Report, course: &Course) -> Mark {
        let earned = PerStep::from_fn(|step| {
            let points = course.points().of(step);
            if report.verdicts[step].is_right() {
                points
            } else if report.near_misses.contains(&step) {
                points.scaled(course.near_miss_percent, Score::whole(100))
            } else {
                Score::ZERO
            }
        });
        let sound_points: Score = earned.0.into_iter().sum();
        let is_penalised = report
            .faults
            .iter()
            .any(|fault| counts(fault, report, course) && !may_suit_a_later_rust(fault));
        let penalty = match is_penalised {
            true => course.broken_file_penalty.min(sound_points),
            false => Score::ZERO,
        };
        Mark {
            earned,
            penalty,
            score: report.unsure.is_none().then_some(sound_points - penalty),
        }
    }

    pub fn sound_points(&self) -> Score {
        self.earned.0.into_iter().sum()
    }
}

/// A fault that breaks only steps worth nothing costs nothing either.
fn counts(fault: &Fault, report: &Report, course: &Course) -> bool {
    let follows_from_it = |other: &&Fault| other.root().part == fault.root().part;
    let mut steps = report
        .faults
        .iter()
        .filter(follows_from_it)
        .filter_map(|it| it.part.step())
        .peekable();
    steps.peek().is_none() || steps.any(|step| course.points().of(step) > Score::ZERO)
}

/// Such a file may compile on the student's own machine, so the fault draws no penalty.
fn may_suit_a_later_rust(fault: &Fault) -> bool {
    let errors = fault.cause.errors();
    fault.part != Part::Struct
        && !errors.is_empty()
        && errors.iter().all(Diagnostic::is_about_unstable_code)
}
