//! Finds a shortest solution for any board, for the `hint` and `solve` commands.
//!
//! A board's *distance* is the fewest moves that solve it. One breadth-first search, outwards from
//! the won board, finds the distance of all 181,440 solvable boards. To solve a board, keep making
//! a move that lowers its distance.

use common::Board;
use std::sync::LazyLock;

/// The hardest boards need this many moves to solve.
pub const FARTHEST: u8 = 31;

/// The largest number of boards whose shortest solutions have the same length (24 moves).
const MOST_AT_ONE_DISTANCE: usize = 24_047;

/// For each square, the squares that share an edge with it. Squares are numbered 0 to 8 row by row,
/// so the top left square, 0, is next to squares 1 and 3.
const NEIGHBOURS: [&[usize]; 9] = [
    &[1, 3],
    &[0, 2, 4],
    &[1, 5],
    &[0, 4, 6],
    &[1, 3, 5, 7],
    &[2, 4, 8],
    &[3, 7],
    &[4, 6, 8],
    &[5, 7],
];

/// The number of ways to put three of the eight tiles in a row.
const TRIPLES: usize = 8 * 7 * 6;

/// Gives each sequence of three different tiles its own number below [`TRIPLES`]. The index is the
/// three tiles at three bits each. Sequences that repeat a tile use up no number. The solver builds
/// a board's index in its table from these numbers, so this keeps that table small.
const RANKS: [u16; 512] = {
    let mut ranks = [0; 512];
    let (mut bits, mut next) = (0, 0);
    while bits < ranks.len() {
        let (a, b, c) = (bits & 7, bits >> 3 & 7, bits >> 6);
        ranks[bits] = next;
        next += (a != b && b != c && a != c) as u16;
        bits += 1;
    }
    ranks
};

/// A board stored in one `u32`, which makes the search for shortest solutions quicker.
///
/// The top byte is the index of the empty square, 0 to 8. The low 24 bits are the eight tiles in
/// reading order, with the first tile lowest. Each tile is its number minus one, in three bits.
#[derive(Clone, Copy)]
struct Packed(u32);

impl Packed {
    fn new(board: Board) -> Packed {
        let tiles = board.tiles().into_iter().rev().filter(|&tile| tile != 0);
        let gap = board.place_of(0) as u32;
        Packed(tiles.fold(gap, |bits, tile| bits << 3 | u32::from(tile - 1)))
    }

    fn board(self) -> Board {
        let mut tiles = std::array::from_fn(|index| (self.0 >> (3 * index) & 7) as u8 + 1);
        tiles[8] = 0;
        tiles[self.gap()..].rotate_right(1);
        Board::try_from(tiles).expect("only boards are packed")
    }

    fn gap(self) -> usize {
        (self.0 >> 24) as usize
    }

    /// The board after the tile at index `place` slides into the empty square next to it.
    ///
    /// A move left or right keeps the tiles in the same reading order. A move up or down takes one
    /// tile past two others, so the bits of those three tiles are rotated.
    fn with_gap_at(self, place: usize) -> Packed {
        let (gap, tiles) = (self.gap(), self.0 & 0xFF_FFFF);
        let shift = 3 * gap.min(place);
        let three = tiles >> shift & 0o777;
        let rotated = match place as isize - gap as isize {
            3 => (three << 3 | three >> 6) & 0o777,
            -3 => (three >> 3 | three << 6) & 0o777,
            _ => three,
        };
        Packed((place as u32) << 24 | tiles ^ (three ^ rotated) << shift)
    }

    /// This board's position in the solver's table of how many moves each board needs. It is made
    /// from the board's first six tiles and its empty square. The last two tiles are not needed,
    /// since only one order of them can be solved.
    fn index(self) -> usize {
        let rank = |three: u32| usize::from(RANKS[three as usize & 0o777]);
        (rank(self.0) * TRIPLES + rank(self.0 >> 9)) * 9 + self.gap()
    }
}

/// The solver's tables of how many moves each solvable board needs.
struct Distances {
    /// For each board, at its [`Packed::index`], the fewest moves that solve it plus one. A zero
    /// means that the search has not reached the board yet.
    reached: Vec<u8>,
    /// `by_distance[n]` lists the boards whose shortest solution has `n` moves.
    by_distance: Vec<Vec<Packed>>,
}

static DISTANCES: LazyLock<Distances> = LazyLock::new(|| {
    let goal = Packed::new(Board::GOAL);
    let mut reached = vec![0; TRIPLES * TRIPLES * 9];
    reached[goal.index()] = 1;
    let mut by_distance = vec![vec![goal]];
    let mut farther = vec![goal; MOST_AT_ONE_DISTANCE + 1];
    for distance in 1..=FARTHEST {
        let mut count = 0;
        for &board in &by_distance[usize::from(distance) - 1] {
            for &place in NEIGHBOURS[board.gap()] {
                let next = board.with_gap_at(place);
                let entry = &mut reached[next.index()];
                // The next four lines mean "if this board is new, record its distance and keep it".
                // They use arithmetic because an unpredictable `if` would slow the processor.
                let is_new = *entry == 0;
                *entry |= u8::from(is_new) * (distance + 1);
                farther[count] = next;
                count += usize::from(is_new);
            }
        }
        by_distance.push(farther[..count].to_vec());
    }
    Distances {
        reached,
        by_distance,
    }
});

/// The fewest moves that solve `board`, or `None` if it cannot be solved.
pub fn distance(board: Board) -> Option<u8> {
    let is_solvable = board.pairs_out_of_order().is_multiple_of(2);
    is_solvable.then(|| DISTANCES.reached[Packed::new(board).index()] - 1)
}

/// The tiles to slide, in order, to solve `board` in the fewest moves. The list is empty if the
/// board is already won or cannot be solved.
pub fn solve(mut board: Board) -> Vec<u8> {
    let mut tiles = Vec::new();
    for moves_left in (0..distance(board).unwrap_or(0)).rev() {
        let gap = board.place_of(0);
        let mut next = NEIGHBOURS[gap].iter().map(|&to| board.swapped(gap, to));
        let nearer = next.find(|&next| distance(next) == Some(moves_left));
        board = nearer.expect("some move leads nearer the goal");
        tiles.push(board.tiles()[gap]);
    }
    tiles
}

/// Every board whose shortest solution has exactly `distance` moves.
pub fn boards_at(distance: u8) -> Vec<Board> {
    let boards = DISTANCES.by_distance[usize::from(distance)].iter();
    boards.map(|packed| packed.board()).collect()
}

/// Returns `board` if it can be solved, and otherwise an error that tells the player why not.
pub fn solvable(board: Board) -> Result<Board, String> {
    match board.pairs_out_of_order() {
        pairs if pairs.is_multiple_of(2) => Ok(board),
        pairs => Err(format!(
            "That board cannot be solved.\nThe count of its pairs of tiles that are out of order \
             is odd ({pairs}), and every move keeps it odd.\n\
             Swap any two tiles to get a board that can be solved."
        )),
    }
}
