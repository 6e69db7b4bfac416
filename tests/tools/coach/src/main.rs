//! `cargo coach`: where you are, and what is wrong.

mod hints;
mod json;
mod keys;
mod ladder;
mod options;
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
use screen::Ladder;
use session::Session;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    // SAFETY: the program has only this thread so far.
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

fn say(text: &str) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

/// Gives false if the student has something left to fix.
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
            let (said, is_done) = restore::run(&session()?, step)?;
            say(&said).map(|()| is_done)
        }
        Task::Watch(view, format) => watch::run(session()?, view, format),
        Task::Check(view, format) => {
            let session = session()?;
            let progress = Progress::check(&session, &session.read()?, view)?;
            say(&shown(&session, &progress, view, format, Ladder::List))?;
            Ok(progress.passes(view))
        }
    }
}

fn shown(
    session: &Session,
    progress: &Progress,
    view: View,
    format: Format,
    ladder: Ladder,
) -> String {
    match (format, view) {
        (Format::Json, _) => json::render(session, progress, view),
        (Format::Screen, View::Next) => screen::steps(session, progress, None, ladder),
        (Format::Screen, View::Step(step)) => screen::steps(session, progress, Some(step), ladder),
        (Format::Screen, View::Mark) => screen::mark(session, progress),
    }
}
