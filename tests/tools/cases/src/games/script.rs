//! The calls of the whole games. Each game starts with `new`, and the plainest come first.

use crate::boards::{turned, walk};
use common::{Board, Call, Square};

/// One beyond each edge.
const OFF_THE_BOARD: [Square; 4] = [Square(-1, 1), Square(3, 1), Square(1, -1), Square(1, 3)];
/// Three places of the gap that take in every row and every column.
const DIAGONAL: [usize; 3] = [0, 4, 8];
/// Past what a byte can count.
const LONG_GAME: u32 = 260;

pub(super) fn all_games() -> Vec<Call> {
    let mut script = Script::starting(Board::GOAL);
    for opening in openings() {
        script.try_everything_after(&opening);
    }
    script.play_as_a_person_does();
    script.play_a_long_game();
    script.calls
}

/// Each kind of call that leaves the note to the student: `new`, `reset`, a move in each
/// direction, and an illegal try. `new` is first, since all the others start with it.
fn openings() -> Vec<Script> {
    let (mut news, mut resets, mut moves, mut tries) = (vec![], vec![], vec![], vec![]);
    for gap in 0..9 {
        let board = turned(gap, gap);
        news.push(Script::starting(board));

        let mut script = Script::starting(turned(0, 8 - gap));
        script.reset(board);
        resets.push(script);

        for (turn, square) in Square::all().chain(OFF_THE_BOARD).enumerate() {
            let mut script = Script::starting(turned(turn, gap));
            script.try_to_slide(square);
            if square.touches(board.gap()) {
                moves.push(script);
            } else if DIAGONAL.contains(&gap) {
                tries.push(script);
            }
        }
    }
    news.push(Script::starting(Board::GOAL));
    // A note may creep off the board a little at each illegal try.
    let mut stubborn = Script::starting(turned(0, 4));
    for _ in 0..20 {
        stubborn.try_to_slide(Square(0, 0));
    }
    tries.push(stubborn);
    [news, resets, moves, tries].concat()
}

#[derive(Clone)]
struct Script {
    calls: Vec<Call>,
    /// The board after those calls.
    board: Board,
}

impl Script {
    fn starting(board: Board) -> Script {
        let calls = vec![Call::New(board)];
        Script { calls, board }
    }

    fn begin(&mut self, opening: &Script) {
        self.calls.extend(&opening.calls);
        self.board = opening.board;
    }

    fn reset(&mut self, board: Board) {
        self.calls.push(Call::Reset(board));
        self.board = board;
    }

    fn try_to_slide(&mut self, square: Square) {
        self.calls.push(Call::LegalMove(square));
        if let Some(next) = self.board.slide(square) {
            self.calls.push(Call::AddAMove(square));
            self.board = next;
        }
    }

    /// What the game asks after every change.
    fn look(&mut self) {
        self.calls.extend(Square::all().map(Call::GetTile));
        self.calls
            .extend([Call::GetMoves, Call::GameWon, Call::Display]);
    }

    /// Lets every method meet the note that `opening` leaves. A call that answers true puts the
    /// note right, so each of those gets the opening again.
    fn try_everything_after(&mut self, opening: &Script) {
        let gap = opening.board.gap();
        self.begin(opening);
        self.look();
        let tiles = Square::all().filter(|&square| square != gap);
        self.calls.extend(tiles.map(Call::Empty));
        let squares = Square::all().chain(OFF_THE_BOARD);
        let illegal = squares.filter(|square| !square.touches(gap));
        self.calls.extend(illegal.map(Call::LegalMove));

        let legal = opening.board.movable().into_iter().map(Call::LegalMove);
        for call in legal.chain([Call::Empty(gap), Call::Reset(turned(3, 4))]) {
            self.begin(opening);
            self.calls.push(call);
        }
    }

    /// Wins by each of the two last moves, with a restart, wrong tries and an undo on the way.
    /// Then plays on past the win, and goes to the next board.
    fn play_as_a_person_does(&mut self) {
        let routes = [
            [Square(1, 1), Square(2, 1), Square(2, 2)],
            [Square(1, 1), Square(1, 2), Square(2, 2)],
        ];
        let starts = ["1 2 3/_ 4 6/7 5 8", "1 _ 3/4 2 5/7 8 6"];
        let starts = starts.map(|text| text.parse().expect("a board"));
        self.begin(&Script::starting(starts[0]));
        for (start, route) in starts.into_iter().zip(routes).cycle().take(3) {
            self.reset(start);
            let wrong = [Square(0, 2), Square(i32::MIN, i32::MAX), Square(9, 9)];
            self.slide_and_look(&wrong);
            self.slide_and_look(&route[..2]);
            // The game takes a move back by playing again up to the one before.
            self.reset(start);
            self.slide_and_look(&route);
            assert_eq!(self.board, Board::GOAL);
            self.slide_and_look(&[wrong[0], route[1], route[2]]);
        }
        self.reset(Board::GOAL);
        self.look();
    }

    fn slide_and_look(&mut self, squares: &[Square]) {
        self.look();
        for &square in squares {
            self.try_to_slide(square);
            self.look();
        }
    }

    /// Wanders away from the goal, and wins by coming back the same way.
    fn play_a_long_game(&mut self) {
        let away = walk(Board::GOAL, LONG_GAME / 2, 0);
        let back = away.iter().rev().skip(1).copied();
        let squares = away.iter().copied().chain(back).chain([Square(2, 2)]);
        self.begin(&Script::starting(Board::GOAL));
        for (turn, square) in squares.enumerate() {
            self.try_to_slide(square);
            match turn % 10 {
                // The square that has just been emptied is an illegal try.
                4 => self.try_to_slide(square),
                9 => self.look(),
                _ => {}
            }
        }
        assert_eq!(self.board, Board::GOAL);
        self.reset(turned(5, 3));
        self.slide_and_look(&[Square(0, 0)]);
    }
}
