//! Tracks which version of a student's work each statement in the instructor's adjustments was made
//! for.
//!
//! A statement is one filled cell, such as `score=60`. If the student hands in new work after the
//! instructor wrote that, the 60 must not be given to the new work unseen. So each run saves a
//! checksum of the work that each statement was made for, and the next run compares it with the
//! work that it is given.

use crate::intake::adjustments::adjustment::{Adjustment, Statement};
use crate::work_code::WorkCode;
use engine::Score;
use serde::{Deserialize, Serialize};

/// One filled cell of the instructor's adjustments, such as `score=60`, and the version of the
/// student's work that it was made for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AdjustedWork {
    /// The cell that the instructor filled in, as its column and value, such as `score=60`.
    #[serde(rename = "words")]
    pub statement: String,
    pub work: WorkCode,
    /// Whether the instructor is known to have seen the student's work before filling in this cell
    /// of the adjustments. This is false if the cell and the work first appeared in the same run.
    pub was_seen: bool,
}

/// Finds the version of the student's work that each statement of `adjustment` (a filled cell, such
/// as `score=60`) was made for. The first of these that exists is taken:
///
/// 1. the code in the `work` column of the statement's line;
/// 2. the work that `saved`, from earlier runs, has for the same statement;
/// 3. `last_work`, which the student had in the last run;
/// 4. `current_work`, which is in this run's download.
pub fn find(
    adjustment: &Adjustment,
    saved: &[AdjustedWork],
    last_work: Option<WorkCode>,
    current_work: WorkCode,
) -> Vec<AdjustedWork> {
    let find_one = |statement: &Statement| {
        let saved = saved.iter().find(|old| old.statement == statement.words);
        let seen = |work| (work, true);
        let candidates = [
            statement.work.map(seen),
            saved.map(|old| (old.work, old.was_seen)),
            last_work.map(seen),
        ];
        // An extension, or an adjustment for a teammate, is often written before the student has
        // any work. Such a change applies to the first work that arrives.
        let may_precede_work =
            !statement.is_a_mark || (adjustment.is_joined && adjustment.score.is_none());
        let mut candidates = candidates.into_iter().flatten();
        let known = candidates.find(|(work, _)| *work != WorkCode::NONE || !may_precede_work);
        let (work, was_seen) = known.unwrap_or((current_work, false));
        AdjustedWork {
            statement: statement.words.clone(),
            work,
            was_seen,
        }
    };
    adjustment.statements.iter().map(find_one).collect()
}

/// The instructor's changes, such as `score=60`, that were made for another version of the
/// student's work than `current_work`. If this run has no work for the student, none is outdated.
pub fn outdated_statements(adjusted: &[AdjustedWork], current_work: WorkCode) -> Vec<String> {
    let is_outdated = |work| current_work != WorkCode::NONE && work != current_work;
    let outdated = adjusted.iter().filter(|one| is_outdated(one.work));
    outdated.map(|one| one.statement.clone()).collect()
}

/// Whether the instructor is known to have seen the student's work before giving this `score`.
pub fn is_confirmed(adjusted: &[AdjustedWork], score: Score) -> bool {
    let statement = format!("score={score}");
    let mut seen = adjusted.iter().filter(|one| one.was_seen);
    seen.any(|one| one.statement == statement)
}

/// The records, to save for the next run, of which work each of the instructor's changes was made
/// for: the `current` ones, and the `earlier` ones for changes that are absent from this run.
/// Keeping those stops a line of the adjustments that is deleted and later put back from counting
/// as new.
pub fn to_save(mut current: Vec<AdjustedWork>, earlier: Vec<AdjustedWork>) -> Vec<AdjustedWork> {
    for old in earlier {
        if current.iter().all(|one| one.statement != old.statement) {
            current.push(old);
        }
    }
    current
}
