//! The boards that a wrong `game_won` accepts, which the listing of one call cannot show.

use crate::prose::joined;
use cases::{Fields, Subject};
use common::{Board, Square};
use std::{fmt, io};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Winners {
    Only(Board),
    /// It accepts a board exactly when these squares hold certain tiles.
    DecidedBy(Vec<Square>),
}

impl Winners {
    /// With the other fields as in `puzzle`. `None` if it is too slow, or they have no plain shape.
    pub(super) fn of(subject: &dyn Subject, puzzle: Fields) -> io::Result<Option<Winners>> {
        let Some(winners) = cases::boards_that_win(subject, puzzle)? else {
            return Ok(None);
        };
        let is_fixed = |&place: &usize| {
            winners
                .iter()
                .all(|board| board.tiles()[place] == winners[0].tiles()[place])
        };
        let fixed: Vec<Square> = (0..9).filter(is_fixed).map(Square::at).collect();
        let boards_like_that: usize = (1..=9 - fixed.len()).product();
        Ok(match winners[..] {
            [board] => Some(Winners::Only(board)),
            [_, ..] if !fixed.is_empty() && winners.len() == boards_like_that => {
                Some(Winners::DecidedBy(fixed))
            }
            _ => None,
        })
    }
}

impl fmt::Display for Winners {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |squares: &[Square], link| {
            let names = squares
                .iter()
                .map(|Square(row, column)| format!("[{row}][{column}]"));
            joined(&Vec::from_iter(names), link)
        };
        match self {
            Winners::Only(board) => write!(
                f,
                "The only board that it takes for a win is {}.",
                board.to_string().replace('0', "_")
            ),
            Winners::DecidedBy(squares) if squares.len() < 5 => {
                write!(
                    f,
                    "Its answer depends only on board{}, and on no other square.",
                    named(squares, "and")
                )
            }
            Winners::DecidedBy(squares) => {
                let others =
                    Vec::from_iter(Square::all().filter(|square| !squares.contains(square)));
                write!(
                    f,
                    "Its answer does not depend on the order of the tiles at board{}.",
                    named(&others, "and")
                )
            }
        }
    }
}
