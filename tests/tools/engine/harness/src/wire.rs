//! The wire: the format of the two files through which the engine and a student's program talk.
//! Both sides use this module.
//!
//! The engine writes the file [`CALLS`], which holds the [`Settings`] and then each [`Request`].
//! The program appends each [`Reply`] to the file [`ANSWERS`]. Both files are in the folder above
//! the one that the program runs in. Numbers are little-endian.
//!
//! # Example
//!
//! The engine asks for `get_moves()` on a puzzle whose `moves` is 7, and the program answers 7.
//!
//! ```
//! use harness::Step;
//! use harness::wire::{RawCall, RawFields, ReadError, Reply, Request};
//!
//! // The engine encodes the call, and the fields to make it on.
//! let call = RawCall::new(Step::GetMoves);
//! let before = RawFields { moves: 7, ..RawFields::default() };
//! let calls = Request { call, before }.write();
//!
//! // The program decodes the request. Nothing in it says which answer is expected.
//! let request = Request::read(&calls);
//! assert_eq!((request.call.method, request.before), (Step::GetMoves, before));
//!
//! // The program's reply is one byte for the kind of reply, and then the value.
//! let mut answers = Vec::new();
//! Reply::Count(7).write(&mut answers);
//! assert_eq!(answers, [b'C', 7, 0, 0, 0]);
//!
//! // The engine reads while the program runs, so it may see half a reply and have to wait.
//! assert_eq!(Reply::read(&answers[..3]), Err(ReadError::Unfinished));
//! assert_eq!(Reply::read(&answers).unwrap().0, Reply::Count(7));
//! ```

use crate::Step;

pub const CALLS: &str = "calls";
pub const ANSWERS: &str = "answers";
/// The code with which a student's program exits when it exceeds its memory limit.
pub const OUT_OF_MEMORY: i32 = 213;
/// The most bytes of text in one reply. A longer picture of the board or panic message is cut
/// short.
const TEXT_LIMIT: usize = 4096;

/// The bit that stands for `step` when a set of steps is packed into a `u16`.
pub fn bit(step: Step) -> u16 {
    1 << step as u16
}

/// How a student's program is to behave for one whole run. The file of calls starts with these
/// settings.
#[derive(Debug, Clone, Copy, Default)]
pub struct Settings {
    pub stack_size: u32,
    /// For each method that the engine may call, the steps that the kit's own right methods replace
    /// during that call. Each set of steps is packed with [`bit`].
    pub stand_ins: [u16; 9],
    /// Whether the student's prints are really printed, rather than thrown away.
    pub shows_prints: bool,
    /// Whether each reply is written at once rather than in batches, so that a crash loses none.
    pub one_by_one: bool,
    /// Whether the calls form a game, in which each call starts from the fields that the previous
    /// call left. Otherwise each call starts from the fields in its own request.
    pub is_a_game: bool,
}

impl Settings {
    pub const SIZE: usize = 25;

    pub fn write(self) -> Vec<u8> {
        let mut bytes = self.stack_size.to_le_bytes().to_vec();
        bytes.extend([self.shows_prints, self.one_by_one, self.is_a_game].map(u8::from));
        bytes.extend(self.stand_ins.into_iter().flat_map(u16::to_le_bytes));
        bytes
    }

    pub fn read(bytes: [u8; Settings::SIZE]) -> Settings {
        let [a, b, c, d, shows_prints, one_by_one, is_a_game, sets @ ..] = bytes;
        Settings {
            stack_size: u32::from_le_bytes([a, b, c, d]),
            stand_ins: std::array::from_fn(|at| {
                u16::from_le_bytes([sets[2 * at], sets[2 * at + 1]])
            }),
            shows_prints: shows_prints != 0,
            one_by_one: one_by_one != 0,
            is_a_game: is_a_game != 0,
        }
    }
}

/// A copy of the four fields of a student's `EightPuzzle`, which may hold any values at all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RawFields {
    pub board: [[char; 3]; 3],
    pub empty_row: usize,
    pub empty_column: usize,
    pub moves: u32,
}

/// One call of a puzzle's method. Arguments that the method does not take are ignored. The tiles
/// need not form a valid board, since a student's code may call `new` with anything.
#[derive(Debug, Clone, Copy)]
pub struct RawCall {
    pub method: Step,
    pub row: i32,
    pub column: i32,
    pub tiles: [u32; 9],
}

impl RawCall {
    pub fn new(method: Step) -> RawCall {
        RawCall {
            method,
            row: 0,
            column: 0,
            tiles: [0; 9],
        }
    }
}

/// A call that the engine wants made, and the fields that the puzzle has before it. Each square is
/// sent as one ASCII byte, and so `parent::can_send` says which fields fit.
#[derive(Debug, Clone, Copy)]
pub struct Request {
    pub call: RawCall,
    pub before: RawFields,
}

impl Request {
    pub const SIZE: usize = 25;
    /// The length of a request's head: one byte for the method and nine for the board. The other
    /// bytes are its tail: `empty_row`, `empty_column`, the count of moves and the arguments.
    pub const HEAD: usize = 10;
    /// A flag in a request's first byte. When the flag is set, only the request's head (the method
    /// and the board) is sent, and the rest is the same as the previous request's.
    pub const SAME_TAIL: u8 = 0x80;

    #[inline]
    pub fn write(&self) -> [u8; Request::SIZE] {
        let Request { call, before } = self;
        let mut bytes = [0; Request::SIZE];
        bytes[0] = call.method as u8;
        for (byte, symbol) in bytes[1..10].iter_mut().zip(before.board.as_flattened()) {
            *byte = *symbol as u8;
        }
        bytes[10] = before.empty_row as u8;
        bytes[11] = before.empty_column as u8;
        bytes[12..16].copy_from_slice(&before.moves.to_le_bytes());
        if let Step::New | Step::Reset = call.method {
            bytes[16..].copy_from_slice(&call.tiles.map(|tile| tile as u8));
        } else {
            bytes[16..20].copy_from_slice(&call.row.to_le_bytes());
            bytes[20..24].copy_from_slice(&call.column.to_le_bytes());
        }
        bytes
    }

    #[inline]
    pub fn read(bytes: &[u8; Request::SIZE]) -> Request {
        let four = |at: usize| [bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]];
        let row = |at: usize| [bytes[at], bytes[at + 1], bytes[at + 2]].map(char::from);
        Request {
            call: RawCall {
                method: Step::ALL[usize::from(bytes[0])],
                row: i32::from_le_bytes(four(16)),
                column: i32::from_le_bytes(four(20)),
                tiles: std::array::from_fn(|place| bytes[16 + place].into()),
            },
            before: RawFields {
                board: [row(1), row(4), row(7)],
                empty_row: bytes[10].into(),
                empty_column: bytes[11].into(),
                moves: u32::from_le_bytes(four(12)),
            },
        }
    }
}

/// A message from a student's program to the engine. All but `Ready` and `Reached` answer a call.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// The program has started, and is about to make its first call.
    Ready,
    /// The method under test has called this step's method, or the kit's replacement for it, for
    /// the first time.
    Reached(Step),
    Panicked(String),
    Won(bool),
    Count(u32),
    Tile(Option<u32>),
    Picture(String),
    /// The answer from a method that may change the puzzle: the `bool` that it returned, or false
    /// if it returns none, and the puzzle's fields after the call.
    After(bool, RawFields),
}

/// Why a reply could not be decoded from the bytes of the file of answers.
#[derive(Debug, PartialEq, Eq)]
pub enum ReadError {
    /// The bytes end before the reply does. The rest may not have been written yet.
    Unfinished,
    /// The bytes are not a valid reply, so something other than the kit, such as the student's
    /// code, wrote them.
    Garbled,
}

impl Reply {
    pub fn write(&self, out: &mut Vec<u8>) {
        match self {
            Reply::Ready => out.push(b'R'),
            Reply::Reached(method) => out.extend([b'S', *method as u8]),
            Reply::Panicked(text) => write_text(b'!', text, out),
            Reply::Won(true) => out.push(b'T'),
            Reply::Won(false) => out.push(b'F'),
            Reply::Count(count) => write_number(b'C', *count, out),
            Reply::Tile(Some(tile)) => write_number(b'#', *tile, out),
            Reply::Tile(None) => out.push(b'N'),
            Reply::Picture(text) => write_text(b'P', text, out),
            Reply::After(yes, fields) => {
                write_number(if *yes { b'+' } else { b'-' }, fields.moves, out);
                out.extend((fields.empty_row as u64).to_le_bytes());
                out.extend((fields.empty_column as u64).to_le_bytes());
                for &symbol in fields.board.as_flattened() {
                    out.extend(u32::from(symbol).to_le_bytes());
                }
            }
        }
    }

    /// Reads one reply from the start of `bytes`, and gives the bytes that follow it.
    #[inline]
    pub fn read(mut bytes: &[u8]) -> Result<(Reply, &[u8]), ReadError> {
        let rest = &mut bytes;
        let reply = match take(rest)? {
            [b'R'] => Reply::Ready,
            [b'S'] => {
                let [place] = take(rest)?;
                Reply::Reached(
                    *Step::ALL
                        .get(usize::from(place))
                        .ok_or(ReadError::Garbled)?,
                )
            }
            [b'!'] => Reply::Panicked(read_text(rest)?),
            [b'T'] => Reply::Won(true),
            [b'F'] => Reply::Won(false),
            [b'C'] => Reply::Count(read_number(rest)?),
            [b'#'] => Reply::Tile(Some(read_number(rest)?)),
            [b'N'] => Reply::Tile(None),
            [b'P'] => Reply::Picture(read_text(rest)?),
            [b'+'] => Reply::After(true, read_fields(rest)?),
            [b'-'] => Reply::After(false, read_fields(rest)?),
            _ => return Err(ReadError::Garbled),
        };
        Ok((reply, bytes))
    }
}

fn write_number(kind: u8, number: u32, out: &mut Vec<u8>) {
    out.push(kind);
    out.extend(number.to_le_bytes());
}

fn write_text(kind: u8, text: &str, out: &mut Vec<u8>) {
    let length = text.len().min(TEXT_LIMIT);
    write_number(kind, length as u32, out);
    out.extend(&text.as_bytes()[..length]);
}

#[inline]
fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], ReadError> {
    let (start, rest) = bytes.split_first_chunk().ok_or(ReadError::Unfinished)?;
    *bytes = rest;
    Ok(*start)
}

fn read_number(bytes: &mut &[u8]) -> Result<u32, ReadError> {
    take(bytes).map(u32::from_le_bytes)
}

fn read_text(bytes: &mut &[u8]) -> Result<String, ReadError> {
    let length = read_number(bytes)? as usize;
    if length > TEXT_LIMIT {
        return Err(ReadError::Garbled);
    }
    let text = bytes.split_off(..length).ok_or(ReadError::Unfinished)?;
    Ok(String::from_utf8_lossy(text).into())
}

fn read_fields(bytes: &mut &[u8]) -> Result<RawFields, ReadError> {
    let mut fields = RawFields {
        moves: read_number(bytes)?,
        empty_row: u64::from_le_bytes(take(bytes)?) as usize,
        empty_column: u64::from_le_bytes(take(bytes)?) as usize,
        ..RawFields::default()
    };
    for symbol in fields.board.as_flattened_mut() {
        *symbol = char::from_u32(read_number(bytes)?).ok_or(ReadError::Garbled)?;
    }
    Ok(fields)
}
