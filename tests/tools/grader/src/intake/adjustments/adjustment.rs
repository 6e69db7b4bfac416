//! All that the adjustments say about one student.

use crate::work_code::WorkCode;
use engine::Score;
use std::path::PathBuf;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Adjustment {
    /// Replaces the mark.
    pub score: Option<Score>,
    pub added: Score,
    pub deducted: Score,
    /// The last line on which `add` was filled in, if only with 0.
    pub line_of_add: Option<usize>,
    pub late: Option<bool>,
    pub days_late: Option<u32>,
    pub file: Option<Replacement>,
    pub reasons: Vec<String>,
    /// Whether a `same_as` gives them their work.
    pub is_joined: bool,
    pub statements: Vec<Statement>,
}

/// One filled cell. By its words a later run knows it again, whatever else its line says then.
#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    /// Such as `score=60`.
    pub words: String,
    /// Whether it is a `score`, an `add` or a `file`.
    pub is_a_mark: bool,
    /// What its line has under `work`.
    pub work: Option<WorkCode>,
}

/// A file to grade in place of what the download has.
#[derive(Debug, Clone)]
pub struct Replacement {
    pub line: usize,
    pub as_written: String,
    pub path: PathBuf,
}

impl PartialEq for Replacement {
    fn eq(&self, other: &Replacement) -> bool {
        self.path == other.path
    }
}

impl Adjustment {
    /// False for a bare `late` or `reason`, which is how an extension looks.
    pub fn gives_a_mark(&self) -> bool {
        self.replaces_the_mark() || self.changes_points()
    }

    pub fn replaces_the_mark(&self) -> bool {
        self.score.is_some() || self.file.is_some()
    }

    pub fn changes_points(&self) -> bool {
        self.added + self.deducted > Score::ZERO
    }

    pub(super) fn says_the_same_as(&self, other: &Adjustment) -> bool {
        let words =
            |it: &Adjustment| Vec::from_iter(it.statements.iter().map(|it| it.words.clone()));
        words(self) == words(other) && self.reasons == other.reasons
    }

    /// Points add up. Anything else can be said only once, or the error is its column's title.
    pub(super) fn absorb(&mut self, other: &Adjustment) -> Result<(), &'static str> {
        fn once<T: Clone + PartialEq>(own: &mut Option<T>, other: &Option<T>) -> Option<()> {
            let clashes = own.is_some() && other.is_some() && own != other;
            *own = own.take().or(other.clone());
            (!clashes).then_some(())
        }
        once(&mut self.score, &other.score).ok_or("score")?;
        once(&mut self.days_late, &other.days_late).ok_or("days_late")?;
        once(&mut self.late, &other.late).ok_or("late")?;
        once(&mut self.file, &other.file).ok_or("file")?;
        self.added = self.added + other.added;
        self.deducted = self.deducted + other.deducted;
        self.line_of_add = other.line_of_add.or(self.line_of_add);
        self.reasons.extend_from_slice(&other.reasons);
        self.is_joined |= other.is_joined;
        self.statements.extend_from_slice(&other.statements);
        Ok(())
    }
}
