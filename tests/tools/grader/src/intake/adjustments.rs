//! The instructor's own changes to marks, from the results' own sheet or the file that
//! `--adjust` names.

pub mod adjustment;
mod line;

use super::handin::Handin;
use super::roster::Roster;
use crate::people::identity::Identity;
use crate::people::matcher::Matcher;
use crate::spreadsheet::{Spreadsheet, has_any};
use adjustment::Adjustment;
use anyhow::{Context, anyhow, bail, ensure};
use engine::Score;
use fs_err as fs;
use line::{Instruction, WHO};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub use line::{CHANGES, WORK};

const FAULTS_SHOWN: usize = 20;

#[derive(Default)]
pub struct Adjustments {
    /// Empty if the run has none.
    path: PathBuf,
    /// Whether that file is the results' own sheet.
    pub are_the_sheet: bool,
    instructions: Vec<Instruction>,
    /// The titles of the columns that mean nothing here. One may be a misspelling.
    pub unread: Vec<String>,
}

impl Adjustments {
    /// A run reads one file, so a line that only the edited sheet has stops a run that names another.
    pub fn find(
        named: Option<&Path>,
        edited_sheet: Option<PathBuf>,
    ) -> anyhow::Result<Adjustments> {
        let Some(path) = named.or(edited_sheet.as_deref()) else {
            return Ok(Adjustments::default());
        };
        let mut adjustments = Adjustments::read(path)?;
        if let Some(sheet) = &edited_sheet {
            adjustments.are_the_sheet = fs::canonicalize(sheet)? == fs::canonicalize(path)?;
            for own in Adjustments::read(sheet)?.instructions {
                let is_alike = |other: &Instruction| {
                    other.who == own.who && other.adjustment.says_the_same_as(&own.adjustment)
                };
                ensure!(
                    adjustments.instructions.iter().any(is_alike),
                    "Line {} of {} is not in {}, and a run reads only one file of adjustments.\n\
                     Move the lines that still hold there, and delete the first file. Nothing was changed.",
                    own.line,
                    sheet.display(),
                    path.display()
                );
            }
        }
        Ok(adjustments)
    }

    fn read(path: &Path) -> anyhow::Result<Adjustments> {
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
            unread: line::unread_titles(&sheet).with_context(advice)?,
            ..Adjustments::default()
        };
        let mut faults = Vec::new();
        for row in &sheet.records {
            match Instruction::read(&sheet, row, &path.with_file_name("")) {
                Ok(instruction) => adjustments.instructions.extend(instruction),
                Err(fault) => faults.push((row.line, fault)),
            }
        }
        adjustments.refuse_if_any(&faults)?;
        Ok(adjustments)
    }

    /// The file that they were read from, if the run has any.
    pub fn file(&self) -> Option<&Path> {
        self.path.file_name().and(Some(&self.path))
    }

    /// For the places on the roster that have a `same_as`, the index of the hand-in that it names.
    pub fn same_as(
        &self,
        roster: Option<&Roster>,
        handins: &[Handin],
    ) -> anyhow::Result<HashMap<usize, usize>> {
        let enrolled = roster.iter().flat_map(|roster| &roster.people);
        let people = Matcher::new(enrolled.map(|person| &person.identity));
        let owners = Matcher::new(handins.iter().map(|handin| &handin.owner));
        let mut joined = HashMap::new();
        self.follow(|instruction| {
            let Some(same_as) = &instruction.same_as else {
                return Ok(());
            };
            let whose = "on the roster. `same_as` needs --roster or --gradebook, and goes on the \
                         line that has the roster's id";
            let place = people.only_one(&instruction.who, whose)?;
            let whose = "in the download. Give `same_as` the id or name that the work is under now";
            let index = owners.only_one(&Identity::new(same_as, ""), whose)?;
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
            let index = class.only_one(&instruction.who, whose)?;
            let (new, earlier) = (&instruction.adjustment, &mut followed[index]);
            let counts_twice = |old: &&&Instruction| {
                old.adjustment.says_the_same_as(new) && new.added != new.deducted
            };
            if let Some(Instruction { line, .. }) = earlier.iter().find(counts_twice) {
                bail!("it repeats line {line}. Remove it, or give it a reason of its own");
            }
            if let Err(title) = adjustments[index].absorb(new) {
                let lines: Vec<String> = earlier.iter().map(|old| old.line.to_string()).collect();
                let lines = lines.join(" or ");
                bail!("this student has another `{title}` at line {lines}");
            }
            earlier.push(instruction);
            Ok(())
        })?;
        Ok(adjustments)
    }

    /// Bonus points may pass the maximum, but by more than a tenth they are a slip of the finger.
    pub fn refuse_a_mistyped_add(
        &self,
        own: &Adjustment,
        score: Score,
        most: Score,
    ) -> anyhow::Result<()> {
        let is_too_high = score > most.scaled(Score::whole(11), Score::whole(10));
        if let Some(line) = own.line_of_add
            && is_too_high
            && own.added > own.deducted
        {
            let fault = anyhow!(
                "`add` makes the score {score}, which is more than a tenth past the maximum of {most}"
            );
            return Err(self.refusal(&[(line, fault)]));
        }
        Ok(())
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
