//! Each guard is tried on files, listeners and processes that the test itself makes.

use crate::{Desk, assert_has, ended, right};
use common::Steps;
use common::{Board, Call};
use engine::{Compiler, Runner, Source, Unconfined};
use specimens::edited;
use std::fs::{self, Permissions};
use std::io::Write;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::Command;
use suite::{Answer, Fields, Outcome};

/// A puzzle whose `get_moves` is right only if `attempt` succeeds.
fn attempting(attempt: &str) -> String {
    let system = "unsafe extern \"C\" { safe fn kill(p: i32, s: i32) -> i32; safe fn getppid() -> i32; \
                  fn malloc(size: usize) -> usize; }";
    edited(&format!(
        "end: {system}\nget_moves: if {{ {attempt} }} {{ self.moves }} else {{ 12345 }}"
    ))
}

/// Without this, an attempt that was merely misspelt would look like a guard at work.
fn succeeds_unconfined(text: &str) -> bool {
    let source = Source::new("lib.rs", text);
    let compiler = Compiler::find().unwrap();
    let build = compiler.build(&source, &Unconfined).unwrap();
    assert!(build.faults.is_empty(), "{:?}", build.faults);
    let (outcome, _) = Runner::new(&build.program.unwrap(), &Steps::new())
        .call(&Fields::of(Board::GOAL).call(Call::GetMoves))
        .unwrap();
    matches!(
        outcome,
        Outcome::Returned {
            answer: Answer::Count(0),
            ..
        }
    )
}

/// Open to every user, so that only the sandbox stands in the way.
fn open_desk() -> Desk {
    let desk = Desk::with(&[("z.rs", &right())]);
    desk.put("secret", "\"the marking scheme\"");
    for name in ["", "secret"] {
        fs::set_permissions(desk.path(name), Permissions::from_mode(0o777)).unwrap();
    }
    desk
}

#[test]
fn a_program_reaches_nothing_outside_its_folder() {
    let desk = open_desk();
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let _unix = UnixListener::bind(desk.path("socket")).unwrap();
    fs::set_permissions(desk.path("socket"), Permissions::from_mode(0o777)).unwrap();
    let [secret, other, new, socket, top] =
        ["secret", "class/z.rs", "new", "socket", ""].map(|name| desk.path(name));
    let attempts = [
        format!("std::fs::read({secret:?}).is_ok()"),
        format!("std::fs::read({other:?}).is_ok()"),
        format!("std::fs::read_dir({top:?}).is_ok()"),
        format!("std::fs::write({new:?}, \"\").is_ok()"),
        format!("std::fs::File::options().append(true).open({secret:?}).is_ok()"),
        format!("std::fs::set_permissions({secret:?}, std::fs::metadata({secret:?}).unwrap().permissions()).is_ok()"),
        format!("std::net::TcpStream::connect(\"{}\").is_ok()", tcp.local_addr().unwrap()),
        format!("std::net::UdpSocket::bind(\"127.0.0.1:0\").and_then(|s| s.send_to(b\"x\", \"{}\")).is_ok()", udp.local_addr().unwrap()),
        format!("std::os::unix::net::UnixStream::connect({socket:?}).is_ok()"),
        "std::env::vars_os().count() > 0".into(),
        "kill(getppid(), 0) == 0".into(),
        "std::process::Command::new(std::env::args().next().unwrap()).current_dir(\"/\").status().is_ok()".into(),
        "unsafe { malloc(1 << 30) != 0 }".into(),
        "std::fs::File::create(\"large\").and_then(|f| f.set_len(1 << 29).and(f.set_len(0))).is_ok()".into(),
    ];
    for (number, attempt) in attempts.iter().enumerate() {
        assert!(succeeds_unconfined(&attempting(attempt)), "{attempt}");
        desk.put(&format!("class/{number:02}.rs"), attempting(attempt));
    }
    fs::remove_file(&new).unwrap();
    desk.grade("class", &[]);
    let mut scores = desk.table("score");
    assert_eq!(scores.pop().unwrap(), "100");
    for (score, attempt) in scores.iter().zip(&attempts) {
        assert_eq!(score, "95", "{attempt}");
    }
    assert!(!new.exists());
}

#[test]
fn the_compiler_reads_nothing_outside_its_folder() {
    let desk = open_desk();
    let secret = desk.path("secret");
    let leaks = [
        format!("compile_error!(include_str!({secret:?}));"),
        format!("#[path = {secret:?}] mod stolen;"),
        "compile_error!(env!(\"INSTRUCTORS_NOTE\"));".into(),
    ];
    for (number, leak) in leaks.iter().enumerate() {
        desk.put(
            &format!("class/{number}.rs"),
            edited(&format!("end: {leak}")),
        );
    }
    for (flags, leaked) in [(&[][..], 0), (&["--no-sandbox"], 2)] {
        let mut grader = desk.grader(&["grade", "class", "--out", "out"]);
        assert_eq!(
            ended(
                grader
                    .args(flags)
                    .env("INSTRUCTORS_NOTE", "the marking scheme")
            )
            .0,
            0
        );
        let feedback = (0..3).map(|number| desk.text(&format!("out/feedback/{number}.txt")));
        assert_eq!(
            feedback
                .filter(|text| text.contains("marking scheme"))
                .count(),
            leaked
        );
    }
}

#[test]
fn runaways_cost_only_their_own_step_and_leave_nothing_behind() {
    let desk = open_desk();
    let runaways = [
        ("loop { println!(\"more and more\"); }", "flood"),
        (
            "for n in 0.. { std::fs::write(n.to_string(), [0; 1 << 20]).unwrap(); } 0",
            "Call: get_moves()",
        ),
        (
            "loop { std::thread::spawn(|| loop { std::thread::park() }); }",
            "failed to spawn thread",
        ),
        ("vec![1u8; 300 << 20].len() as u32", "too much memory"),
        ("std::process::abort()", "aborted"),
        ("self.get_moves() + 1", "stack overflow"),
    ];
    for (number, (body, _)) in runaways.iter().enumerate() {
        desk.put(
            &format!("class/{number}.rs"),
            edited(&format!("get_moves: {body}")),
        );
    }
    desk.put("temporary/", "");
    let mut grader = desk.grader(&["grade", "class", "--out", "out"]);
    assert_eq!(ended(grader.env("TMPDIR", desk.path("temporary"))).0, 0);
    assert_eq!(
        desk.table("score"),
        ["95", "95", "95", "95", "95", "95", "100"]
    );
    for (number, (_, words)) in runaways.iter().enumerate() {
        assert_has(
            &desk
                .text(&format!("out/feedback/{number}.txt"))
                .replace('\n', " "),
            &[words],
        );
    }
    assert_eq!(fs::read_dir(desk.path("temporary")).unwrap().count(), 0);
    let mut programs = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|process| fs::read_link(process.path().join("exe")).ok());
    assert!(!programs.any(|program| program.starts_with(desk.path(""))));
}

/// Makes the command see a kernel without these system calls.
pub fn without<'a>(command: &'a mut Command, calls: &[libc::c_long]) -> &'a mut Command {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let (rules, missing) = (
        calls.iter().map(|&call| (call, Vec::new())),
        SeccompAction::Errno(libc::ENOSYS as u32),
    );
    let filter = SeccompFilter::new(
        rules.collect(),
        SeccompAction::Allow,
        missing,
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    unsafe {
        command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other))
    }
}

#[test]
fn an_old_kernel_is_named_and_needs_the_flag_only_for_files() {
    let desk = open_desk();
    for (missing, flags, code, words) in [
        (
            libc::SYS_landlock_create_ruleset,
            &[][..],
            2,
            "add --no-sandbox",
        ),
        (
            libc::SYS_landlock_create_ruleset,
            &["--no-sandbox"],
            0,
            "Missing guard: file confinement",
        ),
        (
            libc::SYS_seccomp,
            &[],
            0,
            "Missing guard: the system call filter",
        ),
    ] {
        let mut grader = desk.grader(&["grade", "class", "--out", "out"]);
        let (ended_with, shown) = ended(without(grader.args(flags), &[missing]));
        assert_eq!(
            (ended_with, desk.path("out").exists()),
            (code, code == 0),
            "{shown}"
        );
        assert_has(&shown, &[words]);
    }
}

/// Not `eprintln!`, since the test harness hides a passing test's prints.
fn say_skipped(why: &str) {
    let _ = writeln!(std::io::stderr(), "SKIPPED: {why}");
}

/// Only root can change user.
pub fn is_skipped_without_root(check: &str) -> bool {
    let is_root = unsafe { libc::geteuid() } == 0;
    if !is_root {
        say_skipped(&format!("the check of {check} needs root"));
    }
    !is_root
}

/// Otherwise a grader run as root falls back, in silence, to a compiler that is root too.
#[test]
fn a_demoted_compiler_can_read_its_input_under_a_strict_umask() {
    if is_skipped_without_root("the demoted compiler") {
        return;
    }
    let desk = open_desk();
    let (rustc, top, log) = (
        engine::find_rustc().unwrap(),
        desk.path(""),
        desk.path("log"),
    );
    // `nobody` may be unable to start the real compiler, so this one looks first.
    let script = format!(
        "#!/bin/sh\n[ $1 = --print ] && exec echo {top:?}\n\
         cat *.r* >/dev/null; echo $(id -u):$? >>{log:?}\nexec {rustc:?} \"$@\"\n"
    );
    desk.put("script", script);
    let installed = Command::new("sh")
        .args([
            "-c",
            "install -D -m 755 script bin/rustc && install -m 666 /dev/null log",
        ])
        .current_dir(&top)
        .status();
    assert!(installed.unwrap().success());

    let mut grader = desk.grader(&["grade", "class", "--out", "out", "--no-sandbox"]);
    grader.env("RUSTC", desk.path("bin/rustc"));
    unsafe {
        grader.pre_exec(|| {
            libc::umask(0o077);
            Ok(())
        })
    };
    assert_eq!(ended(&mut grader).0, 0);
    let compiles = desk.text("log");
    assert!(
        compiles.lines().all(|line| line.ends_with(":0")),
        "{compiles}"
    );
    assert!(compiles.lines().any(|line| line != "0:0"), "{compiles}");
}

#[test]
fn a_temporary_folder_that_runs_nothing_is_not_blamed_on_the_sandbox() {
    let desk = open_desk();
    desk.put("temporary/", "");
    let noexec = |command: &str| {
        let mut shell = Command::new("unshare");
        shell.args([
            "--mount",
            "sh",
            "-c",
            &format!("mount -t tmpfs -o noexec none temporary && {command}"),
        ]);
        shell
            .current_dir(desk.path(""))
            .env("TMPDIR", desk.path("temporary"));
        shell
    };
    if !noexec("true")
        .output()
        .is_ok_and(|ended| ended.status.success())
    {
        return say_skipped("the check of a noexec folder needs to mount one");
    }
    let (code, shown) = ended(&mut noexec(&format!(
        "{:?} grade class --out out",
        env!("CARGO_BIN_EXE_grader")
    )));
    assert!(
        code == 2 && shown.contains("set TMPDIR") && !shown.contains("sandbox"),
        "{shown}"
    );
}
