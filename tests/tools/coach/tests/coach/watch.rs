//! Tests of `cargo coach --watch`, both through a pipe and in a simulated terminal.

use crate::{Home, statuses, stopped_at};
use specimens::written_up_to;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

#[test]
fn each_save_is_checked_however_the_editor_saves() {
    let home = Home::with(written_up_to(0));
    let mut coach = home
        .coach(&["--watch", "--json"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (sender, reports) = mpsc::channel();
    let lines = BufReader::new(coach.stdout.take().unwrap()).lines();
    thread::spawn(move || {
        lines
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let reaches = |written| {
        let mut lines = std::iter::from_fn(|| reports.recv_timeout(Duration::from_secs(60)).ok());
        lines.any(|line| {
            statuses(&serde_json::from_str(&line).unwrap()) == stopped_at(written, "todo")
        })
    };

    let first = reaches(0);
    fs::write(home.file(), written_up_to(1)).unwrap();
    let rewritten = reaches(1);
    let replacement = home.file().with_extension("new");
    fs::write(&replacement, written_up_to(2)).unwrap();
    fs::remove_file(home.file()).unwrap();
    thread::sleep(Duration::from_millis(300));
    fs::rename(replacement, home.file()).unwrap();
    let replaced = reaches(2);

    coach.kill().unwrap();
    coach.wait().unwrap();
    assert_eq!([first, rewritten, replaced], [true; 3]);
}

#[cfg(unix)]
#[test]
fn a_short_pane_scrolls_ignores_unknown_keys_and_keeps_a_hint_under_the_verdict() {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    use std::io::{Read, Write};

    let home = Home::edited("swap: || self.empty(row, column + 1) =>");
    let (rows, cols) = (12, 80);
    let size = PtySize {
        rows,
        cols,
        ..PtySize::default()
    };
    let pane = native_pty_system().openpty(size).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_coach"));
    command.arg("--watch");
    command.cwd(home.0.path());
    let mut coach = pane.slave.spawn_command(command).unwrap();
    let (sender, output) = mpsc::channel();
    let bytes = BufReader::new(pane.master.try_clone_reader().unwrap()).bytes();
    thread::spawn(move || {
        bytes
            .map_while(Result::ok)
            .try_for_each(|byte| sender.send(byte))
    });
    let mut keyboard = pane.master.take_writer().unwrap();
    let mut terminal = vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0);

    let mut wait_for = |words: &str, last: &str| {
        let shows = |screen: String| screen.contains(words) && screen.trim_end().ends_with(last);
        while !shows(terminal.screen().contents()) {
            let byte = output.recv_timeout(Duration::from_secs(60));
            terminal.process(&[byte
                .unwrap_or_else(|_| panic!("no `{words}` in:\n{}", terminal.screen().contents()))]);
        }
    };

    let line = specimens::line_of("fn legal_move", &specimens::solution());
    let verdict = format!("`legal_move` (step 2) does not pass: starter/src/lib.rs:{line}");
    wait_for(&verdict, "q quit");
    for (key, words) in [
        ("\x1b[6~\x1b[6~", "(step 2) gave back false"),
        ("\x1b[A", "v 1 more below"),
        // F2, Shift-F2 and Alt-F2 each end in a `Q`, which must not quit. The Up key follows them.
        ("\x1bOQ\x1b[1;2Q\x1b\x1bOQ\x1b[A", "v 2 more below"),
        ("h", "Hint 1 for `legal_move`"),
        ("h", "Hint 2 for `legal_move`"),
        ("t", "(step 2) does not pass.\nRule"),
        ("m", "Score: 80 of 100"),
    ] {
        keyboard.write_all(key.as_bytes()).unwrap();
        wait_for(words, "q quit");
    }
    fs::write(home.file(), specimens::edited("legal_move: todo!()")).unwrap();
    wait_for("`legal_move` (step 2) is not written yet.", "q quit");
    wait_for("Hint 2 for `legal_move`", "q quit");
    // A resize must redraw the window. The proof is a footer that is cut to the new width.
    pane.master.resize(PtySize { cols: 30, ..size }).unwrap();
    wait_for("`legal_move` (step 2)", "below (Down, Space)");

    keyboard.write_all(b"q").unwrap();
    assert_eq!(coach.wait().unwrap().exit_code(), 1);
    let mut rest = std::iter::from_fn(|| output.recv_timeout(Duration::from_secs(60)).ok());
    assert!(
        rest.any(|byte| byte == b'\n'),
        "the footer's line is not ended"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_keyboard_that_cannot_be_read_ends_the_watch_with_a_reason() {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let home = Home::with(written_up_to(0));
    let pane = native_pty_system().openpty(PtySize::default()).unwrap();
    // `0>/dev/tty` makes the coach's input a terminal that is open only for writing, so reads fail.
    let mut command = CommandBuilder::new("sh");
    command.args([
        "-c",
        "\"$0\" --watch 0>/dev/tty 2>said",
        env!("CARGO_BIN_EXE_coach"),
    ]);
    command.cwd(home.0.path());
    let mut coach = pane.slave.spawn_command(command).unwrap();
    let mut keyboard = pane.master.take_writer().unwrap();
    std::io::Write::write_all(&mut keyboard, b"q\n").unwrap();
    assert_eq!(coach.wait().unwrap().exit_code(), 2);
    let said = fs::read_to_string(home.0.path().join("said")).unwrap();
    assert!(said.contains("cannot read the keyboard"), "{said}");
}
