//! The keys that are pressed under `--watch`.

use console::{Key, Term};
use std::io;

/// Waits for the next key. One that has no name here, such as F2, is `Key::Unknown`.
pub fn next() -> io::Result<Key> {
    match Term::stdout().read_key() {
        Ok(Key::UnknownEscSeq(mut sequence)) => {
            // `console` reads only the start of it. F2 ends in `Q`, which would be taken for "quit".
            while !is_whole(&sequence) {
                let Key::Char(symbol) = next()? else { break };
                sequence.push(symbol);
            }
            Ok(Key::Unknown)
        }
        // Windows reports half of a character so.
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Ok(Key::Unknown),
        other => other,
    }
}

/// Whether these characters, which followed an escape, are all that a terminal sends for one key.
fn is_whole(sequence: &[char]) -> bool {
    match sequence {
        ['\x1b', with_alt @ ..] => is_whole(with_alt),
        [] | ['O' | '['] => false,
        ['O' | '[', .., last] => ('@'..='~').contains(last),
        _ => true,
    }
}
