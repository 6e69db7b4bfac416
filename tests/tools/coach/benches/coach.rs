//! Times `cargo coach` in a fresh copy of what students receive: its first run, which builds the
//! coach, and then its run after each of several kinds of edit.
//!
//! `cargo bench -p coach -- rustlings` also times the installing of rustlings, for comparison. That
//! needs the network.

use specimens::edited;
use specimens::timing::{bare_compile, cargo, is_asked_for, median, print_ratio, time};
use std::fs;

/// An edit that gives the solution a right `game_won` which prints a great deal.
const DBG_IN_THE_LOOP: &str = "\
game_won: let mut won = true;
  for row in 0..3 { for column in 0..3 {
    dbg!(self, row, column);
    won &= self.board[row][column] == \"12345678 \".as_bytes()[row * 3 + column] as char;
  } }
  won";

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let handout = folder.path().join("handout");
    time(
        cargo(&specimens::workspace(), &["handout"]).arg(&handout),
        0,
    );
    let in_handout = |arguments: &[&str]| {
        let mut command = cargo(&handout, arguments);
        command.env_remove("CARGO_TARGET_DIR");
        command
    };
    let save = |text: &str| fs::write(handout.join("starter/src/lib.rs"), text).unwrap();

    time(&mut in_handout(&["fetch"]), 0);
    let first = time(&mut in_handout(&["coach"]), 1);
    println!("the first cargo coach: {first:.1?}");
    if is_asked_for("rustlings") {
        let install = |root| {
            time(
                &mut in_handout(&["install", "rustlings", "--root", root]),
                0,
            )
        };
        // Rustlings is installed twice and the faster time is used, since the first install also
        // has to download it.
        print_ratio(
            "the first cargo coach",
            first,
            "cargo install rustlings",
            install("a").min(install("b")),
        );
    }

    let mut rustc = bare_compile(folder.path());
    for (work, edit, code, runs) in [
        ("nine right steps", "", 0, 21),
        (
            "a compile error in step 9",
            "swap: write!(f, \"+---+---+---+\") => write!(f, \"+---+---+---+\")?;",
            1,
            21,
        ),
        (
            "a wrong legal_move, with its trace",
            "swap: || self.empty(row, column + 1) =>",
            1,
            21,
        ),
        (
            "a wrong game_won, diagnosed on every board",
            "swap: Some(place as u32 + 1) => Some(place as u32)",
            1,
            21,
        ),
        (
            "dbg!(self) in game_won",
            "swap: for place in 0..8 => dbg!(self); for place in 0..8",
            0,
            5,
        ),
    ] {
        let (mut coach_times, mut rustc_times) = (Vec::new(), Vec::new());
        for run in 0..runs {
            save(&format!("{}// edit {run}\n", edited(edit)));
            coach_times.push(time(&mut in_handout(&["coach"]), code));
            rustc_times.push(time(&mut rustc, 0));
        }
        print_ratio(work, median(coach_times), "bare rustc", median(rustc_times));
    }

    time(&mut in_handout(&["test", "-p", "starter", "--no-run"]), 0);
    save(&edited(DBG_IN_THE_LOOP));
    let coach = time(&mut in_handout(&["coach"]), 0);
    let test = time(&mut in_handout(&["test", "-p", "starter"]), 0);
    print_ratio("dbg! in game_won's loop", coach, "cargo test", test);
}
