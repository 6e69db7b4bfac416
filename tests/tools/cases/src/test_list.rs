//! Keeps a list of the tests in `tests/steps`, so that the coach and the grader can run them
//! without `cargo test`.

use common::Step;
use std::env;

/// The environment variables that fix which random inputs the `proptest` crate generates.
/// `.cargo/config.toml` sets the same values, so `cargo test` and marking use the same inputs.
pub const PROPERTY_SETTINGS: [(&str, &str); 3] = [
    ("PROPTEST_RNG_SEED", "8"),
    ("PROPTEST_RNG_ALGORITHM", "xs"),
    ("PROPTEST_DISABLE_FAILURE_PERSISTENCE", "1"),
];

/// One `#[test]` function in `tests/steps`.
pub struct Test {
    pub name: &'static str,
    /// The path of the module that holds the test, such as `cases::steps::step1_empty::tests`.
    pub module_path: &'static str,
    pub line: u32,
    pub should_panic: bool,
    /// Runs the test function, and returns false if that function returned an `Err`. A failed
    /// assertion panics as usual.
    pub run: fn() -> bool,
}

inventory::collect!(Test);

/// Adds one test function to the list of tests that the coach and the grader run. The `#[test]`
/// attribute of the crate `test_attribute` writes a call of this macro after each test.
macro_rules! list_test {
    ($name:ident, $line:literal, $should_panic:literal) => {
        inventory::submit!($crate::test_list::Test {
            name: stringify!($name),
            module_path: module_path!(),
            line: $line,
            should_panic: $should_panic,
            run: || std::process::Termination::report($name()) == std::process::ExitCode::SUCCESS,
        });
    };
}

// These two macros replace the standard `print!` and `println!` in `tests/steps`, and print
// nothing. A test's prints would otherwise land in the coach's screen or in its JSON.
#[allow(unused_macros)]
macro_rules! print { ($($all:tt)+) => { _ = std::format!($($all)+) }; }
#[allow(unused_macros)]
macro_rules! println { ($($($all:tt)+)?) => {{ $(print!($($all)+);)? }}; }

/// What one file in `tests/steps` tests: either one step's method, or whole games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Step(Step),
    WholeGames,
}

impl Topic {
    /// The name of the file in `tests/steps` that tests this step, or whole games. It has no `.rs`:
    /// for example, `step1_empty`.
    pub fn module(self) -> String {
        match self {
            Topic::Step(step) => format!("step{}_{}", step.number(), step.name()),
            Topic::WholeGames => "whole_games".into(),
        }
    }

    /// The tests in the file for this step, or for whole games, in the order that they are written.
    pub fn tests(self) -> Vec<&'static Test> {
        let module = self.module();
        let mut tests = all_tests();
        tests.retain(|test| test.module() == module);
        tests
    }
}

impl Test {
    /// The name of the file in `tests/steps` that holds this test, without `.rs`.
    pub fn module(&self) -> &'static str {
        self.module_path.split("::").nth(2).unwrap_or("mod")
    }
}

/// Finds a test that is neither in a step's file nor in `whole_games.rs`. Such a test has no step
/// to count for.
pub(crate) fn misplaced_test() -> Option<&'static Test> {
    let topics = Step::ALL
        .map(Topic::Step)
        .into_iter()
        .chain([Topic::WholeGames]);
    let modules: Vec<String> = topics.map(Topic::module).collect();
    let is_misplaced = |test: &&Test| !modules.iter().any(|module| module == test.module());
    all_tests().into_iter().find(is_misplaced)
}

fn all_tests() -> Vec<&'static Test> {
    let mut tests: Vec<&Test> = inventory::iter::<Test>().collect();
    tests.sort_by_key(|test| (test.line, test.module_path, test.name));
    tests
}

/// Replaces all `PROPTEST_` environment variables with [`PROPERTY_SETTINGS`]. Those variables
/// override a test's own settings, so one that a user had set could otherwise change a mark.
///
/// # Safety
///
/// This function changes the environment, so call it before the program starts a second thread.
pub unsafe fn fix_property_settings() {
    // SAFETY: the caller has no other thread that could read the environment meanwhile.
    unsafe {
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"PROPTEST_") {
                env::remove_var(name);
            }
        }
        for (name, value) in PROPERTY_SETTINGS {
            env::set_var(name, value);
        }
    }
}
