//! The two files through which the engine and a puzzle's program talk. Both ends use this module.
//!
//! [`CALLS`] holds the [`Orders`], and then each [`Request`]. [`ANSWERS`] holds each [`Reply`].
//! Both lie in the folder above the one that the program runs in. Numbers are little-endian.

use crate::Step;

pub const CALLS: &str = "calls";
pub const ANSWERS: &str = "answers";
/// The program's exit code when its allocator passes the limit.
pub const OUT_OF_MEMORY: i32 = 213;
/// A longer picture or message is cut short.
const TEXT_LIMIT: usize = 4096;

/// A step's place in a set of them.
pub fn bit(step: Step) -> u16 {
    1 << step as u16
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Orders {
    pub stack_size: u32,
    /// For a call of each method, those whose stand-ins answer during it, each a [`bit`].
    pub stand_ins: [u16; 9],
    pub shows_prints: bool,
    /// Send each answer at once, so that a crash loses none.
    pub one_by_one: bool,
    /// Make each call on the fields that the one before left.
    pub carries_on: bool,
}

impl Orders {
    pub const SIZE: usize = 25;

    pub fn write(self) -> Vec<u8> {
        let mut bytes = self.stack_size.to_le_bytes().to_vec();
        bytes.extend([self.shows_prints, self.one_by_one, self.carries_on].map(u8::from));
        bytes.extend(self.stand_ins.into_iter().flat_map(u16::to_le_bytes));
        bytes
    }

    pub fn read(bytes: [u8; Orders::SIZE]) -> Orders {
        let [a, b, c, d, shows_prints, one_by_one, carries_on, sets @ ..] = bytes;
        Orders {
            stack_size: u32::from_le_bytes([a, b, c, d]),
            stand_ins: std::array::from_fn(|at| {
                u16::from_le_bytes([sets[2 * at], sets[2 * at + 1]])
            }),
            shows_prints: shows_prints != 0,
            one_by_one: one_by_one != 0,
            carries_on: carries_on != 0,
        }
    }
}

/// A puzzle's four fields.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RawFields {
    pub board: [[char; 3]; 3],
    pub empty_row: usize,
    pub empty_column: usize,
    pub moves: u32,
}

/// A method, and whichever of the arguments it takes. A student's own call may have any tiles at all.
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

/// A call, and the fields to make it on. A board is sent as ASCII, and a note as two bytes.
#[derive(Debug, Clone, Copy)]
pub struct Request {
    pub call: RawCall,
    pub before: RawFields,
}

impl Request {
    pub const SIZE: usize = 25;
    /// Its method and its board, which come first.
    pub const HEAD: usize = 10;
    /// Added to the first byte, this says that only the head is sent, and the rest is as before.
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

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// The program has started.
    Ready,
    /// This method has called another for the first time, be that the student's or its stand-in.
    Reached(Step),
    Panicked(String),
    Won(bool),
    Count(u32),
    Tile(Option<u32>),
    Picture(String),
    /// From a method that may change the fields. One that returns no `bool` gives false.
    After(bool, RawFields),
}

/// Why no reply can be read.
#[derive(Debug, PartialEq, Eq)]
pub enum Unread {
    Unfinished,
    /// The harness cannot have written it.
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
    pub fn read(mut bytes: &[u8]) -> Result<(Reply, &[u8]), Unread> {
        let rest = &mut bytes;
        let reply = match take(rest)? {
            [b'R'] => Reply::Ready,
            [b'S'] => {
                let [place] = take(rest)?;
                Reply::Reached(*Step::ALL.get(usize::from(place)).ok_or(Unread::Garbled)?)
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
            _ => return Err(Unread::Garbled),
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
fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Unread> {
    let (start, rest) = bytes.split_first_chunk().ok_or(Unread::Unfinished)?;
    *bytes = rest;
    Ok(*start)
}

fn read_number(bytes: &mut &[u8]) -> Result<u32, Unread> {
    take(bytes).map(u32::from_le_bytes)
}

fn read_text(bytes: &mut &[u8]) -> Result<String, Unread> {
    let length = read_number(bytes)? as usize;
    if length > TEXT_LIMIT {
        return Err(Unread::Garbled);
    }
    let text = bytes.split_off(..length).ok_or(Unread::Unfinished)?;
    Ok(String::from_utf8_lossy(text).into())
}

fn read_fields(bytes: &mut &[u8]) -> Result<RawFields, Unread> {
    let mut fields = RawFields {
        moves: read_number(bytes)?,
        empty_row: u64::from_le_bytes(take(bytes)?) as usize,
        empty_column: u64::from_le_bytes(take(bytes)?) as usize,
        ..RawFields::default()
    };
    for symbol in fields.board.as_flattened_mut() {
        *symbol = char::from_u32(read_number(bytes)?).ok_or(Unread::Garbled)?;
    }
    Ok(fields)
}
