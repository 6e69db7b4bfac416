//! Tests `--gradebook`: given each site's export, the grader must write files that the course site
//! can import.

use crate::{Desk, assert_has, flawed, right, zipped};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::read_to_string;

const CANVAS: &str = "\u{FEFF}Student;ID;SIS User ID;SIS Login ID;Section;Lab 1 (71);Lab 10 (72);Final Score\n\
    ;;;;;;Manual Posting;\n    Points Possible;;;;;30,00;100,00;(read only)\n\
    A, Student;1;s1;a;x;28,50;;0\n=B;2;s2;b;x;12,00;B+;0\nC, Student;3;s3;c;x;EX;;0\n\
    D, Student;4;s4;d;x;7,00;;0\nE, Student;5;s5;e;x;7,00;;0\n";
pub const GRADEBOOK: &str = "class --gradebook export.csv";

/// The lines of `upload/marks.csv`, starting with the line of titles.
pub fn marks(desk: &Desk) -> Vec<String> {
    let text = desk.text("out/upload/marks.csv");
    text.split_terminator("\r\n").map(String::from).collect()
}

/// The text of each file in `upload/feedback.zip`, by its name in the zip.
pub fn feedback(desk: &Desk) -> BTreeMap<String, String> {
    let file = File::open(desk.path("out/upload/feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let indexes = 0..zip.len();
    let entry = |index| {
        let file = zip.by_index(index).unwrap();
        (file.name().unwrap().into(), read_to_string(file).unwrap())
    };
    indexes.map(entry).collect()
}

#[test]
fn canvas_gets_one_scaled_column_and_no_empty_cell() {
    let desk = Desk::with(&[
        ("astudent_1_801_lib.rs", &flawed()),
        ("astudent_1_802_notes.txt", b"hello"),
        ("b_LATE_2_803_work.zip", &zipped(&[("lib.rs", &right())])),
        ("cstudent_3_804_lib.rs", &right()),
        ("dstudent_4_text.html", b"<p>code</p>"),
    ]);
    desk.put("export.csv", CANVAS);
    let shown = desk.mark(&format!("{GRADEBOOK} --column (71) --replace-marks"));
    assert_eq!(
        marks(&desk),
        [
            "Student,ID,Section,Lab 1 (71)",
            "\"A, Student\",1,x,28.5",
            "'=B,2,x,30"
        ]
    );
    assert_has(
        &shown,
        &[
            "scaled from 100 to the column's maximum of 30",
            "would change\n  =B (2): 12 of 30 on the site, and 30 of 30 now\n\n",
            "C, Student (3): excused",
            "or a `file` in the adjustments.\n  D, Student (4)",
            "give it as `file`.\n  E, Student (5)",
            "the student's upload\n  =B (2): b_LATE_2_803_work.zip\n\n",
            "No live site was tried",
        ],
    );
    let feedback = feedback(&desk);
    assert_eq!(
        feedback.keys().collect::<Vec<_>>(),
        ["student_1_801_feedback.txt", "student_2_803_feedback.txt"]
    );
    assert_eq!(
        feedback["student_1_801_feedback.txt"],
        desk.text("out/feedback/A-Student-1.txt")
    );
}

#[test]
fn a_gradebook_that_cannot_be_used_is_refused_before_anything_is_written() {
    let desk = Desk::with(&[("a.rs", b"")]);
    let scale = "Identifier,Grade,Scale,Last modified (grade)\nParticipant 1,,Poor\\nGood,-";
    for (export, column, words) in [
        (CANVAS, None, "--column TEXT:\n  Lab 1 (71)\n  Lab 10 (72)"),
        (CANVAS, Some("Lab"), "Several assignments"),
        (CANVAS, Some("Final"), "No assignment"),
        (CANVAS, Some("10"), "not marked in points"),
        (scale, None, "not marked in points"),
        ("name,id\na,1", None, "use --roster"),
    ] {
        desk.put("export.csv", export);
        let column = column.map_or(String::new(), |text| format!(" --column {text}"));
        assert_has(&desk.refusal(&format!("{GRADEBOOK}{column}")), &[words]);
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn blackboard_gets_the_feedback_beside_the_mark() {
    let desk = Desk::with(&[("Lab_a1_attempt_2026-10-01-10-00-00_lib.rs", &flawed())]);
    let export = "\u{FEFF}Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 20 Score] |6\t\
        Lab [Total Pts: 20 Score] |7\tGrading Notes\tNotes Format\tFeedback to Learner\tFeedback Format\n\
        A\tStudent\ta1\t\tNeeds Grading\tmine\tHTML\t\t\nB\tStudent\tb2\t\t\t\t\t\t\n";
    let utf16: Vec<u8> = export.encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.put("export.csv", utf16);
    assert!(!desk.mark(GRADEBOOK).contains("would change"));
    let marks = marks(&desk);
    assert_eq!(marks.len(), 2);
    assert!(marks[0].starts_with(r#""Username","Lab [Total Pts: 20 Score] |7","Grading Notes""#));
    assert!(
        marks[1].starts_with(r#""a1","19","mine","HTML","<pre>"#),
        "{}",
        marks[1]
    );
    assert!(marks[1].ends_with(r#"</pre>","SMART_TEXT""#) && !marks[1].contains('\n'));
    assert!(!desk.path("out/upload/feedback.zip").exists());
}

#[test]
fn blackboard_comments_are_found_in_any_order_but_never_taken_from_another_column() {
    let desk = Desk::with(&[("Lab_a1_attempt_2026-10-01-10-00-00_lib.rs", b"")]);
    desk.put("changes.csv", "id,score\na1,50");
    let flags = format!("{GRADEBOOK} --column Lab --adjust changes.csv");
    let comments = "Feedback Format,Feedback to Learner,Notes Format,Grading Notes";

    let export = format!("Username,{comments},Lab |7\na1,,,HTML,mine,");
    desk.put("export.csv", export);
    assert!(!desk.mark(&flags).contains("without feedback"));
    assert!(marks(&desk)[1].starts_with(r#""a1","50","mine","HTML","<pre>"#));

    let export = format!("Username,Lab |7,Quiz |8,{comments}\na1,,,,,HTML,mine");
    desk.put("export.csv", export);
    assert_has(&desk.mark(&flags), &["without feedback"]);
    assert_eq!(marks(&desk)[1], r#""a1","50""#);
}

#[test]
fn a_sorted_or_translated_canvas_export_still_gives_the_maximum() {
    let desk = Desk::with(&[("astudent_1_801_lib.rs", &flawed())]);
    for rows in [
        "Student A,1,x,\n    Points Possible,,,10",
        ",,,Publication manuelle\nPoints possibles,,,10\nStudent A,1,x,",
        ",,,10\nStudent A,1,x,",
    ] {
        desk.put("export.csv", format!("Student,ID,Section,Lab (9)\n{rows}"));
        desk.mark(GRADEBOOK);
        assert_eq!(marks(&desk)[1..], ["Student A,1,x,9.5"], "{rows}");
    }
}

#[test]
fn brightspace_namesakes_are_left_out_and_a_later_run_leaves_no_stale_upload() {
    let desk = Desk::with(&[
        ("11-9 - Student A - Oct 2, 2026 905 AM/lib.rs", &flawed()),
        ("12-9 - Student B - Oct 2, 2026 905 AM/lib.rs", &right()),
    ]);
    let titles = "OrgDefinedId,Username,Lab Points Grade <Numeric MaxPoints:50 Weight:10>,End-of-Line Indicator";
    let names = "Last Name,First Name";
    desk.put(
        "export.csv",
        format!(
            "{names},{titles}\nA,Student,#01,#a,,#\nB,Student,#02,#b,,#\nB,Student,#03,#b2,,#\n"
        ),
    );
    desk.mark(GRADEBOOK);
    assert_eq!(marks(&desk), [titles, "#01,#a,47.5,#"]);
    assert_eq!(
        feedback(&desk).keys().collect::<Vec<_>>(),
        ["11-9 - Student A/feedback.txt"]
    );

    assert_has(&desk.mark("class --roster export.csv"), &["Removed"]);
    assert!(!desk.path("out/upload").exists());
}

#[test]
fn an_id_that_a_spreadsheet_altered_gives_one_row_no_zero_and_no_upload() {
    for (real, altered) in [("0012345", "12345"), ("202601000123", "2.02601E+11")] {
        let attempt = format!("Lab_{real}_attempt_2026-10-01-10-00-00");
        let desk = Desk::with(&[
            (&format!("{attempt}_lib.rs"), &right()),
            (
                &format!("{attempt}.txt"),
                format!("Name: Student A ({real})").as_bytes(),
            ),
            ("Lab_b_attempt_2026-10-01-10-00-00_lib.rs", &flawed()),
        ]);
        desk.put(
            "export.csv",
            format!("Last Name,First Name,Username,Lab |7\nA,Student,{altered},\nB,Student,b,"),
        );
        assert_has(
            &desk.mark(GRADEBOOK),
            &["a spreadsheet has", altered, "fresh export"],
        );
        assert_eq!(
            desk.table("id|score"),
            [format!("{real}|100"), "b|95".into()]
        );
        assert_eq!(marks(&desk)[1..], [r#""b","95""#]);
    }
}

#[test]
fn same_as_makes_one_row_of_two_and_sends_the_feedback_to_the_work() {
    let desk = Desk::with(&[("12-9 - Stu B - Oct 2, 2026 905 AM/lib.rs", &flawed())]);
    desk.put(
        "export.csv",
        "OrgDefinedId,Last Name,First Name,Lab Points Grade\n#S2,B,Student,\n#S3,C,Student,",
    );
    assert_has(&desk.mark(GRADEBOOK), &["same_as"]);
    assert_eq!(
        desk.table("student|score"),
        ["Stu B|95", "Student B|", "Student C|"]
    );
    assert!(!desk.path("out/upload/feedback.zip").exists());
    for same_as in ["12", "Stu B"] {
        desk.put("changes.csv", format!("id,add,same_as\nS2,2,{same_as}"));
        desk.mark(&format!("{GRADEBOOK} --adjust changes.csv"));
        assert_eq!(
            desk.table("student|id|status|score"),
            ["Student B|S2|graded|97", "Student C|S3|no_submission|0"]
        );
        assert_has(
            &feedback(&desk)["12-9 - Stu B/feedback.txt"],
            &["Student B (S2)\nScore: 97"],
        );
    }
}

#[test]
fn same_as_gives_a_teammate_the_work_without_taking_it_from_its_owner() {
    let desk = Desk::with(&[("kites_1_801_lib.rs", &flawed())]);
    desk.put("export.csv", "Student,ID,Section,Lab (9)\nA,1,,\nB,2,,\n");
    desk.put("changes.csv", "id,same_as\n2,1");
    desk.mark(&format!("{GRADEBOOK} --adjust changes.csv"));
    assert_eq!(marks(&desk)[1..], ["A,1,,95", "B,2,,95"]);
    assert_eq!(feedback(&desk).len(), 1);
}
