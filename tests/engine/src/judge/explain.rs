//! Turns a step's deciding trial into a verdict, with what a student needs to act on it.

use super::trials::{Trial, Trials};
use crate::run::runner::{Runner, explained_by};
use crate::source::outline::{Outline, Role};
use crate::source::tokens;
use crate::{Diagnosis, Diagnostic, Finding, Steps, Todo, TodoKind, Verdict, diagnosis};
use common::Step;
use std::io;
use std::time::Duration;
use suite::games::GameFailure;
use suite::{Failure, Plan};

/// A passing step that takes longer than this is worth a word.
const SLOW: Duration = Duration::from_secs(1);
const TIME_FOR_PRINTS: Duration = Duration::from_millis(400);
const TIME_FOR_A_DIAGNOSIS: Duration = Duration::from_secs(1);
/// The lints that point at a bug and not at style, the surest first.
const TELLING_LINTS: [&str; 7] = [
    "unconditional_recursion",
    "unused_must_use",
    "path_statements",
    "unreachable_code",
    "unused_comparisons",
    "unused_assignments",
    "unused_variables",
];

pub fn verdict(trials: &Trials, step: Step, trial: &Trial) -> io::Result<Verdict> {
    let to_blame = trials.to_blame(trial)?;
    let runner = |time| trials.runner(&trial.help).hurried(time);
    let Some(failure) = &trial.failure else {
        if !to_blame.is_empty() {
            return Ok(Verdict::RightBut(to_blame));
        }
        let is_chatty = trial.log.time > SLOW && prints_at_the_end(&runner(TIME_FOR_PRINTS), step)?;
        let slowed_by_prints = is_chatty.then_some(trial.log.time);
        return Ok(Verdict::Passed { slowed_by_prints });
    };
    if let Some(panic) = failure.todo() {
        let kind = todo_kind(&trials.source.outline, step, panic.line);
        return Ok(Verdict::Todo(Todo {
            line: panic.line,
            kind,
        }));
    }
    let prints = runner(TIME_FOR_PRINTS).prints_of(&[failure.case])?;
    let failure = Failure {
        outcome: explained_by(failure.outcome.clone(), &prints),
        ..failure.clone()
    };
    Ok(Verdict::Failed(Box::new(Finding {
        diagnosis: diagnosis::of(&runner(TIME_FOR_A_DIAGNOSIS), &failure, &prints)?,
        warning: telling_warning(trials, step),
        stand_ins: to_blame,
        circle: trials.circle_of(step)?,
        game: None,
        failure,
        prints,
    })))
}

fn prints_at_the_end(runner: &Runner, step: Step) -> io::Result<bool> {
    let plan = Plan::of_step(step);
    let last_cases = plan.cases().rchunks(50).next().unwrap_or_default();
    Ok(!runner.prints_of(last_cases)?.is_empty())
}

pub fn spoilt_game(trials: &Trials, game: GameFailure) -> Verdict {
    Verdict::Failed(Box::new(Finding {
        failure: game.failure.clone(),
        prints: String::new(),
        diagnosis: Diagnosis::default(),
        warning: telling_warning(trials, game.charged),
        stand_ins: Steps::new(),
        circle: Steps::new(),
        game: Some(game),
    }))
}

fn todo_kind(outline: &Outline, step: Step, line: Option<usize>) -> TodoKind {
    let item = line.map_or(outline.method(step), |line| outline.item_on(line));
    match item.filter(|item| item.role == Role::Method(step)) {
        None => TodoKind::Elsewhere,
        Some(method) if !outline.is_stub(method) => TodoKind::BesideCode,
        Some(method) if tokens::find(outline.body_of(method), &[","]).is_some() => {
            TodoKind::AroundCode
        }
        Some(_) => TodoKind::Unwritten,
    }
}

fn telling_warning(trials: &Trials, step: Step) -> Option<Diagnostic> {
    let outline = &trials.source.outline;
    let items: Vec<_> = outline
        .method(step)
        .into_iter()
        .chain(outline.helpers_of(step))
        .collect();
    let is_inside = |start: usize| {
        items
            .iter()
            .any(|item| outline.range_of(item).contains(&start))
    };
    let of_lint = |lint: &&str| {
        let mut warnings = trials.build.warnings.iter();
        warnings.find(|warning| {
            warning.code.as_deref() == Some(lint) && warning.start().is_some_and(is_inside)
        })
    };
    TELLING_LINTS.iter().find_map(of_lint).cloned()
}
