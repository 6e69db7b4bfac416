//! Judges the steps of a compiled file.

use crate::run::program::explained_by;
use crate::{Diagnosis, Program, diagnosis};
use common::{Panic, Step};
use std::io;
use std::time::{Duration, Instant};
use suite::{Failure, Outcome, Plan, Stop};

/// A passing step that takes longer than this is worth a word.
const SLOW: Duration = Duration::from_millis(1000);
/// The time for a look at a later step. A stuck call must still be reported within 3 s.
const GLANCE: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub enum Verdict {
    /// `slowed_by_prints` is how long the step took, if prints made that long.
    Passed {
        slowed_by_prints: Option<Duration>,
    },
    /// A call met a `todo!()`, in the method of `stub` or else in a helper.
    Todo {
        stub: Option<Step>,
        line: Option<usize>,
    },
    Failed(Box<Finding>),
    /// Not judged, because an earlier step does not pass.
    Waiting,
}

#[derive(Debug)]
pub struct Finding {
    pub failure: Failure,
    /// What the failing call printed.
    pub prints: String,
    pub diagnosis: Diagnosis,
    /// Other steps that are wrong, and may be the cause.
    pub suspects: Vec<Step>,
}

impl Verdict {
    pub fn passed(&self) -> bool {
        matches!(self, Verdict::Passed { .. })
    }

    pub fn finding(&self) -> Option<&Finding> {
        match self {
            Verdict::Failed(finding) => Some(finding),
            _ => None,
        }
    }

    pub fn status(&self) -> &'static str {
        match self {
            Verdict::Passed { .. } => "passed",
            Verdict::Todo { .. } => "todo",
            Verdict::Failed(_) => "failed",
            Verdict::Waiting => "waiting",
        }
    }
}

/// The coach's way: the steps after the first that does not pass are left waiting.
pub fn judge_until_stopped(program: &Program) -> io::Result<[Verdict; 9]> {
    let mut verdicts = Step::ALL.map(|_| Verdict::Waiting);
    for step in Step::ALL {
        let verdict = &mut verdicts[step as usize];
        *verdict = judge(program, step)?;
        if let Verdict::Failed(finding) = verdict {
            finding.suspects = wrong_later_steps(program, step)?;
            diagnose(program, finding)?;
        }
        if !verdict.passed() {
            break;
        }
    }
    Ok(verdicts)
}

/// The grader's way: every step is judged.
pub fn judge_all(program: &Program) -> io::Result<[Verdict; 9]> {
    let mut verdicts = Step::ALL.map(|_| Verdict::Waiting);
    for step in Step::ALL {
        verdicts[step as usize] = judge(program, step)?;
    }
    let failed = Step::ALL.map(|step| verdicts[step as usize].finding().map(|_| step));
    for (step, verdict) in Step::ALL.into_iter().zip(&mut verdicts) {
        if let Verdict::Failed(finding) = verdict {
            let called = |other: &Step| program.source.outline.calls(step, *other);
            finding.suspects = failed.into_iter().flatten().filter(called).collect();
            diagnose(program, finding)?;
        }
    }
    Ok(verdicts)
}

fn judge(program: &Program, step: Step) -> io::Result<Verdict> {
    let (plan, spent_before) = (Plan::of_step(step), program.spent());
    let Some(mut failure) = plan.smallest_failure(program)? else {
        let spent = program.spent() - spent_before;
        let sample = &plan.cases()[plan.cases().len().saturating_sub(50)..];
        let is_chatty = spent > SLOW && !program.prints_of(sample)?.is_empty();
        let slowed_by_prints = is_chatty.then_some(spent);
        return Ok(Verdict::Passed { slowed_by_prints });
    };
    if let Some(panic @ Panic { line, .. }) = failure.todo() {
        let stub = line.map_or(panic.stub(), |line| program.source.outline.step_at(line));
        return Ok(Verdict::Todo { stub, line: *line });
    }
    let prints = program.prints_of(&[failure.case])?;
    failure.outcome = explained_by(failure.outcome, &prints);
    Ok(Verdict::Failed(Box::new(Finding {
        failure,
        prints,
        diagnosis: Diagnosis::default(),
        suspects: Vec::new(),
    })))
}

fn wrong_later_steps(program: &Program, step: Step) -> io::Result<Vec<Step>> {
    let outline = &program.source.outline;
    let mut later = Step::ALL[step.number()..].to_vec();
    // One that only calls this step is more likely a victim than a cause.
    later.retain(|&other| outline.calls(step, other) || !outline.calls(other, step));
    later.sort_by_key(|&other| !outline.calls(step, other));
    let (mut wrong, start) = (Vec::new(), Instant::now());
    for other in later {
        if start.elapsed() > GLANCE && !outline.calls(step, other) {
            break;
        }
        let cases = Plan::of_step(other).cases();
        if let Some((_, failure)) = Plan::first_failure(&program.hurried(GLANCE), cases)?
            && failure.todo().is_none()
            && failure.outcome != Outcome::Stopped(Stop::TooSlow)
        {
            wrong.push(other);
        }
    }
    Ok(wrong)
}

/// Names the mistake, unless it may well be in another method.
fn diagnose(program: &Program, finding: &mut Finding) -> io::Result<()> {
    let step = finding.failure.case.call.step();
    let outline = &program.source.outline;
    if !finding
        .suspects
        .iter()
        .any(|&other| outline.calls(step, other))
    {
        let subject = program.hurried(Duration::from_secs(1));
        finding.diagnosis = diagnosis::of(&subject, &finding.failure, &finding.prints)?;
    }
    Ok(())
}
