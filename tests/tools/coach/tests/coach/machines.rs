//! Tests of unusually set up computers. The coach must either work, or blame the computer and not
//! the student.

use crate::{Home, assert_has, ended};
use engine::{Compiler, Source, Unconfined};
use specimens::solution;
use std::process::Command;

/// Makes an executable shell script with this body, and returns its path. `install` writes the
/// script, since Linux refuses to run a file that another test's fork still has open for writing.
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

/// Builds the solution, with a shell script of this body as the linker.
fn build_with_linker(body: &str) -> std::io::Result<()> {
    let home = Home::with("");
    let mut compiler = Compiler::find().unwrap();
    compiler.linker = Some(script(&home, body));
    let source = Source::new(Source::STARTER_PATH, &solution());
    let build = compiler.build(&source, &Unconfined)?;
    assert!(build.broken_parts.is_empty());
    Ok(())
}

#[test]
fn the_linker_that_is_named_is_used_and_its_failure_is_the_machines() {
    build_with_linker("exec cc \"$@\"").unwrap();
    let error = build_with_linker("exit 1").unwrap_err();
    assert_has(&error.to_string(), &["cannot build even an empty program"]);
}

#[test]
#[ignore = "slow"]
fn a_stalled_linker_is_the_machines_fault() {
    let error = build_with_linker("sleep 600").unwrap_err();
    assert_has(&error.to_string(), &["stalled", "this computer's"]);
}

#[test]
fn an_empty_tmpdir_variable_is_ignored() {
    let home = Home::with(solution());
    let (code, screen) = ended(home.coach(&[]).env("TMPDIR", "").output().unwrap());
    assert_eq!(code, 0, "{screen}");
}
