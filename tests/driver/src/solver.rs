//! Shortest solutions, from one breadth-first search outwards from the goal.

use common::Board;
use std::sync::LazyLock;

/// The most moves that any board needs.
pub const FARTHEST: u8 = 31;

/// That many boards need 24 moves.
const MOST_AT_ONE_DISTANCE: usize = 24_047;

/// The places next to each place.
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

const TRIPLES: usize = 8 * 7 * 6;

/// Numbers the ways to pack three different tiles. Leaving out the rest keeps the table small.
const RANKS: [u16; 512] = {
    let (mut ranks, mut bits, mut next) = ([0; 512], 0, 0);
    while bits < ranks.len() {
        let (a, b, c) = (bits & 7, bits >> 3 & 7, bits >> 6);
        ranks[bits] = next;
        next += (a != b && b != c && a != c) as u16;
        bits += 1;
    }
    ranks
};

/// A board in one number: the gap's place in the top byte, and below it the eight tiles in
/// reading order, three bits each, the first lowest. The search is quicker on these.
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

    /// A sideways move keeps the order of the tiles. An upright one takes a tile past two others.
    fn with_gap_at(self, place: usize) -> Packed {
        let (gap, tiles) = (self.gap(), self.0 & 0xFF_FFFF);
        let shift = 3 * gap.min(place);
        let three = tiles >> shift & 0o777;
        let turned = match place as isize - gap as isize {
            3 => (three << 3 | three >> 6) & 0o777,
            -3 => (three >> 3 | three << 6) & 0o777,
            _ => three,
        };
        Packed((place as u32) << 24 | tiles ^ (three ^ turned) << shift)
    }

    /// The first six tiles and the gap. Only one order of the last two tiles can be solved.
    fn index(self) -> usize {
        let rank = |three: u32| usize::from(RANKS[three as usize & 0o777]);
        (rank(self.0) * TRIPLES + rank(self.0 >> 9)) * 9 + self.gap()
    }
}

struct Distances {
    /// By [`Packed::index`]: one more than the distance, so that zero means not reached yet.
    reached: Vec<u8>,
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
                // No `if`, since the processor would often guess it wrong.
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

/// The fewest moves that solve `board`, if any do.
pub fn distance(board: Board) -> Option<u8> {
    let is_solvable = board.pairs_out_of_order().is_multiple_of(2);
    is_solvable.then(|| DISTANCES.reached[Packed::new(board).index()] - 1)
}

/// The tiles to slide, in order, on a shortest way. Empty if there is none to go.
pub fn solve(mut board: Board) -> Vec<u8> {
    let mut tiles = Vec::new();
    for left in (0..distance(board).unwrap_or(0)).rev() {
        let gap = board.place_of(0);
        let mut next = NEIGHBOURS[gap].iter().map(|&to| board.swapped(gap, to));
        let nearer = next.find(|&next| distance(next) == Some(left));
        board = nearer.expect("some move leads nearer the goal");
        tiles.push(board.tiles()[gap]);
    }
    tiles
}

/// Every board that needs exactly this many moves.
pub fn boards_at(distance: u8) -> Vec<Board> {
    let boards = DISTANCES.by_distance[usize::from(distance)].iter();
    boards.map(|packed| packed.board()).collect()
}

/// `board`, or why it cannot be played.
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
