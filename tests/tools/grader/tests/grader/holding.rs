//! Tests which marks are held back from the upload, and what releases them in a later run.

use crate::upload::{GRADEBOOK, feedback, marks};
use crate::{Desk, assert_has, flawed, right};

/// Finds the first checksum of a student's work, such as `w1a2b3c4d`, in the grader's output.
pub fn code_in(shown: &str) -> &str {
    let code = regex_lite::Regex::new(r"w[0-9a-f]{8}").unwrap().find(shown);
    code.expect(shown).as_str()
}

/// Writes `export.csv`, a Canvas gradebook in which students A and B have these marks.
pub fn export(desk: &Desk, [a, b]: [&str; 2]) {
    desk.put(
        "export.csv",
        format!("Student,ID,Section,Lab (9)\nA,1,,{a}\nB,2,,{b}\n"),
    );
}

/// Grades students A and B, and returns the lines of marks in the upload. `cells` are their marks
/// on the course site, and `changes` are lines of adjustments under `id,score,add,same_as,work`.
pub fn sent(desk: &Desk, cells: [&str; 2], changes: &str, flags: &str) -> Vec<String> {
    export(desk, cells);
    desk.put(
        "changes.csv",
        format!("id,score,add,same_as,work\n{changes}"),
    );
    desk.mark(&format!("{GRADEBOOK} --adjust changes.csv{flags}"));
    marks(desk).split_off(1)
}

#[test]
fn an_add_alone_is_no_mark_for_someone_with_nothing_to_grade() {
    for files in [&[][..], &[("b_2_802_essay.pdf", &b"%PDF"[..])]] {
        let desk = Desk::with(files);
        desk.put("class/a_1_801_lib.rs", flawed());
        for (changes, score) in [("1,,5\n2,,0", "0"), ("1,,5\n2,,5", "")] {
            assert_eq!(
                sent(&desk, ["", ""], changes, " --replace-marks"),
                ["A,1,,100"]
            );
            assert_eq!(desk.table("score")[1], score);
        }
    }
}

#[test]
fn points_by_hand_are_about_the_work_that_the_blank_sheet_names() {
    let desk = Desk::with(&[("a_1_801_lib.rs", &flawed())]);
    sent(&desk, ["", ""], "", "");
    let line = format!("1,,0,,{}", code_in(&desk.text("out/adjustments.csv")));
    assert_eq!(sent(&desk, ["", ""], &line, ""), ["A,1,,95"]);

    let later = Desk::with(&[("a_1_802_lib.rs", &right())]);
    assert!(sent(&later, ["", ""], &line, "").is_empty());
    assert_eq!(later.table("score")[0], "");
}

#[test]
fn an_add_that_waits_is_named_with_its_sign() {
    let desk = Desk::with(&[("a_1_801_lib.rs", &right())]);
    sent(&desk, ["", ""], "1,,5,,w00000007\n1,,-2.5,,w00000007", "");
    assert_has(&desk.table("note")[0], &["add=5, add=-2.5"]);
}

#[test]
fn a_score_below_what_the_file_earns_waits_in_a_new_folder_until_it_names_the_work() {
    for low in [0, 50] {
        let desk = Desk::with(&[("a_1_801_lib.rs", &flawed()), ("b_2_802_lib.rs", &right())]);
        let changes = format!("1,95\n2,{low}");
        for _ in 0..2 {
            assert_eq!(sent(&desk, ["", ""], &changes, ""), ["A,1,,95"]);
            assert_eq!(desk.table("score"), ["95", ""]);
        }
        let confirmed = format!("{changes},,,{}", code_in(&desk.text("out/grades.csv")));
        assert_eq!(
            sent(&desk, ["95", ""], &confirmed, ""),
            [format!("B,2,,{low}")]
        );
    }
}

#[test]
fn a_low_score_that_is_given_after_the_work_was_graded_is_sent() {
    let desk = Desk::with(&[("b_2_802_lib.rs", &right())]);
    sent(&desk, ["", ""], "", "");
    assert_eq!(sent(&desk, ["", ""], "2,50", ""), ["B,2,,50"]);
}

#[test]
fn a_team_is_sent_one_mark_or_none() {
    let desk = Desk::with(&[("kites_1_801_lib.rs", &flawed())]);
    assert_eq!(sent(&desk, ["", ""], "2,0", ""), ["A,1,,95"]);
    assert!(sent(&desk, ["", ""], "2,0,,1", "").is_empty());
    assert!(sent(&desk, ["", ""], "1,,2\n2,,,1,none", "").is_empty());
    assert_eq!(
        sent(&desk, ["", ""], "1,,2\n2,,2,1,none", ""),
        ["A,1,,97", "B,2,,97"]
    );
}

#[test]
fn a_team_with_an_extension_is_sent_its_feedback() {
    let desk = Desk::with(&[("kites_LATE_1_801_lib.rs", &flawed())]);
    desk.put("export.csv", "Student,ID,Section,Lab (9)\nA,1,,\nB,2,,\n");
    desk.put("changes.csv", "id,late,same_as\n1,false,\n2,false,1");
    desk.mark(&format!("{GRADEBOOK} --adjust changes.csv"));
    assert_eq!(feedback(&desk).len(), 1);
}

#[test]
fn whoever_gets_no_mark_is_told_of_none() {
    let desk = Desk::with(&[("a_1_801_lib.rs", &right()), ("b_2_802_essay.pdf", b"%PDF")]);
    assert_eq!(sent(&desk, ["", ""], "", ""), ["A,1,,100"]);
    assert_eq!(feedback(&desk).len(), 1);
    assert!(!desk.text("out/feedback/B-2.txt").contains("Score"));
}

#[test]
fn an_add_past_a_tenth_over_the_maximum_is_refused_by_its_line() {
    let desk = Desk::with(&[("a_1_801_lib.rs", &right())]);
    desk.put("changes.csv", "id,add\n\n1,10.5");
    assert_has(
        &desk.refusal("class --adjust changes.csv"),
        &["line 3", "110.5"],
    );
    assert!(!desk.path("out").exists());
    assert_eq!(sent(&desk, ["", ""], "1,,10", ""), ["A,1,,110"]);
}

#[test]
fn the_terminal_ends_with_the_course_what_is_not_ready_the_clicks_and_the_counts() {
    let desk = Desk::with(&[("a_1_801_lib.rs", &right())]);
    desk.put("export.csv", "Student,ID,Section,Lab (9)\nA,1,,\nB,2,,\n");
    desk.put("course.toml", "points = [1, 1, 1, 1, 1, 1, 1, 1, 1]");
    let shown = desk.mark(&format!("{GRADEBOOK} --course course.toml"));
    assert_eq!(desk.table("score|max_score"), ["9|9", "0|9"]);
    assert_eq!(marks(&desk)[1..], ["A,1,,9"]);
    let parts = [
        "course.toml, for 9 points",
        "B (2)",
        "Grades > Import",
        "To send: 1",
    ];
    assert!(
        parts.map(|part| shown.rfind(part).expect(part)).is_sorted(),
        "{shown}"
    );
}
