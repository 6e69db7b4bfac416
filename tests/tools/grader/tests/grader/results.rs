//! Tests `cargo grade` from end to end: the files that it writes, what it prints, and what it
//! refuses.

use crate::{Desk, assert_has, contents, ended, right, zipped};
use grader::results::folder::ResultsFolder;
use specimens::edited;

#[test]
fn a_class_is_graded_into_a_folder_and_one_file_on_the_terminal() {
    let broken = edited("get_moves: self.moves;\nreset: self.board = board_from(tiles);");
    let desk = Desk::with(&[("a.rs", broken.as_bytes()), ("b/notes.txt", b"Tomorrow.")]);
    desk.put(
        "course.toml",
        "broken_file_penalty = 1\npoints = [1, 1, 1, 0.1, 0.2, 0, 0, 0, 2.25]",
    );
    let shown = desk.grade("class", &["--course", "course.toml"]);
    assert_has(
        &shown,
        &[
            "course.toml, for 5.55 points",
            "Marks ready: 1 of 2",
            "b: no Rust file",
        ],
    );
    assert_eq!(
        desk.table("score|max_score|sound_points"),
        ["4.35|5.55|5.35", "0|5.55|0"]
    );
    assert_eq!(desk.text("out/sources/a.rs"), broken);
    let titles = "\u{FEFF}student,id,late,status,score,max_score,empty,legal_move,add_a_move,game_won,\
                  get_moves,new,reset,get_tile,display,file,note,sound_points,reason,days_late\r\n";
    assert!(desk.text("out/grades.csv").starts_with(titles));

    let before = contents(&desk.path(""));
    let (code, shown) = desk.run(&["grade", "class/a.rs", "--course", "course.toml"]);
    assert_eq!(code, 0, "{shown}");
    assert_has(
        &shown,
        &[
            "Score: 4.35 of 5.55",
            "less 1 for a broken file",
            "  9 display",
            "Status: compile_error",
        ],
    );
    assert!(before == contents(&desk.path("")));
    let traced = "Your code:";
    assert!(shown.contains(traced) && desk.text("out/feedback/a.txt").contains(traced));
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
    assert!(!desk.mark("class.zip").contains('\x1b'));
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
fn bad_requests_are_refused_with_the_cause() {
    let desk = Desk::with(&[("a.rs", &right())]);
    desk.put("bare/notes.txt", "nothing here");
    desk.put("broken.zip", "PK");
    desk.put("class/b.rs", "");
    for (arguments, words) in [
        ("absent", "absent cannot be read"),
        ("broken.zip", "broken.zip cannot be read"),
        ("bare", "holds no submissions"),
        ("class --roster bare/notes.txt", "titled `name` and `id`"),
    ] {
        assert_has(&desk.refusal(arguments), &[words]);
    }
    for out in ["bare/../class/out", "broken.zip"] {
        assert!(ResultsFolder::open(&desk.path(out), &desk.path("class")).is_err());
    }
    for (arguments, words) in [
        ("class", "Add --out"),
        ("bare", "no one file to grade"),
        ("absent.rs", "absent.rs cannot be read"),
        ("class/a.rs --adjust changes.csv", "--out"),
        ("class --out out --points 1,2", "nine steps"),
        (
            "class --out out --points -1,2,3,4,5,6,7,8,9",
            "not a number from 0",
        ),
        (
            "class --out out --points NaN,2,3,4,5,6,7,8,9",
            "not a number from 0",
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

#[test]
fn a_students_own_lints_do_not_see_the_probe() {
    let lints = "#![forbid(warnings, unsafe_code, unused_crate_dependencies, rust_2018_idioms)]\n";
    let desk = Desk::with(&[("strict.rs", &[lints.as_bytes(), &right()].concat())]);
    desk.mark("class");
    assert_eq!(desk.table("score"), ["100"]);
}
