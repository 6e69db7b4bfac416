//! One slip costs one step, and the coach, the grader and Gradescope agree on it.

use crate::{Desk, Row, assert_has, ended};
use common::Step;
use engine::Source;
use serde_json::Value;
use specimens::{edited, slips};
use std::process::Command;

/// Grades the files under this course file, and gives their rows in the same order.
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

fn lost(row: &Row) -> Vec<Step> {
    Step::ALL
        .into_iter()
        .filter(|step| row[step.name()] == "0")
        .collect()
}

/// Each file must lose its own step, and that step's points, and nothing else.
fn assert_each_loses_its_step(files: Vec<(String, Step, String)>) {
    let (_, rows) = graded(
        files.iter().map(|(_, _, text)| text),
        "broken_file_penalty = 0",
    );
    let mut faults = Vec::new();
    for (row, (title, step, _)) in rows.iter().zip(files) {
        if lost(row) != [step] || row["score"] != (100 - step.usual_points()).to_string() {
            faults.push(format!("{title}: {:?} {}", lost(row), row["note"]));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn feedback(desk: &Desk, number: usize) -> String {
    desk.text(&format!("out/feedback/{number:03}.txt"))
        .replace('\n', " ")
}

#[test]
fn each_planted_mistake_costs_only_its_step_where_the_methods_call_each_other() {
    let entangled = Source::new("entangled", &slips::entangled());
    assert_eq!(graded([&entangled.text], "").1[0]["score"], "100");
    let planted = specimens::planted_mistakes().into_iter().map(|mistake| {
        let text = entangled.with_given(&Source::new("planted", &mistake.text), &[mistake.step]);
        (mistake.title, mistake.step, text)
    });
    assert_each_loses_its_step(planted.collect());
}

#[test]
fn a_file_that_would_spoil_a_game_loses_one_step() {
    let subtle = specimens::subtle::mistakes().into_iter();
    assert_each_loses_its_step(
        subtle
            .map(|mistake| (mistake.title, mistake.step, mistake.text))
            .collect(),
    );
}

#[test]
fn each_slip_costs_its_own_steps_and_no_others() {
    let slips = slips::all();
    let (_, rows) = graded(
        slips.iter().map(|slip| &slip.text),
        "broken_file_penalty = 0",
    );
    let mut faults = Vec::new();
    for (row, slip) in rows.iter().zip(&slips) {
        if (&row["status"], lost(row), &row["score"])
            != (&slip.status, slip.lost.clone(), &row["sound_points"])
        {
            faults.push(format!(
                "{}: {} {:?} {}",
                slip.title,
                row["status"],
                lost(row),
                row["note"]
            ));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_compile_mistake_spares_the_methods_that_it_is_not_in() {
    let mistakes = specimens::compile_mistakes().into_iter();
    let in_a_method =
        mistakes.filter_map(|mistake| Some((mistake.title, mistake.step?, mistake.text)));
    assert_each_loses_its_step(in_a_method.collect());
}

#[test]
fn a_broken_file_scores_as_the_course_says() {
    let texts = [
        edited("empty: oops"),
        edited("swap: get_moves(&self) => get_moves(&mut self)"),
        specimens::with_body(&specimens::written_up_to(0), Step::Empty, "oops"),
    ];
    let columns = "status|score|legal_move|sound_points";
    let (desk, _) = graded(&texts, "");
    assert_eq!(
        desk.table(columns),
        [
            "compile_error|0|0|80",
            "interface_changed|||95",
            "compile_error|0|0|0"
        ]
    );
    let line = texts[0]
        .lines()
        .position(|line| line.contains("oops"))
        .unwrap()
        + 1;
    assert_has(
        &feedback(&desk, 0),
        &[
            "1 empty       broken",
            &format!("lib.rs:{line}"),
            "`legal_move` is right. It fails only because `empty` does.",
        ],
    );
    let (desk, _) = graded(&texts, "broken_file_penalty = 7.5");
    assert_eq!(
        desk.table(columns),
        [
            "compile_error|72.5|20|80",
            "interface_changed|87.5|20|95",
            "compile_error|0|0|0"
        ]
    );
}

#[test]
fn a_near_miss_earns_its_share_and_a_constant_answer_does_not() {
    let (desk, _) = graded(
        [
            "swap: !on_board(row, column) || self.board => self.board",
            "swap: self.empty_column = column as usize; =>",
            "swap: self.moves += 1; =>",
            "empty: todo!()\nlegal_move: self.empty(row - 1, column) || self.empty(row + 1, column) || self.empty(row, column - 1) || self.empty(row, column + 1)",
            "game_won: false",
            "get_moves: 0",
            "swap: || self.empty(row, column + 1) =>",
        ]
        .map(edited),
        "near_miss_percent = 25",
    );
    assert_eq!(
        desk.table("score"),
        ["85", "85", "85", "65", "85", "95", "80"]
    );
    assert_has(&feedback(&desk, 0), &["near miss     5 of 20"]);
}

#[test]
fn a_helper_or_a_circle_behind_several_failures_is_named() {
    let slips = slips::all();
    let text = |title: &str| &slips.iter().find(|slip| slip.title == title).unwrap().text;
    let (desk, rows) = graded(
        [
            text("a wrong helper"),
            text("a circle"),
            text("a callee that is wrong"),
        ],
        "",
    );
    assert_has(
        &rows[0]["note"],
        &["`empty`, `legal_move` and `get_tile` fail", "`on_board`"],
    );
    assert_has(&feedback(&desk, 0), &["each call your `on_board`"]);
    assert_has(&rows[1]["note"], &["`new` and `reset` call each other"]);
    assert_has(&feedback(&desk, 1), &["One of them has to do the work"]);
    assert_eq!(rows[2]["note"], "");
}

#[test]
fn the_coach_the_grader_and_gradescope_give_the_same_mark() {
    let texts = [
        specimens::solution(),
        specimens::written_up_to(3),
        specimens::subtle::mistakes().pop().unwrap().text,
        edited("swap: !on_board(row, column) || self.board => self.board"),
        edited("swap: != ' ' { => != ' '"),
        edited("swap: game_won(&self) => game_won(&mut self)"),
    ];
    let lenient = "points = [1, 2, 3, 4, 5, 6, 7, 8, 9.25]\ngiven = ['new']\nnear_miss_percent = 33\nbroken_file_penalty = 2";
    for course in ["", lenient] {
        let (desk, rows) = graded(&texts, course);
        desk.put("results/", "");
        for (text, row) in texts.iter().zip(rows) {
            desk.put("submission/lib.rs", text);
            let mut coach = Command::new(env!("CARGO"));
            coach.args([
                "run",
                "--quiet",
                "--package",
                "coach",
                "--",
                "mark",
                "--json",
                "--file",
            ]);
            coach
                .arg(desk.path("submission/lib.rs"))
                .arg("--course")
                .arg(desk.path("course.toml"));
            let (code, said) = ended(coach.current_dir(specimens::workspace()));
            let at_home: Value = serde_json::from_str(&said).expect(&said);
            assert_eq!(
                desk.run(&["autograde", ".", "--course", "course.toml"]).0,
                0
            );
            let on_gradescope: Value =
                serde_json::from_str(&desk.text("results/results.json")).unwrap();

            let number = |column: &str| row[column].parse::<f64>().ok();
            for column in ["score", "max_score", "sound_points"] {
                assert_eq!(
                    at_home[column].as_f64(),
                    number(column),
                    "{column} of {row:?}"
                );
            }
            assert_eq!(
                on_gradescope["score"],
                number("score").unwrap_or(0.0),
                "{row:?}"
            );
            assert_eq!(code == 0, *text == specimens::solution());
        }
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
