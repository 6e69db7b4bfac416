//! Lets a failure say which of a test's many calls went wrong, and on what board.

use crate::EightPuzzle;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// One call that a test makes. An assertion ends its message with `{call}`, which prints:
///
/// ```text
/// empty(1, 2) should give true, on this puzzle:
///    1 2 3    empty_row = 0
///    4 5 _    empty_column = 0
///    7 8 6    moves = 0
/// Below, `left` is the actual value, and `right` is the expected one.
/// ```
pub struct Call<'a> {
    /// Says what the call should do. It is a function, so that the text is built only if the test
    /// fails.
    words: &'a dyn Fn() -> String,
    /// The puzzle as it was before the call. A call of `new` has none.
    before: Option<&'a EightPuzzle>,
}

impl<'a> Call<'a> {
    pub fn on(before: &'a EightPuzzle, words: &'a dyn Fn() -> String) -> Call<'a> {
        let before = Some(before);
        Call { words, before }
    }

    pub fn without_a_puzzle(words: &'a dyn Fn() -> String) -> Call<'a> {
        let before = None;
        Call { words, before }
    }

    /// Runs `method` and returns its result. If it panics, this panics too, with a message that
    /// also shows which call was made and on what board.
    #[track_caller]
    pub fn make<T>(&self, method: impl FnOnce() -> T) -> T {
        match catch_unwind(AssertUnwindSafe(method)) {
            Ok(answer) => answer,
            Err(panic) => {
                let message = suite::common::panic_message(&*panic);
                panic!("{}\nBut it panicked: {message}", self.described())
            }
        }
    }

    fn described(&self) -> String {
        let words = (self.words)();
        let Some(before) = self.before else {
            return words + ".";
        };
        let [top, middle, bottom] = before.board.map(|row| {
            let [left, centre, right] = row.map(|it| if it == ' ' { '_' } else { it });
            format!("   {left} {centre} {right}")
        });
        let mut lines = vec![
            format!("{words}, on this puzzle:"),
            format!("{top}    empty_row = {}", before.empty_row),
            format!("{middle}    empty_column = {}", before.empty_column),
            format!("{bottom}    moves = {}", before.moves),
        ];
        if before.empty_row > 2 || before.empty_column > 2 {
            lines.push("An earlier call of the game left that note off the board.".into());
        }
        lines.join("\n")
    }
}

impl fmt::Display for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let legend = "Below, `left` is the actual value, and `right` is the expected one.";
        write!(f, "\n{}\n{legend}", self.described())
    }
}

/// Asserts that a call which only asks a question has left the board and the count as they were.
#[track_caller]
pub fn assert_nothing_moved(puzzle: &EightPuzzle, before: &EightPuzzle, call: &Call) {
    assert_eq!(
        puzzle.board, before.board,
        "The board must not change.{call}"
    );
    assert_eq!(puzzle.moves, before.moves, "`moves` must not change.{call}");
}
