//! Mistakes in what the questions answer.

use super::{CODE_FOR_DIGIT, Mistake, OTHER_SIGN_FOR_SPACE, ZERO_FOR_SPACE};
use crate::causes::evidence::{Evidence, Observation};
use common::Step::{AddAMove, Display, Empty, GameWon, GetMoves, GetTile, LegalMove};
use suite::Answer::{Bool, Count, Tile};

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: &[Empty, LegalMove, GameWon],
        name: ZERO_FOR_SPACE,
        advice: "On the board, the empty square is a space character, not a zero.",
        fits: |evidence| looks_for(evidence, "0"),
    },
    Mistake {
        steps: &[GameWon],
        name: "a 9 expected in the last square",
        advice: "There are only eight tiles. The ninth square of a won game is the empty one.",
        fits: |evidence| looks_for(evidence, "9"),
    },
    Mistake {
        steps: &[Empty, LegalMove, GameWon],
        name: OTHER_SIGN_FOR_SPACE,
        advice: "On the board, the empty square is a space character.",
        fits: |evidence| looks_for(evidence, "_9\0-."),
    },
    Mistake {
        steps: &[Empty, LegalMove, GameWon],
        name: "true and false the wrong way round",
        advice: "Every answer on the board is the opposite of the right one.",
        fits: |evidence| evidence.answers_like(&|call| !call.should_say_true()),
    },
    Mistake {
        steps: &[Empty, LegalMove],
        name: "a true that is never returned",
        advice: "The note shows that it finds the empty square, but it still answers false.",
        fits: |evidence| {
            evidence.answers_like(&|_| false)
                && evidence.all_of_kind(&Observation::should_say_true, &|call| {
                    call.note_after() == Some(call.gap)
                })
                // A search of the whole board would note the gap here too.
                && evidence.any(&|call| call.on_board() && call.note_after() != Some(call.gap))
        },
    },
    Mistake {
        steps: &[Empty],
        name: "an answer about the whole board",
        advice: "It finds the empty square wherever that is, and answers true. \
                 The question is about the one square that `row` and `column` name.",
        fits: |evidence| {
            evidence.answers_like(&|_| true)
                && evidence.all_of_kind(&Observation::on_board, &|call| {
                    call.note_after() == Some(call.gap)
                })
        },
    },
    Mistake {
        steps: &[Empty, GameWon, GetTile, Display],
        name: "the empty square taken for a digit",
        advice: "A space is not a digit, so deal with the empty square before you convert.",
        fits: |evidence| {
            let failing = &evidence.failing;
            let mut signs = ["`None`", "subtract with overflow", "InvalidDigit"].iter();
            failing.on_board()
                && signs.any(|words| failing.panicked_with(words))
                && !evidence.answers_with_gap_as("9").is_empty()
        },
    },
    Mistake {
        steps: &[GetTile],
        name: CODE_FOR_DIGIT,
        advice: "Casting '5' gives 53, its code. Convert the digit instead.",
        fits: |evidence| {
            evidence.all_of_failing_kind(&Observation::on_a_tile, &|call| {
                let code = call.board.tile_at(call.square).map(|tile| b'0' + tile);
                call.answer() == Some(&Tile(code.map(u32::from)))
            })
        },
    },
    Mistake {
        steps: &[GetTile],
        name: "a number where there is no tile",
        advice: "Where there is no tile, the answer is not a number at all.",
        fits: |evidence| {
            let failing = &evidence.failing;
            evidence.all_of_failing_kind(
                &|call| !call.on_a_tile() && call.on_board() == failing.on_board(),
                &|call| call.returned() && call.answer() == failing.answer(),
            )
        },
    },
    Mistake {
        steps: &[GetMoves],
        name: "a fixed answer",
        advice: "It is the same whatever the count. One of the fields holds the count.",
        fits: |evidence| {
            evidence.all(&|call| call.returned() && call.answer() == evidence.failing.answer())
        },
    },
    Mistake {
        steps: &[GetMoves],
        name: "an answer that ignores the count",
        advice: "It should tell how many moves have been made so far. One of the fields holds that.",
        fits: |evidence| {
            evidence.all(&|one| {
                one.returned()
                    && evidence.all_of_kind(
                        &|other| {
                            other.board == one.board && other.note_before() == one.note_before()
                        },
                        &|other| other.answer() == one.answer(),
                    )
            })
        },
    },
    Mistake {
        steps: &[GetMoves],
        name: "a count that is off by one",
        advice: "The field already holds the count, so nothing needs adding or taking away.",
        fits: |evidence| {
            let is_one_off = |call: &Observation| match call.answer() {
                Some(Count(count)) => count.abs_diff(call.case.before.moves) == 1,
                _ => false,
            };
            evidence.all_of_kind(
                &|call| (1..2000).contains(&call.case.before.moves),
                &is_one_off,
            )
        },
    },
    Mistake {
        steps: &[AddAMove, GetMoves],
        name: "a count squeezed into a smaller type",
        advice: "Small counts are right and large ones are not. Keep the count a u32 throughout.",
        fits: |evidence| {
            let wraps_at = |limit: u32| {
                evidence.all(&|call| match call.expected.answer {
                    Count(right) => call.answer() == Some(&Count(right % limit)),
                    _ => {
                        call.board_after() == Some(call.expected.after.board)
                            && call.moves_after() == Some(call.expected.after.moves % limit)
                    }
                })
            };
            wraps_at(1 << 8) || wraps_at(1 << 16)
        },
    },
];

/// Whether a wrong false becomes true once the empty square holds one of `symbols`.
fn looks_for(evidence: &Evidence, symbols: &str) -> bool {
    let accepts = |symbols| evidence.answers_with_gap_as(symbols).contains(&Bool(true));
    // Code that takes anything but a space is looking for no character in particular.
    evidence.answers_like(&|_| false) && accepts(symbols) && !accepts("#")
}
