//! One student's result: the mark, the final score, and whatever a person should look at.

use super::history::{Memory, NO_WORK, Override};
use super::letter::{Letter, Outlook};
use super::reckoning::{self, Reckoning, Unreckoned};
use super::staging::Dossier;
use crate::concern::{Concern, Remedy};
use crate::lateness::Lateness;
use crate::mark::{Assessment, Status};
use engine::{Course, Score};

pub struct GradeRow {
    pub dossier: Dossier,
    pub assessment: Assessment,
    /// What the tests found, in the coach's words.
    pub findings: String,
    pub lateness: Lateness,
    /// `None` if a person must still give the score.
    pub reckoning: Option<Reckoning>,
    /// Those that a person has not yet settled, the most pressing first.
    pub concerns: Vec<Concern>,
    /// For the instructor, settled or not.
    pub notes: Vec<String>,
    /// For the next run.
    pub memory: Memory,
}

impl GradeRow {
    /// `past` is what the last run remembers of this student.
    pub fn settle(
        dossier: Dossier,
        (assessment, findings): (Assessment, String),
        past: Option<&Memory>,
        course: &Course,
    ) -> GradeRow {
        let Dossier {
            member, adjustment, ..
        } = &dossier;
        let lateness = reckoning::lateness(member.lateness, adjustment);
        let reckoning = Reckoning::of(&assessment, lateness, adjustment, course);
        let overriding = overriding(&dossier, past);
        let obstacle = outdated(&dossier, overriding.as_ref(), course)
            .or_else(|| obstacle(&dossier, &reckoning, past));
        let reckoning = reckoning.ok().filter(|_| obstacle.is_none());

        let remedy = match assessment.status {
            Status::GraderError => Remedy::GradeAgain,
            Status::NoSubmission => Remedy::AskTheStudent,
            _ if assessment.score.is_none() => Remedy::GiveAMark,
            _ => Remedy::Review,
        };
        let on_the_work = assessment.notes.iter().chain(&dossier.remarks);
        let mut concerns = Vec::from_iter(obstacle);
        concerns.extend(on_the_work.map(|note| remedy.because(note)));
        concerns.extend_from_slice(&member.concerns);
        concerns.sort_by_key(|concern| concern.remedy);
        let mut notes = Vec::from_iter(concerns.iter().map(|concern| concern.why.clone()));
        if dossier.earlier_files > 0 {
            let count = dossier.earlier_files;
            notes.push(format!("files of earlier attempts, not graded: {count}"));
        }
        // A score settles a row, unless that cannot be uploaded. So does a file, for who was missing.
        let is_given_a_file = adjustment.file.is_some() && member.handin.is_err();
        concerns.retain(|concern| match concern.remedy {
            Remedy::ExportAgain | Remedy::ChangeTheLine | Remedy::GiveDays => true,
            Remedy::Join | Remedy::FindTheTeam | Remedy::AskTheStudent if is_given_a_file => false,
            _ => adjustment.score.is_none(),
        });

        let score = reckoning
            .as_ref()
            .map(|reckoning| reckoning.score.to_string());
        let memory = Memory {
            identity: member.identity.clone(),
            status: assessment.status.name().into(),
            score: score.unwrap_or_default(),
            source: dossier.source,
            work: match (dossier.work, past) {
                (NO_WORK, Some(past)) => past.work.or(past.source),
                (work, _) => Some(work),
            },
            overriding,
        };
        GradeRow {
            dossier,
            assessment,
            findings,
            lateness,
            reckoning,
            concerns,
            notes,
            memory,
        }
    }

    pub fn title(&self) -> String {
        self.dossier.member.identity.title()
    }

    pub fn score(&self) -> Option<Score> {
        self.reckoning.as_ref().map(|reckoning| reckoning.score)
    }

    pub fn working(&self) -> Option<&str> {
        self.reckoning.as_ref()?.working.as_deref()
    }

    /// Nothing was found to grade, and the instructor has given no mark either.
    pub fn is_absent(&self) -> bool {
        self.assessment.status == Status::NoSubmission && !self.dossier.adjustment.gives_a_mark()
    }

    pub fn letter(&self) -> Letter<'_> {
        let Dossier {
            adjustment, file, ..
        } = &self.dossier;
        // Once a person has marked it, it no longer matters why no file was found.
        let is_moot = adjustment.score.is_some() && file.is_err();
        Letter {
            to: self.title(),
            outlook: self
                .reckoning
                .as_ref()
                .map_or(Outlook::Unscored, Outlook::Scored),
            reasons: &adjustment.reasons,
            findings: if is_moot { "" } else { &self.findings },
        }
    }
}

/// A new or changed line is about the work of the last run, which is what its writer had seen.
fn overriding(dossier: &Dossier, past: Option<&Memory>) -> Option<Override> {
    let adjustment = &dossier.adjustment;
    // An extension that is granted before there is any work is about the first that comes.
    let is_seen = |work: &u32| *work != NO_WORK || adjustment.replaces_the_mark();
    let lines = adjustment.overriding_lines.clone();
    let old = past.and_then(|past| past.overriding.clone());
    let still_holds = |old: &Override| old.lines == lines && is_seen(&old.work);
    if lines.is_empty() || old.as_ref().is_some_and(still_holds) {
        return old;
    }
    // Where the work was not recorded, only the graded file can show that it has changed.
    let seen = past.and_then(|past| {
        let has_changed = adjustment.file.is_none() && past.source != dossier.source;
        past.work
            .or(has_changed.then_some(past.source.unwrap_or(NO_WORK)))
    });
    let work = seen.filter(is_seen).unwrap_or(dossier.work);
    Some(Override { lines, work })
}

/// A line that bears on the score waits if it was written for other work.
fn outdated(dossier: &Dossier, overriding: Option<&Override>, course: &Course) -> Option<Concern> {
    let adjustment = &dossier.adjustment;
    let in_force = overriding.filter(|it| it.lines == adjustment.overriding_lines)?;
    let has_new_work = ![in_force.work, NO_WORK].contains(&dossier.work);
    let matters = adjustment.replaces_the_mark() || course.deducts_for_lateness();
    let why = "work was handed in after the adjustments gave this row a score, a file or lateness";
    (has_new_work && matters).then(|| Remedy::ChangeTheLine.because(why))
}

/// What else keeps a row from having a score, besides having no mark.
fn obstacle(
    dossier: &Dossier,
    reckoning: &Result<Reckoning, Unreckoned>,
    past: Option<&Memory>,
) -> Option<Concern> {
    let adjustment = &dossier.adjustment;
    // Their 0 for not being in this download is no mark to add to.
    let has_work_elsewhere = dossier.member.handin.is_err()
        && dossier.file.is_err()
        && (dossier.has_a_mark_on_the_site || past.is_some_and(Memory::has_work));
    let has_no_mark = *reckoning == Err(Unreckoned::NoMark) || has_work_elsewhere;
    let pays = reckoning
        .as_ref()
        .is_ok_and(|it| it.lost_for_lateness > Score::ZERO);
    if *reckoning == Err(Unreckoned::DaysUnknown) {
        Some(Remedy::GiveDays.because("late, but the site does not say by how many days"))
    } else if pays && dossier.has_another_file && adjustment.late.is_none() {
        let why = "the download's file is late, but your `file` may have come at another time";
        Some(Remedy::GiveDays.because(why))
    } else if has_no_mark && adjustment.score.is_none() && adjustment.changes_points() {
        Some(Remedy::GiveAMark.because("the adjustment's `add` waits for a `score` to add to"))
    } else {
        None
    }
}
