//! The program that `cargo run` runs: the game, played on the finished puzzle in `solution`.

eight_puzzle::main!(
    solution::EightPuzzle,
    eight_puzzle::Origin {
        cargo_command: "cargo run --",
        path: "../../solution/src/lib.rs",
        text: include_str!("../../../../solution/src/lib.rs")
    }
);
