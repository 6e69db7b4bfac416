//! Lays out the full-screen board as patches of text, which are both drawn and clicked on.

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
/// The row of buttons is the widest thing that must be whole.
const LEAST_WIDTH: usize = 36;
const ROWS_OF_TEXT: usize = 6;

pub struct Patch {
    pub column: usize,
    pub row: usize,
    pub text: String,
    pub style: ContentStyle,
    pub click: Option<Action>,
}

impl Patch {
    pub fn covers(&self, column: usize, row: usize) -> bool {
        row == self.row && (self.column..self.column + self.text.chars().count()).contains(&column)
    }
}

type Strip = (String, ContentStyle, Option<Action>);

pub fn lay_out(game: &Game, said: &str, hint: Option<u8>, size: (usize, usize)) -> Vec<Patch> {
    let (width, height) = size;
    let plain = ContentStyle::new();
    let text = |text: &str, style| vec![(text.chars().take(width).collect(), style, None)];
    let mut heights = [7, 5, 3, 1].into_iter();
    let fits = |&tall: &usize| 3 * tall + ROWS_OF_TEXT <= height && 3 * wide(tall) <= width;
    let mut rows: Vec<Vec<Strip>> = Vec::new();
    match heights.find(fits).filter(|_| width >= LEAST_WIDTH) {
        None => rows.extend(["Too small.", "Enlarge, or", "q to quit."].map(|s| text(s, plain))),
        Some(tall) => {
            rows.push(text(&format!("Moves: {}", game.moves()), plain.bold()));
            for row in 0..3 {
                for line in 0..tall {
                    let strip = |column| tile(game.board(), Square(row, column), hint, line, tall);
                    rows.push((0..3).map(strip).collect());
                }
            }
            let (message, style) = match game.win() {
                Some(win) => (win, plain.green().bold()),
                None => (said.into(), plain),
            };
            // A narrow window gets the message on two rows.
            let cut = message.char_indices().nth(width).map(|(end, _)| end);
            let cut = cut.and_then(|end| message[..end].rfind(' '));
            let (first, second) = message.split_at(cut.unwrap_or(message.len()));
            rows.extend([text(first, style), text(second, style)]);
            let buttons = BUTTONS.iter().flat_map(|&(name, action)| {
                let button = (format!("[{name}]"), plain.reverse(), Some(action));
                [(" ".into(), plain, None), button]
            });
            rows.extend([buttons.skip(1).collect(), Vec::new(), text(KEYS, plain)]);
        }
    }
    centred(rows, size)
}

/// Characters are about twice as tall as they are wide.
fn wide(tall: usize) -> usize {
    2 * tall + 3
}

/// One line of a tile that is `tall` lines high.
fn tile(board: Board, square: Square, hint: Option<u8>, line: usize, tall: usize) -> Strip {
    let inner = wide(tall) - 2;
    let click = Some(Action::Slide(square));
    let Some(number) = board.tile_at(square) else {
        return (" ".repeat(inner + 2), ContentStyle::new(), click);
    };
    let is_hint = hint == Some(number);
    let label = match is_hint {
        true => format!(">{number}<"),
        false => number.to_string(),
    };
    let text = match line {
        _ if line == tall / 2 => format!("│{label:^inner$}│"),
        0 => format!("┌{:─^inner$}┐", ""),
        _ if line == tall - 1 => format!("└{:─^inner$}┘", ""),
        _ => format!("│{:inner$}│", ""),
    };
    let style = ContentStyle::new().bold().white();
    let style = match Board::GOAL.tile_at(square) {
        _ if is_hint => style.on_dark_magenta(),
        Some(home) if home == number => style.on_dark_green(),
        _ => style.on_dark_blue(),
    };
    (text, style, click)
}

fn centred(rows: Vec<Vec<Strip>>, (width, height): (usize, usize)) -> Vec<Patch> {
    let top = height.saturating_sub(rows.len()) / 2;
    let mut patches = Vec::new();
    for (row, strips) in (top..height).zip(rows) {
        let length: usize = strips.iter().map(|strip| strip.0.chars().count()).sum();
        let mut next = width.saturating_sub(length) / 2;
        for (text, style, click) in strips {
            let column = next;
            next += text.chars().count();
            patches.push(Patch {
                column,
                row,
                text,
                style,
                click,
            });
        }
    }
    patches
}
