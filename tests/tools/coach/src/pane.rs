//! The window that `--watch` draws in. Text that does not fit can be reached by scrolling.

use console::Term;
use std::io::{self, Write};
use textwrap::{Options, wrap};

const KEYS: &str = "h hint  t trace  m mark  c check  q quit ";
/// How many rows of the `--watch` window a hint must leave free, however small the window. The
/// first rows of a screen say whether the step passes, so a hint must not cover them.
const ROWS_OF_A_VERDICT: usize = 3;

/// How far to scroll. A positive count moves down the text, and a negative count moves up.
#[derive(Clone, Copy)]
pub enum Scroll {
    Rows(isize),
    Pages(isize),
}

#[derive(Default)]
pub struct Pane {
    text: String,
    /// The hint, if any, which stays at the foot of the window however the text is scrolled.
    hint: String,
    /// How many rows of the text have been scrolled off the top of the window.
    top: usize,
}

impl Pane {
    /// Replaces the window's text and hint, and draws them from the top.
    pub fn show(&mut self, text: String, hint: String) -> io::Result<()> {
        *self = Pane { text, hint, top: 0 };
        self.scroll(Scroll::Rows(0))
    }

    /// Scrolls the text, and draws the window again to fit the terminal's present size.
    pub fn scroll(&mut self, scroll: Scroll) -> io::Result<()> {
        let terminal = Term::stdout();
        let (height, width) = terminal.size();
        let (room, width) = (usize::from(height.max(2)) - 1, usize::from(width));
        let wrap_row = |row| wrap(row, Options::new(width).subsequent_indent("      "));
        let rows: Vec<_> = self.text.lines().flat_map(wrap_row).collect();
        let hint = self.hint.lines().flat_map(wrap_row);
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
        // The footer does not mention Page Up and Page Down, since the `console` crate does not
        // report those keys on Windows.
        let position = match (self.top, rows.len() - self.top - shown.len()) {
            (0, 0) => "Save to check again.".into(),
            (above, 0) => format!("^ {above} more above (Up)."),
            (_, below) => format!("v {below} more below (Down, Space)."),
        };
        terminal.clear_screen()?;
        let (mut out, footer) = (anstream::stdout(), format!("{position}  {KEYS}"));
        write!(
            out,
            "{}\n{footer:.1$}",
            [shown, &hint].concat().join("\n"),
            width.saturating_sub(1)
        )?;
        out.flush()
    }
}
