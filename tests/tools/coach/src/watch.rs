//! `cargo coach --watch`: checks the file each time that it is saved, and obeys keys in between.

use crate::hints::{self, Strength};
use crate::options::Format;
use crate::pane::{Pane, Scroll};
use crate::progress::{Progress, View};
use crate::screen::OverviewForm;
use crate::session::{SUPERSEDED, Session};
use crate::{keys, render, say, screen};
use common::Step;
use console::{Key, Term};
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, SystemTime};

/// How often the file is read to see if it has changed. Polling, unlike file events, works with
/// every editor and on WSL's Windows drives.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// How many reads of the file must fail before the coach complains. A few failures are normal,
/// since some editors remove the file for a moment while they save.
const LOOKS_BEFORE_A_COMPLAINT: u32 = 20;
const WITHOUT_KEYS: &str = "Watching: save the file to check again. Ctrl-C stops.";

/// Something that the coach must react to while it watches.
enum Event {
    /// The student has saved the watched file, and these bytes are its new contents.
    Saved(Vec<u8>),
    Pressed(char),
    Scrolled(Scroll),
    /// Watching must stop. `None` means that the student quit, and an error that the keyboard could
    /// not be read.
    Quit(Option<io::Error>),
}

struct Watch {
    session: Session,
    format: Format,
    /// The events from the thread that reads the keyboard. `None` if keys are not read, as with
    /// `--json` or outside a terminal.
    keys: Option<Receiver<Event>>,
    pane: Pane,
    /// The hint that the window is showing, if any. It stays when the file is saved, until its step
    /// passes or the student hides it.
    hint: Option<(Step, Strength)>,
    /// The file's modification time at the last check. With it, the coach notices a save that
    /// leaves the text unchanged.
    saved_at: Option<SystemTime>,
    /// The terminal's size in rows and columns when it was last read, for noticing a resize.
    window: Option<(u16, u16)>,
}

/// Watches the file until the student quits. Returns whether the last check passed. Each save goes
/// back to `first_view`, which is what the command line asked to see.
pub fn run(session: Session, first_view: View, format: Format) -> io::Result<bool> {
    let mut bytes = session.read()?;
    let is_interactive =
        format == Format::Screen && io::stdin().is_terminal() && io::stdout().is_terminal();
    let keys = is_interactive.then(|| read_keys(&session));
    let mut watch = Watch {
        session,
        format,
        keys,
        pane: Pane::default(),
        hint: None,
        saved_at: None,
        window: Term::stdout().size_checked(),
    };
    let mut view = first_view;
    loop {
        let progress = watch.check(&bytes, view)?;
        view = loop {
            match (watch.next_event(&bytes), &progress) {
                (Event::Saved(saved), _) => {
                    bytes = saved;
                    break first_view;
                }
                (Event::Scrolled(scroll), _) => watch.pane.scroll(scroll)?,
                (Event::Quit(Some(error)), _) => {
                    return Err(io::Error::other(format!(
                        "\nThe coach has stopped watching, since it cannot read the keyboard: {error}.\n\
                         Start it again, or leave out --watch."
                    )));
                }
                (Event::Quit(None), _) => {
                    // End the footer's line, so that the shell's prompt starts on a new one.
                    writeln!(io::stdout())?;
                    return Ok(progress.is_some_and(|progress| progress.passes(view)));
                }
                (Event::Pressed('m'), _) => break View::Mark,
                (Event::Pressed('c'), _) if first_view == View::Mark => break View::Next,
                (Event::Pressed('c'), _) => break first_view,
                (Event::Pressed('t'), Some(_)) if view == View::Mark => break View::Next,
                (Event::Pressed('t'), Some(progress)) => {
                    watch.draw(screen::whole_trace(&watch.session, progress, view))?;
                }
                (Event::Pressed('h'), Some(progress)) => {
                    let step = view
                        .explained(&progress.report)
                        .or(progress.report.current());
                    watch.hint = match watch.hint.filter(|(hinted, _)| Some(*hinted) == step) {
                        None => step.map(|step| (step, Strength::Nudge)),
                        Some((step, Strength::Nudge)) => Some((step, Strength::Strong)),
                        Some((_, Strength::Strong)) => None,
                    };
                    watch.show(progress, view)?;
                }
                _ => {}
            }
        };
    }
}

/// Starts a thread that turns key presses into events.
///
/// The terminal is in raw mode while the thread waits for a key. So the thread stops itself on a
/// key that quits, and only then tells the coach, which leaves the terminal in its normal mode.
fn read_keys(session: &Session) -> Receiver<Event> {
    let (sender, receiver) = mpsc::channel();
    let is_quitting = Arc::clone(&session.is_quitting);
    thread::spawn(move || {
        let error = loop {
            let key = match keys::next() {
                Ok(key) => key,
                // Ctrl-C arrives as an `Interrupted` error, and means that the student has quit.
                Err(error) if error.kind() == io::ErrorKind::Interrupted => break None,
                Err(error) => break Some(error),
            };
            let _ = sender.send(match key {
                Key::Char('q' | 'Q' | '\u{4}') => break None,
                Key::ArrowUp => Event::Scrolled(Scroll::Rows(-1)),
                Key::ArrowDown => Event::Scrolled(Scroll::Rows(1)),
                Key::PageUp => Event::Scrolled(Scroll::Pages(-1)),
                Key::PageDown | Key::Char(' ') => Event::Scrolled(Scroll::Pages(1)),
                Key::Char(symbol) => Event::Pressed(symbol.to_ascii_lowercase()),
                Key::Enter | Key::Escape => Event::Pressed('c'),
                _ => continue,
            });
        };
        is_quitting.store(true, SeqCst);
        let _ = sender.send(Event::Quit(error));
    });
    receiver
}

impl Watch {
    /// Checks the file and shows the result. Returns `None` if the check did not finish, as when
    /// the file was saved again meanwhile.
    fn check(&mut self, bytes: &[u8], view: View) -> io::Result<Option<Progress>> {
        self.session.watched = Some(bytes.into());
        self.saved_at = self.session.saved_at();
        match Progress::check(&self.session, bytes, view) {
            Ok(progress) => {
                self.hint
                    .take_if(|(step, _)| progress.report.verdicts[*step].is_right());
                self.show(&progress, view).map(|()| Some(progress))
            }
            Err(error) if error.kind() == SUPERSEDED => Ok(None),
            Err(error) if self.keys.is_some() => self.draw(error.to_string()).map(|()| None),
            Err(error) => Err(error),
        }
    }

    /// Shows the result of a check, with the hint under it if the student has asked for one.
    fn show(&mut self, progress: &Progress, view: View) -> io::Result<()> {
        let Some((step, strength)) = self.hint else {
            return self.draw(render(
                &self.session,
                progress,
                view,
                self.format,
                OverviewForm::List,
            ));
        };
        let text = render(
            &self.session,
            progress,
            view,
            self.format,
            OverviewForm::Line,
        );
        self.pane.show(text, hints::under_watch(step, strength))
    }

    /// Puts text in the scrolling window if keys are being read, and otherwise just prints it.
    fn draw(&mut self, text: String) -> io::Result<()> {
        match (self.format, &self.keys) {
            (Format::Json, _) => say(&text),
            (Format::Screen, None) => say(&format!("{text}\n{WITHOUT_KEYS}\n")),
            (Format::Screen, Some(_)) => self.pane.show(text, String::new()),
        }
    }

    /// Waits for a key, a resize or a save. `checked` is the file as it was last checked. A save
    /// counts only once two reads in a row agree, so that a half-written file is not checked.
    fn next_event(&mut self, checked: &[u8]) -> Event {
        let (mut last, mut misses) = (None, 0);
        loop {
            let window = Term::stdout().size_checked();
            if self.keys.is_some() && window != self.window {
                self.window = window;
                return Event::Scrolled(Scroll::Rows(0));
            }
            match self
                .keys
                .as_ref()
                .map(|keys| keys.recv_timeout(BETWEEN_LOOKS))
            {
                Some(Ok(event)) => return event,
                Some(Err(_)) => {}
                None => thread::sleep(BETWEEN_LOOKS),
            }
            match self.session.read() {
                Ok(bytes) if last.as_ref() == Some(&bytes) => return Event::Saved(bytes),
                Ok(bytes) if bytes != checked || self.session.saved_at() != self.saved_at => {
                    last = Some(bytes)
                }
                Ok(_) => last = None,
                Err(error) => {
                    misses += 1;
                    if misses == LOOKS_BEFORE_A_COMPLAINT {
                        let _ = writeln!(io::stderr(), "\n{error}");
                    }
                }
            }
        }
    }
}
