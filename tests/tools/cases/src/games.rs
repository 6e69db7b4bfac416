//! Plays the games of `tests/steps/whole_games.rs`, and finds the step to blame if one goes wrong.
//!
//! In a game, each call is made on the fields that the student's own code left.

use crate::case::{Case, Outcome, Player, Stop};
use crate::listing::Topic;
use crate::recorder;
use crate::report::FailedCall;
use common::{Call, Step};
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::{fmt, io};

const STORY_WIDTH: usize = 79;
const ROWS_OF_CALLS: usize = 2;

#[derive(Debug, Clone)]
pub struct GameFailure {
    /// The step that left the bad state, or else the one whose call went wrong.
    pub charged: Step,
    /// From `new` to the call that went wrong.
    pub calls: Vec<Call>,
    pub failure: FailedCall,
    /// The index of the call that left the note off the board, if that is the cause.
    pub culprit: Option<usize>,
}

/// The calls of all the games, one after another. The error names a test that cannot be used.
pub fn calls() -> io::Result<&'static [Call]> {
    static RECORDED: LazyLock<Result<Vec<Call>, String>> = LazyLock::new(|| {
        let cases = recorder::cases_of(Topic::WholeGames)?;
        Ok(cases.iter().map(|case| case.call).collect())
    });
    let calls = RECORDED.as_deref();
    calls.map_err(|refusal| io::Error::other(refusal.clone()))
}

/// Plays every game, in one `play` unless something goes wrong.
/// Ask this only of a puzzle whose methods, or their stand-ins, pass the nine steps.
pub fn first_failure(player: &dyn Player) -> io::Result<Option<GameFailure>> {
    let Some(mut game) = FailedGame::find(player, calls()?)? else {
        return Ok(None);
    };
    // Every attempt to shorten a stuck game would take the whole time limit.
    if !matches!(game.failure.outcome, Outcome::Stopped(_)) {
        game = game.shortened(player)?;
    }
    let culprit = match game.note_left_by() {
        Some(index) if game.depends_on_the_note(player)? => Some(index),
        _ => None,
    };
    Ok(Some(GameFailure {
        charged: game.cases[culprit.unwrap_or(game.cases.len() - 1)]
            .call
            .step(),
        calls: game.calls(),
        failure: game.failure,
        culprit,
    }))
}

struct FailedGame {
    /// From the last `new` to the call that went wrong.
    cases: Vec<Case>,
    failure: FailedCall,
}

impl FailedGame {
    fn find(player: &dyn Player, calls: &[Call]) -> io::Result<Option<FailedGame>> {
        let (mut cases, mut made, mut failure) = (Vec::new(), 0, None);
        player.play(calls, &mut |case, outcome| {
            if let Call::New(_) = case.call {
                cases.clear();
            }
            cases.push(*case);
            made += 1;
            failure = FailedCall::if_wrong(case, outcome);
            match failure {
                Some(_) => ControlFlow::Break(()),
                None => ControlFlow::Continue(()),
            }
        })?;
        if failure.is_none() && made != calls.len() {
            return Err(io::Error::other("some calls were never made"));
        }
        Ok(failure.map(|failure| FailedGame { cases, failure }))
    }

    fn calls(&self) -> Vec<Call> {
        self.cases.iter().map(|case| case.call).collect()
    }

    /// The same failure without the calls that changed no field, if it still happens.
    fn shortened(self, player: &dyn Player) -> io::Result<FailedGame> {
        let mut calls = Vec::new();
        for (case, next) in self.cases.iter().zip(&self.cases[1..]) {
            let allows_a_move = matches!(next.call, Call::AddAMove(_));
            if calls.is_empty() || allows_a_move || case.before != next.before {
                calls.push(case.call);
            }
        }
        calls.push(self.failure.case.call);
        if calls.len() == self.cases.len() {
            return Ok(self);
        }
        let shorter = FailedGame::find(player, &calls)?;
        let is_the_same = |game: &FailedGame| game.failure.case == self.failure.case;
        Ok(shorter.filter(is_the_same).unwrap_or(self))
    }

    /// If the failing call met a note that is off the board, the index of the call that wrote it.
    fn note_left_by(&self) -> Option<usize> {
        let (last, earlier) = self.cases.split_last()?;
        if earlier.is_empty() || last.before.note_is_on_the_board() {
            return None;
        }
        // If no later call changed the note, it is the one that `new` made.
        let changed_it = |case: &Case| case.before.note != last.before.note;
        Some(earlier.iter().rposition(changed_it).unwrap_or(0))
    }

    /// Whether the game fails again as it is, but not once `empty` has put the note right.
    /// A note that does no harm must not take the blame for another method's mistake.
    fn depends_on_the_note(&self, player: &dyn Player) -> io::Result<bool> {
        let mut calls = self.calls();
        let is_stuck = self.failure.outcome == Outcome::Stopped(Stop::Stuck);
        if !is_stuck && FailedGame::find(player, &calls)?.is_none() {
            return Ok(false);
        }
        let gap = self.failure.case.board().gap();
        calls.insert(calls.len() - 1, Call::Empty(gap));
        // `empty` may trip on the note too, before it can put it right.
        let again = FailedGame::find(player, &calls)?;
        Ok(again.is_none_or(|game| !game.failure.case.before.note_is_on_the_board()))
    }
}

impl GameFailure {
    /// The calls, and which of them left the bad state, in at most 4 rows of 79 columns.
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

/// Leaves out as few calls as it can, from just after `new`.
fn rows_of_calls(calls: &[Call]) -> Vec<String> {
    let mut left_out = 0;
    loop {
        let mut parts = vec![format!("In a game: {}", calls[0])];
        if left_out > 0 {
            parts.push(format!("{left_out} more"));
        }
        parts.extend(calls[1 + left_out..].iter().map(Call::to_string));
        let rows = in_rows(parts);
        if rows.len() <= ROWS_OF_CALLS {
            return rows;
        }
        left_out += 1;
    }
}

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
