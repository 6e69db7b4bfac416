//! The game, played on the student's puzzle.

eight_puzzle::main!(
    starter::EightPuzzle,
    "cargo play",
    include_str!("../../../../starter/src/lib.rs")
);
