//! What `cargo grade` is asked to do, and the files that it is given besides the download.

use crate::intake::adjustments::Adjustments;
use crate::intake::gradebook::Gradebook;
use crate::intake::roster::Roster;
use crate::intake::{Student, listed};
use clap::Args;
use engine::{Course, Score};
use std::path::PathBuf;

#[derive(Args)]
pub struct Request {
    /// The download of submissions, a folder or a zip, just as it came
    pub path: PathBuf,
    /// The folder for grades.csv, feedback/ and sources/
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// A CSV of names and ids; adds a row for each student who handed in nothing
    #[arg(long, value_name = "FILE", conflicts_with = "gradebook")]
    roster: Option<PathBuf>,
    /// The course site's export of its gradebook; serves as the roster, and writes DIR/upload/
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// Some of the assignment's title, where the gradebook has several
    #[arg(long, value_name = "TEXT", requires = "gradebook")]
    column: Option<String>,
    /// A CSV of your own changes: id or student, and any of score, add, late, file and reason
    #[arg(long, value_name = "FILE")]
    adjust: Option<PathBuf>,
    /// Go on without file confinement. Students' code can then read and change your files
    #[arg(long)]
    pub no_sandbox: bool,
}

pub struct Tables {
    roster: Option<Roster>,
    pub gradebook: Option<Gradebook>,
    pub adjustments: Adjustments,
}

impl Request {
    pub fn tables(&self) -> anyhow::Result<Tables> {
        let gradebook = |path| Gradebook::read(path, self.column.as_deref());
        let adjustments = self.adjust.as_deref().map(Adjustments::read);
        Ok(Tables {
            roster: self.roster.as_deref().map(Roster::read).transpose()?,
            gradebook: self.gradebook.as_deref().map(gradebook).transpose()?,
            adjustments: adjustments.transpose()?.unwrap_or_default(),
        })
    }
}

impl Tables {
    pub fn roster(&self) -> Option<&Roster> {
        let exported = self.gradebook.as_ref().map(|gradebook| &gradebook.roster);
        self.roster.as_ref().or(exported)
    }

    /// What these tables, or the course, would otherwise fail to do in silence.
    pub fn cautions(&self, students: &[Student], course: &Course) -> Vec<String> {
        let mut cautions = Vec::new();
        if self.roster().is_some() && students.iter().any(|student| student.is_anonymous) {
            cautions.push(
                "The download is anonymous. Its ids cannot be matched to the roster, so nobody was\n\
                 added for handing in nothing. Post the marks, download again, and grade that."
                    .into(),
            );
        }
        if !self.adjustments.unread.is_empty() {
            let titles = listed(&self.adjustments.unread);
            cautions.push(format!(
                "These columns of the adjustments were not read: {titles}."
            ));
        }
        if course.late_penalty > Score::ZERO
            && students.iter().all(|student| student.late.is_none())
        {
            cautions.push(
                "This download does not say who was late, so the late penalty comes off only\n\
                 where --adjust has `late` as true."
                    .into(),
            );
        }
        cautions
    }
}
