//! Checks that a test which an instructor adds to `tests/steps` either has its calls recorded for
//! marking or is refused with a reason. The tests here are made in memory; `.ci/run` also adds some
//! to the real files.

use cases::{Call, Case, EightPuzzle, Fields, Square, Step, Test, Topic};
use common::Board;
use proptest::prelude::*;

const GOAL: [u32; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const NEARLY_WON: [u32; 9] = [1, 2, 3, 4, 5, 6, 7, 0, 8];

/// The kit's own right puzzle, with the won board and the given values in its other three fields.
fn won(empty_row: usize, empty_column: usize, moves: u32) -> EightPuzzle {
    let board = Board::GOAL.rows();
    EightPuzzle {
        board,
        empty_row,
        empty_column,
        moves,
    }
}

/// Makes a `Test` with the given body, as if an instructor had written it in `tests/steps`.
macro_rules! added {
    ($($body:tt)*) => {
        Test {
            name: "added",
            module_path: "cases::steps::some_file::tests",
            line: 77,
            should_panic: false,
            run: || {
                { $($body)* };
                true
            },
        }
    };
}

fn cases_of(step: Step, test: Test) -> Vec<Case> {
    cases::record_tests(Topic::Step(step), &[&test]).unwrap()
}

#[track_caller]
fn assert_refused(topic: Topic, test: Test, reason: &str) {
    let refusal = cases::record_tests(topic, &[&test]).unwrap_err();
    for part in ["`added`", "tests/steps/some_file.rs:77", reason] {
        assert!(refusal.contains(part), "no `{part}` in:\n{refusal}");
    }
}

#[test]
fn only_the_calls_of_its_own_step_are_cases() {
    let test = added! {
        let mut puzzle = EightPuzzle::new(NEARLY_WON);
        assert!(puzzle.legal_move(2, 2));
        puzzle.add_a_move(2, 2);
        assert_eq!(puzzle.get_moves(), 1);
    };
    let won = Fields::from_board(Board::GOAL).counting(1);
    assert_eq!(cases_of(Step::GetMoves, test), [won.call(Call::GetMoves)]);
}

#[test]
fn a_property_gives_all_its_samples_whatever_it_assumes() {
    proptest! {
        #![proptest_config(ProptestConfig::with_cases(40))]
        fn on_multiples_of_ten(moves in 0..1000u32) {
            prop_assume!(moves % 10 == 0);
            prop_assert_eq!(won(0, 0, moves).get_moves(), moves);
        }
    }
    let cases = cases_of(Step::GetMoves, added!(on_multiples_of_ten()));
    assert_eq!(cases.len(), 40);
    assert_eq!(
        cases,
        cases_of(Step::GetMoves, added!(on_multiples_of_ten()))
    );
}

#[test]
fn cargo_test_and_marking_give_proptest_the_same_settings() {
    for config in [
        include_str!("../../../../.cargo/config.toml"),
        include_str!("../../grader/src/package/templates/config.toml"),
    ] {
        for (name, value) in cases::PROPERTY_SETTINGS {
            assert!(config.contains(&format!("{name} = {value:?}")), "{name}");
        }
    }
}

#[test]
fn an_assertion_against_the_rules_is_refused_with_its_own_message() {
    let wrong = added!(assert!(won(0, 0, 0).legal_move(0, 0), "my own words"));
    assert_refused(Topic::Step(Step::LegalMove), wrong, "my own words");

    proptest! {
        fn is_below_100(moves: u32) {
            prop_assert!(won(0, 0, moves).get_moves() < 100);
        }
    }
    assert_refused(
        Topic::Step(Step::GetMoves),
        added!(is_below_100()),
        "moves = 100",
    );
}

#[test]
fn a_demand_on_a_choice_of_the_students_is_refused() {
    let display = Topic::Step(Step::Display);
    let without = added!(assert!(!won(0, 0, 0).to_string().ends_with('\n')));
    assert_refused(display, without, "newline");
    let with = added!(assert!(won(0, 0, 0).to_string().ends_with('\n')));
    assert_refused(display, with, "newline");

    let new = Topic::Step(Step::New);
    let on_the_gap = added!(assert_eq!(EightPuzzle::new(GOAL).empty_row, 2));
    assert_refused(new, on_the_gap, "any note after new(");
    let off_the_gap = added!(assert_ne!(EightPuzzle::new(GOAL).empty_row, 2));
    assert_refused(new, off_the_gap, "any note after new(");
    let top_left = added!(assert_eq!(EightPuzzle::new(GOAL).empty_row, 0));
    assert_refused(new, top_left, "does not pass it");
}

#[test]
fn a_call_that_the_rules_leave_open_is_refused() {
    let moving = Topic::Step(Step::AddAMove);
    assert_refused(moving, added!(won(2, 2, 0).add_a_move(0, 0)), "is illegal");
    assert_refused(
        moving,
        added!(won(0, 0, 0).add_a_move(2, 1)),
        "not just said true",
    );
    assert_refused(
        moving,
        added!(won(2, 2, u32::MAX).add_a_move(2, 1)),
        "cannot go up",
    );
    // This test moves without calling `legal_move` first. It must be refused even though the move
    // would often work: the empty square is (0, 0), which is what many students' `new` puts in
    // `empty_row` and `empty_column`.
    let unasked = added!(EightPuzzle::new([0, 1, 2, 3, 4, 5, 6, 7, 8]).add_a_move(0, 1));
    assert_refused(moving, unasked, "not just said true");

    assert_refused(
        Topic::Step(Step::New),
        added!(EightPuzzle::new([1; 9])),
        "no board",
    );

    let winning = Topic::Step(Step::GameWon);
    let no_tiles = added!(
        EightPuzzle {
            board: [[' '; 3]; 3],
            ..won(0, 0, 0)
        }
        .game_won()
    );
    assert_refused(winning, no_tiles, "once each");
    assert_refused(
        winning,
        added!(won(3, 0, 0).game_won()),
        "note is off the board",
    );
}

#[test]
fn a_test_may_expect_a_panic_of_its_own_but_none_from_the_puzzle() {
    let panicking = |test| Test {
        should_panic: true,
        ..test
    };
    let unwraps = panicking(added!(won(0, 0, 0).get_tile(2, 2).unwrap()));
    let call = Call::GetTile(Square(2, 2));
    assert_eq!(
        cases_of(Step::GetTile, unwraps),
        [Fields::from_board(Board::GOAL).call(call)]
    );

    let calm = panicking(added!(won(0, 0, 0).get_tile(2, 2)));
    assert_refused(Topic::Step(Step::GetTile), calm, "did not panic");
    let illegal = panicking(added!(won(2, 2, 0).add_a_move(0, 0)));
    assert_refused(Topic::Step(Step::AddAMove), illegal, "is illegal");
}

#[test]
fn a_test_in_another_steps_file_is_refused() {
    let about_winning = added!(assert!(won(0, 0, 0).game_won()));
    assert_refused(
        Topic::Step(Step::Empty),
        about_winning,
        "never calls `empty`",
    );
}

#[test]
fn a_game_goes_on_from_new_and_from_nothing_else() {
    let game = added! {
        let mut puzzle = EightPuzzle::new(NEARLY_WON);
        assert!(!puzzle.empty(0, 0) && puzzle.legal_move(2, 2));
        puzzle.add_a_move(2, 2);
        assert!(puzzle.game_won());
    };
    assert_eq!(
        cases::record_tests(Topic::WholeGames, &[&game])
            .unwrap()
            .len(),
        5
    );

    let without_new = added!(won(0, 0, 0).game_won());
    assert_refused(Topic::WholeGames, without_new, "must start with `new`");
    let with_a_field_set = added! {
        let mut puzzle = EightPuzzle::new(NEARLY_WON);
        (puzzle.empty_row, puzzle.empty_column) = (2, 1);
        puzzle.add_a_move(2, 2);
    };
    assert_refused(Topic::WholeGames, with_a_field_set, "sets a field");
}
