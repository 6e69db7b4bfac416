//! The list of the shared tests, and what they need in order to run outside `cargo test`.

use common::Step;
use std::env;

/// The environment variables that proptest is given. `.cargo/config.toml` gives `cargo test` the
/// same ones, so that both draw the same samples.
pub const PROPERTY_SETTINGS: [(&str, &str); 3] = [
    ("PROPTEST_RNG_SEED", "8"),
    ("PROPTEST_RNG_ALGORITHM", "xs"),
    ("PROPTEST_DISABLE_FAILURE_PERSISTENCE", "1"),
];

/// One `#[test]` function in `tests/steps`.
pub struct Test {
    pub name: &'static str,
    /// Such as `cases::steps::step1_empty::tests`.
    pub module_path: &'static str,
    pub line: u32,
    pub should_panic: bool,
    /// Runs the test. It gives false if the test returned an error.
    pub run: fn() -> bool,
}

inventory::collect!(Test);

/// Adds one function to the list. The `#[test]` of `test_attribute` writes the calls of this.
macro_rules! list_test {
    ($name:ident, $line:literal, $should_panic:literal) => {
        inventory::submit!($crate::listing::Test {
            name: stringify!($name),
            module_path: module_path!(),
            line: $line,
            should_panic: $should_panic,
            run: || std::process::Termination::report($name()) == std::process::ExitCode::SUCCESS,
        });
    };
}

// `cargo test` hides what a passing test prints. Here it would land in the coach's screen or JSON.
#[allow(unused_macros)]
macro_rules! print { ($($all:tt)+) => { _ = std::format!($($all)+) }; }
#[allow(unused_macros)]
macro_rules! println { ($($($all:tt)+)?) => {{ $(print!($($all)+);)? }}; }

/// What the tests of one file judge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Step(Step),
    WholeGames,
}

impl Topic {
    /// The name of the file, without its `.rs`.
    pub fn module(self) -> String {
        match self {
            Topic::Step(step) => format!("step{}_{}", step.number(), step.name()),
            Topic::WholeGames => "whole_games".into(),
        }
    }

    /// The tests of this topic, from the top of its file down.
    pub fn tests(self) -> Vec<&'static Test> {
        let module = self.module();
        let mut tests = all_tests();
        tests.retain(|test| test.module() == module);
        tests
    }
}

impl Test {
    /// The name of its file in `tests/steps`, without the `.rs`.
    pub fn module(&self) -> &'static str {
        self.module_path.split("::").nth(2).unwrap_or("mod")
    }
}

/// The first test that is in neither a step's file nor that of the games, if there is one.
pub(crate) fn stray_test() -> Option<&'static Test> {
    let topics = Step::ALL
        .map(Topic::Step)
        .into_iter()
        .chain([Topic::WholeGames]);
    let modules: Vec<String> = topics.map(Topic::module).collect();
    let is_stray = |test: &&Test| !modules.iter().any(|module| module == test.module());
    all_tests().into_iter().find(is_stray)
}

fn all_tests() -> Vec<&'static Test> {
    let mut tests: Vec<&Test> = inventory::iter::<Test>().collect();
    tests.sort_by_key(|test| (test.line, test.module_path, test.name));
    tests
}

/// Replaces the `PROPTEST_` variables of the environment with the kit's own. Proptest obeys them
/// over any setting in a test, and they must not move a mark.
///
/// # Safety
///
/// This changes the environment, so call it before the program starts a second thread.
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
