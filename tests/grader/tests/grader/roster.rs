use crate::Desk;

/// Empty files will do, since only who is listed matters here.
fn rows(files: &[&str], roster: impl AsRef<[u8]>) -> Vec<String> {
    let desk = Desk::with(
        &files
            .iter()
            .map(|name| (*name, &b""[..]))
            .collect::<Vec<_>>(),
    );
    desk.put("roster.csv", roster);
    desk.grade("class", &["--roster", "roster.csv"]);
    let summed_up = |row: crate::Row| {
        let state = match (&*row["status"], &*row["note"]) {
            ("ambiguous", _) => "in doubt",
            (_, note) if note.contains("not in the download") => "absent",
            (_, note) if note.contains("not on the roster") => "unlisted",
            _ => "present",
        };
        format!("{}|{}|{state}", row["student"], row["id"])
    };
    desk.rows().into_iter().map(summed_up).collect()
}

#[test]
fn a_roster_is_read_as_spreadsheets_save_it() {
    let tabs =
        "\u{FEFF}Full name\tIdentifier\r\nÉlève A\tParticipant 1\r\nÉlève B\tParticipant 2\r\n";
    for roster in [
        "name,id\nÉlève A,1\nÉlève B,2".as_bytes(), "Week 9\nname,id\nÉlève A,1.0\nÉlève B,2.0\n---,---".as_bytes(),
        "\u{FEFF}ID , Student,Section\r\n,  Points Possible,\r\n001,\"A, Élève\",x\r\n2,Élève B,x\r\n,,\r\n".as_bytes(),
        b"sep=;\r\nLast name;First name;ID number\r\nA;\xC9l\xE8ve;1\r\nB;\xC9l\xE8ve;2\r\n",
        &tabs.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    ] {
        assert_eq!(rows(&["aélève_1_900_lib.rs"], roster), ["aélève|1|present", "Élève B|2|absent"]);
    }
}

#[test]
fn namesakes_are_told_apart_by_id() {
    let files = ["astudent_1_900_lib.rs", "bstudent_4_901_lib.rs"];
    assert_eq!(
        rows(&files, "name,id\nStudent A,2\nStudent A,1\nStudent B,3"),
        [
            "astudent|1|present",
            "bstudent|4|unlisted",
            "Student A|2|absent",
            "Student B|3|absent"
        ]
    );
}

#[test]
fn names_decide_when_the_ids_are_of_another_system() {
    let files = [
        "Student A_2_assignsubmission_file/lib.rs",
        "Student C_7_assignsubmission_file/lib.rs",
    ];
    assert_eq!(
        rows(
            &files,
            "name,id\nStudent A,1\nStudent B,2\nStudent C,3\nStudent C,4"
        ),
        [
            "Student A|2|present",
            "Student B|2|absent",
            "Student C|7|present",
            "Student C|4|in doubt"
        ]
    );
}

#[test]
fn a_plain_file_is_matched_by_name_or_by_id() {
    assert_eq!(
        rows(
            &["student-01.rs", "S2.rs"],
            "name,id\nStudent 01,s1\nStudent 02,s2\nStudent 03,s3"
        ),
        [
            "S2|s2|present",
            "Student 03|s3|absent",
            "student-01|s1|present"
        ]
    );
}

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (5)\n  Points Possible,,,,,10\n\
    \"A, Student\",1,2,a,x,\n\"B, Student\",2,3,b,x,\n\"Student, Test\",9,,f00d,x,\n";

#[test]
fn canvas_is_matched_by_its_own_id_alone() {
    let files = [
        "bstudent_2_900_lib.rs",
        "astudent_3_901_lib.rs",
        "studenttest_9_902_lib.rs",
    ];
    assert_eq!(
        rows(&files, CANVAS),
        [
            "A, Student|1|absent",
            "astudent|3|unlisted",
            "bstudent|2|present"
        ]
    );
}

#[test]
fn a_canvas_teammate_gets_no_zero() {
    assert_eq!(
        rows(&["pair1_1_900_lib.rs"], CANVAS),
        ["B, Student|2|in doubt", "pair1|1|present"]
    );
}

#[test]
fn an_anonymous_download_adds_nobody() {
    assert_eq!(rows(&["anon_2_900_lib.rs"], CANVAS), ["anon|2|present"]);
}

#[test]
fn nobody_gets_a_zero_while_work_that_may_be_theirs_is_unclaimed() {
    let roster = "name,id\nStudent A,1\nStudent B,2";
    assert_eq!(
        rows(&["student a.rs", "bee.rs"], roster),
        [
            "bee||unlisted",
            "student a|1|present",
            "Student B|2|in doubt"
        ]
    );
    assert_eq!(
        rows(&["555_71_900_lib.rs"], roster),
        [
            "555|71|unlisted",
            "Student A|1|in doubt",
            "Student B|2|in doubt"
        ]
    );
}

#[test]
fn a_moodle_team_is_its_members_and_never_the_student_with_its_id() {
    let files = ["Pair 1_3_assignsubmission_file/lib.rs"];
    let worksheet = "Identifier,Full name,Group,Grade,Last modified (grade)\n\
        Participant 1,Student A,Pair_1,,-\nParticipant 2,Student B,Pair_1,,-\nParticipant 3,Student C,Pair 2,,-";
    assert_eq!(
        rows(&files, worksheet),
        [
            "Student A|1|present",
            "Student B|2|present",
            "Student C|3|absent"
        ]
    );
    assert_eq!(
        rows(&files, "name,id\nStudent C,3"),
        ["Pair 1|3|unlisted", "Student C|3|in doubt"]
    );
}

#[test]
fn blind_marking_on_moodle_is_matched_by_participant_in_any_language() {
    let worksheet = "Identifiant,Nom complet,Statut,Note,Note maximale,Modifié (travail),Modifié (note)\n\
        Participant41,Student A,x,,\"20,00\",-,-\nParticipant42,Student B,x,,\"20,00\",-,-";
    assert_eq!(
        rows(&["Participant_42_assignsubmission_file/lib.rs"], worksheet),
        ["Student A|41|absent", "Student B|42|present"]
    );
}

#[test]
fn a_cloned_repository_is_matched_by_its_username() {
    let files = ["lab-9-ab/lib.rs", "lab-9-x-cd/lib.rs", "lab-9-y-cd/lib.rs"];
    let roster = "Name,Student No.,GitHub username\nStudent A,1,AB\nStudent B,2,x-cd\nStudent C,3,cd\nTotal: 3,,";
    assert_eq!(
        rows(&files, roster),
        [
            "lab-9-ab|1|present",
            "lab-9-x-cd|2|present",
            "lab-9-y-cd||unlisted",
            "Student C|3|in doubt"
        ]
    );
}

#[test]
fn brightspace_is_matched_by_name_or_by_a_student_number_in_it() {
    let files = [
        "2-9 - Student A - Oct 2, 2026 905 AM/lib.rs",
        "3-9 - Bee - 555002 - Oct 2, 2026 905 AM/lib.rs",
    ];
    assert_eq!(
        rows(
            &files,
            "name,id\nStudent A,1\nStudent B,555002\nStudent C,2"
        ),
        [
            "Bee - 555002|555002|present",
            "Student A|1|present",
            "Student C|2|absent"
        ]
    );
}
