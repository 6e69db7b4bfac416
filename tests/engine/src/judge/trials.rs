//! Runs a step's tests as the file is and with stand-ins, and says which run decides.
//!
//! Each run is made when it is first needed, so a right file pays for none but the first.

use super::shortcuts;
use crate::compile::Build;
use crate::compile::rustc::Compiler;
use crate::run::child::Host;
use crate::run::program::Program;
use crate::run::runner::{Log, Runner};
use crate::source::Source;
use common::Steps;
use common::{PerStep, Step};
use std::cell::{OnceCell, RefCell};
use std::io;
use std::time::Duration;
use suite::{Failure, Outcome, Stop};

/// The time for a step that will probably only wait for another which never returns.
const GLANCE: Duration = Duration::from_millis(400);

/// One run of one step's tests.
#[derive(Debug, Clone)]
pub struct Trial {
    pub failure: Option<Failure>,
    pub help: Help,
    pub log: Log,
}

#[derive(Debug, Clone)]
pub enum Help {
    /// The file as it is. Only its broken methods have these stand-ins.
    AsItIs(Steps),
    StandIns(Steps),
}

impl Trial {
    fn passed_unaided() -> Trial {
        Trial {
            failure: None,
            help: Help::AsItIs(Steps::new()),
            log: Log::default(),
        }
    }

    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }

    fn reached(&self) -> &Steps {
        &self.log.stand_ins_reached
    }

    fn ran_out_of_time(&self) -> bool {
        let outcome = self.failure.as_ref().map(|failure| &failure.outcome);
        matches!(outcome, Some(Outcome::Stopped(Stop::Stuck | Stop::TooSlow)))
    }
}

pub struct Trials<'b, 'a> {
    pub source: &'a Source,
    pub build: &'b Build<'a>,
    program: &'b Program<'a>,
    compiler: &'a Compiler,
    host: &'a dyn Host,
    pub with_stand_ins: OnceCell<Option<Program<'a>>>,
    first: PerStep<OnceCell<Trial>>,
    /// The steps whose first trial was only a glance.
    glanced_at: RefCell<Steps>,
    aided: PerStep<OnceCell<Option<Trial>>>,
    deciding: PerStep<OnceCell<Trial>>,
    being_decided: RefCell<Steps>,
}

impl<'b, 'a> Trials<'b, 'a> {
    /// `None` if the file gave no program.
    pub fn new(
        source: &'a Source,
        build: &'b Build<'a>,
        compiler: &'a Compiler,
        host: &'a dyn Host,
    ) -> Option<Trials<'b, 'a>> {
        Some(Trials {
            source,
            build,
            program: build.program.as_ref()?,
            compiler,
            host,
            with_stand_ins: OnceCell::new(),
            first: PerStep::default(),
            glanced_at: RefCell::default(),
            aided: PerStep::default(),
            deciding: PerStep::default(),
            being_decided: RefCell::default(),
        })
    }

    pub fn runner(&self, help: &Help) -> Runner<'_> {
        match (help, self.with_stand_ins.get()) {
            (Help::StandIns(steps), Some(Some(program))) => Runner::new(program, steps),
            (Help::AsItIs(steps) | Help::StandIns(steps), _) => Runner::new(self.program, steps),
        }
    }

    /// Records the first trial of each step that a shortcut shows to pass.
    pub fn run_ahead(&self) -> io::Result<()> {
        for step in shortcuts::short_steps_that_pass(self.program)? {
            self.first[step].get_or_init(Trial::passed_unaided);
        }
        Ok(())
    }

    /// Compiles the file again, unless its program can already give these steps stand-ins.
    pub fn takes_stand_ins(&self, steps: &Steps) -> io::Result<bool> {
        let build = || self.compiler.build_with_stand_ins(self.source, self.host);
        Ok(steps.is_subset(&self.build.switched) || once(&self.with_stand_ins, build)?.is_some())
    }

    /// The trial that gives the step its verdict.
    pub fn deciding(&self, step: Step) -> io::Result<&Trial> {
        once(&self.deciding[step], || {
            self.being_decided.borrow_mut().insert(step);
            let trial = self.decide(step);
            self.being_decided.borrow_mut().remove(&step);
            trial
        })
    }

    fn decide(&self, step: Step) -> io::Result<Trial> {
        let first = self.first(step)?;
        if first.passed() {
            return Ok(first.clone());
        }
        // With no wrong method to blame, stand-ins could only hide a fault that the game would meet.
        let mut aided = None;
        if self.may_call_a_failing_step(step)?
            && let Some(trial) = self.aided_outside_its_circle(step)?
            && !self.to_blame(&trial)?.is_empty()
        {
            aided = Some(trial);
        }
        if let Some(trial) = aided.take_if(|trial| trial.passed()) {
            return Ok(trial);
        }
        let as_it_is = match first.ran_out_of_time() && self.glanced_at.borrow().contains(&step) {
            true => self.run(step, first.help.clone(), None)?,
            false => first.clone(),
        };
        // A failure beside stand-ins is the method's own, so that is the one to show.
        Ok(aided.filter(|_| !as_it_is.passed()).unwrap_or(as_it_is))
    }

    /// The steps that are not right, and whose stand-ins this trial used, itself or through others.
    pub fn to_blame(&self, trial: &Trial) -> io::Result<Steps> {
        let mut to_blame = Steps::new();
        for &other in trial.reached() {
            if self.is_broken(other) || self.being_decided.borrow().contains(&other) {
                to_blame.insert(other);
                continue;
            }
            match self.deciding(other)? {
                theirs if theirs.passed() => to_blame.extend(self.to_blame(theirs)?),
                _ => to_blame.extend([other]),
            }
        }
        Ok(to_blame)
    }

    /// The steps that this one was seen to call, and that call it back.
    pub fn circle_of(&self, step: Step) -> io::Result<Steps> {
        let mut circle = Steps::new();
        if self.aided[step].get().is_some() {
            let calls = |step| self.calls(step);
            for other in closure(step, calls)? {
                if other != step && closure(other, calls)?.contains(&step) {
                    circle.insert(other);
                }
            }
        }
        Ok(circle)
    }

    /// Both ways in which the step has been tried.
    pub fn helps_tried(&self, step: Step) -> io::Result<[&Help; 2]> {
        Ok([&self.deciding(step)?.help, &self.first(step)?.help])
    }

    fn is_broken(&self, step: Step) -> bool {
        self.build.fault_of(step).is_some()
    }

    fn is_stub(&self, step: Step) -> bool {
        let outline = &self.source.outline;
        outline
            .method(step)
            .is_some_and(|method| outline.is_stub(method))
    }

    fn within_reach(&self, step: Step) -> Steps {
        match self.is_stub(step) {
            true => Steps::new(),
            false => self.source.outline.steps_within_reach_of(step),
        }
    }

    fn may_call_a_failing_step(&self, step: Step) -> io::Result<bool> {
        for other in self.within_reach(step) {
            if self.is_broken(other) || !self.first(other)?.passed() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The other steps, but for broken ones whose text leads back to this one.
    fn allowed_stand_ins(&self, step: Step) -> io::Result<Steps> {
        let mut allowed = Steps::new();
        for other in Step::ALL.into_iter().filter(|&other| other != step) {
            let plainly_calls = |caller| Ok(self.source.outline.steps_called_by(caller));
            if !self.is_broken(other) || !closure(other, plainly_calls)?.contains(&step) {
                allowed.insert(other);
            }
        }
        Ok(allowed)
    }

    fn first(&self, step: Step) -> io::Result<&Trial> {
        once(&self.first[step], || {
            if step == Step::GameWon
                && !self.is_stub(step)
                && shortcuts::game_won_passes(self.program)?
            {
                return Ok(Trial::passed_unaided());
            }
            let mut stand_ins = self.allowed_stand_ins(step)?;
            stand_ins.retain(|&other| self.is_broken(other));
            let is_stuck =
                |other: &Step| self.first[*other].get().is_some_and(Trial::ran_out_of_time);
            let may_get_stuck =
                Step::ALL.iter().any(is_stuck) && self.within_reach(step).iter().any(is_stuck);
            if may_get_stuck {
                self.glanced_at.borrow_mut().insert(step);
            }
            self.run(
                step,
                Help::AsItIs(stand_ins),
                may_get_stuck.then_some(GLANCE),
            )
        })
    }

    /// `None` if the file will not take stand-ins.
    fn aided(&self, step: Step) -> io::Result<&Option<Trial>> {
        once(&self.aided[step], || {
            if !self.takes_stand_ins(&self.within_reach(step))? {
                return Ok(None);
            }
            self.run(step, Help::StandIns(self.allowed_stand_ins(step)?), None)
                .map(Some)
        })
    }

    fn aided_outside_its_circle(&self, step: Step) -> io::Result<Option<Trial>> {
        let Some(trial) = self.aided(step)? else {
            return Ok(None);
        };
        let circle = self.circle_of(step)?;
        if circle.is_empty() {
            return Ok(Some(trial.clone()));
        }
        let stand_ins = &self.allowed_stand_ins(step)? - &circle;
        self.run(step, Help::StandIns(stand_ins), None).map(Some)
    }

    /// The steps that this one leans on. One that passes unaided leans on none.
    fn calls(&self, step: Step) -> io::Result<Steps> {
        if self.is_broken(step) || self.first(step)?.passed() || self.within_reach(step).is_empty()
        {
            return Ok(Steps::new());
        }
        Ok(self
            .aided(step)?
            .iter()
            .flat_map(Trial::reached)
            .copied()
            .collect())
    }

    fn run(&self, step: Step, help: Help, hurry: Option<Duration>) -> io::Result<Trial> {
        let mut runner = self.runner(&help);
        if let Some(time) = hurry {
            runner = runner.hurried(time);
        }
        let failure = shortcuts::smallest_failure(step, &runner)?;
        Ok(Trial {
            failure,
            help,
            log: runner.log(),
        })
    }
}

fn once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> io::Result<T>) -> io::Result<&T> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = make()?;
    Ok(cell.get_or_init(|| value))
}

/// Every step that `start` leads to, by one call or more.
fn closure(start: Step, calls: impl Fn(Step) -> io::Result<Steps>) -> io::Result<Steps> {
    let (mut reached, mut waiting) = (Steps::new(), vec![start]);
    while let Some(step) = waiting.pop() {
        waiting.extend(
            calls(step)?
                .into_iter()
                .filter(|&called| reached.insert(called)),
        );
    }
    Ok(reached)
}
