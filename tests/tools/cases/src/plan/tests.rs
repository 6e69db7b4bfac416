//! What becomes of a test that an instructor writes.

use super::*;
use crate::case::{Answer, Fields, Watcher};
use crate::helpers::*;
use crate::rules;
use common::Call;

/// A right puzzle, but for the cases where `get_moves` gives 0.
struct Forgetful(fn(&Case) -> bool);

impl Subject for Forgetful {
    fn run(&self, cases: &[Case], watcher: &mut Watcher) -> io::Result<()> {
        let _ = cases.iter().try_for_each(|case| {
            let rules::Expected { answer, after, .. } = rules::expected(case);
            let answer = if self.0(case) {
                Answer::Count(0)
            } else {
                answer
            };
            watcher(case, Outcome::Returned { answer, after })
        });
        Ok(())
    }
}

fn plan(step: Step, body: fn()) -> Plan {
    let name = "added";
    Plan::of(step, &[Test { name, body }])
}

#[track_caller]
fn assert_refused(step: Step, body: fn(), words: &str) {
    let result = plan(step, body).smallest_failure(&Forgetful(|_| false));
    let error = result.unwrap_err().to_string();
    let file = format!("tests/steps/step{}_", step.number());
    for part in ["`added` is itself wrong", &file, words] {
        assert!(error.contains(part), "no `{part}` in:\n{error}");
    }
}

#[test]
fn only_the_calls_of_its_own_step_are_cases() {
    let plan = plan(Step::GetMoves, || {
        let mut puzzle = EightPuzzle::new([1, 2, 3, 4, 5, 6, 7, 0, 8]);
        assert!(puzzle.legal_move(2, 2));
        puzzle.add_a_move(2, 2);
        assert_eq!(puzzle.get_moves(), 1);
    });
    let won = Fields::of(common::Board::GOAL).counting(1);
    assert_eq!(plan.cases(), [won.call(Call::GetMoves)]);
}

#[test]
fn an_assertion_against_the_rules_is_an_error() {
    let wrong = || assert!(puzzle(GOAL).legal_move(0, 0));
    assert_refused(Step::LegalMove, wrong, "legal_move(0, 0), on 123/456/780");

    proptest! {
        fn is_below_100(puzzle in any_puzzle()) {
            prop_assert!(puzzle.get_moves() < 100);
        }
    }
    assert_refused(Step::GetMoves, is_below_100, "puzzle.get_moves() < 100");
}

#[test]
fn a_demand_on_what_the_rules_leave_open_is_an_error() {
    let step = Step::AddAMove;
    assert_refused(step, || puzzle(GOAL).add_a_move(0, 0), "is illegal");
    assert_refused(step, || puzzle(GOAL).add_a_move(2, 1), "not just said true");
    let overflow = || puzzle_with(board(GOAL), (2, 2), u32::MAX).add_a_move(2, 1);
    assert_refused(step, overflow, "cannot go up");

    assert_refused(Step::New, || _ = EightPuzzle::new([1; 9]), "no board");
    let note_after_new = || assert_eq!(EightPuzzle::new(tiles_of(board(GOAL))).empty_row, 0);
    assert_refused(Step::New, note_after_new, "left to the student");

    let no_tiles = || _ = puzzle_with([[' '; 3]; 3], (0, 0), 0).game_won();
    assert_refused(Step::GameWon, no_tiles, "once each");
    let stray_note = || _ = puzzle_with(board(GOAL), (3, 0), 0).game_won();
    assert_refused(Step::GameWon, stray_note, "note is off the board");
}

#[test]
fn a_test_in_the_wrong_file_is_an_error() {
    let about_winning = || assert!(puzzle(GOAL).game_won());
    assert_refused(Step::Empty, about_winning, "never calls `empty`");
}

#[test]
fn a_property_shrinks_to_its_smallest_failure() {
    proptest! {
        fn gives_the_count(board in any_board(), moves in 0..1_000_000u32) {
            assert_eq!(puzzle_with(board, (0, 0), moves).get_moves(), moves);
        }
    }
    let subject = Forgetful(|case| case.before.moves >= 4321);
    let failure = plan(Step::GetMoves, gives_the_count).smallest_failure(&subject);
    let case = failure.unwrap().unwrap().case;
    assert_eq!(case.board(), common::Board::GOAL);
    assert_eq!(case.before.moves, 4321);
}
