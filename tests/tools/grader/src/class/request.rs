//! The command-line arguments of `cargo grade`.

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

// These three labels are saved in `.grader.json` to record which inputs a run had. The next run
// compares them as text, and prints them if an input is missing, so they must not change.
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
    #[arg(long, value_name = "FILE", requires = "out")]
    #[arg(conflicts_with = "gradebook")]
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
    pub course_flags: CourseFlags,
}

impl GradeRequest {
    /// Reads the roster, the gradebook export and the instructor's changes to marks, for each of
    /// those CSV files that this run has.
    pub fn tables(&self, output: &ResultsFolder, course: &Course) -> anyhow::Result<Tables> {
        let (column, last_run) = (self.column.as_deref(), output.time_of_last_run());
        let gradebook = |path| Gradebook::read(path, column, course.max_score(), last_run);
        Ok(Tables {
            list: self.roster.as_deref().map(Roster::read).transpose()?,
            gradebook: self.gradebook.as_deref().map(gradebook).transpose()?,
            adjustments: Adjustments::find(self.adjust.as_deref(), output.edited_sheet())?,
        })
    }

    /// Names the inputs of this run that can change marks, such as `--adjust` or `--course`.
    pub fn flags(&self, tables: &Tables) -> Vec<&'static str> {
        let flags = [
            self.adjust.as_ref().map(|_| ADJUST),
            // Any file of adjustments counts as the edited `adjustments.csv`, since the instructor
            // may have moved its lines into the file that `--adjust` names.
            tables.adjustments.file().map(|_| EDITED_SHEET),
            self.course_flags.course.as_ref().map(|_| "--course"),
            self.course_flags.points.map(|_| "--points"),
            tables.roster().map(|_| ROSTER),
        ];
        flags.into_iter().flatten().collect()
    }

    /// Names the inputs of this run that the next run into the same folder must have too, unless it
    /// is given `--fresh`.
    pub fn flags_to_remember(&self, tables: &Tables, course: &Course) -> Vec<String> {
        let mut flags = self.flags(tables);
        flags.retain(|&flag| match flag {
            ADJUST => !tables.adjustments.are_the_sheet,
            EDITED_SHEET => tables.adjustments.are_the_sheet,
            // A roster changes marks only if it says that someone was late and lateness costs
            // points.
            ROSTER => tables.have_a_late_student() && course.deducts_for_lateness(),
            _ => true,
        });
        flags.into_iter().map(String::from).collect()
    }
}

/// The flags that choose the course's settings. Every command takes them.
#[derive(Args)]
pub struct CourseFlags {
    /// The course's choices, in place of tests/course.toml
    #[arg(long, value_name = "FILE")]
    pub course: Option<PathBuf>,
    /// The points for the nine steps, in order, in place of the course file's
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub points: Option<Points>,
}

impl CourseFlags {
    pub fn course(&self) -> io::Result<Course> {
        let mut course = Course::find(self.course.as_deref(), &kit::top())?;
        if let Some(points) = self.points {
            course.set_points(points);
        }
        Ok(course)
    }

    /// A sentence that names the course file in use and its total points. It is printed after
    /// grading, so that the instructor notices a forgotten `--course`.
    pub fn describe(&self, course: &Course) -> String {
        let file = Course::file(self.course.as_deref(), &kit::top()).unwrap_or("none".into());
        let (file, total) = (file.display(), course.max_score());
        let points = self.points.map_or("", |_| " with --points");
        format!("Course file: {file}{points}, for {total} points in all.")
    }
}
