//! Describes the boards that a wrong `game_won` accepts, which the trace of one call cannot show.

use cases::{Fields, Subject};
use std::{fmt, io};

/// The boards for which a wrong `game_won` says true, as a pattern of nine squares in reading
/// order. `Some('1')` means that the square must hold `'1'`, and `None` that it may hold anything.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Winners([Option<char>; 9]);

impl Winners {
    /// Asks `game_won` about every board, with the other fields as in `puzzle`. Returns `None` if
    /// some call does not return in time, or if no one pattern describes the boards that it
    /// accepts.
    pub(super) fn find(runner: &dyn Subject, puzzle: Fields) -> io::Result<Option<Winners>> {
        let winners = cases::boards_that_win(runner, puzzle)?.unwrap_or_default();
        let Some(first) = winners.first() else {
            return Ok(None);
        };
        let squares: [Option<char>; 9] = std::array::from_fn(|place| {
            let is_fixed = winners
                .iter()
                .all(|board| board.tiles()[place] == first.tiles()[place]);
            is_fixed.then(|| first.symbols()[place])
        });
        let free = squares.iter().filter(|square| square.is_none()).count();
        // The pattern is exact only if every arrangement of the free squares wins: `free`
        // factorial.
        let boards_like_that: usize = (1..=free).product();
        Ok((free < 9 && winners.len() == boards_like_that).then_some(Winners(squares)))
    }
}

impl fmt::Display for Winners {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares = self
            .0
            .map(|square| square.unwrap_or('?').to_string().replace(' ', "_"));
        let rows: Vec<String> = squares.chunks(3).map(|row| row.join(" ")).collect();
        let board = rows.join(" / ");
        if self.0.contains(&None) {
            write!(
                f,
                "It says true for every board like `{board}`, where a `?` can be anything. It says \
                 false for all other boards."
            )
        } else {
            write!(f, "It says true only for the board `{board}`.")
        }
    }
}
