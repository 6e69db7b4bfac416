//! The boards that a wrong `game_won` accepts, which the listing of one call cannot show.

use cases::{Fields, Subject};
use std::{fmt, io};

/// It accepts a board exactly when each square holds what it has here. `None` stands for anything.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Winners([Option<char>; 9]);

impl Winners {
    /// With the other fields as in `puzzle`. `None` if it is too slow, or they have no plain shape.
    pub(super) fn find(subject: &dyn Subject, puzzle: Fields) -> io::Result<Option<Winners>> {
        let winners = cases::boards_that_win(subject, puzzle)?.unwrap_or_default();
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
        let boards_like_that: usize = (1..=free).product();
        Ok((free < 9 && winners.len() == boards_like_that).then_some(Winners(squares)))
    }
}

impl fmt::Display for Winners {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares = self
            .0
            .map(|it| it.unwrap_or('?').to_string().replace(' ', "_"));
        let rows: Vec<String> = squares.chunks(3).map(|row| row.join(" ")).collect();
        let board = rows.join(" / ");
        if self.0.contains(&None) {
            write!(
                f,
                "It says true for every board like `{board}`, whatever stands at each `?`, and for no other."
            )
        } else {
            write!(f, "It says true only for the board `{board}`.")
        }
    }
}
