//! Tests the marks and remarks that files get, and that the coach, the grader and Gradescope agree
//! on a mark.

use crate::{Desk, Row, assert_has, ended};
use serde_json::Value;
use specimens::drafts::{Dice, Draft};
use specimens::{edited, slips};
use std::process::Command;

/// Grades these files with `course` as the text of the course file. Returns the test's temporary
/// folder, and the files' rows of `grades.csv` in the same order.
fn graded(texts: impl IntoIterator<Item = impl AsRef<[u8]>>, course: &str) -> (Desk, Vec<Row>) {
    let desk = Desk::with(&[]);
    let mut count = 0;
    for text in texts {
        desk.put(&format!("class/{count:03}.rs"), text);
        count += 1;
    }
    desk.put("course.toml", course);
    desk.grade("class", &["--course", "course.toml"]);
    let rows = desk.rows();
    assert_eq!(rows.len(), count);
    (desk, rows)
}

fn feedback(desk: &Desk, number: usize) -> String {
    desk.text(&format!("out/feedback/{number:03}.txt"))
        .replace('\n', " ")
}

#[test]
fn a_broken_file_keeps_its_status_and_the_points_of_its_passing_steps() {
    let texts = [
        edited("empty: oops"),
        edited("swap: get_moves(&self) => get_moves(&mut self)"),
        edited("get_moves: std::intrinsics::black_box(self.moves)"),
    ];
    let (desk, rows) = graded(&texts, "");
    assert_eq!(
        desk.table("status|score|sound_points"),
        [
            "compile_error|80|80",
            "interface_changed|95|95",
            "compile_error||95"
        ]
    );
    assert_has(&rows[2]["note"], &["no score", engine::RUST_VERSION]);
    assert_has(
        &feedback(&desk, 0),
        &["1 empty       broken", "`legal_move` passes."],
    );
}

#[test]
fn what_may_have_moved_a_mark_is_named_for_a_person() {
    let slips = slips::all();
    let text = |title: &str| &slips.iter().find(|slip| slip.title == title).unwrap().text;
    let constant = edited(
        "swap: row < 3 && column >= 0 => row < SIDE && column >= 0\nend: const SIDE: i32 = 4;",
    );
    let model = include_str!("../../../engine/harness/src/model.rs");
    let pasted = specimens::solution() + &model[model.find("fn picture").unwrap()..];
    let texts = [
        &constant,
        text("a circle"),
        &pasted,
        text("a callee that is wrong"),
    ];
    let (desk, rows) = graded(texts, "");
    let line = constant.lines().count();
    assert_has(
        &rows[0]["note"],
        &[
            "`empty`, `legal_move` and `get_tile` fail",
            &format!("`SIDE`, at line {line}"),
        ],
    );
    assert_has(
        &feedback(&desk, 0),
        &["your `SIDE`", &format!("lib.rs:{line}")],
    );
    assert_has(&rows[1]["note"], &["`new` and `reset` call each other"]);
    assert_has(&feedback(&desk, 1), &["One of them has to do the work"]);
    assert_has(&rows[2]["note"], &["the handout's own model"]);
    assert_eq!((&*rows[2]["score"], &*rows[3]["note"]), ("100", ""));
}

#[test]
#[ignore = "runs Cargo"]
fn the_coach_the_grader_and_gradescope_give_the_same_mark() {
    let seeds: u64 = std::env::var("LAW_SEEDS").map_or(24, |seeds| seeds.parse().unwrap());
    let draft = |seed| {
        let dice = &mut Dice::seeded(seed);
        let mut draft = Draft::right(dice);
        for _ in 0..seed % 4 {
            draft.spoil(dice);
        }
        draft.maybe_damage(dice);
        draft.text()
    };
    let texts: Vec<String> = (0..seeds / 4).map(draft).collect();
    let course = "points = [1, 2, 3, 4, 5, 6, 7, 8, 9.25]\ngiven = ['new']\nnear_miss_percent = 33\nbroken_file_penalty = 2";
    let (desk, rows) = graded(&texts, course);
    desk.put("results/", "");
    for (text, row) in texts.iter().zip(rows) {
        desk.put("submission/lib.rs", text);
        let mut coach = Command::new(env!("CARGO"));
        coach.args("run --quiet --package coach -- mark --json --file".split(' '));
        coach.arg(desk.path("submission/lib.rs"));
        coach.arg("--course").arg(desk.path("course.toml"));
        let (_, said) = ended(coach.current_dir(specimens::workspace()));
        let at_home: Value = serde_json::from_str(&said).expect(&said);
        assert_eq!(
            desk.run(&["autograde", ".", "--course", "course.toml"]).0,
            0
        );
        let on_gradescope: Value =
            serde_json::from_str(&desk.text("results/results.json")).unwrap();

        let number = |column: &str| row[column].parse::<f64>().unwrap();
        for column in ["score", "max_score", "sound_points"] {
            assert_eq!(at_home[column], number(column), "{column} of {row:?}");
        }
        assert_eq!(on_gradescope["score"], number("score"), "{row:?}");
    }
}

#[test]
fn a_bad_course_file_is_refused_by_its_key() {
    let desk = Desk::with(&[("a.rs", b"")]);
    for (course, words) in [
        (
            "title = 'x'\npionts = []",
            "line 2, `pionts`: there is no such key",
        ),
        ("points = [1, 2]", "`points`: there are nine steps"),
        ("given = ['neww']", "`given`: `neww` is not a step"),
        (
            "near_miss_percent = 101",
            "`near_miss_percent`: it takes a number from 0 to 100",
        ),
        (
            "late_penalty = -1",
            "`late_penalty`: \"-1\" is not a number from 0",
        ),
        (
            "broken_file_penalty = '5'",
            "`broken_file_penalty`: it takes a number",
        ),
        ("title = Lab 8", "line 1, `title = Lab 8`"),
    ] {
        desk.put("course.toml", course);
        let (code, shown) =
            desk.run(&["grade", "class", "--out", "out", "--course", "course.toml"]);
        assert_eq!((code, desk.path("out").exists()), (2, false));
        assert_has(&shown, &[words]);
    }
}
