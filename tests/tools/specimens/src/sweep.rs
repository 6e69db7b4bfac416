//! Runs a check over a table of example student files. Plain `cargo test` checks a fixed sample, to
//! stay quick, and `cargo test -- --ignored` checks the whole table.

use crate::drafts::Dice;
use std::sync::Mutex;
use std::thread;

/// A test that checks only a sample of its examples takes one in this many, rounded up.
const ONE_IN: usize = 10;

/// How many of its examples a test is to check: a quick sample, or all of them.
#[derive(Clone, Copy)]
pub enum Extent {
    Sample,
    Whole,
}

impl Extent {
    /// Runs `check` on a sample of the items or on all of them, and panics with every error.
    #[track_caller]
    pub fn check_each<T: Sync>(self, items: &[T], check: impl Fn(&T) -> Result<(), String> + Sync) {
        check_each(&self.pick(items), |item| check(item));
    }

    /// The items to check: all of them for `Whole`, and for `Sample` a few, the same on every run.
    pub fn pick<T>(self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        if let Extent::Sample = self {
            Dice::seeded(1).shuffle(&mut items);
            items.truncate(items.len().div_ceil(ONE_IN));
        }
        items
    }
}

/// Makes two tests from a function that takes an [`Extent`]. `sweep!(f)` gives `f::sample`, which
/// always runs, and `f::whole`, which runs only under `--ignored`.
#[macro_export]
macro_rules! sweep {
    ($test:ident) => {
        mod $test {
            #[test]
            fn sample() {
                super::$test($crate::Extent::Sample);
            }

            #[test]
            #[ignore = "slow"]
            fn whole() {
                super::$test($crate::Extent::Whole);
            }
        }
    };
}

/// Runs `check` on every item, using all cores. If any fail, panics with all their errors together.
#[track_caller]
pub fn check_each<T: Sync>(items: &[T], check: impl Fn(&T) -> Result<(), String> + Sync) {
    assert!(!items.is_empty());
    let (waiting, errors) = (Mutex::new(items.iter()), Mutex::new(Vec::new()));
    let next = || waiting.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(result) = next().map(&check) {
                    errors.lock().unwrap().extend(result.err());
                }
            });
        }
    });
    let errors = errors.into_inner().unwrap();
    assert!(errors.is_empty(), "{}", errors.join("\n\n"));
}
