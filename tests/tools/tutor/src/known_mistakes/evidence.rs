//! Makes more calls of a student's method like one that failed, to test guesses at the mistake,
//! such as "row and column swapped".

use cases::{Answer, Case, FailedCall, Fields, Outcome, Subject, rules};
use common::{Board, Call, Square, Step};
use engine::Outline;
use std::io;
use std::ops::ControlFlow;

/// All that is known about a student's wrong method. Each common mistake, such as swapping row and
/// column, is tested against it.
pub struct Evidence<'a> {
    /// The failing call that the student is shown. A mistake is named only if it explains this
    /// call.
    pub failing: Observation,
    /// Calls of the same method on other boards and squares, each with `empty_row` and
    /// `empty_column` pointing at the empty square.
    others: Vec<Observation>,
    /// The text that the student's code printed during the failing call.
    pub prints: &'a str,
    /// The tokens of the method and its helpers, such as `["let", "mut", "row", ...]`.
    pub code: Vec<&'a str>,
    /// Makes further calls of the student's code, for a mistake whose test needs an experiment.
    runner: &'a dyn Subject,
}

impl<'a> Evidence<'a> {
    /// Makes more calls like the failed one, and collects their results. Returns `None` if the
    /// failed call gave a right result when taken alone, or if any call is stopped, as an endless
    /// loop is.
    pub fn gather(
        runner: &'a dyn Subject,
        outline: &'a Outline,
        failed_call: &FailedCall,
        prints: &'a str,
    ) -> io::Result<Option<Evidence<'a>>> {
        let FailedCall { case, outcome, .. } = failed_call;
        if matches!(outcome, Outcome::Stopped(_)) || rules::broken(case, outcome).is_none() {
            return Ok(None);
        }
        let (cases, step) = (calls_like(case), case.call.step());
        let others = observed(runner, &cases)?;
        let items = outline
            .method(step)
            .into_iter()
            .chain(outline.helpers_of(step));
        let tokens = items.flat_map(|item| outline.tokens_of(item));
        Ok((others.len() == cases.len()).then(|| Evidence {
            failing: Observation {
                case: *case,
                outcome: outcome.clone(),
            },
            others,
            prints,
            code: tokens.map(|token| &*token.text).collect(),
            runner,
        }))
    }

    pub fn step(&self) -> Step {
        self.failing.case.call.step()
    }

    /// Whether `test` holds for every call that was made besides the failing one.
    pub fn all(&self, test: impl Fn(&Observation) -> bool) -> bool {
        self.others.iter().all(test)
    }

    /// Whether `test` holds for the failing call and for every other call whose square is on the
    /// board. The answer is false if the failing call's square is off the board.
    pub fn each_on_the_board(&self, test: impl Fn(&Observation) -> bool) -> bool {
        self.failing.is_on_the_board()
            && test(&self.failing)
            && self.all(|call| !call.is_on_the_board() || test(call))
    }

    /// Repeats the failing call on a puzzle with each of these sets of field values, as an
    /// experiment. The fields need not be ones that a real puzzle could have.
    pub fn again_on(&self, puzzles: impl IntoIterator<Item = Fields>) -> Vec<Observation> {
        let call = self.failing.case.call;
        let cases: Vec<Case> = puzzles
            .into_iter()
            .map(|puzzle| puzzle.call(call))
            .collect();
        observed(self.runner, &cases).unwrap_or_default()
    }

    /// Repeats the failing call on each of these boards, and says whether any answer was `true`.
    pub fn accepts(&self, boards: impl IntoIterator<Item = [char; 9]>) -> bool {
        let puzzles = boards.into_iter().map(|board| Fields {
            board,
            ..self.failing.case.before
        });
        self.again_on(puzzles).iter().any(|call| call.said(true))
    }
}

/// Makes the calls, and returns what each one gave. If a call is stopped, as an endless loop is,
/// only the calls before it are returned.
fn observed(runner: &dyn Subject, cases: &[Case]) -> io::Result<Vec<Observation>> {
    let mut calls = Vec::new();
    runner.run(cases, &mut |&case, outcome| {
        if !matches!(outcome, Outcome::Stopped(_)) {
            calls.push(Observation { case, outcome });
        }
        ControlFlow::Continue(())
    })?;
    Ok(calls)
}

/// Makes up calls of the same method on nine boards, one for each place of the empty square. They
/// do not come from the shared tests, so editing a test cannot change which mistake is named.
fn calls_like(&Case { before, call }: &Case) -> Vec<Case> {
    let mut cases = Vec::new();
    // `turned` also rotates the tiles, so that the nine boards differ in more than the empty
    // square.
    for board in (0..9).map(|gap| Board::turned(gap, gap)) {
        let puzzle = Fields::from_board(board).noting(board.gap());
        let near_the_board =
            (-2..=4).flat_map(|row| (-2..=4).map(move |column| Square(row, column)));
        let call_at = |square| puzzle.call(call.at(square));
        match call {
            Call::New(_) => cases.push(before.call(Call::New(board))),
            Call::Reset(_) => cases.push(before.call(Call::Reset(board))),
            Call::AddAMove(_) => cases.extend(board.movable().into_iter().map(call_at)),
            _ if call.square().is_some() => cases.extend(near_the_board.map(call_at)),
            _ => cases.push(puzzle.call(call)),
        }
    }
    cases
}

/// One call of the student's method, and its result.
pub struct Observation {
    pub case: Case,
    pub outcome: Outcome,
}

impl Observation {
    /// The board that the call is about: the argument of `new` or `reset`, and for any other method
    /// the puzzle's board before the call.
    pub fn board(&self) -> Board {
        self.case.call.tiles().unwrap_or_else(|| self.case.board())
    }

    /// The square that the call was given, or the middle square if the method takes none.
    pub fn square(&self) -> Square {
        self.case.call.square().unwrap_or(Square(1, 1))
    }

    pub fn is_on_the_board(&self) -> bool {
        self.square().place().is_some()
    }

    /// The value that the call returned, or `None` if the call panicked.
    pub fn answer(&self) -> Option<&Answer> {
        match &self.outcome {
            Outcome::Returned { answer, .. } => Some(answer),
            _ => None,
        }
    }

    pub fn said(&self, answer: bool) -> bool {
        self.answer() == Some(&Answer::Bool(answer))
    }

    /// Whether the call's answer would have been right, had the call been given this square.
    pub fn answered_for(&self, square: Square) -> bool {
        let right = rules::expected(&self.case.before.call(self.case.call.at(square)));
        self.answer()
            .is_some_and(|answer| right.accepts_answer(answer))
    }

    pub fn answered_rightly(&self) -> bool {
        self.answered_for(self.square())
    }

    /// The text that the call drew, without its last line break. It is empty if the call drew
    /// nothing.
    pub fn picture(&self) -> &str {
        match self.answer() {
            Some(Answer::Picture(drawn)) => drawn.strip_suffix('\n').unwrap_or(drawn),
            _ => "",
        }
    }

    pub fn board_after(&self) -> Option<[char; 9]> {
        Some(self.outcome.after()?.board)
    }

    pub fn right_board(&self) -> [char; 9] {
        rules::expected(&self.case).after.board
    }

    /// Whether the puzzle's board after the call matches `board`, leaving the empty square aside.
    pub fn left_the_tiles_of(&self, board: [char; 9]) -> bool {
        let agrees = |(modelled, found)| modelled == ' ' || modelled == found;
        self.board_after()
            .is_some_and(|after| board.into_iter().zip(after).all(agrees))
    }

    pub fn panicked_with(&self, words: &[&str]) -> bool {
        let Outcome::Panicked(panic) = &self.outcome else {
            return false;
        };
        words.iter().any(|word| panic.message.contains(word))
    }
}
