//! Step 7: `reset` starts the game again from nine numbers.

use super::helpers::*;

#[test]
fn starts_the_game_again() {
    let mut puzzle = puzzle("4 1 3/7 2 6/_ 5 8");
    puzzle.moves = 12;

    let rows = [['1', '2', '3'], ['4', ' ', '6'], ['7', '5', '8']];
    check_reset(&mut puzzle, [1, 2, 3, 4, 0, 6, 7, 5, 8], rows);
}

#[test]
fn puts_every_tile_on_every_square() {
    let played = puzzle_with(board("4 1 3/7 2 6/_ 5 8"), (0, 0), 12);
    let won = puzzle(GOAL);
    for board in varied_boards() {
        let tiles = tiles_of(board);
        check_reset(&mut played.clone(), tiles, board);
        check_reset(&mut won.clone(), tiles, board);
        check_reset(&mut puzzle_with(board, (0, 0), 2), tiles, board);
    }
}

#[test]
fn forgets_the_game_before() {
    let (unwon, goal) = (board("1 2 3/4 _ 6/7 5 8"), board(GOAL));
    for puzzle in many_puzzles() {
        for board in [unwon, goal, puzzle.board] {
            check_reset(&mut puzzle.clone(), tiles_of(board), board);
        }
    }
    // `reset` takes the empty square from each position to each other. Beforehand, `empty_row` and
    // `empty_column` name either its old position or its new one.
    let boards = boards_in_order();
    for &old in &boards {
        for &new in &boards {
            let tiles = tiles_of(new);
            check_reset(&mut puzzle_with(old, empty_square(old), 0), tiles, new);
            check_reset(&mut puzzle_with(old, empty_square(new), 5), tiles, new);
        }
    }
}

proptest! {
    /// `reset` can give any board to a puzzle in any state.
    #[test]
    fn takes_any_board_in_any_game(mut puzzle in any_puzzle(), wanted in any_puzzle()) {
        check_reset(&mut puzzle, tiles_of(wanted.board), wanted.board);
    }
}

/// Calls `reset` once, and checks the board and the count of moves. Afterwards, `empty_row` and
/// `empty_column` may hold anything.
#[track_caller]
pub fn check_reset(puzzle: &mut EightPuzzle, tiles: [u32; 9], expected: Board) {
    let before = puzzle.clone();
    let words = || format!("reset({tiles:?}) should start again with those tiles");
    let call = Call::on(&before, &words);

    call.make(|| puzzle.reset(tiles));

    let rule = "The board holds the tiles row by row, with ' ' for 0.";
    assert_eq!(puzzle.board, expected, "{rule}{call}");
    assert_eq!(puzzle.moves, 0, "A game starts with `moves` at 0.{call}");
}
