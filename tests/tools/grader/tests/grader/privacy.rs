//! Tests that neither a student's feedback nor the class report reveals anything about another
//! student.

use crate::upload::{GRADEBOOK, feedback, marks};
use crate::{Desk, assert_has, contents, flawed, right};
use specimens::edited;

#[test]
fn nothing_for_a_student_holds_anothers_name_id_mark_or_reason() {
    let signed =
        edited("display: write!(f, \"by Hotel\")\nget_moves: Hotel\nnew: panic!(\"Hotel\")");
    let desk = Desk::with(&[
        // Alfa and Bravo share one submission but are marked separately. The team "kites" handed in
        // under the id of one member, Charlie.
        ("alfa_70001_9001_lib.rs", &flawed()),
        ("bravo_70002_9001_lib.rs", &flawed()),
        ("kites_70003_9003_lib.rs", &right()),
        ("echo_70005_9005_lib.rs", &right()),
        ("foxtrot_70006_9006_work.7z", b"7z"),
        ("hotel_70008_9008_lib.rs", signed.as_bytes()),
        ("india_70009_9009_lib.rs", &right()),
        ("Zulu.rs", &right()),
    ]);
    let names = [
        "Alfa", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel",
    ];
    let mut export = String::from("Student,ID,Section,Lab (9)\n");
    for (name, id) in names.into_iter().zip(70001..) {
        export += &format!("{name},{id},,{}\n", if name == "Echo" { "EX" } else { "" });
    }
    desk.put("export.csv", export);
    desk.put(
        "changes.csv",
        "id,add,reason\n70002,-30.25,Idle.\n70003,-1.75,Rude.\n",
    );
    let shown = desk.mark(&format!("{GRADEBOOK} --adjust changes.csv"));

    let mut secrets: Vec<Vec<String>> = (names.into_iter().chain(["India", "Zulu"]).zip(70001..))
        .map(|(name, id)| vec![name.to_lowercase(), id.to_string()])
        .collect();
    secrets[1].extend(["idle", "64.75", "30.25"].map(String::from));
    secrets[2].extend(["rude", "1.75"].map(String::from));
    let check = |text: &str, reader: &str| {
        let others = secrets
            .iter()
            .filter(|own| !own.iter().any(|word| reader.to_lowercase().contains(word)));
        for secret in others.flatten() {
            assert!(
                !text.to_lowercase().contains(secret),
                "{reader} sees {secret}:\n{text}"
            );
        }
    };
    for (name, text) in contents(&desk.path("out/feedback")) {
        check(str::from_utf8(&text).unwrap(), &name);
    }
    let report = desk.text("out/report.html");
    check(report.split("</style>").nth(1).unwrap(), "the class");
    assert_has(&report, &["broken file"]);

    let zip = feedback(&desk);
    let sent =
        ["70001_9001", "70003_9003", "70008_9008"].map(|ids| format!("student_{ids}_feedback.txt"));
    let names: Vec<String> = zip.keys().cloned().collect();
    assert_eq!(names, sent, "none to the excused, unscored or unlisted");
    check(&zip[&sent[0]], "a team");
    check(&zip[&sent[1]], "a team");
    check(&zip[&sent[2]], "Hotel");
    assert_has(
        &shown,
        &["earlier upload\n  Alfa (70001): feedback/Alfa-70001.txt\n  Bravo (70002)"],
    );
    assert_eq!(marks(&desk).len(), 1 + 4);
    assert!(desk.text("out/.gitignore").ends_with("\n*\n"));
}

#[test]
fn a_team_with_an_excused_member_is_sent_nothing() {
    for names in [
        &["a_1_801_lib.rs", "b_2_801_lib.rs"][..],
        &["kites_1_801_lib.rs"],
    ] {
        let desk = Desk::with(&[]);
        names
            .iter()
            .for_each(|name| desk.put(&format!("class/{name}"), right()));
        desk.put("export.csv", "Student,ID,Section,Lab (9)\nA,1,,\nB,2,,EX\n");
        assert_has(
            &desk.mark(GRADEBOOK),
            &["earlier upload\n  A (1): feedback/A-1.txt\n\n"],
        );
        assert!(!desk.path("out/upload/feedback.zip").exists());
    }
}
