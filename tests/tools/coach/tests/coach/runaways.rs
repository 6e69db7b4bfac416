//! Tests of student code that runs away: it loops for ever, crashes, exits or is very slow.

use crate::{Home, assert_has, statuses, stopped_at};
use specimens::Extent;

fn a_call_that_never_returns_fails_its_own_step_and_is_named(extent: Extent) {
    for (body, words) in extent.pick([
        ("loop {}", "goes round and round"),
        (
            "std::thread::sleep(std::time::Duration::MAX); 0",
            "did not finish in time",
        ),
        (
            "std::thread::sleep(std::time::Duration::from_millis(100)); self.moves",
            "too slow",
        ),
        ("self.get_moves() + 1", "stack overflow"),
        ("std::process::exit(0)", "exit(0)"),
        ("std::process::abort()", "aborted"),
        (
            "loop { println!(\"again and again\"); }",
            "goes round and round",
        ),
        (
            "let mut all = Vec::new(); loop { all.push(vec![1u8; 1 << 20]); }",
            "too much memory",
        ),
        (
            "use std::io::Write; let mut answers = std::fs::File::options().append(true).open(\"../answers\").unwrap(); answers.write_all(b\"passed\").unwrap(); std::process::exit(0)",
            "aborted the program",
        ),
    ]) {
        let report = Home::edited(&format!("get_moves: {body}")).json();
        assert_eq!(statuses(&report), stopped_at(4, "failed"), "{body}");
        assert_has(
            report["steps"][4]["message"].as_str().unwrap(),
            &["Call: get_moves()", words],
        );
    }
}
specimens::sweep!(a_call_that_never_returns_fails_its_own_step_and_is_named);

#[test]
fn the_one_board_on_which_game_won_never_returns_is_named() {
    for ending in ["loop {}", "std::process::exit(0)"] {
        let hardest = "[['8', '6', '7'], ['2', '5', '4'], ['3', ' ', '1']]";
        let edit = format!(
            "swap: for place in 0..8 => if self.board == {hardest} {{ {ending} }} for place in 0..8"
        );
        let (code, screen) = Home::edited(&edit).run(&["trace"]);
        assert_eq!(code, 1);
        assert_has(&screen, &["(step 4) does not pass", "--board 867/254/301"]);
    }
}

#[test]
#[ignore = "slow"]
fn a_chatty_solution_passes_and_is_told_why_it_is_slow() {
    let slow_print =
        "println!(\"asked\"); std::thread::sleep(std::time::Duration::from_millis(50));";
    let edit = format!(
        "get_moves: if self.moves == 1 || self.moves > 1 << 31 {{ {slow_print} }} self.moves"
    );
    let (code, screen) = Home::edited(&edit).run(&[]);
    assert_eq!(code, 0);
    assert_has(
        &screen,
        &["`get_moves` (step 5) passes, but its prints make the check slow"],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_the_coach() {
    use std::time::Duration;
    use std::{fs, thread};

    fn eventually<T>(look: impl Fn() -> Option<T>) -> T {
        let tries = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(10)));
        tries
            .into_iter()
            .find_map(|_| look())
            .expect("it happens in time")
    }

    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
        let temporary = tempfile::tempdir().unwrap();
        let pid_file = temporary.path().join("pid");
        let home = Home::edited(&format!(
            "empty: std::fs::write({pid_file:?}, std::process::id().to_string()).unwrap(); loop {{}}"
        ));
        let mut coach = home
            .coach(&[])
            .env("TMPDIR", temporary.path())
            .spawn()
            .unwrap();
        let child: u32 = eventually(|| fs::read_to_string(&pid_file).ok()?.parse().ok());
        unsafe { libc::kill(coach.id() as i32, signal) };
        assert_eq!(coach.wait().unwrap().code(), None);
        eventually(|| fs::read_link(format!("/proc/{child}/exe")).err());
        if signal != libc::SIGKILL {
            assert_eq!(
                fs::read_dir(temporary.path()).unwrap().count(),
                1,
                "only the file with the child's id is left"
            );
        }
    }
}
