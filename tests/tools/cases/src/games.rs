//! Plays the games of `tests/steps/whole_games.rs` on a puzzle, and finds the step to blame if a
//! game goes wrong.
//!
//! In a game, each call is made on the fields that the student's own code left. So a game can show
//! a mistake that no single call shows. For example, `add_a_move` may leave `empty_row` and
//! `empty_column` (the *note*) at (7, 7), and `display` may then panic when it uses them. The step
//! to blame for that is `add_a_move`.

use crate::case::{Case, Outcome, Player, Stop};
use crate::failed_call::FailedCall;
use crate::recorder;
use crate::test_list::Topic;
use common::{Call, Step};
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::{fmt, io};

const STORY_WIDTH: usize = 79;
const MOST_ROWS_OF_CALLS: usize = 2;

/// A whole game that went wrong, and the step that is blamed for it.
#[derive(Debug, Clone)]
pub struct GameFailure {
    /// The step that loses its points for this game. If the game failed because `empty_row` and
    /// `empty_column` were off the board, this is the step that put them there. Otherwise it is the
    /// step whose call went wrong.
    pub charged: Step,
    /// The calls of the game, from `new` up to and including the call that went wrong.
    pub calls: Vec<Call>,
    pub failure: FailedCall,
    /// If the game failed because `empty_row` and `empty_column` were off the board, the index in
    /// `calls` of the call that put them there.
    pub culprit: Option<usize>,
}

/// The calls of all the games in `tests/steps/whole_games.rs` in one list, where each game starts
/// with `new`. If a test is written so that it cannot be used for marking, the error names that
/// test.
pub fn calls() -> io::Result<&'static [Call]> {
    static RECORDED: LazyLock<Result<Vec<Call>, String>> = LazyLock::new(|| {
        let cases = recorder::cases_of(Topic::WholeGames)?;
        Ok(cases.iter().map(|case| case.call).collect())
    });
    let calls = RECORDED.as_deref();
    calls.map_err(|refusal| io::Error::other(refusal.clone()))
}

/// Plays the games of `tests/steps/whole_games.rs` on the puzzle `player`, and returns the first
/// game that goes wrong. If none goes wrong, all the games take a single run of the puzzle.
///
/// Each of the puzzle's methods must already pass its own step's tests, or be replaced by the kit's
/// own right version of that method.
pub fn first_failure(player: &dyn Player) -> io::Result<Option<GameFailure>> {
    let Some(mut game) = FailedGame::find(player, calls()?)? else {
        return Ok(None);
    };
    // A game whose last call hung or crashed is not shortened, since playing it again could take
    // the whole time limit.
    if !matches!(game.failed_call.outcome, Outcome::Stopped(_)) {
        game = game.shortened(player)?;
    }
    let culprit = match game.note_left_by() {
        Some(index) if game.depends_on_the_note(player)? => Some(index),
        _ => None,
    };
    let blamed_index = culprit.unwrap_or(game.cases.len() - 1);
    Ok(Some(GameFailure {
        charged: game.cases[blamed_index].call.step(),
        calls: game.calls(),
        failure: game.failed_call,
        culprit,
    }))
}

/// A game that went wrong, before any step has been blamed for it.
struct FailedGame {
    /// Each call of the game with the fields before it, from `new` to the call that went wrong.
    cases: Vec<Case>,
    failed_call: FailedCall,
}

impl FailedGame {
    /// Makes `calls` on the puzzle `player`, and returns the game in which a call first breaks a
    /// rule.
    fn find(player: &dyn Player, calls: &[Call]) -> io::Result<Option<FailedGame>> {
        let mut cases = Vec::new();
        let mut calls_made = 0;
        let mut failed_call = None;
        player.play(calls, &mut |case, outcome| {
            if let Call::New(_) = case.call {
                cases.clear();
            }
            cases.push(*case);
            calls_made += 1;
            failed_call = FailedCall::if_wrong(case, outcome);
            match failed_call {
                Some(_) => ControlFlow::Break(()),
                None => ControlFlow::Continue(()),
            }
        })?;
        if failed_call.is_none() && calls_made != calls.len() {
            return Err(io::Error::other("some calls were never made"));
        }
        Ok(failed_call.map(|failed_call| FailedGame { cases, failed_call }))
    }

    fn calls(&self) -> Vec<Call> {
        self.cases.iter().map(|case| case.call).collect()
    }

    /// Makes the game shorter to read, by dropping the calls that changed no field. The call just
    /// before each move is kept. If the shorter game does not fail at the same case, the full game
    /// is returned.
    fn shortened(self, player: &dyn Player) -> io::Result<FailedGame> {
        let mut calls = Vec::new();
        for (case, next) in self.cases.iter().zip(&self.cases[1..]) {
            let is_before_a_move = matches!(next.call, Call::AddAMove(_));
            if calls.is_empty() || is_before_a_move || case.before != next.before {
                calls.push(case.call);
            }
        }
        calls.push(self.failed_call.case.call);
        if calls.len() == self.cases.len() {
            return Ok(self);
        }
        let shorter = FailedGame::find(player, &calls)?;
        let is_the_same = |game: &FailedGame| game.failed_call.case == self.failed_call.case;
        Ok(shorter.filter(is_the_same).unwrap_or(self))
    }

    /// Finds the call that put `empty_row` and `empty_column` off the board, and returns its index.
    /// The result is `None` if they were on the board when the game failed.
    fn note_left_by(&self) -> Option<usize> {
        let (last, earlier) = self.cases.split_last()?;
        if earlier.is_empty() || last.before.note_is_on_the_board() {
            return None;
        }
        // The last call that started with other values in `empty_row` and `empty_column` is the one
        // that wrote these. If there is no such call, `new` wrote them, at index 0.
        let changed_it = |case: &Case| case.before.note != last.before.note;
        Some(earlier.iter().rposition(changed_it).unwrap_or(0))
    }

    /// Whether the game really failed because `empty_row` and `empty_column` (the note) were off
    /// the board. It did if the game fails again when replayed, but passes when a call of `empty`
    /// corrects them just before the last call.
    ///
    /// This check stops a method that left harmless values there from being blamed for another
    /// method's mistake.
    fn depends_on_the_note(&self, player: &dyn Player) -> io::Result<bool> {
        let mut calls = self.calls();
        // A game whose last call hung is not replayed unchanged, since that would take the whole
        // time limit.
        let is_stuck = self.failed_call.outcome == Outcome::Stopped(Stop::Stuck);
        if !is_stuck && FailedGame::find(player, &calls)?.is_none() {
            return Ok(false);
        }
        let gap = self.failed_call.case.board().gap();
        calls.insert(calls.len() - 1, Call::Empty(gap));
        // The added call of `empty` may itself fail before it corrects `empty_row` and
        // `empty_column`. So a failure with them still off the board also counts as caused by them.
        let again = FailedGame::find(player, &calls)?;
        Ok(again.is_none_or(|game| !game.failed_call.case.before.note_is_on_the_board()))
    }
}

impl GameFailure {
    /// Tells the student how the game went: its calls, and which call put `empty_row` and
    /// `empty_column` off the board if that was the cause. The text takes at most 4 rows of 79
    /// columns.
    pub fn story(&self) -> String {
        let mut rows = rows_of_calls(&self.calls);
        match self.culprit.map(|index| self.calls[index]) {
            Some(call) => rows.extend([
                format!("{call} left the note off the board, and the"),
                "last call tripped on it. Keep `empty_row` and `empty_column` from 0 to 2.".into(),
            ]),
            None => rows.push("Every call was right until the last.".into()),
        }
        rows.join("\n")
    }
}

/// Lists a game's calls in at most two rows. If they do not fit, the earliest calls after `new` are
/// replaced by a count, such as "12 more".
fn rows_of_calls(calls: &[Call]) -> Vec<String> {
    let mut left_out = 0;
    loop {
        let mut parts = vec![format!("In a game: {}", calls[0])];
        if left_out > 0 {
            parts.push(format!("{left_out} more"));
        }
        parts.extend(calls[1 + left_out..].iter().map(Call::to_string));
        let rows = in_rows(parts);
        if rows.len() <= MOST_ROWS_OF_CALLS {
            return rows;
        }
        left_out += 1;
    }
}

/// Joins `parts` with semicolons, and starts an indented row whenever the next part would not fit.
fn in_rows(parts: Vec<String>) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for part in parts {
        match rows.last_mut() {
            Some(row) if row.len() + "; ".len() + part.len() < STORY_WIDTH => {
                *row += &format!("; {part}");
            }
            Some(row) => {
                row.push(';');
                rows.push(format!("  {part}"));
            }
            None => rows.push(part),
        }
    }
    rows
}

impl fmt::Display for GameFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (step, story, drawing) = (self.charged, self.story(), self.failure.in_full());
        write!(f, "{step} does not pass.\n{story}\n{drawing}")
    }
}
