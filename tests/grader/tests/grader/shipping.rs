use crate::{Desk, assert_has, contents, ended, flawed};
use common::Step;
use engine::{Course, Source};
use serde_json::Value;
use std::fs;
use std::process::Command;

/// A copy of the kit with this starter, so that the real starter's state does not matter.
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

fn in_kit(desk: &Desk, arguments: &[&str]) -> (i32, String) {
    ended(
        desk.grader(arguments)
            .env("CARGO_MANIFEST_DIR", desk.path("kit/tests/grader")),
    )
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn the_handout_holds_what_students_need_and_no_answers() {
    let desk = kit_with(&specimens::untouched());
    desk.put("kit/starter/src/solved.rs", specimens::solution());
    let (code, shown) = in_kit(
        &desk,
        &["handout", "out", "--points", "1,2,3,4,5,6,7,8,9.5"],
    );
    assert_eq!(code, 0, "{shown}");
    let files = contents(&desk.path("out"));
    for name in [
        ".cargo/config.toml",
        ".gitignore",
        ".github/workflows/coach.yml",
        "Cargo.lock",
        "docs/assignment.md",
    ] {
        assert!(files.contains_key(name), "{name}");
    }
    assert_has(
        &desk.text("out/README.md"),
        &["| 9 | `display` | 9.5 |", "| Total | 45.5 |"],
    );

    // `self.moves` alone is too short to give anything away, and is in any code that reads it.
    let mut solutions = specimens::right_solutions();
    solutions.push(("the solution".into(), specimens::solution()));
    let bodies = solutions
        .iter()
        .flat_map(|(_, text)| Step::ALL.map(|step| &text[specimens::body_range(text, step)]));
    let secrets: Vec<String> = bodies
        .flat_map(str::lines)
        .map(squeezed)
        .filter(|line| line.len() > 24)
        .collect();
    assert!(secrets.len() > 100);
    for (name, bytes) in &files {
        assert!(
            !["solution", "grader", "specimens", "reference"]
                .iter()
                .any(|word| name.contains(word)),
            "{name}"
        );
        let text = squeezed(str::from_utf8(bytes).unwrap());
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
    let course = "title = 'Lab <8>'\ndue = 'Friday'\ngiven = ['new', 'reset', 'get_tile', 'display']\nlate_penalty = 2.5";
    desk.put("kit/tests/course.toml", course);
    assert_eq!(in_kit(&desk, &["handout", "handout"]).0, 0);
    assert_has(
        &desk.text("handout/README.md"),
        &[
            "# Lab &lt;8>",
            "**Due:** Friday",
            "| 6 | `new` | 0 (given) |",
            "| Total | 80 |",
            "Late work loses 2.5",
        ],
    );
    let carried = Course::parse(&desk.text("handout/tests/course.toml")).unwrap();
    let chosen = Course::parse(course).unwrap();
    assert_eq!(
        (carried.points(), carried.title, carried.given),
        (chosen.points(), chosen.title, chosen.given)
    );

    let starter = desk.text("handout/starter/src/lib.rs");
    let solution = Source::new("solution", &specimens::solution());
    desk.put("class/a.rs", &starter);
    desk.put(
        "class/b.rs",
        Source::new("starter", &starter).with_given(&solution, &Step::ALL[..5]),
    );
    desk.grade("class", &["--course", "handout/tests/course.toml"]);
    assert_eq!(desk.table("score|max_score"), ["0|80", "80|80"]);
    assert_has(&desk.rows()[0]["note"], &["untouched"]);
    assert_has(
        &desk.text("out/feedback/b.txt"),
        &["Lab <8>: feedback", "All nine steps pass"],
    );
}

#[test]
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
    for starter in [
        specimens::written_up_to(1),
        specimens::written_up_to(0),
        half_done,
    ] {
        let desk = kit_with(&starter);
        let (code, shown) = in_kit(&desk, &["handout", "out"]);
        assert_eq!((code, desk.path("out").exists()), (2, false));
        assert_has(&shown, &["has been filled in"]);
    }
    let desk = kit_with(&blank);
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
    assert_has(&desk.text("source/run_autograder"), &["1,1,1,1,1,1,1,1,2"]);
    assert_has(&desk.text("source/unfinished.json"), &["The grader failed"]);
    assert!(!desk.path("source/solution").exists());
}

fn autograded(desk: &Desk, prepare: impl FnOnce(&mut Command)) -> Value {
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
        &["0.0 ", "mismatched types"],
    );

    desk.put("submission/lib.rs", flawed());
    let results = autograded(&desk, |_| ());
    let reset = &results["tests"][6];
    assert_eq!(
        (&results["score"], &reset["number"], &reset["status"]),
        (&95.0.into(), &"7".into(), &"failed".into())
    );
    assert_has(reset["output"].as_str().unwrap(), &["the count not reset"]);
    let broken = autograded(&desk, |grader| _ = grader.env("RUSTC", "absent"));
    assert_has(&overall(broken), &["The grader failed"]);
}

#[cfg(target_os = "linux")]
#[test]
fn on_gradescope_students_code_is_never_root_even_without_landlock() {
    if crate::containment::is_skipped_without_root("Gradescope's change of user") {
        return;
    }
    let desk = Desk::with(&[]);
    // A new file's owner is whoever the program runs as.
    let owner = "std::os::unix::fs::MetadataExt::uid(&std::fs::File::create(\"mine\").unwrap().metadata().unwrap())";
    // Were it able to swap its own program for a link, root would follow that link next.
    let swap = "std::fs::remove_file(\"../build/puzzle\").is_ok()";
    let body = format!("get_moves: assert_ne!({owner}, 0); assert!(!({swap})); self.moves");
    desk.put("submission/lib.rs", specimens::edited(&body));
    let calls = [libc::SYS_landlock_create_ruleset, libc::SYS_seccomp];
    let results = autograded(&desk, |grader| {
        _ = crate::containment::without(grader, &calls)
    });
    assert_eq!(results["score"], 100.0);
}
