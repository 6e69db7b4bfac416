//! One student's row in the results: the assessment of their file, their final score, and whether
//! their mark is sent.

use super::adjusted_work;
use super::feedback_text::{FeedbackText, ScoreShown};
use super::final_score::FinalScore;
use super::gate::{self, Decision, RowFacts};
use super::history::SavedStudent;
use super::row_facts;
use super::staging::Student;
use crate::intake::Tables;
use crate::mark::{Assessment, Status};
use crate::work_code::WorkCode;
use engine::{Course, Score};

pub struct GradeRow {
    pub student: Student,
    pub assessment: Assessment,
    /// The feedback on the student's file: what the tests found, in the coach's words.
    pub test_feedback: String,
    /// The score after lateness and adjustments, or `None` if the instructor must act before the
    /// student has one.
    pub final_score: Option<FinalScore>,
    pub facts: RowFacts,
    /// What the last run saved about the student, for telling what has changed since. Runs with an
    /// outdated gradebook export are skipped, because they made no upload.
    pub earlier: Option<Box<SavedStudent>>,
    /// What this run saves about the student in `.grader.json`, for the next run to compare with.
    pub saved: SavedStudent,
}

impl GradeRow {
    /// Works out a student's final score, and the facts that decide whether it is sent to the
    /// course site. `previous` is what the last run saved about this student. Fails if an `add` in
    /// the instructor's adjustments looks mistyped.
    pub fn new(
        student: Student,
        (assessment, test_feedback): (Assessment, String),
        previous: Option<SavedStudent>,
        tables: &Tables,
        course: &Course,
    ) -> anyhow::Result<GradeRow> {
        let (member, adjustment) = (&student.member, &student.adjustment);
        let scored = FinalScore::new(&assessment, student.lateness(), adjustment, course);
        let score = scored.as_ref().map_or(Score::ZERO, |it| it.score);
        let adjustments = &tables.adjustments;
        adjustments.refuse_a_mistyped_add(adjustment, score, course.max_score())?;

        let earlier = previous.as_ref().map(SavedStudent::before_any_stale_run);
        let previous = previous.unwrap_or_default();
        let adjusted =
            adjusted_work::find(adjustment, &previous.adjusted, previous.work, student.work);
        let facts = row_facts::gather(&student, &assessment, &scored, &adjusted, tables, course);
        let has_a_score = gate::check_scored(&facts).is_ok();
        let final_score = scored.ok().filter(|_| has_a_score);

        let is_stale = tables.gradebook.as_ref().is_some_and(|it| it.is_stale);
        let score = final_score.as_ref().map(|it| it.score.to_string());
        let saved = SavedStudent {
            identity: member.identity.clone(),
            status: assessment.status.name().into(),
            score: score.unwrap_or_default(),
            checksum: student.checksum,
            work: match student.work {
                WorkCode::NONE => previous.work.or(Some(WorkCode::NONE)),
                work => Some(work),
            },
            adjusted: adjusted_work::to_save(adjusted, previous.adjusted),
            before_stale_runs: earlier.clone().filter(|_| is_stale),
            overriding: None,
        };
        Ok(GradeRow {
            student,
            assessment,
            test_feedback,
            final_score,
            facts,
            earlier,
            saved,
        })
    }

    pub fn title(&self) -> String {
        self.student.member.identity.title()
    }

    pub fn score(&self) -> Option<Score> {
        Some(self.final_score.as_ref()?.score)
    }

    /// How the score was worked out, such as `95 from the tests, less 10 for being late`. Returns
    /// `None` if there is no score, or if it is simply what the tests gave.
    pub fn breakdown(&self) -> Option<&str> {
        self.final_score.as_ref()?.breakdown.as_deref()
    }

    pub fn decision(&self) -> Decision {
        gate::decide(&self.facts)
    }

    pub fn is_sent(&self) -> bool {
        self.decision() == Decision::Send
    }

    /// Whether the student's score is final, whether or not this run uploads it. It is false for a
    /// student who is to get no mark, such as one who is excused.
    pub fn is_ready(&self) -> bool {
        !matches!(self.decision(), Decision::NotReady(_) | Decision::Exempt(_))
    }

    /// Whether the student has nothing to grade, and the instructor has given no score either.
    pub fn is_absent(&self) -> bool {
        self.assessment.status == Status::NoSubmission && self.facts.has_nothing_to_grade
    }

    /// All the remarks for the instructor about this student: on how the work was matched to them,
    /// on the graded file, and on their other files.
    pub fn remarks(&self) -> impl Iterator<Item = &String> {
        let (student, on_the_file) = (&self.student, &self.assessment.remarks);
        let remarks = [&student.member.remarks, on_the_file, &student.remarks];
        remarks.into_iter().flatten()
    }

    /// Whether the mark is ready but has a remark that the instructor should read. A remark counts
    /// as dealt with once the adjustments give a `score`, or supply the missing `file`.
    pub fn is_worth_a_look(&self) -> bool {
        let (member, adjustment) = (&self.student.member, &self.student.adjustment);
        let is_the_only_file = adjustment.file.is_some() && member.handin.is_err();
        let is_answered =
            adjustment.score.is_some() || (is_the_only_file && self.assessment.remarks.is_empty());
        self.is_ready() && !is_answered && self.remarks().next().is_some()
    }

    pub fn feedback(&self) -> FeedbackText<'_> {
        let adjustment = &self.student.adjustment;
        // A student with no file, once scored by the instructor, is not told to hand one in.
        let is_settled = adjustment.score.is_some() && self.student.file.is_err();
        let final_score = self.final_score.as_ref().filter(|_| self.is_ready());
        FeedbackText {
            to: self.title(),
            score: final_score.map_or(ScoreShown::NotYet, ScoreShown::Final),
            reasons: &adjustment.reasons,
            test_feedback: if is_settled { "" } else { &self.test_feedback },
        }
    }
}
