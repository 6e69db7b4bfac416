//! Mistakes in `game_won`.

use super::{CODE_FOR_DIGIT, Mistake, SWAPPED, transposed};
use crate::diagnosis::evidence::{Evidence, Observation, boards_with, shared_tiles};
use common::Board;
use common::Step::GameWon;
use suite::Answer;

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: &[GameWon],
        name: CODE_FOR_DIGIT,
        advice: "The character '5' has the code 53, so it never equals the number 5.",
        fits: |evidence| {
            let wins_with_codes = |gap: char| {
                let case = evidence.failing_with_symbols(&|symbol| {
                    symbol.to_digit(10).and_then(char::from_u32).unwrap_or(gap)
                });
                evidence.answer_to(case) == Some(Answer::Bool(true))
            };
            evidence.answers_like(&|_| false) && " \0\t".chars().any(wins_with_codes)
        },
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
        name: "some squares never checked",
        advice: "Some squares make no difference to the answer. Does a loop stop short, \
                 return true too soon, or forget a wrong square that it saw earlier?",
        fits: some_squares_decide,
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
                && evidence.answer_to(failing.case).as_ref() == failing.answer()
        },
    },
];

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
