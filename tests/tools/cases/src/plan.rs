//! Runs tests as one batch of calls, and finds the smallest case that fails.

use crate::case::{Case, Outcome, Subject};
use crate::property::{Sample, record};
use crate::report::Failure;
use crate::steps::{self, Test};
use common::Step;
use std::io;
use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;

const SHRINK_ATTEMPTS: usize = 200;

/// Every case of some tests of one step.
pub struct Plan {
    step: Step,
    cases: Vec<Case>,
    samples: Vec<SampleCases>,
    /// What is wrong with a test itself. Such a plan judges nobody.
    fault: Option<String>,
}

/// Where some cases came from: one sample of a property.
struct SampleCases {
    test: Test,
    number: usize,
    indices: Range<usize>,
}

impl Plan {
    /// All the tests of `step`.
    pub fn of_step(step: Step) -> &'static Plan {
        static KEPT: [OnceLock<Plan>; 9] = [const { OnceLock::new() }; 9];
        KEPT[step as usize].get_or_init(|| Plan::of(step, steps::tests(step)))
    }

    pub(crate) fn of(step: Step, tests: &[Test]) -> Plan {
        let mut plan = Plan {
            step,
            cases: Vec::new(),
            samples: Vec::new(),
            fault: None,
        };
        let file = step.tests_file();
        if tests.is_empty() {
            plan.fault = Some(format!("{file} holds no test. Add one."));
        }
        for test in tests {
            if let Err(cause) = plan.add(*test) {
                plan.fault.get_or_insert(format!(
                    "The shared test `{}` is itself wrong, so it judges nobody.\n{cause}\n\
                     Correct it in {file}. The rules are in tests/tools/cases/src/rules.rs.",
                    test.name
                ));
            }
        }
        plan
    }

    fn add(&mut self, test: Test) -> Result<(), String> {
        let (step, cases_before) = (self.step, self.cases.len());
        let property = record(step, &mut self.cases, test.body)?;
        for (number, sample) in property.iter().flat_map(|it| it.samples()).enumerate() {
            let start = self.cases.len();
            sample.record(step, &mut self.cases)?;
            let indices = start..self.cases.len();
            self.samples.push(SampleCases {
                test,
                number,
                indices,
            });
        }
        if self.cases.len() == cases_before {
            return Err(format!(
                "It never calls {step}, the only method it can judge."
            ));
        }
        Ok(())
    }

    /// In the order of the step's file, which has the plainest first.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// False if one of its tests disagrees with the rules.
    pub fn is_sound(&self) -> bool {
        self.fault.is_none()
    }

    /// `None` only if `subject` gave a right outcome for every case.
    /// A test that disagrees with the rules is an error, whatever the subject does.
    pub fn smallest_failure(&self, subject: &dyn Subject) -> io::Result<Option<Failure>> {
        if let Some(fault) = &self.fault {
            return Err(io::Error::other(fault.clone()));
        }
        let Some((index, failure)) = Plan::first_failure(subject, &self.cases)? else {
            return Ok(None);
        };
        // Every attempt to shrink a stuck call would take the whole time limit.
        if !matches!(failure.outcome, Outcome::Stopped(_))
            && let Some(sample) = self.sample_behind(index)
        {
            return self.shrink(subject, sample, failure).map(Some);
        }
        Ok(Some(failure))
    }

    /// The first of `cases` that fails, with its index.
    pub fn first_failure(
        subject: &dyn Subject,
        cases: &[Case],
    ) -> io::Result<Option<(usize, Failure)>> {
        let (mut passed, mut failure) = (0, None);
        subject.run(cases, &mut |case, outcome| {
            failure = Failure::of(case, outcome);
            if failure.is_some() {
                return ControlFlow::Break(());
            }
            passed += 1;
            ControlFlow::Continue(())
        })?;
        if failure.is_none() && passed != cases.len() {
            return Err(io::Error::other("some calls were never made"));
        }
        Ok(failure.map(|failure| (passed, failure)))
    }

    /// Draws again the sample that made the case at `index`, if a property did.
    fn sample_behind(&self, index: usize) -> Option<Sample> {
        let origin = self.samples.iter().find(|it| it.indices.contains(&index))?;
        let property = record(self.step, &mut Vec::new(), origin.test.body).ok()??;
        property.samples().nth(origin.number)
    }

    fn shrink(
        &self,
        subject: &dyn Subject,
        mut sample: Sample,
        mut smallest: Failure,
    ) -> io::Result<Failure> {
        let mut failed = true;
        for _ in 0..SHRINK_ATTEMPTS {
            let mut cases = Vec::new();
            if !sample.shrink(failed) || sample.record(self.step, &mut cases).is_err() {
                break;
            }
            let found = match cases.is_empty() {
                true => None,
                false => Plan::first_failure(subject, &cases)?,
            };
            failed = found.is_some();
            match found {
                Some((_, failure)) if matches!(failure.outcome, Outcome::Stopped(_)) => break,
                Some((_, failure)) => smallest = failure,
                None => {}
            }
        }
        Ok(smallest)
    }
}

#[cfg(test)]
mod tests;
