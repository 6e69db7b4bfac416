//! Tests the sandbox. Each of its protections is tried only on files, listeners and processes that
//! the test itself makes.

use crate::{Desk, assert_has, ended, right};
use common::Step;
use engine::{Compiler, Course, Source, Unconfined};
use grader::sandbox::how_to_confine_files;
use specimens::edited;
use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// A puzzle whose `get_moves` evaluates each of the `attempts`, which are Rust expressions of type
/// `bool`. It panics with a digit for each: `worked:10` means that only the first one worked.
fn attempting(attempts: &[String]) -> String {
    let system = "unsafe extern \"C\" { safe fn kill(p: i32, s: i32) -> i32; safe fn getppid() -> i32; \
                  safe fn signal(s: i32, how: usize) -> usize; fn malloc(size: usize) -> usize; }";
    let digits = format!(
        "[{}].map(|worked| u8::from(worked).to_string()).concat()",
        attempts.join(", ")
    );
    edited(&format!(
        "end: {system}\nget_moves: panic!(\"worked:{{}}\", {digits})"
    ))
}

/// A test folder with a file named `secret`. Every user may read and write both, so that only the
/// sandbox can keep a student's code out.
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
        format!("{{ signal({}, {}); std::fs::File::create(\"large\").and_then(|f| f.set_len(1 << 29).and(f.set_len(0))).is_ok() }}", libc::SIGXFSZ, libc::SIG_IGN),
    ];
    let text = attempting(&attempts);
    let all = |digit: &str| format!("worked:{}", digit.repeat(attempts.len()));

    // First check that every attempt works without the sandbox. Otherwise a misspelt attempt would
    // look as if the sandbox had blocked it.
    let (source, compiler) = (Source::new("lib.rs", &text), Compiler::find().unwrap());
    let unconfined = engine::judge(&source, &compiler, &Unconfined, &Course::default()).unwrap();
    let failed_step = unconfined.report.verdicts[Step::GetMoves].failed_step();
    assert_has(&failed_step.unwrap().failure.to_string(), &[&all("1")]);
    fs::remove_file(&new).unwrap();

    desk.put("class/a.rs", text);
    desk.grade("class", &[]);
    assert_has(&desk.text("out/feedback/a.txt"), &[&all("0")]);
    assert!(!new.exists());
}

#[test]
#[ignore = "slow"]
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
#[ignore = "slow"]
fn runaways_cost_only_their_own_step_and_leave_nothing_behind() {
    let desk = open_desk();
    let runaways = [
        ("loop { println!(\"more and more\"); }", "round and round"),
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

/// Makes these system `calls` fail for the command, as they would on a kernel that lacks them.
fn without<'a>(command: &'a mut Command, calls: &[libc::c_long]) -> &'a mut Command {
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

#[test]
fn linux_without_landlock_is_told_which_kernel_or_container_to_use() {
    let desk = open_desk();
    let mut grader = desk.grader(&["grade", "class", "--out", "out"]);
    let (code, shown) = ended(without(&mut grader, &[libc::SYS_landlock_create_ruleset]));
    assert_eq!(code, 2, "{shown}");
    assert_has(
        &shown,
        &[
            "5.13 or later",
            "Landlock switched on",
            "container",
            "--no-sandbox",
        ],
    );
    assert!(
        !shown.contains("on Linux") && !shown.contains("WSL2"),
        "{shown}"
    );
}

#[test]
fn windows_and_macos_are_pointed_to_wsl2_or_docker() {
    for system in ["windows", "macos"] {
        assert_has(
            how_to_confine_files(system),
            &["WSL2", "Docker", "docs/containment.md"],
        );
    }
}

/// These tests need root, so they are ignored by default. `.ci/run` runs them where it can.
mod as_root {
    use super::{open_desk, without};
    use crate::shipping::autograded;
    use crate::{Desk, assert_has, ended};
    use std::process::Command;

    /// Runs the shell command `preparation` and then grades the class. Both run in a mount
    /// namespace of their own, so no other process sees their mounts.
    fn grade_after(desk: &Desk, preparation: &str) -> (i32, String) {
        let grader = env!("CARGO_BIN_EXE_grader");
        let script = format!("{preparation} && {grader:?} grade class --out out");
        let mut shell = Command::new("unshare");
        shell.args(["--mount", "sh", "-c", &script]);
        // Cargo sets `LD_LIBRARY_PATH`, which would make the mounted compiler load its libraries
        // from its real folder.
        shell.env_remove("LD_LIBRARY_PATH");
        ended(shell.current_dir(desk.path("")))
    }

    #[test]
    #[ignore = "needs root"]
    fn on_gradescope_students_code_is_never_root_even_without_landlock() {
        let desk = Desk::with(&[]);
        // The program learns which user it runs as from the owner of a file that it creates.
        let owner = "std::os::unix::fs::MetadataExt::uid(&std::fs::File::create(\"mine\").unwrap().metadata().unwrap())";
        // The program must not be able to remove its own executable. It could otherwise put a
        // symlink there, which root would follow.
        let swap = "std::fs::remove_file(std::env::args().next().unwrap()).is_ok()";
        let body = format!("get_moves: assert_ne!({owner}, 0); assert!(!({swap})); self.moves");
        desk.put("submission/lib.rs", specimens::edited(&body));
        let calls = [libc::SYS_landlock_create_ruleset, libc::SYS_seccomp];
        let results = autograded(&desk, |grader| _ = without(grader, &calls));
        assert_eq!(results["score"], 100.0);
    }

    #[test]
    #[ignore = "needs root, and mounts"]
    fn with_mounts_the_compiler_is_nobody_even_under_a_strict_umask_or_else_that_is_said() {
        let desk = open_desk();
        let rustc = engine::find_rustc().unwrap();
        let toolchain = rustc.ancestors().nth(2).unwrap();
        desk.put("home/rust/", "");
        for (mode, is_said) in [(755, false), (700, true)] {
            let (code, shown) = grade_after(
                &desk,
                &format!(
                    "chmod {mode} home && mount --bind {toolchain:?} home/rust && umask 077 && \
                 export RUSTC=$PWD/home/rust/bin/rustc"
                ),
            );
            assert_eq!(
                (code, desk.table("score")),
                (0, vec!["100".into()]),
                "{shown}"
            );
            assert_eq!(shown.contains("Missing guard"), is_said, "{shown}");
            assert_eq!(shown.contains("the compiler, which runs as root"), is_said);
        }
    }

    #[test]
    #[ignore = "needs root, and mounts"]
    fn with_mounts_a_temporary_folder_that_runs_nothing_is_not_blamed_on_the_sandbox() {
        let desk = open_desk();
        desk.put("temporary/", "");
        let noexec = "mount -t tmpfs -o noexec none temporary && export TMPDIR=$PWD/temporary";
        let (code, shown) = grade_after(&desk, noexec);
        assert_has(&shown, &["set TMPDIR"]);
        assert!(code == 2 && !shown.contains("sandbox"), "{shown}");
    }
}
