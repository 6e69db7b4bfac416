//! Tests that the names in each course site's download are read rightly.

use crate::{Desk, assert_has, flawed, right, zipped};
use grader::lms::gradescope::submitters;

/// Grades a zip of empty files that have these `names`, and returns `student|id|late` for each row.
fn owners(names: &[&str]) -> Vec<String> {
    let desk = Desk::with(&[]);
    let files: Vec<_> = names.iter().map(|name| (*name, &b""[..])).collect();
    desk.put("class.zip", zipped(&files));
    desk.mark("class.zip");
    desk.table("student|id|late")
}

#[test]
fn canvas_ids_are_found_among_other_numbers() {
    assert_eq!(
        owners(&[
            "555001_11_7001_lib.rs",
            "555002_LATE_12_7002_week_9_1_lib.rs",
            "class_2026_13_7003_lib.rs",
            "pair_4_14_7004_lib.rs",
            "pair_4_14_7005_readme.txt",
            "pair_5_15_link.html",
            "studenta_16_7006_555006_lab.rs",
            "studentb_17_7007_text.html",
        ]),
        [
            "555001|11|false",
            "555002|12|true",
            "class_2026|13|false",
            "pair_4|14|false",
            "pair_5|15|false",
            "studenta|16|false",
            "studentb|17|false"
        ]
    );
    assert_eq!(
        owners(&["pair_1_301_7001_lib.rs", "pair_2_302_7002_lib.rs"]),
        ["pair_1|301|false", "pair_2|302|false"]
    );
}

#[test]
fn plain_names_with_dates_are_no_sites() {
    assert_eq!(
        owners(&[
            "2026_10_01_a.rs",
            "2026_10_02_b.rs",
            "lab_c_2026-10-01-10-00-00_lib.rs"
        ]),
        [
            "2026_10_01_a||",
            "2026_10_02_b||",
            "lab_c_2026-10-01-10-00-00_lib||"
        ]
    );
}

#[test]
fn on_canvas_a_newer_file_without_work_replaces_nothing() {
    let desk = Desk::with(&[
        ("a_1_7001_lib.rs", &flawed()),
        ("a_1_7002_lib-1.rs", b"fn main() {}"),
        ("b_2_7003_lib.rs", &flawed()),
        ("b_2_7004_lib-1.rs", specimens::untouched().as_bytes()),
    ]);
    desk.mark("class");
    assert_eq!(
        desk.table("score|file"),
        ["95|a_1_7001_lib.rs", "95|b_2_7003_lib.rs"]
    );
}

#[test]
fn work_that_was_typed_in_waits_for_a_person() {
    let receipt =
        |typed: &str| format!("Name: D (d)\n\nSubmission Field:\n{typed}\n\nComments:\nHello\n");
    let (typed, blank) = (
        receipt("see my page"),
        receipt("There is no student submission text data."),
    );
    let ultra =
        receipt("<div><a href=\"https://example.org/bbcswebdav/xid-1\">notes.pdf</a></div>");
    let link = receipt("<a href=\"https://example.org/mine\"></a>");
    for (name, text, status) in [
        (
            "Lab_d_attempt_2026-10-01-10-00-00.txt",
            ultra.as_str(),
            "no_submission|0",
        ),
        ("Lab_d_attempt_2026-10-01-10-00-00.txt", &link, "ambiguous|"),
        ("a_1_text.html", "<p>code</p>", "ambiguous|"),
        ("a_LATE_1_link.html", "<a>", "ambiguous|"),
        (
            "B_2_assignsubmission_onlinetext/onlinetext.html",
            "code",
            "ambiguous|",
        ),
        (
            "3-9 - C - Oct 2, 2026 905 AM/Text Submission.html",
            "code",
            "ambiguous|",
        ),
        (
            "Lab_d_attempt_2026-10-01-10-00-00.txt",
            &typed,
            "ambiguous|",
        ),
        (
            "Lab_d_attempt_2026-10-01-10-00-00.txt",
            &blank,
            "no_submission|0",
        ),
    ] {
        let desk = Desk::with(&[(name, text.as_bytes())]);
        desk.mark("class");
        assert_eq!(desk.table("status|score"), [status], "{name}");
        assert_eq!(desk.path("out/ambiguous").exists(), status == "ambiguous|");
    }
}

#[test]
fn blackboard_is_read_in_any_language() {
    let desk = Desk::with(&[
        ("Puzle_a1_intento_2026-10-01-10-00-00_lib.rs", &right()),
        ("Puzle_a1_intento_2026-10-03-08-00-00_lib.rs", &flawed()),
        (
            "Puzle_a1_intento_2026-10-03-08-00-00.txt",
            b"Nombre: Student A (a1)",
        ),
    ]);
    desk.mark("class");
    assert_eq!(desk.table("student|id|score"), ["Student A|a1|95"]);
}

#[test]
fn brightspace_counts_the_latest_attempt_by_the_clock() {
    let desk = Desk::with(&[]);
    let download = zipped(&[
        ("1-9 - Student A - Oct 2, 2026 905 AM/lib.rs", &right()),
        ("1-9 - Student A - Oct 10, 2026 1222 AM/lib.rs", &right()),
        ("1-9 - Student A - Oct 10, 2026 1:05 AM/lib.rs", &flawed()),
        ("2-9 - Student - B- Sep 30, 2026 1130 PM - lib.rs", &right()),
        (
            "2-9 - Student - B- Oct 1, 2026 100 PM - lab 2026 - 10.rs",
            &flawed(),
        ),
        ("3-9 - Student C - 2 okt. 2026 21:05/lib.rs", &right()),
        ("3-9 - Student C - 3 okt. 2026 09:05/lib.rs", &flawed()),
        ("4-9 - Student D - Oct 2, 2026 905 AM/lib.rs", &right()),
        ("4-9 - Student D - Oct 2, 2026 906 AM/report.pdf", b"%PDF"),
        ("index.html", b"<html>"),
    ]);
    desk.put("class.zip", download);
    assert!(!desk.mark("class.zip").contains("index.html"));
    assert_eq!(
        desk.table("student|id|status|score"),
        [
            "Student - B|2|graded|95",
            "Student A|1|graded|95",
            "Student C|3|ambiguous|",
            "Student D|4|ambiguous|"
        ]
    );
}

#[test]
fn gradescope_names_every_member_of_a_group() {
    let metadata = "---\nsubmission_7:\n  :submitters:\n  - :name: 'Student: A'\n    :sid: '007'\n  \
                    - :sid: 8\n    :name: \"\\xC9l\\xE8ve B\"\n  :results:\n    tests:\n    - name: empty\n";
    let desk = Desk::with(&[
        ("export/submission_metadata.yml", metadata.as_bytes()),
        ("export/submission_7/lib.rs", &flawed()),
    ]);
    desk.mark("class");
    assert_eq!(
        desk.table("student|id|score"),
        ["Student: A|007|95", "Élève B|8|95"]
    );

    desk.put("class/export/submission_metadata.yml", "a: [");
    assert_has(
        &desk.refusal("class"),
        &["submission_metadata.yml cannot be read"],
    );
}

#[test]
fn the_autograders_output_never_hides_a_name_in_gradescopes_export() {
    for output in ["|+\n        passed\n\n...", "'passed\n\n'"] {
        let one = |number| {
            format!(
                "submission_{number}:\n  :submitters:\n  - :name: Student 0{number}\n    :sid: S{number}\n  \
             :results:\n    tests:\n    - output: {output}\n"
            )
        };
        let folders = submitters(&format!("---\n{}{}", one(1), one(2))).unwrap();
        assert_eq!(folders["submission_2"][0].title(), "Student 02 (S2)");
    }
}
