//! Shortens a value's `Debug` text so that it fits beside a line of code.

use common::text::excerpt;
use engine::Outline;
use engine::tokens::{self, Kind, Token};

const LONGEST_VALUE: usize = 44;
/// The tokens of a board's `Debug` text, one character each, with `c` for any `char` literal.
const A_BOARD: &str = "[[c,c,c],[c,c,c],[c,c,c]]";
/// The two fields that are left out when a whole puzzle is shown, to save room. If either is wrong,
/// the student is told so in a sentence of its own.
const THE_NOTE: [&str; 2] = ["empty_row", "empty_column"];

/// Shortens a value's `Debug` text for a trace. The result is empty if the value is not worth
/// showing: `()`, `Ok(())`, or a struct from the standard library such as an iterator.
pub fn shortened(value: &str, outline: &Outline) -> String {
    let name = value.split([' ', '(']).next().unwrap_or_default();
    let is_the_librarys = name.starts_with(char::is_uppercase)
        && !["Some", "None", "Ok", "Err"].contains(&name)
        && !outline.has(&[name]);
    if is_the_librarys || ["()", "Ok(())"].contains(&value) {
        return String::new();
    }
    let (tokens, mut text, mut index) = (tokens::split(value), String::new(), 0);
    while let Some(token) = tokens.get(index) {
        if let Some(board) = board_at_the_start_of(&tokens[index..]) {
            text += &board;
            index += A_BOARD.len();
        } else if THE_NOTE.contains(&&*token.text) {
            index += ["name", ":", "value", ","].len();
        } else {
            text += &token.text;
            index += 1;
        }
    }
    excerpt(text.trim_start_matches(engine::item::PUZZLE), LONGEST_VALUE)
}

/// The text that was appended to a string, given its `Debug` text before and after: `"ab"` and
/// `"abc"` give `"c"`. Returns `None` if nothing was appended.
pub fn added_to_a_string(old: &str, new: &str) -> Option<String> {
    let piece = new.strip_prefix(old.strip_suffix('"')?)?;
    (piece != "\"").then(|| excerpt(&format!("\"{piece}"), LONGEST_VALUE))
}

/// If the tokens start with a 3 by 3 array of `char`, returns it in the form `123/4_6/758`. Only
/// digits and spaces lose their quotes, so a real `'_'` is not mistaken for the empty square.
fn board_at_the_start_of(tokens: &[Token]) -> Option<String> {
    let mut symbols = Vec::new();
    for (token, wanted) in tokens.get(..A_BOARD.len())?.iter().zip(A_BOARD.chars()) {
        match (wanted, token.kind, token.text.as_bytes()) {
            ('c', Kind::Character, b"' '") => symbols.push("_"),
            ('c', Kind::Character, [_, b'0'..=b'9', _]) => symbols.push(&token.text[1..2]),
            ('c', Kind::Character, _) => symbols.push(&token.text),
            (_, Kind::Symbol, &[found]) if char::from(found) == wanted => {}
            _ => return None,
        }
    }
    let rows: Vec<String> = symbols.chunks(3).map(|row| row.concat()).collect();
    Some(rows.join("/"))
}
