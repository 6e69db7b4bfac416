//! What is remembered of a run, and its comparison with the next one, person by person.

use crate::people::identity::Identity;
use crate::people::matcher::{IdTrust, Matcher};
use crate::work_code::WorkCode;
use anyhow::ensure;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// Those of its flags that bear on marks.
    pub flags: Vec<String>,
    pub students: Vec<Memory>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub identity: Identity,
    pub status: String,
    /// Empty if there was none.
    pub score: String,
    /// The checksum of the file that was graded.
    pub source: Option<u32>,
    /// The last work that any download had for them. `None` only in an older folder.
    pub work: Option<WorkCode>,
    #[serde(default)]
    pub ties: Vec<Tie>,
    /// If this run's export was stale, the student as they were before any such run. The run that
    /// follows with a fresh export must still be able to say whose marks have changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before_stale_runs: Option<Box<Memory>>,
    /// What an older folder has in place of ties.
    #[serde(skip_serializing)]
    pub overriding: Option<serde_json::Value>,
}

/// Something that the adjustments have said, and the work that it was about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tie {
    pub words: String,
    pub work: WorkCode,
    /// False if it came in the same run as the work, so that its writer may not have seen that.
    pub was_seen: bool,
}

impl Memory {
    pub fn has_work(&self) -> bool {
        self.work
            .map_or(self.source.is_some(), |work| work != WorkCode::NONE)
    }

    pub fn before_any_stale_run(&self) -> Box<Memory> {
        let before = self.before_stale_runs.clone();
        before.unwrap_or_else(|| Box::new(self.clone()))
    }

    /// Such as `80 -> 100, for another file`. `None` if the score, status and work are the same.
    pub fn change_to(&self, new: &Memory) -> Option<String> {
        let file = match (self.source, new.source) {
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

impl Run {
    /// A forgotten flag would undo marks without a word.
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

pub struct Comparison<'a> {
    last: &'a Run,
    /// For each student of the last run, their place in this one.
    places: Vec<Option<usize>>,
    /// For each place in this run, its student in the last. Of two rows that have become one, this
    /// is the one that had the work.
    pasts: HashMap<usize, usize>,
}

impl<'a> Comparison<'a> {
    pub fn new(last: &'a Run, class: &Matcher) -> Comparison<'a> {
        let before = Vec::from_iter(last.students.iter().map(|old| old.identity.clone()));
        let trust = class.weigh_ids(&before).unwrap_or(IdTrust::Doubtful);
        let place = |who| match class.find(who, trust)[..] {
            [only] => Some(only),
            _ => class.people.iter().position(|person| *person == who),
        };
        let places: Vec<Option<usize>> = before.iter().map(place).collect();
        let mut those_with_work_last = Vec::from_iter(0..places.len());
        those_with_work_last.sort_by_key(|&old| last.students[old].has_work());
        let pasts = those_with_work_last
            .into_iter()
            .filter_map(|old| Some((places[old]?, old)))
            .collect();
        Comparison {
            last,
            places,
            pasts,
        }
    }

    pub fn past_of(&self, place: usize) -> Option<&'a Memory> {
        Some(&self.last.students[*self.pasts.get(&place)?])
    }

    /// A line for each student whose score or work differs in `run`, or who is not in it.
    pub fn changes(&self, run: &Run) -> Vec<String> {
        let change = |(index, old): (usize, &Memory)| {
            let change = match self.places[index] {
                None => format!("{} -> not in this run", old.outcome()),
                Some(place) if self.pasts[&place] == index => {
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
