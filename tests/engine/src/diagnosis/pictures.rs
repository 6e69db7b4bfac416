//! Mistakes in `display`.

use super::{CODE_FOR_DIGIT, Evidence, Mistake, SWAPPED, ZERO_FOR_SPACE, transposed};
use common::Step::Display;
use common::grid;
use suite::Answer::Picture;

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        steps: &[Display],
        name: "printing instead of writing to `f`",
        advice: "What print! and println! show goes to the screen, and is no part of the picture.",
        fits: |e| {
            e.prints.contains("+---+") && draws(e, |drawn, _| !drawn.contains("+---+---+---+\n|"))
        },
    },
    Mistake {
        steps: &[Display],
        name: SWAPPED,
        advice: "Each line of the picture should show one row of the board.",
        fits: |e| draws(e, |drawn, board| drawn == picture(transposed(board))),
    },
    Mistake {
        steps: &[Display],
        name: ZERO_FOR_SPACE,
        advice: "The empty square is drawn as a space.",
        fits: |e| {
            draws(e, |drawn, board| {
                drawn.contains('0') && drawn.replace('0', " ") == picture(board)
            })
        },
    },
    Mistake {
        steps: &[Display],
        name: CODE_FOR_DIGIT,
        advice: "The board already holds characters, which can be written as they are.",
        fits: |e| {
            draws(e, |drawn, _| {
                (49..=56).all(|code| drawn.contains(&code.to_string()))
            })
        },
    },
    Mistake {
        steps: &[Display],
        name: "the debug format",
        advice: "{:?} puts quotes round a character. The plain format does not.",
        fits: |e| draws(e, |drawn, board| drawn.replace('\'', "") == picture(board)),
    },
    Mistake {
        steps: &[Display],
        name: "a border line missing",
        advice: "There are four: one above each row, and one below the last.",
        fits: |e| {
            draws(e, |drawn, board| {
                let has_tiles = |line: &&str| !line.starts_with('+');
                let right = picture(board);
                drawn.lines().count() < 7
                    && drawn
                        .lines()
                        .filter(has_tiles)
                        .eq(right.lines().filter(has_tiles))
            })
        },
    },
    Mistake {
        steps: &[Display],
        name: "spaces at the start or end of a line",
        advice: "They are hard to see, but they count.",
        fits: |e| {
            draws(e, |drawn, board| {
                drawn
                    .split('\n')
                    .map(|line| line.trim_matches(' '))
                    .eq(picture(board).lines())
            })
        },
    },
    Mistake {
        steps: &[Display],
        name: "line breaks missing or extra",
        advice: "writeln! ends a line, and write! does not. The picture has seven lines.",
        fits: |e| {
            draws(e, |drawn, board| {
                drawn.replace('\n', "") == picture(board).replace('\n', "")
            })
        },
    },
];

fn picture(board: [char; 9]) -> String {
    grid(board, None).join("\n")
}

/// Whether every picture, less its optional newline, passes `test` for its board.
fn draws(evidence: &Evidence, test: fn(&str, [char; 9]) -> bool) -> bool {
    evidence.always(|seen| match seen.answer() {
        Some(Picture(drawn)) => test(
            drawn.strip_suffix('\n').unwrap_or(drawn),
            seen.case.before.board,
        ),
        _ => false,
    })
}
