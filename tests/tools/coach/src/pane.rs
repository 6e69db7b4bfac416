//! The window that `--watch` draws in. What does not fit is scrolled to.

use console::Term;
use std::io::{self, Write};
use textwrap::{Options, wrap};

const KEYS: &str = "h hint  t trace  m mark  c check  q quit ";
/// The first rows of a screen say how the step stands, and a hint never takes their room.
const ROWS_OF_A_VERDICT: usize = 3;

#[derive(Clone, Copy)]
pub enum Scroll {
    Rows(isize),
    Pages(isize),
}

#[derive(Default)]
pub struct Pane {
    text: String,
    /// It stays at the foot of the window, however the text is scrolled.
    hint: String,
    /// How many rows are above the window.
    top: usize,
}

impl Pane {
    pub fn show(&mut self, text: String, hint: String) -> io::Result<()> {
        *self = Pane { text, hint, top: 0 };
        self.scroll(Scroll::Rows(0))
    }

    /// Draws it again, for the window's size as it is now.
    pub fn scroll(&mut self, scroll: Scroll) -> io::Result<()> {
        let terminal = Term::stdout();
        let (height, width) = terminal.size();
        let (room, width) = (usize::from(height.max(2)) - 1, usize::from(width));
        let narrowed = |row| wrap(row, Options::new(width).subsequent_indent("      "));
        let rows: Vec<_> = self.text.lines().flat_map(narrowed).collect();
        let hint = self.hint.lines().flat_map(narrowed);
        let hint: Vec<_> = hint.take(room.saturating_sub(ROWS_OF_A_VERDICT)).collect();
        let room = room - hint.len();
        let distance = match scroll {
            Scroll::Rows(count) => count,
            Scroll::Pages(count) => count * (room as isize - 1).max(1),
        };
        self.top = self
            .top
            .saturating_add_signed(distance)
            .min(rows.len().saturating_sub(room));
        let shown = &rows[self.top..rows.len().min(self.top + room)];
        // The page keys go unnamed, since `console` does not report them on Windows.
        let sign = match (self.top, rows.len() - self.top - shown.len()) {
            (0, 0) => "Save to check again.".into(),
            (above, 0) => format!("^ {above} more above (Up)."),
            (_, below) => format!("v {below} more below (Down, Space)."),
        };
        terminal.clear_screen()?;
        let (mut out, footer) = (anstream::stdout(), format!("{sign}  {KEYS}"));
        write!(
            out,
            "{}\n{footer:.1$}",
            [shown, &hint].concat().join("\n"),
            width.saturating_sub(1)
        )?;
        out.flush()
    }
}
