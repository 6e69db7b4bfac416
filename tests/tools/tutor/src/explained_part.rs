//! A fault of the engine's, read once for everyone who tells of it.

use crate::advice::Advice;
use crate::advice::lead::Lead;
use engine::{BrokenPart, Source, WhyBroken};

pub struct ExplainedPart {
    pub broken_part: BrokenPart,
    /// The error to show for each line, if the compiler gave any. The advice is on the first.
    pub(crate) leads: Vec<Lead>,
    /// The cause and the next thing to do, where a rule knows them.
    pub advice: Option<Advice>,
}

impl ExplainedPart {
    pub fn new(source: &Source, broken_part: &BrokenPart) -> ExplainedPart {
        let leads = Lead::all(source, broken_part.root().why.errors());
        let advice = match leads.first() {
            Some(lead) => lead.advice.clone(),
            None => Advice::on(broken_part.root()),
        };
        ExplainedPart {
            broken_part: broken_part.clone(),
            leads,
            advice,
        }
    }

    /// The name of the rule that gave the advice.
    pub fn advice_name(&self) -> Option<&'static str> {
        Some(self.advice.as_ref()?.name)
    }

    pub fn advice_words(&self) -> Option<&str> {
        Some(&self.advice.as_ref()?.words)
    }

    /// The lines of a problem, this one or another, that its words serve for too.
    pub(crate) fn same_slips_in(&self, other: &ExplainedPart) -> Vec<usize> {
        match (
            self.leads.first(),
            &self.broken_part.why,
            &other.broken_part.why,
        ) {
            (Some(first), _, _) => {
                let alike = other.leads.iter().filter(|lead| lead.is_like(first));
                alike.filter_map(|lead| lead.line).collect()
            }
            (_, WhyBroken::Doubled { .. }, WhyBroken::Doubled { .. }) => {
                Vec::from_iter(other.broken_part.line)
            }
            _ => Vec::new(),
        }
    }
}
