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
