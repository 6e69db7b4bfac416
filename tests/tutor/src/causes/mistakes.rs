//! The known mistakes. Each is a model of how some wrong code behaves.
//!
//! Different code can behave alike, so a name and its advice claim only what the answers show. The
//! trace shows the code. Each needs a file of its own in the specimens' `mistakes.txt`.

mod answers;
mod boards;
mod moves;
mod notes;
mod pictures;
mod squares;
mod winning;

use super::evidence::Evidence;
use super::survey::transposed;
use common::{Square, Step};

#[derive(Debug)]
pub struct Mistake {
    /// The steps in which it can be made.
    pub steps: &'static [Step],
    /// Mistakes of one kind share a name, so that a class's summary counts them together.
    pub name: &'static str,
    /// More about what the answers show. It never guesses at the code, or gives the answer.
    pub advice: &'static str,
    fits: fn(&Evidence) -> bool,
}

impl Mistake {
    /// In the order they are tried: a narrow mistake comes before a wider one that covers it.
    pub fn all() -> impl Iterator<Item = &'static Mistake> {
        let lists = [
            squares::MISTAKES,
            moves::MISTAKES,
            answers::MISTAKES,
            notes::MISTAKES,
            boards::MISTAKES,
            winning::MISTAKES,
            pictures::MISTAKES,
        ];
        lists.into_iter().flatten()
    }

    pub(super) fn that_fits(evidence: &Evidence) -> Option<&'static Mistake> {
        Mistake::all()
            .find(|mistake| mistake.steps.contains(&evidence.step()) && (mistake.fits)(evidence))
    }
}

const SWAPPED: &str = "row and column swapped";
const ZERO_FOR_SPACE: &str = "'0' for ' '";
const OTHER_SIGN_FOR_SPACE: &str = "the wrong character for the empty square";
const CODE_FOR_DIGIT: &str = "a character code taken for its digit";

fn flipped(Square(row, column): Square) -> Square {
    Square(column, row)
}
