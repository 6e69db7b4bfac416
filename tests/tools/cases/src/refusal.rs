//! Why a shared test cannot be used for marking, in words for the instructor who wrote it.

use crate::listing::Test;
use common::text::excerpt;
use common::{Call, Step};

pub(crate) enum Refusal {
    /// The test fails on the model, in each style.
    Fails {
        message: String,
    },
    /// The test fails in one style only. `choice` is its last call in which the style played a part.
    DemandsMore {
        choice: Call,
        message: String,
    },
    /// The test makes a call whose outcome the rules leave to the student.
    LeftOpen {
        call: String,
        reason: &'static str,
    },
    NeverCalls(Step),
    /// A test of whole games makes a call on a puzzle that the call before did not leave.
    IsNoGame,
    /// The test is in a file that is for no step.
    Stray,
}

impl Refusal {
    pub fn explain(&self, test: &Test) -> String {
        let failing = |message: &str| format!("It fails with: {}", excerpt(message, 300));
        let reason = match self {
            Refusal::Fails { message } => {
                format!(
                    "A puzzle that obeys the rules does not pass it.\n{}",
                    failing(message)
                )
            }
            Refusal::DemandsMore { choice, message } => {
                let choice = match choice {
                    Call::Display => "A picture may end with a newline, or without one".into(),
                    call => format!("A right puzzle may leave any note after {call}"),
                };
                format!(
                    "It demands more than the rules do. {choice}.\n{}",
                    failing(message)
                )
            }
            Refusal::LeftOpen { call, reason } => {
                format!("It calls {call} when {reason}.\nThe rules leave that to the student.")
            }
            Refusal::NeverCalls(step) => {
                format!("It never calls {step}, the only method that its file can judge.")
            }
            Refusal::IsNoGame => "A game must start with `new`, and then only call methods of \
                that one puzzle.\nThis one sets a field, or goes back to a copy."
                .into(),
            Refusal::Stray => "It is in no step's file, so it has no step to count for.".into(),
        };
        format!(
            "The shared test `{}`, at tests/steps/{}.rs:{}, cannot be used, so nobody is marked.\n\
             {reason}\n\
             Correct the test. docs/assignment.md says what the rules demand.",
            test.name,
            test.module(),
            test.line
        )
    }
}
