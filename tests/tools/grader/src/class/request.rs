//! What `cargo grade` is asked to do.

use crate::intake::Tables;
use crate::intake::adjustments::Adjustments;
use crate::intake::gradebook::Gradebook;
use crate::intake::roster::Roster;
use crate::kit;
use crate::results::folder::ResultsFolder;
use clap::Args;
use engine::{Course, Points};
use std::io;
use std::path::PathBuf;

/// The folder remembers what bore on a run's marks by these words, and by the flags' own names.
const ADJUST: &str = "--adjust";
const EDITED_SHEET: &str = "an edited adjustments.csv";
const ROSTER: &str = "--gradebook or --roster";

#[derive(Args)]
pub struct GradeRequest {
    /// The download of submissions, a folder or a zip, just as it came. Or one student's file
    pub path: PathBuf,
    /// The folder for a class's results. Without it, one student's mark and feedback are printed
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// A CSV of names and ids; adds a row for each student who handed in nothing
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with = "gradebook",
        requires = "out"
    )]
    pub roster: Option<PathBuf>,
    /// The course site's export of its gradebook; serves as the roster, and writes DIR/upload/
    #[arg(long, value_name = "FILE", requires = "out")]
    pub gradebook: Option<PathBuf>,
    /// Some of the assignment's title, where the gradebook has several
    #[arg(long, value_name = "TEXT", requires = "gradebook")]
    pub column: Option<String>,
    /// A CSV of your own changes, in place of DIR/adjustments.csv, which is read once it is edited
    #[arg(long, value_name = "FILE", requires = "out")]
    pub adjust: Option<PathBuf>,
    /// Go on although the last run into DIR had a flag that bore on marks, such as --adjust
    #[arg(long, requires = "out")]
    pub fresh: bool,
    /// Send these students' marks even where the site has one. With no ids, send every finished mark
    #[arg(long, value_name = "ID,ID", requires = "gradebook")]
    #[arg(num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    pub replace_marks: Option<Vec<String>>,
    /// Go on without file confinement. Students' code can then read and change your files
    #[arg(long)]
    pub no_sandbox: bool,
    #[command(flatten)]
    pub scheme: Scheme,
}

impl GradeRequest {
    pub fn tables(&self, output: &ResultsFolder, course: &Course) -> anyhow::Result<Tables> {
        let (column, last_run) = (self.column.as_deref(), output.time_of_last_run());
        let gradebook = |path| Gradebook::read(path, column, course.max_score(), last_run);
        Ok(Tables {
            list: self.roster.as_deref().map(Roster::read).transpose()?,
            gradebook: self.gradebook.as_deref().map(gradebook).transpose()?,
            adjustments: Adjustments::find(self.adjust.as_deref(), output.edited_sheet())?,
        })
    }

    /// What this run has of the things that may bear on marks.
    pub fn flags(&self, tables: &Tables) -> Vec<&'static str> {
        let flags = [
            self.adjust.as_ref().map(|_| ADJUST),
            // The sheet's lines may have been moved to the file that is named.
            tables.adjustments.file().map(|_| EDITED_SHEET),
            self.scheme.course.as_ref().map(|_| "--course"),
            self.scheme.points.map(|_| "--points"),
            tables.roster().map(|_| ROSTER),
        ];
        flags.into_iter().flatten().collect()
    }

    /// Those of its flags that the next run must have too.
    pub fn flags_to_remember(&self, tables: &Tables, course: &Course) -> Vec<String> {
        let mut flags = self.flags(tables);
        flags.retain(|&flag| match flag {
            ADJUST => !tables.adjustments.are_the_sheet,
            EDITED_SHEET => tables.adjustments.are_the_sheet,
            // Only through lateness does a mark hang on a roster.
            ROSTER => tables.tell_of_lateness() && course.deducts_for_lateness(),
            _ => true,
        });
        flags.into_iter().map(String::from).collect()
    }
}

#[derive(Args)]
pub struct Scheme {
    /// The course's choices, in place of tests/course.toml
    #[arg(long, value_name = "FILE")]
    pub course: Option<PathBuf>,
    /// The points for the nine steps, in order, in place of the course file's
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub points: Option<Points>,
}

impl Scheme {
    pub fn course(&self) -> io::Result<Course> {
        let mut course = Course::find(self.course.as_deref(), &kit::top())?;
        if let Some(points) = self.points {
            course.set_points(points);
        }
        Ok(course)
    }

    /// A forgotten `--course` would otherwise change every mark without a word.
    pub fn in_words(&self, course: &Course) -> String {
        let file = Course::file(self.course.as_deref(), &kit::top()).unwrap_or("none".into());
        let (file, total) = (file.display(), course.max_score());
        let points = self.points.map_or("", |_| " with --points");
        format!("Course file: {file}{points}, for {total} points in all.")
    }
}
