//! The logic mistakes that the kit can name to a student, each with its advice and a test for it.
//!
//! A mistake belongs here if naming it teaches an idea, and one entry serves every step that it
//! fits. Its test must say nothing rather than guess wrong. Each mistake also needs an example of
//! its own in `mistakes.txt`, in the `specimens` crate.

use super::copies::changes_only_a_copy;
use super::evidence::{Evidence, Observation};
use cases::Answer;
use common::Step::{AddAMove, Display, Empty, GameWon, GetTile, LegalMove, New, Reset};
use common::{Board, Square};

/// A logic mistake that the kit can recognise from a method's answers, such as swapping row and
/// column.
#[derive(Debug)]
pub struct KnownMistake {
    /// The mistake's name in the JSON output, which scripts rely on.
    pub name: &'static str,
    /// The idea that the student has missed, as shown on their screen and in the class report. The
    /// advice never gives away a method's solution.
    pub advice: &'static str,
    /// Tests whether this mistake explains the call that failed, and also the method's answers on
    /// other boards and squares.
    fits: fn(&Evidence) -> bool,
}

/// Parts of the messages that Rust panics with when an index or a sum goes off the board.
const OFF_THE_EDGE: [&str; 3] = ["out of bounds", "with overflow", "TryFromIntError"];

impl KnownMistake {
    /// Every known mistake, in the order that they are tried. The first that fits is named.
    pub const ALL: &[KnownMistake] = &[
        KnownMistake {
            name: "trusting the note fields",
            advice: "The note in `empty_row` and `empty_column` was out of date when the code read \
                it. Only `add_a_move` can trust it. Anywhere else, go by the board.",
            fits: reads_an_old_note,
        },
        KnownMistake {
            name: "a character code taken for its digit",
            advice: "A character is not its digit: `'5' as u32` is 53, and `5 as char` is not '5'. \
                `to_digit` and `char::from_digit` convert between them.",
            fits: mixes_codes_and_digits,
        },
        KnownMistake {
            name: "row and column swapped",
            advice: "Somewhere, row and column are swapped. The row comes first: `board[row][column]`.",
            fits: swaps_row_and_column,
        },
        KnownMistake {
            name: "rows that overlap in `tiles`",
            advice: "`tiles` is one list, row after row, so each row starts three places on.",
            fits: |evidence| {
                let with_rows_of = |length, call: &Observation| {
                    std::array::from_fn(|place| {
                        call.board().symbols()[place / 3 * length + place % 3]
                    })
                };
                matches!(evidence.step(), New | Reset)
                    && (0..3).any(|length| {
                        evidence.each_on_the_board(|call| {
                            call.left_the_tiles_of(with_rows_of(length, call))
                        })
                    })
            },
        },
        KnownMistake {
            name: "'0' for ' '",
            advice: "In `board`, the empty square holds a space, ' ', and no other sign.",
            fits: has_another_sign_for_the_gap,
        },
        KnownMistake {
            name: "the empty square taken for a digit",
            advice: "A space is not a digit, so deal with the empty square before you convert.",
            fits: |evidence| {
                let before = evidence.failing.case.before;
                let full = cases::Fields {
                    board: with_the_gap_as('9', before.board),
                    ..before
                };
                evidence.failing.answer().is_none()
                    && matches!(evidence.step(), Empty | GameWon | GetTile | Display)
                    && evidence
                        .again_on([full])
                        .iter()
                        .any(|call| call.answer().is_some())
                    && evidence.failing.panicked_with(&[
                        "`None`",
                        "subtract with overflow",
                        "InvalidDigit",
                    ])
            },
        },
        KnownMistake {
            name: "a square that wraps round to the next row",
            advice: "One number made from the row and the column runs off the end of a row and \
                into the next. Check the row and the column each by itself.",
            fits: wraps_round,
        },
        KnownMistake {
            name: "a missing or faulty bounds check",
            advice: "A square off the board gets through. Rows and columns run from 0 to 2, so \
                refuse it if either one is outside that, before either is used.",
            fits: |evidence| {
                let failing = &evidence.failing;
                let allows_the_move = evidence.step() == LegalMove
                    && failing.said(true)
                    && evidence.all(|call| call.square() != Square(4, 4) || call.said(false));
                !failing.is_on_the_board()
                    && (allows_the_move || failing.panicked_with(&OFF_THE_EDGE))
            },
        },
        KnownMistake {
            name: "a neighbour off the board",
            advice: "A square on the edge has no neighbour on that side, and a `usize` cannot go \
                below 0. Check before you step there. `empty` is safe to ask about any square.",
            fits: |evidence| {
                let is_safe_in_the_middle = |centre: fn(&Observation) -> Square| {
                    evidence.all(|call| {
                        !call.is_on_the_board()
                            || centre(call) != Square(1, 1)
                            || call.answer().is_some()
                    })
                };
                matches!(evidence.step(), LegalMove | AddAMove)
                    && evidence.failing.panicked_with(&OFF_THE_EDGE)
                    && (is_safe_in_the_middle(Observation::square)
                        || is_safe_in_the_middle(|call| call.board().gap()))
            },
        },
        KnownMistake {
            name: "a copy changed in place of the board",
            advice: "Unlike Java and Python, Rust copies an array, or a row of one, when a `let` \
                or a `for` gives it a name. A change to the copy does not reach the board. Assign \
                through the board itself, with both indices.",
            fits: changes_only_a_copy,
        },
        KnownMistake {
            name: "a new puzzle thrown away",
            advice: "`new` makes another puzzle, and leaves this one as it was. It is `self` that \
                has to change.",
            fits: |evidence| {
                let calls_new =
                    |words: &[&str]| matches!(words, ["Self" | "EightPuzzle", ":", ":", "new"]);
                evidence.step() == Reset
                    && evidence.each_on_the_board(|call| {
                        call.board_after() == Some(call.case.before.board)
                    })
                    && evidence.code.windows(4).any(calls_new)
            },
        },
        KnownMistake {
            name: "printing instead of writing to `f`",
            advice: "`print!` and `println!` go to the screen, and are no part of the picture. \
                `write!` and `writeln!` go to `f`.",
            fits: |evidence| {
                let (drawn, right) = (
                    evidence.failing.picture(),
                    evidence.failing.board().picture(),
                );
                // If the picture and the prints together have more of a sign than the right picture
                // has, the prints are only for debugging.
                let is_printed_instead = |sign| {
                    let count = |text: &str| text.matches(sign).count();
                    count(evidence.prints) > 0
                        && count(drawn) + count(evidence.prints) <= count(&right)
                };
                evidence.step() == Display
                    && evidence.failing.answer().is_some()
                    && ['+', '|'].into_iter().any(is_printed_instead)
            },
        },
        KnownMistake {
            name: "the debug format",
            advice: "`{:?}` shows a value as Rust code, with its quotes. `{}` shows it as it is.",
            fits: |evidence| {
                ["'1'", "Some(1)"]
                    .iter()
                    .any(|text| evidence.failing.picture().contains(text))
            },
        },
        KnownMistake {
            name: "line breaks missing or extra",
            advice: "`writeln!` ends a line, and `write!` does not. The picture has seven lines.",
            fits: |Evidence { failing, .. }| {
                failing.picture().replace('\n', "") == failing.board().picture().replace('\n', "")
            },
        },
    ];

    pub(super) fn that_fits(evidence: &Evidence) -> Option<&'static KnownMistake> {
        KnownMistake::ALL
            .iter()
            .find(|mistake| (mistake.fits)(evidence))
    }
}

/// Whether the method trusts `empty_row` and `empty_column` when they are out of date: its result
/// varies with those fields, and is right once they point at the empty square.
fn reads_an_old_note(evidence: &Evidence) -> bool {
    // The experiment below costs a run of the program, so skip it if the code names neither field.
    let is_a_note_field = |word: &&str| ["empty_row", "empty_column"].contains(word);
    if matches!(evidence.step(), AddAMove | New) || !evidence.code.iter().any(is_a_note_field) {
        return false;
    }
    let case = evidence.failing.case;
    let calls = evidence.again_on(Square::all().map(|note| case.before.noting(note)));
    calls.get(case.board().place_of(0)).is_some_and(|fresh| {
        let differs = |call: &Observation| {
            (call.answer(), call.board_after()) != (fresh.answer(), fresh.board_after())
        };
        fresh.case != case
            && cases::rules::broken(&fresh.case, &fresh.outcome).is_none()
            && calls.iter().any(differs)
    })
}

/// Whether the method confuses a digit with its character code, such as 5 with 53 for `'5'`.
fn mixes_codes_and_digits(evidence: &Evidence) -> bool {
    let (failing, tiles) = (&evidence.failing, evidence.failing.board().tiles());
    let cast = tiles.map(|tile| if tile == 0 { ' ' } else { char::from(tile) });
    match evidence.step() {
        GetTile => matches!(failing.answer(), Some(Answer::Tile(Some(49..=56)))),
        New | Reset => failing.left_the_tiles_of(cast),
        Display => {
            ('1'..='8').all(|digit| failing.picture().contains(&u32::from(digit).to_string()))
        }
        // A `game_won` that also accepts nonsense boards has some other bug than expecting the
        // number 5 cast to a `char` in place of `'5'`.
        GameWon => {
            failing.said(false)
                && evidence.accepts([' ', '\0', '\t'].map(|gap| with_the_gap_as(gap, cast)))
                && !evidence.accepts([['\u{7}'; 9], ['#'; 9], b"abcdefghi".map(char::from)])
        }
        _ => false,
    }
}

/// Whether the method behaves as a right one would with row and column exchanged somewhere.
fn swaps_row_and_column(evidence: &Evidence) -> bool {
    let transposed =
        |board: Board| std::array::from_fn(|place| board.symbols()[place % 3 * 3 + place / 3]);
    let failing = &evidence.failing;
    match evidence.step() {
        Empty | LegalMove | GetTile if failing.answered_rightly() => {
            failing.said(true)
                && evidence.each_on_the_board(|call| {
                    !call.said(true)
                        || call.outcome.after()
                            == Some(call.case.before.noting(swapped(call.board().gap())))
                })
        }
        Empty | LegalMove | GetTile => {
            evidence.each_on_the_board(|call| call.answered_for(swapped(call.square())))
        }
        // A move indexes the board three times, so try swapping row and column in each combination
        // of the three.
        AddAMove => {
            failing.board_after() != Some(failing.right_board())
                && (0b001..=0b111).any(|swaps| {
                    evidence.each_on_the_board(|call| {
                        call.board_after() == Some(board_after_a_swapped_move(call, swaps))
                    })
                })
        }
        GameWon => {
            failing.said(false)
                && evidence.accepts([transposed(Board::GOAL)])
                && evidence.all(|call| call.said(false))
        }
        New | Reset => {
            evidence.each_on_the_board(|call| call.left_the_tiles_of(transposed(call.board())))
        }
        Display => evidence.each_on_the_board(|call| {
            call.picture() == common::picture_of(transposed(call.board()))
        }),
        _ => false,
    }
}

fn swapped(Square(row, column): Square) -> Square {
    Square(column, row)
}

/// The board that a move leaves if row and column are swapped in some of the three places where it
/// indexes the board. Each of the three bits of `swaps` stands for one of those places.
fn board_after_a_swapped_move(call: &Observation, swaps: u8) -> [char; 9] {
    let place = |square: Square, bit: u8| {
        let is_swapped = swaps & bit != 0;
        let square = if is_swapped { swapped(square) } else { square };
        square.place().unwrap_or(0)
    };
    let mut board = call.case.before.board;
    board[place(call.board().gap(), 0b001)] = board[place(call.square(), 0b010)];
    board[place(call.square(), 0b100)] = ' ';
    board
}

fn with_the_gap_as(sign: char, board: [char; 9]) -> [char; 9] {
    board.map(|symbol| if symbol == ' ' { sign } else { symbol })
}

/// Whether the method writes or expects another character, such as `'0'`, for the empty square.
fn has_another_sign_for_the_gap(evidence: &Evidence) -> bool {
    let failing = &evidence.failing;
    let boards = |signs: &str| -> Vec<[char; 9]> {
        let with_sign = |sign| with_the_gap_as(sign, failing.right_board());
        signs.chars().map(with_sign).collect()
    };
    let with_other_signs = boards("09_-.\0");
    match evidence.step() {
        // Code that also accepts `#` or `Z` takes anything but a space for the empty square, which
        // is a different mistake.
        Empty | LegalMove | GameWon => {
            failing.said(false)
                && !failing.answered_rightly()
                && evidence.accepts(with_other_signs)
                && !evidence.accepts(boards("#Z"))
        }
        Display => with_other_signs
            .into_iter()
            .any(|board| failing.picture() == common::picture_of(board)),
        _ => failing
            .board_after()
            .is_some_and(|after| with_other_signs.contains(&after)),
    }
}

/// Whether the method treats the board as one list of nine squares, so that the end of a row runs
/// on into the next: row 0, column 3 is taken for row 1, column 0.
fn wraps_round(evidence: &Evidence) -> bool {
    let place = |Square(row, column)| i64::from(row) * 3 + i64::from(column);
    let failing = &evidence.failing;
    if failing.is_on_the_board() {
        let is_next_in_a_list = (place(failing.square()) - place(failing.board().gap())).abs() == 1;
        let is_right_unless_it_wraps = |call: &Observation| {
            !call.is_on_the_board()
                || call.answered_rightly()
                || (place(call.square()) - place(call.board().gap())).abs() == 1
        };
        return evidence.step() == LegalMove
            && failing.said(true)
            && !failing.answered_rightly()
            && is_next_in_a_list
            && evidence.all(is_right_unless_it_wraps);
    }
    let lands = |call: &Observation| (0..9).contains(&place(call.square()));
    let wraps = |call: &Observation| call.answered_for(Square::at(place(call.square()) as usize));
    lands(failing) && wraps(failing) && evidence.all(|call| !lands(call) || wraps(call))
}
