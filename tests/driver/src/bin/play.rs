//! The game, played on the student's puzzle.

eight_puzzle::main!(
    starter::EightPuzzle,
    eight_puzzle::Origin {
        cargo_command: "cargo play",
        path: "../../starter/src/lib.rs",
        text: starter_text::TEXT
    }
);
