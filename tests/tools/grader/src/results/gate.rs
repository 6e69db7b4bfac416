//! Decides whether a row's mark is sent, from plain facts. docs/upload.md has the five rules.
//!
//! The kit never learns which of its files were uploaded, so it cannot tell who entered a mark on
//! the site. By default it therefore fills empty cells, and changes no mark that is there.

use crate::lms::export::{Cell, Exemption};
use engine::Score;

#[derive(Debug, Clone, Default)]
pub struct Facts {
    /// Why the final score cannot be worked out, if it cannot.
    pub unscored: Option<Hold>,
    /// Neither a file nor a `score` in the adjustments gives the row a mark.
    pub has_nothing_to_grade: bool,
    pub lacks_hand_points: bool,
    /// Lateness would cost points, and nothing says whether the file was late.
    pub lacks_lateness: bool,
    pub has_a_line_about_other_work: bool,
    /// A `score` is below what the file earns, and nothing ties it to this work.
    pub has_an_untied_low_score: bool,
    /// The row's work has no owner, or its student may own such work, and that still matters.
    pub is_unmatched: bool,
    /// `None` if the run has no export.
    pub site: Option<Site>,
}

/// What the export and the flags say of one row.
#[derive(Debug, Clone, Default)]
pub struct Site {
    pub exemption: Option<Exemption>,
    pub has_altered_id: bool,
    /// What would be sent, in the site's points.
    pub mark: Score,
    pub cell: Cell,
    /// `--replace-marks` covers this student.
    pub may_replace: bool,
    /// The student has no work, and their mark could be given to a team that has.
    pub may_be_a_teammate: bool,
    /// Each row that this one's mark could be given to: its own mark, if the site is to hold that.
    pub teammates: Vec<Option<Score>>,
    /// An upload may have followed the export, so its empty cells prove nothing.
    pub is_stale: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decision {
    NotReady(Hold),
    /// The site wants no mark for this student.
    Exempt(Exemption),
    AnotherMarkOnSite,
    AlreadyOnSite,
    Send,
    /// The mark is ready, but the run has no fresh export, and so makes no upload.
    Ready,
}

/// Why a mark is not ready. The most pressing comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    AlteredId,
    Unmatched,
    OtherWork,
    UntiedLowScore,
    DaysUnknown,
    NoScore,
    NothingToGrade,
    LatenessUnknown,
    NoHandPoints,
    MayBeATeammate,
    TeamDisagrees,
}

pub fn decide(facts: &Facts) -> Decision {
    let site = facts.site.as_ref();
    if let Some(exemption) = site.and_then(|site| site.exemption) {
        return Decision::Exempt(exemption);
    }
    if let Err(hold) = check_owner(facts).and(check_finished(facts)) {
        return Decision::NotReady(hold);
    }
    let Some(site) = site.filter(|site| !site.is_stale) else {
        return Decision::Ready;
    };
    let team_agrees = site.teammates.iter().all(|&mark| mark == Some(site.mark));
    match site.cell {
        Cell::ThisMark if !site.may_replace => Decision::AlreadyOnSite,
        Cell::Other(_) if !site.may_replace => Decision::AnotherMarkOnSite,
        _ if !team_agrees => Decision::NotReady(Hold::TeamDisagrees),
        _ => Decision::Send,
    }
}

/// A row that fails this has no score anywhere, whatever becomes of the upload.
pub fn check_scored(facts: &Facts) -> Result<(), Hold> {
    hold_if(facts.has_a_line_about_other_work, Hold::OtherWork)?;
    hold_if(facts.has_an_untied_low_score, Hold::UntiedLowScore)?;
    facts.unscored.map_or(Ok(()), Err)
}

/// A score that fails this may still change, so it is neither sent nor charted.
pub fn check_finished(facts: &Facts) -> Result<(), Hold> {
    check_scored(facts)?;
    hold_if(facts.has_nothing_to_grade, Hold::NothingToGrade)?;
    hold_if(facts.lacks_lateness, Hold::LatenessUnknown)?;
    hold_if(facts.lacks_hand_points, Hold::NoHandPoints)
}

/// A mark that fails this could reach somebody else.
fn check_owner(facts: &Facts) -> Result<(), Hold> {
    let site = facts.site.clone().unwrap_or_default();
    hold_if(site.has_altered_id, Hold::AlteredId)?;
    hold_if(facts.is_unmatched, Hold::Unmatched)?;
    hold_if(site.may_be_a_teammate, Hold::MayBeATeammate)
}

fn hold_if(applies: bool, hold: Hold) -> Result<(), Hold> {
    if applies { Err(hold) } else { Ok(()) }
}
