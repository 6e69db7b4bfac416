//! Draws puzzles and other short lists of lines side by side, as columns of text.

use crate::case::Fields;
use common::Square;
use common::text::excerpt;

const WIDEST_CELL: usize = 34;
const SPACE_BETWEEN_COLUMNS: usize = 3;

/// Draws puzzles side by side, each under its title. In the first puzzle only, the square
/// `bracketed` is drawn in brackets, like `[5]`.
pub fn drawn(puzzles: &[(&str, Fields)], mut bracketed: Option<Square>) -> String {
    let mut columns = Vec::new();
    for (title, fields) in puzzles {
        columns.extend(puzzle_columns(title, fields, bracketed.take()));
    }
    side_by_side(&columns).join("\n")
}

pub struct Column {
    title: String,
    lines: Vec<String>,
}

impl Column {
    pub fn new(title: &str, lines: Vec<String>) -> Column {
        let title = title.to_string();
        Column { title, lines }
    }
}

/// Draws one puzzle as two columns: its board under `title`, and then its other three fields.
pub fn puzzle_columns(title: &str, fields: &Fields, bracketed: Option<Square>) -> [Column; 2] {
    let board = board_lines(fields.board, bracketed);
    let others = fields.to_string().split(", ").map(String::from).collect();
    [Column::new(title, board), Column::new("", others)]
}

/// Draws a board as three lines, with `_` for the empty square. A character that does not belong on
/// a board gets quotes, so that a student's own `'_'` is not mistaken for the empty square.
pub fn board_lines(symbols: [char; 9], bracketed: Option<Square>) -> Vec<String> {
    let cell = |(square, symbol): (Square, char)| {
        let shown = match symbol {
            ' ' => '_',
            '0'..='9' => symbol,
            _ if symbol.is_control() => '?',
            _ => return format!("'{symbol}'"),
        };
        if bracketed == Some(square) {
            format!("[{shown}]")
        } else {
            format!(" {shown} ")
        }
    };
    let cells: Vec<String> = Square::all().zip(symbols).map(cell).collect();
    cells.chunks(3).map(|row| row.concat()).collect()
}

/// Lays `columns` out from left to right, and returns the rows of text. The first row has the
/// titles.
pub fn side_by_side(columns: &[Column]) -> Vec<String> {
    let height = columns.iter().map(|column| column.lines.len()).max();
    let width_of = |Column { title, lines }: &Column| {
        let cells = lines.iter().map(|line| line.chars().count());
        cells.fold(title.len(), usize::max).min(WIDEST_CELL) + SPACE_BETWEEN_COLUMNS
    };
    let widths: Vec<usize> = columns.iter().map(width_of).collect();
    let row = |index: usize| {
        let mut row = String::from("  ");
        for (Column { title, lines }, &width) in columns.iter().zip(&widths) {
            let cell = match index {
                0 => title.as_str(),
                _ => lines.get(index - 1).map_or("", String::as_str),
            };
            row += &format!("{:width$}", excerpt(cell, WIDEST_CELL));
        }
        row.trim_end().to_string()
    };
    (0..=height.unwrap_or(0)).map(row).collect()
}
