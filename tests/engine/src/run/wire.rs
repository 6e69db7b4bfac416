//! The two files through which the coach and the probe's `harness.rs` talk.
//!
//! `calls` is one byte, the number of answers to send at a time, then 25 bytes a call: the step,
//! the board, the note, the count and the arguments. `answers` is records that end in 0xFF, which
//! UTF-8 never holds: `R` once the probe is ready, then `=` and an answer, or `!` and a panic.
//! The many answers of `game_won` are a single byte each: 0xFE for true and 0xFD for false.

use common::{Call, Panic, Square};
use suite::{Answer, Case, Fields, Outcome};

pub const READY: &[u8] = b"R\xFF";
/// The probe's exit code when its allocator passes the limit.
pub const OUT_OF_MEMORY: i32 = 213;

/// Whether the fields fit in a call. Those that a wrong method leaves behind may not.
pub fn can_send(fields: &Fields) -> bool {
    fields.board.iter().all(char::is_ascii) && fields.note.0.max(fields.note.1) < 256
}

pub fn encode(Case { before, call }: &Case) -> [u8; 25] {
    let [a, b, c, d, e, f, g, h, i] = before.board;
    let [m0, m1, m2, m3] = before.moves.to_le_bytes();
    let mut bytes = [0; 25];
    bytes[..16].copy_from_slice(&[
        call.step().number() as u8,
        a as u8,
        b as u8,
        c as u8,
        d as u8,
        e as u8,
        f as u8,
        g as u8,
        h as u8,
        i as u8,
        before.note.0 as u8,
        before.note.1 as u8,
        m0,
        m1,
        m2,
        m3,
    ]);
    if let Some(Square(row, column)) = call.square() {
        bytes[16..20].copy_from_slice(&row.to_le_bytes());
        bytes[20..24].copy_from_slice(&column.to_le_bytes());
    } else if let Some(board) = call.tiles() {
        bytes[16..].copy_from_slice(&board.tiles());
    }
    bytes
}

/// The length of the first record in `bytes`, if all of it has arrived.
pub fn record_length(bytes: &[u8]) -> Option<usize> {
    let mut length = 0;
    while *bytes.get(length)? < 0xFD {
        length += 1;
    }
    Some(length + 1)
}

/// `None` if the probe cannot have written `record`.
pub fn decode(case: &Case, record: &[u8]) -> Option<Outcome> {
    let text = || String::from_utf8_lossy(&record[1..record.len() - 1]);
    let answer = match (record, case.call) {
        ([0xFD], Call::GameWon) => Answer::Bool(false),
        ([0xFE], Call::GameWon) => Answer::Bool(true),
        (b"=None\xFF", Call::GetTile(_)) => Answer::Tile(None),
        ([b'=', ..], Call::GetTile(_)) => {
            let number = text().strip_prefix("Some(")?.strip_suffix(')')?.parse();
            Answer::Tile(Some(number.ok()?))
        }
        ([b'=', ..], Call::GetMoves) => Answer::Count(text().parse().ok()?),
        ([b'=', ..], Call::Display) => Answer::Picture(text().into()),
        ([b'=', ..], call) => return with_fields(call, &text()),
        ([b'!', ..], _) => return Some(Outcome::Panicked(Panic::read(&text()))),
        _ => return None,
    };
    // These methods take `&self`, so the fields are as they were.
    let after = case.before;
    Some(Outcome::Returned { answer, after })
}

fn with_fields(call: Call, text: &str) -> Option<Outcome> {
    let [yes, row, column, moves, board] = text.splitn(5, ' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let answer = match call {
        Call::Empty(_) | Call::LegalMove(_) => Answer::Bool(yes.parse().ok()?),
        _ => Answer::Nothing,
    };
    let after = Fields {
        board: board.chars().collect::<Vec<_>>().try_into().ok()?,
        note: (row.parse().ok()?, column.parse().ok()?),
        moves: moves.parse().ok()?,
    };
    Some(Outcome::Returned { answer, after })
}
