//! Tests that a puzzle made only of stand-ins, the kit's own right methods, passes the shared
//! tests. This file also includes the probe, which makes the test calls, as a module, so that
//! rustfmt and clippy check it: the engine holds the probe only as text.

#[path = "../src/run/probe.rs"]
mod probe;

use harness::Step;
use harness::stand_in::{self, Access};
use harness::wire::{RawCall, ReadError, Reply, Request};
use std::fmt;

#[derive(Debug, Clone)]
pub struct EightPuzzle {
    board: [[char; 3]; 3],
    empty_row: usize,
    empty_column: usize,
    moves: u32,
}

impl EightPuzzle {
    pub fn empty(&mut self, row: i32, column: i32) -> bool {
        stand_in::empty(self, row, column).unwrap()
    }
    pub fn legal_move(&mut self, row: i32, column: i32) -> bool {
        stand_in::legal_move(self, row, column).unwrap()
    }
    pub fn add_a_move(&mut self, row: i32, column: i32) {
        stand_in::add_a_move(self, row, column).unwrap()
    }
    pub fn game_won(&self) -> bool {
        stand_in::game_won(self).unwrap()
    }
    pub fn get_moves(&self) -> u32 {
        stand_in::get_moves(self).unwrap()
    }
    pub fn new(tiles: [u32; 9]) -> Self {
        stand_in::new(tiles).unwrap()
    }
    pub fn reset(&mut self, tiles: [u32; 9]) {
        stand_in::reset(self, tiles).unwrap()
    }
    pub fn get_tile(&self, row: i32, column: i32) -> Option<u32> {
        stand_in::get_tile(self, row, column).unwrap()
    }
}

impl fmt::Display for EightPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        stand_in::fmt(self, f).unwrap()
    }
}

#[path = "../../../steps/mod.rs"]
mod shared_tests;

#[test]
fn every_reply_crosses_the_wire_whole_or_not_at_all() {
    let tiles = [1, 2, 3, 4, 0, 6, 7, 5, 8];
    let before = EightPuzzle::new(tiles).fields();
    for method in Step::ALL {
        let call = RawCall {
            method,
            row: 2,
            column: 1,
            tiles,
        };
        let request = Request { call, before };
        let reply = probe::make_call(&Request::read(&request.write()));
        assert_eq!(reply, probe::make_call(&request));

        let mut bytes = Vec::new();
        reply.write(&mut bytes);
        assert_eq!(Reply::read(&bytes), Ok((reply, &[][..])));
        assert_eq!(
            Reply::read(&bytes[..bytes.len() - 1]),
            Err(ReadError::Unfinished)
        );
    }
}
