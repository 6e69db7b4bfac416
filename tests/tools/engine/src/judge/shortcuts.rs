//! Shortcuts: quick checks that a step passes in the file as written. A shortcut never fails a
//! step. If a shortcut cannot show that a step passes, the step is tested in the ordinary way.
//!
//! `tests/marks.rs` checks that the shortcuts change no verdict, and `cargo bench -p engine` shows
//! how much time they save.

use crate::run::program::{Limits, Program};
use crate::run::runner::Runner;
use cases::Case;
use common::{PerStep, Step, Steps};
use harness::parent;
use std::io;
use std::sync::OnceLock;
use std::time::Duration;

/// The time limits for the one run that tests all of `SHORT_STEPS`. They are far stricter than
/// those for testing a step by itself, so a step that passes within them would pass that way too.
const SHORT_LIMITS: Limits = Limits {
    silence: Duration::from_millis(50),
    head_start: Duration::from_secs(1),
    per_answer: Duration::ZERO,
};
/// How long the quick check of `game_won` may run before it gives up and leaves the step to an
/// ordinary test run, which allows far longer.
const TIME_FOR_GAME_WON: Duration = Duration::from_millis(200);
/// The steps that have few enough test calls to share one run of the student's program: all but
/// `game_won`. The run stops at the first failure, so `new` and `empty` come late, just before the
/// steps that usually call them.
const SHORT_STEPS: [Step; 8] = {
    use Step::*;
    [
        GetMoves, Display, GetTile, New, Reset, Empty, LegalMove, AddAMove,
    ]
};

/// The file of calls that tests `game_won`, and the file of answers that a right `game_won` writes.
struct GameWonBytes {
    calls: Vec<u8>,
    answers: Vec<u8>,
}

fn game_won_bytes() -> io::Result<&'static GameWonBytes> {
    static BYTES: OnceLock<GameWonBytes> = OnceLock::new();
    let cases = cases::of_step(Step::GameWon)?;
    Ok(BYTES.get_or_init(|| GameWonBytes {
        calls: parent::calls(parent::settings(&PerStep::default()), cases),
        answers: parent::right_game_won_answers(cases),
    }))
}

/// Records and caches the test calls of every step and game ahead of time. Call this on another
/// thread while the compiler runs, so that judging does not have to wait for them.
pub fn prepare() {
    // Errors are ignored here, because the same error comes back when judging asks for the test
    // calls.
    for step in SHORT_STEPS {
        _ = cases::of_step(step);
    }
    _ = game_won_bytes();
    _ = cases::games::calls();
}

/// The steps that a quick check shows to pass, each with the other steps that it called. A step
/// that is not listed may still pass when tested in the ordinary way.
pub fn passes(program: &Program, broken: &Steps) -> io::Result<Vec<(Step, Steps)>> {
    let mut passed = short_steps(program, broken)?;
    // Each call of `game_won` has exactly one right reply, so its many replies can be compared as
    // raw bytes. If `game_won` called another step, that would add a reply and the bytes would
    // differ.
    let GameWonBytes { calls, answers } = game_won_bytes()?;
    if program.gives_exactly(Step::GameWon, calls, answers, TIME_FOR_GAME_WON)? {
        passed.push((Step::GameWon, Steps::new()));
    }
    Ok(passed)
}

/// Tests all of `SHORT_STEPS` in one run, and gives the steps that passed before the first failure.
/// Starting a program takes longer than testing one of these steps, so sharing a run saves time.
fn short_steps(program: &Program, broken: &Steps) -> io::Result<Vec<(Step, Steps)>> {
    let mut cases: Vec<Case> = Vec::new();
    for step in SHORT_STEPS {
        cases.extend(cases::of_step(step)?);
    }
    let runner = Runner::new(program, broken).limited(SHORT_LIMITS);
    let stopped_at = cases::first_failure(&runner, &cases)?.map(|failed| failed.case.call.step());
    let passed = SHORT_STEPS
        .into_iter()
        .take_while(|&step| Some(step) != stopped_at);
    let called = runner.log().called;
    Ok(passed.map(|step| (step, called[step].clone())).collect())
}
