//! The cases of one step, and the first of them that a puzzle fails.

use crate::case::{Case, Subject};
use crate::listing::Topic;
use crate::recorder;
use crate::report::FailedCall;
use common::Step;
use std::io;
use std::ops::ControlFlow;
use std::sync::OnceLock;

/// The calls that a step's tests make of its method, in the order of its file, which has the
/// plainest first. The error names a test that cannot be used, and then nobody is judged.
pub fn of_step(step: Step) -> io::Result<&'static [Case]> {
    static RECORDED: [OnceLock<Result<Vec<Case>, String>>; 9] = [const { OnceLock::new() }; 9];
    match RECORDED[step as usize].get_or_init(|| recorder::cases_of(Topic::Step(step))) {
        Ok(cases) => Ok(cases),
        Err(refusal) => Err(io::Error::other(refusal.clone())),
    }
}

/// `None` only if `subject` gave a right outcome for every case.
pub fn first_failure(subject: &dyn Subject, cases: &[Case]) -> io::Result<Option<FailedCall>> {
    let (mut passed, mut failure) = (0, None);
    subject.run(cases, &mut |case, outcome| {
        failure = FailedCall::if_wrong(case, outcome);
        if failure.is_some() {
            return ControlFlow::Break(());
        }
        passed += 1;
        ControlFlow::Continue(())
    })?;
    if failure.is_none() && passed != cases.len() {
        return Err(io::Error::other("some calls were never made"));
    }
    Ok(failure)
}
