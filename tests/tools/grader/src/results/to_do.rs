//! Words for the gate's answer: why a mark is not sent, and the one thing to do about it.

use super::gate::{Decision, Hold};
use super::row::GradeRow;
use crate::lms::export::{Cell, Exemption};
use crate::mark::Status;

impl GradeRow {
    /// `None` if the mark is ready, or the site wants none.
    pub fn to_do(&self) -> Option<&'static str> {
        let Decision::NotReady(hold) = self.decision() else {
            return None;
        };
        Some(match hold {
            Hold::AlteredId => {
                "Take a fresh export, and give it to the grader without saving it in a spreadsheet."
            }
            Hold::Unmatched => {
                "On the owner's line of the adjustments, put the work's id or name under `same_as`."
            }
            Hold::OtherWork => {
                "Look at the new work. Clear what no longer holds from its line, and put the new code under `work`."
            }
            Hold::UntiedLowScore => {
                "Look at the work. Delete the `score`, or confirm it by putting the code under `work`."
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
            Hold::LatenessUnknown => {
                "Give `late` or `days_late` in the adjustments, or let the site tell: Moodle does in a \
                 fresh English worksheet, and Blackboard and Brightspace with the course's `deadline`."
            }
            Hold::NoHandPoints => "Give your own points under `add` in the adjustments, if only 0.",
            Hold::MayBeATeammate => {
                "For a teammate, put the id of whoever handed in under `same_as`. Mark anyone else on the site alone."
            }
            Hold::TeamDisagrees => {
                "One row can set the whole team's mark. Give all its members the same, and name all \
                 or none in --replace-marks. Or enter their marks on the site."
            }
        })
    }

    /// For the instructor alone: why the mark is not sent, and then the remarks.
    pub fn note_column(&self) -> Vec<String> {
        let mut remarks: Vec<String> = self.why_not_sent().into_iter().collect();
        remarks.extend(self.remarks().cloned());
        if let count @ 1.. = self.student.earlier_files {
            remarks.push(format!("files of earlier attempts, not graded: {count}"));
        }
        remarks
    }

    /// `None` where the remarks say it, or nothing needs saying.
    fn why_not_sent(&self) -> Option<String> {
        let hold = match self.decision() {
            Decision::NotReady(hold) => hold,
            Decision::Exempt(exemption) => return Some(in_words(exemption).into()),
            Decision::AnotherMarkOnSite => return self.both_marks(),
            Decision::AlreadyOnSite | Decision::Send | Decision::Ready => return None,
        };
        let (code, adjustment) = (self.student.work, &self.student.adjustment);
        Some(match hold {
            Hold::OtherWork => format!(
                "the work has changed, and its code is now {code}. About the old: {}",
                self.outdated.join(", ")
            ),
            Hold::UntiedLowScore => format!(
                "a `score` of {}, on work that earns {}. Its code is {code}",
                adjustment.score?,
                self.assessment.earned()
            ),
            Hold::DaysUnknown if self.student.has_another_file => {
                "the download's work is late, but your `file` may have come at another time".into()
            }
            Hold::DaysUnknown => "late, but the site does not say by how many days".into(),
            Hold::NoScore if adjustment.changes_points() => {
                "the adjustment's `add` waits for a `score`, and will be added to it".into()
            }
            Hold::LatenessUnknown => "lateness unknown, and not yet taken off".into(),
            Hold::NoHandPoints => "no points by hand yet".into(),
            Hold::TeamDisagrees => format!(
                "{}, but a teammate's mark differs, is not ready, or stays as the site has it",
                self.score()?
            ),
            _ => return None,
        })
    }

    /// Such as `70 of 100 on the site, and 80 of 100 now`. `None` if the site has no other mark.
    pub fn both_marks(&self) -> Option<String> {
        match &self.facts.site.as_ref()?.cell {
            Cell::Other(both) => Some(both.clone()),
            Cell::Empty | Cell::ThisMark => None,
        }
    }

    /// What has changed since the last run, which hints at why the site has another mark.
    pub fn since_the_last_run(&self) -> String {
        let Some(earlier) = &self.earlier else {
            return "No earlier run has this student.".into();
        };
        match earlier.change_to(&self.memory) {
            Some(change) => format!("The score since the last run: {change}."),
            None => "Nothing has changed since the last run.".into(),
        }
    }
}

fn in_words(exemption: Exemption) -> &'static str {
    match exemption {
        Exemption::Excused => "excused",
        Exemption::NotAssigned => "not assigned this work, or still anonymous",
        Exemption::Locked => "the mark is locked",
    }
}
