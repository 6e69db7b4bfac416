//! The instructor's own changes to marks, from the file that `--adjust` names.

mod finder;
mod line;

use super::attendance::Attendee;
use super::roster::Roster;
use super::table::{Table, has_any};
use anyhow::{Context, bail, ensure};
use engine::Score;
use finder::Finder;
use line::{CHANGES, Columns, Line, WHO};
use std::path::{Path, PathBuf};

const FAULTS_SHOWN: usize = 20;

/// All that the file says about one student.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Adjustment {
    /// Replaces the mark.
    pub score: Option<Score>,
    pub added: Score,
    pub deducted: Score,
    pub late: Option<bool>,
    pub file: Option<Replacement>,
    pub reasons: Vec<String>,
}

/// A file to grade in place of what the download has.
#[derive(Debug, Clone)]
pub struct Replacement {
    pub line: usize,
    pub as_written: String,
    pub path: PathBuf,
}

impl PartialEq for Replacement {
    fn eq(&self, other: &Replacement) -> bool {
        self.path == other.path
    }
}

impl Adjustment {
    /// False for a bare `late` or `reason`, which is how an extension looks.
    pub fn gives_a_mark(&self) -> bool {
        self.score.is_some() || self.file.is_some() || self.changes_points()
    }

    pub fn changes_points(&self) -> bool {
        self.added + self.deducted > Score::ZERO
    }

    /// Points add up. Anything else can be said only once.
    fn absorb(&mut self, other: &Adjustment) -> Result<(), &'static str> {
        fn once<T: Clone + PartialEq>(own: &mut Option<T>, other: &Option<T>) -> Option<()> {
            let clashes = own.is_some() && other.is_some() && own != other;
            *own = own.take().or(other.clone());
            (!clashes).then_some(())
        }
        once(&mut self.score, &other.score).ok_or("score")?;
        once(&mut self.late, &other.late).ok_or("late")?;
        once(&mut self.file, &other.file).ok_or("file")?;
        self.added = self.added + other.added;
        self.deducted = self.deducted + other.deducted;
        self.reasons.extend_from_slice(&other.reasons);
        Ok(())
    }
}

#[derive(Default)]
pub struct Adjustments {
    path: PathBuf,
    lines: Vec<Line>,
    /// The titles of the columns that mean nothing here. One may be a misspelling.
    pub unread: Vec<String>,
}

impl Adjustments {
    pub fn read(path: &Path) -> anyhow::Result<Adjustments> {
        let advice = || {
            format!(
                "The adjustments in {} must be a CSV file with a column titled `id` or `student`, \
                 and any of `score`, `add`, `late`, `file` and `reason`",
                path.display()
            )
        };
        let are_titles = |cells: &[String]| has_any(cells, &WHO) && has_any(cells, &CHANGES);
        let table = Table::read(path, are_titles).with_context(advice)?;
        let columns = Columns::of(&table).with_context(advice)?;
        let (mut lines, mut faults) = (Vec::new(), Vec::new());
        for row in &table.records {
            match columns.line(row, &path.with_file_name("")) {
                Ok(line) => lines.push(line),
                Err(fault) => faults.push((row.line, fault)),
            }
        }
        refuse_if_any(path, faults)?;
        Ok(Adjustments {
            path: path.into(),
            lines,
            unread: columns.unread,
        })
    }

    /// One adjustment for each of the class, which for most changes nothing.
    pub fn share_out(
        &self,
        class: &[Attendee],
        roster: Option<&Roster>,
    ) -> anyhow::Result<Vec<Adjustment>> {
        let finder = Finder::of(class, roster);
        let mut adjustments = vec![Adjustment::default(); class.len()];
        let mut taken: Vec<Vec<&Line>> = vec![Vec::new(); class.len()];
        let mut faults = Vec::new();
        for line in &self.lines {
            let mut take = || {
                let index = finder.find(line)?;
                let (new, earlier) = (&line.adjustment, &mut taken[index]);
                let counts_twice =
                    |old: &&&Line| old.adjustment == *new && new.added != new.deducted;
                if let Some(old) = earlier.iter().find(counts_twice) {
                    bail!(
                        "it repeats line {}. Remove it, or give it a reason of its own",
                        old.number
                    );
                }
                if let Err(title) = adjustments[index].absorb(new) {
                    let numbers: Vec<String> =
                        earlier.iter().map(|old| old.number.to_string()).collect();
                    bail!(
                        "this student has another `{title}` at line {}",
                        numbers.join(" or ")
                    );
                }
                earlier.push(line);
                Ok(())
            };
            faults.extend(take().err().map(|fault| (line.number, fault)));
        }
        refuse_if_any(&self.path, faults)?;
        Ok(adjustments)
    }

    pub fn refusal(&self, line: usize, fault: anyhow::Error) -> anyhow::Error {
        refusal(&self.path, &[(line, fault)])
    }
}

fn refuse_if_any(path: &Path, faults: Vec<(usize, anyhow::Error)>) -> anyhow::Result<()> {
    ensure!(faults.is_empty(), refusal(path, &faults));
    Ok(())
}

fn refusal(path: &Path, faults: &[(usize, anyhow::Error)]) -> anyhow::Error {
    let mut text = format!(
        "Correct the adjustments in {}. Nothing was written.",
        path.display()
    );
    for (line, fault) in faults.iter().take(FAULTS_SHOWN) {
        text += &format!("\n  line {line}: {fault:#}");
    }
    if faults.len() > FAULTS_SHOWN {
        text += &format!("\n  and {} more", faults.len() - FAULTS_SHOWN);
    }
    anyhow::Error::msg(text)
}
