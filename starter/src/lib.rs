//! The eight puzzle: eight numbered tiles and one empty square on a 3 by 3 board.
//!
//! A move slides a tile into the empty square next to it. Rows and columns count
//! from 0, from the top left, so the empty square of a won game is row 2, column 2.
//!
//! ```text
//!          column
//!          0   1   2
//!        +---+---+---+
//!  row 0 | 1 | 2 | 3 |
//!        +---+---+---+
//!  row 1 | 4 | 5 | 6 |
//!        +---+---+---+
//!  row 2 | 7 | 8 |   |
//!        +---+---+---+
//! ```

// Replace each `todo!(...)` with your code, one step at a time, and run `cargo coach`
// after each. Leave the fields and the headers as they are. See docs/assignment.md.

use std::fmt;

/// One game: where the tiles are, and how many moves have been made.
#[derive(Debug, Clone)]
pub struct EightPuzzle {
    board: [[char; 3]; 3], // board[row][column]: '1' to '8', and ' ' for the empty square
    empty_row: usize,      // where `empty` last found the empty square
    empty_column: usize,
    moves: u32,
}

impl EightPuzzle {
    /// Step 1. Is the square at `row`, `column` the empty one?
    ///
    /// Any `i32` is allowed. A square off the board, such as (-1, 0) or (0, 3),
    /// is not the empty square, so the answer for it is `false`.
    pub fn empty(&mut self, row: i32, column: i32) -> bool {
        // Before you return true, store the square in `empty_row` and `empty_column`:
        // `add_a_move` relies on that note. Before you return false, change nothing.
        todo!("empty({row}, {column})")
    }

    /// Step 2. May the tile at `row`, `column` slide?
    ///
    /// It may exactly when the square is on the board, holds a tile, and the square
    /// above, below, left or right of it is empty: that is four calls of `empty`.
    /// Asking changes neither the board nor the count of moves.
    ///
    /// Any `i32` is allowed, so check first that the square is on the board. The four
    /// calls alone would accept (-1, 0) when (0, 0) is empty, and `row - 1` overflows
    /// when `row` is the smallest `i32`.
    pub fn legal_move(&mut self, row: i32, column: i32) -> bool {
        // When you return true, `empty_row` and `empty_column` must name the empty
        // square. They may be out of date when you start; `empty` puts them right.
        todo!("legal_move({row}, {column})")
    }

    /// Step 3. Slides the tile at `row`, `column` into the empty square.
    ///
    /// The square it came from becomes the empty one, and the count of moves goes up
    /// by one. Call this only straight after `legal_move` has said `true` for the
    /// same square.
    pub fn add_a_move(&mut self, row: i32, column: i32) {
        // Here, and only here, you can trust `empty_row` and `empty_column`.
        todo!("add_a_move({row}, {column})")
    }

    /// Step 4. Is the game won?
    ///
    /// It is exactly when the rows read `1 2 3`, `4 5 6` and `7 8`, with the empty
    /// square last.
    ///
    /// Hint: read row by row, the first eight squares hold the numbers 1 to 8. The
    /// character `'5'` is not the number 5, but `'5'.to_digit(10)` is `Some(5)`, and
    /// `' '.to_digit(10)` is `None`.
    pub fn game_won(&self) -> bool {
        todo!("game_won()")
    }

    /// Step 5. How many moves have been made in this game?
    pub fn get_moves(&self) -> u32 {
        todo!("get_moves()")
    }

    /// Step 6. Starts a game, with no moves made yet.
    ///
    /// `tiles` holds the numbers 0 to 8 once each, row by row, with 0 for the empty
    /// square: `[1, 2, 3, 4, 5, 6, 7, 8, 0]` is a won game. Any order is allowed, even
    /// one that cannot be solved.
    ///
    /// Hint: `char::from_digit(5, 10)` is `Some('5')`.
    pub fn new(tiles: [u32; 9]) -> Self {
        // `empty_row` and `empty_column` may start at any square, such as (0, 0).
        todo!("new({tiles:?})")
    }

    /// Step 7. Starts this game again from `tiles`, just as `new` does.
    pub fn reset(&mut self, tiles: [u32; 9]) {
        todo!("reset({tiles:?})")
    }

    /// Step 8. The number on the tile at `row`, `column`, such as `Some(5)`.
    ///
    /// Any `i32` is allowed. The answer is `None` for the empty square, and for a
    /// square off the board.
    pub fn get_tile(&self, row: i32, column: i32) -> Option<u32> {
        todo!("get_tile({row}, {column})")
    }
}

impl fmt::Display for EightPuzzle {
    /// Step 9. Writes a picture of the board to `f`, exactly in this form:
    ///
    /// ```text
    /// +---+---+---+
    /// | 1 | 2 | 3 |
    /// +---+---+---+
    /// | 4 |   | 6 |
    /// +---+---+---+
    /// | 7 | 5 | 8 |
    /// +---+---+---+
    /// ```
    ///
    /// No line starts or ends with a space. A newline after the last line is optional.
    ///
    /// Hint: `writeln!(f, "...")?;` is like `println!("...");`, but writes to `f`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        todo!("display, which writes to {f:p}")
    }
}

// This brings in the shared tests, for `cargo test`. Leave it here.
#[cfg(test)]
suite::shared_tests!();
