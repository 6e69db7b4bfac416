// The half of the probe that needs nothing from the student's file. It reads `../calls` and writes
// what happened to `../answers`; `wire.rs` describes both. It never learns what is expected.
// The coach compiles it on every save, unoptimised, so it avoids iterators and generics.
// The grader compiles it once, and `inline(never)` keeps it out of each student's compile.
use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const MEMORY_LIMIT: usize = 256 << 20;
const OUT_OF_MEMORY: i32 = 213;
const TEXT_LIMIT: usize = 4096;

pub struct Fields(pub [[char; 3]; 3], pub usize, pub usize, pub u32);

pub struct Call {
    pub step: u8,
    pub before: Fields,
    arguments: [u8; 9],
}

pub enum Answer {
    Won(bool),
    Count(u32),
    Tile(Option<u32>),
    Picture(String),
    /// From a method that may change the fields. One that returns no `bool` gives false.
    After(bool, Fields),
}

impl Call {
    #[inline(never)]
    pub fn row(&self) -> i32 {
        let [a, b, c, d, ..] = self.arguments;
        i32::from_le_bytes([a, b, c, d])
    }

    #[inline(never)]
    pub fn column(&self) -> i32 {
        let [.., a, b, c, d, _] = self.arguments;
        i32::from_le_bytes([a, b, c, d])
    }

    #[inline(never)]
    pub fn tiles(&self) -> [u32; 9] {
        let n = |place: usize| self.arguments[place] as u32;
        [n(0), n(1), n(2), n(3), n(4), n(5), n(6), n(7), n(8)]
    }
}

#[inline(never)]
pub fn picture(puzzle: &dyn std::fmt::Display) -> Answer {
    Answer::Picture(std::format!("{puzzle}"))
}

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PANIC: std::sync::Mutex<String> = std::sync::Mutex::new(String::new());

/// The same memory limit on every system.
struct Limited;

#[global_allocator]
static ALLOCATOR: Limited = Limited;

unsafe impl GlobalAlloc for Limited {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if IN_USE.fetch_add(layout.size(), Relaxed) + layout.size() > MEMORY_LIMIT {
            std::process::exit(OUT_OF_MEMORY);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn answer(call: &[u8; 25], make: fn(&Call) -> Answer, out: &mut Vec<u8>) {
    let [step, a, b, c, d, e, f, g, h, i, row, column, m0, m1, m2, m3, arguments @ ..] = *call;
    let board = [
        [a as char, b as char, c as char],
        [d as char, e as char, f as char],
        [g as char, h as char, i as char],
    ];
    let moves = m0 as u32 | (m1 as u32) << 8 | (m2 as u32) << 16 | (m3 as u32) << 24;
    let before = Fields(board, row as usize, column as usize, moves);
    let text = match make(&Call { step, before, arguments }) {
        Answer::Won(won) => return out.push(if won { 0xFE } else { 0xFD }),
        Answer::Count(count) => std::format!("{count}"),
        Answer::Tile(tile) => std::format!("{tile:?}"),
        Answer::Picture(picture) => picture,
        Answer::After(yes, Fields([[a, b, c], [d, e, f], [g, h, i]], row, column, moves)) => {
            std::format!("{yes} {row} {column} {moves} {a}{b}{c}{d}{e}{f}{g}{h}{i}")
        }
    };
    record(out, b'=', &text);
}

fn record(out: &mut Vec<u8>, kind: u8, text: &str) {
    let text = text.as_bytes();
    out.push(kind);
    out.extend_from_slice(if text.len() > TEXT_LIMIT { text.split_at(TEXT_LIMIT).0 } else { text });
    out.push(0xFF);
}

/// Answers every call, and gives the exit code.
#[inline(never)]
pub fn serve(make: fn(&Call) -> Answer) -> i32 {
    std::panic::set_hook(Box::new(|panic| {
        if let Ok(mut text) = PANIC.lock() {
            *text = std::format!("{panic}");
        }
    }));
    let Ok(mut calls) = std::fs::File::open("../calls") else { return 1 };
    let Ok(mut answers) = std::fs::File::options().append(true).open("../answers") else { return 1 };
    let (mut bytes, mut out) = ([0; 25 * 255], Vec::new());
    let Ok(()) = calls.read_exact(&mut bytes[..1]) else { return 1 };
    let stride = bytes[0] as usize;
    record(&mut out, b'R', "");
    loop {
        let _ = std::io::stdout().flush();
        let Ok(()) = answers.write_all(&out) else { return 1 };
        out.clear();
        let Ok(length @ 1..) = calls.read(&mut bytes[..25 * stride]) else { return 0 };
        let mut waiting = bytes[..length].as_chunks::<25>().0;
        // A panic ends the inner loop, which is then entered again at the next call.
        while let Err(_) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            while let [call, rest @ ..] = waiting {
                waiting = rest;
                answer(call, make, &mut out);
            }
        })) {
            let Ok(text) = PANIC.lock() else { return 1 };
            record(&mut out, b'!', &text);
        }
    }
}
