//! Tests the matching of students by name and id: first `Matcher` alone, and then a whole download
//! against a roster.

use crate::Desk;
use grader::people::identity::Identity;
use grader::people::matcher::IdTrust::{Doubtful, Proven};
use grader::people::matcher::Matcher;

#[test]
fn the_surest_evidence_decides_and_equal_matches_are_all_returned() {
    let people = [
        ("Élève A", "007"),
        ("Student B", "S2"),
        ("Student B", "S3"),
        ("Student D", ""),
        ("Student E", "2.02601E+11"),
        ("Student F", "555002"),
    ];
    let people = people.map(|(name, id)| Identity::new(name, id));
    let matcher = Matcher::new(&people);
    for (name, id, trust, found) in [
        ("", "7", Proven, &[0][..]),
        ("", "#s2", Proven, &[1]),
        ("A, Eleve", "", Proven, &[0]),
        ("aélève", "", Proven, &[0]),
        ("Student B", "", Proven, &[1, 2]),
        ("Student Middle B", "S3", Doubtful, &[2]),
        ("S3", "", Doubtful, &[2]),
        ("Eff - 555002", "", Doubtful, &[5]),
        // In the next four rows, only the id or only the name matches, perhaps by chance.
        ("Student D", "S2", Doubtful, &[3]),
        ("Team 1", "7", Doubtful, &[]),
        ("Élève A", "8", Proven, &[]),
        ("Élève A", "8", Doubtful, &[0]),
        // An id that a spreadsheet has rounded counts as no id, so only the name can match.
        ("Student E", "202601000123", Proven, &[4]),
        ("", "2.02601E+11", Proven, &[]),
        ("", "", Proven, &[]),
    ] {
        assert_eq!(
            matcher.find(&Identity::new(name, id), trust),
            found,
            "{name} {id} {trust:?}"
        );
    }
}

/// Grades empty files that have these names against `roster`, and sums up each row as `name|id` and
/// a sign. The sign is `+` for a student with work, `-` for one who is absent, `?` for one who may
/// have work, and `!` for work that matches nobody.
fn rows(files: &[&str], roster: impl AsRef<[u8]>) -> String {
    let files: Vec<_> = files.iter().map(|name| (*name, &b""[..])).collect();
    let desk = Desk::with(&files);
    desk.put("roster.csv", roster);
    desk.mark("class --roster roster.csv");
    let summed_up = |row: crate::Row| {
        let state = match (&*row["status"], &*row["note"]) {
            ("ambiguous", _) => '?',
            (_, note) if note.contains("not in the download") => '-',
            (_, note) if note.starts_with("not ") => '!',
            _ => '+',
        };
        format!("{}|{}{state}", row["student"], row["id"])
    };
    let rows: Vec<String> = desk.rows().into_iter().map(summed_up).collect();
    rows.join(" ")
}

#[test]
fn a_roster_is_read_as_spreadsheets_save_it() {
    let tabs =
        "\u{FEFF}Full name\tIdentifier\r\nÉlève A\tParticipant 1\r\nÉlève B\tParticipant 2\r\n";
    let utf16: Vec<u8> = tabs.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for roster in [
        "name,id\nÉlève A,1\nÉlève B,2".as_bytes(),
        "Week 9\nname,id\nÉlève A,1.0\nÉlève B,2.0\n---,---".as_bytes(),
        "\u{FEFF}ID , Student\r\n,  Points Possible\r\n001, Élève A \r\n2,Élève B\r\n,\r\n"
            .as_bytes(),
        b"sep=;\r\nLast name;First name;ID number\r\nA;\xC9l\xE8ve;1\r\nB;\xC9l\xE8ve;2\r\n",
        &utf16,
    ] {
        assert_eq!(
            rows(&["aélève_1_900_lib.rs"], roster),
            "Élève A|1+ Élève B|2-"
        );
    }
}

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (5)\n  Points Possible,,,,,10\n\
    \"A, Stu\",1,2,a,x,\n\"B, Stu\",2,3,b,x,\n\"Student, Test\",9,,f00d,x,\n";
const TEAMS: &str = "Identifier,Full name,Group,Grade,Last modified (grade)\n\
    Participant 1,Stu A,Pair_1,,-\nParticipant 2,Stu B,Pair_1,,-\nParticipant 3,Stu C,Pair 2,,-";
const FRENCH: &str = "Identifiant,Nom complet,Statut,Note,Note maximale,Modifié (travail),Modifié (note)\n\
    Participant41,Stu A,x,,\"20,00\",-,-\nParticipant42,Stu B,x,,\"20,00\",-,-";
const PLAIN: &str = "name,id\nStu A,1\nStu B,2";

#[test]
fn each_person_has_one_row_and_nobody_gets_a_zero_from_a_failed_match() {
    let (moodle, brightspace) = (
        "_assignsubmission_file/lib.rs",
        " - Oct 2, 2026 905 AM/lib.rs",
    );
    for (what, names, ending, roster, expected) in [
        (
            "namesakes by id",
            "astu_1_900",
            "_lib.rs",
            "name,id\nStu A,2\nStu A,1",
            "Stu A|1+ Stu A|2-",
        ),
        (
            "by name or id",
            "stu-a;2",
            ".rs",
            PLAIN,
            "Stu A|1+ Stu B|2+",
        ),
        (
            "two claims",
            "stu-a;1",
            ".rs",
            PLAIN,
            "1|! Stu A|1? Stu B|2- stu-a|!",
        ),
        (
            "a stranger",
            "stu a;bee",
            ".rs",
            PLAIN,
            "bee|! Stu A|1+ Stu B|2?",
        ),
        (
            "unproven ids",
            "555_71_900",
            "_lib.rs",
            PLAIN,
            "555|71! Stu A|1? Stu B|2?",
        ),
        (
            "an outsider",
            "bstu_2_900;c_3_901;studenttest_9_902",
            "_lib.rs",
            CANVAS,
            "A, Stu|1- B, Stu|2+ c|3!",
        ),
        (
            "a name under another id",
            "bstu_2_900;astu_3_901",
            "_lib.rs",
            CANVAS,
            "A, Stu|1? astu|3! B, Stu|2+",
        ),
        (
            "a team under one id",
            "pair1_1_900",
            "_lib.rs",
            CANVAS,
            "A, Stu|1+ B, Stu|2?",
        ),
        ("anonymous", "anon_2_900", "_lib.rs", CANVAS, "anon|2+"),
        ("other ids", "Stu A_2", moodle, PLAIN, "Stu A|2+ Stu B|2-"),
        (
            "the roster's spelling",
            "Stu ONine_3",
            moodle,
            "name,id\nStu O'Nine,3",
            "Stu O'Nine|3+",
        ),
        (
            "a team",
            "Pair 1_3",
            moodle,
            TEAMS,
            "Stu A|1+ Stu B|2+ Stu C|3-",
        ),
        (
            "a team's id is nobody's",
            "Pair 1_2",
            moodle,
            PLAIN,
            "Pair 1|2! Stu A|1? Stu B|2?",
        ),
        (
            "blind",
            "Participant_42",
            moodle,
            FRENCH,
            "Stu A|41- Stu B|42+",
        ),
        (
            "by name alone",
            "2-9 - Stu A",
            brightspace,
            PLAIN,
            "Stu A|1+ Stu B|2-",
        ),
        (
            "namesakes",
            "7-9 - Stu A",
            brightspace,
            "name,id\nStu A,1\nStu A,2",
            "Stu A|1? Stu A|2? Stu A|7!",
        ),
        (
            "repositories",
            "lab-9-ab;lab-9-x-cd;lab-9-y-cd",
            "/lib.rs",
            "Name,Student No.,GitHub username\nStu A,1,AB\nStu B,2,x-cd\nStu C,3,cd\nTotal: 3,,",
            "lab-9-y-cd|! Stu A|1+ Stu B|2+ Stu C|3?",
        ),
    ] {
        let files: Vec<String> = names
            .split(';')
            .map(|name| format!("{name}{ending}"))
            .collect();
        let files: Vec<&str> = files.iter().map(String::as_str).collect();
        assert_eq!(rows(&files, roster), expected, "{what}");
    }
}
