//! Counts how many students lost points for each reason. The web pages and the terminal show the
//! same counts.

use super::row::GradeRow;
use crate::mark::LossReason;
use cases::FailedCall;
use common::Steps;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The students who lost points for one reason.
pub struct Tally<'a> {
    pub reason: LossReason,
    /// The students who lost points for this reason. Each is listed once, even if the reason cost
    /// them several steps.
    pub students: Vec<&'a GradeRow>,
    /// The steps in which this reason caused a wrong answer.
    pub wrong_steps: Steps,
    /// The calls that gave a wrong answer for this reason. The class report draws one of them.
    pub failed_calls: Vec<&'a FailedCall>,
}

/// Groups the class's lost points by reason. Wrong answers come first, then unwritten steps, then
/// compile errors and changed headers, and within each kind the commonest reason comes first.
pub fn tally(rows: &[GradeRow]) -> Vec<Tally<'_>> {
    let mut tallies: BTreeMap<LossReason, Tally> = BTreeMap::new();
    for row in rows {
        for loss in &row.assessment.losses {
            let tally = tallies.entry(loss.reason).or_insert(Tally {
                reason: loss.reason,
                students: Vec::new(),
                wrong_steps: Steps::new(),
                failed_calls: Vec::new(),
            });
            tally.students.push(row);
            if let Some(failed_call) = &loss.failed_call {
                tally.wrong_steps.extend(loss.step);
                tally.failed_calls.push(failed_call);
            }
        }
    }
    let mut tallies: Vec<Tally> = tallies.into_values().collect();
    for tally in &mut tallies {
        tally.students.dedup_by(|a, b| std::ptr::eq(*a, *b));
    }
    tallies.sort_by_key(|tally| match tally.reason {
        LossReason::KnownMistake(_) | LossReason::Rule(..) => (0, Reverse(tally.students.len())),
        LossReason::Unwritten(_) => (1, Reverse(tally.students.len())),
        LossReason::Broken(_) => (2, Reverse(tally.students.len())),
    });
    tallies
}
