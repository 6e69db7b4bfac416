//! Tests grading again into a folder that already holds results.

use crate::holding::code_in;
use crate::upload::{GRADEBOOK, marks};
use crate::{Desk, assert_has, contents, flawed, right};
use grader::results::folder::ResultsFolder;
use serde_json::json;
use std::fs;
use std::process::Stdio;

#[test]
fn the_last_run_is_kept_whole_whenever_a_score_or_a_file_changes_or_goes() {
    let desk = Desk::with(&[("a.rs", &right()), ("b.rs", &right())]);
    desk.put("roster.csv", "name,id\nA,1\nB,2\n");
    desk.mark("class");
    desk.mark("class --roster roster.csv");
    assert!(
        !desk.path("out/earlier-1").exists(),
        "gaining an id changes nothing"
    );

    let first = contents(&desk.path("out"));
    desk.put("class/a.rs", flawed());
    assert_has(
        &desk.mark("class"),
        &[
            "last run\n  A (1): 100 -> 95, for another file\n\n",
            "earlier-1.",
        ],
    );
    let shown = desk.mark("class/a.rs --roster roster.csv");
    assert_has(
        &shown,
        &["b: 100 -> 0, and the graded file has gone", "earlier-2."],
    );
    assert_has(
        &desk.mark("class/a.rs"),
        &["B (2): 0 -> not in this run", "earlier-3."],
    );
    assert!(contents(&desk.path("out/earlier-1")) == first);

    let shown = desk.mark_with("class/a.rs", |_, _| {
        grader::mark::grader_error("no compiler")
    });
    assert_has(
        &shown.unwrap(),
        &["a: 95 -> no score (grader_error)", "earlier-4."],
    );
}

#[test]
fn a_run_that_forgets_a_flag_changes_nothing_unless_it_is_fresh() {
    for flag in [
        "--adjust changes.csv",
        "--course course.toml",
        "--points 1,1,1,1,1,1,1,1,1",
    ] {
        let desk = Desk::with(&[("a.rs", b"")]);
        desk.put("changes.csv", "student,score\na,50");
        desk.put("course.toml", "");
        desk.mark(&format!("class {flag}"));
        let before = contents(&desk.path("out"));
        let name = flag.split(' ').next().unwrap();
        assert_has(
            &desk.refusal("class"),
            &[&format!("had {name}, and"), "--fresh"],
        );
        assert!(before == contents(&desk.path("out")));
        desk.mark("class --fresh");
        desk.mark("class");
    }
}

#[test]
fn a_score_or_file_given_before_new_work_waits_until_its_line_names_that_work() {
    for (line, was_in_the_first_run, score, outdated) in [
        ("60,", true, "60", "score=60"),
        (",mine.rs", true, "95", "file=mine.rs"),
        ("60,", false, "60", "score=60"),
    ] {
        let desk = Desk::with(&[("a_1_801_lib.rs", b"")]);
        desk.put("export.csv", "Student,ID,Section,Lab (9)\nA,1,,\n");
        desk.put("mine.rs", flawed());
        desk.put(
            "changes.csv",
            format!("id,score,file,reason\n1,{line},By hand."),
        );
        let adjusted = format!("{GRADEBOOK} --adjust changes.csv");
        desk.mark(if was_in_the_first_run {
            &adjusted
        } else {
            GRADEBOOK
        });

        desk.put("class/a_1_802_lib-1.rs", right());
        for _ in 0..2 {
            assert_has(&desk.mark(&adjusted), &["the work has changed", outdated]);
            assert_eq!(
                (desk.table("score"), marks(&desk).len()),
                (vec![String::new()], 1)
            );
        }
        let reworded = format!("id,score,file,reason,work\n1,{line},The new one came too late.,");
        desk.put("changes.csv", &reworded);
        let shown = desk.mark(&adjusted);
        assert_eq!(marks(&desk).len(), 1);
        desk.put("changes.csv", reworded + code_in(&shown));
        for _ in 0..2 {
            desk.mark(&adjusted);
            assert_eq!(marks(&desk)[1..], [format!("A,1,,{score}")]);
        }
    }
}

/// Grades with a late penalty of 10, and returns student A's score. `line` is A's adjustment, under
/// the columns `score,add,file,days_late,reason`.
fn score_with(desk: &Desk, line: &str) -> String {
    desk.put("export.csv", "Student,ID,Section,Lab (9)\nA,1,,\nB,2,,\n");
    desk.put("course.toml", "late_penalty = 10");
    desk.put(
        "changes.csv",
        format!("id,score,add,file,days_late,reason\n1,{line}"),
    );
    desk.mark(&format!(
        "{GRADEBOOK} --adjust changes.csv --course course.toml"
    ));
    desk.table("score").remove(0)
}

#[test]
fn an_extension_covers_the_first_work_that_comes_and_waits_for_any_later() {
    let desk = Desk::with(&[("b_2_800_lib.rs", b"")]);
    score_with(&desk, ",,,0,Extension.");
    desk.put("class/a_LATE_1_801_lib.rs", flawed());
    assert_eq!(score_with(&desk, ",,,0,Extension."), "95");
    desk.put("class/a_LATE_1_802_lib-1.rs", right());
    assert_eq!(score_with(&desk, ",,,0,Extension."), "");
    assert_eq!(score_with(&desk, ",,,2,Extension."), "90");
}

#[test]
fn a_new_add_does_not_confirm_a_score_that_waits() {
    let desk = Desk::with(&[("a_1_801_lib.rs", &flawed())]);
    desk.mark("class");
    assert_eq!(score_with(&desk, "60,1,,,"), "61");
    desk.put("class/a_1_802_lib-1.rs", right());
    assert_eq!(score_with(&desk, "60,1,,,"), "");
    assert_eq!(score_with(&desk, "60,2,,,"), "");
    assert_eq!(score_with(&desk, ",1,,,"), "");
    assert_eq!(score_with(&desk, ",2,,,"), "102");
}

#[test]
fn a_file_in_place_of_any_late_work_needs_its_own_lateness() {
    for (name, late_work) in [("lib.rs", flawed()), ("essay.pdf", b"%PDF".into())] {
        let desk = Desk::with(&[(&format!("a_LATE_1_801_{name}"), &late_work)]);
        desk.put("on-time.rs", right());
        assert_eq!(score_with(&desk, ",,on-time.rs,,"), "");
        assert_eq!(score_with(&desk, ",,on-time.rs,0,"), "100");
    }
}

#[test]
fn a_second_grader_on_one_folder_is_refused() {
    let desk = Desk::with(&[("a.rs", b"")]);
    let first = ResultsFolder::open(&desk.path("out"), &desk.path("class")).unwrap();
    assert_has(&desk.refusal("class"), &["Another grader"]);
    drop(first);
    desk.mark("class");
}

#[test]
fn only_the_graders_own_untouched_files_are_replaced() {
    let desk = Desk::with(&[("a.rs", &flawed()), ("b.rs", b"")]);
    desk.mark("class");
    desk.put("out/feedback/mine.txt", "my own file");
    desk.mark("class/a.rs");
    let files = contents(&desk.path("out/feedback"));
    assert_eq!(files.keys().collect::<Vec<_>>(), ["a.txt", "mine.txt"]);

    for name in ["grades.csv", "report.html", "students.html"] {
        desk.put(&format!("out/{name}"), "edited");
        let before = contents(&desk.path("out"));
        assert_has(&desk.refusal("class"), &[&format!("{name} is in the way")]);
        assert!(before == contents(&desk.path("out")));
        fs::remove_file(desk.path("out").join(name)).unwrap();
    }
    assert_has(&desk.mark("class/b.rs"), &["a: 95 -> not in this run"]);
}

/// Grades a class of two, and then edits `out/adjustments.csv` to give one student an `add` of 2
/// and the other a `score` of 7.
fn with_an_edited_sheet() -> Desk {
    let desk = Desk::with(&[("a_1_801_lib.rs", &flawed()), ("=b.rs", b"")]);
    desk.mark("class");
    let sheet = desk.text("out/adjustments.csv");
    let sheet = sheet.replace("1,a,,", "1,a,,2").replace("b,,", "b,7,");
    desk.put("out/adjustments.csv", sheet);
    desk
}

#[test]
fn the_edited_sheet_is_read_whether_or_not_it_is_named() {
    let desk = with_an_edited_sheet();
    let sheet = desk.text("out/adjustments.csv");
    for arguments in ["class", "class --adjust out/adjustments.csv", "class"] {
        desk.mark(arguments);
        assert_eq!(desk.table("score"), ["7", "97"]);
        assert_eq!(desk.text("out/adjustments.csv"), sheet);
        assert_has(
            &desk.text("out/students.html"),
            &["read <a href=\"adjustments.csv"],
        );
    }
    fs::remove_file(desk.path("out/adjustments.csv")).unwrap();
    assert_has(&desk.refusal("class"), &["had an edited adjustments.csv"]);
}

#[test]
fn neither_of_two_files_of_adjustments_is_ever_dropped() {
    let desk = with_an_edited_sheet();
    desk.mark("class");
    let more = desk.text("out/adjustments.csv") + "1,a,,1\n";
    desk.put("mine.csv", "id,add\n1,1");
    assert_has(
        &desk.refusal("class --adjust mine.csv"),
        &["Line 2 of", "mine.csv"],
    );

    desk.put("mine.csv", more);
    desk.mark("class --adjust mine.csv");
    assert_eq!(desk.table("score"), ["7", "98"]);
    let page = desk.text("out/students.html");
    assert!(page.contains("mine.csv") && !page.contains("adjustments.csv"));
    assert_has(&desk.refusal("class"), &["had --adjust"]);
}

/// A temporary folder with a results folder as earlier releases wrote it: `.grader.json` holds only
/// checksums, and `grades` is the text of `grades.csv`.
fn released_folder(grades: &str) -> Desk {
    let desk = Desk::with(&[("a.rs", &flawed())]);
    let files = [("grades.csv", grades.into()), ("sources/a.rs", flawed())];
    let checksums = files.map(|(name, bytes): (_, Vec<u8>)| {
        desk.put(&format!("out/{name}"), &bytes);
        format!("\"{name}\":[{}]", crc32fast::hash(&bytes))
    });
    desk.put(
        "out/.grader.json",
        format!(r#"{{"files":{{{}}},"version":1}}"#, checksums.join(",")),
    );
    desk
}

#[test]
fn a_folder_from_a_release_is_compared_like_any_other() {
    let titles = "\u{FEFF}student,id,late,status,score,max_score,file,note\r\n";
    let desk = released_folder(&format!("{titles}a,,,graded,95,100,a.rs,\r\n"));
    desk.mark("class");
    assert!(!desk.path("out/earlier-1").exists());

    let desk = released_folder("unreadable");
    assert_has(&desk.mark("class"), &["earlier-1"]);

    let desk = released_folder(&format!(
        "{titles}a,,,graded,60,100,a.rs,60 as set by the instructor\r\n"
    ));
    let before = contents(&desk.path("out"));
    assert_has(&desk.refusal("class"), &["had --adjust"]);
    desk.put("changes.csv", "student,score\na,60");
    desk.put("class/a.rs", right());
    assert_has(
        &desk.mark("class --adjust changes.csv"),
        &["a: 60 -> no score (graded), for another file"],
    );
    assert!(contents(&desk.path("out/earlier-1")) == before);
}

#[test]
fn a_folder_with_one_override_a_student_keeps_its_waiting_line_and_its_scores() {
    let desk = Desk::with(&[("a_1_801_lib.rs", &right()), ("b_2_802_lib.rs", &right())]);
    let saved_student = |name, id, score, overriding| {
        let identity = json!({ "name": name, "id": id, "other_names": [], "other_ids": [] });
        let work = crc32fast::hash(&right());
        json!({ "identity": identity, "status": "graded", "score": score, "source": work, "work": work, "overriding": overriding })
    };
    let waiting = json!({ "lines": "60,,None,None,By hand\n", "work": 7 });
    let students = [
        saved_student("A", "1", "", waiting),
        saved_student("B", "2", "95", json!(null)),
    ];
    let run = json!({ "flags": ["--adjust"], "students": students });
    let manifest = json!({ "version": 1, "files": { "upload/marks.csv": [0] }, "run": run });
    desk.put("out/.grader.json", manifest.to_string());
    desk.put("export.csv", "Student,ID,Section,Lab (9)\nA,1,,\nB,2,,95\n");
    desk.put("changes.csv", "id,score,reason\n1,60,By hand");
    let adjusted = format!("{GRADEBOOK} --adjust changes.csv");
    assert_has(
        &desk.mark(&adjusted),
        &["About the old: score=60", "--replace-marks=2"],
    );
    desk.mark(&format!("{adjusted} --replace-marks"));
    assert_eq!(marks(&desk)[1..], ["B,2,,100"]);
}

#[test]
fn a_folder_with_offered_marks_keeps_its_lines_and_replaces_none_of_them() {
    let desk = Desk::with(&[("a_1_801_lib.rs", &right()), ("b_2_802_lib.rs", &right())]);
    let saved_student = |name, id, score, adjusted| {
        let identity = json!({ "name": name, "id": id, "other_names": [], "other_ids": [] });
        json!({ "identity": identity, "status": "graded", "score": score, "source": 7, "work": 7,
            "ties": adjusted, "offered": [score], "has_a_zero_from_before_any_work": true })
    };
    let adjusted = json!([{ "words": "add=-5", "work": 7, "was_seen": true }]);
    let students = [
        saved_student("A", "1", "90", adjusted),
        saved_student("B", "2", "0", json!([])),
    ];
    let run = json!({ "flags": ["--adjust"], "students": students });
    let manifest = json!({ "version": 1, "files": {}, "run": run });
    desk.put("out/.grader.json", manifest.to_string());
    desk.put("export.csv", "Student,ID,Section,Lab (9)\nA,1,,\nB,2,,0\n");
    desk.put("changes.csv", "id,add\n1,-5");
    let shown = desk.mark(&format!("{GRADEBOOK} --adjust changes.csv"));
    assert_has(
        &shown,
        &["About the old: add=-5", "0 -> 100", "--replace-marks=2"],
    );
    assert_eq!(marks(&desk).len(), 1);
}

#[test]
fn a_run_that_was_cut_short_is_not_kept_as_whole_and_its_leavings_are_cleared() {
    let desk = Desk::with(&[("a.rs", &right())]);
    desk.mark("class");
    let mut manifest: serde_json::Value =
        serde_json::from_str(&desk.text("out/.grader.json")).unwrap();
    desk.put("class/a.rs", flawed());
    desk.mark("class");
    // Give each file both its old and its new checksum, as `.grader.json` has them when the second
    // run is killed halfway through replacing the first run's files.
    for (name, checksums) in manifest["files"].as_object_mut().unwrap() {
        let new = crc32fast::hash(&fs::read(desk.path("out").join(name)).unwrap());
        checksums.as_array_mut().unwrap().push(new.into());
    }
    desk.put("out/.grader.json", manifest.to_string());
    desk.put("out/.grader-unfinished/new/grades.csv", "half");
    let ended = desk
        .grader(&["--version"])
        .stdout(Stdio::null())
        .spawn()
        .map(|mut it| (it.wait(), it.id()));
    let left = format!("temporary/eight-puzzle-{}-0/", ended.unwrap().1);
    desk.put(&left, "");

    let mut grader = desk.grader(&["grade", "class", "--out", "out"]);
    let (_, shown) = crate::ended(grader.env("TMPDIR", desk.path("temporary")));
    assert_has(&shown, &["cut short", "whole run is in out", "earlier-1"]);
    assert!(!desk.path("out/earlier-2").exists() && !desk.path("out/.grader-unfinished").exists());
    assert_eq!(desk.path(&left).exists(), !cfg!(unix));
}
