//! The ways in which one call can be wrong.

use crate::causes::evidence::Observation;
use suite::Answer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    Panic,
    /// It gave this answer, and the other was right.
    WronglySays(bool),
    NoneForATile,
    NumberForNoTile,
    WrongNumber,
    WrongPicture,
    WrongBoard,
    WrongCount,
    /// The note is wrong after this answer, which was right.
    WrongNoteAfter(bool),
}

use Symptom::*;

impl Symptom {
    /// The first that `call` shows, in the order in which the rules are checked.
    pub fn of(call: &Observation) -> Option<Symptom> {
        let all = [
            Panic,
            WronglySays(true),
            WronglySays(false),
            NoneForATile,
            NumberForNoTile,
            WrongNumber,
            WrongPicture,
            WrongBoard,
            WrongCount,
            WrongNoteAfter(true),
            WrongNoteAfter(false),
        ];
        all.into_iter().find(|symptom| symptom.shows_in(call))
    }

    /// A call that should answer true, say, tells nothing about when true is wrongly given.
    pub fn could_show_in(self, call: &Observation) -> bool {
        let Some(answer) = call.answer() else {
            return self == Panic;
        };
        let right = &call.expected.answer;
        match self {
            Panic | WrongBoard | WrongCount => true,
            WronglySays(said) => *right == Answer::Bool(!said),
            NoneForATile => matches!(right, Answer::Tile(Some(_))),
            NumberForNoTile => *right == Answer::Tile(None),
            WrongNumber => number_in(answer).is_some() && number_in(right).is_some(),
            WrongPicture => call.picture().is_some(),
            WrongNoteAfter(said) => *answer == Answer::Bool(said) && answer == right,
        }
    }

    pub fn shows_in(self, call: &Observation) -> bool {
        let (expected, Some(after)) = (&call.expected, call.after()) else {
            return self == Panic;
        };
        self.could_show_in(call)
            && match self {
                Panic => false,
                NoneForATile => call.answer() == Some(&Answer::Tile(None)),
                WronglySays(_) | NumberForNoTile | WrongNumber | WrongPicture => {
                    !call.answered_rightly()
                }
                WrongBoard => after.board != expected.after.board,
                WrongCount => after.moves != expected.after.moves,
                WrongNoteAfter(_) => !expected.accepts_note(after),
            }
    }

    pub fn words(self) -> &'static str {
        match self {
            Panic => "it panics",
            WronglySays(true) => "it wrongly answers true",
            WronglySays(false) => "it wrongly answers false",
            NoneForATile => "it wrongly answers None",
            NumberForNoTile => "it gives a number in place of None",
            WrongNumber => "it gives the wrong number",
            WrongPicture => "the picture is wrong",
            WrongBoard => "the board ends up wrong",
            WrongCount => "`moves` ends up wrong",
            WrongNoteAfter(true) => "true leaves the note wrong",
            WrongNoteAfter(false) => "false changes the note",
        }
    }

    /// Words that narrow "the calls" to those that could show it.
    pub fn calls_at_risk(self) -> &'static str {
        match self {
            NumberForNoTile => " that return where there is no tile",
            WrongNumber => " that should give a number and do",
            WrongNoteAfter(true) => " that rightly answer true",
            WrongNoteAfter(false) => " that rightly answer false",
            _ => " that do not panic",
        }
    }

    /// What to say when it shows in all of `calls` that could show it.
    pub fn always(self, calls: &[&Observation]) -> Option<String> {
        let never_gives = |answer: Answer| calls.iter().all(|call| call.answer() != Some(&answer));
        Some(match self {
            Panic => "it always panics".into(),
            WronglySays(said) if never_gives(Answer::Bool(!said)) => {
                format!("it never answers {}", !said)
            }
            WronglySays(said) => format!("it never answers {} when it should", !said),
            NoneForATile => "it never gives a number for a tile".into(),
            NumberForNoTile => "it never answers None when it should".into(),
            _ => return None,
        })
    }
}

pub fn number_in(answer: &Answer) -> Option<u32> {
    match answer {
        Answer::Count(number) | Answer::Tile(Some(number)) => Some(*number),
        _ => None,
    }
}
