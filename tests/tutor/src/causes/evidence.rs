//! The calls that were made, what came of each, and the questions that can be put to them.

use super::survey;
use common::{Board, Call, Square, Step};
use std::io;
use std::ops::ControlFlow;
use suite::{Answer, Case, Failure, Fields, Outcome, Subject, rules};

pub struct Evidence<'a> {
    /// The call that the student is shown. A diagnosis must explain this one.
    pub failing: Observation,
    /// Every call made, the failing one too.
    pub calls: Vec<Observation>,
    /// What the failing call printed.
    pub prints: &'a str,
    /// The boards that `game_won` accepts, once every board has been tried.
    pub all_winners: Option<Vec<Board>>,
    subject: &'a dyn Subject,
}

/// A question about one call.
pub type Question<'a> = &'a dyn Fn(&Observation) -> bool;

impl<'a> Evidence<'a> {
    /// `None` unless the failing call breaks a rule by itself, and every call returns or panics.
    pub fn gather(
        subject: &'a dyn Subject,
        failure: &Failure,
        prints: &'a str,
    ) -> io::Result<Option<Evidence<'a>>> {
        let Failure { case, outcome, .. } = failure;
        if matches!(outcome, Outcome::Stopped(_))
            || case.before.tiles().is_none()
            || rules::broken(case, outcome).is_none()
        {
            return Ok(None);
        }
        let cases = survey::calls_like(case);
        let mut calls = Vec::with_capacity(cases.len() + 1);
        subject.run(&cases, &mut |case, outcome| {
            if !matches!(outcome, Outcome::Stopped(_)) {
                calls.push(Observation::new(case, outcome));
            }
            ControlFlow::Continue(())
        })?;
        if calls.len() < cases.len() {
            return Ok(None);
        }
        calls.push(Observation::new(case, outcome.clone()));
        Ok(Some(Evidence {
            failing: Observation::new(case, outcome.clone()),
            calls,
            prints,
            all_winners: None,
            subject,
        }))
    }

    pub fn step(&self) -> Step {
        self.failing.case.call.step()
    }

    pub fn any(&self, test: Question) -> bool {
        self.calls.iter().any(test)
    }

    pub fn all(&self, test: Question) -> bool {
        self.calls.iter().all(test)
    }

    /// Whether every call of this `kind` passes `test`.
    pub fn all_of_kind(&self, kind: Question, test: Question) -> bool {
        self.all(&|call| !kind(call) || test(call))
    }

    /// Whether the failing call is of this `kind`, and every call of the kind passes `test`.
    pub fn all_of_failing_kind(&self, kind: Question, test: Question) -> bool {
        kind(&self.failing) && test(&self.failing) && self.all_of_kind(kind, test)
    }

    /// Whether the fault is a wrong answer, and the answers on the board are those of `model`.
    pub fn answers_like(&self, model: Question) -> bool {
        !self.failing.answered_rightly()
            && self.all_of_failing_kind(&Observation::on_board, &|call| {
                call.said() == Some(model(call))
            })
    }

    /// The boards for which some call answered true, each once.
    pub fn winners_seen(&self) -> Vec<Board> {
        let wins = self.calls.iter().filter(|call| call.said() == Some(true));
        let mut boards: Vec<Board> = wins.map(|call| call.board).collect();
        boards.sort();
        boards.dedup();
        boards
    }

    /// Whether the failing call's board gets another answer with another note or count.
    pub fn one_board_gets_two_answers(&self) -> bool {
        let failing = &self.failing;
        self.any(&|call| call.board == failing.board && call.said() != failing.said())
    }

    /// An experiment: the answers, less any panics, to `call` on boards that need not be real.
    /// The other fields are those of the failing call.
    pub fn answers_on(&self, boards: &[[char; 9]], call: Call) -> Vec<Answer> {
        let before = self.failing.case.before;
        let case = |&board: &[char; 9]| Fields { board, ..before }.call(call);
        let cases: Vec<Case> = boards.iter().map(case).collect();
        let mut answers = Vec::new();
        let run = self.subject.run(&cases, &mut |_, outcome| {
            if let Outcome::Returned { answer, .. } = outcome {
                answers.push(answer);
            }
            ControlFlow::Continue(())
        });
        run.map(|()| answers).unwrap_or_default()
    }

    /// An experiment: the failing call's answers with each of `symbols` in the empty square.
    pub fn answers_with_gap_as(&self, symbols: &str) -> Vec<Answer> {
        let Case { before, call } = self.failing.case;
        let board = |symbol| {
            before
                .board
                .map(|old| if old == ' ' { symbol } else { old })
        };
        self.answers_on(&symbols.chars().map(board).collect::<Vec<_>>(), call)
    }
}

/// One call, and what came of it.
pub struct Observation {
    pub case: Case,
    outcome: Outcome,
    pub expected: rules::Expected,
    /// The board that the call is about: for `new` and `reset`, the one that they are given.
    pub board: Board,
    pub gap: Square,
    /// The square asked about; the top left one for a call that takes none.
    pub square: Square,
}

impl Observation {
    fn new(case: &Case, outcome: Outcome) -> Observation {
        let board = case.call.tiles().unwrap_or_else(|| case.board());
        Observation {
            case: *case,
            outcome,
            expected: rules::expected(case),
            board,
            gap: board.gap(),
            square: case.call.square().unwrap_or(Square(0, 0)),
        }
    }

    /// `None` if it panicked.
    pub fn answer(&self) -> Option<&Answer> {
        match &self.outcome {
            Outcome::Returned { answer, .. } => Some(answer),
            _ => None,
        }
    }

    /// The fields after the call, or `None` if it panicked.
    pub fn after(&self) -> Option<&Fields> {
        match &self.outcome {
            Outcome::Returned { after, .. } => Some(after),
            _ => None,
        }
    }

    pub fn is_wrong(&self) -> bool {
        rules::broken(&self.case, &self.outcome).is_some()
    }

    pub fn returned(&self) -> bool {
        self.answer().is_some()
    }

    pub fn panicked_with(&self, words: &str) -> bool {
        matches!(&self.outcome, Outcome::Panicked(panic) if panic.message.contains(words))
    }

    /// The answer, if it is true or false.
    pub fn said(&self) -> Option<bool> {
        match self.answer()? {
            Answer::Bool(yes) => Some(*yes),
            _ => None,
        }
    }

    /// The picture, less its optional last newline.
    pub fn picture(&self) -> Option<&str> {
        match self.answer()? {
            Answer::Picture(drawn) => Some(drawn.strip_suffix('\n').unwrap_or(drawn)),
            _ => None,
        }
    }

    pub fn board_after(&self) -> Option<[char; 9]> {
        Some(self.after()?.board)
    }

    pub fn moves_after(&self) -> Option<u32> {
        Some(self.after()?.moves)
    }

    pub fn note_before(&self) -> Square {
        note_of(&self.case.before)
    }

    pub fn note_after(&self) -> Option<Square> {
        self.after().map(note_of)
    }

    pub fn should_say_true(&self) -> bool {
        self.expected.answer == Answer::Bool(true)
    }

    pub fn answered_rightly(&self) -> bool {
        self.answer()
            .is_some_and(|answer| self.expected.accepts_answer(answer))
    }

    /// Whether it gave the answer that is right for another square.
    pub fn answered_for(&self, square: Square) -> bool {
        let case = self.case.before.call(self.case.call.at(square));
        self.answer() == Some(&rules::expected(&case).answer)
    }

    pub fn on_board(&self) -> bool {
        self.square.place().is_some()
    }

    pub fn on_a_tile(&self) -> bool {
        self.on_board() && self.square != self.gap
    }

    pub fn off_board(&self) -> bool {
        !self.on_board()
    }

    /// The square's place in reading order, if each row ran on into the next.
    pub fn place_if_rows_wrapped(&self) -> i64 {
        i64::from(self.square.0) * 3 + i64::from(self.square.1)
    }

    /// How many rows down and columns right the gap is from the square asked about.
    pub fn way_to_gap(&self) -> (i64, i64) {
        let rows = i64::from(self.gap.0) - i64::from(self.square.0);
        let columns = i64::from(self.gap.1) - i64::from(self.square.1);
        (rows, columns)
    }

    /// Whether the square shares an edge with the gap, even from off the board.
    pub fn beside_gap(&self) -> bool {
        matches!(self.way_to_gap(), (0, 1 | -1) | (1 | -1, 0))
    }
}

fn note_of(fields: &Fields) -> Square {
    Square(fields.note.0 as i32, fields.note.1 as i32)
}

/// For each place, the tile that all of `boards` have there, if they agree.
pub fn shared_tiles(boards: &[Board]) -> [Option<u8>; 9] {
    std::array::from_fn(|place| {
        let tile = boards.first()?.tiles()[place];
        let agree = boards.iter().all(|board| board.tiles()[place] == tile);
        agree.then_some(tile)
    })
}

/// How many boards there are with these tiles in these places.
pub fn boards_with(tiles: [Option<u8>; 9]) -> usize {
    let free_places = tiles.iter().filter(|tile| tile.is_none()).count();
    (1..=free_places).product()
}
