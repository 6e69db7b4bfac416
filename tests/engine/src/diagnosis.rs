//! Names a known mistake from behaviour alone. If none fits all the evidence, it says nothing.

mod answers;
mod boards;
mod pattern;
mod pictures;
mod squares;
mod winning;

pub use pattern::Pattern;

use common::{Board, Square, Step};
use std::io;
use std::ops::ControlFlow;
use suite::{Answer, Case, Failure, Fields, Outcome, Plan, Subject, rules};

/// Of a longer list of cases than this, the rest is only sampled.
const CASES_IN_FULL: usize = 8000;

#[derive(Debug)]
pub struct Mistake {
    steps: &'static [Step],
    pub name: &'static str,
    /// Where to look. It gives no code.
    pub advice: &'static str,
    fits: fn(&Evidence) -> bool,
}

impl Mistake {
    /// In the order they are tried: a narrow mistake comes before a wider one that covers it.
    pub fn all() -> impl Iterator<Item = &'static Mistake> {
        use {answers as a, boards as b, pictures as p, squares as s, winning as w};
        [
            s::MISTAKES,
            a::MISTAKES,
            b::MISTAKES,
            w::MISTAKES,
            p::MISTAKES,
        ]
        .into_iter()
        .flatten()
    }
}

#[derive(Debug, Clone, Default)]
pub struct Diagnosis {
    pub mistake: Option<&'static Mistake>,
    pub pattern: Option<Pattern>,
}

/// `prints` is what the failing call printed.
pub(crate) fn of(subject: &dyn Subject, failure: &Failure, prints: &str) -> io::Result<Diagnosis> {
    if let Outcome::Stopped(_) = failure.outcome {
        return Ok(Diagnosis::default());
    }
    let step = failure.case.call.step();
    let cases = Plan::of_step(step).cases().iter().enumerate();
    let cases = cases.filter(|(index, _)| *index < CASES_IN_FULL || index % 101 == 0);
    let cases: Vec<Case> = cases.map(|(_, case)| *case).collect();
    let Some(seen) = observe(subject, &cases)? else {
        return Ok(Diagnosis::default());
    };
    let evidence = Evidence {
        failing: Seen::new(&failure.case, failure.outcome.clone()),
        seen,
        prints,
        subject,
    };
    let mut known = Mistake::all().filter(|mistake| mistake.steps.contains(&step));
    Ok(Diagnosis {
        mistake: known.find(|mistake| (mistake.fits)(&evidence)),
        pattern: Pattern::of(&evidence),
    })
}

/// `None` unless every call returned or panicked.
fn observe(subject: &dyn Subject, cases: &[Case]) -> io::Result<Option<Vec<Seen>>> {
    let mut seen = Vec::new();
    subject.run(cases, &mut |case, outcome| {
        if !matches!(outcome, Outcome::Stopped(_)) {
            seen.push(Seen::new(case, outcome));
        }
        ControlFlow::Continue(())
    })?;
    Ok((seen.len() == cases.len()).then_some(seen))
}

struct Evidence<'a> {
    /// The call that the student is shown. A diagnosis must explain this one.
    failing: Seen,
    seen: Vec<Seen>,
    prints: &'a str,
    subject: &'a dyn Subject,
}

impl Evidence<'_> {
    /// Whether the failing call is of this `kind`, and every call of the kind `behaves` so.
    fn whenever(&self, kind: impl Fn(&Seen) -> bool, behaves: impl Fn(&Seen) -> bool) -> bool {
        kind(&self.failing) && behaves(&self.failing) && self.each(kind, behaves)
    }

    fn always(&self, behaves: impl Fn(&Seen) -> bool) -> bool {
        self.whenever(|_| true, behaves)
    }

    fn each(&self, kind: impl Fn(&Seen) -> bool, behaves: impl Fn(&Seen) -> bool) -> bool {
        self.seen.iter().all(|seen| !kind(seen) || behaves(seen))
    }

    /// Whether the fault is a wrong answer, and the answers on the board are those of `model`.
    fn answers_like(&self, model: impl Fn(&Seen) -> bool) -> bool {
        !self.failing.answered_rightly()
            && self.whenever(Seen::on_board, |seen| seen.said() == Some(model(seen)))
    }

    /// Likewise, where each answer is the right one for the square that `model` gives.
    fn answers_about(&self, model: impl Fn(Square) -> Square) -> bool {
        !self.failing.answered_rightly()
            && self.whenever(Seen::on_board, |seen| seen.answered_for(model(seen.square)))
    }

    /// An experiment: the failing call again, with each square's character passed through `change`.
    fn with_symbols(&self, change: impl Fn(char) -> char) -> Option<Seen> {
        let mut case = self.failing.case;
        case.before.board = case.before.board.map(change);
        observe(self.subject, &[case]).ok()??.pop()
    }

    fn with_gap_as(&self, symbol: char) -> Option<Seen> {
        self.with_symbols(|old| if old == ' ' { symbol } else { old })
    }
}

struct Seen {
    case: Case,
    outcome: Outcome,
    board: Board,
    gap: Square,
    /// The square asked about; the top left one for a call that takes none.
    square: Square,
}

impl Seen {
    fn new(case: &Case, outcome: Outcome) -> Seen {
        // An experiment's board is no real one, and only its outcome is looked at.
        let board = case.before.tiles().unwrap_or(Board::GOAL);
        Seen {
            case: *case,
            outcome,
            board,
            gap: board.gap(),
            square: case.call.square().unwrap_or(Square(0, 0)),
        }
    }

    fn answer(&self) -> Option<&Answer> {
        match &self.outcome {
            Outcome::Returned { answer, .. } => Some(answer),
            _ => None,
        }
    }

    fn said(&self) -> Option<bool> {
        match self.answer()? {
            Answer::Bool(yes) => Some(*yes),
            _ => None,
        }
    }

    fn left(&self, is_so: impl Fn(&Fields) -> bool) -> bool {
        matches!(&self.outcome, Outcome::Returned { after, .. } if is_so(after))
    }

    fn panicked(&self, words: &str) -> bool {
        matches!(&self.outcome, Outcome::Panicked(panic) if panic.message.contains(words))
    }

    fn right(&self) -> rules::Expected {
        rules::expected(&self.case)
    }

    fn should_say_true(&self) -> bool {
        self.right().answer == Answer::Bool(true)
    }

    fn answered_rightly(&self) -> bool {
        self.answer()
            .is_some_and(|answer| self.right().accepts_answer(answer))
    }

    /// Whether it gave the answer that is right for another square.
    fn answered_for(&self, square: Square) -> bool {
        let mut case = self.case;
        case.call = case.call.at(square);
        self.answer() == Some(&rules::expected(&case).answer)
    }

    fn on_board(&self) -> bool {
        self.square.place().is_some()
    }

    fn on_a_tile(&self) -> bool {
        self.on_board() && self.square != self.gap
    }

    fn off_board(&self) -> bool {
        !self.on_board()
    }

    fn note(&self) -> Square {
        let (row, column) = self.case.before.note;
        Square(row as i32, column as i32)
    }
}

fn flipped(Square(row, column): Square) -> Square {
    Square(column, row)
}

fn transposed<T: Copy>(places: [T; 9]) -> [T; 9] {
    std::array::from_fn(|place| places[place % 3 * 3 + place / 3])
}

/// What students put in the empty square instead of a space, besides '0'.
const OTHER_GAP_SIGNS: &str = "_9\0-.";
const SWAPPED: &str = "row and column swapped";
const ZERO_FOR_SPACE: &str = "'0' for ' '";
const CODE_FOR_DIGIT: &str = "a character code taken for its digit";
