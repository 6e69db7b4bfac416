//! The gate: decides from plain facts whether one student's mark goes into the upload for the
//! course site. docs/upload.md lists its five rules.
//!
//! The kit never learns which of its files the instructor uploaded, so it cannot tell whether a
//! mark on the course site is its own or one that the instructor typed. By default it therefore
//! fills empty cells, and changes no mark that is there.
//!
//! # Example
//!
//! ```
//! use engine::Score;
//! use grader::lms::export::Cell;
//! use grader::results::gate::{Decision, RowFacts, SiteFacts, WhyNotReady, decide};
//!
//! // A student's file earns 80, and their cell in the site's gradebook holds `cell`.
//! let student = |cell, may_replace| RowFacts {
//!     site: Some(SiteFacts {
//!         mark: Score::whole(80),
//!         cell,
//!         may_replace,
//!         ..SiteFacts::default()
//!     }),
//!     ..RowFacts::default()
//! };
//!
//! // An empty cell is filled.
//! assert_eq!(decide(&student(Cell::Empty, false)), Decision::Send);
//!
//! // The site has 95, perhaps from an appeal. That stays, unless `--replace-marks` is given.
//! let appealed = Cell::Other("95 of 100 on the site, and 80 of 100 now".into());
//! assert_eq!(decide(&student(appealed.clone(), false)), Decision::AnotherMarkOnSite);
//! assert_eq!(decide(&student(appealed, true)), Decision::Send);
//!
//! // A mark that still lacks the instructor's style points is not sent, even with that flag.
//! let mut unfinished = student(Cell::Empty, true);
//! unfinished.lacks_hand_points = true;
//! assert_eq!(decide(&unfinished), Decision::NotReady(WhyNotReady::NoHandPoints));
//! ```

use crate::lms::export::{Cell, Exemption};
use engine::Score;

/// All that [`decide`] needs to know about one student to say whether their mark is sent to the
/// course site.
#[derive(Debug, Clone, Default)]
pub struct RowFacts {
    /// Why the student's final score cannot be worked out, or `None` if it can.
    pub unscored: Option<WhyNotReady>,
    /// The student has no file to grade, and the instructor's adjustments give them no `score`
    /// either.
    pub has_nothing_to_grade: bool,
    /// The course has points that are given by hand, such as for style, and the instructor's
    /// adjustments give this student neither an `add` nor a `score` yet.
    pub lacks_hand_points: bool,
    /// The course deducts for lateness, and nothing says whether this student's file was late.
    pub lacks_lateness: bool,
    /// The instructor's changes, such as `score=60`, that were made for another version of the
    /// student's work.
    pub outdated: Vec<String>,
    /// The adjustments give a `score` below what the file earns, and nothing shows that the
    /// instructor had seen this file. It may be a 0 from before the work arrived.
    pub has_unconfirmed_score: bool,
    /// This row of results is for work that matches nobody on the roster, or for a student with no
    /// file who may own such work.
    pub is_unmatched: bool,
    /// What the course site's gradebook export says of the student, or `None` if the run has no
    /// export.
    pub site: Option<SiteFacts>,
}

/// What the gradebook export and `--replace-marks` say about one student.
#[derive(Debug, Clone, Default)]
pub struct SiteFacts {
    pub exemption: Option<Exemption>,
    /// A spreadsheet program has changed the student's id in the gradebook export, as from `0012`
    /// to `12`.
    pub has_altered_id: bool,
    /// The mark that would be uploaded, scaled to the maximum of the course site's column.
    pub mark: Score,
    pub cell: Cell,
    /// `--replace-marks` allows this student's mark on the course site to be overwritten.
    pub may_replace: bool,
    /// The student handed in nothing, but may belong to a team that did. Uploading a mark for this
    /// student could then overwrite the whole team's mark.
    pub may_be_a_teammate: bool,
    /// The marks of all who share this student's work, on a course site where one uploaded row
    /// marks a whole team. An entry is `None` if that member's mark is neither sent nor on the site
    /// already.
    pub teammates: Vec<Option<Score>>,
    /// The gradebook export is over an hour old, and older than the last run. Marks may have been
    /// uploaded since, so a cell that is empty in the export may not be empty on the course site.
    pub is_stale: bool,
}

/// Whether one student's mark is sent to the course site, and if not, why. Lists for the instructor
/// are sorted in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decision {
    NotReady(WhyNotReady),
    /// The course site wants no mark for this student, who is excused, for example.
    Exempt(Exemption),
    /// The course site holds a different mark for this student, and that mark is left alone.
    AnotherMarkOnSite,
    AlreadyOnSite,
    Send,
    /// The mark is ready, but the run makes no upload, because it has no gradebook export, or one
    /// that is out of date.
    Ready,
}

/// Why a student's mark cannot be sent yet. The most urgent reason comes first, and the
/// instructor's lists are sorted in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WhyNotReady {
    /// A spreadsheet program has changed the student's id in the gradebook export.
    AlteredId,
    /// The work matches nobody on the roster, or the student may own such unmatched work.
    Unmatched,
    /// An adjustment was written for another version of the student's work.
    OtherWork,
    /// The instructor's `score` is below what the file earns, and may predate the file.
    UnconfirmedScore,
    /// Lateness costs this student points, but how late the graded file was is not known.
    DaysUnknown,
    /// The tests gave no score that can be used, and the instructor's adjustments give none.
    NoScore,
    NothingToGrade,
    /// The course deducts for lateness, and nothing says whether the work was late.
    LatenessUnknown,
    /// The instructor has not yet entered the points that are given by hand, such as for style.
    NoHandPoints,
    /// The student handed in nothing, but may belong to a team that did. Uploading the student's
    /// mark would then overwrite the team's.
    MayBeATeammate,
    /// One uploaded row would mark a whole team, whose members would not all get the same mark.
    TeamDisagrees,
}

pub fn decide(facts: &RowFacts) -> Decision {
    let site = facts.site.as_ref();
    if let Some(exemption) = site.and_then(|site| site.exemption) {
        return Decision::Exempt(exemption);
    }
    if let Err(why) = check_owner(facts).and(check_finished(facts)) {
        return Decision::NotReady(why);
    }
    let Some(site) = site.filter(|site| !site.is_stale) else {
        return Decision::Ready;
    };
    let team_agrees = site.teammates.iter().all(|&mark| mark == Some(site.mark));
    match site.cell {
        Cell::ThisMark if !site.may_replace => Decision::AlreadyOnSite,
        Cell::Other(_) if !site.may_replace => Decision::AnotherMarkOnSite,
        _ if !team_agrees => Decision::NotReady(WhyNotReady::TeamDisagrees),
        _ => Decision::Send,
    }
}

/// Checks that the student has a score at all. If this check fails, no score is shown for them
/// anywhere, not even in `grades.csv`.
pub fn check_scored(facts: &RowFacts) -> Result<(), WhyNotReady> {
    not_ready_if(!facts.outdated.is_empty(), WhyNotReady::OtherWork)?;
    not_ready_if(facts.has_unconfirmed_score, WhyNotReady::UnconfirmedScore)?;
    facts.unscored.map_or(Ok(()), Err)
}

/// Checks that the student's score is complete. A score that fails this check may still change, so
/// it is left out of the upload and out of the class report's chart.
pub fn check_finished(facts: &RowFacts) -> Result<(), WhyNotReady> {
    check_scored(facts)?;
    not_ready_if(facts.has_nothing_to_grade, WhyNotReady::NothingToGrade)?;
    not_ready_if(facts.lacks_lateness, WhyNotReady::LatenessUnknown)?;
    not_ready_if(facts.lacks_hand_points, WhyNotReady::NoHandPoints)
}

/// Checks that an uploaded mark would reach the right student, and nobody else.
fn check_owner(facts: &RowFacts) -> Result<(), WhyNotReady> {
    let site = facts.site.as_ref();
    let has_altered_id = site.is_some_and(|site| site.has_altered_id);
    let may_be_a_teammate = site.is_some_and(|site| site.may_be_a_teammate);
    not_ready_if(has_altered_id, WhyNotReady::AlteredId)?;
    not_ready_if(facts.is_unmatched, WhyNotReady::Unmatched)?;
    not_ready_if(may_be_a_teammate, WhyNotReady::MayBeATeammate)
}

fn not_ready_if(applies: bool, why: WhyNotReady) -> Result<(), WhyNotReady> {
    if applies { Err(why) } else { Ok(()) }
}
