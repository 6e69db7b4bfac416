//! The game, played on the reference solution.

eight_puzzle::main!(
    solution::EightPuzzle,
    "cargo run --",
    include_str!("../../../../solution/src/lib.rs")
);
