//! Tells the instructor why a student's mark is not sent to the course site, and what to do about
//! it.

use super::gate::{Decision, WhyNotReady};
use super::row::GradeRow;
use crate::lms::export::{Cell, Exemption};
use crate::mark::Status;

impl GradeRow {
    /// What the instructor must do to make this student's mark ready. Returns `None` if the mark is
    /// ready, or if the course site wants no mark for the student.
    pub fn to_do(&self) -> Option<&'static str> {
        let Decision::NotReady(why) = self.decision() else {
            return None;
        };
        Some(match why {
            WhyNotReady::AlteredId => {
                "Take a fresh export, and give it to the grader without saving it in a spreadsheet."
            }
            WhyNotReady::Unmatched => {
                "On the owner's line of the adjustments, put the work's id or name under `same_as`."
            }
            WhyNotReady::OtherWork => {
                "Look at the new work. Clear what no longer holds from its line, and put the new code under `work`."
            }
            WhyNotReady::UnconfirmedScore => {
                "Look at the work. Delete the `score`, or confirm it by putting the code under `work`."
            }
            WhyNotReady::DaysUnknown => {
                "Give `days_late` in the adjustments, which is 0 for work that was on time."
            }
            WhyNotReady::NoScore if self.assessment.status == Status::GraderError => {
                "Mend the cause and grade again, or give a `score`."
            }
            WhyNotReady::NoScore => "Give a `score` or a `file` in the adjustments.",
            WhyNotReady::NothingToGrade => {
                "If no work is to come, give a `score` of 0. If it came another way, give it as `file`."
            }
            WhyNotReady::LatenessUnknown => {
                "Give `late` or `days_late` in the adjustments, or let the site tell: Moodle does in a \
                 fresh English worksheet, and Blackboard and Brightspace with the course's `deadline`."
            }
            WhyNotReady::NoHandPoints => {
                "Give your own points under `add` in the adjustments, if only 0."
            }
            WhyNotReady::MayBeATeammate => {
                "For a teammate, put the id of whoever handed in under `same_as`. Mark anyone else on the site alone."
            }
            WhyNotReady::TeamDisagrees => {
                "One row can set the whole team's mark. Give all its members the same, and name all \
                 or none in --replace-marks. Or enter their marks on the site."
            }
        })
    }

    /// The entries of the student's `note` column in `grades.csv`: why the mark is not sent, and
    /// then the remarks. They may name other students, so only the instructor sees them.
    pub fn note_column(&self) -> Vec<String> {
        let mut remarks: Vec<String> = self.why_not_sent().into_iter().collect();
        remarks.extend(self.remarks().cloned());
        if let count @ 1.. = self.student.earlier_files {
            remarks.push(format!("files of earlier attempts, not graded: {count}"));
        }
        remarks
    }

    /// Why the student's mark is not sent. Returns `None` if nothing is wrong, or if the student's
    /// remarks already give the reason.
    fn why_not_sent(&self) -> Option<String> {
        let why = match self.decision() {
            Decision::NotReady(why) => why,
            Decision::Exempt(exemption) => return Some(describe_exemption(exemption).into()),
            Decision::AnotherMarkOnSite => return self.site_and_new_mark(),
            Decision::AlreadyOnSite | Decision::Send | Decision::Ready => return None,
        };
        let (code, adjustment) = (self.student.work, &self.student.adjustment);
        Some(match why {
            WhyNotReady::OtherWork => format!(
                "the work has changed, and its code is now {code}. About the old: {}",
                self.facts.outdated.join(", ")
            ),
            WhyNotReady::UnconfirmedScore => format!(
                "a `score` of {}, on work that earns {}. Its code is {code}",
                adjustment.score?,
                self.assessment.earned()
            ),
            WhyNotReady::DaysUnknown if self.student.has_another_file => {
                "the download's work is late, but your `file` may have come at another time".into()
            }
            WhyNotReady::DaysUnknown => "late, but the site does not say by how many days".into(),
            WhyNotReady::NoScore if adjustment.changes_points() => {
                "the adjustment's `add` waits for a `score`, and will be added to it".into()
            }
            WhyNotReady::LatenessUnknown => "lateness unknown, and not yet taken off".into(),
            WhyNotReady::NoHandPoints => "no points by hand yet".into(),
            WhyNotReady::TeamDisagrees => format!(
                "{}, but a teammate's mark differs, is not ready, or stays as the site has it",
                self.score()?
            ),
            _ => return None,
        })
    }

    /// The course site's mark beside this run's, such as
    /// `70 of 100 on the site, and 80 of 100 now`. Returns `None` unless the site holds a different
    /// mark for the student.
    pub fn site_and_new_mark(&self) -> Option<String> {
        match &self.facts.site.as_ref()?.cell {
            Cell::Other(both) => Some(both.clone()),
            Cell::Empty | Cell::ThisMark => None,
        }
    }

    /// A sentence on how the student's score has changed since the last run. It helps the
    /// instructor to see why the course site holds a different mark.
    pub fn since_the_last_run(&self) -> String {
        let Some(earlier) = &self.earlier else {
            return "No earlier run has this student.".into();
        };
        match earlier.change_to(&self.saved) {
            Some(change) => format!("The score since the last run: {change}."),
            None => "Nothing has changed since the last run.".into(),
        }
    }
}

fn describe_exemption(exemption: Exemption) -> &'static str {
    match exemption {
        Exemption::Excused => "excused",
        Exemption::NotAssigned => "not assigned this work, or still anonymous",
        Exemption::Locked => "the mark is locked",
    }
}
