//! What the adjustments, the instructor's CSV file of changes to marks, say about one student.

use crate::work_code::WorkCode;
use engine::Score;
use std::path::PathBuf;

/// The instructor's changes to one student's mark, from one line of the adjustments or several.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Adjustment {
    /// A score from the instructor, which replaces the score that the student's file earns.
    pub score: Option<Score>,
    pub added: Score,
    pub deducted: Score,
    /// The number of the last line of the instructor's adjustments file that gives this student
    /// points under `add`, even if the value is 0.
    pub line_of_add: Option<usize>,
    pub late: Option<bool>,
    pub days_late: Option<u32>,
    pub file: Option<Replacement>,
    pub reasons: Vec<String>,
    /// Whether the instructor said which submission is this student's, in the `same_as` column of
    /// the adjustments file.
    pub is_joined: bool,
    pub statements: Vec<Statement>,
}

/// One filled cell of the instructor's CSV file of changes to marks, such as a `score` of 60. The
/// grader remembers which version of the student's work each cell was about, so that it can tell
/// when the student has handed in new work since.
#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    /// The cell's column and value, such as `score=60`. A later run recognises the cell by this
    /// text, even if the rest of its line has changed.
    pub words: String,
    /// Whether the cell is in a column that gives a mark: `score`, `add` or `file`.
    pub is_a_mark: bool,
    /// The checksum in the `work` column of the cell's line, which says what version of the
    /// student's work the line is about.
    pub work: Option<WorkCode>,
}

/// A file that the instructor names in the `file` column of the adjustments, to be graded in place
/// of the student's hand-in.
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
    /// Whether the adjustment sets a score, names a file, or adds or deducts points. A line that
    /// has only `late` or `reason`, as for an extension, gives no mark.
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
        let own_words = self.statements.iter().map(|statement| &statement.words);
        let other_words = other.statements.iter().map(|statement| &statement.words);
        own_words.eq(other_words) && self.reasons == other.reasons
    }

    /// Merges another line for the same student into this adjustment. Added and deducted points are
    /// summed. If the lines disagree on `score`, `days_late`, `late` or `file`, the error is that
    /// column's title.
    pub(super) fn absorb(&mut self, other: &Adjustment) -> Result<(), &'static str> {
        /// Fills `own` from `other` if it is empty. Returns `None` if the two have different
        /// values.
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
