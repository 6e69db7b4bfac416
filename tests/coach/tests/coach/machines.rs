//! Set-ups that must work, or else be blamed on the machine.

use crate::{Home, assert_has, ended};
use specimens::solution;
use std::process::Command;

/// Makes a shell script. Another process writes it, since a file that was open at a fork cannot be run.
fn script(home: &Home, body: &str) -> std::path::PathBuf {
    let (draft, path) = (home.0.path().join("draft"), home.0.path().join("linker"));
    std::fs::write(
        &draft,
        format!("#!/bin/sh\nPATH=/usr/bin:/bin\nexport PATH\n{body}\n"),
    )
    .unwrap();
    assert!(
        Command::new("install")
            .args([&draft, &path])
            .status()
            .unwrap()
            .success()
    );
    path
}

fn with_linker(home: &Home, body: &str) -> (i32, String) {
    let rustc = engine::find_rustc().unwrap();
    let host = Command::new(&rustc)
        .args(["--print", "host-tuple"])
        .output()
        .unwrap()
        .stdout;
    let host = String::from_utf8(host)
        .unwrap()
        .trim()
        .to_uppercase()
        .replace('-', "_");
    let mut coach = home.coach(&[]);
    coach.env("RUSTC", rustc).env("PATH", "/absent");
    coach.env(format!("CARGO_TARGET_{host}_LINKER"), script(home, body));
    ended(coach.output().unwrap())
}

#[test]
fn the_linker_that_cargo_is_given_is_used() {
    let (code, screen) = with_linker(&Home::with(solution()), "exec cc \"$@\"");
    assert_eq!(code, 0, "{screen}");
}

#[test]
fn a_stalled_linker_is_the_machines_fault() {
    let (code, screen) = with_linker(&Home::with(solution()), "sleep 600");
    assert_eq!(code, 2, "{screen}");
    assert_has(&screen, &["stalled", "this computer's"]);
}

#[test]
fn an_empty_tmpdir_is_no_tmpdir() {
    let home = Home::with(solution());
    let (code, screen) = ended(home.coach(&[]).env("TMPDIR", "").output().unwrap());
    assert_eq!(code, 0, "{screen}");
}
