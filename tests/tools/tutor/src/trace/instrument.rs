//! Chooses which functions of a file the recording copy is to report on.
//!
//! A [`walk`] through each of them then puts the sensors in.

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

/// A longer function, or one with more brackets inside one another, is not traced.
const MOST_TOKENS: usize = 2000;
const DEEPEST_BRACKETS: i32 = 30;

/// The `opened` methods and their helpers record. The steps in `called` are called from outside.
pub fn plan<'a>(source: &'a Source, opened: &Steps, called: &Steps) -> RecordingCopy<'a> {
    let outline = &source.outline;
    let mut copy = RecordingCopy {
        source,
        start: 0,
        sensors: Vec::new(),
        insertions: Vec::new(),
    };
    let helpers = opened.iter().flat_map(|&step| outline.helpers_of(step));
    let helpers: Vec<usize> = helpers.map(|helper| helper.start).collect();
    let reachable = reachable_steps(outline, opened | called);
    for item in &outline.items {
        // The recorder cannot be called in a `const fn`.
        if tokens::find(outline.header_of(item), &["const"]).is_some() {
            continue;
        }
        match item.role {
            Role::Method(step) if opened.contains(&step) => record(&mut copy, item),
            Role::Helper if helpers.contains(&item.start) => record(&mut copy, item),
            // A call of another step is one value, so nothing inside it is recorded.
            Role::Method(step) if reachable.contains(&step) => {
                let muting = format!("let _trace_muted = {RECORDER}::mute(); ");
                surround_the_body(&mut copy, item, &muting, "");
            }
            // The copy compiles sooner without the bodies that cannot run.
            Role::Method(_) => {
                surround_the_body(&mut copy, item, "#[cfg(false)] {", "} ::std::panic!()");
            }
            _ => {}
        }
    }
    copy
}

/// These steps, and each step whose method is named in them or outside the nine methods.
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
    let (start, end) = (
        tokens[brace].range().end,
        tokens[method.tokens.end - 1].offset,
    );
    for (at, text) in [(start, opening.into()), (end, closing.into())] {
        copy.insertions.push(Insertion { at, text });
    }
}

/// The parser recurses, and has only this thread's stack.
fn is_small(tokens: &[Token]) -> bool {
    let mut depths = tokens.iter().scan(0, |depth, token| {
        *depth += i32::from(token.opens()) - i32::from(token.closes());
        Some(*depth)
    });
    tokens.len() <= MOST_TOKENS && depths.all(|depth| depth <= DEEPEST_BRACKETS)
}
