//! Tests of what the coach's screens say about steps, traces, warnings, marks and hints.

use crate::{Home, assert_has, ended, statuses, stopped_at};
use common::Step;
use specimens::{line_of, untouched, with_body, written_up_to};

#[test]
fn the_first_run_welcomes_and_names_the_line_from_any_folder() {
    let line = line_of("todo!(\"empty", &untouched());
    let home = Home::with(untouched());
    let inside = home
        .coach(&[])
        .current_dir(home.file().parent().unwrap())
        .output();
    let (code, screen) = ended(inside.unwrap());
    assert_eq!(code, 1);
    assert_has(
        &screen,
        &[
            "Welcome",
            "> 1 empty to do",
            &format!("starter/src/lib.rs:{line} "),
        ],
    );
    assert!(!screen.contains("FAILED") && !screen.contains("Warning"));
}

#[test]
fn the_first_unwritten_step_is_to_do_and_the_rest_wait() {
    for written in [1, 5, 8] {
        let report = Home::with(written_up_to(written)).json();
        assert_eq!(statuses(&report), stopped_at(written, "todo"));
    }
}

#[test]
fn a_wrong_answer_has_its_trace_on_the_screen_in_the_json_and_whole_on_request() {
    let home = Home::edited(
        "get_moves: let mut count = 0;\n for _ in 0..30 {\n count += 1;\n println!(\"at {count}\");\n }\n count",
    );
    let (screen, report) = (home.run(&[]).1, home.json());
    let rows = report["steps"][4]["trace"].as_array().unwrap();
    assert!(rows.len() > 4 && report["steps"][3]["trace"].is_null());
    for row in rows {
        let number = row["line"]
            .as_u64()
            .map(|line| line.to_string())
            .unwrap_or_default();
        assert_has(
            &screen,
            &[&format!("{number} {}", row["text"].as_str().unwrap())],
        );
    }
    let gap = rows
        .iter()
        .find(|row| row["text"] == "  ... 19 more turns ...");
    assert!(gap.expect(&screen)["line"].is_null());
    let (code, whole) = home.run(&["trace"]);
    assert_eq!(code, 1);
    assert_has(
        &whole,
        &[
            "count: 19 -> 20",
            "printed: at 20",
            "turn by turn: count 1 2 3 4 5 6 7 8 9",
        ],
    );
    assert_has(&home.run(&["trace", "1"]).1, &["nothing to trace"]);
    assert_has(
        &home.run(&["try", "--trace", "legal_move", "2", "1"]).1,
        &["empty(1, 1) is true", "returned true"],
    );
}

#[test]
fn a_finished_file_has_its_warnings_listed_and_is_told_if_its_tests_would_not_build() {
    let own_test = "end: #[cfg(test)] mod mine { #[test] fn won() { let _: [[char; 3]; 3] = suite::board(TEXT); } }";
    let text = specimens::edited(&format!("get_moves: let spare = 0; self.moves\n{own_test}"));
    let (code, screen) = Home::with(&text).run(&[]);
    assert_eq!(code, 0);
    let place = format!("lib.rs:{}", text.lines().count());
    assert_has(
        &screen,
        &[
            &format!(
                "line {}: unused variable: `spare`",
                line_of("let spare", &text)
            ),
            "`cargo test` will not build",
            &place,
        ],
    );
    let (_, screen) = Home::with(text.replace("TEXT", "\"\"")).run(&[]);
    assert!(!screen.contains("Warning"), "{screen}");
}

#[test]
fn a_rust_later_than_the_one_that_marks_is_warned_of() {
    let home = Home::with(untouched());
    std::fs::create_dir(home.0.path().join("tests")).unwrap();
    for (marking, is_warned) in [
        ("1.88.0\n", true),
        (engine::RUST_VERSION, false),
        ("1.999.0", false),
    ] {
        std::fs::write(home.0.path().join(engine::MARKING_RUST_FILE), marking).unwrap();
        assert_eq!(home.run(&[]).1.contains("will be marked with"), is_warned);
    }
}

#[test]
fn a_file_that_cannot_be_judged_has_no_score_and_says_why() {
    let home = Home::edited("get_moves: std::intrinsics::black_box(self.moves)");
    assert_has(
        &home.run(&["mark"]).1,
        &["Score: none yet", "a later version"],
    );
}

#[test]
fn a_right_method_is_not_held_up_by_a_later_one_that_it_calls() {
    let won = "(0..8).all(|p| self.get_tile(p / 3, p % 3) == Some(p as u32 + 1))";
    let text = with_body(&written_up_to(3), Step::GameWon, won);
    for body in ["todo!()", "None"] {
        let home = Home::with(with_body(&text, Step::GetTile, body));
        assert_has(
            &home.run(&[]).1,
            &[
                "4 game_won passed",
                "> 5 get_moves to do",
                "`game_won` passes. It was checked with a working `get_tile` in place of yours.",
            ],
        );
    }
}

#[test]
fn a_slip_of_its_own_is_diagnosed_beside_a_wrong_method_that_it_calls() {
    let home = Home::edited("empty: false\nswap: || self.empty(row, column + 1) =>");
    assert_has(
        &home.run(&["legal_move"]).1,
        &[
            "with a working `empty` in place of yours",
            "empty(1, -1) is false",
        ],
    );
}

#[test]
fn a_todo_beside_code_is_not_called_unwritten() {
    for (body, words) in [
        (
            "todo!(); self.moves",
            "has code, but still reaches the todo!()",
        ),
        (
            "self.moves; todo!()",
            "has code, but still reaches the todo!()",
        ),
        ("todo!(\"{}\", self.moves)", "has its code inside the todo!"),
    ] {
        let (_, screen) = Home::edited(&format!("get_moves: {body}")).run(&[]);
        assert_has(&screen, &[words]);
        assert!(!screen.contains("not written"), "{screen}");
    }
}

#[test]
fn a_warning_is_shown_only_from_the_failing_method() {
    let compares = "swap: [column as usize] = ' '; => [column as usize] == ' ';";
    assert_has(
        &Home::edited(compares).run(&[]).1,
        &["Rust warns at line", "`==` only compares"],
    );
    let (_, screen) =
        Home::edited("swap: self.moves += 1; =>\nget_moves: self.moves + 1; self.moves").run(&[]);
    assert!(
        screen.contains(">3 FAILED") && !screen.contains("Rust warns"),
        "{screen}"
    );
}

#[test]
fn a_pattern_that_matches_any_value_is_the_warning_that_is_quoted() {
    let text = specimens::edited(
        "get_moves: let none = 0;\n match self.moves {\n none => 0,\n _ => self.moves,\n }",
    );
    let (_, screen) = Home::with(&text).run(&[]);
    let line = line_of("none =>", &text);
    assert_has(
        &screen,
        &[&format!("line {line}: `none` matches any value")],
    );
    assert!(!screen.contains("unused variable"), "{screen}");
}

#[test]
fn the_overview_stays_beside_a_compile_error() {
    let (code, screen) = Home::with(with_body(&written_up_to(5), Step::New, "oops")).run(&[]);
    assert_eq!(code, 1);
    assert_has(&screen, &["5 ok >6 BROKEN 7 -"]);
}

#[test]
fn one_step_can_be_checked_by_name_or_number() {
    let home = Home::edited("empty: todo!()\nget_tile: None");
    for (step, code, words) in [
        ("5", 0, "`get_moves` (step 5) passes"),
        ("legal_move", 0, "`legal_move` passes"),
        ("step8", 1, "`get_tile` (step 8) does not pass"),
        ("10", 2, "nor a step from 1 to 9"),
    ] {
        let (ended_with, screen) = home.run(&[step]);
        assert_eq!(ended_with, code, "{screen}");
        assert_has(&screen, &[words]);
    }
}

#[test]
fn the_mark_follows_the_course_file_beside_the_starter() {
    let home = Home::edited("empty: todo!()");
    std::fs::create_dir(home.0.path().join("tests")).unwrap();
    let course = "points = [1, 2, 3, 4, 0, 6, 7, 8, 9]\ngiven = ['display']\ndue = 2027-01-15";
    std::fs::write(home.0.path().join("tests/course.toml"), course).unwrap();
    let (code, screen) = home.run(&["mark"]);
    assert_eq!(code, 1);
    assert_has(
        &screen,
        &[
            "Score: 30 of 31",
            "1 empty to do 0 of 1 2 legal_move passed 2 of 2",
            "5 get_moves passed optional",
            "9 display passed given",
            "Hand in this one file: starter/src/lib.rs. Due: 2027-01-15",
        ],
    );
}

#[test]
fn only_the_failing_calls_prints_are_shown_and_as_text() {
    let home = Home::edited(
        "get_moves: println!(\"\\x1b[2Jat {}\", self.moves); dbg!(&self); self.moves.min(2)",
    );
    let (_, screen) = home.run(&[]);
    assert_has(&screen, &["That call printed", "\\u{1b}[2Jat 9"]);
    assert!(!screen.contains("at 2") && !screen.contains('\x1b'));
}

#[test]
fn a_finished_file_points_to_the_game_and_lost_last_lines_are_noticed() {
    let text =
        specimens::solution().replace("#[cfg(test)]\nsuite::", "#[test] fn mine() {}\n// suite::");
    let (code, screen) = Home::with(text).run(&[]);
    assert_eq!(code, 0);
    assert_has(
        &screen,
        &[
            "All nine steps pass",
            "`cargo play`",
            "Hand in this one file: starter/src/lib.rs",
            "your own tests. `cargo test -p starter`",
            "needs the file to end with",
        ],
    );
}

#[test]
fn each_step_has_two_hints_of_its_own() {
    let home = Home::with(written_up_to(1));
    let mut hints = std::collections::HashSet::new();
    for step in Step::ALL {
        for level in ["1", "2"] {
            let (code, screen) = home.run(&["hint", step.name(), level]);
            let paragraphs: Vec<&str> = screen.split("\n\n").collect();
            assert_eq!(
                (code, paragraphs[0]),
                (0, &*format!("Hint {level} for {step}:"))
            );
            assert!(paragraphs[1].len() > 40 && hints.insert(paragraphs[1].trim().to_string()));
        }
    }
}

#[test]
fn a_hint_is_for_the_first_step_that_does_not_pass() {
    let home = Home::with(written_up_to(1));
    assert_has(
        &home.run(&["hint"]).1,
        &["Hint 1 for `legal_move`", "hint 2"],
    );
    assert_has(
        &home.run(&["hint", "2"]).1,
        &["Hint 2 for `legal_move`", "four neighbours"],
    );
    assert_eq!(home.run(&["hint", "3"]).0, 2);
}

#[test]
fn colour_follows_the_environment() {
    let home = Home::with(untouched());
    let coloured =
        |command: &mut std::process::Command| command.output().unwrap().stdout.contains(&0x1b);
    assert!(!coloured(&mut home.coach(&[])));
    assert!(coloured(home.coach(&[]).env("CLICOLOR_FORCE", "1")));
    assert!(!coloured(
        home.coach(&[])
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", "1")
    ));
}

#[test]
fn the_help_names_no_command_that_a_student_lacks() {
    let (_, help) = Home::with("").run(&["--help"]);
    let commands: Vec<&str> = help.split("cargo ").skip(1).collect();
    assert!(
        !commands.is_empty() && commands.iter().all(|it| it.starts_with("coach")),
        "{help}"
    );
}
