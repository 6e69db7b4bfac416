//! Tests of `cargo coach restore`.

use crate::{Home, assert_has};
use specimens::{Extent, edited, solution, with_body};
use std::fs;

const STARTER: &str = include_str!("../../src/starter.txt");

/// Runs `restore` on a file that holds `text`, and checks that a backup is made if and only if the
/// file changes. Returns the exit code, the coach's message, and the file's text afterwards.
fn restored(text: &str, arguments: &[&str]) -> (i32, String, String) {
    let home = Home::with(text);
    let (code, said) = home.run(&[&["restore"], arguments].concat());
    let now = fs::read_to_string(home.file()).unwrap();
    let copy = fs::read_to_string(home.file().with_file_name("lib.rs.1.bak")).ok();
    assert_eq!(copy.as_deref(), (now != text).then_some(text), "{said}");
    (code, said, now)
}

fn without_spacing(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The text with one stretch deleted: from the first `from` to the end of the next `to`.
fn without(text: &str, from: &str, to: &str) -> String {
    let start = text.find(from).unwrap();
    let end = start + text[start..].find(to).unwrap() + to.len();
    format!("{}{}", &text[..start], &text[end..])
}

fn what_the_starter_gave_is_put_back_and_all_else_is_kept(extent: Extent) {
    let last_lines = "#[cfg(test)]\nsuite::shared_tests!();\n";
    let edits = [
        "swap: use std::fmt; =>",
        "swap: use std::fmt; => use std::fmt",
        "swap: moves: u32, => pub moves: i32, won: bool,",
        "swap: #[derive(Debug, Clone)] =>",
        "swap: game_won(&self) => game_won(&mut self)",
        "swap: pub fn reset => fn reset",
        "swap: (&self, row: i32, column: i32) => (&self, column: usize, row: usize)",
        "swap: fn get_tile => fn getTile",
        "swap: pub fn empty(&mut self, row: i32, column: i32) -> bool { =>",
        "swap: pub fn get_moves(&self) -> u32 { => pub fn get_moves(&self) -> u32",
        "swap: pub fn new(tiles: [u32; 9]) -> Self { => public EightPuzzle new(int[] tiles) {",
        "swap: impl EightPuzzle { =>",
        "swap: impl fmt::Display for => impl Display for",
        "swap: shared_tests!() => shared_tests()",
        "swap: impl fmt::Display for EightPuzzle { =>",
        "swap: #[cfg(test)] =>",
        "swap: pub fn game_won => pub game_won",
        "swap: add_a_move(&mut self, row: i32, column: i32) { => add_a_move(&mut self, row: i32, column: i32)",
        "swap: pub struct EightPuzzle { =>",
    ];
    let others = [
        without(&solution(), "/// One game", "\n}\n"),
        without(&solution(), "pub struct", "\n}\n"),
        solution().replace(last_lines, ""),
        solution().replace("    }\n}\n\nimpl fmt", "    }\n\nimpl fmt"),
    ];
    extent.check_each(&[&edits.map(edited)[..], &others].concat(), |text| {
        let (code, said, now) = restored(text, &[]);
        let is_restored = code == 0 && without_spacing(&now) == without_spacing(&solution());
        is_restored
            .then_some(())
            .ok_or(format!("{said}\n{text}\nbecame\n{now}"))
    });
}
specimens::sweep!(what_the_starter_gave_is_put_back_and_all_else_is_kept);

#[test]
fn last_lines_that_are_commented_out_or_inside_a_block_are_made_to_count() {
    for edits in [
        "swap: suite::shared_tests => // suite::shared_tests",
        "swap: #[cfg(test)] =>\nswap: suite::shared_tests!(); =>\nswap: /// Step 8. => #[cfg(test)] suite::shared_tests!(); /// Step 8.",
    ] {
        let (code, said, now) = restored(&edited(edits), &[]);
        assert_eq!(code, 0, "{said}");
        assert!(engine::Outline::new(&now).mounts_tests(), "{now}");
        assert_eq!(Home::with(now).run(&[]).0, 0);
    }
}

#[test]
fn a_body_that_does_not_compile_is_kept_and_a_missing_method_is_the_starters() {
    let work =
        edited("empty: if row < 0 { // mine\n oops(\nswap: game_won(&self) => game_won(&mut self)");
    let (_, _, now) = restored(&without(&work, "    /// Step 5.", "\n    }\n"), &[]);
    assert_has(
        &now,
        &[
            "// mine oops(",
            "game_won(&self)",
            "/// Step 5.",
            "todo!(\"get_moves()\")",
            "fn on_board",
        ],
    );
}

fn one_method_is_started_again_however_damaged(extent: Extent) {
    let starters = &STARTER[specimens::body_range(STARTER, common::Step::LegalMove)];
    let expected = with_body(&solution(), common::Step::LegalMove, starters.trim_start());
    for body in extent.pick([
        "false",
        "if true {\n false",
        "}\n false",
        "println!(\"(\n false",
    ]) {
        let (code, said, now) = restored(&edited(&format!("legal_move: {body}")), &["2"]);
        assert_eq!((code, now), (0, expected.clone()), "{body}: {said}");
    }
}
specimens::sweep!(one_method_is_started_again_however_damaged);

#[test]
fn what_stands_above_a_method_stays_when_it_is_started_again() {
    let above = "#[allow(clippy::all)] // mine\n";
    let text = solution().replace("pub fn game_won", &format!("{above}    pub fn game_won"));
    assert_has(
        &restored(&text, &["game_won"]).2,
        &[above, "todo!(\"game_won"],
    );
}

#[test]
fn the_students_names_comments_and_helpers_stay_where_they_are() {
    let short_names = "swap: reset(&mut self, tiles: => reset(&mut self, mut t:\nreset: t[0] += 0; *self = Self::new(t);";
    let comments = "swap: empty_column: usize, => empty_column: usize, // stale? 边界\n // mine";
    let helper = "swap: pub fn get_moves => fn count";
    for (edits, damage, added) in [
        (short_names, "swap: pub fn reset => fn reset", ""),
        (comments, "swap: moves: u32, => moves: i32,", ""),
        (
            helper,
            "",
            r#"pub fn get_moves(&self) -> u32 { todo!("get_moves()") }"#,
        ),
    ] {
        let (code, said, now) = restored(&edited(&format!("{edits}\n{damage}")), &[]);
        let rest = without_spacing(&now).replace(&without_spacing(added), "");
        assert_eq!((code, rest), (0, without_spacing(&edited(edits))), "{said}");
    }
}

#[test]
fn a_file_whose_starter_parts_are_undamaged_is_not_touched() {
    let texts = [
        "swap: pub fn get_moves => pub const fn get_moves",
        "swap: new(tiles: [u32; 9]) => new(tiles: [u32; N])\nend: const N: usize = 9;\nempty: oops",
        "swap: f: &mut fmt::Formatter<'_> => _: &mut fmt::Formatter\ndisplay: if true { Ok(())",
        "swap: use std::fmt; => use std::fmt::{self, Display};\nswap: impl fmt::Display => impl Display\nempty: 1",
    ];
    specimens::check_each(&texts.map(edited), |text| match restored(text, &[]) {
        (0, _, now) if now == *text => Ok(()),
        (_, said, _) => Err(said),
    });
}

fn what_fails_the_check_is_left_alone_with_lines_to_type_and_the_coach_does_not_offer_it(
    extent: Extent,
) {
    let edits = [
        // Restoring this header would break `add_a_move`, which calls the method by its new name.
        (
            "swap: fn get_moves => fn getMoves\nswap: self.moves += 1; => self.moves = self.getMoves() + 1;",
            "pub fn get_moves(&self) -> u32 {",
        ),
        // Restoring this header would lose the comment inside it.
        (
            "swap: game_won(&self) => game_won(/* why? */ &mut self)",
            "pub fn game_won(&self) -> bool {",
        ),
        // Restoring this header would lose the statement on its line.
        (
            "swap: reset(&mut self, tiles: [u32; 9]) { => reset(&mut self, tiles: [u32; 9]) drop(tiles);",
            "pub fn reset(",
        ),
    ];
    let mut files = edits
        .map(|(edits, line)| (edited(edits).into_bytes(), line))
        .to_vec();
    let changed = edited("swap: moves: u32, => moves: i32,");
    files.push((
        [b"// \xB1\xDF\xBD\xE7\n", changed.as_bytes()].concat(),
        "moves: u32,",
    ));
    files.push((
        format!("mod mine {{\n{}}}", solution()).into(),
        "pub fn empty(",
    ));
    extent.check_each(&files, |(bytes, line)| {
        let home = Home::with(bytes);
        let ((code, said), screen) = (home.run(&["restore"]), home.run(&[]).1);
        let is_alone = fs::read_dir(home.file().with_file_name(""))
            .unwrap()
            .count()
            == 1;
        let is_untouched = fs::read(home.file()).unwrap() == *bytes && is_alone;
        if code == 1 && is_untouched && said.contains(line) && !screen.contains("restore") {
            Ok(())
        } else {
            Err(format!("{said}\n{screen}"))
        }
    });
    assert_has(&Home::with(changed).run(&[]).1, &["`cargo coach restore`"]);
}
specimens::sweep!(
    what_fails_the_check_is_left_alone_with_lines_to_type_and_the_coach_does_not_offer_it
);

#[test]
fn each_old_file_is_saved_whole_under_a_new_name_and_line_ends_are_kept() {
    let windows = format!("\u{FEFF}{}", solution().replace('\n', "\r\n"));
    let home = Home::with("");
    let file = home.file().with_file_name("mine.rs");
    fs::write(&file, &windows).unwrap();
    for (step, copy) in [("empty", "mine.rs.1.bak"), ("reset", "mine.rs.2.bak")] {
        let before = fs::read(&file).unwrap();
        let (_, said) = home.run(&["restore", step, "--file", "starter/src/mine.rs"]);
        assert_has(&said, &[&format!("starter/src/{copy}")]);
        assert_eq!(fs::read(file.with_file_name(copy)).unwrap(), before);
    }
    let now = fs::read_to_string(&file).unwrap();
    assert_eq!(now.matches('\n').count(), now.matches("\r\n").count());
    assert!(now.starts_with('\u{FEFF}'));
    assert_eq!(now.matches("todo!(\"").count(), 2);
}

#[test]
fn a_file_that_is_empty_or_gone_is_said_to_be_so_and_written_anew() {
    let home = Home::with("\n");
    assert_has(&home.run(&[]).1, &["is empty", "`cargo coach restore`"]);
    fs::remove_file(home.file()).unwrap();
    assert_has(&home.run(&[]).1, &["is gone", "`cargo coach restore`"]);
    assert_eq!(home.run(&["restore"]).0, 0);
    assert_eq!(
        fs::read_to_string(home.file()).unwrap(),
        STARTER.replace("\r\n", "\n")
    );
}

#[test]
fn a_field_that_the_student_added_and_uses_is_named_and_nothing_changes() {
    let text = edited(
        "swap: moves: u32, => moves: u32, history: std::vec::Vec<u32>,\nswap: moves: 0, => moves: 0, history: Vec::new(),",
    );
    let (code, said, now) = restored(&text, &[]);
    assert_eq!((code, &now), (1, &text), "{said}");
    assert_has(&said, &["your own field `history`"]);
}

#[cfg(unix)]
#[test]
fn a_private_file_stays_private_and_so_is_its_copy() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::edited("swap: use std::fmt; =>");
    fs::set_permissions(home.file(), fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(home.run(&["restore"]).0, 0);
    for file in [home.file(), home.file().with_file_name("lib.rs.1.bak")] {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
