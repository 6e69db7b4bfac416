//! Finds every board for which a puzzle's `game_won` answers true.
//!
//! Only the crate `tutor`, which explains mistakes to students, needs this. The code is here
//! because it makes 362,880 calls, and this crate is compiled with optimisation while `tutor` is
//! not.

use crate::case::{Answer, Fields, Outcome, Subject};
use common::{Board, Call};
use std::io;
use std::ops::ControlFlow;

/// The boards are tried in four batches, since a list of the `game_won` calls for all 362,880 would
/// take 26 MB.
const BOARDS_AT_A_TIME: usize = 362_880 / 4;

/// Calls `game_won` on the puzzle `subject` for every board, and returns the boards that it calls
/// won. Each call takes its `empty_row`, `empty_column` and `moves` from `other_fields`.
///
/// The result is `None` if any call panics or is stopped.
pub fn boards_that_win(
    subject: &dyn Subject,
    other_fields: Fields,
) -> io::Result<Option<Vec<Board>>> {
    let (mut winners, mut cases) = (Vec::new(), Vec::new());
    for boards in Board::all().chunks(BOARDS_AT_A_TIME) {
        cases.resize(boards.len(), other_fields.call(Call::GameWon));
        for (case, board) in cases.iter_mut().zip(boards) {
            case.before.board = board.symbols();
        }
        let mut answered = 0;
        subject.run(&cases, &mut |_, outcome| {
            let Outcome::Returned { answer, .. } = outcome else {
                return ControlFlow::Break(());
            };
            if let Answer::Bool(true) = answer {
                winners.push(boards[answered]);
            }
            answered += 1;
            ControlFlow::Continue(())
        })?;
        if answered < boards.len() {
            return Ok(None);
        }
    }
    Ok(Some(winners))
}
