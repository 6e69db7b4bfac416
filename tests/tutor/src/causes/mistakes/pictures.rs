//! Mistakes in `display`.

use super::{CODE_FOR_DIGIT, Mistake, SWAPPED, ZERO_FOR_SPACE, transposed};
use crate::causes::evidence::Evidence;
use common::Step::Display;
use common::{Board, grid};

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: &[Display],
        name: "printing instead of writing to `f`",
        advice: "What print! and println! show goes to the screen, and is no part of the picture.",
        fits: |evidence| {
            let drawn = evidence.failing.picture().unwrap_or_default();
            let right = evidence.failing.board.picture();
            // What is printed as well as written is only debugging.
            let is_printed_instead = |part: &str| {
                let count = |text: &str| text.matches(part).count();
                count(evidence.prints) > 0 && count(drawn) + count(evidence.prints) == count(&right)
            };
            evidence.failing.returned() && ["+", "|"].into_iter().any(is_printed_instead)
        },
    },
    Mistake {
        steps: &[Display],
        name: SWAPPED,
        advice: "Each line of the picture should show one row of the board.",
        fits: |evidence| {
            every_picture(evidence, |drawn, board| {
                drawn == grid(transposed(board.symbols()), None).join("\n")
            })
        },
    },
    Mistake {
        steps: &[Display],
        name: ZERO_FOR_SPACE,
        advice: "The empty square is drawn as a space.",
        fits: |evidence| {
            every_picture(evidence, |drawn, board| {
                drawn.contains('0') && drawn.replace('0', " ") == board.picture()
            })
        },
    },
    Mistake {
        steps: &[Display],
        name: CODE_FOR_DIGIT,
        advice: "The board already holds characters, which can be written as they are.",
        fits: |evidence| {
            every_picture(evidence, |drawn, _| {
                (b'1'..=b'8').all(|code| drawn.contains(&code.to_string()))
            })
        },
    },
    Mistake {
        steps: &[Display],
        name: "the debug format",
        advice: "{:?} shows a value as Rust code, with quotes or brackets. \
                 The plain format shows a character as it is.",
        fits: |evidence| {
            every_picture(evidence, |drawn, _| {
                drawn.contains("'1'") || drawn.contains("Some(1)")
            })
        },
    },
    Mistake {
        steps: &[Display],
        name: "a border line missing",
        advice: "There are four: one above each row, and one below the last.",
        fits: |evidence| {
            every_picture(evidence, |drawn, board| {
                let has_tiles = |line: &&str| !line.starts_with('+');
                let right = board.picture();
                let right_rows = right.lines().filter(has_tiles);
                drawn.matches('+').count() <= 12
                    && drawn.lines().filter(has_tiles).eq(right_rows)
                    && drawn.lines().count() < 7
            })
        },
    },
    Mistake {
        steps: &[Display],
        name: "spaces at the start or end of a line",
        advice: "They are hard to see, but they count.",
        fits: |evidence| {
            every_picture(evidence, |drawn, board| {
                let trimmed = drawn.split('\n').map(|line| line.trim_matches(' '));
                trimmed.eq(board.picture().lines())
            })
        },
    },
    Mistake {
        steps: &[Display],
        name: "line breaks missing or extra",
        advice: "writeln! ends a line, and write! does not. The picture has seven lines.",
        fits: |evidence| {
            every_picture(evidence, |drawn, board| {
                drawn.replace('\n', "") == board.picture().replace('\n', "")
            })
        },
    },
];

fn every_picture(evidence: &Evidence, test: fn(&str, Board) -> bool) -> bool {
    evidence.all(&|call| call.picture().is_some_and(|drawn| test(drawn, call.board)))
}
