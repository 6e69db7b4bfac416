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
