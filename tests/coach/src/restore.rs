//! `cargo coach restore`: puts back what the starter gave, and keeps the student's work.

mod frame;
mod methods;

use crate::session::Session;
use common::Step;
use common::text::excerpt;
use engine::Source;
use engine::item::Role;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tutor::prose::wrapped;

/// `cargo handout` writes the starter over this copy, given methods and all.
const STARTER: &str = include_str!("starter.txt");

/// Gives what to say, and false if it would not change the file for want of being sure.
pub fn run(session: &Session, step: Option<Step>) -> io::Result<(String, bool)> {
    let (path, name) = (&session.path, &session.name);
    let old_bytes = if path.exists() {
        session.read()?
    } else {
        Vec::new()
    };
    let (old, starter) = (
        session.source(&old_bytes),
        session.source(STARTER.as_bytes()),
    );
    let is_empty = old.text.trim().is_empty();
    let restored = match step {
        _ if is_empty => Ok(starter.text),
        Some(step) => one_method(&old, &starter, step),
        None => what_was_given(&old, &starter),
    };
    let text = match restored {
        Ok(text) if text == old.text => {
            let said = format!(
                "There is nothing to put back in {name}. For a slip inside a method, such as a \
                 lost bracket, `{}` shows the line.",
                session.command
            );
            return Ok((wrapped(&said), true));
        }
        Ok(text) => text,
        Err(reason) => {
            return Ok((
                wrapped(&format!("{name} is left as it is. {reason}")),
                false,
            ));
        }
    };
    let cannot = |error: io::Error| {
        io::Error::other(format!(
            "{name} cannot be restored: {error}.\nCheck that you may write in its folder, and that the disk is not full."
        ))
    };
    let mut said = match step {
        _ if is_empty => format!("Wrote {name} anew, as the starter has it."),
        Some(step) => format!("{step} is as the starter has it again."),
        None => {
            "Put back what the starter gave. Your bodies, helpers and comments are kept.".into()
        }
    };
    if is_empty && copy_of(path, 1).exists() {
        said += "\nThe .bak files beside it hold earlier work of yours.";
    }
    if !old_bytes.is_empty() {
        let number = save_a_copy(path, &old_bytes).map_err(cannot)?;
        said += &format!("\nYour old file is saved as {name}.{number}.bak");
    }
    let has_windows_line_ends = old_bytes.windows(2).any(|pair| pair == b"\r\n");
    let text = if has_windows_line_ends {
        text.replace('\n', "\r\n")
    } else {
        text
    };
    fs::create_dir_all(path.with_file_name("")).map_err(cannot)?;
    fs::write(path, text).map_err(cannot)?;
    Ok((
        format!(
            "{said}\nIf it is open in your editor, reload it. Then run `{}`.",
            session.command
        ),
        true,
    ))
}

fn copy_of(path: &Path, number: usize) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{number}.bak"));
    name.into()
}

/// Beside the file, with the first number that is free.
fn save_a_copy(path: &Path, bytes: &[u8]) -> io::Result<usize> {
    let number = (1..).find(|&number| copy_of(path, number).symlink_metadata().is_err());
    let number = number.expect("some name is free");
    let mut copy = File::create_new(copy_of(path, number))?;
    copy.write_all(bytes)?;
    copy.sync_all().map(|()| number)
}

fn what_was_given(old: &Source, starter: &Source) -> Result<String, String> {
    let mut file = frame::with_the_last_lines(old, starter);
    for role in Role::interface() {
        refuse_two_copies(&file, role)?;
    }
    for step in Step::ALL {
        file = methods::with_the_header(file, starter, step)?;
    }
    file = frame::with_the_struct(file, starter)?;
    Ok(frame::with_the_blocks(frame::with_the_use_line(file)).text)
}

fn one_method(old: &Source, starter: &Source, step: Step) -> Result<String, String> {
    refuse_two_copies(old, Role::Method(step))?;
    let file = methods::with_the_starters(Source::new(&old.name, &old.text), starter, step)?;
    Ok(frame::with_the_blocks(file).text)
}

fn refuse_two_copies(file: &Source, role: Role) -> Result<(), String> {
    let outline = &file.outline;
    let mut doubles = outline.doubles().into_iter();
    let Some(double) = doubles.find(|double| outline.items[double.counted].role == role) else {
        return Ok(());
    };
    let [one, other] =
        [double.spare, double.counted].map(|index| outline.line_of(&outline.items[index]));
    Err(format!(
        "`{}` is there twice, at lines {one} and {other}. Delete the one that you do not want, and try again.",
        excerpt(&double.name, 40)
    ))
}
