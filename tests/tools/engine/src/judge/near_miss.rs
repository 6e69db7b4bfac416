//! Finds near misses: steps that fail a test, but would work in a real game. A course can give part
//! of the points for them.

use crate::report::Report;
use crate::run::program::Program;
use crate::run::runner::Runner;
use cases::{Case, Outcome, Subject, rules};
use common::{PerStep, Step, Steps};
use std::io;
use std::ops::ControlFlow;

/// The most moves that a real game is assumed to have. A test call with a higher count is ignored
/// in deciding whether a failed step would work in a real game.
const MOST_MOVES: u32 = 1000;

/// The failed steps that would still work in a real game. Each is tried with the same steps
/// replaced by the kit's right methods as when it failed. It is then tried with only the `broken`
/// steps replaced: those that do not compile or have a changed header.
pub fn find(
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

/// Whether `step` gives the right answer and board on each of its test calls that a real game could
/// reach.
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

/// A test call as a real game would make it, with `empty_row` and `empty_column` pointing at the
/// empty square. Gives `None` if no game could make the call, as with an unsolvable board or a
/// square off the board.
fn in_a_real_game(case: &Case) -> Option<Case> {
    let board = case.before.tiles()?;
    let mut boards = [board].into_iter().chain(case.call.tiles());
    let is_solvable = boards.all(|board| board.pairs_out_of_order() % 2 == 0);
    let is_on_the_board = case.call.square().is_none_or(|it| it.place().is_some());
    let is_real = is_solvable && is_on_the_board && case.before.moves <= MOST_MOVES;
    is_real.then(|| case.before.noting(board.gap()).call(case.call))
}

/// Whether a call gave the right answer and left the right board. The fields `empty_row`,
/// `empty_column` and `moves` are ignored.
fn serves(case: &Case, outcome: &Outcome) -> bool {
    let right = rules::expected(case);
    let Outcome::Returned { answer, after } = outcome else {
        return false;
    };
    right.accepts_answer(answer) && after.board == right.after.board
}
