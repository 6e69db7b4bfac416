//! What a run saves about each student, and how the next run is compared with that.

use super::adjusted_work::AdjustedWork;
use crate::people::identity::Identity;
use crate::people::matcher::{IdTrust, Matcher};
use crate::work_code::WorkCode;
use anyhow::ensure;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// What `.grader.json` records of a run, for the next run into the same folder.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    /// The run's inputs that affected marks, such as `--adjust`. The next run must have them too.
    pub flags: Vec<String>,
    pub students: Vec<SavedStudent>,
}

/// What `.grader.json` records of one student's result in a run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedStudent {
    pub identity: Identity,
    pub status: String,
    /// The student's final score as text, which is empty if they had no score.
    pub score: String,
    /// The checksum of the file that was graded.
    #[serde(rename = "source")]
    pub checksum: Option<u32>,
    /// The checksum of the latest work that any run found for the student. It is `None` only in a
    /// folder from an earlier version of the grader, which did not record it.
    pub work: Option<WorkCode>,
    /// Which version of the student's work each of the instructor's changes, such as `score=60`,
    /// was made for.
    #[serde(default, rename = "ties")]
    pub adjusted: Vec<AdjustedWork>,
    /// The student's record from the last run whose gradebook export was up to date, kept only if
    /// this run's export was out of date. A run with an outdated export makes no upload, so the
    /// next run must still report its changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before_stale_runs: Option<Box<SavedStudent>>,
    /// An earlier version of the grader saved the student's adjustments here, and not in
    /// `adjusted`. The field is read by `older.rs`, and never written.
    #[serde(skip_serializing)]
    pub overriding: Option<serde_json::Value>,
}

impl SavedStudent {
    pub fn has_work(&self) -> bool {
        self.work
            .map_or(self.checksum.is_some(), |work| work != WorkCode::NONE)
    }

    /// The student's record from the last run whose gradebook export was not out of date.
    pub fn before_any_stale_run(&self) -> Box<SavedStudent> {
        let before = self.before_stale_runs.clone();
        before.unwrap_or_else(|| Box::new(self.clone()))
    }

    /// Describes how the student's result differs in `new`, such as `80 -> 100, for another file`.
    /// Returns `None` if the score, the status and the work are all the same.
    pub fn change_to(&self, new: &SavedStudent) -> Option<String> {
        let file = match (self.checksum, new.checksum) {
            (Some(_), None) => ", and the graded file has gone",
            (Some(was), Some(is)) if was != is => ", for another file",
            _ if self.has_work() && self.work.is_some() && self.work != new.work => {
                ", with new work"
            }
            _ => "",
        };
        let differs = self.score != new.score || self.status != new.status || !file.is_empty();
        differs.then(|| format!("{} -> {}{file}", self.outcome(), new.outcome()))
    }

    fn outcome(&self) -> String {
        match self.score.as_str() {
            "" => format!("no score ({})", self.status),
            score => score.into(),
        }
    }
}

impl SavedRun {
    /// Fails if this saved run had an input, such as `--adjust`, that is missing from the new run's
    /// `flags`. Forgetting one would otherwise change marks silently.
    pub fn insist_on_flags(&self, flags: &[&str]) -> anyhow::Result<()> {
        let mut forgotten = self.flags.clone();
        forgotten.retain(|flag| !flags.contains(&flag.as_str()));
        ensure!(
            forgotten.is_empty(),
            "The last run into this folder had {}, and this one has not. Nothing was changed.\n\
             Add what is missing, or add --fresh to go on without it.",
            forgotten.join(" and ")
        );
        Ok(())
    }
}

/// Pairs the students of the last run with those of this run, whose names or ids may differ.
pub struct Comparison<'a> {
    last: &'a SavedRun,
    /// For each student of the last run, their index in this run, or `None` if they are not in it.
    places: Vec<Option<usize>>,
    /// Maps a student's index in this run to their index in the last run. If two rows of the last
    /// run have merged into one, the index is that of the row that had the work.
    saved_at: HashMap<usize, usize>,
}

impl<'a> Comparison<'a> {
    pub fn new(last: &'a SavedRun, class: &Matcher) -> Comparison<'a> {
        let identities = last.students.iter().map(|old| old.identity.clone());
        let before: Vec<Identity> = identities.collect();
        let trust = class.weigh_ids(&before).unwrap_or(IdTrust::Doubtful);
        let place = |who| match class.find(who, trust)[..] {
            [only] => Some(only),
            _ => class.people.iter().position(|person| *person == who),
        };
        let places: Vec<Option<usize>> = before.iter().map(place).collect();
        // Rows that had work are sorted last, so that they win when two rows map to one student.
        let mut old_places: Vec<usize> = (0..places.len()).collect();
        old_places.sort_by_key(|&old| last.students[old].has_work());
        let with_new_place = |old: usize| Some((places[old]?, old));
        let saved_at = old_places.into_iter().filter_map(with_new_place).collect();
        Comparison {
            last,
            places,
            saved_at,
        }
    }

    /// What the last run saved about the student who is at index `place` in this run.
    pub fn saved_student(&self, place: usize) -> Option<&'a SavedStudent> {
        Some(&self.last.students[*self.saved_at.get(&place)?])
    }

    /// Returns a line of text for each student of the last run whose score, status or work differs
    /// in the new `run`, or who is missing from it.
    pub fn changes(&self, run: &SavedRun) -> Vec<String> {
        let change = |(index, old): (usize, &SavedStudent)| {
            let change = match self.places[index] {
                None => format!("{} -> not in this run", old.outcome()),
                Some(place) if self.saved_at[&place] == index => {
                    old.change_to(&run.students[place])?
                }
                Some(_) => format!("{} -> joined with their work", old.outcome()),
            };
            Some(format!("{}: {change}", old.identity.title()))
        };
        let students = self.last.students.iter().enumerate();
        students.filter_map(change).collect()
    }
}
