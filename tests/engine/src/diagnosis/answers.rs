//! Mistakes in what the questions answer, and in the note that they leave.

use super::{
    CODE_FOR_DIGIT, Evidence, Mistake, OTHER_GAP_SIGNS, SWAPPED, Seen, ZERO_FOR_SPACE, flipped,
};
use common::Square;
use common::Step::{AddAMove, Empty, GameWon, GetMoves, GetTile, LegalMove};
use suite::Answer::{Count, Tile};

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: &[Empty, LegalMove, GameWon],
        name: ZERO_FOR_SPACE,
        advice: "On the board, the empty square is a space character, not a zero.",
        fits: |e| looks_for(e, '0') && !looks_for(e, '#'),
    },
    Mistake {
        steps: &[GameWon],
        name: "a 9 expected in the last square",
        advice: "There are only eight tiles. The ninth square of a won game is the empty one.",
        fits: |e| looks_for(e, '9') && !looks_for(e, '#'),
    },
    Mistake {
        steps: &[Empty, LegalMove, GameWon],
        name: "the wrong character for the empty square",
        advice: "On the board, the empty square is a space character.",
        fits: |e| OTHER_GAP_SIGNS.chars().any(|symbol| looks_for(e, symbol)) && !looks_for(e, '#'),
    },
    Mistake {
        steps: &[Empty, LegalMove, GameWon],
        name: "true and false the wrong way round",
        advice: "Every answer is the opposite of the right one.",
        fits: |e| e.answers_like(|s| !s.should_say_true()),
    },
    Mistake {
        steps: &[Empty, LegalMove],
        name: "trusting the note fields",
        advice: "`empty_row` and `empty_column` may be out of date. Only the board knows.",
        fits: |e| {
            let by_the_note = |s: &Seen| match s.case.call.step() {
                Empty => s.square == s.note(),
                _ => s.square.touches(s.note()),
            };
            // Looking at the square itself as well changes nothing about the cause.
            e.whenever(Seen::on_board, |s| {
                s.said() == Some(by_the_note(s))
                    || (s.square == s.gap && s.case.call.step() == LegalMove)
            })
        },
    },
    Mistake {
        steps: &[Empty, LegalMove],
        name: "the note fields not set",
        advice: "The answer is right, but `empty_row` and `empty_column` stay as they were.",
        fits: |e| notes(e, Seen::note),
    },
    Mistake {
        steps: &[Empty, LegalMove],
        name: SWAPPED,
        advice: "`empty_row` is given the column, and `empty_column` the row.",
        fits: |e| notes(e, |s| flipped(s.gap)),
    },
    Mistake {
        steps: &[Empty, LegalMove],
        name: "only one note field set",
        advice: "Both `empty_row` and `empty_column` need their own new value.",
        fits: |e| {
            let is_wrong = e
                .failing
                .left(|after| !e.failing.right().accepts_note(after));
            let keeps = |field: fn((usize, usize)) -> usize| {
                e.whenever(Seen::should_say_true, |s| {
                    s.answered_rightly()
                        && s.left(|after| field(after.note) == field(s.case.before.note))
                })
            };
            is_wrong && keeps(|note| note.0) != keeps(|note| note.1)
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "the note names the tile",
        advice: "The note fields are for the empty square, not the square that was asked about.",
        fits: |e| notes(e, |s| s.square),
    },
    Mistake {
        steps: &[Empty],
        name: "the note fields set too soon",
        advice: "Set them only once you know that the answer is true.",
        fits: |e| {
            e.whenever(Seen::on_a_tile, |s| noted(s, s.square))
                || e.whenever(Seen::on_a_tile, |s| noted(s, s.gap))
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "a missing direction",
        advice: "The empty square is never found on this side of a tile. There are four sides.",
        fits: |e| {
            let same_side = |s: &Seen| s.on_board() && offset(s) == offset(&e.failing);
            let found = |s: &Seen| s.should_say_true() && s.said() == Some(true);
            let guessed = |s: &Seen| s.on_board() && s.said() == Some(true);
            e.failing.should_say_true()
                && e.whenever(same_side, |s| s.said() == Some(false))
                && e.seen.iter().any(found)
                && e.each(guessed, Seen::should_say_true)
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "a diagonal allowed",
        advice: "Squares that meet only at a corner are not neighbours.",
        fits: |e| {
            let far = |s: &Seen| s.on_board() && offset(s).0.abs().max(offset(s).1.abs()) == 2;
            let same_side = |s: &Seen| s.on_board() && offset(s) == offset(&e.failing);
            e.failing.on_board()
                && matches!(offset(&e.failing), (1 | -1, 1 | -1))
                && e.whenever(same_side, |s| s.said() == Some(true))
                && e.each(far, |s| s.said() == Some(false))
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "the wrong square tested",
        advice: "It is true for the empty square itself. Ask about the square's neighbours.",
        fits: |e| e.answers_like(|s| s.square == s.gap),
    },
    Mistake {
        steps: &[LegalMove],
        name: "the empty square counted as a tile",
        advice: "A square is not its own neighbour.",
        fits: |e| e.answers_like(|s| s.square == s.gap || s.square.touches(s.gap)),
    },
    Mistake {
        steps: &[LegalMove],
        name: "a jump along a row or column",
        advice: "Being in line with the empty square is not enough. A tile moves one square.",
        fits: |e| {
            e.whenever(Seen::on_a_tile, |s| {
                s.said() == Some(matches!(offset(s), (0, _) | (_, 0)))
            })
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "a move that wraps round the edge",
        advice: "The end of one row is not next to the start of the following row.",
        fits: |e| e.answers_like(|s| matches!((offset(s).0 * 3 + offset(s).1).abs(), 1 | 3)),
    },
    Mistake {
        steps: &[LegalMove],
        name: "making the move while asking",
        advice: "This method only answers. Sliding and counting belong to `add_a_move`.",
        fits: |e| {
            e.whenever(Seen::should_say_true, |s| {
                let slid = s.board.slide(s.square);
                s.left(|after| {
                    after.tiles() == slid || after.moves == s.case.before.moves.wrapping_add(1)
                })
            })
        },
    },
    Mistake {
        steps: &[GameWon, GetTile],
        name: "the empty square taken for a digit",
        advice: "A space is not a digit, so deal with the empty square before you convert.",
        fits: |e| {
            e.failing.answer().is_none()
                && e.failing.on_board()
                && e.with_gap_as('9').is_some_and(|s| s.answer().is_some())
        },
    },
    Mistake {
        steps: &[GetTile],
        name: CODE_FOR_DIGIT,
        advice: "Casting '5' gives 53, its code. Convert the digit instead.",
        fits: |e| {
            let tile = |s: &Seen| s.board.tile_at(s.square).map(|tile| u32::from(b'0' + tile));
            e.whenever(
                |s| tile(s).is_some(),
                |s| s.answer() == Some(&Tile(tile(s))),
            )
        },
    },
    Mistake {
        steps: &[GetTile],
        name: "a number where there is no tile",
        advice: "Where there is no tile, the answer is not a number at all.",
        fits: |e| {
            let same_kind =
                |s: &Seen| s.right().answer == Tile(None) && s.on_board() == e.failing.on_board();
            e.whenever(same_kind, |s| {
                s.answer().is_some() && s.answer() == e.failing.answer()
            })
        },
    },
    Mistake {
        steps: &[GetMoves],
        name: "a fixed answer",
        advice: "It is the same whatever the count. One of the fields holds the count.",
        fits: |e| e.always(|s| s.answer().is_some() && s.answer() == e.failing.answer()),
    },
    Mistake {
        steps: &[GetMoves],
        name: "a count that is off by one",
        advice: "The field already holds the count, so nothing needs adding or taking away.",
        fits: |e| {
            let is_off = |s: &Seen| matches!(s.answer(), Some(Count(n)) if n.abs_diff(s.case.before.moves) == 1);
            !e.failing.answered_rightly()
                && e.each(|s| (1..2000).contains(&s.case.before.moves), is_off)
        },
    },
    Mistake {
        steps: &[AddAMove, GetMoves],
        name: "a count squeezed into a smaller type",
        advice: "Small counts are right and large ones are not. Keep the count a u32 throughout.",
        fits: |e| {
            let gives = |s: &Seen, mask: u32| match s.right().answer {
                Count(right) => s.answer() == Some(&Count(right & mask)),
                _ => {
                    let right = s.right().after;
                    s.left(|after| after.board == right.board && after.moves == right.moves & mask)
                }
            };
            e.always(|s| gives(s, 0xFF)) || e.always(|s| gives(s, 0xFFFF))
        },
    },
];

/// Whether a wrong false becomes true once the empty square holds `symbol`.
fn looks_for(evidence: &Evidence, symbol: char) -> bool {
    evidence.answers_like(|_| false)
        && evidence
            .with_gap_as(symbol)
            .is_some_and(|seen| seen.said() == Some(true))
}

fn noted(seen: &Seen, square: Square) -> bool {
    let before = seen.case.before;
    seen.answered_rightly() && seen.left(|after| *after == before.noting(square))
}

/// Whether each true leaves the note on the square that `model` gives.
fn notes(evidence: &Evidence, model: fn(&Seen) -> Square) -> bool {
    evidence.whenever(Seen::should_say_true, |seen| noted(seen, model(seen)))
}

/// From a square on the board to the gap.
fn offset(seen: &Seen) -> (i32, i32) {
    let (Square(row, column), Square(gap_row, gap_column)) = (seen.square, seen.gap);
    (gap_row.wrapping_sub(row), gap_column.wrapping_sub(column))
}
