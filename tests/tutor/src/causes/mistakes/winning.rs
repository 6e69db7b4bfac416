//! Mistakes in `game_won`.

use super::{CODE_FOR_DIGIT, Mistake, SWAPPED, transposed};
use crate::causes::evidence::{Evidence, Observation, boards_with, shared_tiles};
use common::Step::GameWon;
use common::{Board, Call};
use suite::Answer;

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: &[GameWon],
        name: CODE_FOR_DIGIT,
        advice: "The character '5' has the code 53, so it never equals the number 5.",
        fits: |evidence| {
            wins_only_on_unreal(evidence, *b"\x01\x02\x03\x04\x05\x06\x07\x08", " \0\t")
        },
    },
    Mistake {
        steps: &[GameWon],
        name: "tiles counted from 0",
        advice: "It looks for a 0 in the top left square. Indices start at 0, but tiles at 1.",
        fits: |evidence| wins_only_on_unreal(evidence, *b"01234567", " 8"),
    },
    Mistake {
        steps: &[GameWon],
        name: "the same numbers expected in every row",
        advice: "It would accept a board with 1 2 3 in each row.",
        fits: |evidence| wins_only_on_unreal(evidence, *b"12312312", " 3"),
    },
    Mistake {
        steps: &[GameWon],
        name: "the same number expected in every square",
        advice: "It would accept a board with a 1 in every square.",
        fits: |evidence| wins_only_on_unreal(evidence, *b"11111111", " 1"),
    },
    Mistake {
        steps: &[GameWon],
        name: SWAPPED,
        advice: "It wins when the numbers run down the columns. They should run along the rows.",
        fits: |evidence| {
            evidence.answers_like(&|call| call.board.tiles() == transposed(Board::GOAL.tiles()))
        },
    },
    Mistake {
        steps: &[GameWon],
        name: "a goal with the empty square first",
        advice: "In a won game the top left square holds 1, and the empty square comes last.",
        fits: |evidence| evidence.answers_like(&|call| call.board.tiles().is_sorted()),
    },
    Mistake {
        steps: &[GameWon],
        name: "the empty square allowed anywhere",
        advice: "Tiles in order are not enough: the empty square has to be the last one.",
        fits: |evidence| evidence.answers_like(&|call| call.board.pairs_out_of_order() == 0),
    },
    Mistake {
        steps: &[GameWon],
        name: "squares that do not count",
        advice: "Some squares make no difference to the answer.",
        fits: |evidence| evidence.failing.said() == Some(true) && some_squares_decide(evidence),
    },
    Mistake {
        steps: &[GameWon],
        name: "a win on one right square",
        advice: "One wrong square settles the answer. One right square does not.",
        fits: |evidence| {
            [8, 9].into_iter().any(|squares| {
                evidence.answers_like(&|call| (0..squares).any(|place| is_right_at(call, place)))
            })
        },
    },
    Mistake {
        steps: &[GameWon],
        name: "a win on one right row",
        advice: "One wrong row settles the answer. One right row does not.",
        fits: |evidence| {
            evidence.answers_like(&|call| {
                (0..3).any(|row| (0..3).all(|column| is_right_at(call, row * 3 + column)))
            })
        },
    },
    Mistake {
        steps: &[GameWon],
        name: "a win that depends on the note or the count",
        advice: "The same board gets different answers. Only `board` decides whether it is won.",
        fits: |evidence| {
            let failing = &evidence.failing;
            failing.returned()
                && evidence.one_board_gets_two_answers()
                && evidence.answers_with_gap_as(" ").first() == failing.answer()
        },
    },
];

/// Whether no board tried wins, but one does that no game has: `start`, then one of `endings`.
fn wins_only_on_unreal(evidence: &Evidence, start: [u8; 8], endings: &str) -> bool {
    let board = |ending| {
        std::array::from_fn(|place| start.get(place).map_or(ending, |&byte| char::from(byte)))
    };
    let boards: Vec<[char; 9]> = endings.chars().map(board).collect();
    let wins = |boards: &[[char; 9]]| {
        evidence
            .answers_on(boards, Call::GameWon)
            .contains(&Answer::Bool(true))
    };
    // Code that takes any nonsense is looking for no board in particular.
    let nonsense = [*b"######## ", *b"77777777 ", *b"777777777"].map(|board| board.map(char::from));
    evidence.answers_like(&|_| false) && wins(&boards) && !wins(&nonsense)
}

fn is_right_at(call: &Observation, place: usize) -> bool {
    call.board.tiles()[place] == Board::GOAL.tiles()[place]
}

/// Whether a board wins just when a few of its squares hold certain tiles.
fn some_squares_decide(evidence: &Evidence) -> bool {
    if let Some(winners) = &evidence.all_winners {
        let needed = shared_tiles(winners);
        return winners.len() > 1 && needed != [None; 9] && winners.len() == boards_with(needed);
    }
    // The sample is thick only near the goal, so it can vouch only for squares that are right.
    let winners = evidence.winners_seen();
    let needed = shared_tiles(&winners);
    winners.contains(&Board::GOAL)
        && needed != [None; 9]
        && evidence.answers_like(&|call| {
            (0..9).all(|place| needed[place].is_none() || is_right_at(call, place))
        })
}
