//! Works out the points that a student's judged file earns under a course's rules.

mod course;
mod points;

pub use course::Course;
pub use points::{Points, Score};

use crate::compile::broken_part::{BrokenPart, Part};
use crate::compile::diagnostic::Diagnostic;
use crate::report::Report;
use common::PerStep;

/// The points that one file earns, before any late penalty or adjustment by an instructor.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    /// The points that each step earns, before any penalty for a file that does not compile or has
    /// a changed header or struct.
    pub earned: PerStep<Score>,
    /// The points taken off the steps' total because the file does not compile, or has a changed
    /// method header or struct.
    pub penalty: Score,
    /// The file's score, or `None` if the kit cannot judge the file and a person must give the
    /// score.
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
            draws_the_penalty(broken_part, report, course) && !may_suit_a_later_rust(broken_part)
        });
        let penalty = if is_penalised {
            course.broken_file_penalty.min(points_before_penalty)
        } else {
            Score::ZERO
        };
        let is_sure = report.unsure.is_none();
        Mark {
            earned,
            penalty,
            score: is_sure.then_some(points_before_penalty - penalty),
        }
    }

    pub fn points_before_penalty(&self) -> Score {
        self.earned.0.into_iter().sum()
    }
}

/// Whether an item that does not compile, or has been changed, can cost the course's
/// `broken_file_penalty`. It cannot if it stops some steps from running and all of those are worth
/// 0 points.
fn draws_the_penalty(broken_part: &BrokenPart, report: &Report, course: &Course) -> bool {
    let follows_from_it = |other: &&BrokenPart| other.root().part == broken_part.root().part;
    let mut steps = report
        .broken_parts
        .iter()
        .filter(follows_from_it)
        .filter_map(|it| it.part.step())
        .peekable();
    steps.peek().is_none() || steps.any(|step| course.points().for_step(step) > Score::ZERO)
}

/// Whether all the compile errors in one item of a student's file are about unstable features. The
/// item may compile on the student's later Rust, so it costs no penalty. The puzzle's struct never
/// gets this allowance.
fn may_suit_a_later_rust(broken_part: &BrokenPart) -> bool {
    let errors = broken_part.why.errors();
    broken_part.part != Part::Struct
        && !errors.is_empty()
        && errors.iter().all(Diagnostic::is_about_unstable_code)
}
