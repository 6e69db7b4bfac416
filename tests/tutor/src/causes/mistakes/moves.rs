//! Mistakes in which moves `legal_move` allows.

use super::Mistake;
use crate::causes::evidence::{Evidence, Observation};
use common::Step::LegalMove;
use common::{Call, Square};
use suite::Answer;

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: &[LegalMove],
        name: "more than one empty neighbour required",
        advice: "It allows a move only on a made-up board with several empty squares. A real one has one.",
        fits: |evidence| {
            evidence.answers_like(&|_| false)
                && allows_the_middle_of(evidence, *b"    5    ")
                && !allows_the_middle_of(evidence, *b" 2 456 8 ")
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "the square itself required to be empty",
        advice: "The square asked about holds the tile. The empty one is its neighbour.",
        fits: |evidence| {
            evidence.answers_like(&|_| false)
                && allows_the_middle_of(evidence, *b"         ")
                && !allows_the_middle_of(evidence, *b"    5    ")
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "a direction that never gives true",
        advice: "With the empty square on this side of a tile it always ends with false, though another side gives true.",
        fits: |evidence| {
            evidence.failing.should_say_true()
                && on_the_failing_side_says(evidence, false)
                && evidence.any(&|call| call.should_say_true() && call.said() == Some(true))
                && evidence.all_of_kind(
                    &|call| call.on_board() && call.said() == Some(true),
                    &Observation::should_say_true,
                )
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "a diagonal allowed",
        advice: "Squares that meet only at a corner are not neighbours.",
        fits: |evidence| {
            let is_far =
                |call: &Observation| matches!(call.way_to_gap(), (2 | -2, _) | (_, 2 | -2));
            matches!(evidence.failing.way_to_gap(), (1 | -1, 1 | -1))
                && on_the_failing_side_says(evidence, true)
                && evidence.all_of_kind(&|call| call.on_board() && is_far(call), &|call| {
                    call.said() == Some(false)
                })
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "the wrong square tested",
        advice: "It is true for the empty square itself. Ask about the square's neighbours.",
        fits: |evidence| evidence.answers_like(&|call| call.square == call.gap),
    },
    Mistake {
        steps: &[LegalMove],
        name: "the empty square counted as a tile",
        advice: "A square is not its own neighbour.",
        fits: |evidence| {
            evidence.answers_like(&|call| call.square == call.gap || call.beside_gap())
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "a jump along a row or column",
        advice: "Being in line with the empty square is not enough. A tile moves one square.",
        fits: |evidence| {
            !evidence.failing.answered_rightly()
                && evidence.all_of_failing_kind(&Observation::on_a_tile, &|call| {
                    call.said() == Some(matches!(call.way_to_gap(), (0, _) | (_, 0)))
                })
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "a move that wraps round the edge",
        advice: "The end of one row is not next to the start of the following row.",
        fits: |evidence| {
            evidence.all_of_failing_kind(
                &|call| call.on_board() && !call.answered_rightly(),
                &|call| call.said() == Some(true) && matches!(call.way_to_gap(), (1, -2) | (-1, 2)),
            )
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "making the move while asking",
        advice: "This method only answers. Sliding and counting belong to `add_a_move`.",
        fits: |evidence| {
            evidence.all_of_failing_kind(&Observation::should_say_true, &|call| {
                call.after().is_some_and(|after| {
                    after.tiles() == call.board.slide(call.square)
                        || after.moves == call.case.before.moves.wrapping_add(1)
                })
            })
        },
    },
];

/// Whether the answer is `answer` wherever the gap lies as it does in the failing call.
fn on_the_failing_side_says(evidence: &Evidence, answer: bool) -> bool {
    evidence.all_of_failing_kind(
        &|call| call.on_board() && call.way_to_gap() == evidence.failing.way_to_gap(),
        &|call| call.said() == Some(answer),
    )
}

/// An experiment on a board with several empty squares.
fn allows_the_middle_of(evidence: &Evidence, board: [u8; 9]) -> bool {
    let answers = evidence.answers_on(&[board.map(char::from)], Call::LegalMove(Square(1, 1)));
    answers == [Answer::Bool(true)]
}
