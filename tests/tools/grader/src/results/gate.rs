//! Decides whether a row's mark is sent, from plain facts. docs/upload.md has the four rules.

use super::final_score::Unscored;
use crate::lms::export::Exemption;
use engine::Score;

#[derive(Debug, Clone, Default)]
pub struct Facts {
    /// Why the final score cannot be worked out, if it cannot.
    pub unscored: Option<Unscored>,
    pub work: Work,
    /// The adjustments have a `score`.
    pub has_score: bool,
    /// They have an `add`, if only of 0.
    pub has_add: bool,
    pub add_changes_points: bool,
    pub course_has_hand_points: bool,
    pub has_a_line_about_other_work: bool,
    /// A `score` of 0 that nothing ties to the work, on a file that earns points.
    pub has_an_untied_zero: bool,
    /// `None` if no upload is being made.
    pub site: Option<Site>,
}

/// What there is to mark.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Work {
    #[default]
    Theirs,
    /// It belongs to nobody on the roster.
    Unmatched,
    /// They handed something in, with no file to grade in it.
    NoFile,
    Nothing,
    /// Nothing in this download, but the site or the last run shows that there has been some.
    Elsewhere,
    /// Nothing under their name, but some unmatched work may be theirs.
    MayBeUnmatched,
}

#[derive(Debug, Clone, Default)]
pub struct Site {
    pub exemption: Option<Exemption>,
    pub has_altered_id: bool,
    /// What would be sent, in the site's points.
    pub mark: Score,
    pub cell: Cell,
    /// The marks that runs into this folder have offered for this student.
    pub offered: Vec<Score>,
    pub replaces_any_mark: bool,
    /// They have no work of their own, and their mark could be given to a team that has.
    pub may_be_a_teammate: bool,
    /// What the other rules would send for each row that this one's mark could be given to, itself too.
    pub teammates: Vec<Option<Score>>,
}

/// What the site holds for a student now.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    Empty,
    ZeroFromBeforeAnyWork,
    Mark(Score),
    Words,
}

/// Why a mark is not sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    AlteredId,
    Unmatched,
    OtherWork,
    UntiedZero,
    DaysUnknown,
    NoScore,
    NothingToGrade,
    NoHandPoints,
    PersonsMark,
    MayBeATeammate,
    TeamDisagrees,
    Exempt(Exemption),
}

/// `Ok` means send.
pub fn decide(facts: &Facts) -> Result<(), Hold> {
    let site = facts.site.as_ref();
    if let Some(exemption) = site.and_then(|site| site.exemption) {
        return Err(Hold::Exempt(exemption));
    }
    unless(
        site.is_some_and(|site| site.has_altered_id),
        Hold::AlteredId,
    )?;
    // Only a site needs to know whose the work is, once a person has given its score.
    let is_settled = facts.has_score && (site.is_none() || facts.work != Work::Unmatched);
    unless(
        matches!(facts.work, Work::Unmatched | Work::MayBeUnmatched) && !is_settled,
        Hold::Unmatched,
    )?;
    unless(
        site.is_some_and(|site| site.may_be_a_teammate),
        Hold::MayBeATeammate,
    )?;
    has_a_score(facts)?;
    is_finished(facts)?;
    let Some(site) = site else { return Ok(()) };
    unless(!is_the_kits_to_replace(site), Hold::PersonsMark)?;
    unless(
        site.teammates
            .iter()
            .any(|theirs| *theirs != Some(site.mark)),
        Hold::TeamDisagrees,
    )
}

/// A row that fails this has no score anywhere, whatever becomes of the upload.
pub fn has_a_score(facts: &Facts) -> Result<(), Hold> {
    unless(facts.has_a_line_about_other_work, Hold::OtherWork)?;
    unless(facts.has_an_untied_zero, Hold::UntiedZero)?;
    unless(
        facts.unscored == Some(Unscored::DaysUnknown),
        Hold::DaysUnknown,
    )?;
    // Their 0 for not being in this download is no mark to add to.
    let adds_to_nothing =
        facts.work == Work::Elsewhere && facts.add_changes_points && !facts.has_score;
    unless(facts.unscored.is_some() || adds_to_nothing, Hold::NoScore)
}

fn is_finished(facts: &Facts) -> Result<(), Hold> {
    let is_marked_by_hand = facts.has_score || facts.add_changes_points;
    unless(
        facts.work != Work::Theirs && !is_marked_by_hand,
        Hold::NothingToGrade,
    )?;
    unless(
        facts.course_has_hand_points && !facts.has_add && !facts.has_score,
        Hold::NoHandPoints,
    )
}

fn is_the_kits_to_replace(site: &Site) -> bool {
    site.replaces_any_mark
        || match site.cell {
            Cell::Empty | Cell::ZeroFromBeforeAnyWork => true,
            Cell::Mark(old) => old == site.mark || site.offered.contains(&old),
            Cell::Words => false,
        }
}

fn unless(applies: bool, hold: Hold) -> Result<(), Hold> {
    if applies { Err(hold) } else { Ok(()) }
}
