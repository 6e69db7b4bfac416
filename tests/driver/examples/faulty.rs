//! The game on a puzzle that has a deliberate bug, for testing how the game reports one.
//!
//! The environment variable `FAULT` chooses the bug: with `FAULT=panic`, `add_a_move` panics.

use std::{env, fmt, hint, process};

struct Faulty(solution::EightPuzzle);

fn has(fault: &str) -> bool {
    env::var("FAULT").is_ok_and(|name| name == fault)
}

/// Calls itself until the stack overflows. `black_box` stops the compiler from making it a loop.
fn recurse(depth: u64) -> u64 {
    match hint::black_box(depth) {
        u64::MAX => 0,
        _ => hint::black_box(recurse(depth + 1)) + 1,
    }
}

impl Faulty {
    fn new(tiles: [u32; 9]) -> Faulty {
        Faulty(solution::EightPuzzle::new(tiles))
    }

    fn legal_move(&mut self, row: i32, column: i32) -> bool {
        if has("todo") {
            todo!("empty({row}, {column})");
        }
        has("anything goes") || self.0.legal_move(row, column)
    }

    fn add_a_move(&mut self, row: i32, column: i32) {
        match env::var("FAULT").unwrap_or_default().as_str() {
            "panic" => panic!("oh \u{1b}[2Jno"),
            "exit" => process::exit(0),
            "overflow" => println!("{}", recurse(0)),
            "flood" => loop {
                println!("again");
            },
            "chatty" => print!("moving {row} {column}"),
            _ => {}
        }
        self.0.add_a_move(row, column);
    }

    fn game_won(&self) -> bool {
        self.0.game_won() || (has("false win") && self.0.get_moves() > 0)
    }

    fn get_moves(&self) -> u32 {
        self.0.get_moves() * if has("double count") { 2 } else { 1 }
    }

    fn reset(&mut self, tiles: [u32; 9]) {
        self.0.reset(tiles);
    }

    fn get_tile(&self, row: i32, column: i32) -> Option<u32> {
        let is_lost = |&tile: &u32| has("lost tile") && tile == 5 && self.0.get_moves() > 0;
        self.0.get_tile(row, column).filter(|tile| !is_lost(tile))
    }
}

impl fmt::Display for Faulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bar = if has("picture") { "!" } else { "|" };
        f.write_str(&self.0.to_string().replace('|', bar))
    }
}

eight_puzzle::main!(
    Faulty,
    eight_puzzle::Origin {
        cargo_command: "cargo play",
        path: "examples/faulty.rs",
        text: include_str!("faulty.rs")
    }
);
