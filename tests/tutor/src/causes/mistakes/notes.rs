//! Mistakes with the note: `empty_row` and `empty_column`.

use super::{Mistake, SWAPPED, flipped};
use crate::causes::evidence::{Evidence, Observation};
use common::Square;
use common::Step::{Empty, GetTile, LegalMove};

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: &[Empty, LegalMove],
        name: "trusting the note fields",
        advice: "`empty_row` and `empty_column` may be out of date. Only the board knows.",
        fits: |evidence| {
            let by_the_note = |call: &Observation| match evidence.step() {
                Empty => call.square == call.note_before(),
                _ => call.square.touches(call.note_before()),
            };
            // Looking at the square itself as well changes nothing about the cause.
            evidence.all_of_failing_kind(&Observation::on_board, &|call| {
                call.said() == Some(by_the_note(call))
                    || (call.square == call.gap && evidence.step() == LegalMove)
            })
        },
    },
    Mistake {
        steps: &[Empty, LegalMove, GetTile],
        name: "the note used in place of the arguments",
        advice: "It answers about `empty_row` and `empty_column`, not about `row` and `column`.",
        fits: |evidence| {
            evidence.all_of_failing_kind(&Observation::on_board, &|call| {
                call.answered_for(call.note_before())
            })
        },
    },
    Mistake {
        steps: &[Empty, LegalMove],
        name: "the note fields not set",
        advice: "The answer is right, but `empty_row` and `empty_column` stay as they were.",
        fits: |evidence| each_true_notes(evidence, Observation::note_before),
    },
    Mistake {
        steps: &[Empty, LegalMove],
        name: SWAPPED,
        advice: "`empty_row` is given the column, and `empty_column` the row.",
        fits: |evidence| each_true_notes(evidence, |call| flipped(call.gap)),
    },
    Mistake {
        steps: &[Empty, LegalMove],
        name: "the same number in both note fields",
        advice: "One of them is for the row, and the other for the column.",
        fits: |evidence| {
            each_true_notes(evidence, |call| Square(call.gap.0, call.gap.0))
                || each_true_notes(evidence, |call| Square(call.gap.1, call.gap.1))
        },
    },
    Mistake {
        steps: &[Empty, LegalMove],
        name: "only one note field set",
        advice: "Both `empty_row` and `empty_column` need their own new value.",
        fits: |evidence| {
            let keeps = |field: fn(Square) -> i32| {
                evidence.all_of_failing_kind(&Observation::should_say_true, &|call| {
                    call.answered_rightly()
                        && call.note_after().map(field) == Some(field(call.note_before()))
                })
            };
            evidence.failing.note_after() != Some(evidence.failing.gap)
                && keeps(|note| note.0) != keeps(|note| note.1)
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "the note names the tile",
        advice: "The note fields are for the empty square, not the square that was asked about.",
        fits: |evidence| each_true_notes(evidence, |call| call.square),
    },
    Mistake {
        steps: &[Empty],
        name: "the note fields set too soon",
        advice: "They change even when the answer is false.",
        fits: |evidence| {
            let each_tile_notes = |model: fn(&Observation) -> Square| {
                evidence.all_of_failing_kind(&Observation::on_a_tile, &|call| {
                    is_right_but_notes(call, model(call))
                })
            };
            each_tile_notes(|call| call.square) || each_tile_notes(|call| call.gap)
        },
    },
];

fn is_right_but_notes(call: &Observation, square: Square) -> bool {
    call.answered_rightly() && call.after() == Some(&call.case.before.noting(square))
}

/// Whether each true leaves the note on the square that `model` gives.
fn each_true_notes(evidence: &Evidence, model: fn(&Observation) -> Square) -> bool {
    // Code that says true too often has not found the empty square, and its note follows from that.
    !evidence.any(&|call| call.on_a_tile() && call.said() == Some(true) && !call.should_say_true())
        && evidence.all_of_failing_kind(&Observation::should_say_true, &|call| {
            is_right_but_notes(call, model(call))
        })
}
