//! Whether a step that is not right would still serve in a real game.

use super::trials::Trials;
use common::Step;
use std::io;
use std::ops::ControlFlow;
use suite::{Case, Outcome, Plan, Subject, rules};

/// No real game is longer.
const MOST_MOVES: u32 = 1000;

pub fn is_one(trials: &Trials, step: Step) -> io::Result<bool> {
    let cases: Vec<Case> = Plan::of_step(step)
        .cases()
        .iter()
        .filter_map(in_a_real_game)
        .collect();
    for help in trials.helps_tried(step)? {
        let mut served = 0;
        trials.runner(help).run(&cases, &mut |case, outcome| {
            if !serves(case, &outcome) {
                return ControlFlow::Break(());
            }
            served += 1;
            ControlFlow::Continue(())
        })?;
        if served == cases.len() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The case with its note on the empty square, if a game could make its call.
fn in_a_real_game(case: &Case) -> Option<Case> {
    let board = case.before.tiles()?;
    let mut boards = [board].into_iter().chain(case.call.tiles());
    let is_real = boards.all(|board| board.pairs_out_of_order() % 2 == 0)
        && case
            .call
            .square()
            .is_none_or(|square| square.place().is_some())
        && case.before.moves <= MOST_MOVES;
    is_real.then(|| case.before.noting(board.gap()).call(case.call))
}

fn serves(case: &Case, outcome: &Outcome) -> bool {
    let right = rules::expected(case);
    matches!(outcome, Outcome::Returned { answer, after } if right.accepts_answer(answer) && after.board == right.after.board)
}
