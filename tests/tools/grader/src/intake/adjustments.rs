//! Reads the adjustments, which are the instructor's own changes to marks. They come from the CSV
//! file that `--adjust` names, or else from `adjustments.csv` in the results folder.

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

const ERRORS_SHOWN: usize = 20;

/// The whole file of the instructor's changes to marks.
#[derive(Default)]
pub struct Adjustments {
    /// The file that the adjustments were read from. The path is empty if the run has no
    /// adjustments.
    path: PathBuf,
    /// Whether the adjustments were read from the results folder's own `adjustments.csv`, which the
    /// grader writes blank for the instructor to fill in.
    pub are_the_sheet: bool,
    instructions: Vec<Instruction>,
    /// The titles of this file's columns that the grader does not know. The instructor is shown
    /// them, in case one is a misspelling.
    pub unread: Vec<String>,
}

impl Adjustments {
    /// Reads the file `named` by `--adjust`, or else `edited_sheet`, the `adjustments.csv` that the
    /// instructor filled in within the results folder. A run reads only one file, so if both exist
    /// this fails when `edited_sheet` has a line that the named file lacks.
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
            if adjustments.are_the_sheet {
                return Ok(adjustments);
            }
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
        let mut errors = Vec::new();
        for row in &sheet.records {
            match Instruction::read(&sheet, row, &path.with_file_name("")) {
                Ok(instruction) => adjustments.instructions.extend(instruction),
                Err(error) => errors.push((row.line, error)),
            }
        }
        adjustments.refuse_if_any(&errors)?;
        Ok(adjustments)
    }

    /// The file that the adjustments were read from, or `None` if the run has no adjustments.
    pub fn file(&self) -> Option<&Path> {
        self.path.file_name().and(Some(&self.path))
    }

    /// Follows the `same_as` column, in which the instructor says which student an unmatched
    /// submission belongs to. Returns a map from a student's index on the roster to the index of
    /// their submission in `handins`.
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
            let where_looked = "on the roster. `same_as` needs --roster or --gradebook, and goes \
                                on the line that has the roster's id";
            let place = people.only_one(&instruction.who, where_looked)?;
            let where_looked = "in the download. Give `same_as` the id or name that the work is \
                                under now";
            let index = owners.only_one(&Identity::new(same_as, ""), where_looked)?;
            let is_alone = *joined.entry(place).or_insert(index) == index;
            ensure!(is_alone, "this student has another `same_as`");
            Ok(())
        })?;
        Ok(joined)
    }

    /// Gives each line of the instructor's changes to the student whom it names. Returns one
    /// adjustment for each person in `class`, in order. A student who has no line gets an
    /// adjustment that changes nothing.
    pub fn for_each_student(&self, class: &Matcher) -> anyhow::Result<Vec<Adjustment>> {
        let mut adjustments = vec![Adjustment::default(); class.people.len()];
        let mut followed: Vec<Vec<&Instruction>> = vec![Vec::new(); class.people.len()];
        self.follow(|instruction| {
            let where_looked = "in the class. Someone who handed in nothing is there only with \
                                --roster or --gradebook";
            let index = class.only_one(&instruction.who, where_looked)?;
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

    /// Fails if a bonus under `add` takes the student's `score` more than a tenth past the maximum,
    /// `most`. A bonus may pass the maximum, but one that large is probably a typing mistake.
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
            let error = anyhow!(
                "`add` makes the score {score}, which is more than a tenth past the maximum of {most}"
            );
            return Err(self.refusal(&[(line, error)]));
        }
        Ok(())
    }

    /// Calls `follow` on every line of the adjustments file, even after one fails, so that the
    /// instructor is told of all the errors at once.
    fn follow<'a>(
        &'a self,
        mut follow: impl FnMut(&'a Instruction) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let lines = self.instructions.iter();
        let errors = lines.filter_map(|one| Some((one.line, follow(one).err()?)));
        self.refuse_if_any(&errors.collect::<Vec<_>>())
    }

    fn refuse_if_any(&self, errors: &[(usize, anyhow::Error)]) -> anyhow::Result<()> {
        ensure!(errors.is_empty(), self.refusal(errors));
        Ok(())
    }

    /// One error that tells the instructor which lines of the adjustments to correct. `errors`
    /// holds each wrong line's number, and what is wrong with it.
    pub fn refusal(&self, errors: &[(usize, anyhow::Error)]) -> anyhow::Error {
        let path = self.path.display();
        let mut text = format!("Correct the adjustments in {path}. Nothing was written.");
        for (line, error) in errors.iter().take(ERRORS_SHOWN) {
            text += &format!("\n  line {line}: {error:#}");
        }
        if errors.len() > ERRORS_SHOWN {
            text += &format!("\n  and {} more", errors.len() - ERRORS_SHOWN);
        }
        anyhow!(text)
    }
}
