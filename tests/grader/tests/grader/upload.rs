//! `--gradebook`: from each site's export to the files that it imports.

use crate::{Desk, assert_has, flawed, right, zipped};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::read_to_string;

const CANVAS: &str = "\u{FEFF}Student;ID;SIS User ID;SIS Login ID;Section;Lab 1 (71);Lab 10 (72);Final Score\n\
    ;;;;;;Manual Posting;\n    Points Possible;;;;;30,00;100,00;(read only)\n\
    A, Student;1;s1;a;x;28,50;;0\n=B;2;s2;b;x;12,00;;0\nC, Student;3;s3;c;x;EX;;0\n\
    D, Student;4;s4;d;x;7,00;;0\nE, Student;5;s5;e;x;7,00;;0\n";
const GRADEBOOK: [&str; 2] = ["--gradebook", "export.csv"];

fn marks(desk: &Desk) -> Vec<String> {
    let text = desk.text("out/upload/marks.csv");
    text.split_terminator("\r\n").map(String::from).collect()
}

fn feedback(desk: &Desk) -> BTreeMap<String, String> {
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
    let shown = desk.grade("class", &["--gradebook", "export.csv", "--column", "lab 1"]);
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
            "would change\n  =B (2): 12,00 -> 30\n\n",
            "excused\n  C, Student (3)",
            "no score yet\n  D, Student (4)",
            "give a 0)\n  E, Student (5)",
            "the student's upload\n  b (2): b_LATE_2_803_work.zip\n\n",
            "put it with\n  dstudent (4)\n\n",
            "No live site was tried",
        ],
    );
    let feedback = feedback(&desk);
    assert_eq!(
        Vec::from_iter(feedback.keys()),
        [
            "student_1_801_feedback.txt",
            "student_2_803_feedback.txt",
            "student_3_804_feedback.txt"
        ]
    );
    assert_eq!(
        feedback["student_1_801_feedback.txt"],
        desk.text("out/feedback/astudent-1.txt")
    );
}

#[test]
fn a_gradebook_that_cannot_be_used_is_refused_before_anything_is_written() {
    let desk = Desk::with(&[("a.rs", b"")]);
    let scale = "Identifier,Grade,Scale,Last modified (grade)\nParticipant 1,,Poor\\nGood,-";
    for (export, column, words) in [
        (
            CANVAS,
            None,
            "--column TEXT:\n  Lab 1 (71)\n  Lab 10 (72)\n",
        ),
        (CANVAS, Some("Lab"), "Several assignments"),
        (CANVAS, Some("Final"), "No assignment"),
        (scale, None, "not marked in points"),
        ("name,id\na,1", None, "use --roster"),
    ] {
        desk.put("export.csv", export);
        let mut arguments = [&["grade", "class", "--out", "out"][..], &GRADEBOOK].concat();
        arguments.extend(column.into_iter().flat_map(|text| ["--column", text]));
        let (code, shown) = desk.run(&arguments);
        assert_eq!((code, desk.path("out").exists()), (2, false), "{shown}");
        assert_has(&shown, &[words]);
    }
}

#[test]
fn moodle_comments_are_html_and_keep_what_a_person_wrote() {
    let broken = specimens::edited("get_moves: let x: Option<&u8> = 1; 0");
    let desk = Desk::with(&[
        ("Pair 1_3_assignsubmission_file/lib.rs", broken.as_bytes()),
        ("Pair 3_1_assignsubmission_file/lib.rs", &right()),
    ]);
    let titles = "Identifier,Full name,Group,Grade,Maximum grade,Grade can be changed,\
                  Last modified (grade),Feedback comments";
    let old = "<p>See me.</p><pre>Lab: feedback for A\nScore: 1 &lt; 2</pre>";
    desk.put(
        "export.csv",
        format!(
            "{titles}\nParticipant 1,Student A,Pair 1,,100.00,Yes,\"Friday, 9:00 AM\",\"{old}\"\n\
             Participant 2,Student B,Pair 1,,100.00,Yes,-,\nParticipant 3,Student C,Pair 2,,100.00,Yes,-,Hello\n\
             Participant 4,Student D,Pair 3,,100.00,No,-,"
        ),
    );
    assert_has(
        &desk.grade("class", &GRADEBOOK),
        &["locked\n  Student D (4)"],
    );
    let marks = marks(&desk);
    assert_eq!(marks.len(), 3);
    assert_eq!(
        marks[0],
        "Identifier,Grade,Last modified (grade),Feedback comments"
    );
    assert!(marks[1].starts_with("Participant 1,0,\"Friday, 9:00 AM\",\"<p>See me.</p><pre>Eight"));
    assert!(marks[2].starts_with("Participant 2,0,-,\"<pre>Eight"));
    assert_has(&marks[2], &["Option&lt;&amp;u8&gt;"]);
    assert_eq!(
        Vec::from_iter(feedback(&desk).into_keys()),
        [1, 2, 4].map(|id| format!("student_{id}_assignsubmission_file/feedback.txt"))
    );
}

#[test]
fn a_translated_worksheet_gets_its_own_titles_and_decimal_comma() {
    let desk = Desk::with(&[("Student A_41_assignsubmission_file/lib.rs", &flawed())]);
    desk.put(
        "export.csv",
        "Identificador,Nombre completo,Estado,Calificación,Calificación máxima,\
         Última modificación (entrega),Última modificación (calificación)\n\
         Participante41,Student A,Enviado,,\"10,00\",-,-",
    );
    desk.grade("class", &GRADEBOOK);
    assert_eq!(
        marks(&desk),
        [
            "Identificador,Calificación,Última modificación (calificación)",
            "Participante41,\"9,5\",-"
        ]
    );
}

#[test]
fn blackboard_gets_the_feedback_beside_the_mark() {
    let desk = Desk::with(&[("Lab_a1_attempt_2026-10-01-10-00-00_lib.rs", &flawed())]);
    let export = "\u{FEFF}Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 20 Score] |6\t\
        Lab [Total Pts: 20 Score] |7\tGrading Notes\tNotes Format\tFeedback to Learner\tFeedback Format\n\
        A\tStudent\ta1\t\tNeeds Grading\tmine\tHTML\t\t\nB\tStudent\tb2\t\t\t\t\t\t\n";
    desk.put(
        "export.csv",
        Vec::from_iter(export.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    assert!(!desk.grade("class", &GRADEBOOK).contains("would change"));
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
    let flags = [
        &GRADEBOOK[..],
        &["--column", "Lab", "--adjust", "changes.csv"],
    ]
    .concat();
    let comments = "Feedback Format,Feedback to Learner,Notes Format,Grading Notes";

    let export = format!("Username,{comments},Lab |7\na1,,,HTML,mine,");
    desk.put("export.csv", export);
    assert!(!desk.grade("class", &flags).contains("without feedback"));
    assert!(marks(&desk)[1].starts_with(r#""a1","50","mine","HTML","<pre>"#));

    let export = format!("Username,Lab |7,Quiz |8,{comments}\na1,,,,,HTML,mine");
    desk.put("export.csv", export);
    assert_has(&desk.grade("class", &flags), &["without feedback"]);
    assert_eq!(marks(&desk)[1], r#""a1","50""#);
}

#[test]
fn a_sorted_canvas_export_still_gives_the_maximum() {
    let desk = Desk::with(&[("astudent_1_801_lib.rs", &flawed())]);
    desk.put(
        "export.csv",
        "Student,ID,Section,Lab (9)\nStudent A,1,x,\n    Points Possible,,,10\n",
    );
    desk.grade("class", &GRADEBOOK);
    assert_eq!(marks(&desk)[1..], ["Student A,1,x,9.5"]);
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
    desk.grade("class", &GRADEBOOK);
    assert_eq!(marks(&desk), [titles, "#01,#a,47.5,#"]);
    assert_eq!(
        Vec::from_iter(feedback(&desk).keys()),
        [
            "11-9 - Student A/feedback.txt",
            "12-9 - Student B/feedback.txt"
        ]
    );

    assert_has(
        &desk.grade("class", &["--roster", "export.csv"]),
        &["Removed"],
    );
    assert!(!desk.path("out/upload").exists());
}
