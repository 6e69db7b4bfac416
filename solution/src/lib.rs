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
        if !on_board(row, column) || self.board[row as usize][column as usize] != ' ' {
            return false;
        }
        self.empty_row = row as usize;
        self.empty_column = column as usize;
        true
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
        if !on_board(row, column) {
            return false;
        }
        // There is one empty square, so a square beside it must hold a tile.
        self.empty(row - 1, column)
            || self.empty(row + 1, column)
            || self.empty(row, column - 1)
            || self.empty(row, column + 1)
    }

    /// Step 3. Slides the tile at `row`, `column` into the empty square.
    ///
    /// The square it came from becomes the empty one, and the count of moves goes up
    /// by one. Call this only straight after `legal_move` has said `true` for the
    /// same square.
    ///
    /// # Panics
    ///
    /// If the move is not legal. The board is left as it was.
    pub fn add_a_move(&mut self, row: i32, column: i32) {
        assert!(
            self.legal_move(row, column),
            "illegal move: ({row}, {column}) is not a tile next to the empty square"
        );
        let tile = self.board[row as usize][column as usize];
        self.board[self.empty_row][self.empty_column] = tile;
        self.board[row as usize][column as usize] = ' ';
        self.moves += 1;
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
        // With eight tiles in place, the last square can only be the empty one.
        for place in 0..8 {
            let square = self.board[place / 3][place % 3];
            if square.to_digit(10) != Some(place as u32 + 1) {
                return false;
            }
        }
        true
    }

    /// Step 5. How many moves have been made in this game?
    pub fn get_moves(&self) -> u32 {
        self.moves
    }

    /// Step 6. Starts a game, with no moves made yet.
    ///
    /// `tiles` holds the numbers 0 to 8 once each, row by row, with 0 for the empty
    /// square: `[1, 2, 3, 4, 5, 6, 7, 8, 0]` is a won game. Any order is allowed, even
    /// one that cannot be solved.
    ///
    /// Hint: `char::from_digit(5, 10)` is `Some('5')`.
    ///
    /// # Panics
    ///
    /// If `tiles` does not hold 0 to 8 once each.
    pub fn new(tiles: [u32; 9]) -> Self {
        EightPuzzle {
            board: board_from(tiles),
            empty_row: 0,
            empty_column: 0,
            moves: 0,
        }
    }

    /// Step 7. Starts this game again from `tiles`, just as `new` does.
    ///
    /// # Panics
    ///
    /// If `tiles` does not hold 0 to 8 once each. The game is left as it was.
    pub fn reset(&mut self, tiles: [u32; 9]) {
        *self = EightPuzzle::new(tiles);
    }

    /// Step 8. The number on the tile at `row`, `column`, such as `Some(5)`.
    ///
    /// Any `i32` is allowed. The answer is `None` for the empty square, and for a
    /// square off the board.
    pub fn get_tile(&self, row: i32, column: i32) -> Option<u32> {
        if !on_board(row, column) {
            return None;
        }
        self.board[row as usize][column as usize].to_digit(10)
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
        for row in self.board {
            writeln!(f, "+---+---+---+")?;
            writeln!(f, "| {} | {} | {} |", row[0], row[1], row[2])?;
        }
        write!(f, "+---+---+---+")
    }
}

fn on_board(row: i32, column: i32) -> bool {
    row >= 0 && row < 3 && column >= 0 && column < 3
}

fn board_from(tiles: [u32; 9]) -> [[char; 3]; 3] {
    for number in 0..9 {
        assert!(tiles.contains(&number), "not a board: {number} is missing");
    }
    let mut board = [[' '; 3]; 3];
    for place in 0..9 {
        if tiles[place] != 0 {
            board[place / 3][place % 3] = char::from_digit(tiles[place], 10).unwrap();
        }
    }
    board
}

// This brings in the shared tests, for `cargo test`. Leave it here.
#[cfg(test)]
suite::shared_tests!();
