//! Grading again into a folder that has results.

use crate::{Desk, assert_has, contents, flawed, right};

#[test]
fn results_are_kept_whole_before_a_run_drops_students() {
    let desk = Desk::with(&[("a.rs", &flawed()), ("b.rs", &right())]);
    desk.grade("class", &[]);
    let first = contents(&desk.path("out"));
    desk.put("again/a.rs", right());
    assert_has(
        &desk.grade("again", &[]),
        &["earlier-1.\nThis run drops these students, or their work: b."],
    );
    assert_eq!(desk.table("student|score"), ["a|100"]);
    assert!(contents(&desk.path("out/earlier-1")) == first);

    desk.put("c.rs", "");
    assert_has(&desk.grade("c.rs", &[]), &["earlier-2"]);
    assert!(contents(&desk.path("out/earlier-1")) == first);
}

#[test]
fn a_student_whose_row_stays_but_whose_work_goes_is_dropped() {
    let desk = Desk::with(&[("a.rs", &right()), ("b.rs", b"")]);
    desk.put("roster.csv", "name,id\na,1\nb,2\n");
    desk.grade("class", &[]);
    desk.grade("class", &["--roster", "roster.csv"]);
    assert!(
        !desk.path("out/earlier-1").exists(),
        "gaining an id drops nobody"
    );
    desk.grade("class/b.rs", &["--roster", "roster.csv"]);
    assert_eq!(
        desk.text("out/earlier-1/sources/a-1.rs"),
        specimens::solution()
    );
}

#[test]
fn results_are_kept_even_if_their_table_was_moved_away() {
    let desk = Desk::with(&[("a.rs", b""), ("b.rs", b"")]);
    desk.grade("class", &[]);
    std::fs::remove_file(desk.path("out/grades.csv")).unwrap();
    desk.grade("class/a.rs", &[]);
    assert!(desk.path("out/earlier-1/feedback/b.txt").exists());
}

#[test]
fn a_folder_from_the_first_release_is_taken_over() {
    let desk = Desk::with(&[("a.rs", b"")]);
    let grades =
        "\u{FEFF}student,id,late,status,score,max_score,file,note\r\nb,,,graded,95,100,b.rs,\r\n";
    let checksum = crc32fast::hash(grades.as_bytes());
    desk.put("out/grades.csv", grades);
    desk.put(
        "out/.grader.json",
        format!(r#"{{"files":{{"grades.csv":[{checksum}]}},"version":1}}"#),
    );
    desk.grade("class", &[]);
    assert_eq!(desk.table("student"), ["a"]);
    assert_eq!(desk.text("out/earlier-1/grades.csv"), grades);
}
