//! The kit's own model of the game, as a flat list of nine places.

use std::fmt;

/// A row and a column, on the board or off it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Square(pub i32, pub i32);

impl Square {
    /// The square at `place`, counting from 0 in reading order.
    pub fn at(place: usize) -> Square {
        Square(place as i32 / 3, place as i32 % 3)
    }

    /// The nine squares of the board, in reading order.
    pub fn all() -> impl Iterator<Item = Square> + Clone {
        (0..9).map(Square::at)
    }

    /// Its place in reading order, if it is on the board.
    pub fn place(self) -> Option<usize> {
        let Square(row, column) = self;
        matches!(self, Square(0..=2, 0..=2)).then(|| (row * 3 + column) as usize)
    }

    /// Whether both are on the board and share an edge.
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

/// The numbers 0 to 8 once each, in reading order. 0 is the gap: the empty square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(pub(crate) [u8; 9]);

impl Board {
    pub const GOAL: Board = Board([1, 2, 3, 4, 5, 6, 7, 8, 0]);

    /// All 362,880 boards, solvable or not.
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

    /// A different board for each number below 362,880. Number 0 is the goal.
    pub fn numbered(mut number: usize) -> Board {
        let mut board = Board::GOAL;
        for place in (1..9).rev() {
            board = board.swapped(place, place - number % (place + 1));
            number /= place + 1;
        }
        board
    }

    /// The tiles in order, from tile `turn + 1` and going round, with the gap at place `gap`.
    pub fn turned(turn: usize, gap: usize) -> Board {
        let mut tiles = Board::GOAL.0;
        tiles[..8].rotate_left(turn % 8);
        tiles[gap..].rotate_right(1);
        Board(tiles)
    }

    /// The board that shows these nine characters, if they are `'1'` to `'8'` and `' '` once each.
    pub fn from_symbols(symbols: [char; 9]) -> Option<Board> {
        let tile = |symbol| match symbol {
            ' ' => 0,
            '1'..='8' => symbol as u8 - b'0',
            _ => 9,
        };
        symbols.map(tile).try_into().ok()
    }

    pub fn from_rows([[a, b, c], [d, e, f], [g, h, i]]: [[char; 3]; 3]) -> Option<Board> {
        Board::from_symbols([a, b, c, d, e, f, g, h, i])
    }

    /// The board as an `EightPuzzle` holds it.
    pub fn rows(self) -> [[char; 3]; 3] {
        let [a, b, c, d, e, f, g, h, i] = self.symbols();
        [[a, b, c], [d, e, f], [g, h, i]]
    }

    #[inline]
    pub fn tiles(self) -> [u8; 9] {
        self.0
    }

    /// What each square shows.
    #[inline]
    pub fn symbols(self) -> [char; 9] {
        self.0.map(|tile| b" 12345678"[usize::from(tile)].into())
    }

    /// The place of `tile`, which is 0 to 8.
    #[inline]
    pub fn place_of(self, tile: u8) -> usize {
        let place = self.0.iter().position(|&other| other == tile);
        place.expect("a board holds 0 to 8")
    }

    pub fn gap(self) -> Square {
        Square::at(self.place_of(0))
    }

    pub fn tile_at(self, square: Square) -> Option<u8> {
        Some(self.0[square.place()?]).filter(|&tile| tile != 0)
    }

    /// The board with the contents of two places exchanged, legal or not.
    #[inline]
    pub fn swapped(mut self, first: usize, second: usize) -> Board {
        self.0.swap(first, second);
        self
    }

    /// The board after the tile on `square` slides, if it can.
    pub fn slide(self, square: Square) -> Option<Board> {
        let place = square.place().filter(|_| square.touches(self.gap()))?;
        Some(self.swapped(place, self.place_of(0)))
    }

    /// The squares whose tile can slide.
    pub fn movable(self) -> Vec<Square> {
        let gap = self.gap();
        Square::all().filter(|square| square.touches(gap)).collect()
    }

    /// How many pairs of tiles are the wrong way round. A board can be solved when this is even.
    pub fn pairs_out_of_order(self) -> usize {
        let larger_before = |place: usize| {
            let tile = self.0[place];
            let earlier = self.0[..place].iter();
            earlier.filter(|&&other| tile != 0 && other > tile).count()
        };
        (0..9).map(larger_before).sum()
    }

    /// The picture that step 9 asks for, without a final newline.
    pub fn picture(self) -> String {
        picture_of(self.symbols())
    }
}

/// The form that any shell takes without quotes: `123/406/758`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.0.map(|tile| tile.to_string()).concat();
        write!(f, "{}/{}/{}", &digits[..3], &digits[3..6], &digits[6..])
    }
}

/// The picture of any nine characters.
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
