//! Tests how `table::decide` judges steps, on made-up results of test runs.

use common::PerStep;
use common::Step::{self, *};
use engine::table::{Decision, Evidence, decide};

fn needs(on: &[Step]) -> Evidence {
    Evidence::NeedsStandIns(on.iter().copied().collect())
}

fn circle(with: &[Step]) -> Decision {
    Decision::Circle(with.iter().copied().collect())
}

/// Checks that each listed step, given the listed result of its tests, gets the listed decision.
/// Every step that is not listed passes its tests, and must be decided right.
#[track_caller]
fn check(rows: &[(Step, Evidence, Decision)]) {
    let mut table = PerStep::from_fn(|_| Evidence::Passes);
    let mut decisions = PerStep::from_fn(|_| Decision::Right);
    for (step, evidence, decision) in rows.iter().cloned() {
        (table[step], decisions[step]) = (evidence, decision);
    }
    assert_eq!(decide(&table), decisions);
}

#[test]
fn a_wrong_or_broken_step_excuses_its_callers_and_their_callers() {
    for (evidence, decision) in [
        (Evidence::AlwaysFails, Decision::Wrong),
        (Evidence::Broken, Decision::Broken),
    ] {
        check(&[
            (Empty, evidence, decision),
            (LegalMove, needs(&[Empty]), Decision::Excused),
            (AddAMove, needs(&[LegalMove, GetMoves]), Decision::Excused),
        ]);
    }
}

#[test]
fn a_right_method_excuses_nobody() {
    check(&[
        (Empty, Evidence::AlwaysFails, Decision::Wrong),
        (Reset, needs(&[New]), Decision::Unexcused),
        (GetMoves, needs(&[]), Decision::Unexcused),
    ]);
}

#[test]
fn a_caller_of_an_unexcused_step_is_excused() {
    check(&[
        (LegalMove, needs(&[Empty]), Decision::Unexcused),
        (AddAMove, needs(&[LegalMove]), Decision::Excused),
    ]);
}

#[test]
fn methods_that_only_pass_the_work_round_earn_nothing() {
    check(&[
        (New, needs(&[Reset]), circle(&[Reset])),
        (Reset, needs(&[New]), circle(&[New])),
    ]);
}

#[test]
fn a_wrong_step_outside_a_circle_does_not_excuse_the_circle() {
    check(&[
        (Empty, Evidence::AlwaysFails, Decision::Wrong),
        (New, needs(&[Reset]), circle(&[Reset])),
        (Reset, needs(&[New, Empty]), circle(&[New])),
    ]);
}

#[test]
fn a_circle_excuses_a_caller_outside_it() {
    check(&[
        (Empty, needs(&[GetTile]), circle(&[GetTile, Display])),
        (GetTile, needs(&[Display]), circle(&[Empty, Display])),
        (Display, needs(&[Empty]), circle(&[Empty, GetTile])),
        (LegalMove, needs(&[Empty]), Decision::Excused),
    ]);
}
