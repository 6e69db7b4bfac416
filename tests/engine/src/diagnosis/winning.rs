//! Mistakes in `game_won`.

use super::{CODE_FOR_DIGIT, Mistake, SWAPPED, Seen, transposed};
use common::Board;
use common::Step::GameWon;

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: &[GameWon],
        name: CODE_FOR_DIGIT,
        advice: "The character '5' has the code 53, so it never equals the number 5.",
        fits: |e| {
            let wins_with = |gap: char| {
                let cast = |c: char| c.to_digit(10).map_or(gap, |digit| char::from(digit as u8));
                e.with_symbols(cast).is_some_and(|s| s.said() == Some(true))
            };
            e.answers_like(|_| false) && " \0\t".chars().any(wins_with)
        },
    },
    Mistake {
        steps: &[GameWon],
        name: SWAPPED,
        advice: "It wins when the numbers run down the columns. They should run along the rows.",
        fits: |e| e.answers_like(|s| s.board.tiles() == transposed(Board::GOAL.tiles())),
    },
    Mistake {
        steps: &[GameWon],
        name: "a goal with the empty square first",
        advice: "In a won game the top left square holds 1, and the empty square comes last.",
        fits: |e| e.answers_like(|s| s.board.tiles().is_sorted()),
    },
    Mistake {
        steps: &[GameWon],
        name: "the empty square allowed anywhere",
        advice: "Tiles in order are not enough: the empty square has to be the last one.",
        fits: |e| e.answers_like(|s| s.board.pairs_out_of_order() == 0),
    },
    Mistake {
        steps: &[GameWon],
        name: "some squares never checked",
        advice: "Does a loop stop short, or return true before it has seen every square?",
        fits: |e| {
            let wins = e.seen.iter().filter(|s| s.said() == Some(true));
            let checked = wins.fold(u16::MAX, |checked, s| checked & in_place(s));
            e.failing.said() == Some(true)
                && checked != 0
                && e.answers_like(|s| in_place(s) & checked == checked)
        },
    },
    Mistake {
        steps: &[GameWon],
        name: "a win on one right square",
        advice: "One wrong square settles the answer. One right square does not.",
        fits: |e| {
            [0xFF, 0x1FF]
                .iter()
                .any(|places| e.answers_like(|s| in_place(s) & places != 0))
        },
    },
    Mistake {
        steps: &[GameWon],
        name: "a win that depends on the note or the count",
        advice: "The same board gets different answers. Only `board` decides whether it is won.",
        fits: |e| {
            let same_board = |s: &&Seen| s.board == e.failing.board && s.case != e.failing.case;
            e.failing.said().is_some()
                && e.seen.iter().filter(same_board).any(Seen::answered_rightly)
                && e.with_symbols(|c| c)
                    .is_some_and(|s| s.said() == e.failing.said())
        },
    },
];

/// One bit for each place that holds what it does in the goal.
fn in_place(seen: &Seen) -> u16 {
    let (tiles, goal) = (seen.board.tiles(), Board::GOAL.tiles());
    (0..9)
        .map(|place| u16::from(tiles[place] == goal[place]) << place)
        .sum()
}
