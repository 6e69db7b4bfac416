//! Tests that the marks, maxima and ids in a gradebook export are read as each site writes them.

use crate::upload::{GRADEBOOK, marks};
use crate::{Desk, assert_has, flawed};

#[derive(Clone, Copy, Debug)]
enum Site {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}
use Site::{Blackboard, Brightspace, Canvas, Moodle};

/// A class of one student, whose work earns 95 of 100. The export is in the style of `site`, with
/// this `maximum` for the assignment and this `cell` as the student's existing mark.
fn desk(site: Site, maximum: &str, cell: &str) -> Desk {
    let export = match site {
        Canvas => format!(
            "Student,ID,Section,Lab (9)\n,,,Manual Posting\nPoints Possible,,,\"{maximum}\"\nStudent A,1,,"
        ),
        Moodle => format!(
            "Identifier,Full name,Last modified (grade),Maximum grade,Grade\nParticipant 1,Student A,-,\"{maximum}\","
        ),
        Blackboard => format!(
            "Last Name,First Name,Username,\"Lab [Total Pts: {maximum} Score] |7\"\nA,Student,a,"
        ),
        Brightspace => format!(
            "OrgDefinedId,Last Name,First Name,\"Lab Points Grade <Numeric MaxPoints:{maximum}>\"\n#1,A,Student,"
        ),
    };
    let desk = Desk::with(&[("Student A.rs", &flawed())]);
    desk.put("export.csv", format!("{export}\"{cell}\""));
    desk
}

#[test]
fn a_maximum_is_read_as_its_site_writes_it() {
    for (site, maximum, mark) in [
        (Moodle, "10.000", "9.5"),
        (Moodle, "20.000", "19"),
        (Moodle, "20,00000", "19"),
        (Moodle, "10", "9.5"),
        (Canvas, "1,000.00", "950"),
        (Canvas, "1\u{A0}000,00", "950"),
        (Canvas, "0.00", "95"),
        (Canvas, "", "95"),
        (Blackboard, "1,000", "950"),
        (Blackboard, "12.5", "11.88"),
        (Brightspace, "1000", "950"),
    ] {
        let desk = desk(site, maximum, "");
        desk.mark(GRADEBOOK);
        let row = &marks(&desk)[1];
        let mut cells = row.split(',').map(|cell| cell.trim_matches('"'));
        assert!(cells.any(|cell| cell == mark), "{site:?} {maximum}: {row}");
    }
}

#[test]
fn a_maximum_that_cannot_be_read_is_refused() {
    for (site, maximum) in [
        (Moodle, "ten"),
        (Moodle, "10.125"),
        (Canvas, "10.000"),
        (Canvas, "20 pts"),
        (Canvas, "-20"),
        (Blackboard, "2.125"),
        (Brightspace, "1E+02"),
        (Brightspace, "20000"),
    ] {
        let desk = desk(site, maximum, "");
        assert_has(
            &desk.refusal(GRADEBOOK),
            &[&format!("maximum of `{maximum}`")],
        );
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn a_cell_is_empty_or_shows_this_mark_or_another() {
    let (empty, this_mark) = ("To send: 1", "Already on the site: 1");
    for (site, maximum, cell, expected) in [
        (Blackboard, "100", "Needs Grading", empty),
        (Blackboard, "100", "Needs Marking", empty),
        (Blackboard, "100", "In Progress", empty),
        (
            Blackboard,
            "100",
            "Needs Grading(80.00)",
            "80 of 100 on the site, and 95",
        ),
        (Blackboard, "100", "Needs Marking (95.00)", this_mark),
        (Blackboard, "100", "95.000", this_mark),
        (Blackboard, "100", "See me", "`See me` on the site"),
        (Moodle, "10", "10", this_mark),
        (Moodle, "10", "9", "9 of 10 on the site, and 9.5 of 10"),
        (Moodle, "15.0", "14.3", this_mark),
        (Moodle, "15.0", "14.2", "14.2 of 15 on the site"),
        (Moodle, "15", "14.3", this_mark),
        (Moodle, "10.00", "10", "10 of 10 on the site"),
        (Moodle, "10.000", "9.500", this_mark),
        (Moodle, "10.000", "9.501", "9.501 of 10 on the site"),
        (Canvas, "100,00", "95,00", this_mark),
        (Canvas, "100.00", "0.00", "0 of 100 on the site"),
        // Canvas and Brightspace do not round their exports, so a 10 there is not a rounded 9.5.
        (Canvas, "10", "10", "10 of 10 on the site"),
        (Brightspace, "10", "10", "10 of 10 on the site"),
    ] {
        let desk = desk(site, maximum, cell);
        assert_has(&desk.mark(GRADEBOOK), &[expected]);
        assert_eq!(marks(&desk).len() == 2, expected == empty, "{cell}");
    }
}

#[test]
fn an_id_that_has_gained_decimals_or_a_quote_is_graded_but_not_sent() {
    for id in ["101.0", "101,00", "'101"] {
        let desk = Desk::with(&[("a_101_801_lib.rs", &flawed())]);
        desk.put(
            "export.csv",
            format!("Student,ID,Section,Lab (9)\nA,\"{id}\",,"),
        );
        assert_has(&desk.mark(GRADEBOOK), &["a spreadsheet has altered", id]);
        assert_eq!(
            (desk.table("id|score"), marks(&desk).len()),
            (vec!["101|95".into()], 1)
        );
    }
}
