//! Whether work was late, and by how much.

use chrono::{NaiveDate, NaiveDateTime};
use engine::Course;

const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;

/// Whether a student's work was late. The variants are ordered from least to most late, so `max`
/// gives the lateness of work that was handed in as several files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lateness {
    OnTime,
    #[default]
    Unknown,
    /// The work was late, by this many days if the number is known. Part of a day counts as a whole
    /// day, so 25 hours late is `Late(Some(2))`.
    Late(Option<u32>),
}

impl Lateness {
    pub fn from_days(days: u32) -> Lateness {
        match days {
            0 => Lateness::OnTime,
            days => Lateness::Late(Some(days)),
        }
    }

    pub fn from_flag(is_late: bool) -> Lateness {
        if is_late {
            Lateness::Late(None)
        } else {
            Lateness::OnTime
        }
    }

    /// Compares the time at which work was handed in with the course's deadline. Returns `None` if
    /// the course has no deadline.
    pub fn by_the_clock(handed_in: NaiveDateTime, course: &Course) -> Option<Lateness> {
        let (date, time) = (course.deadline?.date?, course.deadline?.time?);
        let day = NaiveDate::from_ymd_opt(date.year.into(), date.month.into(), date.day.into())?;
        let second = time.second.unwrap_or(0).min(59);
        let deadline = day.and_hms_opt(time.hour.into(), time.minute.into(), second.into())?;
        let seconds = (handed_in - deadline).num_seconds().max(0) as u64;
        Some(Lateness::from_days(
            seconds.div_ceil(SECONDS_IN_A_DAY) as u32
        ))
    }

    pub fn is_late(self) -> Option<bool> {
        (self != Lateness::Unknown).then_some(self != Lateness::OnTime)
    }

    pub fn days(self) -> Option<u32> {
        match self {
            Lateness::OnTime => Some(0),
            Lateness::Unknown => None,
            Lateness::Late(days) => days,
        }
    }
}
