//! Shortest solutions, from one breadth-first search outwards from the goal.

use common::Board;
use std::sync::LazyLock;

/// The most moves that any board needs.
pub const FARTHEST: u8 = 31;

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

struct Table {
    /// By [`key`]: one more than the distance, so that zero means not reached yet.
    reached: Vec<u8>,
    by_distance: Vec<Vec<Board>>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut reached = vec![0; 9 << 18];
    reached[key(Board::GOAL, 8)] = 1;
    let mut by_distance = vec![vec![Board::GOAL]];
    for distance in 1..=FARTHEST {
        let mut farther = Vec::new();
        for &board in &by_distance[usize::from(distance) - 1] {
            let gap = board.place_of(0);
            for &place in NEIGHBOURS[gap] {
                let next = board.swapped(gap, place);
                let entry = &mut reached[key(next, place)];
                if *entry == 0 {
                    *entry = distance + 1;
                    farther.push(next);
                }
            }
        }
        by_distance.push(farther);
    }
    Table {
        reached,
        by_distance,
    }
});

/// The gap's place and the first six tiles. Only one order of the last two can be solved.
fn key(board: Board, gap: usize) -> usize {
    let tiles = board.tiles();
    let mut key = gap;
    for index in 0..6 {
        key = key * 8 + usize::from(tiles[index + usize::from(index >= gap)] - 1);
    }
    key
}

/// The fewest moves that solve `board`, if any do.
pub fn distance(board: Board) -> Option<u8> {
    let is_solvable = board.pairs_out_of_order().is_multiple_of(2);
    is_solvable.then(|| TABLE.reached[key(board, board.place_of(0))] - 1)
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
pub fn boards_at(distance: u8) -> &'static [Board] {
    &TABLE.by_distance[usize::from(distance)]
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
