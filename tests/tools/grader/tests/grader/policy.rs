//! Tests how the course's rules on lateness and on points given by hand turn a mark into a final
//! score.

use crate::upload::{GRADEBOOK, marks};
use crate::{Desk, assert_has, flawed, right};
use engine::{Course, Score};
use grader::intake::adjustments::adjustment::Adjustment;
use grader::lateness::Lateness;
use grader::mark::Assessment;
use grader::results::final_score::FinalScore;

#[test]
fn the_terms_add_up_to_the_score_in_the_order_that_they_apply() {
    let course = Course::parse("late_penalty = 10\nlate_percent_per_day = 12.5").unwrap();
    // Each case starts with five numbers: the points that the steps earn, the file's score, the
    // days late, the points added and the points deducted.
    for ([from_the_tests, mark, days, added, deducted], score, breakdown) in [
        ([90, 90, 0, 0, 0], "90", ""),
        (
            [95, 90, 2, 5, 1],
            "64",
            "95 from the tests, less 5 for a broken file, less 10 for being late, less 20 (25%) for 2 days late, plus 5 from the instructor, less 1 from the instructor",
        ),
        (
            [90, 90, 9, 5, 0],
            "5",
            "90 from the tests, less 10 for being late, less 80 (100%) for 9 days late, plus 5 from the instructor",
        ),
        (
            [5, 5, 1, 0, 0],
            "0",
            "5 from the tests, less 5 for being late",
        ),
        (
            [20, 20, 0, 0, 30],
            "0",
            "20 from the tests, less 20 from the instructor",
        ),
    ] {
        let assessment = Assessment {
            points_before_penalty: Score::whole(from_the_tests),
            score: Some(Score::whole(mark)),
            ..Assessment::default()
        };
        let adjustment = Adjustment {
            added: Score::whole(added),
            deducted: Score::whole(deducted),
            ..Adjustment::default()
        };
        let found =
            FinalScore::new(&assessment, Lateness::from_days(days), &adjustment, &course).unwrap();
        assert_eq!(found.score.to_string(), score);
        assert_eq!(found.breakdown.unwrap_or_default(), breakdown);
    }
}

#[test]
fn hand_points_count_in_the_maximum_everywhere() {
    let desk = Desk::with(&[("a_1_801_lib.rs", &right()), ("b_2_802_lib.rs", &right())]);
    desk.put(
        "export.csv",
        "Student,ID,Section,Lab (9)\nPoints Possible,,,60\nA,1,,\nB,2,,\n",
    );
    desk.put("course.toml", "hand_points = 20");
    desk.put("changes.csv", "id,add\n1,20");
    let shown = desk.mark(&format!(
        "{GRADEBOOK} --course course.toml --adjust changes.csv"
    ));
    assert_eq!(desk.table("score|max_score"), ["120|120", "100|120"]);
    assert_eq!(marks(&desk)[1..], ["A,1,,60"]);
    assert_has(&shown, &["if only 0.\n  B (2)"]);
    assert_has(
        &desk.text("out/feedback/A-1.txt"),
        &["120 of 120, which is 60 of 60 on Canvas"],
    );
    assert_has(
        &desk.text("out/report.html"),
        &[
            "<b>120</b> of 120",
            "<b>1</b> with full",
            "1 with no final score",
        ],
    );
}

#[test]
fn a_rate_waits_for_the_days_where_the_site_says_only_that_work_was_late() {
    let desk = Desk::with(&[]);
    let mut export = String::from("Student,ID,Section,Lab (9)\n");
    for (name, id) in ["a", "b", "c", "d"].into_iter().zip(1..) {
        desk.put(&format!("class/{name}_LATE_{id}_80{id}_lib.rs"), right());
        export += &format!("{name},{id},,\n");
    }
    desk.put("export.csv", export);
    desk.put("course.toml", "late_percent_per_day = 10");
    desk.put("changes.csv", "id,Days late,score\n2,2,\n3,0,\n4,,70");
    desk.mark("class");
    let shown = desk.mark(&format!(
        "{GRADEBOOK} --course course.toml --adjust changes.csv"
    ));
    assert_eq!(
        desk.table("late|days_late|score"),
        ["true||", "true|2|80", "false|0|100", "true||70"]
    );
    assert_eq!(marks(&desk).len(), 1 + 3);
    assert_has(&shown, &["Give `days_late`", "would deduct again"]);
}

#[test]
fn the_deadline_dates_the_attempt_that_counts() {
    let desk = Desk::with(&[
        ("1-9 - A - Oct 9, 2026 1159 PM/lib.rs", &right()),
        ("2-9 - B - Oct 8, 2026 905 AM/lib.rs", &flawed()),
        ("2-9 - B - Oct 11, 2026 130 AM/lib.rs", &right()),
        ("3-9 - C - 12 okt. 2026 21:05/lib.rs", &right()),
        ("Lab_d_attempt_2026-10-10-23-59-00_lib.rs", &right()),
    ]);
    desk.put(
        "course.toml",
        "deadline = 2026-10-09T23:59:00\nlate_penalty = 5",
    );
    assert_has(
        &desk.mark("class --course course.toml"),
        &["does not show extensions"],
    );
    assert_eq!(
        desk.table("late|days_late|score"),
        ["false|0|100", "true|2|95", "||100", "true|1|95"]
    );
}

#[test]
fn a_deadline_is_a_date_and_a_time_with_no_zone() {
    for value in ["2026-10-09", "2026-10-09T23:59:00Z", "'Friday'", "23:59:00"] {
        let refusal = Course::parse(&format!("deadline = {value}")).unwrap_err();
        assert_has(&refusal, &["line 1, `deadline`", "2026-10-09T23:59:59"]);
    }
}
