//! Runs a check over a table: a seeded sample in `cargo test`, and the whole under `--ignored`.

use crate::drafts::Dice;
use std::sync::Mutex;
use std::thread;

/// A sample has one item in this many.
const ONE_IN: usize = 10;

#[derive(Clone, Copy)]
pub enum Extent {
    Sample,
    Whole,
}

impl Extent {
    #[track_caller]
    pub fn check_each<T: Sync>(self, items: &[T], check: impl Fn(&T) -> Result<(), String> + Sync) {
        check_each(&self.pick(items), |item| check(item));
    }

    pub fn pick<T>(self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        if let Extent::Sample = self {
            Dice::seeded(1).shuffle(&mut items);
            items.truncate(items.len().div_ceil(ONE_IN));
        }
        items
    }
}

/// Makes the tests `sample` and `whole` of a function that takes an [`Extent`].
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

/// Checks the items on every core, and fails with all the faults at once.
#[track_caller]
pub fn check_each<T: Sync>(items: &[T], check: impl Fn(&T) -> Result<(), String> + Sync) {
    assert!(!items.is_empty());
    let (waiting, faults) = (Mutex::new(items.iter()), Mutex::new(Vec::new()));
    let next = || waiting.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(result) = next().map(&check) {
                    faults.lock().unwrap().extend(result.err());
                }
            });
        }
    });
    let faults = faults.into_inner().unwrap();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
