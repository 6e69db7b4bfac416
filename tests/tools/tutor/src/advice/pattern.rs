//! Matches the student's code against patterns of tokens, such as `for ( ... ;`.
//!
//! Spaces separate the parts of a pattern. A symbol is one character, so `==` is written `= =`.
//!
//! | Part | Matches |
//! |---|---|
//! | `a\|b` | the token `a` or the token `b` |
//! | `~a\|b` | any token but `a` and `b` |
//! | `WORD` | any word |
//! | `NAME` | any word that is not a keyword |
//! | `NUMBER`, `CHAR`, `TEXT` | a number, character or string literal |
//! | `VALUE` | a token that can end a value: a name, a literal, `)` or `]` |
//! | `TYPE` | a simple type of Rust, Java or C |
//! | `^` | the start of a line or a statement, without using up a token |
//! | `...` | part of a line, up to a brace, a comma or a semicolon outside its own brackets |

use engine::tokens::{Kind, Token};

/// The most tokens that the wildcard `...` in a pattern can skip.
const LONGEST_GAP: usize = 100;
/// The words that the wildcard `NAME` in a token pattern does not match. `vec` is among them, so
/// that `vec[1, 2]` is not taken for indexing.
const KEYWORDS: &str = "as|break|const|continue|else|enum|fn|for|if|impl|in|let|loop|match|mod|\
     move|mut|pub|ref|return|static|struct|type|use|vec|where|while";
const TYPES: &str = "int|long|short|unsigned|size_t|float|double|boolean|Integer|Character|\
     bool|char|String|string|usize|isize|u8|u32|u64|i32|i64";

/// Matches `pattern` from the token at `start`. Returns the index just after the match, or `None`
/// if the pattern does not match there.
pub fn end_of(pattern: &str, tokens: &[Token], start: usize) -> Option<usize> {
    if pattern.is_empty() {
        return Some(start);
    }
    let (part, rest) = pattern.split_once(' ').unwrap_or((pattern, ""));
    let token = tokens.get(start)?;
    match part {
        "..." => after_gap(rest, tokens, start),
        "^" if token.starts_line || fits("{|}|;", &tokens[start - 1]) => {
            end_of(rest, tokens, start)
        }
        "^" => None,
        _ if fits(part, token) => end_of(rest, tokens, start + 1),
        _ => None,
    }
}

/// Matches the wildcard `...`, which skips as few tokens as it can, and then the `rest` of a
/// pattern. Returns the index just after the match.
fn after_gap(rest: &str, tokens: &[Token], start: usize) -> Option<usize> {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().skip(start).take(LONGEST_GAP) {
        if token.starts_line {
            return None;
        }
        let is_outside = depth == 0 || (depth == 1 && token.closes());
        if is_outside && let Some(end) = end_of(rest, tokens, index) {
            return Some(end);
        }
        if depth == 0 && (token.closes() || fits("{|,|;", token)) {
            return None;
        }
        depth += i32::from(token.opens()) - i32::from(token.closes());
    }
    None
}

fn fits(part: &str, token: &Token) -> bool {
    if let Some(others) = part.strip_prefix('~') {
        return !fits(others, token);
    }
    let fits_choice = |choice| match choice {
        "WORD" => token.kind == Kind::Word,
        "NAME" => token.kind == Kind::Word && !fits(KEYWORDS, token),
        "NUMBER" => token.kind == Kind::Number,
        "CHAR" => token.kind == Kind::Character,
        "TEXT" => token.kind == Kind::Text,
        "VALUE" => fits("NAME|NUMBER|CHAR|TEXT|)|]", token),
        "TYPE" => fits(TYPES, token),
        _ => token.text == choice,
    };
    match part {
        "|" => token.text == "|",
        _ => part.split('|').any(fits_choice),
    }
}
