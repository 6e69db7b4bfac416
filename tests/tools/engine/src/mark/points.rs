//! Exact numbers of points, and the table of what each step is worth.

use common::{PerStep, Step};
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};
use std::str::FromStr;

/// A number of points that is never below 0. It is stored in hundredths, so that sums are exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(u32);

impl Score {
    pub const ZERO: Score = Score(0);

    pub fn whole(points: u32) -> Score {
        Score(points * 100)
    }

    pub fn number(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// This score times `share / whole`, to the nearest hundredth.
    pub fn scaled(self, share: Score, whole: Score) -> Score {
        Score((f64::from(self.0) * share.number() / whole.number()).round() as u32)
    }
}

impl Add for Score {
    type Output = Score;

    fn add(self, other: Score) -> Score {
        Score(self.0 + other.0)
    }
}

impl Sub for Score {
    type Output = Score;

    fn sub(self, other: Score) -> Score {
        Score(self.0.saturating_sub(other.0))
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Score>>(scores: I) -> Score {
        scores.fold(Score::ZERO, Score::add)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl FromStr for Score {
    type Err = String;

    fn from_str(word: &str) -> Result<Score, String> {
        let hundredths = word.parse().map_or(f64::NAN, |points: f64| points * 100.0);
        if (0.0..=1e6).contains(&hundredths) && (hundredths - hundredths.round()).abs() < 1e-6 {
            return Ok(Score(hundredths.round() as u32));
        }
        Err(format!(
            "{word:?} is not a number from 0 to 10000 with at most two decimals"
        ))
    }
}

/// How many points each of the nine steps is worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Points(PerStep<Score>);

impl Points {
    pub fn for_step(self, step: Step) -> Score {
        self.0[step]
    }

    pub fn total(self) -> Score {
        Step::ALL.into_iter().map(|step| self.for_step(step)).sum()
    }

    /// A copy of this table in which each of `steps` is worth 0 points.
    pub(crate) fn without(mut self, steps: &[Step]) -> Points {
        for &step in steps {
            self.0[step] = Score::ZERO;
        }
        self
    }
}

impl Default for Points {
    fn default() -> Points {
        Points(PerStep::from_fn(|step| Score::whole(step.usual_points())))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &Step::ALL
                .map(|step| self.for_step(step).to_string())
                .join(","),
        )
    }
}

impl TryFrom<Vec<Score>> for Points {
    type Error = String;

    fn try_from(scores: Vec<Score>) -> Result<Points, String> {
        match scores.try_into() {
            Ok(nine) => Ok(Points(PerStep(nine))),
            Err(scores) => Err(format!(
                "there are nine steps, and that is {} numbers. Write them like {}",
                scores.len(),
                Points::default()
            )),
        }
    }
}

impl FromStr for Points {
    type Err = String;

    fn from_str(list: &str) -> Result<Points, String> {
        let words = list.split([',', ' ']).filter(|word| !word.is_empty());
        let scores: Vec<Score> = words.map(str::parse).collect::<Result<_, _>>()?;
        scores.try_into()
    }
}
