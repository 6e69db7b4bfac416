//! Words for the gate's answer: why a mark is not ready, and the one thing to do about it.

use super::gate::{Cell, Hold};
use super::row::GradeRow;
use crate::lms::export::Exemption;
use crate::mark::Status;

impl GradeRow {
    /// `None` if the mark is ready, or the site wants none.
    pub fn to_do(&self) -> Option<&'static str> {
        Some(match self.hold()? {
            Hold::AlteredId => {
                "Take a fresh export, and give it to the grader without saving it in a spreadsheet."
            }
            Hold::Unmatched => {
                "On the owner's line of the adjustments, put the work's id or name under `same_as`."
            }
            Hold::OtherWork => {
                "Look at the new work. Clear what no longer holds from its line, and put the new code under `work`."
            }
            Hold::UntiedZero => {
                "Delete the `score` of 0, or confirm it by putting the code under `work`."
            }
            Hold::DaysUnknown => {
                "Give `days_late` in the adjustments, which is 0 for work that was on time."
            }
            Hold::NoScore if self.assessment.status == Status::GraderError => {
                "Mend the cause and grade again, or give a `score`."
            }
            Hold::NoScore => "Give a `score` or a `file` in the adjustments.",
            Hold::NothingToGrade => {
                "If no work is to come, give a `score` of 0. If it came another way, give it as `file`."
            }
            Hold::NoHandPoints => "Give your own points under `add` in the adjustments, if only 0.",
            Hold::PersonsMark => {
                "If the site's mark is right, leave it. If not, clear it there and export again, or add --replace-marks for all."
            }
            Hold::MayBeATeammate => {
                "For a teammate, put the id of whoever handed in under `same_as`. Mark anyone else on the site alone."
            }
            Hold::TeamDisagrees => {
                "One row can set the whole team's mark. Give all its members the same, or enter theirs on the site."
            }
            Hold::Exempt(_) => return None,
        })
    }

    /// For the instructor alone: why the mark is not ready, and then the remarks.
    pub fn notes(&self) -> Vec<String> {
        let earlier = self.student.earlier_files;
        let earlier =
            (earlier > 0).then(|| format!("files of earlier attempts, not graded: {earlier}"));
        self.why_held()
            .into_iter()
            .chain(self.remarks().cloned())
            .chain(earlier)
            .collect()
    }

    /// `None` where the remarks say it.
    fn why_held(&self) -> Option<String> {
        let (code, points) = (self.student.work, self.assessment.sound_points);
        Some(match self.hold()? {
            Hold::OtherWork => format!(
                "the work has changed, and its code is now {code}. About the old: {}",
                self.outdated.join(", ")
            ),
            Hold::UntiedZero => {
                format!("a `score` of 0, on work that earns {points}. Its code is {code}")
            }
            Hold::DaysUnknown if self.student.has_another_file => {
                "the download's work is late, but your `file` may have come at another time".into()
            }
            Hold::DaysUnknown => "late, but the site does not say by how many days".into(),
            Hold::NoScore if self.facts.add_changes_points => {
                "the adjustment's `add` waits for a `score` to add to".into()
            }
            Hold::NoHandPoints => "no points by hand yet".into(),
            Hold::PersonsMark => match self
                .facts
                .site
                .as_ref()
                .map(|site| (site.cell, site.mark))?
            {
                (Cell::Mark(old), new) => format!(
                    "the site has {old}, which no run into this folder offered. This run gives {new}"
                ),
                (_, new) => format!("the site has words in place of a mark. This run gives {new}"),
            },
            Hold::TeamDisagrees => format!(
                "{}, but a teammate's mark differs or is not ready",
                self.score()?
            ),
            Hold::Exempt(Exemption::Excused) => "excused".into(),
            Hold::Exempt(Exemption::NotAssigned) => {
                "not assigned this work, or still anonymous".into()
            }
            Hold::Exempt(Exemption::Locked) => "the mark is locked".into(),
            _ => return None,
        })
    }
}
