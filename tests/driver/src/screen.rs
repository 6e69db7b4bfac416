//! Works out what the `--mouse` screen shows, and where.
//!
//! The result is a list of [`Patch`]es. The same list is used to draw the screen and to find what a
//! click has hit, so the two always agree.

use crate::action::Action;
use crate::game::Game;
use common::{Board, Square};
use crossterm::style::{ContentStyle, Stylize};

pub const BUTTONS: [(&str, Action); 5] = [
    ("Hint", Action::Hint),
    ("Undo", Action::Undo),
    ("Restart", Action::Restart),
    ("New", Action::New(None)),
    ("Quit", Action::Quit),
];
const KEYS: &str = "Click a tile, or use the arrows. Keys: h u r n q";
/// The screen needs this many columns to show the whole row of buttons.
const LEAST_WIDTH: usize = 36;
/// The screen needs this many rows besides the board, for the count of moves, messages, buttons and
/// the line of help about keys.
const ROWS_OF_TEXT: usize = 6;
/// The heights, in lines, at which a tile can be drawn. The first that fits the window is used.
const TILE_HEIGHTS: [usize; 4] = [7, 5, 3, 1];

/// A piece of text on one line and in one style, such as the button `[Hint]`.
pub struct Span {
    pub text: String,
    pub style: ContentStyle,
    /// The action that a click on this text asks for, or `None` if a click does nothing.
    pub click: Option<Action>,
}

impl Span {
    fn new(text: String, style: ContentStyle, click: Option<Action>) -> Span {
        Span { text, style, click }
    }

    fn width(&self) -> usize {
        self.text.chars().count()
    }
}

/// A piece of styled text, with the column and row of the terminal at which it starts.
pub struct Patch {
    pub column: usize,
    pub row: usize,
    pub span: Span,
}

impl Patch {
    pub fn covers(&self, column: usize, row: usize) -> bool {
        row == self.row && (self.column..self.column + self.span.width()).contains(&column)
    }
}

/// Lays out the whole screen for a window of `size`, which is its width and then its height.
/// `reply` is the message to show under the board, and `hint` is a tile to highlight.
pub fn lay_out(game: &Game, reply: &str, hint: Option<u8>, size: (usize, usize)) -> Vec<Patch> {
    let (width, height) = size;
    let plain = ContentStyle::new();
    let text_row = |text: &str, style| {
        let visible = text.chars().take(width).collect();
        vec![Span::new(visible, style, None)]
    };
    let fits = |&tile_height: &usize| {
        let least_width = LEAST_WIDTH.max(3 * tile_width(tile_height));
        least_width <= width && 3 * tile_height + ROWS_OF_TEXT <= height
    };
    let Some(tile_height) = TILE_HEIGHTS.into_iter().find(fits) else {
        let lines = ["Too small.", "Enlarge, or", "q to quit."];
        return centred(lines.map(|line| text_row(line, plain)).into(), size);
    };

    let mut rows = vec![text_row(&format!("Moves: {}", game.moves()), plain.bold())];
    let board = game.board();
    for row in 0..3 {
        for line in 0..tile_height {
            let span = |column| tile_line(board, Square(row, column), hint, line, tile_height);
            rows.push((0..3).map(span).collect());
        }
    }
    let (message, style) = match game.win_message() {
        Some(win) => (win, plain.green().bold()),
        None => (reply.into(), plain),
    };
    let (first, second) = split_to_fit(&message, width);
    rows.extend([text_row(first, style), text_row(second, style)]);
    rows.extend([button_row(), Vec::new(), text_row(KEYS, plain)]);
    centred(rows, size)
}

/// Splits `message` into two rows, at the last space that fits in `width` columns. The second row
/// is empty if the whole message fits on the first.
fn split_to_fit(message: &str, width: usize) -> (&str, &str) {
    let edge = message.char_indices().nth(width);
    let last_space = edge.and_then(|(end, _)| message[..end].rfind(' '));
    message.split_at(last_space.unwrap_or(message.len()))
}

fn button_row() -> Vec<Span> {
    let plain = ContentStyle::new();
    let mut row = Vec::new();
    for (name, action) in BUTTONS {
        if !row.is_empty() {
            row.push(Span::new(" ".into(), plain, None));
        }
        let label = format!("[{name}]");
        row.push(Span::new(label, plain.reverse(), Some(action)));
    }
    row
}

/// The columns that a tile needs in order to look square, when it is `height` lines high.
/// A terminal's characters are about twice as tall as they are wide.
fn tile_width(height: usize) -> usize {
    2 * height + 3
}

/// Draws one line of the tile on `square`. The tile is `height` lines high, and `line` 0 is its
/// top. The hinted tile is magenta, a tile on its winning square is green, and any other is blue.
fn tile_line(board: Board, square: Square, hint: Option<u8>, line: usize, height: usize) -> Span {
    let inner = tile_width(height) - 2;
    let click = Some(Action::Slide(square));
    let Some(number) = board.tile_at(square) else {
        return Span::new(" ".repeat(inner + 2), ContentStyle::new(), click);
    };
    let is_hint = hint == Some(number);
    let label = if is_hint {
        format!(">{number}<")
    } else {
        number.to_string()
    };
    let text = match line {
        _ if line == height / 2 => format!("│{label:^inner$}│"),
        0 => format!("┌{:─^inner$}┐", ""),
        _ if line == height - 1 => format!("└{:─^inner$}┘", ""),
        _ => format!("│{:inner$}│", ""),
    };
    let style = ContentStyle::new().bold().white();
    let style = match Board::GOAL.tile_at(square) {
        _ if is_hint => style.on_dark_magenta(),
        Some(goal_tile) if goal_tile == number => style.on_dark_green(),
        _ => style.on_dark_blue(),
    };
    Span::new(text, style, click)
}

/// Gives each piece of text its position, so that the rows are in the middle of the window.
fn centred(rows: Vec<Vec<Span>>, (width, height): (usize, usize)) -> Vec<Patch> {
    let top = height.saturating_sub(rows.len()) / 2;
    let mut patches = Vec::new();
    for (row, spans) in (top..height).zip(rows) {
        let row_width: usize = spans.iter().map(Span::width).sum();
        let mut column = width.saturating_sub(row_width) / 2;
        for span in spans {
            let span_width = span.width();
            patches.push(Patch { column, row, span });
            column += span_width;
        }
    }
    patches
}
