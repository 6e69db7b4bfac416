//! Quick ways to the verdict that the ordinary way would give. Where one shows nothing, the step is
//! tried in the ordinary way.

use crate::run::program::{Limits, Program};
use crate::run::runner::Runner;
use common::Step;
use common::Steps;
use harness::parent;
use std::io;
use std::sync::LazyLock;
use std::time::Duration;
use suite::{Case, Failure, Plan};

// Both are far stricter than any step's own limits, so what passes here would pass there.
const SHORT_LIMITS: Limits = Limits {
    silence: Duration::from_millis(50),
    head_start: Duration::from_secs(1),
    per_answer: Duration::ZERO,
};
const TIME_FOR_WINS: Duration = Duration::from_millis(200);
/// Nearly every wrong `game_won` fails within this many cases.
const FIRST_WINS: usize = 10_000;
/// A slip in `empty` or `new` also fails its callers, so those come last.
const SHORT_STEPS: [Step; 8] = {
    use Step::*;
    [
        GetMoves, Display, GetTile, New, Reset, Empty, LegalMove, AddAMove,
    ]
};

/// What is the same for every file.
struct Prepared {
    /// If not, only the ordinary way can say what is wrong with them.
    tests_are_sound: bool,
    short_cases: Vec<Case>,
    first_wins: Plan,
    win_calls: Vec<u8>,
    win_answers: Vec<u8>,
}

static PREPARED: LazyLock<Prepared> = LazyLock::new(|| {
    let (short, wins) = (SHORT_STEPS.map(Plan::of_step), Plan::of_step(Step::GameWon));
    Prepared {
        tests_are_sound: short.iter().chain([&wins]).all(|plan| plan.is_sound()),
        short_cases: short.each_ref().map(|plan| plan.cases()).concat(),
        first_wins: wins.opening(FIRST_WINS),
        win_calls: parent::calls(parent::orders(&Steps::new()), wins.cases()),
        win_answers: parent::right_wins(wins.cases()),
    }
});

/// Makes every step's cases now, which another thread can do while the compiler runs.
pub fn prepare() {
    LazyLock::force(&PREPARED);
}

/// Makes one run of all the short steps, since starting a program costs more than one of them does.
pub fn short_steps_that_pass(program: &Program) -> io::Result<Steps> {
    let runner = Runner::new(program, &Steps::new()).limited(SHORT_LIMITS);
    let failure = Plan::first_failure(&runner, &PREPARED.short_cases)?;
    let stopped_at = failure.map(|(_, failure)| failure.case.call.step());
    let passed = SHORT_STEPS
        .into_iter()
        .take_while(|&step| Some(step) != stopped_at);
    Ok(passed.filter(|_| PREPARED.tests_are_sound).collect())
}

/// The rules leave `game_won` no freedom, so its many answers can be compared as bytes.
pub fn game_won_passes(program: &Program) -> io::Result<bool> {
    let (calls, answers) = (&PREPARED.win_calls, &PREPARED.win_answers);
    Ok(
        PREPARED.tests_are_sound
            && program.repeats(Step::GameWon, calls, answers, TIME_FOR_WINS)?,
    )
}

/// Spares the making of every board when a step fails early, since those are too many to keep.
pub fn smallest_failure(step: Step, runner: &Runner) -> io::Result<Option<Failure>> {
    if step == Step::GameWon
        && let Some(failure) = PREPARED.first_wins.smallest_failure(runner)?
    {
        return Ok(Some(failure));
    }
    Plan::of_step(step).smallest_failure(runner)
}
