//! Makes the compile error for an item that has an unpaired bracket or quote.
//!
//! `rustc` reports only one unpaired bracket in a file, and often far from the mistake, so the
//! engine looks for the bracket itself.

use super::diagnostic::{Diagnostic, Span};
use crate::source::Source;
use crate::source::item::{Item, Role};
use crate::source::tokens::{Kind, Token};

pub const UNCLOSED_QUOTE: &str = "unterminated quote or comment";
pub const UNCLOSED_BRACKET: &str = "unclosed delimiter";
pub const EXTRA_BRACKET: &str = "unexpected closing delimiter";

/// The errors to show for an incomplete item, such as one that lacks a closing brace. `own_errors`
/// are the errors that `rustc` found in the item. They are used if no quote is left open and they
/// are about something other than brackets.
pub fn errors(source: &Source, item: &Item, mut own_errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let tokens = source.outline.tokens_of(item);
    if let Some(unclosed) = tokens.iter().position(|token| token.kind == Kind::Unclosed) {
        // When one quote is missing, the later quotes pair up wrongly and only the last looks
        // unclosed. So blame the first string that runs over a line break, if there is one.
        let spans_lines = |token: &&Token| token.kind == Kind::Text && token.text.contains('\n');
        let opening = tokens[..unclosed]
            .iter()
            .find(spans_lines)
            .unwrap_or(&tokens[unclosed]);
        return vec![at(opening, UNCLOSED_QUOTE, "this is never closed")];
    }
    own_errors.retain(|error| !error.message.contains("delimiter"));
    if !own_errors.is_empty() {
        return own_errors;
    }
    vec![match odd_bracket(tokens) {
        _ if item.role == Role::Stray && !tokens[0].closes() => at(
            &tokens[0],
            "expected an item, found other text",
            "this is outside any function",
        ),
        Some(token) if token.opens() => at(
            token,
            UNCLOSED_BRACKET,
            &format!("this `{}` is never closed", token.text),
        ),
        Some(token) => at(
            token,
            EXTRA_BRACKET,
            &format!("this `{}` has nothing to close", token.text),
        ),
        None => at(
            &tokens[tokens.len() - 1],
            "this item is not finished",
            "expected `;` or `{` after this",
        ),
    }]
}

/// The bracket that most likely has no partner. A `}` that starts a line should be indented like
/// the line of its `{`, and any other `}` should be on the same line as its `{`. The first pair
/// that breaks this pattern shows where the mistake is.
fn odd_bracket(tokens: &[Token]) -> Option<&Token> {
    let mut unclosed: Vec<&Token> = Vec::new();
    let (mut too_shallow, mut misplaced) = (None, None);
    for (index, token) in tokens.iter().enumerate() {
        if token.opens() {
            unclosed.push(token);
        } else if token.closes() {
            let Some(opening) = unclosed.pop() else {
                return misplaced.or(Some(token));
            };
            if !opening.is_closed_by(token) {
                return Some(if opening.text == "{" { token } else { opening });
            }
            let is_out_of_place = token.text == "}"
                && !token.starts_line
                && opening.line < token.line
                && tokens[index - 1].text != "}";
            if token.starts_line && token.indent < opening.indent {
                too_shallow = too_shallow.or(Some(opening));
            } else if (token.starts_line && token.indent > opening.indent) || is_out_of_place {
                misplaced = misplaced.or(Some(token));
            }
        }
    }
    too_shallow.or(unclosed.pop())
}

/// Makes an error that points at `token`, or at its first line if it has several.
fn at(token: &Token, message: &str, label: &str) -> Diagnostic {
    let first_line = token.text.lines().next().unwrap_or_default();
    let span = Span {
        range: token.offset..token.offset + first_line.len(),
        is_primary: true,
        label: Some(label.into()),
        suggestion: None,
        is_a_guess: false,
    };
    Diagnostic::error(message, Some(span))
}
