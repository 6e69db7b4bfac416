//! Asks `game_won` about every board. It is here because this crate is optimised and the tutor is not.

use crate::case::{Answer, Fields, Outcome, Subject};
use common::{Board, Call};
use std::io;
use std::ops::ControlFlow;

/// The calls for every board would take 26 MB if they were all made at once.
const BOARDS_AT_A_TIME: usize = 362_880 / 4;

/// With the other fields as in `puzzle`. `None` unless every call returns.
pub fn boards_that_win(subject: &dyn Subject, puzzle: Fields) -> io::Result<Option<Vec<Board>>> {
    let (mut winners, mut cases) = (Vec::new(), Vec::new());
    for boards in Board::all().chunks(BOARDS_AT_A_TIME) {
        cases.resize(boards.len(), puzzle.call(Call::GameWon));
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
