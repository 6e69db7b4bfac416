//! The instructor's commands: `cargo grade`, `cargo handout` and `cargo gradescope`.

use clap::Parser;
use grader::class::request::{GradeRequest, Scheme};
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

fn main() -> ExitCode {
    // SAFETY: the program has only this thread so far.
    unsafe { cases::fix_property_settings() };
    let command = Subcommand::parse();
    let _ = tempfile::env::override_temp_dir(&engine::Scratch::parent());
    let done = |()| ExitCode::SUCCESS;
    let result = engine::signals::deferred(|| match command {
        Subcommand::Grade(request) => grade::run(&request),
        Subcommand::Handout { out, scheme } => handout::write(&out, &scheme.course()?).map(done),
        Subcommand::Gradescope { out, scheme } => {
            gradescope::write(&out, &scheme.course()?).map(done)
        }
        Subcommand::Autograde { root, scheme } => {
            gradescope::run(&root, &scheme.course()?).map(done)
        }
    });
    result.unwrap_or_else(|error| {
        warn(&format!("{error:#}"));
        ExitCode::from(2)
    })
}
