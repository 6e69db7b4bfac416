//! `proptest!` for the shared tests: proptest's form, values and shrinking, but our own runner.
//!
//! Proptest's runner must see each result before it goes on, where the coach makes all its calls in
//! one batch. It also obeys `PROPTEST_CASES` and the like, which must not change a mark.

use crate::case::Case;
use crate::recorder;
use common::Step;
use proptest::strategy::{BoxedStrategy, Strategy, ValueTree};
use proptest::test_runner::{
    Config, RngAlgorithm, TestCaseError, TestCaseResult, TestRng, TestRunner,
};
use std::cell::Cell;
use std::fmt;

const SAMPLES: usize = 128;
const SEED: &[u8; 16] = b"the same, always";

macro_rules! seeded_proptest {
    ($(
        $(#[$attribute:meta])*
        fn $name:ident($($input:pat in $strategy:expr),+ $(,)?) $body:block
    )*) => {$(
        $(#[$attribute])*
        fn $name() {
            $crate::property::declare(($($strategy,)+), |($($input,)+)| {
                $body;
                Ok(())
            });
        }
    )*};
}
pub(crate) use seeded_proptest;

pub(crate) fn declare<S>(inputs: S, body: fn(S::Value) -> TestCaseResult)
where
    S: Strategy<Value: Clone> + 'static,
{
    let instances = inputs.prop_map(move |input| Instance(Box::new(move || body(input.clone()))));
    DECLARED.set(Some(Property(instances.boxed())));
}

thread_local! {
    static DECLARED: Cell<Option<Property>> = const { Cell::new(None) };
}

/// Adds the test's calls of `step` to `cases`, and gives its property if it is one.
pub(crate) fn record(
    step: Step,
    cases: &mut Vec<Case>,
    test: fn(),
) -> Result<Option<Property>, String> {
    let recorded = recorder::record(step, cases, &test);
    let property = DECLARED.take();
    recorded.map(|()| property)
}

/// A property's body, with one choice of its inputs.
struct Instance(Box<dyn Fn() -> TestCaseResult>);

/// Proptest asks this of every value that it makes.
impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an instance")
    }
}

pub(crate) struct Property(BoxedStrategy<Instance>);

impl Property {
    /// The same ones on every run.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        let rng = TestRng::from_seed(RngAlgorithm::XorShift, SEED);
        let mut runner = TestRunner::new_with_rng(Config::default(), rng);
        (0..SAMPLES).map_while(move |_| self.0.new_tree(&mut runner).ok().map(Sample))
    }
}

/// An instance whose inputs can be made simpler.
pub(crate) struct Sample(Box<dyn ValueTree<Value = Instance>>);

impl Sample {
    /// Adds its calls of `step` to `cases`.
    pub fn record(&self, step: Step, cases: &mut Vec<Case>) -> Result<(), String> {
        let run = || {
            if let Err(TestCaseError::Fail(reason)) = (self.0.current().0)() {
                panic!("{reason}");
            }
        };
        recorder::record(step, cases, &run)
    }

    /// Goes simpler after a failure, and part of the way back after a pass. False at the end.
    pub fn shrink(&mut self, failed: bool) -> bool {
        match failed {
            true => self.0.simplify(),
            false => self.0.complicate(),
        }
    }
}
