//! The deciding, on tables written by hand.

use common::Step::{self, *};
use common::{PerStep, Steps};
use engine::table::{Row, Ruling, decide};

fn leans(on: &[Step]) -> Row {
    Row::Leans(on.iter().copied().collect())
}

fn circle(with: &[Step]) -> Ruling {
    Ruling::Circle(Steps::from_iter(with.iter().copied()))
}

/// Every step that is not listed passes, and must be right.
#[track_caller]
fn check(rows: &[(Step, Row, Ruling)]) {
    let mut table = PerStep::from_fn(|_| Row::Passes);
    let mut rulings = PerStep::from_fn(|_| Ruling::Right);
    for (step, row, ruling) in rows.iter().cloned() {
        (table[step], rulings[step]) = (row, ruling);
    }
    assert_eq!(decide(&table), rulings);
}

#[test]
fn a_slip_excuses_those_that_lean_on_it_however_far_off() {
    for (row, ruling) in [(Row::Fails, Ruling::Slip), (Row::Broken, Ruling::Broken)] {
        check(&[
            (Empty, row, ruling),
            (LegalMove, leans(&[Empty]), Ruling::Excused),
            (AddAMove, leans(&[LegalMove, GetMoves]), Ruling::Excused),
        ]);
    }
}

#[test]
fn a_right_method_excuses_nobody() {
    check(&[
        (Empty, Row::Fails, Ruling::Slip),
        (Reset, leans(&[New]), Ruling::Unexcused),
        (GetMoves, leans(&[]), Ruling::Unexcused),
    ]);
}

#[test]
fn whoever_leans_on_an_unexcused_step_is_excused() {
    check(&[
        (LegalMove, leans(&[Empty]), Ruling::Unexcused),
        (AddAMove, leans(&[LegalMove]), Ruling::Excused),
    ]);
}

#[test]
fn methods_that_only_pass_the_work_round_earn_nothing() {
    check(&[
        (New, leans(&[Reset]), circle(&[Reset])),
        (Reset, leans(&[New]), circle(&[New])),
    ]);
}

#[test]
fn a_slip_outside_a_circle_does_not_excuse_it() {
    check(&[
        (Empty, Row::Fails, Ruling::Slip),
        (New, leans(&[Reset]), circle(&[Reset])),
        (Reset, leans(&[New, Empty]), circle(&[New])),
    ]);
}

#[test]
fn a_circle_excuses_a_caller_outside_it() {
    check(&[
        (Empty, leans(&[GetTile]), circle(&[GetTile, Display])),
        (GetTile, leans(&[Display]), circle(&[Empty, Display])),
        (Display, leans(&[Empty]), circle(&[Empty, GetTile])),
        (LegalMove, leans(&[Empty]), Ruling::Excused),
    ]);
}
