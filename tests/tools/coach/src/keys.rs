//! Reads the keys that a student presses under `--watch`.

use console::{Key, Term};
use std::io;

/// Waits for the next key. A key that the `console` crate has no name for, such as F2, is returned
/// as `Key::Unknown`.
pub fn next() -> io::Result<Key> {
    match Term::stdout().read_key() {
        Ok(Key::UnknownEscSeq(mut sequence)) => {
            // `console` reads only the start of an unknown escape sequence, so read the rest here.
            // F2's sequence ends in `Q`, which would otherwise be taken for "quit".
            while !is_whole(&sequence) {
                let Key::Char(symbol) = next()? else { break };
                sequence.push(symbol);
            }
            Ok(Key::Unknown)
        }
        // On Windows, a character such as an emoji arrives in two halves, and each is an error.
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Ok(Key::Unknown),
        other => other,
    }
}

/// Whether the characters after an escape byte are all that a terminal sends for one key. For
/// example, `OQ` is the whole of F2, but after `[1;` more must follow.
fn is_whole(sequence: &[char]) -> bool {
    match sequence {
        ['\x1b', with_alt @ ..] => is_whole(with_alt),
        [] | ['O' | '['] => false,
        ['O' | '[', .., last] => ('@'..='~').contains(last),
        _ => true,
    }
}
