//! The instructor's own changes to marks, from the file that `--adjust` names.

pub mod adjustment;
mod line;

use super::handin::Handin;
use super::roster::Roster;
use crate::people::identity::{Identity, is_rounded};
use crate::people::matcher::{IdTrust, Matcher};
use crate::spreadsheet::{Spreadsheet, has_any};
use crate::text::listed;
use adjustment::Adjustment;
use anyhow::{Context, anyhow, bail, ensure};
use common::text::excerpt;
use line::{Instruction, WHO};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub use line::{CHANGES, WORK};

const FAULTS_SHOWN: usize = 20;

#[derive(Default)]
pub struct Adjustments {
    path: PathBuf,
    instructions: Vec<Instruction>,
    /// The titles of the columns that mean nothing here. One may be a misspelling.
    pub unread: Vec<String>,
}

impl Adjustments {
    pub fn read(path: &Path) -> anyhow::Result<Adjustments> {
        let advice = || {
            format!(
                "The adjustments in {} must be a CSV file with a column titled `id` or `student`, \
                 and any of `{}`",
                path.display(),
                CHANGES.replace(' ', "`, `")
            )
        };
        let are_titles = |cells: &[String]| has_any(cells, WHO) && has_any(cells, CHANGES);
        let sheet = Spreadsheet::read(path, are_titles).with_context(advice)?;
        let mut adjustments = Adjustments {
            path: path.into(),
            instructions: Vec::new(),
            unread: line::unread_titles(&sheet).with_context(advice)?,
        };
        let mut faults = Vec::new();
        for row in &sheet.records {
            match Instruction::of(&sheet, row, &path.with_file_name("")) {
                Ok(instruction) => adjustments.instructions.extend(instruction),
                Err(fault) => faults.push((row.line, fault)),
            }
        }
        adjustments.refuse_if_any(&faults)?;
        Ok(adjustments)
    }

    /// For the places on the roster that have a `same_as`, the index of the hand-in that it names.
    pub fn same_as(
        &self,
        roster: Option<&Roster>,
        handins: &[Handin],
    ) -> anyhow::Result<HashMap<usize, usize>> {
        let enrolled = roster.iter().flat_map(|roster| &roster.people);
        let people = Matcher::of(enrolled.map(|person| &person.identity));
        let owners = Matcher::of(handins.iter().map(|handin| &handin.owner));
        let mut joined = HashMap::new();
        self.follow(|instruction| {
            let Some(same_as) = &instruction.same_as else {
                return Ok(());
            };
            let whose = "on the roster. `same_as` needs --roster or --gradebook, and goes on the \
                         line that has the roster's id";
            let place = find(&people, &instruction.who, whose)?;
            let whose = "in the download. Give `same_as` the id or name that the work is under now";
            let index = find(&owners, &Identity::new(same_as, ""), whose)?;
            let is_alone = *joined.entry(place).or_insert(index) == index;
            ensure!(is_alone, "this student has another `same_as`");
            Ok(())
        })?;
        Ok(joined)
    }

    /// One adjustment for each of the class, which for most changes nothing.
    pub fn share_out(&self, class: &Matcher) -> anyhow::Result<Vec<Adjustment>> {
        let mut adjustments = vec![Adjustment::default(); class.people.len()];
        let mut followed: Vec<Vec<&Instruction>> = vec![Vec::new(); class.people.len()];
        self.follow(|instruction| {
            let whose = "in the class. Someone who handed in nothing is there only with --roster \
                         or --gradebook";
            let index = find(class, &instruction.who, whose)?;
            let (new, earlier) = (&instruction.adjustment, &mut followed[index]);
            let counts_twice = |old: &&&Instruction| {
                old.adjustment.says_the_same_as(new) && new.added != new.deducted
            };
            if let Some(Instruction { line, .. }) = earlier.iter().find(counts_twice) {
                bail!("it repeats line {line}. Remove it, or give it a reason of its own");
            }
            if let Err(title) = adjustments[index].absorb(new) {
                let lines = Vec::from_iter(earlier.iter().map(|old| old.line.to_string()));
                bail!(
                    "this student has another `{title}` at line {}",
                    lines.join(" or ")
                );
            }
            earlier.push(instruction);
            Ok(())
        })?;
        Ok(adjustments)
    }

    /// Tries every line, so that all the faults are told at once.
    fn follow<'a>(
        &'a self,
        mut follow: impl FnMut(&'a Instruction) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let lines = self.instructions.iter();
        let faults = lines.filter_map(|one| Some((one.line, follow(one).err()?)));
        self.refuse_if_any(&Vec::from_iter(faults))
    }

    fn refuse_if_any(&self, faults: &[(usize, anyhow::Error)]) -> anyhow::Result<()> {
        ensure!(faults.is_empty(), self.refusal(faults));
        Ok(())
    }

    /// Each fault comes with the number of its line.
    pub fn refusal(&self, faults: &[(usize, anyhow::Error)]) -> anyhow::Error {
        let path = self.path.display();
        let mut text = format!("Correct the adjustments in {path}. Nothing was written.");
        for (line, fault) in faults.iter().take(FAULTS_SHOWN) {
            text += &format!("\n  line {line}: {fault:#}");
        }
        if faults.len() > FAULTS_SHOWN {
            text += &format!("\n  and {} more", faults.len() - FAULTS_SHOWN);
        }
        anyhow!(text)
    }
}

/// The one person whom a line means. `whose` says where they were looked for.
fn find(people: &Matcher, who: &Identity, whose: &str) -> anyhow::Result<usize> {
    let by_word = |word: &str| people.find(&Identity::new(word, ""), IdTrust::Proven);
    let mut found = people.find(who, IdTrust::Proven);
    // The column of ids may hold a name.
    if found.is_empty() {
        found = by_word(&who.id);
    }
    let titles = |places: &[usize]| listed(places.iter().map(|&at| people.people[at].title()));
    let (written, by_name) = (excerpt(who.key(), 100), by_word(&who.name));
    match found[..] {
        [only] if by_name.is_empty() || who.resembles(people.people[only]) => Ok(only),
        [only] if by_name.contains(&only) => Ok(only),
        [_] => bail!(
            "`{written}` is {}, but the name is that of {}",
            titles(&found),
            titles(&by_name)
        ),
        _ if is_rounded(&who.id) => {
            bail!("a spreadsheet has rounded the id to `{written}`. Type it again, with ' in front")
        }
        [] => bail!("`{written}` matches nobody {whose}"),
        _ => bail!(
            "`{written}` matches more than one student: {}. Give an id that only one has",
            titles(&found)
        ),
    }
}
