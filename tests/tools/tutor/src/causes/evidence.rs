//! More calls like the failing one, and the questions that can be put to them.

use cases::{Answer, Case, FailedCall, Fields, Outcome, Subject, rules};
use common::{Board, Call, Square, Step};
use engine::Outline;
use std::io;
use std::ops::ControlFlow;

pub struct Evidence<'a> {
    /// The call that the student is shown. A cause must explain this one.
    pub failing: Observation,
    /// The same method on other boards and squares, with the note on the empty square.
    others: Vec<Observation>,
    /// What the failing call printed.
    pub prints: &'a str,
    /// The words and symbols of the method and its helpers.
    pub code: Vec<&'a str>,
    subject: &'a dyn Subject,
}

impl<'a> Evidence<'a> {
    /// `None` unless the failing call breaks a rule by itself, and every call returns or panics.
    pub fn gather(
        subject: &'a dyn Subject,
        outline: &'a Outline,
        failure: &FailedCall,
        prints: &'a str,
    ) -> io::Result<Option<Evidence<'a>>> {
        let FailedCall { case, outcome, .. } = failure;
        if matches!(outcome, Outcome::Stopped(_)) || rules::broken(case, outcome).is_none() {
            return Ok(None);
        }
        let (cases, step) = (calls_like(case), case.call.step());
        let others = observed(subject, &cases)?;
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
            subject,
        }))
    }

    pub fn step(&self) -> Step {
        self.failing.case.call.step()
    }

    pub fn all(&self, test: impl Fn(&Observation) -> bool) -> bool {
        self.others.iter().all(test)
    }

    /// Whether the failing call is on the board and passes `test`, as do all others that are.
    pub fn each_on_the_board(&self, test: impl Fn(&Observation) -> bool) -> bool {
        self.failing.is_on_the_board()
            && test(&self.failing)
            && self.all(|call| !call.is_on_the_board() || test(call))
    }

    /// An experiment: the failing call, made on other fields. They need not be a real puzzle's.
    pub fn again_on(&self, puzzles: impl IntoIterator<Item = Fields>) -> Vec<Observation> {
        let cases = puzzles
            .into_iter()
            .map(|puzzle| puzzle.call(self.failing.case.call));
        observed(self.subject, &Vec::from_iter(cases)).unwrap_or_default()
    }

    /// Likewise: whether it answers true on any of these boards.
    pub fn accepts(&self, boards: impl IntoIterator<Item = [char; 9]>) -> bool {
        let puzzles = boards.into_iter().map(|board| Fields {
            board,
            ..self.failing.case.before
        });
        self.again_on(puzzles).iter().any(|call| call.said(true))
    }
}

/// Up to the first call that is stopped.
fn observed(subject: &dyn Subject, cases: &[Case]) -> io::Result<Vec<Observation>> {
    let mut calls = Vec::new();
    subject.run(cases, &mut |&case, outcome| {
        if !matches!(outcome, Outcome::Stopped(_)) {
            calls.push(Observation { case, outcome });
        }
        ControlFlow::Continue(())
    })?;
    Ok(calls)
}

/// These are the diagnosis's own, so editing a shared test cannot upset it.
fn calls_like(&Case { before, call }: &Case) -> Vec<Case> {
    let mut cases = Vec::new();
    for board in (0..9).map(|gap| Board::turned(gap, gap)) {
        let puzzle = Fields::from_board(board).noting(board.gap());
        let near_the_board =
            (-2..=4).flat_map(|row| (-2..=4).map(move |column| Square(row, column)));
        match call {
            Call::New(_) => cases.push(before.call(Call::New(board))),
            Call::Reset(_) => cases.push(before.call(Call::Reset(board))),
            Call::AddAMove(_) => cases.extend(
                board
                    .movable()
                    .into_iter()
                    .map(|it| puzzle.call(call.at(it))),
            ),
            _ if call.square().is_some() => {
                cases.extend(near_the_board.map(|it| puzzle.call(call.at(it))))
            }
            _ => cases.push(puzzle.call(call)),
        }
    }
    cases
}

/// One call, and what came of it.
pub struct Observation {
    pub case: Case,
    pub outcome: Outcome,
}

impl Observation {
    /// For `new` and `reset`, the one that they are given.
    pub fn board(&self) -> Board {
        self.case.call.tiles().unwrap_or_else(|| self.case.board())
    }

    /// The middle one, for a call that takes none.
    pub fn square(&self) -> Square {
        self.case.call.square().unwrap_or(Square(1, 1))
    }

    pub fn is_on_the_board(&self) -> bool {
        self.square().place().is_some()
    }

    /// `None` if it panicked.
    pub fn answer(&self) -> Option<&Answer> {
        match &self.outcome {
            Outcome::Returned { answer, .. } => Some(answer),
            _ => None,
        }
    }

    pub fn said(&self, answer: bool) -> bool {
        self.answer() == Some(&Answer::Bool(answer))
    }

    /// Whether it gave the answer that is right for this square.
    pub fn answered_for(&self, square: Square) -> bool {
        let right = rules::expected(&self.case.before.call(self.case.call.at(square)));
        self.answer()
            .is_some_and(|answer| right.accepts_answer(answer))
    }

    pub fn answered_rightly(&self) -> bool {
        self.answered_for(self.square())
    }

    /// Empty unless it drew one.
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

    /// Whether it left this board, whatever it put on the empty square.
    pub fn left_the_tiles_of(&self, board: [char; 9]) -> bool {
        let agrees = |(modelled, found)| modelled == ' ' || modelled == found;
        self.board_after()
            .is_some_and(|after| board.into_iter().zip(after).all(agrees))
    }

    pub fn panicked_with(&self, words: &[&str]) -> bool {
        matches!(&self.outcome, Outcome::Panicked(panic) if words.iter().any(|it| panic.message.contains(it)))
    }
}
