//! Tests the handout and the Gradescope autograder.

use crate::{Desk, assert_has, contents, ended, flawed};
use common::Step;
use engine::{Course, Source, tokens};
use grader::sandbox::budget::Budget;
use grader::sandbox::{Policy, Sandbox};
use serde_json::Value;
use specimens::Extent;
use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

/// A temporary copy of the kit whose starter is `starter`, so that no test depends on what the real
/// starter holds.
fn kit_with(starter: &str) -> Desk {
    let desk = Desk::with(&[]);
    for folder in ["starter", "solution", "tests", "docs"] {
        for (name, bytes) in contents(&specimens::workspace().join(folder)) {
            desk.put(&format!("kit/{folder}/{name}"), bytes);
        }
    }
    for name in ["Cargo.toml", "Cargo.lock", "LICENSE"] {
        desk.put(
            &format!("kit/{name}"),
            fs::read(specimens::workspace().join(name)).unwrap(),
        );
    }
    desk.put("kit/starter/src/lib.rs", starter);
    desk
}

/// Runs the grader on the test's temporary copy of the kit, and returns its exit code and output.
fn in_kit(desk: &Desk, arguments: &[&str]) -> (i32, String) {
    ended(
        desk.grader(arguments)
            .env("CARGO_MANIFEST_DIR", desk.path("kit/tests/tools/grader")),
    )
}

/// Runs a command that must fail and write nothing, and returns what it printed.
#[track_caller]
fn refusal(desk: &Desk, arguments: &[&str]) -> String {
    let (code, shown) = in_kit(desk, arguments);
    let is_written = desk.path("out").exists() || desk.path("out.zip").exists();
    assert_eq!((code, is_written), (2, false), "{shown}");
    shown
}

/// Appends `text` to the file `name` in the test's temporary copy of the kit, and returns the
/// number of the first new line.
fn append(desk: &Desk, name: &str, text: &str) -> usize {
    let old = desk.text(&format!("kit/{name}"));
    desk.put(&format!("kit/{name}"), format!("{old}{text}\n"));
    old.lines().count() + 1
}

fn without_whitespace(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn the_handout_holds_what_students_need_and_no_answers() {
    let desk = kit_with(&specimens::untouched());
    desk.put("kit/starter/src/solved.rs", specimens::solution());
    desk.put("kit/starter/sketch/solved.rs", specimens::solution());
    let (code, shown) = in_kit(
        &desk,
        &["handout", "out", "--points", "1,2,3,4,5,6,7,8,9.5"],
    );
    assert_eq!(code, 0, "{shown}");
    let files = contents(&desk.path("out"));
    for name in [
        ".cargo/config.toml",
        ".gitignore",
        ".vscode/settings.json",
        ".github/workflows/coach.yml",
        "Cargo.lock",
        "docs/assignment.md",
        "docs/rust.md",
        "docs/mouse.svg",
        "starter/sketch/main.rs",
    ] {
        assert!(files.contains_key(name), "{name}");
    }
    assert_has(
        &desk.text("out/README.md"),
        &["| 9 | `display` | 9.5 |", "| Total | 45.5 |"],
    );
    assert_eq!(
        desk.text(&format!("out/{}", engine::MARKING_RUST_FILE)),
        format!("{}\n", engine::RUST_VERSION)
    );

    // No line of any right solution may be in the handout. Short lines such as `self.moves` are
    // allowed, since they give nothing away.
    let mut solutions = specimens::right_solutions();
    solutions.push(("the solution".into(), specimens::solution()));
    let mut secrets = Vec::new();
    for (title, text) in &solutions {
        let outline = Source::new(title, text).outline;
        for method in Step::ALL
            .into_iter()
            .filter_map(|step| outline.method(step))
        {
            let lines = outline.body_of(method).chunk_by(|a, b| a.line == b.line);
            secrets.extend(lines.map(|line| without_whitespace(&tokens::one_line(line))));
        }
    }
    secrets.retain(|line| line.len() > 24);
    assert!(secrets.len() > 100);
    for (name, bytes) in &files {
        assert!(
            ![
                "solution",
                "solved",
                "grader",
                "specimens",
                "reference",
                "instructors"
            ]
            .iter()
            .any(|word| name.contains(word)),
            "{name}"
        );
        let text = without_whitespace(str::from_utf8(bytes).unwrap());
        assert_eq!(
            secrets.iter().find(|line| text.contains(*line)),
            None,
            "{name}"
        );
    }

    let cargo = |arguments: &[&str]| {
        ended(
            Command::new(env!("CARGO"))
                .args(arguments)
                .current_dir(desk.path("out")),
        )
    };
    let (code, tree) = cargo(&["tree", "--workspace", "--locked", "--offline"]);
    assert!(
        code == 0 && tree.contains("proptest") && !tree.contains("clap"),
        "{tree}"
    );
}

#[test]
fn a_five_step_handout_is_untouched_until_those_five_are_written() {
    let desk = kit_with(&specimens::untouched());
    let course = r#"
        title = 'Lab <8>'
        due = 'Friday'
        notice = "Say \"hello\".\nC:\\lab"
        given = ['new', 'reset', 'get_tile', 'display']
        hand_points = 20
        near_miss_percent = 50
        broken_file_penalty = 7
        late_penalty = 2.5
        late_percent_per_day = 12.5
        deadline = 2026-10-09T23:59:00
    "#;
    desk.put("kit/tests/course.toml", course);
    assert_eq!(in_kit(&desk, &["handout", "handout"]).0, 0);
    assert_has(
        &desk.text("handout/README.md"),
        &[
            "# Lab &lt;8>",
            "**Due:** Friday",
            "| 6 | `new` | 0 (given) |",
            "| By hand | 20 |",
            "| Total | 100 |",
            "50%",
            "loses 7 points",
            "loses 2.5 points",
            "12.5%",
            "2026-10-09 at 23:59",
        ],
    );
    let carried = Course::parse(&desk.text("handout/tests/course.toml")).unwrap();
    let mut chosen = Course::parse(course).unwrap();
    chosen.set_points(chosen.points());
    assert_eq!(carried, chosen);

    let starter = desk.text("handout/starter/src/lib.rs");
    assert_eq!(
        desk.text("handout/tests/tools/coach/src/starter.txt"),
        starter
    );
    let solution = Source::new("solution", &specimens::solution());
    desk.put("class/a.rs", &starter);
    desk.put(
        "class/b.rs",
        Source::new("starter", &starter).with_given(&solution, &Step::ALL[..5]),
    );
    desk.grade("class", &["--course", "handout/tests/course.toml"]);
    assert_eq!(desk.table("sound_points"), ["0", "80"]);
    assert_has(&desk.rows()[0]["note"], &["untouched"]);
}

#[test]
#[ignore = "runs Cargo"]
fn the_zip_is_the_same_from_any_checkout_and_holds_the_folder() {
    let (unix, windows) = (
        kit_with(&specimens::untouched()),
        kit_with(&specimens::untouched()),
    );
    for (name, bytes) in contents(&windows.path("kit")) {
        windows.put(
            &format!("kit/{name}"),
            common::text::decode(&bytes).replace('\n', "\r\n"),
        );
    }
    for (desk, out) in [(&unix, "out.zip"), (&windows, "out.zip"), (&unix, "out")] {
        assert_eq!(in_kit(desk, &["handout", out]).0, 0);
    }
    assert!(fs::read(unix.path("out.zip")).unwrap() == fs::read(windows.path("out.zip")).unwrap());
    let mut zip = zip::ZipArchive::new(fs::File::open(unix.path("out.zip")).unwrap()).unwrap();
    zip.extract(unix.path("unpacked")).unwrap();
    assert!(contents(&unix.path("unpacked/eight-puzzle")) == contents(&unix.path("out")));
}

#[test]
fn a_filled_starter_or_a_used_place_is_refused() {
    let blank = specimens::untouched();
    let half_done = specimens::with_body(
        &blank,
        Step::GetMoves,
        "if self.moves > 0 { return self.moves; } todo!()",
    );
    let desk = kit_with(&blank);
    for starter in [half_done, blank.clone() + "fn helper() {}"] {
        desk.put("kit/starter/src/lib.rs", starter);
        assert_has(
            &refusal(&desk, &["handout", "out"]),
            &["has been filled in"],
        );
    }
    // Removing the solution skips the slow check that it passes its tests.
    fs::remove_file(desk.path("kit/solution/src/lib.rs")).unwrap();
    desk.put("kit/starter/src/lib.rs", blank);
    desk.put("used/.hidden", "mine");
    desk.put("used.zip", "mine");
    for arguments in [
        ["handout", "used"],
        ["handout", "used.zip"],
        ["gradescope", "used.zip"],
    ] {
        assert_has(&in_kit(&desk, &arguments).1, &["holds something already"]);
    }
    assert_eq!(
        (contents(&desk.path("used")).len(), desk.text("used.zip")),
        (1, "mine".into())
    );
}

#[test]
fn nothing_is_written_while_the_solution_fails_its_tests() {
    let desk = kit_with(&specimens::untouched());
    desk.put("kit/solution/src/lib.rs", flawed());
    // `reset` is the step that fails. The course hands it out already written, so it is worth
    // nothing, and yet the commands must refuse.
    desk.put("kit/tests/course.toml", "given = ['reset']");
    desk.put("class/a.rs", "");
    let grade = ["grade", "class", "--out", "out"];
    for arguments in [&["handout", "out"][..], &["gradescope", "out.zip"], &grade] {
        assert_has(
            &refusal(&desk, arguments),
            &["`reset` (step 7)", "Call: reset(["],
        );
    }
    desk.put(
        "kit/solution/src/lib.rs",
        specimens::edited("get_moves: true"),
    );
    assert_has(
        &refusal(&desk, &["gradescope", "out.zip"]),
        &["`get_moves` (step 5)", "mismatched types"],
    );
}

#[test]
fn nothing_is_written_while_what_is_shipped_does_not_compile() {
    for (name, arguments) in [
        ("tests/tools/coach/src/hints.rs", ["handout", "out"]),
        ("tests/tools/grader/src/grade.rs", ["gradescope", "out.zip"]),
    ] {
        let desk = kit_with(&specimens::untouched());
        let line = append(&desk, name, "const TYPO: &str = 8;");
        assert_has(&refusal(&desk, &arguments), &[&format!(".rs:{line}:")]);
    }
}

fn an_answer_in_any_shipped_file_is_refused_by_its_line(extent: Extent) {
    let solution = specimens::solution();
    let body = |step| solution[specimens::body_range(&solution, step)].trim();
    let each_line = |step, pattern: &str| -> String {
        let lines = body(step).lines();
        lines.map(|line| pattern.replace("LINE", line)).collect()
    };
    let each_word = |step| body(step).split_whitespace().collect::<Vec<_>>();
    let on_board = "/// row>=0 && row<3\n///     && column>=0 && column<3";
    for (name, leak, function) in extent.pick([
        (
            "starter/src/lib.rs",
            each_line(Step::LegalMove, "// LINE\n"),
            "`legal_move`",
        ),
        (
            "starter/src/lib.rs",
            format!("/* {} */", each_word(Step::Empty).join(" ")),
            "`empty`",
        ),
        (
            "starter/sketch/main.rs",
            format!("//! {}", each_word(Step::GetTile).join("\n//! ")),
            "`get_tile`",
        ),
        ("tests/steps/helpers.rs", on_board.into(), "`on_board`"),
        (
            "docs/rust.md",
            each_line(Step::AddAMove, "> LINE // and then\n"),
            "`add_a_move`",
        ),
        (
            "docs/playing.md",
            format!("Try `{}`", body(Step::Reset)),
            "`reset`",
        ),
    ]) {
        let desk = kit_with(&specimens::untouched());
        let line = append(&desk, name, &leak);
        assert_has(
            &refusal(&desk, &["handout", "out"]),
            &[&format!("{name}:{line} "), function],
        );
    }

    let desk = kit_with(&specimens::untouched());
    desk.put("kit/tests/course.toml", "given = ['get_tile']");
    let no_secrets = [body(Step::GetMoves), body(Step::GetTile), on_board];
    append(&desk, "docs/rust.md", &no_secrets.join("\n"));
    let (code, shown) = in_kit(&desk, &["handout", "out"]);
    assert_eq!(code, 0, "{shown}");
}
specimens::sweep!(an_answer_in_any_shipped_file_is_refused_by_its_line);

#[test]
fn what_the_pages_link_to_is_shipped() {
    let desk = kit_with(&specimens::untouched());
    let picture = b"\x89PNG\r\n\x1a\n\0\xff";
    let links = "\n[More](<week 8/more.md#top>), [tests](../tests/steps/), [web](https://example.com/a.md), \
                 <lab@example.com>, [here](#top) and `[code](absent.md)`";
    append(&desk, "docs/assignment.md", links);
    let more = "![One][one] <img width=9 src='../two.png'> [Back](../assignment.md)\n\n[one]: caf%C3%A9.png?raw=true";
    desk.put("kit/docs/week 8/more.md", more);
    desk.put(
        "kit/tests/course.toml",
        "notice = 'Read [this](docs/rules.pdf).'",
    );
    let pictures = ["docs/week 8/café.png", "docs/two.png", "docs/rules.pdf"];
    for name in pictures {
        desk.put(&format!("kit/{name}"), picture);
    }
    let (code, shown) = in_kit(&desk, &["handout", "out"]);
    assert_eq!(code, 0, "{shown}");
    for name in pictures {
        assert_eq!(fs::read(desk.path("out").join(name)).unwrap(), picture);
    }
}

#[test]
fn a_file_that_no_build_reads_is_not_shipped() {
    let desk = kit_with(&specimens::untouched());
    let strays = [
        "tests/steps/answer.txt",
        "tests/steps/answer.rs",
        "tests/driver/src/notes.txt",
    ];
    for name in strays {
        desk.put(&format!("kit/{name}"), "A colleague's answer");
    }
    let (code, shown) = in_kit(&desk, &["handout", "out"]);
    assert_eq!(code, 0, "{shown}");
    for name in strays {
        assert!(!desk.path("out").join(name).exists(), "{name}");
    }
}

#[test]
fn a_link_that_students_could_not_follow_is_named() {
    let desk = kit_with(&specimens::untouched());
    desk.put("marks.csv", "");
    for link in [
        "absent.png",
        "../solution/src/lib.rs",
        "../../marks.csv",
        "C:/pictures/a.png",
    ] {
        desk.put("kit/docs/playing.md", format!("![A picture]({link})"));
        assert_has(
            &refusal(&desk, &["handout", "out"]),
            &["docs/playing.md", link],
        );
    }
}

#[test]
fn the_gradescope_package_has_its_scripts_at_the_root() {
    let desk = Desk::with(&[]);
    assert_eq!(
        desk.run(&["gradescope", "out.zip", "--points", "1,1,1,1,1,1,1,1,2"])
            .0,
        0
    );
    let mut zip = zip::ZipArchive::new(fs::File::open(desk.path("out.zip")).unwrap()).unwrap();
    zip.extract(desk.path("source")).unwrap();
    for script in ["setup.sh", "run_autograder"] {
        assert_eq!(
            zip.by_name(script).unwrap().unix_mode().unwrap() & 0o777,
            0o755
        );
        assert!(desk.text(&format!("source/{script}")).starts_with("#!/"));
    }
    let carried = Course::parse(&desk.text("source/tests/course.toml")).unwrap();
    assert_eq!(carried.points().to_string(), "1,1,1,1,1,1,1,1,2");
    if !engine::RUST_VERSION.contains('-') {
        assert_has(&desk.text("source/setup.sh"), &[engine::RUST_VERSION]);
    }
    assert_is_no_mark(
        &serde_json::from_str(&desk.text("source/unfinished.json")).unwrap(),
        0.0,
    );
    assert!(!desk.path("source/solution").exists());
}

/// Runs the autograder on the test's `submission` folder, and returns its `results.json`. `prepare`
/// may change the command first.
pub fn autograded(desk: &Desk, prepare: impl FnOnce(&mut Command)) -> Value {
    desk.put("results/", "");
    let mut grader = desk.grader(&["autograde", "."]);
    prepare(&mut grader);
    assert_eq!(ended(&mut grader).0, 0);
    let results: Value = serde_json::from_str(&desk.text("results/results.json")).unwrap();
    assert_eq!(
        (
            &results["output_format"],
            results["tests"].as_array().unwrap().len()
        ),
        (&"text".into(), 9)
    );
    results
}

#[test]
fn gradescope_always_gets_results() {
    let desk = Desk::with(&[]);
    let overall = |results: Value| format!("{} {}", results["score"], results["output"]);
    desk.put("submission/", "");
    assert_has(
        &overall(autograded(&desk, |_| ())),
        &["0.0 ", "No file to grade"],
    );
    desk.put("submission/lib.rs", specimens::edited("get_moves: true"));
    assert_has(
        &overall(autograded(&desk, |_| ())),
        &["95.0 ", "mismatched types"],
    );

    desk.put("submission/lib.rs", flawed());
    let results = autograded(&desk, |_| ());
    let reset = &results["tests"][6];
    assert_eq!(
        (&results["score"], &reset["number"], &reset["status"]),
        (&95.0.into(), &"7".into(), &"failed".into())
    );
    assert_has(
        reset["output"].as_str().unwrap(),
        &["moves = 0   moves = 12"],
    );
    let broken = autograded(&desk, |grader| _ = grader.env("RUSTC", "absent"));
    assert_is_no_mark(&broken, 0.0);
}

#[track_caller]
fn assert_is_no_mark(results: &Value, known_points: f64) {
    let output = results["output"].as_str().unwrap();
    assert!(output.starts_with("This is not a mark."), "{output}");
    assert_eq!(results["score"], known_points);
}

#[test]
fn gradescope_gives_no_mark_where_only_a_person_can() {
    let desk = Desk::with(&[]);
    let needs_a_later_rust = specimens::edited("get_moves: std::intrinsics::black_box(self.moves)");
    desk.put("submission/one.rs", needs_a_later_rust);
    let unsure = autograded(&desk, |_| ());
    assert_is_no_mark(&unsure, 95.0);
    assert_has(
        unsure["output"].as_str().unwrap(),
        &[engine::RUST_VERSION, "worth 95"],
    );
    assert_eq!(unsure["extra_data"]["sound_points"], 95.0);

    desk.put("submission/two.rs", flawed());
    assert_is_no_mark(&autograded(&desk, |_| ()), 0.0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_outgrows_gradescopes_memory_ends_with_no_mark() {
    let desk = Desk::with(&[]);
    // This constant makes the compiler use the memory. A running program would hit its own memory
    // limit before the limit on the whole run.
    let edits = "end: const _: u8 = { let big = [1; 1000 << 20]; big[0] };";
    desk.put("submission/lib.rs", specimens::edited(edits));
    let results = autograded(&desk, |_| ());
    assert_is_no_mark(&results, 0.0);
    assert_has(results["output"].as_str().unwrap(), &["600 MB"]);
}

#[test]
fn a_check_is_abandoned_once_its_time_is_spent() {
    let mut sandbox = Sandbox::new(Policy::FilesOpen).unwrap();
    sandbox.budget = Some(Budget {
        started: Instant::now(),
        time: Duration::ZERO,
        megabytes: u64::MAX,
    });
    let stuck = Source::new("lib.rs", &specimens::edited("get_moves: loop {}"));
    let judged = engine::judge(&stuck, &sandbox.compiler, &sandbox, &Course::default());
    assert_has(&judged.err().unwrap().to_string(), &["minutes"]);
}
