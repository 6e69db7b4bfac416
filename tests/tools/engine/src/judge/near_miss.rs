//! Whether a step that is not right would still serve in a real game.

use crate::report::Report;
use crate::run::program::Program;
use crate::run::runner::Runner;
use cases::{Case, Outcome, Subject, rules};
use common::{PerStep, Step, Steps};
use std::io;
use std::ops::ControlFlow;

/// No real game is longer.
const MOST_MOVES: u32 = 1000;

/// Each failed step is tried with the stand-ins of its verdict, and as the file is.
pub fn among(
    program: &Program,
    report: &Report,
    stand_ins: &PerStep<Steps>,
    broken: &Steps,
) -> io::Result<Steps> {
    let mut near_misses = Steps::new();
    for (step, verdict) in report.verdicts.iter() {
        let Some(failed_step) = verdict.failed_step() else {
            continue;
        };
        let serves_with = |stand_ins| serves_a_game(&Runner::new(program, stand_ins), step);
        if serves_with(&stand_ins[step])?
            || (!failed_step.stand_ins.is_empty() && serves_with(broken)?)
        {
            near_misses.insert(step);
        }
    }
    Ok(near_misses)
}

fn serves_a_game(puzzle: &Runner, step: Step) -> io::Result<bool> {
    let cases = cases::of_step(step)?.iter();
    let cases: Vec<Case> = cases.filter_map(in_a_real_game).collect();
    let mut served = 0;
    puzzle.run(&cases, &mut |case, outcome| {
        if !serves(case, &outcome) {
            return ControlFlow::Break(());
        }
        served += 1;
        ControlFlow::Continue(())
    })?;
    Ok(served == cases.len())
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
