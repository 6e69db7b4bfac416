//! Tests how the instructor's adjustments (`--adjust`) and the course's late penalty change scores.

use crate::{Desk, assert_has, flawed, right, zipped};

const ADJUSTED: &str = "class --adjust mine/changes.csv";

#[test]
fn the_table_the_feedback_and_the_upload_agree() {
    let desk = Desk::with(&[
        ("astudent_LATE_1_801_lib.rs", &flawed()),
        ("bstudent_LATE_2_802_lib.rs", &flawed()),
        ("cstudent_LATE_3_803_lib.rs", &flawed()),
        ("dstudent_4_804_lib.rs", &right()),
        ("estudent_5_text.html", b"code"),
    ]);
    let students = ["A", "B", "C", "D", "E", "F", "G", "H"]
        .into_iter()
        .zip(1..);
    let students: String = students
        .map(|(name, id)| format!("Student {name},{id},s{id},\n"))
        .collect();
    desk.put(
        "export.csv",
        format!("Student,ID,SIS User ID,Lab (9),Section\nPoints Possible,,,10\n{students}"),
    );
    desk.put("course.toml", "late_penalty = 10");
    desk.put(
        "mine/changes.csv",
        b"ID;Student;Score;Add;Late;Reason;Seen by\r\n1;;;2,5;;Tr\xE8s clair;me\r\n\
          s2;;;;FALSCH;Extension\r\n;\"C, Student\";70;;;=By hand\r\n4;;;-200;true\r\n5;;;5\r\n\
          6;;40;;;On paper\r\n7;;;;;Due next week\r\n1;;;-1;;One long line\r\n",
    );
    desk.mark("class");
    let shown = desk.mark(&format!(
        "{ADJUSTED} --gradebook export.csv --course course.toml"
    ));
    assert_eq!(
        desk.table("id|late|score|sound_points|reason"),
        [
            "1|true|86.5|95|Très clair One long line",
            "2|false|95|95|Extension",
            "3|true|70|95|'=By hand",
            "4|true|0|100|",
            "5|false||0|",
            "6||40|0|On paper",
            "7||0|0|Due next week",
            "8||0|0|"
        ]
    );
    assert_eq!(
        desk.text("out/upload/marks.csv"),
        "Student,ID,Section,Lab (9)\r\nStudent A,1,,8.65\r\nStudent B,2,,9.5\r\nStudent C,3,,7\r\n\
         Student D,4,,0\r\nStudent F,6,,4\r\n"
    );
    assert_has(
        &desk.text("out/feedback/Student-A-1.txt"),
        &[
            "Score: 86.5 of 100, which is 8.65 of 10 on Canvas",
            "95 from the tests, less 10 for being late, plus 2.5",
            "Très clair\nOne long line",
        ],
    );
    assert!(
        !desk
            .text("out/feedback/Student-F-6.txt")
            .contains("Hand in")
    );
    assert_has(&shown, &["`add` waits for a `score`", "not read: Seen by."]);
    assert!(
        !shown.contains("Student F (6): on the roster"),
        "a score settles a row"
    );
}

#[test]
fn style_points_do_not_become_the_mark_of_someone_who_is_not_in_this_download() {
    let desk = Desk::with(&[("cstudent_3_803_lib.rs", &flawed())]);
    desk.mark("class");
    std::fs::remove_dir_all(desk.path("class")).unwrap();
    desk.put("class/astudent_1_801_lib.rs", flawed());
    desk.put(
        "export.csv",
        "Student,ID,Section,Lab (9)\nStudent A,1,,\nStudent B,2,,105\nStudent C,3,,\nStudent D,4,,\nStudent E,5,,\n",
    );
    desk.put(
        "mine/changes.csv",
        "id,score,add\n1,,2\n2,,5\n3,,-2\n4,50,5\n5,,3\n",
    );
    assert_has(
        &desk.mark(&format!("{ADJUSTED} --gradebook export.csv")),
        &[
            "`add` waits for a `score`",
            "Student B (2): the adjustment",
            "Student C (3): the adjustment",
        ],
    );
    assert_eq!(desk.table("id|score"), ["1|97", "2|", "3|", "4|55", "5|"]);
    assert_has(&desk.text("out/feedback/Student-B-2.txt"), &["No score"]);
    assert_eq!(
        desk.text("out/upload/marks.csv"),
        "Student,ID,Section,Lab (9)\r\nStudent A,1,,97\r\nStudent D,4,,55\r\n"
    );
}

#[test]
fn a_file_settles_an_ambiguous_row_in_every_later_run() {
    let desk = Desk::with(&[
        ("a/one.rs", &flawed()),
        ("a/two.rs", &right()),
        ("b.rs", b""),
    ]);
    desk.mark("class");
    desk.put("mine/b.zip", zipped(&[("lib.rs", &flawed())]));
    desk.put(
        "mine/changes.csv",
        "student,file\na,..\\out\\ambiguous\\a\\2-two.rs\nb,b.zip\n",
    );
    for _ in 0..2 {
        let shown = desk.mark(ADJUSTED);
        assert!(!shown.contains("Not ready"));
        assert_has(&shown, &["b: graded from b.zip/lib.rs"]);
        assert_eq!(
            desk.table("status|score|file"),
            [
                "graded|100|..\\out\\ambiguous\\a\\2-two.rs",
                "graded|95|b.zip/lib.rs"
            ]
        );
    }
    assert_eq!(desk.text("out/sources/a.rs"), specimens::solution());
}

#[test]
fn a_bad_line_is_refused_by_its_number_before_anything_is_written() {
    let desk = Desk::with(&[
        ("a_1_801_lib.rs", b""),
        ("a_2_802_lib.rs", b""),
        ("b_3_803_lib.rs", b""),
    ]);
    for (changes, words) in [
        ("id,add\n1,5\n\n\n9,5", "line 5: `9` matches nobody"),
        (
            "student,add\na,5",
            "line 2: `a` matches more than one student: a (1); a (2)",
        ),
        (
            "id,student,add\n1,b,5",
            "line 2: `1` is a (1), but the name is that of b (3)",
        ),
        (
            "id,score\n3,5\nb,6",
            "line 3: this student has another `score` at line 2",
        ),
        ("id,add\n3,5\n3,5", "line 3: it repeats line 2"),
        ("id,add\n,5", "line 2: it has no id"),
        ("id,add\n1,2,5", "line 2: its cells do not fit"),
        ("id,add,reason\n1,2,5", "line 2: its cells do not fit"),
        ("id,add\n1,5%", "line 2: `add` is `5%`"),
        ("id,add\n1,\"1,000\"", "line 2: `add` is `1,000`"),
        ("id,score\n1,-5", "line 2: `score` cannot be below 0"),
        ("id,add,work\n1,2,1234", "line 2: `work` is `1234`"),
        ("id,late\n1,maybe", "line 2: `late` is `maybe`"),
        ("id,days_late\n1,1.5", "line 2: `days_late` is `1.5`"),
        (
            "id,late,days_late\n1,false,2",
            "line 2: `late` and `days_late` disagree",
        ),
        ("id,same_as\n1,b", "`same_as` needs --roster"),
        (
            "id,add\n2.02601E+11,5",
            "line 2: a spreadsheet has rounded the id",
        ),
        ("id,file\n1,absent.rs", "line 2: the file"),
        (
            "id,add,reason\n1,5,\"Good\n2,5,Good",
            "line 2 opens a quote",
        ),
        ("id,add,Add\n1,5,6", "two columns titled `add`"),
        (
            "id,late,status,score,max_score,add\n1,true,graded,90,100,5",
            "a copy of grades.csv",
        ),
        ("id,points\n1,5", "titles of its columns were not found"),
    ] {
        desk.put("mine/changes.csv", changes);
        assert_has(&desk.refusal(ADJUSTED), &[words]);
        assert!(!desk.path("out").exists());
    }
}
