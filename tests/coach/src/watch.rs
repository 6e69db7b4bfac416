//! `cargo coach --watch`: a check on each save, and keys between saves.

use crate::hints::{self, Strength};
use crate::options::Format;
use crate::pane::{narrowed, top_of};
use crate::progress::{Progress, View};
use crate::screen::{self, Window};
use crate::session::{SUPERSEDED, Session};
use crate::{say, shown};
use console::{Key, Term};
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, SystemTime};

/// Polling, unlike file events, works with every editor and on WSL's Windows drives.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// Some editors remove the file for a moment while they save.
const LOOKS_BEFORE_A_COMPLAINT: u32 = 20;
const KEYS: &str = "h hint  t trace  m mark  c check  q quit ";

enum Event {
    Saved(Vec<u8>),
    Pressed(char),
    Resized,
}

struct Watch {
    session: Session,
    format: Format,
    /// Only in a terminal.
    keys: Option<Receiver<char>>,
    saved_at: Option<SystemTime>,
    /// The window's rows and columns at the last look.
    window: Option<(u16, u16)>,
}

pub fn run(session: Session, first_view: View, format: Format) -> io::Result<bool> {
    let mut bytes = session.read()?;
    let is_interactive =
        format == Format::Screen && io::stdin().is_terminal() && io::stdout().is_terminal();
    let keys = is_interactive.then(|| read_keys(&session));
    let mut watch = Watch {
        session,
        format,
        keys,
        saved_at: None,
        window: Term::stdout().size_checked(),
    };
    let mut view = first_view;
    loop {
        let progress = watch.check(&bytes, view)?;
        let mut strength = Strength::Nudge;
        view = loop {
            match (watch.next_event(&bytes), &progress) {
                (Event::Saved(saved), _) => {
                    bytes = saved;
                    break first_view;
                }
                (Event::Resized, Some(progress)) => {
                    watch.show(progress, view)?;
                    strength = Strength::Nudge;
                }
                (Event::Resized, None) => break view,
                (Event::Pressed('q'), _) => {
                    // The shell's prompt would otherwise follow the footer.
                    writeln!(io::stdout())?;
                    return Ok(progress.is_some_and(|progress| progress.passes(view)));
                }
                (Event::Pressed('m'), _) => break View::Mark,
                (Event::Pressed('c'), _) if first_view == View::Mark => break View::Next,
                (Event::Pressed('c'), _) => break first_view,
                (Event::Pressed('t'), Some(progress)) => {
                    // All of it, since the terminal can scroll back.
                    let mut trace = screen::whole_trace(&watch.session, progress, view);
                    if trace.lines().count() >= Term::stdout().size().0.into() {
                        trace += "\nScroll up for the start.";
                    }
                    watch.draw_within(&trace, usize::MAX)?;
                }
                (Event::Pressed('h'), Some(progress)) => {
                    let step = if let View::Step(step) = view {
                        Some(step)
                    } else {
                        None
                    };
                    watch.draw(&hints::under_watch(
                        &watch.session,
                        progress,
                        step,
                        strength,
                    ))?;
                    strength = Strength::Strong;
                }
                _ => {}
            }
        };
    }
}

/// The terminal is as it was whenever this thread is not waiting, so it ends before the coach does.
fn read_keys(session: &Session) -> Receiver<char> {
    let (sender, keys) = mpsc::channel();
    let is_quitting = Arc::clone(&session.is_quitting);
    thread::spawn(move || {
        while let Ok(key) = Term::stdout().read_key() {
            match key {
                Key::Char('q' | 'Q' | '\u{4}') => break,
                Key::Char(letter) => drop(sender.send(letter.to_ascii_lowercase())),
                Key::Enter | Key::Escape => drop(sender.send('c')),
                _ => {}
            }
        }
        is_quitting.store(true, SeqCst);
        let _ = sender.send('q');
    });
    keys
}

impl Watch {
    /// Checks the file and shows the result. `None` if the check did not finish.
    fn check(&mut self, bytes: &[u8], view: View) -> io::Result<Option<Progress>> {
        self.session.watched = Some(bytes.into());
        self.saved_at = self.session.saved_at();
        match Progress::of(&self.session, bytes, view) {
            Ok(progress) => self.show(&progress, view).map(|()| Some(progress)),
            Err(error) if error.kind() == SUPERSEDED => Ok(None),
            Err(error) if self.keys.is_some() => self.draw(&error.to_string()).map(|()| None),
            Err(error) => Err(error),
        }
    }

    fn show(&self, progress: &Progress, view: View) -> io::Result<()> {
        let screen = |window| shown(&self.session, progress, view, self.format, window);
        let (Format::Screen, Some((rows, columns))) = (self.format, Term::stdout().size_checked())
        else {
            return self.draw(&screen(Window::Scrolling));
        };
        // A narrow window wraps some rows, so the screen may have to make do with fewer.
        let rows = usize::from(rows) - 1;
        let mut screens = (rows / 2..=rows).rev().map(Window::Fixed).map(screen);
        let fitting = screens.find(|text| narrowed(text, columns.into()).lines().count() <= rows);
        self.draw(&fitting.unwrap_or_else(|| screen(Window::Fixed(rows))))
    }

    fn draw(&self, text: &str) -> io::Result<()> {
        self.draw_within(text, usize::from(Term::stdout().size().0) - 1)
    }

    fn draw_within(&self, text: &str, rows: usize) -> io::Result<()> {
        const WITHOUT_KEYS: &str = "Watching: save the file to check again. Ctrl-C stops. ";
        let terminal = Term::stdout();
        match (self.format, terminal.size_checked()) {
            (Format::Json, _) => say(text),
            (Format::Screen, None) => say(&format!("{text}\n{WITHOUT_KEYS}\n")),
            (Format::Screen, Some((_, columns))) => {
                terminal.clear_screen()?;
                say(&top_of(&narrowed(text, columns.into()), rows))?;
                let with_a_reminder = format!("Save to check again.  {KEYS}");
                let footer = match self.keys {
                    None => WITHOUT_KEYS,
                    Some(_) if with_a_reminder.len() < columns.into() => &with_a_reminder,
                    Some(_) => KEYS,
                };
                write!(io::stdout(), "{footer:.0$}", usize::from(columns) - 1)?;
                io::stdout().flush()
            }
        }
    }

    /// Waits for a key, a new window size, or a saved file that reads the same twice running.
    fn next_event(&mut self, checked: &[u8]) -> Event {
        let (mut last, mut misses) = (None, 0);
        loop {
            let window = Term::stdout().size_checked();
            if self.keys.is_some() && window != self.window {
                self.window = window;
                return Event::Resized;
            }
            match self
                .keys
                .as_ref()
                .map(|keys| keys.recv_timeout(BETWEEN_LOOKS))
            {
                Some(Ok(letter)) => return Event::Pressed(letter),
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
