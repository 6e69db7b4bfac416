//! What each step is worth.

use common::Step;
use std::fmt;
use std::str::FromStr;

/// In hundredths of a point, so that sums are exact.
#[derive(Debug, Clone, Copy, Default)]
pub struct Score(u32);

impl Score {
    pub fn sum(scores: impl IntoIterator<Item = Score>) -> Score {
        Score(scores.into_iter().map(|score| score.0).sum())
    }

    pub fn number(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Points([Score; 9]);

impl Points {
    pub fn of(self, step: Step) -> Score {
        self.0[step as usize]
    }

    pub fn total(self) -> Score {
        Score::sum(self.0)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|score| score.to_string()).join(","))
    }
}

impl FromStr for Points {
    type Err = String;

    fn from_str(list: &str) -> Result<Points, String> {
        let score = |word: &str| {
            let hundredths = word
                .parse::<f64>()
                .map_or(f64::NAN, |points| points * 100.0);
            match (0.0..=1e6).contains(&hundredths)
                && (hundredths - hundredths.round()).abs() < 1e-6
            {
                true => Ok(Score(hundredths.round() as u32)),
                false => Err(format!(
                    "{word:?} is not a number from 0 to 10000 with at most two decimals"
                )),
            }
        };
        let words = list.split([',', ' ']).filter(|word| !word.is_empty());
        let scores: Vec<Score> = words.map(score).collect::<Result<_, _>>()?;
        let wrong_count = |scores: Vec<Score>| {
            format!(
                "there are nine steps, and that is {} numbers. Write them like 20,20,20,15,5,5,5,5,5",
                scores.len()
            )
        };
        scores.try_into().map(Points).map_err(wrong_count)
    }
}
