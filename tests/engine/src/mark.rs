//! What a report earns under a course's rules.

mod course;
mod points;

pub use course::Course;
pub use points::{Points, Score};

use crate::compile::fault::Soundness;
use crate::report::Report;
use common::PerStep;

/// A file's mark, before lateness and an instructor's adjustments.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    /// What each step earns, even in a broken file.
    pub earned: PerStep<Score>,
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
        let mark = Mark {
            earned,
            score: None,
        };
        let score = match (report.soundness, course.broken_file_penalty) {
            (Soundness::Sound, _) => Some(mark.sound_points()),
            (_, Some(penalty)) => Some(mark.sound_points() - penalty),
            (Soundness::CompileError, None) => Some(Score::ZERO),
            (Soundness::InterfaceChanged, None) => None,
        };
        Mark { score, ..mark }
    }

    pub fn sound_points(&self) -> Score {
        self.earned.0.into_iter().sum()
    }
}
