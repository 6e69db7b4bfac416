//! Checks that no file of the handout quotes a function of the solution.

use super::bundle::Bundle;
use anyhow::bail;
use common::Step;
use common::text::decode;
use engine::Source;
use engine::item::Item;

/// The students' files are searched for the body of a solution's function only if it has at least
/// this many characters. A shorter body, such as `self.moves`, appears in any code that uses the
/// puzzle.
const SHORTEST_SECRET: usize = 20;
/// Characters that are ignored when code is compared. A comment, a Markdown quotation or a
/// formatter may add them when it breaks a line.
const FILLERS: &str = "/*!#>,";

/// Fails if any file of the bundle holds the body of a method or helper from the solution, even in
/// a comment. The `given` steps, which the course hands out already written, are allowed.
pub fn refuse(bundle: &Bundle, solution: &Source, given: &[Step]) -> anyhow::Result<()> {
    let outline = &solution.outline;
    let functions = |step| {
        outline
            .method(step)
            .into_iter()
            .chain(outline.helpers_of(step))
    };
    let code = |item: &Item| -> Vec<String> {
        let lines = outline.body_of(item).chunk_by(|a, b| a.line == b.line);
        let lines = lines.map(|line| {
            line.iter()
                .map(|token| without_layout(&token.text))
                .collect()
        });
        lines.collect()
    };
    // Students receive each `given` step already written, with its helpers, so those bodies are no
    // secret.
    let shipped = given.iter().copied().flat_map(functions);
    let shipped: Vec<_> = shipped.map(code).collect();
    let all = Step::ALL.into_iter().flat_map(functions);
    let mut secrets: Vec<_> = all.map(|item| (item, code(item))).collect();
    secrets.retain(|(_, code)| code.concat().len() >= SHORTEST_SECRET && !shipped.contains(code));

    for (name, bytes) in &bundle.files {
        let lines: Vec<String> = decode(bytes).lines().map(without_layout).collect();
        for (item, code) in &secrets {
            if let Some(line) = line_of(code, &lines) {
                bail!(
                    "{name}:{line} holds the solution's `{}`, so nothing was written.\n\
                     Students would get that file, comments and all. Move those lines out of it.",
                    outline.name_of(item).unwrap_or_default()
                );
            }
        }
    }
    Ok(())
}

/// The text without its whitespace and without the [`FILLERS`].
fn without_layout(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || FILLERS.contains(c), "")
}

/// The number of the line at which `code` starts in `lines`, or `None` if it is not there. Every
/// piece of `code` must appear in order, but other text may stand between the pieces.
fn line_of(code: &[String], lines: &[String]) -> Option<usize> {
    let text = lines.concat();
    // Search backwards, so that a common first line is found next to the rest of the code and not
    // earlier in the file.
    let mut start = text.len();
    for piece in code.iter().rev() {
        start = text[..start].rfind(piece)?;
    }
    let mut end = 0;
    let index = lines.iter().position(|line| {
        end += line.len();
        end > start
    });
    Some(index? + 1)
}
