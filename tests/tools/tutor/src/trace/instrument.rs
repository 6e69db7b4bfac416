//! Instruments a student's functions: inserts the calls that report what the code does.
//!
//! This module chooses the functions, and a [`walk`] through each one inserts those calls, which
//! are named tracepoints.
//!
//! # Example
//!
//! ```text
//! fn double(n: u32) -> u32 {
//!     let twice = n * 2;
//!     twice
//! }
//! ```
//!
//! That function gets seven tracepoints, numbered from 0. Text is only inserted, and never a line
//! break, so every line keeps its number. With the paths left out, the function becomes:
//!
//! ```text
//! fn double(n: u32) -> u32 { let _trace_inside = enter(0); trace_seen!(1, &n);
//!     reach(2); let twice = (trace_seen!(3, n)) * 2; trace_seen!(4, &twice);
//!     reach(5); (trace_seen!(6, twice))
//! }
//! ```
//!
//! `enter` reports the start of the call, `reach` reports that a statement is reached, and
//! `trace_seen!` reports a value and passes it on. So `double(4)` prints:
//!
//! ```text
//! ⟦E0 ⟧⟦V1 4⟧⟦V2 ⟧⟦V3 4⟧⟦V4 8⟧⟦V5 ⟧⟦V6 8⟧⟦L0 ⟧
//! ```
//!
//! Each tracepoint's line, purpose and label are kept. From those, `⟦V4 8⟧` is read as `twice = 8`,
//! to show beside the second line.

mod expressions;
mod statements;
mod stores;
mod walk;

use super::copy::{RECORDER, RecordingCopy};
use common::{Step, Steps};
use engine::item::{Block, Item, Role};
use engine::tokens::{self, Kind, Token};
use engine::{Insertion, Outline, Source};
use walk::Walk;

/// A function with more tokens than this is not traced.
const MOST_TOKENS: usize = 2000;
/// A function whose brackets nest deeper than this is not traced.
const DEEPEST_BRACKETS: i32 = 30;

/// Plans the insertions that make the `traced` methods and their helpers report what they do.
/// `called` is the steps that will be called directly, whose methods must still be able to run.
pub fn plan<'a>(source: &'a Source, traced: &Steps, called: &Steps) -> RecordingCopy<'a> {
    let outline = &source.outline;
    let mut copy = RecordingCopy {
        source,
        start: 0,
        points: Vec::new(),
        insertions: Vec::new(),
    };
    let helpers = traced.iter().flat_map(|&step| outline.helpers_of(step));
    let helpers: Vec<usize> = helpers.map(|helper| helper.start).collect();
    let reachable = reachable_steps(outline, traced | called);
    for item in &outline.items {
        // A `const fn` cannot call the functions that print the trace, so it is left as it is.
        if tokens::find(outline.header_of(item), &["const"]).is_some() {
            continue;
        }
        match item.role {
            Role::Method(step) if traced.contains(&step) => record(&mut copy, item),
            Role::Helper if helpers.contains(&item.start) => record(&mut copy, item),
            // A call of an untraced step shows only its result, so recording is off inside it.
            Role::Method(step) if reachable.contains(&step) => {
                let muting = format!("let _trace_muted = {RECORDER}::mute(); ");
                surround_the_body(&mut copy, item, &muting, "");
            }
            // This method cannot be reached, and the copy compiles sooner without its body.
            Role::Method(_) => {
                surround_the_body(&mut copy, item, "#[cfg(false)] {", "} ::std::panic!()");
            }
            _ => {}
        }
    }
    copy
}

/// Adds to `reachable` every step that might be called: any whose method is named in a reachable
/// method, or anywhere outside the nine steps' methods.
fn reachable_steps(outline: &Outline, mut reachable: Steps) -> Steps {
    loop {
        let may_run = |item: &&Item| match item.role {
            Role::Method(step) => reachable.contains(&step),
            _ => true,
        };
        let items = outline.items.iter().filter(may_run);
        let words = items.flat_map(|item| outline.tokens_of(item));
        let named: Steps = words.filter_map(step_named_by).collect();
        if named.is_subset(&reachable) {
            return reachable;
        }
        reachable.extend(named);
    }
}

fn step_named_by(token: &Token) -> Option<Step> {
    // `to_string` and a format string's `{}` may call `fmt` without its name.
    let may_draw =
        token.text == "to_string" || token.kind == Kind::Text && token.text.contains('{');
    Step::named(&token.text).or(may_draw.then_some(Step::Display))
}

/// Inserts calls into one of the student's functions to report what it does, unless it is too large
/// or cannot be parsed.
fn record(copy: &mut RecordingCopy, item: &Item) {
    let (source, range) = (copy.source, copy.source.outline.range_of(item));
    copy.start = range.start;
    if is_small(source.outline.tokens_of(item))
        && let Ok(function) = syn::parse_str::<syn::ImplItemFn>(&source.text[range])
    {
        Walk::new(copy, item.block == Some(Block::Puzzle)).function(&function.sig, &function.block);
    }
}

fn surround_the_body(copy: &mut RecordingCopy, method: &Item, opening: &str, closing: &str) {
    let tokens = &copy.source.outline.tokens;
    let Some(brace) = method.body else { return };
    let start = tokens[brace].range().end;
    let end = tokens[method.tokens.end - 1].offset;
    for (at, text) in [(start, opening.into()), (end, closing.into())] {
        copy.insertions.push(Insertion { at, text });
    }
}

/// Whether a function is small enough to parse safely. `syn` parses by recursion, so a huge or
/// deeply nested function could overflow the stack.
fn is_small(tokens: &[Token]) -> bool {
    let mut depths = tokens.iter().scan(0, |depth, token| {
        *depth += i32::from(token.opens()) - i32::from(token.closes());
        Some(*depth)
    });
    tokens.len() <= MOST_TOKENS && depths.all(|depth| depth <= DEEPEST_BRACKETS)
}
