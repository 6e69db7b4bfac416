//! The program that `cargo play` runs: the game, played on the student's puzzle in `starter`.

eight_puzzle::main!(
    starter::EightPuzzle,
    eight_puzzle::Origin {
        cargo_command: "cargo play",
        path: "../../starter/src/lib.rs",
        text: starter_text::TEXT
    }
);
