//! Mistakes about which square a row and a column name, and whether it is on the board.

use super::{Evidence, Mistake, SWAPPED, Seen, flipped};
use common::Square;
use common::Step::{self, Empty, GetTile, LegalMove};

const ASKING: &[Step] = &[Empty, LegalMove, GetTile];
const NO_BOUNDS_CHECK: &str = "a missing bounds check";

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: ASKING,
        name: SWAPPED,
        advice: "The first index picks the row, and the second picks the column.",
        fits: |e| e.answers_about(flipped),
    },
    Mistake {
        steps: ASKING,
        name: "counting from 1",
        advice: "Rows and columns are 0, 1 and 2, just like the array's indices.",
        fits: |e| {
            let inner = |s: &Seen| matches!(s.square, Square(1..=3, 1..=3));
            let shifted = |s: &Seen| s.answered_for(Square(s.square.0 - 1, s.square.1 - 1));
            e.failing.on_board() && e.each(inner, shifted)
        },
    },
    Mistake {
        steps: ASKING,
        name: "a bounds check that is too tight",
        advice: "A whole row or column is treated as off the board. 0 and 2 are both on it.",
        fits: |e| {
            let edges = [(0, 1), (1, 2), (0, 2), (1, 1)];
            let mut areas = edges
                .iter()
                .flat_map(|rows| edges.map(|columns| (*rows, columns)));
            areas.any(|((top, bottom), (left, right))| {
                e.answers_about(|square @ Square(row, column)| {
                    let inside = (top..=bottom).contains(&row) && (left..=right).contains(&column);
                    if inside { square } else { Square(-9, -9) }
                })
            })
        },
    },
    Mistake {
        steps: ASKING,
        name: "a bounds check that is off by one",
        advice: "3 gets through, though 4 does not. The last row and column are 2.",
        fits: |e| {
            let reaches = |s: &Seen, far| s.square.0.max(s.square.1) == far && !is_negative(s);
            reaches(&e.failing, 3)
                && !e.failing.answered_rightly()
                && e.each(|s| s.off_board() && !reaches(s, 3), Seen::answered_rightly)
        },
    },
    Mistake {
        steps: ASKING,
        name: NO_BOUNDS_CHECK,
        advice: "Numbers above 2 are caught, but negative ones are not.",
        fits: |e| {
            is_negative(&e.failing)
                && fell_off(e)
                && e.each(|s| s.off_board() && !is_negative(s), Seen::answered_rightly)
        },
    },
    Mistake {
        steps: ASKING,
        name: NO_BOUNDS_CHECK,
        advice: "Make sure that both the row and the column are on the board before you index.",
        fits: fell_off,
    },
    Mistake {
        steps: &[LegalMove],
        name: NO_BOUNDS_CHECK,
        advice: "A square just off the board can lie beside the empty one. Check the square first.",
        fits: |e| {
            let beside = |s: &Seen| {
                let (Square(row, column), Square(gap_row, gap_column)) = (s.square, s.gap);
                row.abs_diff(gap_row)
                    .saturating_add(column.abs_diff(gap_column))
                    == 1
            };
            let near = |s: &Seen| s.off_board() && matches!(s.square, Square(-9..=9, -9..=9));
            e.failing.said() == Some(true)
                && e.whenever(near, |s| s.said() == Some(false) || beside(s))
        },
    },
    Mistake {
        steps: ASKING,
        name: "arithmetic before the bounds check",
        advice: "The row and column can be any i32, so check them before you add or subtract.",
        fits: |e| e.failing.off_board() && e.failing.panicked("with overflow"),
    },
    Mistake {
        steps: ASKING,
        name: "a square that wraps round to the next row",
        advice: "Check the row and the column each by itself, not one number made from both.",
        fits: |e| {
            let place = |s: &Seen| i64::from(s.square.0) * 3 + i64::from(s.square.1);
            let wraps = |s: &Seen| s.off_board() && (0..9).contains(&place(s));
            e.whenever(wraps, |s| s.answered_for(Square::at(place(s) as usize)))
        },
    },
    Mistake {
        steps: &[Empty, LegalMove],
        name: "true for a square off the board",
        advice: "The bounds check is there, but look at what it returns.",
        fits: |e| {
            e.whenever(Seen::off_board, |s| s.said() == Some(true))
                && e.each(Seen::on_board, Seen::answered_rightly)
        },
    },
    Mistake {
        steps: &[LegalMove],
        name: "a neighbour off the board",
        advice: "At an edge, some neighbours do not exist. `empty` can safely be asked about them.",
        fits: |e| {
            let fell =
                e.failing.panicked("out of bounds") || e.failing.panicked("subtract with overflow");
            let middle = |s: &Seen| s.square == Square(1, 1);
            fell && e.failing.on_board() && e.each(middle, |s| s.said().is_some())
        },
    },
];

fn is_negative(seen: &Seen) -> bool {
    seen.square.0.min(seen.square.1) < 0
}

fn fell_off(evidence: &Evidence) -> bool {
    let seen = &evidence.failing;
    seen.off_board() && (seen.panicked("out of bounds") || seen.panicked("TryFromIntError"))
}
