//! Tests what happens to marks that are already on the course site: how they are listed, how
//! `--replace-marks` overwrites them, and why an outdated gradebook export gives no upload.

use crate::holding::{export, sent};
use crate::upload::{GRADEBOOK, feedback, marks};
use crate::{Desk, assert_has, contents, flawed, right};

/// A temporary folder with a class of two: student A's file earns 100, and student B's earns 95.
fn two_students() -> Desk {
    Desk::with(&[("a_1_801_lib.rs", &right()), ("b_2_802_lib.rs", &flawed())])
}

/// Finds the `--replace-marks=...` line that the grader's output offers for pasting, if any.
fn flag_in(shown: &str) -> Option<&str> {
    let mut lines = shown.lines().map(str::trim);
    lines.find(|line| line.starts_with("--replace-marks="))
}

#[test]
fn a_mark_on_the_site_is_listed_with_ours_and_gets_no_second_feedback() {
    let desk = two_students();
    desk.put("class/c_3_803_lib.rs", right());
    desk.put(
        "export.csv",
        "Student,ID,Section,Lab (9)\nPoints Possible,,,20.00\nA,1,,20.00\nB,2,,17.00\nC,3,,\nD,4,,\n",
    );
    let shown = desk.mark(GRADEBOOK);
    let both = "17 of 20 on the site, and 19 of 20 now";
    assert_has(&shown, &[&format!("B (2): {both}")]);
    let counts = "To send: 1. Already on the site: 1. Another mark on the site: 1. Not ready: 1.";
    assert!(shown.ends_with(counts), "{shown}");
    assert_eq!(flag_in(&shown), None);
    assert_eq!(marks(&desk)[1..], ["C,3,,20"]);
    assert!(feedback(&desk).keys().eq(["student_3_803_feedback.txt"]));
    assert_has(&desk.text("out/feedback/A-1.txt"), &["Score: 100 of 100"]);
    assert_has(&desk.text("out/feedback/B-2.txt"), &["Score: 95 of 100"]);
    assert_has(
        &desk.text("out/students.html"),
        &["Not ready <b>1<", "Another mark <b>1<", both],
    );
}

#[test]
fn a_deduction_that_was_undone_on_appeal_is_not_sent_again() {
    let desk = two_students();
    sent(&desk, ["", ""], "", "");
    assert_eq!(sent(&desk, ["", ""], "1,,-20", ""), ["A,1,,80", "B,2,,95"]);
    export(&desk, ["100.00", "95.00"]);
    let shown = desk.mark(&format!("{GRADEBOOK} --adjust changes.csv"));
    assert_eq!((marks(&desk).len(), flag_in(&shown)), (1, None));
    assert_has(
        &shown,
        &["100 of 100 on the site, and 80 of 100 now\n    Nothing has changed"],
    );
}

#[test]
fn a_zero_on_the_site_is_replaced_only_when_asked_whenever_it_came() {
    let desk = Desk::with(&[("a_1_801_lib.rs", &flawed())]);
    sent(&desk, ["", "0"], "", "");
    desk.put("class/b_LATE_2_802_lib.rs", right());
    assert!(sent(&desk, ["95", "0"], "", "").is_empty());
    assert_eq!(
        sent(&desk, ["95", "0"], "", " --replace-marks=2"),
        ["B,2,,100"]
    );
    assert!(sent(&desk, ["95", "0"], "", "").is_empty());
}

#[test]
fn a_lower_mark_for_other_work_is_offered_but_not_sent() {
    for (other_work, mark) in [(flawed(), 95), (specimens::untouched().into(), 0)] {
        let desk = two_students();
        sent(&desk, ["", ""], "", "");
        desk.put("class/a_1_801_lib.rs", other_work);
        export(&desk, ["100", "99"]);
        let shown = desk.mark(&format!("{GRADEBOOK} --fresh"));
        assert_has(
            &shown,
            &[&format!("last run: 100 -> {mark}, for another file.")],
        );
        assert_eq!(marks(&desk).len(), 1);
        assert_eq!(flag_in(&shown), Some("--replace-marks=1"));
    }
}

#[test]
fn the_flag_sends_those_named_or_every_finished_row() {
    let desk = two_students();
    let (a, b) = ("A,1,,100", "B,2,,95");
    for (flags, expected) in [
        (" --replace-marks=2", &[b][..]),
        (" --replace-marks=2,1", &[a, b]),
        (" --replace-marks=2 --replace-marks=1", &[a, b]),
        (" --replace-marks", &[a, b]),
    ] {
        assert_eq!(sent(&desk, ["100", "60"], "", flags), expected, "{flags}");
        assert_eq!(feedback(&desk).len(), expected.len());
    }
    desk.mark("--gradebook export.csv --fresh --replace-marks class");
    assert_eq!(marks(&desk)[1..], [a, b]);

    let before = contents(&desk.path("out"));
    for ids in ["3", "1,3", "1,", ""] {
        let refusal = desk.refusal(&format!("{GRADEBOOK} --replace-marks={ids}"));
        assert_has(&refusal, &["--replace-marks", "matches nobody"]);
    }
    assert!(before == contents(&desk.path("out")));
}

#[test]
fn the_offered_flag_is_one_plain_word_whatever_the_ids_hold() {
    let ids = ["o'neil", "a,b", "$(x) `y`;&!", "50%20", "é@x.org", "-1"];
    let desk = Desk::with(&[]);
    let mut export = String::from("Last Name,First Name,Username,Lab |7\nZ,Student,z,5\n");
    for (id, name) in ids.iter().zip('A'..) {
        export += &format!("{name},Student,\"{id}\",5\n");
    }
    desk.put("export.csv", export);
    desk.put("class/Student Z.rs", right());
    let mut shown = String::new();
    for work in [flawed(), right()] {
        for (_, name) in ids.iter().zip('A'..) {
            desk.put(&format!("class/Student {name}.rs"), &work);
        }
        shown = desk.mark(GRADEBOOK);
    }
    let flag = flag_in(&shown).unwrap();
    let is_plain = |sign: char| sign.is_ascii_alphanumeric() || "-_.,=%".contains(sign);
    assert!(flag.chars().all(is_plain), "{flag}");
    desk.mark(&format!("{GRADEBOOK} {flag}"));
    assert_eq!(marks(&desk)[1..], ids.map(|id| format!("\"{id}\",\"100\"")));
}

#[test]
fn a_stale_export_gives_no_upload_and_the_next_run_still_offers_what_changed() {
    let desk = two_students();
    export(&desk, ["", ""]);
    desk.backdate("export.csv", 24 * 60);
    desk.mark(GRADEBOOK);
    assert_eq!(
        marks(&desk).len(),
        3,
        "no upload can have come before the first run"
    );

    desk.put("class/b_2_803_lib-1.rs", right());
    for flags in ["", " --replace-marks"] {
        let shown = desk.mark(&format!("{GRADEBOOK}{flags}"));
        assert!(
            shown.ends_with("Take a new export, and grade again."),
            "{shown}"
        );
        assert!(!desk.path("out/upload").exists());
        assert_has(&desk.text("out/feedback/B-2.txt"), &["Score: 100 of 100"]);
    }
    export(&desk, ["90", "95"]);
    assert_eq!(flag_in(&desk.mark(GRADEBOOK)), Some("--replace-marks=2"));
    assert_eq!(flag_in(&desk.mark(GRADEBOOK)), None);
}

#[test]
fn an_export_is_stale_only_if_it_is_older_than_both_the_last_run_and_an_hour() {
    let desk = two_students();
    export(&desk, ["", ""]);
    desk.mark(GRADEBOOK);
    for (export_age, run_age, is_fresh) in [(55, 5, true), (65, 5, false), (65, 70, true)] {
        desk.backdate("export.csv", export_age);
        desk.backdate("out/.grader.json", run_age);
        desk.mark(GRADEBOOK);
        assert_eq!(
            desk.path("out/upload").exists(),
            is_fresh,
            "{export_age} {run_age}"
        );
    }
}

#[test]
fn one_members_row_never_replaces_a_teammates_mark() {
    let desk = Desk::with(&[("kites_1_801_lib.rs", &flawed())]);
    let (joined, a, b) = ("2,,,1", "A,1,,95", "B,2,,95");
    assert!(sent(&desk, ["", "99"], joined, "").is_empty());
    assert!(sent(&desk, ["90", "99"], joined, " --replace-marks=1").is_empty());
    assert_eq!(
        sent(&desk, ["", "99"], joined, " --replace-marks=2"),
        [a, b]
    );
    assert_eq!(sent(&desk, ["", "95"], joined, ""), [a]);
}
