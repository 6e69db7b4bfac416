//! Turns each step's test result into what a student needs in order to act on it.

use crate::explained_part::ExplainedPart;
use crate::known_mistakes::{self, Clues};
use crate::trace::Trace;
use common::{PerStep, Step, Steps};
use engine::{FailedStep, Judgement, Outline, Runner, Verdict, explained_by, tokens};
use std::io;
use std::time::Duration;

/// If a passing step takes longer than this, some of its calls are repeated to see whether the
/// student's `println!`s are to blame.
const SLOW: Duration = Duration::from_secs(1);
const TIME_FOR_PRINTS: Duration = Duration::from_millis(400);
const TIME_TO_EXPLAIN_A_FAILURE: Duration = Duration::from_secs(1);

/// All that there is to tell a student about their file, as data. [`crate::words`] makes sentences
/// of it.
pub struct Explanation {
    /// The advice on each method or other item that does not compile or has a changed header, in
    /// the order of `Report::broken_parts`.
    pub explained_parts: Vec<ExplainedPart>,
    pub steps: PerStep<StepStatus>,
}

/// The status of one step as a student is shown it: whether it passes, and if not, why.
pub enum StepStatus {
    Passed,
    /// The step passes, but its `println!` or `dbg!` calls make it slow. The duration is how long
    /// its calls took.
    SlowFromPrints(Duration),
    /// The step's own code is right: it passes once the kit's own right methods replace these other
    /// steps, which it calls and which do not pass.
    RightBut(Steps),
    /// The step is not finished, since a call of it reached a `todo!()`.
    Todo(Todo),
    /// The step compiles, but a call of it gave a wrong result, panicked or had to be stopped, as
    /// an endless loop is.
    Wrong(Box<ExplainedFailure>),
    /// The step does not compile or has a changed header. The number is an index into
    /// [`Explanation::explained_parts`].
    Broken(usize),
    /// The step was not explained, because it was not among the steps that the caller asked for.
    Waiting,
}

/// The `todo!()` that a call reached.
#[derive(Debug, Clone, Copy)]
pub struct Todo {
    pub line: Option<usize>,
    pub kind: TodoKind,
}

/// Where a `todo!()` stands in the student's code, which decides what they are told to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TodoKind {
    /// The `todo!()` is the method's whole body, as in the starter.
    Unwritten,
    /// The student has written their code between the brackets of the `todo!(...)`.
    AroundCode,
    /// The method has code of the student's, and still has a `todo!()` too.
    BesideCode,
    /// The `todo!()` is outside the step's method, in code that the method calls.
    Elsewhere,
}

/// A step that gave a wrong result, with what was learnt about the cause by making more calls of
/// the student's code.
pub struct ExplainedFailure {
    pub failed_step: FailedStep,
    /// The text that the student's code printed during the failing call.
    pub prints: String,
    pub clues: Clues,
    /// What the code did in the failing call, line by line. It is `None` until
    /// [`Explanation::add_traces`] is called, and if the call cannot be traced.
    pub trace: Option<Trace>,
}

impl Explanation {
    /// Explains the `wanted` steps and every step that does not compile or has a changed header.
    /// Explaining a step takes more calls of the student's code, so the others are left as
    /// [`StepStatus::Waiting`].
    pub fn new(judgement: &Judgement, wanted: &Steps) -> io::Result<Explanation> {
        let mut steps = PerStep::from_fn(|_| StepStatus::Waiting);
        for (step, verdict) in judgement.report.verdicts.iter() {
            if wanted.contains(&step) || matches!(verdict, Verdict::Broken(_)) {
                steps[step] = status_of(judgement, step)?;
            }
        }
        let broken_parts = judgement.report.broken_parts.iter();
        let explained_parts = broken_parts.map(|part| ExplainedPart::new(judgement.source, part));
        Ok(Explanation {
            explained_parts: explained_parts.collect(),
            steps,
        })
    }

    /// Adds a trace, a line-by-line record of the failing call, to each of these steps that is
    /// wrong. This is a separate method because each trace costs a compile.
    pub fn add_traces(&mut self, judgement: &Judgement, steps: &Steps) -> io::Result<()> {
        for &step in steps {
            if let StepStatus::Wrong(wrong) = &mut self.steps[step] {
                wrong.trace = Trace::of_failed_step(judgement, step, &wrong.failed_step)?;
            }
        }
        Ok(())
    }
}

impl StepStatus {
    pub fn explained_failure(&self) -> Option<&ExplainedFailure> {
        match self {
            StepStatus::Wrong(explained_failure) => Some(explained_failure),
            _ => None,
        }
    }
}

fn status_of(judgement: &Judgement, step: Step) -> io::Result<StepStatus> {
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
            return Ok(StepStatus::SlowFromPrints(*time));
        }
        Verdict::Passed(_) => return Ok(StepStatus::Passed),
        Verdict::RightBut(others) => return Ok(StepStatus::RightBut(others.clone())),
        Verdict::Broken(index) => return Ok(StepStatus::Broken(*index)),
        Verdict::Failed(failed_step) => FailedStep::clone(failed_step),
    };
    let (mut prints, mut clues) = (String::new(), Clues::default());
    // If the step failed only in a whole game, the failing call cannot be repeated by itself: it
    // starts from fields that earlier calls have spoilt, and a lone test call is only given valid
    // ones.
    if failed_step.game.is_none() {
        if let Some(panic) = failed_step.failure.todo() {
            let kind = todo_kind(&judgement.source.outline, step, panic.line);
            return Ok(StepStatus::Todo(Todo {
                line: panic.line,
                kind,
            }));
        }
        if may_print(&judgement.source.outline) {
            prints = runner(TIME_FOR_PRINTS).prints_of(&[failed_step.failure.case])?;
        }
        failed_step.failure.outcome = explained_by(failed_step.failure.outcome, &prints);
        clues = known_mistakes::find_clues(
            &runner(TIME_TO_EXPLAIN_A_FAILURE),
            &judgement.source.outline,
            &failed_step.failure,
            &prints,
        )?;
    }
    Ok(StepStatus::Wrong(Box::new(ExplainedFailure {
        failed_step,
        prints,
        clues,
        trace: None,
    })))
}

/// Whether the file has any word that suggests printing. Seeing a call's prints takes another run
/// of the program, which most files can skip.
fn may_print(outline: &Outline) -> bool {
    let mut words = outline.tokens.iter().map(|token| &*token.text);
    words.any(|word| word.contains("print") || ["dbg", "stdout", "stderr"].contains(&word))
}

/// Whether the student's code prints anything in the last 50 test calls of this step.
fn prints_at_the_end(runner: &Runner, step: Step) -> io::Result<bool> {
    let last_cases = cases::of_step(step)?.rchunks(50).next().unwrap_or_default();
    Ok(!runner.prints_of(last_cases)?.is_empty())
}

fn todo_kind(outline: &Outline, step: Step, line: Option<usize>) -> TodoKind {
    let method = outline.method(step);
    match method.filter(|_| outline.is_in_method(step, line)) {
        None => TodoKind::Elsewhere,
        Some(method) if !outline.is_stub(method) => TodoKind::BesideCode,
        Some(method) if tokens::find(outline.body_of(method), &[","]).is_some() => {
            TodoKind::AroundCode
        }
        Some(_) => TodoKind::Unwritten,
    }
}
