//! The reasons that a test in `tests/steps` cannot be used for marking, worded for the instructor
//! who wrote it.

use crate::test_list::Test;
use common::text::excerpt;
use common::{Call, Step};

pub(crate) enum Refusal {
    /// The test fails on the kit's own puzzle, which obeys the rules, so the test itself is wrong.
    Fails { message: String },
    /// The test depends on something that the rules let a student choose, such as a picture's final
    /// newline. `choice` is the test's last call that allowed such a choice.
    DemandsMore { choice: Call, message: String },
    /// The test makes a call for which the rules give no right outcome, such as an illegal move.
    LeftOpen { call: String, reason: &'static str },
    /// The test is in this step's file, but never calls the step's method.
    NeverCalls(Step),
    /// A test in `whole_games.rs` does not play one unbroken game from `new`: for example, it sets
    /// a field itself.
    IsNoGame,
    /// The test is neither in a step's file nor in `whole_games.rs`.
    Misplaced,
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
            Refusal::Misplaced => "It is in no step's file, so it has no step to count for.".into(),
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
