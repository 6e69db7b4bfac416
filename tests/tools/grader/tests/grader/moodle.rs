//! Tests grading from Moodle's download and worksheet, and the files to upload. The worksheets are
//! as Moodle 4.5.6 writes them.

use crate::upload::{GRADEBOOK, feedback, marks};
use crate::{Desk, assert_has, flawed, right};
use regex_lite::Regex;

/// Writes a grading worksheet to `export.csv`. Each of the `students` is a participant id, a
/// status, a group and a comment.
fn worksheet(desk: &Desk, students: &[(u32, &str, &str, &str)]) {
    let has_teams = !students[0].2.is_empty();
    let group = |name: &str| {
        if has_teams {
            format!("{name},")
        } else {
            String::new()
        }
    };
    let mut text = format!(
        "Identifier,Full name,Status,{}Grade,Maximum grade,Last modified (grade),Feedback comments\n",
        group("Group")
    );
    for (id, status, team, comment) in students {
        let (team, comment) = (group(team), comment.replace('"', "\"\""));
        text += &format!(
            "Participant {id},Student 0{id},\"{status} -  - \",{team},100.00,-,\"{comment}\"\n"
        );
    }
    desk.put("export.csv", text);
}

fn hand_in(desk: &Desk, folder: &str, text: Vec<u8>) {
    desk.put(
        &format!("class/{folder}_assignsubmission_file/lib.rs"),
        text,
    );
}

const SUBMITTED: &str = "Submitted for grading";

#[test]
fn code_in_a_cell_is_never_taken_for_the_titles() {
    let desk = Desk::with(&[]);
    hand_in(&desk, "Student 01_1", right());
    let code = "let a = 1; ".repeat(20) + "f(a); f(b); done";
    worksheet(&desk, &[(1, SUBMITTED, "", &code)]);
    desk.mark(GRADEBOOK);
    assert_eq!(desk.table("student|score"), ["Student 01|100"]);
}

#[test]
fn lateness_is_read_from_an_english_status_and_never_guessed() {
    let cases = [
        ("Submitted for grading - Graded", "false|0|graded|100"),
        (
            "Submitted for grading - 1 day 2 hours late",
            "true|2|graded|80",
        ),
        (
            "Submitted for grading - 3 days late - Graded",
            "true|3|graded|70",
        ),
        (
            "Submitted for grading - 5 mins 1 sec late",
            "true|1|graded|90",
        ),
        (
            "Submitted for grading - Extension granted until: Friday, 25 December 2026",
            "false|0|graded|100",
        ),
        ("Zur Bewertung abgegeben - 3 Tage später", "||graded|100"),
        ("Draft (not submitted)", "false|0|graded|100"),
        ("Reopened - 3 days late", "||ambiguous|"),
        (
            "No submission - Assignment is overdue by: 3 days",
            "||no_submission|0",
        ),
    ];
    let desk = Desk::with(&[]);
    (1..=7).for_each(|id| hand_in(&desk, &format!("Student 0{id}_{id}"), right()));
    let students: Vec<_> = (1..)
        .zip(cases)
        .map(|(id, (status, _))| (id, status, "", ""))
        .collect();
    worksheet(&desk, &students);
    desk.put("course.toml", "late_percent_per_day = 10");
    let shown = desk.mark("class --gradebook export.csv --column puzzle --course course.toml");
    assert_eq!(
        desk.table("late|days_late|status|score"),
        cases.map(|(_, row)| row)
    );
    assert_has(
        &shown,
        &[
            "Student 06 (6): lateness unknown",
            "has a remark on 1 of",
            "would deduct again",
            "was reopened",
        ],
    );
    assert_eq!(marks(&desk).len(), 1 + 6);
}

#[test]
fn work_that_the_worksheet_has_not_seen_waits_only_where_lateness_costs_points() {
    let desk = Desk::with(&[]);
    hand_in(&desk, "Student 01_1", right());
    worksheet(&desk, &[(1, "No submission", "", "")]);
    desk.put("course.toml", "late_penalty = 10");
    desk.put("changes.csv", "id,late\n1,true");
    for (flags, sent) in [
        ("", Some("100")),
        (" --course course.toml", None),
        (" --course course.toml --adjust changes.csv", Some("90")),
    ] {
        desk.mark(&format!("{GRADEBOOK}{flags}"));
        let rows = marks(&desk);
        assert_eq!(rows.get(1).and_then(|row| row.split(',').nth(1)), sent);
    }
}

#[test]
fn a_team_whose_file_is_left_out_is_named_although_each_member_has_a_comment() {
    let desk = Desk::with(&[]);
    hand_in(&desk, "Team A_3", flawed());
    worksheet(
        &desk,
        &[(1, SUBMITTED, "Team A", ""), (2, SUBMITTED, "Team A", "")],
    );
    assert!(!desk.mark(GRADEBOOK).contains("by hand"));

    let first = "earlier upload\n  Student 01 (1): feedback/Student-01-1.txt\n  Student 02 (2): ";
    desk.put("changes.csv", "id,score\n2,99");
    let shown = desk.mark(&format!("{GRADEBOOK} --adjust changes.csv"));
    assert_has(&shown, &[&format!("{first}feedback/")]);
    assert!(!desk.path("out/upload/feedback.zip").exists());

    desk.put("changes.csv", "id,add,work\n2,1,w00000007");
    let shown = desk.mark(&format!("{GRADEBOOK} --adjust changes.csv"));
    assert_has(&shown, &[&format!("{first}no mark is sent")]);
}

/// Grades a student whose comment on Moodle is `comment`. Returns the uploaded comment as Moodle's
/// next worksheet would export it, in plain text.
fn comment_after_a_round(desk: &Desk, comment: &str) -> String {
    worksheet(desk, &[(1, SUBMITTED, "", comment)]);
    desk.mark(GRADEBOOK);
    let mut upload = csv::Reader::from_path(desk.path("out/upload/marks.csv")).unwrap();
    let html = upload.records().next().unwrap().unwrap()[3]
        .replace("</p>", "\n")
        .replace('\n', "   ");
    let text = Regex::new("<[^>]*>").unwrap().replace_all(&html, "");
    text.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&")
}

#[test]
fn after_any_rounds_a_comment_has_the_teachers_words_once_and_the_latest_feedback_once() {
    let words = "Return Option<u32> here.   Loop while i<n && go.   ";
    let desk = Desk::with(&[]);
    hand_in(&desk, "Student 01_1", flawed());
    let once = comment_after_a_round(&desk, words);
    assert!(once.starts_with(words), "{once}");
    assert_eq!(comment_after_a_round(&desk, &once), once);

    hand_in(&desk, "Student 01_1", right());
    let last = comment_after_a_round(&desk, &format!("{once}See me.   "));
    assert!(
        last.starts_with(&format!("{words}See me.   [Auto")),
        "{last}"
    );
    assert_eq!(last.matches("Score: ").count(), 1);
    assert_has(&last, &["Score: 100 of 100"]);
}

#[test]
fn a_new_mark_that_a_rounded_worksheet_would_hide_is_offered() {
    let desk = Desk::with(&[]);
    desk.put(
        "export.csv",
        "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\nParticipant 1,A,10,10,-",
    );
    for (work, is_offered) in [(flawed(), false), (right(), true), (right(), false)] {
        hand_in(&desk, "A_1", work);
        let shown = desk.mark(GRADEBOOK);
        assert_has(&shown, &["Already on the site: 1"]);
        assert_eq!(shown.contains("--replace-marks=1"), is_offered, "{shown}");
    }
}

#[test]
fn another_assignments_worksheet_is_refused() {
    let desk = Desk::with(&[]);
    hand_in(&desk, "Student 01_41", right());
    worksheet(&desk, &[(1, SUBMITTED, "", "")]);
    assert_has(&desk.refusal(GRADEBOOK), &["another assignment's"]);
    assert!(!desk.path("out").exists());
}

#[test]
fn a_team_is_sent_one_file_under_its_group_id_and_the_default_group_waits_for_a_person() {
    let desk = Desk::with(&[]);
    hand_in(&desk, "Team A_3", right());
    hand_in(&desk, "Team B_1", flawed());
    hand_in(&desk, "Default group", flawed());
    let teams = [
        "Team A",
        "Team A",
        "Team_B",
        "Team_B",
        "Default group",
        "Default group",
    ];
    let students: Vec<_> = (1..)
        .zip(teams)
        .map(|(id, team)| (id, SUBMITTED, team, ""))
        .collect();
    worksheet(&desk, &students);
    desk.put("changes.csv", "id,add,reason\n4,-30,Did little.");
    desk.mark(&format!("{GRADEBOOK} --adjust changes.csv"));
    assert_eq!(
        desk.table("id|score"),
        ["|95", "1|100", "2|100", "3|95", "4|65", "5|", "6|"]
    );
    assert_eq!(marks(&desk).len(), 1 + 4);
    let files: Vec<_> = feedback(&desk).into_iter().collect();
    let [(name_b, team_b), (name_a, team_a)] = &files[..] else {
        panic!("{files:?}");
    };
    assert_eq!(name_a, "student_3_assignsubmission_file/feedback.txt");
    assert_eq!(name_b, "student_1_assignsubmission_file/feedback.txt");
    assert_has(team_a, &["your team\nScore: 100 of 100"]);
    assert_has(team_b, &["A game starts with no moves"]);
    assert!(!team_b.contains("Score") && !team_b.contains("little"));

    desk.put("changes.csv", "id,same_as\n5,Default group");
    desk.mark(&format!("{GRADEBOOK} --adjust changes.csv"));
    assert_eq!(
        desk.table("id|status")[4..],
        ["5|graded", "6|no_submission"]
    );
    assert_eq!((marks(&desk).len(), feedback(&desk).len()), (1 + 5, 2));
}

#[test]
fn a_translated_worksheet_gets_its_own_titles_and_decimal_comma() {
    let desk = Desk::with(&[]);
    hand_in(&desk, "Student A_41", flawed());
    desk.put(
        "export.csv",
        "Identificador,Nombre completo,Estado,Calificación,Calificación máxima,\
         Última modificación (entrega),Última modificación (calificación)\n\
         Participante41,Student A,Enviado,,\"10,00\",-,-",
    );
    desk.mark(GRADEBOOK);
    let titles = "Identificador,Calificación,Última modificación (calificación)";
    assert_eq!(marks(&desk), [titles, "Participante41,\"9,5\",-"]);
}

#[test]
fn a_locked_mark_gets_nothing_and_no_mark_is_above_the_maximum() {
    let desk = Desk::with(&[]);
    hand_in(&desk, "Student A_1", right());
    hand_in(&desk, "Student B_2", right());
    desk.put(
        "export.csv",
        "Identifier,Full name,Grade,Maximum grade,Grade can be changed,Last modified (grade)\n\
         Participant 1,Student A,,20.00,Yes,-\nParticipant 2,Student B,,20.00,No,-\n",
    );
    desk.put("changes.csv", "id,add\n1,5\n");
    let shown = desk.mark(&format!("{GRADEBOOK} --adjust changes.csv"));
    assert_has(
        &shown,
        &[
            "105, above the maximum",
            "Student A (1): 21 -> 20",
            "Student B (2): the mark is locked",
        ],
    );
    assert_eq!(marks(&desk)[1..], ["Participant 1,20,-"]);
    let files: Vec<_> = feedback(&desk).into_values().collect();
    assert_eq!(files.len(), 1);
    assert_has(&files[0], &["105 of 100, which is 20 of 20 on Moodle"]);
}

#[test]
fn a_run_that_forgets_the_worksheet_does_not_forgive_lateness() {
    let desk = Desk::with(&[]);
    hand_in(&desk, "Student 01_1", right());
    worksheet(&desk, &[(1, "Submitted for grading - 2 days late", "", "")]);
    desk.put("course.toml", "late_penalty = 10");
    desk.mark(&format!("{GRADEBOOK} --course course.toml"));
    assert_has(
        &desk.refusal("class --course course.toml"),
        &["--gradebook"],
    );
    assert_eq!(desk.table("score"), ["90"]);
}
