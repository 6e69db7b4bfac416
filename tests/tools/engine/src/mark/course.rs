//! Reads the instructor's settings for a course, such as points and penalties, from
//! `tests/course.toml`.

use super::points::{Points, Score};
use common::Step;
use common::text::{decode, excerpt, printable, read_limited};
use std::io;
use std::path::{Path, PathBuf};
use toml::de::{DeTable, DeValue};
use toml_datetime::Datetime;

const SIZE_LIMIT: u64 = 64 * 1024;
const KEYS: &str = "title, due, notice, points, given, hand_points, near_miss_percent, \
    broken_file_penalty, late_penalty, late_percent_per_day and deadline";

/// The instructor's settings for the assignment. Each field is the key of the same name in the
/// course file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Course {
    pub title: Option<String>,
    pub due: Option<String>,
    pub notice: Option<String>,
    points: Points,
    /// The steps that are already written in the starter that students receive. They are worth no
    /// points.
    pub given: Vec<Step>,
    /// The most points that the instructor can give by hand, such as for style, on top of the
    /// tests' points.
    pub hand_points: Score,
    /// The percentage of its points that a step earns if it fails a test but would work in a real
    /// game.
    pub near_miss_percent: Score,
    pub broken_file_penalty: Score,
    pub late_penalty: Score,
    /// The percentage taken off for each day or part of a day that work is late, after
    /// `late_penalty` has been taken off.
    pub late_percent_per_day: Score,
    /// The date and time after which work is late, in the course site's own time zone.
    pub deadline: Option<Datetime>,
}

impl Course {
    /// The path of the course file, relative to the top folder of the kit or of the copy that
    /// students receive.
    pub const FILE: &str = "tests/course.toml";

    /// The path of the course file to use: `named` if the user gave one, or else the usual file in
    /// the project folder `top`, if that exists.
    pub fn file(named: Option<&Path>, top: &Path) -> Option<PathBuf> {
        let usual = Some(top.join(Course::FILE)).filter(|path| path.exists());
        named.map(PathBuf::from).or(usual)
    }

    /// Reads the course file that [`Course::file`] chooses, or gives the default course if there is
    /// no file.
    pub fn find(named: Option<&Path>, top: &Path) -> io::Result<Course> {
        let Some(path) = &Course::file(named, top) else {
            return Ok(Course::default());
        };
        let bytes = read_limited(path, SIZE_LIMIT).map_err(|error| error.to_string());
        let course = bytes.and_then(|bytes| Course::parse(&decode(&bytes)));
        course.map_err(|cause| {
            io::Error::other(printable(&format!(
                "The course file {} cannot be used: {cause}.\n\
                 Correct it, or name another with --course FILE.",
                path.display()
            )))
        })
    }

    pub fn parse(text: &str) -> Result<Course, String> {
        let line_at = |offset: usize| text[..offset].split('\n').count();
        let table = DeTable::parse(text).map_err(|error| {
            let line = line_at(error.span().unwrap_or_default().start);
            let written = text.lines().nth(line - 1).unwrap_or_default();
            format!(
                "line {line}, `{}`: {}",
                excerpt(written, 60),
                error.message()
            )
        })?;
        let mut course = Course::default();
        for (key, value) in table.get_ref() {
            let (line, key) = (line_at(key.span().start), key.get_ref());
            let set = course.set(key, value.get_ref());
            set.map_err(|cause| format!("line {line}, `{}`: {cause}", excerpt(key, 60)))?;
        }
        Ok(course)
    }

    fn set(&mut self, key: &str, value: &DeValue) -> Result<(), String> {
        match key {
            "title" => self.title = Some(text(value)?),
            "due" => self.due = Some(text(value)?),
            "notice" => self.notice = Some(text(value)?),
            "points" => self.points = list(value, number)?.try_into()?,
            "given" => self.given = list(value, step)?,
            "near_miss_percent" => self.near_miss_percent = percentage(value)?,
            "broken_file_penalty" => self.broken_file_penalty = number(value)?,
            "late_penalty" => self.late_penalty = number(value)?,
            "late_percent_per_day" => self.late_percent_per_day = percentage(value)?,
            "hand_points" => self.hand_points = number(value)?,
            "deadline" => self.deadline = Some(local_time(value)?),
            _ => return Err(format!("there is no such key. The keys are {KEYS}")),
        }
        Ok(())
    }

    /// What each step is worth. A step that students receive already written is worth 0, whatever
    /// the `points` key says.
    pub fn points(&self) -> Points {
        self.points.without(&self.given)
    }

    pub fn deducts_for_lateness(&self) -> bool {
        self.late_penalty + self.late_percent_per_day > Score::ZERO
    }

    /// The highest possible score: the points for all the steps, plus those that the instructor
    /// gives by hand.
    pub fn max_score(&self) -> Score {
        self.points().total() + self.hand_points
    }

    pub fn set_points(&mut self, points: Points) {
        self.points = points;
    }

    /// The heading for feedback and reports: the course's title, or "Eight puzzle" if it has none.
    pub fn heading(&self) -> String {
        let title = self.title.as_deref().filter(|title| !title.is_empty());
        excerpt(title.unwrap_or("Eight puzzle"), 200)
    }
}

fn text(value: &DeValue) -> Result<String, String> {
    match value {
        DeValue::String(text) => Ok(printable(text.trim())),
        DeValue::Datetime(date) => Ok(date.to_string()),
        _ => Err("it takes text, in quotes".into()),
    }
}

fn number(value: &DeValue) -> Result<Score, String> {
    match value {
        DeValue::Integer(number) => number.to_string().parse(),
        DeValue::Float(number) => number.as_str().parse(),
        _ => Err("it takes a number, without quotes".into()),
    }
}

fn percentage(value: &DeValue) -> Result<Score, String> {
    let percent = number(value).ok();
    let percent = percent.filter(|&percent| percent <= Score::whole(100));
    percent.ok_or("it takes a number from 0 to 100".into())
}

/// Reads a date and time that has no time zone. The submission times in a course site's download
/// have no zone, so a deadline with one could not be compared with them.
fn local_time(value: &DeValue) -> Result<Datetime, String> {
    let is_local = |at: &&Datetime| at.date.is_some() && at.time.is_some() && at.offset.is_none();
    let moment = value.as_datetime().filter(is_local).copied();
    moment.ok_or("write it like 2026-10-09T23:59:59, with no quotes and no time zone".into())
}

fn step(value: &DeValue) -> Result<Step, String> {
    let name = text(value)?;
    Step::named(&name).ok_or_else(|| {
        let names = Step::ALL.map(Step::name).join(", ");
        format!(
            "`{}` is not a step. The steps are {names}",
            excerpt(&name, 60)
        )
    })
}

fn list<T>(value: &DeValue, item: fn(&DeValue) -> Result<T, String>) -> Result<Vec<T>, String> {
    let items = value.as_array().ok_or("it takes a list, in [brackets]")?;
    items.iter().map(|value| item(value.get_ref())).collect()
}
