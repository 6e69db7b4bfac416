//! Quick ways to see that a step passes as the file is. Where one shows nothing, the step is tried
//! in the ordinary way. `tests/marks.rs` holds the two ways to the same verdicts, and
//! `cargo bench -p engine` shows what these save.

use crate::run::program::{Limits, Program};
use crate::run::runner::Runner;
use cases::Case;
use common::{PerStep, Step, Steps};
use harness::parent;
use std::io;
use std::sync::OnceLock;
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

/// The calls of `game_won`, and their right answers, as the bytes that cross the wire.
struct Wins {
    calls: Vec<u8>,
    answers: Vec<u8>,
}

fn wins() -> io::Result<&'static Wins> {
    static WINS: OnceLock<Wins> = OnceLock::new();
    let cases = cases::of_step(Step::GameWon)?;
    Ok(WINS.get_or_init(|| Wins {
        calls: parent::calls(parent::orders(&PerStep::default()), cases),
        answers: parent::right_wins(cases),
    }))
}

/// Records all the cases now, which another thread can do while the compiler runs.
pub fn prepare() {
    // A test that cannot be used is reported when its cases are next asked for.
    for step in SHORT_STEPS {
        _ = cases::of_step(step);
    }
    _ = wins();
    _ = cases::games::calls();
}

/// Some of the steps that pass as the file is, each with the other steps that it called.
pub fn passes(program: &Program, broken: &Steps) -> io::Result<Vec<(Step, Steps)>> {
    let mut passed = short_steps(program, broken)?;
    // The rules leave `game_won` no freedom, so its many answers can be compared as bytes.
    // A call of another step would show among them.
    let wins = wins()?;
    if program.repeats(Step::GameWon, &wins.calls, &wins.answers, TIME_FOR_WINS)? {
        passed.push((Step::GameWon, Steps::new()));
    }
    Ok(passed)
}

/// Makes one run of them all, since starting a program costs more than one of them does.
fn short_steps(program: &Program, broken: &Steps) -> io::Result<Vec<(Step, Steps)>> {
    let mut cases: Vec<Case> = Vec::new();
    for step in SHORT_STEPS {
        cases.extend(cases::of_step(step)?);
    }
    let runner = Runner::new(program, broken).limited(SHORT_LIMITS);
    let stopped_at = cases::first_failure(&runner, &cases)?.map(|failure| failure.case.call.step());
    let passed = SHORT_STEPS
        .into_iter()
        .take_while(|&step| Some(step) != stopped_at);
    let called = runner.log().called;
    Ok(passed.map(|step| (step, called[step].clone())).collect())
}
