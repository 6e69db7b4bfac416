//! The two hints for each step: a nudge, and a stronger one. Neither gives the code.

use crate::progress::Progress;
use crate::session::Session;
use common::Step;
use tutor::prose::wrapped;
use tutor::words::Colour;

/// Which of a step's two hints is wanted. `hint` asks for the nudge, and `hint 2` for the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    Nudge,
    Strong,
}

/// What `cargo coach hint NAME` prints. The student's file is not read.
pub fn for_step(step: Step, strength: Strength) -> String {
    hint(
        step,
        strength,
        &format!("run `cargo coach hint {} 2`", step.name()),
    )
}

/// What `cargo coach hint` prints: a hint for the first step that does not pass. If the file does
/// not compile, or has a changed header or struct, its first error is shown instead.
pub fn for_progress(session: &Session, progress: &Progress, strength: Strength) -> String {
    let how_to_get_more = format!("run `{} hint 2`", session.command);
    match (
        progress.words(Colour::On).first_broken_part(),
        progress.report.current(),
    ) {
        (Some(error), _) => error,
        (None, Some(step)) => hint(step, strength, &how_to_get_more),
        (None, None) => "All nine steps pass, so you need no hint. Try `cargo play`.".into(),
    }
}

/// A hint as `--watch` shows it. The layout is compact, since the hint shares the window with the
/// result of the check.
pub fn under_watch(step: Step, strength: Strength) -> String {
    let [nudge, strong] = hints(step);
    wrapped(&match strength {
        Strength::Nudge => format!("\nHint 1 for {step}: {nudge} (h: a stronger one)"),
        Strength::Strong => format!("\nHint 2 for {step}: {strong} (h: hide this)"),
    })
}

/// One hint under its heading. A nudge ends with `how_to_get_more`, which tells the student the
/// command for the stronger hint.
fn hint(step: Step, strength: Strength, how_to_get_more: &str) -> String {
    let [nudge, strong] = hints(step).map(wrapped);
    match strength {
        Strength::Nudge => {
            format!("Hint 1 for {step}:\n\n{nudge}\n\nFor a stronger one, {how_to_get_more}.")
        }
        Strength::Strong => format!("Hint 2 for {step}:\n\n{strong}"),
    }
}

/// The text of a step's two hints, with the nudge first.
fn hints(step: Step) -> [&'static str; 2] {
    match step {
        Step::Empty => [
            "There are two questions here. Is the square on the board at all? And if it is, \
             what does it hold? The order matters.",
            "Return false at once if the row or the column is below 0 or above 2. Only then turn \
             them into indices with `as usize`. If the square holds a space, store both indices \
             in the note fields before you return true.",
        ],
        Step::LegalMove => [
            "You already have a method that says whether a square is empty, and it is safe to \
             ask it about any square. Which squares matter here?",
            "First refuse a square that is off the board. Then ask `empty` about its four \
             neighbours: each differs by one in the row or in the column, never in both. One yes \
             is enough, and `empty` leaves the note for you.",
        ],
        Step::AddAMove => [
            "Two squares change, and one number. You are told one of the squares. Which fields \
             remember the other?",
            "The note fields name the empty square. Copy the tile there first, then put a space \
             where it was: in the other order the tile is lost. Last, count the move.",
        ],
        Step::GameWon => [
            "Read a won board row by row. What number belongs on each square? How many wrong \
             squares does it take to know the answer?",
            "Walk through the rows and columns with a counter that starts at 1, and compare each \
             square's digit with it. Return false at the first difference, and true only after \
             the loops. The ninth square holds a space, not a 9.",
        ],
        Step::GetMoves => [
            "Nothing needs working out. Look at the struct's four fields.",
            "`add_a_move` keeps a field up to date. A method reaches its fields through `self`, \
             and gives back its last expression if that has no semicolon.",
        ],
        Step::New => [
            "`tiles` is one list of nine numbers, and the board is three rows of characters. \
             Where in the list does each row start?",
            "Start from a board full of spaces. Each row uses up three numbers, so the square at \
             row 2, column 1 comes from index 7. Turn each number but 0 into its digit with \
             `char::from_digit`, then build the struct with all four fields.",
        ],
        Step::Reset => [
            "After a reset, the puzzle is just like a new one. Have you written something that \
             makes one of those?",
            "Making a new puzzle is not enough: `self` has to change. Copy over the fields that \
             matter, the count too, or replace the whole value that `self` points to.",
        ],
        Step::GetTile => [
            "There are three cases: off the board, the empty square, and a tile. Two of them \
             have the same answer.",
            "Check the row and column as you did in `empty`. Then look at what `to_digit` gives \
             for a digit and for a space, and compare that with what this method should give.",
        ],
        Step::Display => [
            "The picture has two kinds of line. How often does each appear, and in what order?",
            "For each row, write a border line and then the row's three characters between \
             bars. One more border closes the picture. Use `writeln!` with `f`, and end each \
             write with `?`; the method itself ends with `Ok(())`.",
        ],
    }
}
