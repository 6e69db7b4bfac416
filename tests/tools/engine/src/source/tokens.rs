//! Splits a file into tokens, such as names, literals and punctuation, and drops its comments.

use rustc_lexer::{LiteralKind, TokenKind};
use std::ops::Range;

/// How many unclosed quotes or comments are cut off at the end of their line, so that the code
/// after them can be read. Each may cost a scan to the end of the file, so the number is limited.
const MOST_UNCLOSED_CUT_SHORT: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The token is a name or a keyword.
    Word,
    Number,
    Character,
    /// The token is a string literal.
    Text,
    /// The token is one character of punctuation, or a lifetime. So `::` is two tokens.
    Symbol,
    /// The token is a quote or a block comment that is never closed, cut off at the end of its
    /// line.
    Unclosed,
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub offset: usize,
    pub line: usize,
    /// The indentation of the token's line, in columns. A tab counts as four.
    pub indent: usize,
    pub starts_line: bool,
}

impl Token {
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }

    pub fn opens(&self) -> bool {
        matches!(&*self.text, "(" | "[" | "{")
    }

    pub fn closes(&self) -> bool {
        matches!(&*self.text, ")" | "]" | "}")
    }

    pub fn is_closed_by(&self, other: &Token) -> bool {
        matches!(
            (&*self.text, &*other.text),
            ("(", ")") | ("[", "]") | ("{", "}")
        )
    }
}

pub fn split(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut offset, mut line, mut unclosed_count) = (0, 1, 0);
    let (mut indent, mut starts_line) = (indent_of(text), true);
    while offset < text.len() {
        let rest = &text[offset..];
        let lexed = rustc_lexer::first_token(rest);
        let mut written = &rest[..lexed.len];
        let kind = kind_of(lexed.kind, written);
        if kind == Some(Kind::Unclosed) && unclosed_count < MOST_UNCLOSED_CUT_SHORT {
            unclosed_count += 1;
            written = written.split('\n').next().unwrap_or(written);
        }
        if let Some(kind) = kind {
            let text = written.into();
            tokens.push(Token {
                kind,
                text,
                offset,
                line,
                indent,
                starts_line,
            });
            starts_line = false;
        }
        if let Some(last_break) = written.rfind('\n') {
            line += written.matches('\n').count();
            if kind.is_none() {
                (indent, starts_line) = (indent_of(&rest[last_break + 1..]), true);
            }
        }
        offset += written.len();
    }
    tokens
}

fn indent_of(line: &str) -> usize {
    let width = |symbol| match symbol {
        ' ' => Some(1),
        '\t' => Some(4),
        _ => None,
    };
    line.chars().map_while(width).sum()
}

/// The kind of a token that the lexer found, or `None` for white space and comments, which are
/// dropped.
fn kind_of(lexed: TokenKind, written: &str) -> Option<Kind> {
    use LiteralKind::{Byte, ByteStr, Char, Float, Int, RawByteStr, RawStr, Str};
    // A string that is left open usually seems to be closed by a quote in a later method. So a
    // string that contains a line such as `pub fn ...` is treated as unclosed.
    let swallows_a_header = || {
        let mut later_lines = written.lines().skip(1).map(str::trim_start);
        later_lines.any(|line| {
            ["pub fn ", "fn ", "impl "]
                .iter()
                .any(|start| line.starts_with(start))
        })
    };
    Some(match lexed {
        TokenKind::Whitespace | TokenKind::LineComment => return None,
        TokenKind::BlockComment { terminated } => return (!terminated).then_some(Kind::Unclosed),
        TokenKind::Ident | TokenKind::RawIdent => Kind::Word,
        TokenKind::Literal { kind, .. } => match kind {
            Int { .. } | Float { .. } => Kind::Number,
            Char { terminated: true } | Byte { terminated: true } => Kind::Character,
            Str { terminated: true } | ByteStr { terminated: true } if !swallows_a_header() => {
                Kind::Text
            }
            RawStr {
                terminated: true, ..
            }
            | RawByteStr {
                terminated: true, ..
            } => Kind::Text,
            _ => Kind::Unclosed,
        },
        _ => Kind::Symbol,
    })
}

/// Whether the first tokens have exactly the texts in `words`.
pub fn start_with(tokens: &[Token], words: &[&str]) -> bool {
    tokens.len() >= words.len()
        && tokens
            .iter()
            .zip(words)
            .all(|(token, word)| token.text == *word)
}

/// The index of the first place where consecutive tokens have the texts in `words`.
pub fn find(tokens: &[Token], words: &[&str]) -> Option<usize> {
    (0..tokens.len()).find(|&index| start_with(&tokens[index..], words))
}

/// The index of the bracket that closes the one at `open`, or `None` if it or a bracket in between
/// is unpaired. If the token at `open` is not a bracket, this gives `open` itself.
pub fn partner(tokens: &[Token], open: usize) -> Option<usize> {
    let mut unclosed = Vec::new();
    for (index, token) in tokens.iter().enumerate().skip(open) {
        if token.opens() {
            unclosed.push(token);
        } else if token.closes() && !unclosed.pop()?.is_closed_by(token) {
            return None;
        }
        if unclosed.is_empty() {
            return Some(index);
        }
    }
    None
}

/// Joins the tokens into one line, with a single space wherever the file had white space or a
/// comment between them.
pub fn one_line(tokens: &[Token]) -> String {
    let mut line = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && tokens[index - 1].range().end < token.offset {
            line.push(' ');
        }
        line += &token.text;
    }
    line
}
