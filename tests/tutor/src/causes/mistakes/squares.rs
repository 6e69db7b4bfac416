//! Mistakes about which square a row and a column name, and whether it is on the board.

use super::{Mistake, SWAPPED, flipped};
use crate::causes::evidence::{Evidence, Observation};
use common::Square;
use common::Step::{self, AddAMove, Display, Empty, GameWon, GetTile, LegalMove, New, Reset};

const ASKING: &[Step] = &[Empty, LegalMove, GetTile];
/// A check that never refuses, or that comes too late, answers just like no check at all.
const BAD_BOUNDS_CHECK: &str = "a missing or faulty bounds check";

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: ASKING,
        name: SWAPPED,
        advice: "The first index picks the row, and the second picks the column.",
        fits: |evidence| answers_about(evidence, &flipped),
    },
    Mistake {
        steps: ASKING,
        name: "counting from 1",
        advice: "Rows and columns are 0, 1 and 2, just like the array's indices.",
        fits: |evidence| {
            evidence.failing.on_board()
                && !evidence.failing.answered_rightly()
                && evidence.all_of_kind(
                    &|call| matches!(call.square, Square(1..=3, 1..=3)),
                    &|call| call.answered_for(Square(call.square.0 - 1, call.square.1 - 1)),
                )
        },
    },
    Mistake {
        steps: ASKING,
        name: "a bounds check that is too tight",
        advice: "A whole row or column is treated as off the board, though 0 and 2 are both on it.",
        fits: |evidence| {
            let ranges = [0..=1, 1..=2, 0..=2, 1..=1];
            ranges.iter().any(|rows| {
                ranges.iter().any(|columns| {
                    answers_about(evidence, &|square| {
                        let inside = rows.contains(&square.0) && columns.contains(&square.1);
                        if inside { square } else { Square(-9, -9) }
                    })
                })
            })
        },
    },
    Mistake {
        steps: ASKING,
        name: "a bounds check that is off by one",
        advice: "3 gets through, though 4 does not. The last row and column are 2.",
        fits: |evidence| {
            let is_at_3 =
                |call: &Observation| call.square.0.max(call.square.1) == 3 && !is_negative(call);
            is_at_3(&evidence.failing)
                && !evidence.failing.answered_rightly()
                && evidence.all_of_kind(
                    &|call| call.off_board() && !is_at_3(call),
                    &Observation::answered_rightly,
                )
        },
    },
    Mistake {
        steps: ASKING,
        name: BAD_BOUNDS_CHECK,
        advice: "Numbers above 2 are caught, but negative ones can get through.",
        fits: |evidence| {
            is_negative(&evidence.failing)
                && indexed_off_the_board(evidence)
                && evidence.all_of_kind(
                    &|call| call.off_board() && !is_negative(call),
                    &Observation::answered_rightly,
                )
        },
    },
    Mistake {
        steps: ASKING,
        name: BAD_BOUNDS_CHECK,
        advice: "Check both the row and the column: one bad number is enough to refuse, and here one gets through.",
        fits: indexed_off_the_board,
    },
    Mistake {
        steps: &[LegalMove],
        name: BAD_BOUNDS_CHECK,
        advice: "It allows a square that lies beside the empty one, but just off the board.",
        fits: |evidence| {
            evidence.failing.said() == Some(true)
                && evidence.all_of_failing_kind(
                    &|call| call.off_board() && matches!(call.square, Square(-9..=9, -9..=9)),
                    &|call| call.said() == Some(false) || call.beside_gap(),
                )
        },
    },
    Mistake {
        steps: ASKING,
        name: "arithmetic before the bounds check",
        advice: "The row and column can be any i32, so refuse a square off the board \
                 before you calculate with them.",
        fits: |evidence| {
            evidence.failing.off_board()
                && evidence.failing.panicked_with("with overflow")
                && evidence.all_of_kind(&Observation::on_board, &Observation::returned)
        },
    },
    Mistake {
        steps: ASKING,
        name: "a square that wraps round to the next row",
        advice: "Check the row and the column each by itself, not one number made from both.",
        fits: |evidence| {
            let place = Observation::place_if_rows_wrapped;
            evidence.all_of_failing_kind(
                &|call| call.off_board() && (0..9).contains(&place(call)),
                &|call| call.answered_for(Square::at(place(call) as usize)),
            )
        },
    },
    Mistake {
        steps: ASKING,
        name: "a square off the board moved onto it",
        advice: "It answers for another square. One that is off the board has to be refused.",
        fits: |evidence| {
            let ways: [fn(i32) -> i32; 3] = [
                |number| number.clamp(0, 2),
                |number| number.rem_euclid(3),
                i32::wrapping_abs,
            ];
            ways.iter().any(|moved| {
                evidence.all_of_failing_kind(&Observation::off_board, &|call| {
                    call.answered_for(Square(moved(call.square.0), moved(call.square.1)))
                })
            }) && !evidence.failing.answered_rightly()
        },
    },
    Mistake {
        steps: &[Empty, LegalMove],
        name: "true for a square off the board",
        advice: "The answers on the board are right. Look at what is returned for the rest.",
        fits: |evidence| {
            evidence.all_of_failing_kind(&Observation::off_board, &|call| call.said() == Some(true))
                && evidence.all_of_kind(&Observation::on_board, &Observation::answered_rightly)
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "a neighbour off the board",
        advice: "At an edge, some neighbours do not exist. `empty` can safely be asked about them.",
        fits: |evidence| {
            let failing = &evidence.failing;
            // The neighbours may be those of the square, or those of the gap.
            let is_safe_in_the_middle = |centre: fn(&Observation) -> Square| {
                evidence.all_of_kind(
                    &|call| call.on_board() && centre(call) == Square(1, 1),
                    &Observation::returned,
                )
            };
            failing.on_board()
                && (failing.panicked_with("out of bounds")
                    || failing.panicked_with("subtract with overflow"))
                && (is_safe_in_the_middle(|call| call.square)
                    || is_safe_in_the_middle(|call| call.gap))
        },
    },
    Mistake {
        steps: &[AddAMove, GameWon, New, Reset, GetTile, Display],
        name: "an index past the end",
        advice: "The last index of three is 2, and of nine is 8.",
        fits: |evidence| {
            let mut lengths = ["the len is 3 ", "the len is 9 "].iter();
            lengths.any(|words| evidence.failing.panicked_with(words))
        },
    },
];

/// Whether each answer on the board is the right one for the square that `model` gives.
fn answers_about(evidence: &Evidence, model: &dyn Fn(Square) -> Square) -> bool {
    !evidence.failing.answered_rightly()
        && evidence.all_of_failing_kind(&Observation::on_board, &|call| {
            call.answered_for(model(call.square))
        })
}

fn is_negative(call: &Observation) -> bool {
    call.square.0.min(call.square.1) < 0
}

fn indexed_off_the_board(evidence: &Evidence) -> bool {
    let failing = &evidence.failing;
    failing.off_board()
        && (failing.panicked_with("out of bounds") || failing.panicked_with("TryFromIntError"))
}
