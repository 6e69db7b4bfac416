//! Measures how long the game takes to start and print the solution of a hardest (31-move) board.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const RUNS: usize = 101;

fn solve_hardest() -> Duration {
    let start = Instant::now();
    let mut game = Command::new(env!("CARGO_BIN_EXE_eight-puzzle"))
        .args(["--board", "867254301"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    game.stdin.take().unwrap().write_all(b"solve\n").unwrap();
    let output = game.wait_with_output().unwrap();
    let time = start.elapsed();
    assert!(String::from_utf8_lossy(&output.stdout).contains("(31 moves)"));
    time
}

fn main() {
    let mut times: Vec<Duration> = (0..RUNS).map(|_| solve_hardest()).collect();
    times.sort();
    println!(
        "start to solution: {:.1?}, the median of {RUNS}",
        times[RUNS / 2]
    );
}
