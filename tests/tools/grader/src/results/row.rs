//! One student's result: the mark, the final score, and the gate's answer on it.

use super::feedback_text::{FeedbackText, ScoreShown};
use super::final_score::{self, FinalScore, Unscored};
use super::gate::{self, Cell, Facts, Hold, Site, Work};
use super::history::{Memory, Tie};
use super::staging::Student;
use super::ties;
use crate::intake::Tables;
use crate::lateness::Lateness;
use crate::lms::export::number;
use crate::mark::{Assessment, Status};
use crate::work_code::WorkCode;
use anyhow::anyhow;
use engine::{Course, Score};
use std::collections::HashMap;

pub struct GradeRow {
    pub student: Student,
    pub assessment: Assessment,
    /// What the tests found, in the coach's words.
    pub findings: String,
    pub lateness: Lateness,
    /// `None` if a person must still give the score.
    pub final_score: Option<FinalScore>,
    pub facts: Facts,
    /// What the adjustments say of other work than they have now, such as `score=60`.
    pub outdated: Vec<String>,
    /// For the next run.
    pub memory: Memory,
}

impl GradeRow {
    /// `past` is what the last run remembers of this student. [`settle_teams`] has the last word.
    pub fn new(
        student: Student,
        (assessment, findings): (Assessment, String),
        past: Option<&Memory>,
        tables: &Tables,
        course: &Course,
    ) -> anyhow::Result<GradeRow> {
        let (member, adjustment) = (&student.member, &student.adjustment);
        let lateness = final_score::lateness(member.lateness, adjustment);
        let final_score = FinalScore::new(&assessment, lateness, adjustment, course);
        let score = final_score.as_ref().map_or(Score::ZERO, |it| it.score);
        refuse_a_mistyped_add(&student, score, tables, course)?;
        // The download's work was late, but the file given in its place may have come at another time.
        let pays = final_score
            .as_ref()
            .is_ok_and(|it| it.lost_for_lateness > Score::ZERO);
        let final_score = match pays && student.has_another_file && adjustment.late.is_none() {
            true => Err(Unscored::DaysUnknown),
            false => final_score,
        };

        let ties = ties::of(adjustment, student.work, past);
        let outdated = ties
            .iter()
            .filter(|tie| student.work != WorkCode::NONE && tie.work != student.work);
        let outdated = Vec::from_iter(outdated.map(|tie| tie.words.clone()));
        let site = site_facts(&student, score, past, tables, course);
        let earns_points = assessment.sound_points > Score::ZERO;
        let facts = Facts {
            unscored: final_score.as_ref().err().copied(),
            work: work_of(&student, past, site.as_ref(), tables),
            has_score: adjustment.score.is_some(),
            has_add: adjustment.line_of_add.is_some(),
            add_changes_points: adjustment.changes_points(),
            course_has_hand_points: course.hand_points > Score::ZERO,
            has_a_line_about_other_work: !outdated.is_empty(),
            has_an_untied_zero: earns_points
                && ties
                    .iter()
                    .any(|tie| tie.words == "score=0" && !tie.was_seen),
            site,
        };
        let final_score = final_score
            .ok()
            .filter(|_| gate::has_a_score(&facts).is_ok());
        let score = final_score.as_ref().map(|it| it.score);
        let memory = memory_of(&student, assessment.status, score, &facts, ties, past);
        Ok(GradeRow {
            student,
            assessment,
            findings,
            lateness,
            final_score,
            facts,
            outdated,
            memory,
        })
    }

    pub fn title(&self) -> String {
        self.student.member.identity.title()
    }

    pub fn score(&self) -> Option<Score> {
        self.final_score
            .as_ref()
            .map(|final_score| final_score.score)
    }

    /// Why the mark is not sent, unless it is.
    pub fn hold(&self) -> Option<Hold> {
        gate::decide(&self.facts).err()
    }

    /// In the site's points.
    pub fn mark_sent(&self) -> Option<Score> {
        self.hold()
            .is_none()
            .then_some(self.facts.site.as_ref()?.mark)
    }

    pub fn working(&self) -> Option<&str> {
        self.final_score.as_ref()?.working.as_deref()
    }

    /// Nothing was found to grade, and the instructor has given no mark either.
    pub fn is_absent(&self) -> bool {
        self.assessment.status == Status::NoSubmission && !self.student.adjustment.gives_a_mark()
    }

    /// What an instructor should know of the work, and of whose it is.
    pub fn remarks(&self) -> impl Iterator<Item = &String> {
        let Student {
            member, remarks, ..
        } = &self.student;
        member
            .notes
            .iter()
            .chain(&self.assessment.notes)
            .chain(remarks)
    }

    /// The mark is ready, but has a remark that no `score` or `file` has answered.
    pub fn is_worth_a_look(&self) -> bool {
        let Student {
            member, adjustment, ..
        } = &self.student;
        let is_answered = adjustment.score.is_some()
            || adjustment.file.is_some()
                && member.handin.is_err()
                && self.assessment.notes.is_empty();
        self.hold().is_none() && !is_answered && self.remarks().next().is_some()
    }

    pub fn feedback(&self) -> FeedbackText<'_> {
        let Student {
            adjustment, file, ..
        } = &self.student;
        // Once a person has marked it, it no longer matters why no file was found.
        let is_moot = adjustment.score.is_some() && file.is_err();
        let final_score = self.final_score.as_ref().filter(|_| self.hold().is_none());
        FeedbackText {
            to: self.title(),
            score: final_score.map_or(ScoreShown::NotYet, ScoreShown::Final),
            reasons: &adjustment.reasons,
            findings: if is_moot { "" } else { &self.findings },
        }
    }
}

/// Adds each teammate's mark to a row's facts, and remembers what is offered.
pub fn settle_teams(rows: &mut [GradeRow], tables: &Tables) {
    let marks_whole_teams = tables
        .gradebook
        .as_ref()
        .is_some_and(|it| it.lms.files_a_team_under_one_member);
    let team_of = |row: &GradeRow| match &row.student.member.handin {
        Ok(handin) if marks_whole_teams => Some(handin.owner.clone()),
        _ => None,
    };
    let mut teams: HashMap<_, Vec<Option<Score>>> = HashMap::new();
    for row in rows
        .iter()
        .filter(|row| !matches!(row.hold(), Some(Hold::Exempt(_))))
    {
        teams.entry(team_of(row)).or_default().push(row.mark_sent());
    }
    teams.remove(&None);
    for row in rows {
        let teammates = teams.get(&team_of(row)).cloned();
        if let Some(site) = &mut row.facts.site {
            site.teammates = teammates.unwrap_or_default();
        }
        let sent = row.mark_sent().map(|mark| mark.to_string());
        let offered = row.memory.offered.get_or_insert_default();
        offered.extend(sent.filter(|mark| !offered.contains(mark)));
    }
}

fn memory_of(
    student: &Student,
    status: Status,
    score: Option<Score>,
    facts: &Facts,
    ties: Vec<Tie>,
    past: Option<&Memory>,
) -> Memory {
    let past = past.cloned().unwrap_or_default();
    Memory {
        identity: student.member.identity.clone(),
        status: status.name().into(),
        score: score.map(|score| score.to_string()).unwrap_or_default(),
        source: student.source,
        work: match student.work {
            WorkCode::NONE => past.work.or(Some(WorkCode::NONE)),
            work => Some(work),
        },
        ties: ties::to_remember(ties, past.ties),
        offered: past.offered,
        has_a_zero_from_before_any_work: match &facts.site {
            Some(site) => site.cell == Cell::ZeroFromBeforeAnyWork,
            None => past.has_a_zero_from_before_any_work,
        },
        overriding: None,
    }
}

/// Bonus points may pass the maximum, but by more than a tenth they are a slip of the finger.
fn refuse_a_mistyped_add(
    student: &Student,
    score: Score,
    tables: &Tables,
    course: &Course,
) -> anyhow::Result<()> {
    let (adjustment, total) = (&student.adjustment, course.max_score());
    let is_too_high = score > total.scaled(Score::whole(11), Score::whole(10));
    match adjustment
        .line_of_add
        .filter(|_| is_too_high && adjustment.added > adjustment.deducted)
    {
        Some(line) => {
            let fault = anyhow!(
                "`add` makes the score {score}, which is more than a tenth past the maximum of {total}"
            );
            Err(tables.adjustments.refusal(&[(line, fault)]))
        }
        None => Ok(()),
    }
}

fn work_of(student: &Student, past: Option<&Memory>, site: Option<&Site>, tables: &Tables) -> Work {
    let member = &student.member;
    let has_had_work =
        past.is_some_and(Memory::has_work) || site.is_some_and(|it| it.cell != Cell::Empty);
    match (&student.file, &member.handin) {
        _ if tables.roster().is_some() && member.place.is_none() => Work::Unmatched,
        (Ok(_), _) => Work::Theirs,
        (_, Ok(_)) => Work::NoFile,
        _ if member.may_own_unmatched_work => Work::MayBeUnmatched,
        _ if has_had_work => Work::Elsewhere,
        _ => Work::Nothing,
    }
}

fn site_facts(
    student: &Student,
    score: Score,
    past: Option<&Memory>,
    tables: &Tables,
    course: &Course,
) -> Option<Site> {
    let (gradebook, member) = (tables.gradebook.as_ref()?, &student.member);
    let person = member.place.map(|place| &gradebook.roster.people[place]);
    let had_no_work = past.map_or(student.work == WorkCode::NONE, |past| {
        !past.has_work() || past.has_a_zero_from_before_any_work
    });
    let offered = past
        .into_iter()
        .flat_map(|past| past.offered.iter().flatten());
    Some(Site {
        exemption: person.and_then(|person| gradebook.exemption(person)),
        has_altered_id: member.has_an_altered_id,
        mark: gradebook.mark_for(score, course.max_score()),
        cell: match person
            .and_then(|person| gradebook.existing_mark(person))
            .map(number)
        {
            None => Cell::Empty,
            Some(Some(Score::ZERO)) if had_no_work => Cell::ZeroFromBeforeAnyWork,
            Some(mark) => mark.map_or(Cell::Words, Cell::Mark),
        },
        offered: offered.filter_map(|mark| mark.parse().ok()).collect(),
        replaces_any_mark: tables.replaces_marks,
        may_be_a_teammate: member.may_be_a_teammate
            && student.file.is_err()
            && gradebook.lms.files_a_team_under_one_member,
        teammates: Vec::new(),
    })
}
