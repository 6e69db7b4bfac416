//! Quick ways to see that a step passes as the file is. Where one shows nothing, the step is tried
//! in the ordinary way. `tests/marks.rs` holds the two ways to the same verdicts, and
//! `cargo bench -p engine` shows what these save.

use crate::run::program::{Limits, Program};
use crate::run::runner::Runner;
use cases::{Case, Plan};
use common::{PerStep, Step, Steps};
use harness::parent;
use std::io;
use std::sync::LazyLock;
use std::time::Duration;

// Both are far stricter than any step's own limits, so what passes here would pass there.
const SHORT_LIMITS: Limits = Limits {
    silence: Duration::from_millis(50),
    head_start: Duration::from_secs(1),
    per_answer: Duration::ZERO,
};
const TIME_FOR_WINS: Duration = Duration::from_millis(200);
/// A slip in `empty` or `new` also fails its callers, so those come last.
const SHORT_STEPS: [Step; 8] = {
    use Step::*;
    [
        GetMoves, Display, GetTile, New, Reset, Empty, LegalMove, AddAMove,
    ]
};

/// What is the same for every file.
struct Prepared {
    win_calls: Vec<u8>,
    win_answers: Vec<u8>,
    /// If not, only the ordinary way can say what is wrong with them.
    tests_are_sound: bool,
}

static PREPARED: LazyLock<Prepared> = LazyLock::new(|| {
    let wins = Plan::of_step(Step::GameWon).cases();
    Prepared {
        win_calls: parent::calls(parent::orders(&PerStep::default()), wins),
        win_answers: parent::right_wins(wins),
        tests_are_sound: Step::ALL
            .map(Plan::of_step)
            .iter()
            .all(|plan| plan.is_sound()),
    }
});

/// Makes every step's cases now, which another thread can do while the compiler runs.
pub fn prepare() {
    LazyLock::force(&PREPARED);
}

/// Some of the steps that pass as the file is, each with the other steps that it called.
pub fn passes(program: &Program, broken: &Steps) -> io::Result<Vec<(Step, Steps)>> {
    if !PREPARED.tests_are_sound {
        return Ok(Vec::new());
    }
    let mut passed = short_steps(program, broken)?;
    // The rules leave `game_won` no freedom, so its many answers can be compared as bytes.
    // A call of another step would show among them.
    if program.repeats(
        Step::GameWon,
        &PREPARED.win_calls,
        &PREPARED.win_answers,
        TIME_FOR_WINS,
    )? {
        passed.push((Step::GameWon, Steps::new()));
    }
    Ok(passed)
}

/// Makes one run of them all, since starting a program costs more than one of them does.
fn short_steps(program: &Program, broken: &Steps) -> io::Result<Vec<(Step, Steps)>> {
    let cases: Vec<Case> = SHORT_STEPS.map(|step| Plan::of_step(step).cases()).concat();
    let runner = Runner::new(program, broken).limited(SHORT_LIMITS);
    let stopped_at =
        Plan::first_failure(&runner, &cases)?.map(|(_, failure)| failure.case.call.step());
    let passed = SHORT_STEPS
        .into_iter()
        .take_while(|&step| Some(step) != stopped_at);
    let called = runner.log().called;
    Ok(passed.map(|step| (step, called[step].clone())).collect())
}
