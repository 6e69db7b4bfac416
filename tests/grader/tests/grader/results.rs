use crate::{Desk, assert_has, contents, ended, flawed, right, zipped};
use specimens::edited;

#[test]
fn the_example_class_gives_what_the_manual_shows() {
    let desk = Desk::with(&[]);
    specimens::class::write_example(&desk.path("class")).unwrap();
    let shown = desk.grade("class", &[]);
    assert_eq!(
        desk.table("score"),
        ["100", "100", "95", "75", "80", "85", "80", "0", "", "0"]
    );
    let manual =
        std::fs::read_to_string(specimens::workspace().join("docs/instructors.md")).unwrap();
    assert_has(
        &manual.replace("\r\n", "\n"),
        &[shown.split("\nWrote").next().unwrap()],
    );
    assert_has(
        &desk.text("out/feedback/student-03.txt"),
        &["Score: 95 of 100", "the count not reset"],
    );
    assert_eq!(
        desk.text("out/sources/student-01.rs"),
        specimens::solution()
    );
    let titles = "\u{FEFF}student,id,late,status,score,max_score,empty,legal_move,add_a_move,game_won,\
                  get_moves,new,reset,get_tile,display,file,note,sound_points,reason\r\n";
    assert!(desk.text("out/grades.csv").starts_with(titles));
}

#[test]
fn a_right_step_earns_its_points_beside_one_that_hangs() {
    let desk = Desk::with(&[(
        "a.rs",
        edited("empty: loop {}\nadd_a_move: todo!()").as_bytes(),
    )]);
    desk.grade("class", &["--points", "1,1,1,0.1,0.2,0,0,0,2.25"]);
    assert_eq!(
        desk.table("score|max_score|empty|game_won"),
        ["3.55|5.55|0|0.1"]
    );
    assert_has(
        &desk.text("out/feedback/a.txt"),
        &["`legal_move` is right. It fails only because `empty` does."],
    );
}

#[test]
fn every_right_solution_has_full_marks_in_the_sandbox_too() {
    let desk = Desk::with(&[]);
    let right = specimens::right_solutions();
    for (number, (_, text)) in right.iter().enumerate() {
        desk.put(&format!("class/{number:02}.rs"), text);
    }
    desk.grade("class", &[]);
    assert_eq!(desk.table("score"), vec!["100"; right.len()]);
}

#[test]
fn a_students_own_lints_do_not_see_the_probe() {
    let lints = "#![forbid(warnings, unsafe_code, unused_crate_dependencies, rust_2018_idioms)]\n";
    let desk = Desk::with(&[("strict.rs", &[lints.as_bytes(), &right()].concat())]);
    desk.grade("class", &[]);
    assert_eq!(desk.table("score"), ["100"]);
}

#[test]
fn names_stay_text_and_files_stay_apart() {
    let desk = Desk::with(&[]);
    let names = [
        "=1+1.rs",
        "@a;=b.rs",
        "A\x1b[2J\"x\".rs",
        "a 2J x.rs",
        "con.rs",
        "＋1.rs",
    ];
    desk.put("class.zip", zipped(&names.map(|name| (name, &b""[..]))));
    assert!(!desk.grade("class.zip", &[]).contains('\x1b'));
    assert_eq!(
        desk.table("student"),
        [
            "'=1+1",
            "'@a;'=b",
            "A\\u{1b}[2J\"x\"",
            "a 2J x",
            "con",
            "'＋1"
        ]
    );
    let files: Vec<String> = contents(&desk.path("out/feedback")).into_keys().collect();
    assert_eq!(
        files,
        [
            "1-1.txt",
            "1.txt",
            "A-2J-x.txt",
            "a-2J-x-2.txt",
            "a-b.txt",
            "student_con.txt"
        ]
    );
}

#[test]
fn a_second_run_replaces_only_the_graders_own_untouched_files() {
    let desk = Desk::with(&[("a.rs", &flawed()), ("b.rs", b"")]);
    desk.grade("class", &[]);
    desk.put("out/feedback/mine.txt", "my notes");
    desk.put("class/a.rs", right());
    std::fs::remove_file(desk.path("class/b.rs")).unwrap();
    desk.grade("class", &[]);
    assert_eq!(desk.table("student|score"), ["a|100"]);
    assert_eq!(
        contents(&desk.path("out/feedback"))
            .into_keys()
            .collect::<Vec<_>>(),
        ["a.txt", "mine.txt"]
    );

    desk.put(
        "out/grades.csv",
        desk.text("out/grades.csv") + "added by hand",
    );
    desk.put("other/grades.csv", "another course");
    for out in ["out", "other"] {
        let before = contents(&desk.path(out));
        let (code, shown) = desk.run(&["grade", "class", "--out", out]);
        assert_eq!(code, 2);
        assert_has(&shown, &["grades.csv is in the way"]);
        assert!(before == contents(&desk.path(out)));
    }
}

#[test]
fn bad_requests_are_refused_with_the_cause() {
    let desk = Desk::with(&[("a.rs", &right())]);
    desk.put("bare/notes.txt", "nothing here");
    desk.put("broken.zip", "PK");
    for (arguments, words) in [
        ("absent --out out", "absent cannot be read"),
        ("broken.zip --out out", "broken.zip cannot be read"),
        ("bare --out out", "holds no submissions"),
        ("class --out bare/../class/out", "inside the download"),
        ("class --out broken.zip", "is a file"),
        ("class --out out --points 1,2", "nine steps"),
        (
            "class --out out --points -1,2,3,4,5,6,7,8,9",
            "not a number from 0",
        ),
        (
            "class --out out --points NaN,2,3,4,5,6,7,8,9",
            "not a number from 0",
        ),
        (
            "class --out out --roster bare/notes.txt",
            "titled `name` and `id`",
        ),
    ] {
        let (code, shown) = desk.run(&[vec!["grade"], arguments.split(' ').collect()].concat());
        assert_eq!(code, 2, "{shown}");
        assert_has(&shown, &[words]);
        assert!(!desk.path("out").exists());
    }
    let (code, shown) = ended(
        desk.grader(&["grade", "class", "--out", "out"])
            .env("RUSTC", "absent"),
    );
    assert_eq!((code, desk.path("out").exists()), (2, false), "{shown}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_cannot_start_is_a_grader_error_and_not_a_zero() {
    let dies_before_main = edited(
        "end: extern \"C\" fn early() { std::process::exit(0) }\nend: #[used] #[unsafe(link_section = \".init_array\")] static EARLY: extern \"C\" fn() = early;",
    );
    let desk = Desk::with(&[("a.rs", dies_before_main.as_bytes()), ("b.rs", &right())]);
    let (code, shown) = desk.run(&["grade", "class", "--out", "out"]);
    assert_eq!(
        (code, desk.table("status|score")),
        (1, vec!["grader_error|".into(), "graded|100".into()]),
        "{shown}"
    );
}
