//! A fault of the engine's, read once for everyone who tells of it.

use crate::advice::{Lead, headers};
use common::text::printable;
use engine::{Cause, Fault, Source};

pub struct Problem {
    pub fault: Fault,
    /// The error to show, if the compiler gave any.
    pub(crate) lead: Option<Lead>,
    /// The cause and the next thing to do, in the coach's own words, where it is sure of them.
    pub advice: Option<String>,
}

impl Problem {
    pub fn of(source: &Source, fault: &Fault) -> Problem {
        let root = fault.root();
        let lead = Lead::of(source, root.cause.errors());
        let advice = match &root.cause {
            Cause::Changed(change) => Some(headers::advise(&root.part, change)),
            Cause::CompilerGaveUp => Some(
                "Look for a loop in a `const`, a huge array, or a macro that calls itself.".into(),
            ),
            Cause::Clash => Some(
                "Remove any `extern` block, `no_mangle`, `no_std` or `global_allocator`.".into(),
            ),
            _ => lead
                .as_ref()
                .and_then(|lead| Some(printable(&lead.advice.as_ref()?.text()))),
        };
        Problem {
            fault: fault.clone(),
            lead,
            advice,
        }
    }

    /// The name of the rule that gave the advice.
    pub fn advice_name(&self) -> Option<&'static str> {
        match &self.fault.root().cause {
            Cause::Changed(_) => Some("changed-interface"),
            Cause::CompilerGaveUp => Some("compiler-gave-up"),
            Cause::Clash => Some("clash-with-the-tests"),
            _ => Some(self.lead.as_ref()?.advice.as_ref()?.topic),
        }
    }
}
