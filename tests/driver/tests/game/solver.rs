//! Tests the solver, and the choice of random boards.

use common::{Board, Square};
use eight_puzzle::deal::deal;
use eight_puzzle::solver::{boards_at, distance, solve};

/// How many boards need 0 moves, 1 move, and so on up to 31. The source is sequence A089473 in the
/// On-Line Encyclopedia of Integer Sequences.
const PUBLISHED_COUNTS: [usize; 32] = [
    1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
    16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
];

/// Each solution is played out and must win, so none is shorter than is possible. The number of
/// solutions of each length must then match the published counts in `PUBLISHED_COUNTS`, so none is
/// longer than it needs to be.
#[test]
fn every_solvable_board_gets_a_shortest_way() {
    let mut counts = [0; 32];
    for start in Board::all() {
        let Some(moves) = distance(start) else {
            continue;
        };
        let tiles = solve(start);
        let slide = |board: Board, &tile: &u8| board.slide(Square::at(board.place_of(tile)));
        assert_eq!(tiles.iter().try_fold(start, slide), Some(Board::GOAL));
        assert_eq!(tiles.len(), usize::from(moves));
        counts[tiles.len()] += 1;
    }
    assert_eq!(counts, PUBLISHED_COUNTS);
    let mut hardest: Vec<String> = boards_at(31).iter().map(Board::to_string).collect();
    hardest.sort();
    assert_eq!(hardest, ["647/850/321", "867/254/301"]);
}

#[test]
fn a_deal_is_as_far_away_as_asked_or_else_suits_a_beginner() {
    for moves in 1..=31 {
        assert_eq!(distance(deal(moves.into(), Some(moves))), Some(moves));
    }
    for seed in 0..200 {
        assert!(matches!(distance(deal(seed, None)), Some(6..=10)));
    }
}

#[test]
fn seeds_deal_the_same_boards_in_every_release() {
    let deals = [(0, None), (7, None), (u64::MAX, None), (7, Some(20))];
    let boards = deals.map(|(seed, moves)| deal(seed, moves).to_string());
    assert_eq!(
        boards,
        ["230/145/786", "130/825/476", "236/150/478", "468/715/023"]
    );
}
