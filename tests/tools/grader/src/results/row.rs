//! One student's result: the mark, the final score, and the gate's answer on it.

use super::feedback_text::{FeedbackText, ScoreShown};
use super::final_score::{self, FinalScore};
use super::gate::{self, Decision, Facts, Hold, Site};
use super::history::Memory;
use super::staging::Student;
use super::ties;
use crate::intake::Tables;
use crate::intake::gradebook::Gradebook;
use crate::lateness::Lateness;
use crate::lms::export::Cell;
use crate::mark::{Assessment, Status};
use crate::work_code::WorkCode;
use engine::{Course, Score};
use std::collections::HashMap;

pub struct GradeRow {
    pub student: Student,
    pub assessment: Assessment,
    /// What the tests found, in the coach's words.
    pub failed_steps: String,
    pub lateness: Lateness,
    /// `None` if a person must still give the score.
    pub final_score: Option<FinalScore>,
    pub facts: Facts,
    /// What the adjustments say of other work than the student has now, such as `score=60`.
    pub outdated: Vec<String>,
    /// The student as the last run had them. A run with a stale export does not count.
    pub earlier: Option<Box<Memory>>,
    /// What the next run is to remember of the student.
    pub memory: Memory,
}

impl GradeRow {
    /// `past` is what the last run remembers of this student. [`settle_teams`] has the last word.
    pub fn new(
        student: Student,
        (assessment, failed_steps): (Assessment, String),
        past: Option<Memory>,
        tables: &Tables,
        course: &Course,
    ) -> anyhow::Result<GradeRow> {
        let (member, adjustment) = (&student.member, &student.adjustment);
        let (adjustments, gradebook) = (&tables.adjustments, tables.gradebook.as_ref());
        let lateness = final_score::lateness(member.lateness, adjustment);
        let mut final_score = FinalScore::new(&assessment, lateness, adjustment, course);
        let score = final_score.as_ref().map_or(Score::ZERO, |it| it.score);
        adjustments.refuse_a_mistyped_add(adjustment, score, course.max_score())?;
        // The download's work was late, but the file in its place may have come at another time.
        let pays = final_score.iter().any(FinalScore::pays_for_lateness);
        if pays && student.has_another_file && adjustment.late.is_none() {
            final_score = Err(Hold::DaysUnknown);
        }

        let ties = ties::find(adjustment, student.work, past.as_ref());
        let outdated = ties::about_other_work(&ties, student.work);
        let low_score = adjustment.score.filter(|&it| it < assessment.earned());
        let is_scored_by_hand = adjustment.score.is_some();
        let is_nobodys = tables.roster().is_some() && member.place.is_none();
        let may_have_work = member.may_own_unmatched_work && student.file.is_err();
        let facts = Facts {
            unscored: final_score.as_ref().err().copied(),
            has_nothing_to_grade: student.file.is_err() && !is_scored_by_hand,
            lacks_hand_points: course.hand_points > Score::ZERO
                && adjustment.line_of_add.is_none()
                && !is_scored_by_hand,
            lacks_lateness: course.deducts_for_lateness()
                && lateness == Lateness::Unknown
                && !is_scored_by_hand,
            has_a_line_about_other_work: !outdated.is_empty(),
            has_an_untied_low_score: low_score.is_some_and(|score| !ties::ties_score(&ties, score)),
            // Once a person has given a score, only a site still needs to know whose the work is.
            is_unmatched: ((is_nobodys || may_have_work) && !is_scored_by_hand)
                || (is_nobodys && gradebook.is_some()),
            site: gradebook.map(|gradebook| site_facts(gradebook, &student, score)),
        };
        let final_score = gate::check_scored(&facts).ok().and(final_score.ok());

        let earlier = past.as_ref().map(Memory::before_any_stale_run);
        let is_stale = gradebook.is_some_and(|gradebook| gradebook.is_stale);
        let past = past.unwrap_or_default();
        let score = final_score.as_ref().map(|it| it.score.to_string());
        let memory = Memory {
            identity: member.identity.clone(),
            status: assessment.status.name().into(),
            score: score.unwrap_or_default(),
            source: student.source,
            work: match student.work {
                WorkCode::NONE => past.work.or(Some(WorkCode::NONE)),
                work => Some(work),
            },
            ties: ties::to_remember(ties, past.ties),
            before_stale_runs: earlier.clone().filter(|_| is_stale),
            overriding: None,
        };
        Ok(GradeRow {
            student,
            assessment,
            failed_steps,
            lateness,
            final_score,
            facts,
            outdated,
            earlier,
            memory,
        })
    }

    pub fn title(&self) -> String {
        self.student.member.identity.title()
    }

    pub fn score(&self) -> Option<Score> {
        Some(self.final_score.as_ref()?.score)
    }

    pub fn working(&self) -> Option<&str> {
        self.final_score.as_ref()?.working.as_deref()
    }

    pub fn decision(&self) -> Decision {
        gate::decide(&self.facts)
    }

    pub fn is_sent(&self) -> bool {
        self.decision() == Decision::Send
    }

    /// Whether the score stands, be it sent or not.
    pub fn is_ready(&self) -> bool {
        !matches!(self.decision(), Decision::NotReady(_) | Decision::Exempt(_))
    }

    /// Nothing was found to grade, and the instructor has given no score either.
    pub fn is_absent(&self) -> bool {
        self.assessment.status == Status::NoSubmission && self.facts.has_nothing_to_grade
    }

    /// What an instructor should know of the work, and of whose it is.
    pub fn remarks(&self) -> impl Iterator<Item = &String> {
        let (student, on_the_file) = (&self.student, &self.assessment.remarks);
        let remarks = [&student.member.remarks, on_the_file, &student.remarks];
        remarks.into_iter().flatten()
    }

    /// The mark is ready, but has a remark that no `score` or `file` has answered.
    pub fn is_worth_a_look(&self) -> bool {
        let (member, adjustment) = (&self.student.member, &self.student.adjustment);
        let is_the_only_file = adjustment.file.is_some() && member.handin.is_err();
        let is_answered =
            adjustment.score.is_some() || (is_the_only_file && self.assessment.remarks.is_empty());
        self.is_ready() && !is_answered && self.remarks().next().is_some()
    }

    pub fn feedback(&self) -> FeedbackText<'_> {
        let adjustment = &self.student.adjustment;
        // Once a person has marked it, it no longer matters why no file was found.
        let is_moot = adjustment.score.is_some() && self.student.file.is_err();
        let final_score = self.final_score.as_ref().filter(|_| self.is_ready());
        FeedbackText {
            to: self.title(),
            score: final_score.map_or(ScoreShown::NotYet, ScoreShown::Final),
            reasons: &adjustment.reasons,
            failed_steps: if is_moot { "" } else { &self.failed_steps },
        }
    }
}

/// The teammates are left for [`settle_teams`], which needs every row's other facts.
fn site_facts(gradebook: &Gradebook, student: &Student, score: Score) -> Site {
    let (member, mark) = (&student.member, gradebook.mark_for(score));
    let person = member.place.map(|place| &gradebook.roster.people[place]);
    Site {
        exemption: person.and_then(|person| gradebook.exemption(person)),
        has_altered_id: member.has_an_altered_id,
        mark,
        cell: person.map_or(Cell::Empty, |person| gradebook.compare(person, mark)),
        may_replace: student.may_replace_mark,
        may_be_a_teammate: member.may_be_a_teammate
            && student.file.is_err()
            && gradebook.lms.files_a_team_under_one_member,
        teammates: Vec::new(),
        is_stale: gradebook.is_stale,
    }
}

/// For a site where one row can mark a whole team, adds the teammates' marks to each row's facts.
pub fn settle_teams(rows: &mut [GradeRow]) {
    let mut teams: HashMap<_, Vec<Option<Score>>> = HashMap::new();
    for row in rows.iter() {
        if let (Ok(handin), Some(site)) = (&row.student.member.handin, &row.facts.site) {
            let team = teams.entry(handin.owner.clone()).or_default();
            match row.decision() {
                Decision::Send | Decision::AlreadyOnSite => team.push(Some(site.mark)),
                Decision::Exempt(_) => {}
                _ => team.push(None),
            }
        }
    }
    for row in rows {
        if let (Ok(handin), Some(site)) = (&row.student.member.handin, &mut row.facts.site) {
            site.teammates = teams[&handin.owner].clone();
        }
    }
}
