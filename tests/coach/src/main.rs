//! `cargo coach`: where you are, and what is wrong.

mod hints;
mod options;
mod screen;
mod session;
mod trying;

use options::{Options, Task};
use session::{Progress, Session};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

/// Polling, unlike file events, works with every editor and on WSL's Windows drives.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

fn main() -> ExitCode {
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
    let session = || Session::open(options.file.as_deref());
    let show = |session: &Session, progress: &Progress| match options.json {
        true => screen::json(session, progress),
        false => screen::text(session, progress),
    };
    match options.task {
        Task::Print(text) => say(text).map(|()| true),
        Task::Hint(level) => {
            let session = session()?;
            let progress = session.check(&session.read()?)?;
            say(&hints::for_progress(&progress, level))?;
            Ok(progress.verdicts.is_ok())
        }
        Task::Try(fields, call) => trying::run(&session()?, fields, call),
        Task::Watch => watch(session()?, options.json, show),
        Task::Check => {
            let session = session()?;
            let progress = session.check(&session.read()?)?;
            say(&show(&session, &progress))?;
            Ok(progress.all_pass())
        }
    }
}

fn watch(
    mut session: Session,
    json: bool,
    show: impl Fn(&Session, &Progress) -> String,
) -> io::Result<bool> {
    let mut bytes = session.read()?;
    loop {
        session.watched = Some(bytes.clone());
        let saved_at = session.saved_at();
        match session.check(&bytes) {
            Ok(progress) if json => say(&show(&session, &progress))?,
            Ok(progress) => {
                if io::stdout().is_terminal() {
                    rustyline::DefaultEditor::new()
                        .and_then(|mut editor| editor.clear_screen())
                        .map_err(io::Error::other)?;
                }
                say(&show(&session, &progress))?;
                write!(
                    io::stdout(),
                    "Watching: save the file to check again. Ctrl-C stops. "
                )?;
                io::stdout().flush()?;
                if !io::stdout().is_terminal() {
                    say("\n")?;
                }
            }
            Err(error) if error.kind() == session::SUPERSEDED => {}
            Err(error) => return Err(error),
        }
        bytes = next_save(&session, &bytes, saved_at);
    }
}

/// Waits until the file has been saved, and reads the same twice running.
fn next_save(
    session: &Session,
    checked: &[u8],
    saved_at: Option<std::time::SystemTime>,
) -> Vec<u8> {
    let (mut last, mut misses) = (None, 0);
    loop {
        thread::sleep(BETWEEN_LOOKS);
        match session.read() {
            Ok(bytes) if last.as_ref() == Some(&bytes) => return bytes,
            Ok(bytes) if bytes != checked || session.saved_at() != saved_at => last = Some(bytes),
            Ok(_) => last = None,
            // Some editors remove the file for a moment while they save.
            Err(error) => {
                misses += 1;
                if misses == 20 {
                    let _ = writeln!(io::stderr(), "\n{error}");
                }
            }
        }
    }
}
