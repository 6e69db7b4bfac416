//! The instructor's commands: `cargo grade`, `cargo handout` and `cargo gradescope`.

use clap::Parser;
use grader::class::request::{CourseFlags, GradeRequest};
use grader::grade;
use grader::package::{gradescope, handout};
use grader::terminal::warn;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "grader", bin_name = "cargo", version)]
enum Subcommand {
    /// Grade a whole class, or one student's file
    #[command(
        after_help = "The exit code is 0 when the work was graded, 1 if any row is a \
        grader_error, and 2 if nothing was graded."
    )]
    Grade(GradeRequest),
    /// Write what students get
    Handout {
        /// A new or empty folder, or a name that ends in .zip
        out: PathBuf,
        #[command(flatten)]
        flags: CourseFlags,
    },
    /// Write a Gradescope autograder
    Gradescope {
        /// A name that ends in .zip
        out: PathBuf,
        #[command(flatten)]
        flags: CourseFlags,
    },
    /// Grade one submission on Gradescope. The autograder's script runs this command
    #[command(hide = true)]
    Autograde {
        root: PathBuf,
        #[command(flatten)]
        flags: CourseFlags,
    },
}

fn main() -> ExitCode {
    // SAFETY: changing environment variables is safe here, since no other thread has started.
    unsafe { cases::fix_property_settings() };
    let command = Subcommand::parse();
    let _ = tempfile::env::override_temp_dir(&engine::Scratch::parent());
    let done = |()| ExitCode::SUCCESS;
    let result = engine::signals::deferred(|| match command {
        Subcommand::Grade(request) => grade::run(&request),
        Subcommand::Handout { out, flags } => handout::write(&out, &flags.course()?).map(done),
        Subcommand::Gradescope { out, flags } => {
            gradescope::write(&out, &flags.course()?).map(done)
        }
        Subcommand::Autograde { root, flags } => gradescope::run(&root, &flags.course()?).map(done),
    });
    result.unwrap_or_else(|error| {
        warn(&format!("{error:#}"));
        ExitCode::from(2)
    })
}
