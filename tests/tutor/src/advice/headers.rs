//! A changed header or struct: how to put it back, and how to go on without the change.

use super::borrowing::{NO_SELF_YET, ONLY_LOOKS, REPLACE_SELF};
use common::Step;
use engine::Change;
use engine::Part;

pub fn advise(part: &Part, change: &Change) -> String {
    let (yours, right) = (change.yours.as_deref(), change.right.as_deref());
    match (part, yours, right) {
        (Part::Method(_), None, _) => "This method's header is missing or misspelt. Put it back \
             exactly so, with `{` after it and `}` after its body: the tests and the game call it \
             by that name."
            .into(),
        (Part::Method(step), Some(yours), _) => format!(
            "Put the header back as it should be. {}",
            without_the_change(*step, yours)
        ),
        (_, _, Some(right)) if right.starts_with("#[derive") => {
            "This line must stand directly above `pub struct EightPuzzle`, with nothing between \
             them. Put it back there."
                .into()
        }
        (_, Some(_), None) => "The struct must keep exactly its four fields. Delete yours, and \
             keep that value in a `let` variable or work it out when you need it."
            .into(),
        (_, Some(yours), Some(right)) if right.starts_with("board") && !yours.contains("char") => {
            "Put the field back as it should be. The board holds characters: `char::from_digit(5, \
             10)` is `Some('5')`, and `'5'.to_digit(10)` is `Some(5)`."
                .into()
        }
        (_, Some(yours), Some(right)) if right.contains("usize") && yours.contains("i32") => {
            "Put the fields back as they should be, and convert what you store in them with `as \
             usize`."
                .into()
        }
        _ => "The tests and the game are built on the struct as it was. Put back what it should \
             be, and make your methods fit it."
            .into(),
    }
}

fn without_the_change(step: Step, yours: &str) -> String {
    let right = step.header();
    let gained = |words: &str| yours.contains(words) && !right.contains(words);
    let lost = |words: &str| right.contains(words) && !yours.contains(words);
    if step == Step::New && gained("self") {
        NO_SELF_YET.into()
    } else if gained("mut self") {
        format!("With `&self`, the method only looks. {ONLY_LOOKS}")
    } else if lost("&mut self") {
        "It needs `&mut self`, because it can change the puzzle's fields.".into()
    } else if gained("usize") && lost("i32") || gained(": u32") && lost("i32") {
        "An `i32` can be negative, as a square off the board may be. Check the range first, then \
         convert where you index or store: `row as usize`."
            .into()
    } else if step == Step::Reset && gained("->") {
        format!("`reset` gives nothing back. {REPLACE_SELF}")
    } else if gained("->") {
        "It gives nothing back: delete the value at the end of its body, and write `return;` \
         alone to leave early."
            .into()
    } else if lost("Option<u32>") {
        "Give back `Some(n)` for a number and `None` for no tile. `'5'.to_digit(10)` is \
         `Some(5)`."
            .into()
    } else if lost("self") {
        "Without `&self`, it cannot see the puzzle's fields.".into()
    } else if lost("->") {
        "The `->` says what it gives back. Make that value the last line of the body, with no \
         `;`."
            .into()
    } else if lost("pub ") {
        "Without `pub`, the tests and the game cannot call it.".into()
    } else if lost("-> u32") || lost("[u32; 9]") {
        "If your code needs another kind of number, convert inside the body with `as`.".into()
    } else {
        "The tests and the game call it exactly so.".into()
    }
}
