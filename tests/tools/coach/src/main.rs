//! `cargo coach`, the student's command. The student's file and a command line go in. Out comes a
//! screen, or JSON for a script, that says which steps pass and what to mend first.
//!
//! The `engine` crate judges the file and the `tutor` crate words the result. This crate reads the
//! command line and lays out the screens, and has the commands `hint`, `try` and `restore`.

mod hints;
mod json;
mod keys;
mod options;
mod overview;
mod pane;
mod progress;
mod restore;
mod screen;
mod session;
mod trying;
mod warnings;
mod watch;

use options::{Format, Options, Task};
use progress::{Progress, View};
use screen::OverviewForm;
use session::Session;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    // SAFETY: no other thread has started yet, so none can read the environment while this call
    // changes it.
    unsafe { cases::fix_property_settings() };
    match options::read().map_err(io::Error::other).and_then(run) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            if error.kind() != io::ErrorKind::BrokenPipe {
                let _ = writeln!(io::stderr(), "{error}");
            }
            ExitCode::from(2)
        }
    }
}

/// Prints a line. Its colours are dropped where the output cannot show them, as in a pipe.
fn say(text: &str) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

/// Does what the command line asks. Returns false if the student has something left to mend.
fn run(options: Options) -> io::Result<bool> {
    let session = || Session::open(options.file.as_deref(), options.course.as_deref());
    match options.task {
        Task::Print(text) => say(text).map(|()| true),
        Task::Hint(Some(step), strength) => say(&hints::for_step(step, strength)).map(|()| true),
        Task::Hint(None, strength) => {
            let session = session()?;
            let progress = Progress::check(&session, &session.read()?, View::Next)?;
            say(&hints::for_progress(&session, &progress, strength))?;
            Ok(progress.report.broken_parts.is_empty())
        }
        Task::Try(attempt) => trying::run(&session()?, attempt),
        Task::Trace(step) => {
            let (session, view) = (session()?, step.map_or(View::Next, View::Step));
            let progress = Progress::check(&session, &session.read()?, view)?;
            say(&screen::whole_trace(&session, &progress, view))?;
            Ok(progress.passes(view))
        }
        Task::Restore(step) => {
            let (message, has_worked) = restore::run(&session()?, step)?;
            say(&message).map(|()| has_worked)
        }
        Task::Watch(view, format) => watch::run(session()?, view, format),
        Task::Check(view, format) => {
            let session = session()?;
            let progress = Progress::check(&session, &session.read()?, view)?;
            say(&render(
                &session,
                &progress,
                view,
                format,
                OverviewForm::List,
            ))?;
            Ok(progress.passes(view))
        }
    }
}

/// The text to print for a check's result: JSON, the mark, or the screen about one step.
fn render(
    session: &Session,
    progress: &Progress,
    view: View,
    format: Format,
    form: OverviewForm,
) -> String {
    match (format, view) {
        (Format::Json, _) => json::render(session, progress, view),
        (Format::Screen, View::Next) => screen::steps(session, progress, None, form),
        (Format::Screen, View::Step(step)) => screen::steps(session, progress, Some(step), form),
        (Format::Screen, View::Mark) => screen::mark(session, progress),
    }
}
