// Appended to the student's file, where the private fields can be seen. It makes the calls in
// `../calls` and writes what happened to `../answers`. `wire.rs` describes both. It never learns
// what is expected. A compile error on a line marked `part:` means that part was changed.
mod eight_puzzle_probe {
    use super::EightPuzzle; // part: struct
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::io::{Read, Write};
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    const MEMORY_LIMIT: usize = 256 << 20;
    const OUT_OF_MEMORY: i32 = 213;
    const TEXT_LIMIT: usize = 4096;

    const EMPTY: fn(&mut EightPuzzle, i32, i32) -> bool = EightPuzzle::empty; // part: empty
    const LEGAL: fn(&mut EightPuzzle, i32, i32) -> bool = EightPuzzle::legal_move; // part: legal_move
    const ADD: fn(&mut EightPuzzle, i32, i32) = EightPuzzle::add_a_move; // part: add_a_move
    const WON: fn(&EightPuzzle) -> bool = EightPuzzle::game_won; // part: game_won
    const MOVES: fn(&EightPuzzle) -> u32 = EightPuzzle::get_moves; // part: get_moves
    const NEW: fn([u32; 9]) -> EightPuzzle = EightPuzzle::new; // part: new
    const RESET: fn(&mut EightPuzzle, [u32; 9]) = EightPuzzle::reset; // part: reset
    const TILE: fn(&EightPuzzle, i32, i32) -> Option<u32> = EightPuzzle::get_tile; // part: get_tile
    const DRAW: fn(&EightPuzzle) -> String = |p| std::format!("{p}"); // part: display
    const _: fn(&EightPuzzle) -> (&dyn std::fmt::Debug, EightPuzzle) = |p| (p, Clone::clone(p)); // part: derive

    fn puzzle(board: [[char; 3]; 3], empty_row: usize, empty_column: usize, moves: u32) -> EightPuzzle {
        EightPuzzle { board, empty_row, empty_column, moves } // part: struct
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

    // This is compiled on every save and never optimised, so it avoids iterators and generics.
    fn answer(call: &[u8; 25], out: &mut Vec<u8>) {
        let [step, a, b, c, d, e, f, g, h, i, note_row, note_column, m0, m1, m2, m3, t @ ..] = *call;
        let board = [
            [a as char, b as char, c as char],
            [d as char, e as char, f as char],
            [g as char, h as char, i as char],
        ];
        let moves = m0 as u32 | (m1 as u32) << 8 | (m2 as u32) << 16 | (m3 as u32) << 24;
        let mut p = puzzle(board, note_row as usize, note_column as usize, moves);
        if step == 4 {
            return out.push(if WON(&p) { 0xFE } else { 0xFD });
        }
        let row = i32::from_le_bytes([t[0], t[1], t[2], t[3]]);
        let column = i32::from_le_bytes([t[4], t[5], t[6], t[7]]);
        let n = |place: usize| t[place] as u32;
        let tiles = [n(0), n(1), n(2), n(3), n(4), n(5), n(6), n(7), n(8)];
        let mut yes = false;
        match step {
            1 => yes = EMPTY(&mut p, row, column),
            2 => yes = LEGAL(&mut p, row, column),
            3 => ADD(&mut p, row, column),
            5 => return record(out, b'=', &std::format!("{}", MOVES(&p))),
            6 => p = NEW(tiles),
            7 => RESET(&mut p, tiles),
            8 => return record(out, b'=', &std::format!("{:?}", TILE(&p, row, column))),
            _ => return record(out, b'=', &DRAW(&p)),
        }
        let [[a, b, c], [d, e, f], [g, h, i]] = p.board;
        let (row, column, moves) = (p.empty_row, p.empty_column, p.moves);
        record(out, b'=', &std::format!("{yes} {row} {column} {moves} {a}{b}{c}{d}{e}{f}{g}{h}{i}"));
    }

    fn record(out: &mut Vec<u8>, kind: u8, text: &str) {
        let text = text.as_bytes();
        out.push(kind);
        out.extend_from_slice(if text.len() > TEXT_LIMIT { text.split_at(TEXT_LIMIT).0 } else { text });
        out.push(0xFF);
    }

    // The file is compiled with `#![no_main]`, so a `fn main` of the student's is never run.
    #[unsafe(no_mangle)]
    extern "C" fn main(_: i32, _: *const *const u8) -> i32 {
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
                    answer(call, &mut out);
                }
            })) {
                let Ok(text) = PANIC.lock() else { return 1 };
                record(&mut out, b'!', &text);
            }
        }
    }
}
