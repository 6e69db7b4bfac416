//! The instructor's commands: `cargo grade`, `cargo handout` and `cargo gradescope`.

use clap::{Args, Parser};
use engine::{Course, Points};
use grader::package::{gradescope, handout};
use grader::terminal::warn;
use grader::{class, kit};
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "grader", bin_name = "cargo", version)]
enum Command {
    /// Grade a whole class
    #[command(
        after_help = "The exit code is 0 when the class was graded, 1 if any row is a \
        grader_error, and 2 if nothing was graded."
    )]
    Grade {
        #[command(flatten)]
        request: class::Request,
        #[command(flatten)]
        scheme: Scheme,
    },
    /// Write what students get
    Handout {
        /// A new or empty folder, or a name that ends in .zip
        out: PathBuf,
        #[command(flatten)]
        scheme: Scheme,
    },
    /// Write a Gradescope autograder
    Gradescope {
        /// A name that ends in .zip
        out: PathBuf,
        #[command(flatten)]
        scheme: Scheme,
    },
    /// What the Gradescope package runs
    #[command(hide = true)]
    Autograde {
        root: PathBuf,
        #[command(flatten)]
        scheme: Scheme,
    },
}

#[derive(Args)]
struct Scheme {
    /// The course's choices, in place of tests/course.toml
    #[arg(long, value_name = "FILE")]
    course: Option<PathBuf>,
    /// The points for the nine steps, in order, in place of the course file's
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    points: Option<Points>,
}

impl Scheme {
    fn course(&self) -> io::Result<Course> {
        let mut course = Course::find(self.course.as_deref(), &kit::top())?;
        if let Some(points) = self.points {
            course.set_points(points);
        }
        Ok(course)
    }
}

fn main() -> ExitCode {
    let command = Command::parse();
    let _ = tempfile::env::override_temp_dir(&engine::Scratch::parent());
    let done = |()| ExitCode::SUCCESS;
    let result = engine::signals::deferred(|| match command {
        Command::Grade { request, scheme } => class::grade(&request, &scheme.course()?),
        Command::Handout { out, scheme } => handout::write(&out, &scheme.course()?).map(done),
        Command::Gradescope { out, scheme } => gradescope::write(&out, &scheme.course()?).map(done),
        Command::Autograde { root, scheme } => gradescope::run(&root, &scheme.course()?).map(done),
    });
    result.unwrap_or_else(|error| {
        warn(&format!("{error:#}"));
        ExitCode::from(2)
    })
}
