//! Runs tests as one batch of calls, and finds the smallest case that fails.

use crate::{Case, Failure, Outcome, Subject, steps};
use common::Step;
use proptest::strategy::{BoxedStrategy, Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::io;
use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;

const SAMPLES: usize = 128;
const SHRINK_ATTEMPTS: usize = 200;
const SEED: &[u8; 32] = b"the same cases on every computer";

/// What a function in `steps/` gives.
pub(crate) enum Test {
    /// Cases in order, the plainest first.
    Cases(Vec<Case>),
    /// Random lists of cases, from a fixed seed.
    Property(BoxedStrategy<Vec<Case>>),
}

pub(crate) type MakeTest = fn() -> Test;
type Sample = Box<dyn ValueTree<Value = Vec<Case>>>;

impl Test {
    pub(crate) fn property(strategy: impl Strategy<Value = Vec<Case>> + 'static) -> Test {
        Test::Property(strategy.boxed())
    }
}

impl FromIterator<Case> for Test {
    fn from_iter<I: IntoIterator<Item = Case>>(cases: I) -> Test {
        Test::Cases(cases.into_iter().collect())
    }
}

fn samples(strategy: &BoxedStrategy<Vec<Case>>) -> impl Iterator<Item = Sample> {
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, SEED);
    let mut runner = TestRunner::new_with_rng(Config::default(), rng);
    (0..SAMPLES).map(move |_| {
        strategy
            .new_tree(&mut runner)
            .expect("no sample is rejected")
    })
}

/// Every case of some tests.
pub struct Plan {
    cases: Vec<Case>,
    /// Each property, with the indices of its cases.
    properties: Vec<(MakeTest, Range<usize>)>,
}

impl Plan {
    /// All the tests of `step`.
    pub fn of_step(step: Step) -> &'static Plan {
        static PLANS: [OnceLock<Plan>; 9] = [const { OnceLock::new() }; 9];
        PLANS[step as usize].get_or_init(|| Plan::of(steps::tests(step, None)))
    }

    pub(crate) fn of(tests: Vec<MakeTest>) -> Plan {
        let (mut cases, mut properties) = (Vec::new(), Vec::new());
        for test in tests {
            let start = cases.len();
            match test() {
                // The longest list has 362,880 cases: keep its memory rather than copy it.
                Test::Cases(more) => {
                    let earlier = std::mem::replace(&mut cases, more);
                    cases.splice(..0, earlier);
                }
                Test::Property(strategy) => {
                    cases.extend(samples(&strategy).flat_map(|sample| sample.current()));
                    properties.push((test, start..cases.len()));
                }
            }
        }
        assert!(!cases.is_empty(), "a test needs cases");
        Plan { cases, properties }
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// `None` only if `subject` gave a right outcome for every case.
    pub fn smallest_failure(&self, subject: &dyn Subject) -> io::Result<Option<Failure>> {
        let Some((index, failure)) = Plan::first_failure(subject, &self.cases)? else {
            return Ok(None);
        };
        let test = self
            .properties
            .iter()
            .find(|(_, indices)| indices.contains(&index));
        // Every attempt to shrink a stuck call would take the whole time limit.
        if !matches!(failure.outcome, Outcome::Stopped(_))
            && let Some(Test::Property(strategy)) = test.map(|(test, _)| test())
            && let Some(sample) = samples(&strategy).find(|s| s.current().contains(&failure.case))
        {
            return shrink(subject, sample, failure).map(Some);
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
}

fn shrink(subject: &dyn Subject, mut sample: Sample, mut smallest: Failure) -> io::Result<Failure> {
    let mut failed = true;
    for _ in 0..SHRINK_ATTEMPTS {
        let changed = if failed {
            sample.simplify()
        } else {
            sample.complicate()
        };
        if !changed {
            break;
        }
        let found = Plan::first_failure(subject, &sample.current())?;
        failed = found.is_some();
        match found {
            Some((_, failure)) if matches!(failure.outcome, Outcome::Stopped(_)) => break,
            Some((_, failure)) => smallest = failure,
            None => {}
        }
    }
    Ok(smallest)
}
