//! The calls that a diagnosis makes. They are its own, so editing a shared test cannot upset it.

use common::{Board, Call, Square};
use std::io;
use std::ops::ControlFlow;
use suite::{Answer, Case, Fields, Outcome, Subject};

/// The calls for every board would take 26 MB if they were all made at once.
const BOARDS_AT_A_TIME: usize = 362_880 / 4;

/// Small counts, round ones, and those where a narrower type gives out.
#[rustfmt::skip]
const COUNTS: [u32; 19] = [
    0, 1, 2, 3, 9, 10, 99, 100, 127, 255, 256, 999, 1000, 32_767, 65_535, 65_536,
    (1 << 24) + 1, i32::MAX as u32, u32::MAX - 1,
];
/// Some of these land back on the board when they are cast to a narrower type.
const FAR_OFF: [i32; 7] = [9, 100, 256, 65_536, -255, i32::MAX, i32::MIN];

/// Calls of the same method as `failing`, varied in every way that could matter.
pub fn calls_like(failing: &Case) -> Vec<Case> {
    let Case { before, call } = *failing;
    let mut cases = Vec::new();
    for puzzle in varied_puzzles() {
        let board = puzzle.call(call).board();
        match call {
            Call::AddAMove(_) => {
                for square in board.movable() {
                    cases.push(puzzle.noting(board.gap()).call(call.at(square)));
                }
            }
            Call::GetMoves => cases.extend([puzzle, puzzle.counting(25)].map(|one| one.call(call))),
            Call::New(_) => cases.push(before.call(Call::New(board))),
            Call::Reset(tiles) => {
                cases.push(before.call(Call::Reset(board)));
                cases.push(puzzle.call(Call::Reset(tiles)));
            }
            _ if call.square().is_some() => cases.extend(on_every_square(puzzle, call)),
            _ => cases.push(puzzle.call(call)),
        }
    }
    match call {
        Call::New(_) => return cases,
        Call::GameWon => cases.extend(nearly_won()),
        Call::Empty(_) | Call::LegalMove(_) | Call::GetTile(_) => {
            cases.extend(on_every_square(before, call));
            cases.extend(off_the_board(call));
        }
        _ => {}
    }
    cases.extend(COUNTS.map(|moves| before.counting(moves).call(call)));
    // Only `add_a_move` may rely on the note.
    if !matches!(call, Call::AddAMove(_)) {
        cases.extend(Square::all().map(|note| before.noting(note).call(call)));
    }
    cases
}

/// For each place of the gap: each tile on each other square, and each note.
fn varied_puzzles() -> Vec<Fields> {
    let mut puzzles = Vec::new();
    for turn in 0..9 {
        for gap in 0..9 {
            // The note and the count go round at their own pace, so neither follows the tiles.
            let note = Square::at((turn + 2 * gap) % 9);
            let moves = [0, 1, 3, 10][(turn / 3 + gap) % 4];
            let puzzle = Fields::of(in_order(turn, gap));
            puzzles.push(puzzle.noting(note).counting(moves));
        }
    }
    puzzles
}

/// The tiles in order, but turned round by `turn` places.
fn in_order(turn: usize, gap: usize) -> Board {
    let mut tiles = Board::GOAL.tiles();
    tiles[..8].rotate_left(turn % 8);
    tiles[gap..].rotate_right(1);
    tiles.try_into().expect("the same tiles in another order")
}

fn on_every_square(puzzle: Fields, call: Call) -> [Case; 9] {
    std::array::from_fn(|place| puzzle.call(call.at(Square::at(place))))
}

fn off_the_board(call: Call) -> Vec<Case> {
    let mut squares = Vec::new();
    for row in -2..=4 {
        squares.extend((-2..=4).map(|column| Square(row, column)));
    }
    squares.retain(|square| square.place().is_none());
    for far in FAR_OFF {
        squares.extend([Square(far, 1), Square(1, far), Square(far, far)]);
    }
    let mut cases = Vec::new();
    for gap in 0..9 {
        let puzzle = Fields::of(in_order(0, gap));
        cases.extend(squares.iter().map(|&square| puzzle.call(call.at(square))));
    }
    cases
}

/// Every board within two swaps of the goal, and the goal as students have mistaken it.
fn nearly_won() -> Vec<Case> {
    let by_columns = Board::try_from(transposed(Board::GOAL.tiles()));
    let mut boards = vec![Board::GOAL];
    for _ in 0..2 {
        for board in boards.clone() {
            for first in 0..9 {
                boards.extend((0..first).map(|second| board.swapped(first, second)));
            }
        }
    }
    boards.extend(by_columns);
    boards.sort();
    boards.dedup();
    let as_in_a_game = |board: Board| Fields::of(board).noting(board.gap()).counting(1);
    let puzzles = boards.into_iter().map(as_in_a_game);
    puzzles.map(|puzzle| puzzle.call(Call::GameWon)).collect()
}

/// Of all boards, those that `game_won` accepts when the other fields are as in `puzzle`.
/// `None` if it is too slow to try them all.
pub fn all_winners(subject: &dyn Subject, puzzle: Fields) -> io::Result<Option<Vec<Board>>> {
    let (mut winners, mut cases) = (Vec::new(), Vec::new());
    for boards in Board::all().chunks(BOARDS_AT_A_TIME) {
        cases.resize(boards.len(), puzzle.call(Call::GameWon));
        for index in 0..boards.len() {
            cases[index].before.board = Fields::of(boards[index]).board;
        }
        let mut answered = 0;
        subject.run(&cases, &mut |_, outcome| {
            match outcome {
                Outcome::Stopped(_) => return ControlFlow::Break(()),
                Outcome::Returned {
                    answer: Answer::Bool(true),
                    ..
                } => winners.push(boards[answered]),
                _ => {}
            }
            answered += 1;
            ControlFlow::Continue(())
        })?;
        if answered < boards.len() {
            return Ok(None);
        }
    }
    Ok(Some(winners))
}

pub(super) fn transposed<T: Copy>(places: [T; 9]) -> [T; 9] {
    std::array::from_fn(|place| places[place % 3 * 3 + place / 3])
}
