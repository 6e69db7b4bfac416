//! Tests each rule that gives advice on a compile error against its own example, from `advice.txt`
//! in the `specimens` crate.

use engine::item::Role;
use engine::{BrokenPart, Compiler, Diagnostic, Level, Part, Source, Span, Unconfined, WhyBroken};
use specimens::{AdviceExample, Extent, advice_examples, check_each};
use std::collections::BTreeSet;
use tutor::advice::{Advice, Rule, TOPICS};
use tutor::{ExplainedPart, words};

const RUST_PAGE: &str = include_str!("../../../../../docs/rust.md");
/// The most bytes of advice that fit a pane of twelve rows, along with the headline and the code.
const LONGEST_ADVICE: usize = 300;
/// The rule of advice whose example file keeps the compiler busy up to its time limit, and so has
/// its own test.
const SLOW_RULE: &str = "compiler-gave-up";

fn rules() -> Vec<&'static Rule> {
    TOPICS.iter().flat_map(|topic| topic.rules).collect()
}

fn advice_on(source: &Source, errors: Vec<Diagnostic>) -> Option<Advice> {
    let broken_part = BrokenPart {
        part: Part::Other,
        line: None,
        why: WhyBroken::Errors(errors),
    };
    ExplainedPart::new(source, &broken_part).advice
}

fn advice_after_a_build(compiler: &Compiler, source: &Source) -> Option<Advice> {
    let build = compiler.build(source, &Unconfined).unwrap();
    ExplainedPart::new(source, build.broken_parts.first()?).advice
}

fn check(example: &AdviceExample, advice: Option<Advice>) -> Result<(), String> {
    let Some(Advice { name, words, .. }) = advice else {
        return Err(format!("{}: no rule speaks", example.rule));
    };
    let is_a_blank = |word: &str| !word.is_empty() && word.chars().all(char::is_lowercase);
    let mut braces = words.split('{').filter_map(|rest| rest.split_once('}'));
    let is_filled_in = !words.contains("``") && !braces.any(|(word, _)| is_a_blank(word));
    let is_right = name == example.rule && is_filled_in && words.len() <= LONGEST_ADVICE;
    is_right
        .then_some(())
        .ok_or(format!("{}: {name} says: {words}", example.rule))
}

fn each_example_makes_its_own_rule_speak(extent: Extent) {
    let (compiler, mut examples) = (Compiler::find().unwrap(), advice_examples());
    examples.retain(|example| example.rule != SLOW_RULE);
    extent.check_each(&examples, |example| {
        let source = Source::new(Source::STARTER_PATH, &example.broken);
        let errors = compiler.errors_in(&source, &Unconfined).unwrap();
        // The compiler's errors are enough for most rules. Only a whole build finds a changed
        // header, a second definition or an unpaired bracket.
        check(example, advice_on(&source, errors))
            .or_else(|_| check(example, advice_after_a_build(&compiler, &source)))
    });
}
specimens::sweep!(each_example_makes_its_own_rule_speak);

#[test]
#[ignore = "waits for the compiler's time limit"]
fn the_example_that_exhausts_the_compiler_makes_its_own_rule_speak() {
    let (compiler, mut examples) = (Compiler::find().unwrap(), advice_examples());
    examples.retain(|example| example.rule == SLOW_RULE);
    check_each(&examples, |example| {
        let source = Source::new(Source::STARTER_PATH, &example.broken);
        check(example, advice_after_a_build(&compiler, &source))
    });
}

fn following_each_rules_advice_mends_its_example(extent: Extent) {
    let compiler = Compiler::find().unwrap();
    extent.check_each(&advice_examples(), |example| {
        let source = Source::new(Source::STARTER_PATH, &example.mended);
        match compiler
            .build(&source, &Unconfined)
            .unwrap()
            .broken_parts
            .first()
        {
            Some(broken_part) => Err(format!("{}: {}", example.rule, words::summary(broken_part))),
            None => Ok(()),
        }
    });
}
specimens::sweep!(following_each_rules_advice_mends_its_example);

#[test]
fn each_rule_has_an_example() {
    let examples = advice_examples();
    let named: BTreeSet<&str> = examples.iter().map(|example| &*example.rule).collect();
    assert_eq!(named, rules().iter().map(|rule| rule.name).collect());
}

#[test]
fn no_two_rules_share_a_name() {
    let mut names = BTreeSet::new();
    for rule in rules() {
        assert!(names.insert(rule.name), "{}", rule.name);
    }
}

#[test]
fn each_section_is_a_heading_of_the_rust_page() {
    for topic in TOPICS {
        if let Some(name) = topic.further {
            let heading = format!("## {name}");
            assert!(RUST_PAGE.lines().any(|line| line == heading), "{heading}");
        }
    }
}

/// The rules that choose advice search the whole line of a syntax error, so they must not match
/// valid Rust. This test pretends that each line of each right solution has a syntax error, and
/// expects no advice.
#[test]
fn no_rule_finds_a_slip_in_right_code() {
    check_each(&specimens::right_solutions(), |(title, text)| {
        let source = Source::new(Source::STARTER_PATH, text);
        let outline = &source.outline;
        let items = outline.items.iter();
        let functions = items.filter(|item| matches!(item.role, Role::Method(_) | Role::Helper));
        let tokens = functions.flat_map(|item| outline.body_of(item));
        for token in tokens.filter(|token| token.starts_line) {
            if let Some(advice) = advice_on(&source, vec![syntax_error(token.range())]) {
                return Err(format!("{title}, line {}: {}", token.line, advice.name));
            }
        }
        Ok(())
    });
}

fn syntax_error(range: std::ops::Range<usize>) -> Diagnostic {
    Diagnostic {
        level: Level::Error,
        code: None,
        message: "something unheard of".into(),
        spans: vec![Span {
            range,
            is_primary: true,
            label: None,
            suggestion: None,
            is_a_guess: false,
        }],
        points_elsewhere: false,
        children: Vec::new(),
    }
}
