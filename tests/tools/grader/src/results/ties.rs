//! Which piece of work each thing that the adjustments say is about.

use super::history::{Memory, Tie};
use crate::intake::adjustments::adjustment::{Adjustment, Statement};
use crate::work_code::WorkCode;
use engine::Score;

/// One for each statement of the adjustment, given the student's `work` as it is now.
pub fn find(adjustment: &Adjustment, work: WorkCode, past: Option<&Memory>) -> Vec<Tie> {
    let tie = |statement: &Statement| {
        let remembered =
            past.and_then(|past| past.ties.iter().find(|tie| tie.words == statement.words));
        let seen = |work| (work, true);
        let candidates = [
            statement.work.map(seen),
            remembered.map(|tie| (tie.work, tie.was_seen)),
            past.and_then(|past| past.work).map(seen),
        ];
        // An extension or a teammate comes before any work of their own, and is about the first.
        let may_come_first =
            !statement.is_a_mark || adjustment.is_joined && adjustment.score.is_none();
        let mut candidates = candidates.into_iter().flatten();
        let known = candidates.find(|(work, _)| *work != WorkCode::NONE || !may_come_first);
        let (work, was_seen) = known.unwrap_or((work, false));
        Tie {
            words: statement.words.clone(),
            work,
            was_seen,
        }
    };
    adjustment.statements.iter().map(tie).collect()
}

/// The statements that are about other work than this. No work at all outdates nothing.
pub fn about_other_work(ties: &[Tie], work: WorkCode) -> Vec<String> {
    let is_outdated = |tie: &&Tie| work != WorkCode::NONE && tie.work != work;
    let outdated = ties.iter().filter(is_outdated);
    outdated.map(|tie| tie.words.clone()).collect()
}

/// Whether the instructor is known to have had the work before them when they gave this `score`.
pub fn ties_score(ties: &[Tie], score: Score) -> bool {
    let words = format!("score={score}");
    ties.iter().any(|tie| tie.words == words && tie.was_seen)
}

/// With those of earlier runs, so that a line which is left out for a while is not new again.
pub fn to_remember(mut ties: Vec<Tie>, earlier: Vec<Tie>) -> Vec<Tie> {
    for old in earlier {
        if ties.iter().all(|tie| tie.words != old.words) {
            ties.push(old);
        }
    }
    ties
}
