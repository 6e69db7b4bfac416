//! Mistakes in the methods that change the board and the count.

use super::{
    CODE_FOR_DIGIT, Evidence, Mistake, OTHER_GAP_SIGNS, SWAPPED, Seen, ZERO_FOR_SPACE, flipped,
    transposed,
};
use common::Square;
use common::Step::{AddAMove, New, Reset};

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: &[AddAMove],
        name: "a tile copied but not cleared",
        advice: "The tile arrives, but is still on its old square too.",
        fits: |e| leaves(e, |s| moved(s, tile(s), tile(s))),
    },
    Mistake {
        steps: &[AddAMove],
        name: "a tile cleared before it is copied",
        advice: "The tile vanishes. Put it in the empty square before you empty its own.",
        fits: |e| leaves(e, |s| moved(s, ' ', ' ')),
    },
    Mistake {
        steps: &[AddAMove, New, Reset],
        name: ZERO_FOR_SPACE,
        advice: "On the board, the empty square is a space character, not a zero.",
        fits: |e| leaves_gap_as(e, '0'),
    },
    Mistake {
        steps: &[AddAMove, New, Reset],
        name: "the wrong character for the empty square",
        advice: "On the board, the empty square is a space character.",
        fits: |e| {
            OTHER_GAP_SIGNS
                .chars()
                .any(|symbol| leaves_gap_as(e, symbol))
        },
    },
    Mistake {
        steps: &[AddAMove, Reset],
        name: "the board left as it was",
        advice: "Are you changing a copy, or a new puzzle, instead of `self`?",
        fits: |e| leaves(e, |s| s.case.before.board),
    },
    Mistake {
        steps: &[AddAMove],
        name: SWAPPED,
        advice: "Check each pair of indices: the row comes first, then the column.",
        // Each bit says whether one of the three squares in a move is flipped.
        fits: |e| {
            (1..8).any(|bits| {
                leaves(e, |s| {
                    let at = |square, bit: u8| {
                        place(if bits & bit == 0 {
                            square
                        } else {
                            flipped(square)
                        })
                    };
                    let mut board = s.case.before.board;
                    board[at(s.gap, 1)] = board[at(s.square, 2)];
                    board[at(s.square, 4)] = ' ';
                    board
                })
            })
        },
    },
    Mistake {
        steps: &[New, Reset],
        name: SWAPPED,
        advice: "`tiles` goes row by row: its first three numbers are the top row.",
        fits: |e| {
            // Only the tiles are compared, since the empty square may be wrong as well.
            let tiles = |board: [char; 9]| board.map(|c| ('1'..='8').contains(&c).then_some(c));
            board_is_wrong(e)
                && e.always(|s| {
                    s.left(|after| tiles(after.board) == tiles(transposed(s.right().after.board)))
                })
        },
    },
    Mistake {
        steps: &[New, Reset],
        name: CODE_FOR_DIGIT,
        advice: "Casting the number 5 gives the character with code 5, which is not '5'.",
        fits: |e| {
            e.always(|s| {
                let tiles = s.case.call.tiles().unwrap_or(s.board).tiles();
                let is_cast =
                    |(symbol, tile): (&char, u8)| tile == 0 || *symbol == char::from(tile);
                s.left(|after| after.board.iter().zip(tiles).all(is_cast))
            })
        },
    },
    Mistake {
        steps: &[New, Reset],
        name: "rows that overlap in `tiles`",
        advice: "Each row should start three places after the one above, not one.",
        fits: |e| {
            leaves(e, |s| {
                std::array::from_fn(|place| s.right().after.board[place / 3 + place % 3])
            })
        },
    },
    Mistake {
        steps: &[New, Reset],
        name: "`tiles` not used",
        advice: "The board comes out the same whatever the tiles are.",
        fits: |e| e.always(|s| s.left(|after| e.failing.left(|first| first.board == after.board))),
    },
    Mistake {
        steps: &[Reset],
        name: "an old tile left in the empty square",
        advice: "The board is not blank at the start, so the empty square needs writing too.",
        fits: |e| {
            leaves(e, |s| {
                let (old, new) = (s.case.before.board, s.right().after.board);
                std::array::from_fn(|place| {
                    if new[place] == ' ' {
                        old[place]
                    } else {
                        new[place]
                    }
                })
            })
        },
    },
    Mistake {
        steps: &[AddAMove],
        name: "the count not raised",
        advice: "The tile slides, but `moves` stays as it was.",
        fits: |e| counts(e, |moves| moves),
    },
    Mistake {
        steps: &[AddAMove],
        name: "the count raised twice",
        advice: "Two squares change, but that is one move.",
        fits: |e| counts(e, |moves| moves + 2),
    },
    Mistake {
        steps: &[AddAMove],
        name: "the count set, not raised",
        advice: "`moves` ends as 1 whatever it was before.",
        fits: |e| counts(e, |_| 1),
    },
    Mistake {
        steps: &[Reset],
        name: "the count not reset",
        advice: "The board is right, but `moves` still counts the old game.",
        fits: |e| counts(e, |moves| moves),
    },
    Mistake {
        steps: &[New, Reset],
        name: "a count that starts at 1",
        advice: "Setting up the board is not a move.",
        fits: |e| counts(e, |_| 1),
    },
];

fn place(square: Square) -> usize {
    square.place().expect("a move stays on the board")
}

fn tile(seen: &Seen) -> char {
    seen.case.before.board[place(seen.square)]
}

/// The board with these characters where the tile was and where the gap was.
fn moved(seen: &Seen, from: char, to: char) -> [char; 9] {
    let mut board = seen.case.before.board;
    (board[place(seen.square)], board[place(seen.gap)]) = (from, to);
    board
}

fn board_is_wrong(evidence: &Evidence) -> bool {
    let failing = &evidence.failing;
    failing.left(|after| after.board != failing.right().after.board)
}

/// Whether every call that returns leaves the board that `model` gives.
fn leaves(evidence: &Evidence, model: impl Fn(&Seen) -> [char; 9]) -> bool {
    let returned = |seen: &Seen| seen.answer().is_some();
    board_is_wrong(evidence)
        && evidence.whenever(returned, |s| s.left(|after| after.board == model(s)))
}

fn leaves_gap_as(evidence: &Evidence, symbol: char) -> bool {
    leaves(evidence, |seen| {
        seen.right()
            .after
            .board
            .map(|c| if c == ' ' { symbol } else { c })
    })
}

/// Whether the board is right, and the count is what `model` makes of the old one.
fn counts(evidence: &Evidence, model: fn(u32) -> u32) -> bool {
    let fits = |s: &Seen| s.left(|after| after.moves == model(s.case.before.moves));
    !board_is_wrong(evidence) && evidence.whenever(|s| s.case.before.moves < 1 << 30, fits)
}
