//! The board that the tests and the game use to work out right answers.
//!
//! Unlike a student's puzzle, this board is a flat list of nine numbers. An index in the list is
//! called a *place*. Places count in reading order, from 0 at the top left to 8 at the bottom
//! right.

use std::fmt;

/// A row and then a column, both counted from 0. A square may be off the board, as `Square(-1, 0)`
/// is, since the tests ask about such squares too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Square(pub i32, pub i32);

impl Square {
    /// The square at index `place` when the nine squares are counted row by row: 0 is the top left,
    /// and 8 the bottom right.
    pub fn at(place: usize) -> Square {
        Square(place as i32 / 3, place as i32 % 3)
    }

    /// The nine squares of the board, row by row from the top left.
    pub fn all() -> impl Iterator<Item = Square> + Clone {
        (0..9).map(Square::at)
    }

    /// This square's index from 0 to 8, counting row by row from the top left, or `None` if it is
    /// off the board.
    pub fn place(self) -> Option<usize> {
        let Square(row, column) = self;
        matches!(self, Square(0..=2, 0..=2)).then(|| (row * 3 + column) as usize)
    }

    /// Whether this square and `other` are both on the board and share an edge.
    pub fn touches(self, other: Square) -> bool {
        self.place().and(other.place()).is_some()
            && self.0.abs_diff(other.0) + self.1.abs_diff(other.1) == 1
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.0, self.1)
    }
}

/// One arrangement of the tiles: the numbers 0 to 8 once each, row by row. The 0 stands for the
/// empty square, which this code also calls the *gap*.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(pub(crate) [u8; 9]);

impl Board {
    /// The board of a won game.
    pub const GOAL: Board = Board([1, 2, 3, 4, 5, 6, 7, 8, 0]);

    /// All 362,880 boards, including the half that cannot be solved.
    pub fn all() -> Vec<Board> {
        let mut boards = vec![Board::GOAL];
        for last in 1..9 {
            for index in 0..boards.len() {
                let board = boards[index];
                boards.extend((0..last).map(|other| board.swapped(other, last)));
            }
        }
        boards
    }

    /// Gives a different board for each `number` below 362,880, so that a random number can choose
    /// a random board. Number 0 gives the won board.
    pub fn numbered(mut number: usize) -> Board {
        let mut board = Board::GOAL;
        for place in (1..9).rev() {
            board = board.swapped(place, place - number % (place + 1));
            number /= place + 1;
        }
        board
    }

    /// A board whose tiles count up from `turn + 1`, with 1 following 8, and whose empty square is
    /// at index `gap`. For example, `turned(2, 4)` is `3 4 5/6 _ 7/8 1 2`.
    pub fn turned(turn: usize, gap: usize) -> Board {
        let mut tiles = Board::GOAL.0;
        tiles[..8].rotate_left(turn % 8);
        tiles[gap..].rotate_right(1);
        Board(tiles)
    }

    /// The board that shows these nine characters, row by row. The result is `None` unless they are
    /// `'1'` to `'8'` and `' '` once each.
    pub fn from_symbols(symbols: [char; 9]) -> Option<Board> {
        let tile = |symbol| match symbol {
            ' ' => 0,
            '1'..='8' => symbol as u8 - b'0',
            _ => 9,
        };
        symbols.map(tile).try_into().ok()
    }

    /// Reads the `board` field of an `EightPuzzle`. The result is `None` unless the field holds
    /// `'1'` to `'8'` and `' '` once each.
    pub fn from_rows([[a, b, c], [d, e, f], [g, h, i]]: [[char; 3]; 3]) -> Option<Board> {
        Board::from_symbols([a, b, c, d, e, f, g, h, i])
    }

    /// This board as three rows of characters, like the `board` field of an `EightPuzzle`.
    pub fn rows(self) -> [[char; 3]; 3] {
        let [a, b, c, d, e, f, g, h, i] = self.symbols();
        [[a, b, c], [d, e, f], [g, h, i]]
    }

    /// The nine numbers, row by row, with 0 for the empty square.
    #[inline]
    pub fn tiles(self) -> [u8; 9] {
        self.0
    }

    /// The character on each square, row by row: `'1'` to `'8'`, or `' '` for the empty square.
    #[inline]
    pub fn symbols(self) -> [char; 9] {
        self.0.map(|tile| b" 12345678"[usize::from(tile)].into())
    }

    /// The index of the square that holds `tile`, from 0 to 8 row by row. Tile 0 means the empty
    /// square, and a tile above 8 causes a panic.
    #[inline]
    pub fn place_of(self, tile: u8) -> usize {
        let place = self.0.iter().position(|&other| other == tile);
        place.expect("a board holds 0 to 8")
    }

    /// The empty square.
    pub fn gap(self) -> Square {
        Square::at(self.place_of(0))
    }

    /// The number on `square`, or `None` if that square is empty or off the board.
    pub fn tile_at(self, square: Square) -> Option<u8> {
        Some(self.0[square.place()?]).filter(|&tile| tile != 0)
    }

    /// A copy of the board with the numbers at two indexes exchanged, even if no move could do so.
    #[inline]
    pub fn swapped(mut self, first: usize, second: usize) -> Board {
        self.0.swap(first, second);
        self
    }

    /// The board after the tile on `square` slides into the empty square, or `None` if that move is
    /// illegal.
    pub fn slide(self, square: Square) -> Option<Board> {
        let place = square.place().filter(|_| square.touches(self.gap()))?;
        Some(self.swapped(place, self.place_of(0)))
    }

    /// The squares whose tiles can slide into the empty square.
    pub fn movable(self) -> Vec<Square> {
        let gap = self.gap();
        Square::all().filter(|square| square.touches(gap)).collect()
    }

    /// Counts the pairs of tiles in which the larger comes first, reading row by row. A board can
    /// be solved exactly when this count is even.
    pub fn pairs_out_of_order(self) -> usize {
        let larger_before = |place: usize| {
            let tile = self.0[place];
            let earlier = self.0[..place].iter();
            earlier.filter(|&&other| tile != 0 && other > tile).count()
        };
        (0..9).map(larger_before).sum()
    }

    /// The picture of this board that a puzzle must draw in step 9, without a final newline.
    pub fn picture(self) -> String {
        picture_of(self.symbols())
    }
}

/// Writes a board as `123/406/758`, a form that can be typed in any shell without quotes.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.0.map(|tile| tile.to_string()).concat();
        write!(f, "{}/{}/{}", &digits[..3], &digits[3..6], &digits[6..])
    }
}

/// Draws nine characters in a 3 by 3 grid with borders, even if they are not a valid board.
pub fn picture_of(symbols: [char; 9]) -> String {
    const BORDER: &str = "+---+---+---+";
    let mut picture = String::with_capacity(8 * BORDER.len());
    for row in symbols.chunks(3) {
        picture.push_str(BORDER);
        picture.push('\n');
        for &symbol in row {
            picture.extend(['|', ' ', symbol, ' ']);
        }
        picture.push_str("|\n");
    }
    picture + BORDER
}
