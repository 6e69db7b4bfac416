//! The tests in `tests/steps`, as `build.rs` has copied and listed them.

use common::Step;

#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub name: &'static str,
    pub body: fn(),
}

/// `build.rs` ends each copy with a call of this.
macro_rules! list_tests {
    ($($name:ident)*) => {
        pub(crate) const TESTS: &[$crate::steps::Test] =
            &[$($crate::steps::Test { name: stringify!($name), body: $name }),*];
    };
}
pub(crate) use list_tests;

include!(concat!(env!("OUT_DIR"), "/steps.rs"));

/// The tests of `step`, in the order of its file.
pub(crate) fn tests(step: Step) -> &'static [Test] {
    TESTS[step as usize]
}

/// Never compiled. It shows `cargo fmt` and editors where the files are.
#[cfg(false)]
#[path = "../../../steps"]
mod originals {
    mod step1_empty;
    mod step2_legal_move;
    mod step3_add_a_move;
    mod step4_game_won;
    mod step5_get_moves;
    mod step6_new;
    mod step7_reset;
    mod step8_get_tile;
    mod step9_display;
}
