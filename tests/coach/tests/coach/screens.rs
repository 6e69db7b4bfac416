use crate::{Home, assert_has, ended};
use common::Step;
use engine::words::height;
use specimens::{untouched, with_body, written_up_to};

#[test]
fn the_first_run_welcomes_and_names_the_line_from_any_folder() {
    let line = untouched()
        .lines()
        .position(|line| line.contains("todo!"))
        .unwrap()
        + 1;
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
fn the_readme_shows_real_output() {
    let text = written_up_to(2).replace("\n            || self.empty(row, column + 1)", "");
    let (_, screen) = Home::with(text).run(&[]);
    let readme = std::fs::read_to_string(specimens::workspace().join("README.md")).unwrap();
    assert!(readme.replace("\r\n", "\n").contains(&screen), "{screen}");
}

#[test]
fn an_unwritten_later_method_is_named() {
    for stub in ["todo!(\"get_tile()\")", "todo!()", "unimplemented!()"] {
        let text = with_body(
            &written_up_to(3),
            Step::GameWon,
            "self.get_tile(0, 0) == Some(1)",
        );
        let home = Home::with(with_body(&text, Step::GetTile, stub));
        assert_has(
            &home.run(&[]).1,
            &[
                "4 game_won to do",
                "calls `get_tile` (step 8), which is not written yet",
            ],
        );
        assert_has(&home.run(&["hint"]).1, &["Hint 1 for `get_tile`"]);
    }
}

#[test]
fn a_wrong_later_method_is_suspected_and_nothing_is_diagnosed() {
    let (_, screen) = Home::edited(
        "game_won: (0..8).all(|p| self.get_tile(p / 3, p % 3) == Some(p as u32 + 1))\n\
         swap: [row as usize][column as usize].to_digit => [column as usize][row as usize].to_digit",
    )
    .run(&[]);
    assert_has(
        &screen,
        &[
            "`get_tile` (step 8) is wrong too",
            "may be failing for that reason",
        ],
    );
    assert!(!screen.contains("Likely cause"));
}

#[test]
fn only_the_failing_calls_prints_are_shown_as_text_on_one_screen() {
    let home = Home::edited(
        "get_moves: println!(\"\\x1b[2Jat {}\", self.moves); dbg!(&self); self.moves.min(2)",
    );
    let (_, screen) = home.run(&[]);
    assert_has(
        &screen,
        &["That call printed", "\\u{1b}[2Jat 9", "--moves 9 get_moves"],
    );
    assert!(!screen.contains("at 2") && !screen.contains('\x1b'));
    assert!(height(&screen) <= 23, "{screen}");
}

#[test]
fn a_finished_file_points_to_the_game_and_a_lost_mount_is_noticed() {
    let text = specimens::solution().replace("#[cfg(test)]\nsuite::", "// suite::");
    let (code, screen) = Home::with(text).run(&[]);
    assert_eq!(code, 0);
    assert_has(
        &screen,
        &[
            "All nine steps pass",
            "`cargo play`",
            "no longer runs the shared tests",
        ],
    );
}

#[test]
fn each_step_has_two_hints() {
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
