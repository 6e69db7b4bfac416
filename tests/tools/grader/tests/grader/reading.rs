//! Tests that each student's file to grade is found in a download.

use crate::{Desk, Files, assert_has, contents, flawed, right, zipped};

/// Grades the `files` once as a folder and once as a zip with an enclosing folder. Checks that the
/// results agree, and returns these `columns` of each row.
fn graded_both_ways(files: &Files, columns: &str) -> Vec<String> {
    let desk = Desk::with(files);
    let before = contents(&desk.path("class"));
    desk.mark("class");
    assert!(
        before == contents(&desk.path("class")),
        "the input is never changed"
    );
    let from_folder = desk.table(columns);
    let names: Vec<String> = files
        .iter()
        .map(|(name, _)| format!("week 9/{name}"))
        .collect();
    let inside: Vec<_> = names
        .iter()
        .zip(files)
        .map(|(name, (_, bytes))| (name.as_str(), *bytes))
        .collect();
    desk.put("download.zip", zipped(&inside));
    desk.mark("download.zip");
    let from_zip = desk.table(columns).join("\n").replace("week 9/", "");
    assert_eq!(from_zip, from_folder.join("\n"));
    from_folder
}

#[test]
fn canvas_counts_the_latest_attempt_and_keeps_namesakes_apart() {
    let rows = graded_both_ways(
        &[
            ("studenta_101_9001_lib-2.rs", &flawed()),
            ("studenta_LATE_101_9500_lib-10.rs", &right()),
            ("studenta_102_9002_eight_1_2_puzzle.rs", &flawed()),
            ("studentb_103_9004_a.txt", b"I forgot"),
            (
                "LATE_anon_x7Qp2_9003_work.zip",
                &zipped(&[("lib.rs", &right())]),
            ),
        ],
        "student|id|late|status|score|note",
    );
    assert_eq!(
        rows,
        [
            "anon|x7Qp2|true|graded|100|",
            "studenta|101|true|graded|100|files of earlier attempts, not graded: 1",
            "studenta|102|false|graded|95|",
            "studentb|103|false|no_submission|0|no Rust file defines EightPuzzle among: studentb_103_9004_a.txt"
        ]
    );
}

#[test]
fn moodle_is_read_in_folders_or_flat() {
    let rows = graded_both_ways(
        &[
            (
                "E\u{301}le\u{300}ve A_11_assignsubmission_file/lib.rs",
                &right(),
            ),
            ("Student B_12_assignsubmission_file_/lib (1).rs", &flawed()),
            (
                "Student B_12_assignsubmission_onlinetext_/onlinetext.html",
                b"done",
            ),
            ("Student B_13_assignsubmission_file_lib.rs.txt", &right()),
        ],
        "student|id|score",
    );
    assert_eq!(
        rows,
        ["Student B|12|95", "Student B|13|100", "Élève A|11|100"]
    );
}

#[test]
fn blackboard_counts_the_latest_attempt_and_reads_the_receipt() {
    let rows = graded_both_ways(
        &[
            ("Lab_8_s_01_attempt_2026-11-01-10-00-00_lib.rs", &right()),
            (
                "Lab_8_s_01_attempt_2026-11-02-09-00-00_puzzle.rs",
                &flawed(),
            ),
            (
                "Lab_8_s_01_attempt_2026-11-02-09-00-00.txt",
                b"Name: Student A (s_01)\r\nAssignment: Lab 8",
            ),
            ("Lab_8_s02_attempt_2026-11-01-10-00-00.txt", b"no files"),
        ],
        "student|id|status|score",
    );
    assert_eq!(
        rows,
        ["s02|s02|no_submission|0", "Student A|s_01|graded|95"]
    );
}

#[test]
fn the_file_is_found_through_what_students_put_in() {
    let windows = format!("\u{FEFF}{}", specimens::solution().replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let project = zipped(&[
        ("p\\starter\\src\\lib.rs", &flawed()),
        ("p/solution/src/lib.rs", &right()),
        ("p/starter/build.rs", b"fn main() { panic!() }"),
        ("p/target/package/starter/src/lib.rs", &right()),
        ("p/starter/sketch/main.rs", &right()),
        ("__MACOSX/p/starter/src/._lib.rs", b"\0\x05"),
    ]);
    let rows = graded_both_ways(
        &[
            ("a.zip", &zipped(&[("inner.zip", &project)])),
            ("b/Lib.RS", &utf16),
            ("b/lib.rs.bak", &flawed()),
            ("b/.history/lib.rs", &flawed()),
            ("c/lib.rs", windows.as_bytes()),
            ("c/lib (1).rs", &right()),
            (
                "c/main.rs",
                b"// struct EightPuzzle is in lib.rs\nfn main() {}",
            ),
            ("d.rs", &[right(), b"// caf\xE9".into()].concat()),
            ("lab_1_2_e.rs", &right()),
            ("lab_1_2_f.rs", &flawed()),
            ("target/lib.rs", &right()),
        ],
        "student|score",
    );
    assert_eq!(
        rows,
        [
            "a|95",
            "b|100",
            "c|100",
            "d|100",
            "lab_1_2_e|100",
            "lab_1_2_f|95",
            "target|100"
        ]
    );
}

#[test]
fn what_cannot_be_graded_still_gets_a_row_and_a_reason() {
    let nested = (0..4).fold(right(), |inner, _| zipped(&[("lib.rs", &inner)]));
    let huge = [right(), vec![b' '; 1 << 20]].concat();
    let untouched = specimens::untouched();
    let mut twice = zipped(&[("one.rs", &right()), ("two.rs", &flawed())]);
    while let Some(at) = twice.windows(6).position(|name| name == b"two.rs") {
        twice[at..at + 3].copy_from_slice(b"one");
    }
    let desk = Desk::with(&[
        ("a/", b""),
        ("b.rs", b""),
        ("c.zip", &zipped(&[("lib.rs", &right())])[..200]),
        ("d/lib.rs", &right()),
        ("d/final.rs", &flawed()),
        ("e/lib.rs", untouched.as_bytes()),
        ("e/mine.rar", b"Rar!"),
        ("f.zip", &nested),
        ("g.zip", &zipped(&[("lib.rs", &huge)])),
        ("h.7z", b"7z\xBC\xAF"),
        (
            "i.zip",
            &zipped(&[("../lib.rs", &right()), ("/lib.rs", &right())]),
        ),
        (
            "j.rs",
            specimens::solution()
                .replace("EightPuzzle", "Puzzle")
                .as_bytes(),
        ),
        ("k/starter/src/lib.rs", b""),
        ("k/solution/src/lib.rs", &right()),
        ("l.zip", &twice),
        ("marking scheme.pdf", b"%PDF"),
    ]);
    let shown = desk.mark("class");
    assert_has(&shown, &["belong to no student\n  marking scheme.pdf"]);
    let expected = [
        ("a|no_submission|0", "no files"),
        ("b|no_submission|0", "empty"),
        ("c|no_submission|0", "damaged"),
        ("d|ambiguous|", "d/final.rs; d/lib.rs"),
        ("e|ambiguous|", "e/mine.rar"),
        ("f|ambiguous|", "limit of 3 zips"),
        ("g|ambiguous|", "limit of 1 MiB"),
        ("h|ambiguous|", "not a zip"),
        ("i|no_submission|0", "not followed"),
        ("j|interface_changed|100", "struct has changed"),
        ("k|no_submission|0", "starter/src/lib.rs is empty"),
        ("l|ambiguous|", "two entries of one name"),
    ];
    assert_eq!(
        desk.table("student|status|score"),
        expected.map(|(row, _)| row)
    );
    for (note, (_, reason)) in desk.table("note").iter().zip(expected) {
        assert_has(note, &[reason]);
    }
}

#[test]
#[ignore = "slow"]
fn a_zip_that_unpacks_without_end_is_given_up_on() {
    let blank = vec![b' '; 1 << 20];
    let names: Vec<String> = (0..70).map(|number| format!("{number}.txt")).collect();
    let files: Vec<_> = names
        .iter()
        .map(|name| (name.as_str(), &blank[..]))
        .collect();
    let desk = Desk::with(&[("a.zip", &zipped(&files))]);
    assert_has(
        &desk.mark("class"),
        &["Marks ready: 0 of 1", "a: it unpacks to more than"],
    );
}

#[test]
fn entries_that_point_out_of_the_download_are_listed_and_make_no_student() {
    let desk = Desk::with(&[]);
    let names = ["week/a.rs", "week/b.rs", "../c.rs", "/tmp/d.rs", "C:/e.rs"];
    desk.put("class.zip", zipped(&names.map(|name| (name, &b""[..]))));
    assert_has(&desk.mark("class.zip"), &names[2..]);
    assert_eq!(desk.table("student"), ["a", "b"]);
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let desk = Desk::with(&[("a/", b"")]);
    desk.put("elsewhere/lib.rs", right());
    std::os::unix::fs::symlink(desk.path("elsewhere/lib.rs"), desk.path("class/a/lib.rs")).unwrap();
    std::os::unix::fs::symlink(desk.path("elsewhere"), desk.path("class/b")).unwrap();
    desk.mark("class");
    assert_eq!(
        desk.table("student|status"),
        ["a|no_submission", "b|no_submission"]
    );
}

#[test]
fn one_students_work_alone_is_a_class_of_one() {
    let desk = Desk::with(&[
        ("a/old/lib.rs", &flawed()),
        ("a/new/lib.rs", &right()),
        ("a/report.pdf", b""),
    ]);
    desk.put("b.rs", right());
    desk.put(
        "c.zip",
        zipped(&[
            ("Cargo.toml", b""),
            ("starter/src/lib.rs", &right()),
            ("docs/x.md", b""),
        ]),
    );
    desk.put(
        "d.zip",
        zipped(&[("d/Cargo.toml", b""), ("d/starter/src/lib.rs", &right())]),
    );
    for (download, row) in [
        ("class", "a|ambiguous"),
        ("b.rs", "b|graded"),
        ("c.zip", "c|graded"),
        ("d.zip", "d|graded"),
    ] {
        desk.mark(download);
        assert_eq!(desk.table("student|status"), [row]);
    }
}

#[test]
fn a_file_with_work_is_graded_over_a_backup_or_an_untouched_one() {
    let untouched = specimens::untouched();
    let desk = Desk::with(&[
        ("a/lib.rs", &flawed()),
        ("a/lib_old.rs", &right()),
        ("b/starter/src/lib.rs", &flawed()),
        ("b/starter/src/lib - Copy.rs", &right()),
        ("c/starter/src/lib.rs", untouched.as_bytes()),
        ("c/solution/src/lib.rs", &right()),
        ("c/mine.rs", &flawed()),
        ("d/starter/src/lib.rs", &flawed()),
        ("d/starter/src/lib.rs.1.bak", &right()),
    ]);
    desk.mark("class");
    assert_eq!(
        desk.table("score|note"),
        [
            "95|a/lib_old.rs is another version, and was not graded",
            "95|b/starter/src/lib - Copy.rs is another version, and was not graded",
            "95|c/starter/src/lib.rs is untouched, and was not graded",
            "95|"
        ]
    );
}

#[test]
fn the_files_of_an_ambiguous_row_are_set_out() {
    let two = zipped(&[("one/lib.rs", &right()), ("two/lib.rs", &flawed())]);
    let desk = Desk::with(&[("a.zip", &two), ("b/work.7z", b"7z")]);
    desk.mark("class");
    assert_has(&desk.table("note")[0], &["the files are in ambiguous/a/"]);
    let expected = [
        ("a/1-lib.rs".to_string(), right()),
        ("a/2-lib.rs".to_string(), flawed()),
        ("b/1-work.7z".to_string(), b"7z".into()),
    ];
    assert!(contents(&desk.path("out/ambiguous")) == expected.into());
}

#[test]
fn a_starter_with_only_the_given_steps_written_is_no_work() {
    let handed_out = specimens::with_body(&specimens::untouched(), common::Step::Empty, "false");
    let desk = Desk::with(&[
        ("a/starter/src/lib.rs", handed_out.as_bytes()),
        ("a/mine.rs", &flawed()),
        ("b.rs", b""),
    ]);
    desk.put("course.toml", "given = ['empty']");
    desk.mark("class --course course.toml");
    assert_eq!(desk.table("file")[0], "a/mine.rs");
}
