//! `cargo coach restore`: repairs the code that a student was given to start from, such as the
//! struct and the method headers, and keeps the student's own work.
//!
//! The modules `mending` and `blocks` propose a new text for the file. They work on damaged code,
//! so they may guess wrong. `check` judges the proposal, and `saving` writes it only if it passes.

mod blocks;
mod check;
mod mending;
mod saving;
mod starter_part;

use crate::session::Session;
use check::Refusal;
use common::Step;
use common::text::excerpt;
use engine::{Report, Source};
use mending::Mended;
use starter_part::StarterPart;
use std::io;
use tutor::prose::{joined, wrapped};

/// Restores the student's file, or starts only `step`'s method again if a step is named. Returns
/// the message to print, and false if the file needs mending that `restore` cannot do safely.
pub fn run(session: &Session, step: Option<Step>) -> io::Result<(String, bool)> {
    let (name, command) = (&session.name, &session.command);
    let bytes = if session.path.exists() {
        session.read()?
    } else {
        Vec::new()
    };
    let old = session.source(&bytes);
    let (text, done) = if old.text.trim().is_empty() {
        let done = format!("Wrote {name} anew. Any .bak file beside it holds earlier work.");
        (starter_part::STARTER.text.clone(), done)
    } else {
        let report = session.judge(&old)?;
        let mended = match step {
            Some(step) => mending::restart_method(&old, step),
            None => mending::mend(&old, &report),
        };
        if mended.parts.is_empty() {
            let message = format!(
                "There is nothing to put back in {name}. For any other slip, `{command}` shows the line."
            );
            return Ok((wrapped(&message), true));
        }
        if let Some(refusal) = check::refusal(session, &bytes, &old, &report, &mended)? {
            return Ok((refusal_message(name, refusal, &mended), false));
        }
        let done = format!(
            "Put back {}. All else is kept.",
            names_of_parts(&mended.parts)
        );
        (mended.source.text, done)
    };
    let copy = saving::replace(&session.path, &bytes, &text).map_err(|error| {
        io::Error::other(format!(
            "{name} is left as it is: {error}.\nCheck that you may write in its folder, and that the disk is not full."
        ))
    })?;
    let copy = copy.map(|number| format!("Your old file is saved as {name}.{number}.bak\n"));
    let message = format!(
        "{}\n{}If it is open in your editor, reload it. Then run `{command}`.",
        wrapped(&done),
        copy.unwrap_or_default()
    );
    Ok((message, true))
}

/// A sentence that suggests `cargo coach restore`. `None` if the command has nothing to put back in
/// this file, or would refuse to change it.
pub fn offer(
    session: &Session,
    bytes: &[u8],
    old: &Source,
    report: &Report,
) -> io::Result<Option<String>> {
    let mended = mending::mend(old, report);
    if mended.parts.is_empty() || check::refusal(session, bytes, old, report, &mended)?.is_some() {
        return Ok(None);
    }
    Ok(Some(wrapped(&format!(
        "`{} restore` puts back {} for you, and keeps your code.",
        session.command,
        names_of_parts(&mended.parts)
    ))))
}

fn names_of_parts(parts: &[StarterPart]) -> String {
    let names: Vec<String> = parts.iter().map(StarterPart::to_string).collect();
    joined(&names, "and")
}

/// The message that says why `restore` did not change the student's file. It ends with the starter
/// file's original lines, for the student to type by hand.
fn refusal_message(name: &str, refusal: Refusal, mended: &Mended) -> String {
    let reason = match refusal {
        Refusal::NotUtf8 => "it is not saved as UTF-8, so its comments might be garbled",
        Refusal::LosesWork => "some of your own text might be lost",
        Refusal::LosesAField(field) => {
            &format!("your code uses your own field `{}`", excerpt(&field, 40))
        }
        Refusal::BreaksAStep => "a step that passes now would stop passing",
        Refusal::NoBetter => "it is not clear how to mend it",
    };
    let words =
        format!("{name} is left as it is, since {reason}. Mend it by hand. The starter has:");
    let lines: Vec<String> = mended.parts.iter().map(|part| part.lines()).collect();
    format!("{}\n\n{}", wrapped(&words), lines.join("\n\n"))
}
