//! The game, played on the reference solution.

eight_puzzle::main!(
    solution::EightPuzzle,
    eight_puzzle::Origin {
        cargo_command: "cargo run --",
        path: "../../solution/src/lib.rs",
        text: include_str!("../../../../solution/src/lib.rs")
    }
);
