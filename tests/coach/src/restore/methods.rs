//! Puts back a method's header, or the whole method.

use common::Step;
use engine::Source;
use engine::item::{Item, PUZZLE, Role};
use engine::tokens::{self, Token};

/// The step's header as the starter has it, on the student's own body.
pub fn with_the_header(file: Source, starter: &Source, step: Step) -> Result<Source, String> {
    let outline = &file.outline;
    let Some(item) = what_is_left(&file, starter, step)? else {
        return Ok(with_one_more(file, starter, step));
    };
    let (header, first) = (outline.header_of(item), &outline.tokens[item.start]);
    let first_line = || {
        outline.tokens[item.start..item.tokens.end]
            .iter()
            .take_while(|token| token.line == first.line)
    };
    let is_a_header = item.role != Role::Stray
        || tokens::find(header, &[step.method(), "("]).is_some_and(|at| at < 4);
    let has_its_brace =
        item.role != Role::Stray && item.is_whole || first_line().any(|token| token.text == "{");
    let mended = match (is_a_header, has_its_brace) {
        (true, true)
            if item.role == Role::Method(step)
                && promise(header) == promise(&tokens::of(step.header())) =>
        {
            return Ok(file);
        }
        (true, true) => file.replacing(
            first.offset..header[header.len() - 1].range().end,
            step.header(),
        ),
        (true, false) => {
            let end = first_line().last().unwrap_or(first).range().end;
            file.replacing(first.offset..end, &format!("{} {{", step.header()))
        }
        (false, _) => {
            let line_start = file.start_of_line(first.offset);
            file.replacing(
                line_start..line_start,
                &format!("    {} {{\n", step.header()),
            )
        }
    };
    // Where the brackets did not pair, only their pairing now shows that the right text was taken.
    match mended.outline.method(step) {
        Some(method) if method.is_whole || (item.role != Role::Stray && has_its_brace) => {
            Ok(mended)
        }
        _ => Err(format!(
            "It is not clear where {step} starts and ends, near line {}. Mend that by hand, or add `{}` to your command to start that method again.",
            first.line,
            step.name()
        )),
    }
}

/// The starter's method in place of the student's.
pub fn with_the_starters(file: Source, starter: &Source, step: Step) -> Result<Source, String> {
    let outline = &file.outline;
    let Some(item) = what_is_left(&file, starter, step)? else {
        return Ok(with_one_more(file, starter, step));
    };
    // A brace too many ends a method early, and the rest of its body is left over.
    let later = outline
        .items
        .iter()
        .skip_while(|other| other.start <= item.start);
    let left_over = later.take(1).find(|next| {
        next.role == Role::Stray && next.tokens.start == item.tokens.end && !item.is_whole
    });
    let range = outline.range_of(item).start..outline.range_of(left_over.unwrap_or(item)).end;
    let own_name = item.name.unwrap_or(item.start);
    let swallowed = |other: &Step| {
        *other != step
            && outline.method(*other).is_none()
            && tokens::find(
                &outline.tokens[own_name..item.tokens.end],
                &["fn", other.method()],
            )
            .is_some()
    };
    match Step::ALL.iter().find(|other| swallowed(other)) {
        Some(other) => Err(format!(
            "{other} seems to be inside it. Move that out first."
        )),
        None => Ok(file.replacing(
            range,
            &starter.text[starter.outline.range_of(given(starter, step))],
        )),
    }
}

fn given(starter: &Source, step: Step) -> &Item {
    starter
        .outline
        .method(step)
        .expect("the starter has every method")
}

/// The method, or whatever stands under the starter's comment for it, as a renamed one does.
fn what_is_left<'a>(
    file: &'a Source,
    starter: &Source,
    step: Step,
) -> Result<Option<&'a Item>, String> {
    let outline = &file.outline;
    if outline.may_hide(step) {
        return Err(format!(
            "{step} seems to be in a module, a macro, a trait or another file. Move it back into `impl`, and try again."
        ));
    }
    let comments = &starter.text[starter.with_comments(given(starter, step))];
    let title = comments.lines().next().unwrap_or_default().trim();
    let is_under_it = |item: &&Item| {
        let above = &file.text[file.with_comments(item).start..outline.range_of(item).start];
        matches!(item.role, Role::Helper | Role::Stray)
            && item.block.is_some()
            && above.matches("///").count() <= comments.matches("///").count() + 4
            && above.contains(title)
    };
    Ok(outline
        .method(step)
        .or(outline.items.iter().find(is_under_it))
        .or(outline.remains_of(step)))
}

/// Adds a method that is gone, after the one before it.
fn with_one_more(file: Source, starter: &Source, step: Step) -> Source {
    let outline = &file.outline;
    let mut method = starter.text[starter.with_comments(given(starter, step))].to_string();
    let mut earlier = Step::ALL[..step.number() - 1].iter().rev();
    let before = earlier
        .find_map(|&other| outline.method(other))
        .filter(|_| step != Step::Display);
    let after = Step::ALL[step.number()..]
        .iter()
        .find_map(|&other| outline.method(other).filter(|_| other != Step::Display));
    let at = match (before, after) {
        (Some(before), _) => file.end_of_line(outline.range_of(before).end),
        (None, Some(after)) => file.with_comments(after).start,
        (None, None) => {
            method = format!("{} {{\n{method}\n}}", engine::block_of(step));
            let last_lines = outline.last_lines();
            last_lines.map_or(file.text.len(), |item| file.with_comments(item).start)
        }
    };
    let text = match before {
        Some(_) => format!("\n\n{method}"),
        None => format!("{method}\n\n"),
    };
    file.replacing(at..at, &text)
}

/// A header without what a student is free to choose: `const`, and its parameters' names.
fn promise(header: &[Token]) -> String {
    let text: String = header
        .iter()
        .map(|token| format!(" {}", token.text))
        .collect();
    let text = text
        .replace(" const ", " ")
        .replace(PUZZLE, "Self")
        .replace(" : : ", "::")
        .replace(" , )", " )");
    let (name, rest) = text.split_once('(').unwrap_or_default();
    let types = rest.split(',').map(|parameter| {
        parameter
            .split_once(" : ")
            .map_or(parameter, |(_, its_type)| its_type)
    });
    format!("{name}({}", types.collect::<Vec<_>>().join(","))
}
