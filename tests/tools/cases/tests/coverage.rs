//! Checks which boards and counts of moves the tests in `tests/steps` cover, and which step is
//! blamed when a whole game fails.

use cases::games::{self, GameFailure};
use cases::{Call, Case, Fields, Outcome, Player, Square, Step, rules};
use common::{Board, Panic};
use std::cell::RefCell;
use std::collections::HashSet;
use std::io;

/// A puzzle that is right except in two ways. It puts `empty_row` and `empty_column` off the board
/// after the calls that `leaves_bad_note` picks, where the rules allow that, and it panics in the
/// calls that `panics` picks.
struct Quirky {
    leaves_bad_note: fn(&Case) -> bool,
    panics: fn(&Case) -> bool,
    plays: RefCell<Vec<Vec<Call>>>,
}

fn quirky(leaves_bad_note: fn(&Case) -> bool, panics: fn(&Case) -> bool) -> Quirky {
    Quirky {
        leaves_bad_note,
        panics,
        plays: RefCell::default(),
    }
}

impl Player for Quirky {
    fn play(&self, calls: &[Call], watcher: &mut cases::Watcher) -> io::Result<()> {
        self.plays.borrow_mut().push(calls.to_vec());
        let mut fields = Fields::from_board(Board::GOAL);
        for &call in calls {
            let case = fields.call(call);
            if (self.panics)(&case) {
                let _ = watcher(&case, Outcome::Panicked(Panic::read("tripped")));
                break;
            }
            let right = rules::expected(&case);
            fields = right.after;
            if right.any_note && (self.leaves_bad_note)(&case) {
                fields.note = (7, 7);
            }
            let (answer, after) = (right.answer, fields);
            if watcher(&case, Outcome::Returned { answer, after }).is_break() {
                break;
            }
        }
        Ok(())
    }
}

fn failed_game(leaves_bad_note: fn(&Case) -> bool, panics: fn(&Case) -> bool) -> GameFailure {
    let failure = games::first_failure(&quirky(leaves_bad_note, panics));
    let failure = failure.unwrap().expect("a game fails");
    let story = failure.story();
    assert!(story.lines().count() <= 4, "{story}");
    assert!(story.lines().all(|row| row.len() <= 79), "{story}");
    failure
}

fn drawing_trips(case: &Case) -> bool {
    case.call == Call::Display && !case.before.note_is_on_the_board()
}

#[test]
fn a_note_that_nothing_trips_on_passes_in_one_play() {
    let player = quirky(|_| true, |_| false);
    assert!(games::first_failure(&player).unwrap().is_none());
    let plays = player.plays.take();
    assert_eq!(plays.len(), 1);
    assert!(plays[0].len() < 6000, "{}", plays[0].len());
}

#[test]
fn the_step_that_left_the_note_is_charged_and_the_game_is_short() {
    let failure = failed_game(|case| case.call.step() == Step::AddAMove, drawing_trips);
    assert_eq!(failure.charged, Step::AddAMove);
    assert_eq!(
        failure.story(),
        "In a game: new([0, 2, 3, 4, 5, 6, 7, 8, 1]); legal_move(0, 1);\n  \
         add_a_move(0, 1); display, by to_string()\n\
         add_a_move(0, 1) left the note off the board, and the\n\
         last call tripped on it. Keep `empty_row` and `empty_column` from 0 to 2."
    );
}

#[test]
fn the_longest_calls_and_games_still_fit_the_story() {
    let far = |case: &Case| case.call == Call::LegalMove(Square(i32::MIN, i32::MAX));
    assert_eq!(failed_game(far, drawing_trips).charged, Step::LegalMove);

    let late = failed_game(|case| case.before.moves == 249, drawing_trips);
    assert_eq!(late.charged, Step::AddAMove);
    assert!(late.story().contains(" more; "), "{}", late.story());
}

#[test]
fn a_harmless_note_is_not_charged_for_another_mistake() {
    let after_a_move = |case: &Case| case.call == Call::Display && case.before.moves == 1;
    let failure = failed_game(|_| true, after_a_move);
    assert_eq!((failure.charged, failure.culprit), (Step::Display, None));
}

#[test]
fn each_step_meets_every_count_on_won_and_unwon_boards() {
    for step in Step::ALL.into_iter().filter(|&step| step != Step::New) {
        let cases = cases::of_step(step).unwrap().iter();
        let is_won = |case: &Case| case.before.board == Board::GOAL.symbols();
        let met: HashSet<_> = cases
            .map(|case| (case.before.moves, is_won(case)))
            .collect();
        for moves in 0..=1000 {
            let both = met.contains(&(moves, true)) && met.contains(&(moves, false));
            assert!(both, "{step} at {moves} moves");
        }
    }
}

#[test]
fn winning_is_asked_of_every_board_last_of_all() {
    let cases = cases::of_step(Step::GameWon).unwrap();
    let sweep = &cases[cases.len() - 362_880..];
    let boards: HashSet<Board> = sweep.iter().map(Case::board).collect();
    assert_eq!(boards.len(), 362_880);
}
