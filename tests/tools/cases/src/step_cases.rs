//! Gives the calls that one step's tests make, and finds the first of them that a puzzle gets
//! wrong.

use crate::case::{Case, Subject};
use crate::failed_call::FailedCall;
use crate::recorder;
use crate::test_list::Topic;
use common::Step;
use std::io;
use std::ops::ControlFlow;
use std::sync::OnceLock;

/// The calls of `step`'s method that its tests in `tests/steps` make. They come in the order of the
/// test file, which has the simplest tests first.
///
/// If a test is written so that it cannot be used for marking, the error names that test, and
/// nobody is marked.
pub fn of_step(step: Step) -> io::Result<&'static [Case]> {
    static RECORDED: [OnceLock<Result<Vec<Case>, String>>; 9] = [const { OnceLock::new() }; 9];
    match RECORDED[step as usize].get_or_init(|| recorder::cases_of(Topic::Step(step))) {
        Ok(cases) => Ok(cases),
        Err(refusal) => Err(io::Error::other(refusal.clone())),
    }
}

/// Tries `cases` in order on the puzzle `subject`, and returns the first call that breaks a rule.
/// The result is `Ok(None)` only if every call was made and was right.
pub fn first_failure(subject: &dyn Subject, cases: &[Case]) -> io::Result<Option<FailedCall>> {
    let (mut passed, mut failed_call) = (0, None);
    subject.run(cases, &mut |case, outcome| {
        failed_call = FailedCall::if_wrong(case, outcome);
        if failed_call.is_some() {
            return ControlFlow::Break(());
        }
        passed += 1;
        ControlFlow::Continue(())
    })?;
    if failed_call.is_none() && passed != cases.len() {
        return Err(io::Error::other("some calls were never made"));
    }
    Ok(failed_call)
}
