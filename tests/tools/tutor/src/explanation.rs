//! Where each step stands, with what a student needs to act on it.

use crate::causes::{self, Clues};
use crate::explained_part::ExplainedPart;
use crate::trace::Trace;
use common::{PerStep, Step, Steps};
use engine::{FailedStep, Judgement, Outline, Runner, Verdict, explained_by, tokens};
use std::io;
use std::time::Duration;

/// A passing step that takes longer than this is worth a word.
const SLOW: Duration = Duration::from_secs(1);
const TIME_FOR_PRINTS: Duration = Duration::from_millis(400);
const TIME_TO_EXPLAIN_A_FAILURE: Duration = Duration::from_secs(1);

pub struct Explanation {
    /// One for each of the report's faults.
    pub explained_parts: Vec<ExplainedPart>,
    pub steps: PerStep<Standing>,
}

pub enum Standing {
    Passed,
    /// It passes, but its prints made it take this long.
    Chatty(Duration),
    /// It passes once these other steps, which are not right, have stand-ins.
    RightBut(Steps),
    Todo(Todo),
    Wrong(Box<ExplainedFailure>),
    /// With the index of its problem.
    Broken(usize),
    /// The reader has not asked about it.
    Waiting,
}

/// A call met a `todo!()`.
#[derive(Debug, Clone, Copy)]
pub struct Todo {
    pub line: Option<usize>,
    pub kind: TodoKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TodoKind {
    /// It is the whole body.
    Unwritten,
    /// The student's code is between its brackets.
    AroundCode,
    /// The method has other code too.
    BesideCode,
    /// It is in a helper.
    Elsewhere,
}

pub struct ExplainedFailure {
    pub failed_step: FailedStep,
    /// What the failing call printed.
    pub prints: String,
    pub clues: Clues,
    pub trace: Option<Trace>,
}

impl Explanation {
    /// Only the `wanted` steps and the broken ones are explained, since that takes more calls.
    pub fn new(judgement: &Judgement, wanted: &Steps) -> io::Result<Explanation> {
        let mut steps = PerStep::from_fn(|_| Standing::Waiting);
        for (step, verdict) in judgement.report.verdicts.iter() {
            if wanted.contains(&step) || matches!(verdict, Verdict::Broken(_)) {
                steps[step] = standing(judgement, step)?;
            }
        }
        let broken_parts = judgement.report.broken_parts.iter();
        let explained_parts =
            broken_parts.map(|broken_part| ExplainedPart::new(judgement.source, broken_part));
        Ok(Explanation {
            explained_parts: explained_parts.collect(),
            steps,
        })
    }

    /// Traces the failing call of each of these steps. Each takes a compile.
    pub fn add_traces(&mut self, judgement: &Judgement, steps: &Steps) -> io::Result<()> {
        for &step in steps {
            if let Standing::Wrong(explained_failure) = &mut self.steps[step] {
                explained_failure.trace =
                    Trace::of_failed_step(judgement, step, &explained_failure.failed_step)?;
            }
        }
        Ok(())
    }
}

impl Standing {
    pub fn explained_failure(&self) -> Option<&ExplainedFailure> {
        match self {
            Standing::Wrong(explained_failure) => Some(explained_failure),
            _ => None,
        }
    }
}

fn standing(judgement: &Judgement, step: Step) -> io::Result<Standing> {
    let runner = |time| {
        judgement
            .runner(step)
            .expect("the step was run")
            .hurried(time)
    };
    let mut failed_step = match &judgement.report.verdicts[step] {
        Verdict::Passed(time)
            if *time > SLOW && prints_at_the_end(&runner(TIME_FOR_PRINTS), step)? =>
        {
            return Ok(Standing::Chatty(*time));
        }
        Verdict::Passed(_) => return Ok(Standing::Passed),
        Verdict::RightBut(others) => return Ok(Standing::RightBut(others.clone())),
        Verdict::Broken(index) => return Ok(Standing::Broken(*index)),
        Verdict::Failed(failed_step) => FailedStep::clone(failed_step),
    };
    let (mut prints, mut clues) = (String::new(), Clues::default());
    // A spoilt game's last call starts from fields that no other call may be sent.
    if failed_step.game.is_none() {
        if let Some(panic) = failed_step.failure.todo() {
            let kind = todo_kind(&judgement.source.outline, step, panic.line);
            return Ok(Standing::Todo(Todo {
                line: panic.line,
                kind,
            }));
        }
        if may_print(&judgement.source.outline) {
            prints = runner(TIME_FOR_PRINTS).prints_of(&[failed_step.failure.case])?;
        }
        failed_step.failure.outcome = explained_by(failed_step.failure.outcome, &prints);
        clues = causes::find_clues(
            &runner(TIME_TO_EXPLAIN_A_FAILURE),
            &judgement.source.outline,
            &failed_step.failure,
            &prints,
        )?;
    }
    Ok(Standing::Wrong(Box::new(ExplainedFailure {
        failed_step,
        prints,
        clues,
        trace: None,
    })))
}

/// Seeing a call's prints takes another run of the program, and most files have none.
fn may_print(outline: &Outline) -> bool {
    let mut words = outline.tokens.iter().map(|token| &*token.text);
    words.any(|word| word.contains("print") || ["dbg", "stdout", "stderr"].contains(&word))
}

fn prints_at_the_end(runner: &Runner, step: Step) -> io::Result<bool> {
    let last_cases = cases::of_step(step)?.rchunks(50).next().unwrap_or_default();
    Ok(!runner.prints_of(last_cases)?.is_empty())
}

fn todo_kind(outline: &Outline, step: Step, line: Option<usize>) -> TodoKind {
    match outline
        .method(step)
        .filter(|_| outline.is_in_method(step, line))
    {
        None => TodoKind::Elsewhere,
        Some(method) if !outline.is_stub(method) => TodoKind::BesideCode,
        Some(method) if tokens::find(outline.body_of(method), &[","]).is_some() => {
            TodoKind::AroundCode
        }
        Some(_) => TodoKind::Unwritten,
    }
}
