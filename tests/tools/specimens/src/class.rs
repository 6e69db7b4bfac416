//! Made-up classes of submissions, for the manual's example and for the grader's benchmark.

use crate::{edited, planted_mistakes, right_solutions, solution, written_up_to};
use std::path::Path;
use std::{fs, io};

/// The texts of `size` submissions, no two the same. Half are right, and half have one logic
/// mistake. None has an endless loop, which would distort a benchmark.
pub fn files(size: usize) -> Vec<String> {
    let (right, wrong) = (right_solutions(), planted_mistakes());
    let file = |index: usize| {
        let text = match index % 2 {
            0 => &right[index / 2 % right.len()].1,
            _ => &wrong[index / 2 % wrong.len()].text,
        };
        format!("{text}const _STUDENT: usize = {index};\n")
    };
    (0..size).map(file).collect()
}

/// Creates `folder`, with a folder in it for each of ten made-up students. Their work is a typical
/// mix: right, wrong, unfinished and missing, with one compile error and one changed header.
pub fn write_example(folder: &Path) -> io::Result<()> {
    let no_reset = "reset: self.board = board_from(tiles);";
    let files = [
        Some(solution()),
        Some(right_solutions().swap_remove(0).1),
        Some(edited(no_reset)),
        Some(edited(&format!(
            "{no_reset}\nswap: || self.empty(row, column + 1) =>"
        ))),
        Some(edited("swap: != ' ' { => != '0' {")),
        Some(edited("game_won: loop {}")),
        Some(written_up_to(5)),
        Some(edited("get_moves: self.moves;")),
        Some(edited("swap: get_moves(&self) => get_moves(&mut self)")),
        None,
    ];
    fs::create_dir_all(folder.parent().unwrap_or(folder))?;
    fs::create_dir(folder)?;
    for (number, text) in (1..).zip(files) {
        let student = folder.join(format!("student-{number:02}"));
        fs::create_dir(&student)?;
        match text {
            Some(text) => fs::write(student.join("lib.rs"), text)?,
            None => fs::write(student.join("notes.txt"), "I will send it tomorrow.\n")?,
        }
    }
    Ok(())
}
