//! Mistakes in the methods that change the board and the count.

use super::{
    CODE_FOR_DIGIT, Mistake, OTHER_SIGN_FOR_SPACE, SWAPPED, ZERO_FOR_SPACE, flipped, transposed,
};
use crate::causes::evidence::{Evidence, Observation};
use common::Square;
use common::Step::{AddAMove, New, Reset};

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: &[AddAMove],
        name: "a tile copied but not cleared",
        advice: "The tile arrives, but is still on its old square too.",
        fits: |evidence| leaves_board(evidence, &|call| moved(call, tile(call), tile(call))),
    },
    Mistake {
        steps: &[AddAMove],
        name: "a tile cleared but not copied",
        advice: "The tile vanishes: both its old square and the empty one end up with a space.",
        fits: |evidence| leaves_board(evidence, &|call| moved(call, ' ', ' ')),
    },
    Mistake {
        steps: &[AddAMove, New, Reset],
        name: ZERO_FOR_SPACE,
        advice: "On the board, the empty square is a space character, not a zero.",
        fits: |evidence| leaves_gap_as(evidence, '0'),
    },
    Mistake {
        steps: &[AddAMove, New, Reset],
        name: OTHER_SIGN_FOR_SPACE,
        advice: "On the board, the empty square is a space character.",
        fits: |evidence| {
            let failing = &evidence.failing;
            let gap = failing
                .expected
                .after
                .board
                .iter()
                .position(|&symbol| symbol == ' ');
            let sign = failing
                .board_after()
                .zip(gap)
                .map(|(board, gap)| board[gap]);
            sign.is_some_and(|sign| leaves_gap_as(evidence, sign))
        },
    },
    Mistake {
        steps: &[AddAMove, Reset],
        name: "the board left as it was",
        advice: "Whatever it is given, every square of `self` ends up as it started.",
        fits: |evidence| leaves_board(evidence, &|call| call.case.before.board),
    },
    Mistake {
        steps: &[AddAMove],
        name: SWAPPED,
        advice: "The squares that change are those with the row and the column exchanged.",
        fits: |evidence| {
            // A move names three squares, and each bit says whether one of them is flipped.
            (1..8).any(|flips: u8| {
                let index = |square, bit: u8| match flips & bit {
                    0 => place(square),
                    _ => place(flipped(square)),
                };
                leaves_board(evidence, &|call| {
                    let mut board = call.case.before.board;
                    board[index(call.gap, 1)] = board[index(call.square, 2)];
                    board[index(call.square, 4)] = ' ';
                    board
                })
            })
        },
    },
    Mistake {
        steps: &[New, Reset],
        name: SWAPPED,
        advice: "`tiles` goes row by row: its first three numbers are the top row.",
        fits: |evidence| leaves_tiles(evidence, &|call| transposed(call.board.symbols())),
    },
    Mistake {
        steps: &[New, Reset],
        name: CODE_FOR_DIGIT,
        advice: "`as char` and `from_u32` turn 5 into the character with code 5, which is not '5'.",
        fits: |evidence| {
            leaves_tiles(evidence, &|call| {
                let cast = |tile| if tile == 0 { ' ' } else { char::from(tile) };
                call.board.tiles().map(cast)
            })
        },
    },
    Mistake {
        steps: &[New, Reset],
        name: "rows that overlap in `tiles`",
        advice: "Each row should start three places after the one above.",
        fits: |evidence| {
            (0..3).any(|row_length| {
                leaves_tiles(evidence, &|call| {
                    let symbols = call.board.symbols();
                    std::array::from_fn(|place| symbols[place / 3 * row_length + place % 3])
                })
            })
        },
    },
    Mistake {
        steps: &[New, Reset],
        name: "the same board whatever the tiles",
        advice: "The puzzle ends up with one board, for every list of numbers.",
        fits: |evidence| {
            let first = evidence.failing.board_after();
            first.is_some_and(|first| leaves_board(evidence, &|_| first))
        },
    },
    Mistake {
        steps: &[Reset],
        name: "an old tile left in the empty square",
        advice: "The board is not blank at the start, so the empty square needs writing too.",
        fits: |evidence| {
            leaves_board(evidence, &|call| {
                let mut board = call.board.symbols();
                board[place(call.gap)] = call.case.before.board[place(call.gap)];
                board
            })
        },
    },
    Mistake {
        steps: &[AddAMove],
        name: "the count not raised",
        advice: "The tile slides, but `moves` stays as it was.",
        fits: |evidence| leaves_count(evidence, |moves| moves),
    },
    Mistake {
        steps: &[AddAMove],
        name: "the count raised twice",
        advice: "Two squares change, but that is one move.",
        fits: |evidence| leaves_count(evidence, |moves| moves + 2),
    },
    Mistake {
        steps: &[AddAMove],
        name: "the count set, not raised",
        advice: "`moves` ends as 1 whatever it was before.",
        fits: |evidence| leaves_count(evidence, |_| 1),
    },
    Mistake {
        steps: &[Reset],
        name: "the count not reset",
        advice: "The board is right, but `moves` still counts the old game.",
        fits: |evidence| leaves_count(evidence, |moves| moves),
    },
    Mistake {
        steps: &[New, Reset],
        name: "a count that starts at 1",
        advice: "Setting up the board is not a move.",
        fits: |evidence| leaves_count(evidence, |_| 1),
    },
];

type Model<'a> = &'a dyn Fn(&Observation) -> [char; 9];

fn place(square: Square) -> usize {
    square.place().expect("a move stays on the board")
}

fn tile(call: &Observation) -> char {
    call.case.before.board[place(call.square)]
}

/// The board with these characters where the tile was and where the gap was.
fn moved(call: &Observation, from: char, to: char) -> [char; 9] {
    let mut board = call.case.before.board;
    (board[place(call.square)], board[place(call.gap)]) = (from, to);
    board
}

fn board_is_wrong(call: &Observation) -> bool {
    call.returned() && call.board_after() != Some(call.expected.after.board)
}

/// Whether every call that returns leaves the board that `model` gives.
fn leaves_board(evidence: &Evidence, model: Model) -> bool {
    board_is_wrong(&evidence.failing)
        && evidence.all_of_failing_kind(&Observation::returned, &|call| {
            call.board_after() == Some(model(call))
        })
}

/// Likewise, but whatever stands for the empty square, since that may be wrong as well.
fn leaves_tiles(evidence: &Evidence, model: Model) -> bool {
    board_is_wrong(&evidence.failing)
        && evidence.all(&|call| {
            let agrees = |(modelled, found)| modelled == ' ' || modelled == found;
            call.board_after()
                .is_some_and(|board| model(call).into_iter().zip(board).all(agrees))
        })
}

fn leaves_gap_as(evidence: &Evidence, sign: char) -> bool {
    leaves_board(evidence, &|call| {
        let right = call.expected.after.board;
        right.map(|symbol| if symbol == ' ' { sign } else { symbol })
    })
}

/// Whether the board is right, and the count is what `model` makes of the old one.
fn leaves_count(evidence: &Evidence, model: fn(u32) -> u32) -> bool {
    !board_is_wrong(&evidence.failing)
        && evidence.all_of_failing_kind(&|call| call.case.before.moves < 1 << 30, &|call| {
            call.moves_after() == Some(model(call.case.before.moves))
        })
}
