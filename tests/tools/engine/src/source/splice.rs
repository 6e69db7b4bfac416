//! New text made of pieces of a file, with a map back to where each piece came from.

use std::ops::Range;

struct Piece<Owner> {
    start: usize,
    /// Where it starts in the file, unless it is new.
    origin: Option<usize>,
    owner: Owner,
}

pub struct Splice<'a, Owner> {
    file: &'a str,
    text: String,
    line: usize,
    pieces: Vec<Piece<Owner>>,
}

impl<'a, Owner: Copy> Splice<'a, Owner> {
    pub fn new(file: &'a str) -> Self {
        Splice {
            file,
            text: String::new(),
            line: 1,
            pieces: Vec::new(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds a piece of the file.
    pub fn keep(&mut self, range: Range<usize>, owner: Owner) {
        self.add(&self.file[range.clone()], Some(range.start), owner);
    }

    /// Adds new text.
    pub fn write(&mut self, text: &str, owner: Owner) {
        self.add(text, None, owner);
    }

    /// Adds blank lines, so that what comes next has the number that it has in the file.
    pub fn skip_to(&mut self, line: usize, owner: Owner) {
        self.write(&"\n".repeat(line.saturating_sub(self.line)), owner);
    }

    fn add(&mut self, text: &str, origin: Option<usize>, owner: Owner) {
        let start = self.text.len();
        self.pieces.push(Piece {
            start,
            origin,
            owner,
        });
        self.line += text.matches('\n').count();
        self.text += text;
    }

    fn piece_at(&self, offset: usize) -> Option<&Piece<Owner>> {
        let later = self.pieces.partition_point(|piece| piece.start <= offset);
        self.pieces.get(later.checked_sub(1)?)
    }

    pub fn owner_at(&self, offset: usize) -> Option<Owner> {
        Some(self.piece_at(offset)?.owner)
    }

    /// Where these bytes of the new text are in the file, if they came from it.
    pub fn origin_of(&self, range: &Range<usize>) -> Option<Range<usize>> {
        let origin = |offset: usize| {
            let piece = self.piece_at(offset)?;
            Some(piece.origin? + offset - piece.start)
        };
        let start = origin(range.start)?;
        let last = if range.is_empty() {
            None
        } else {
            origin(range.end - 1)
        };
        let found = start..last.map_or(start, |last| last + 1);
        self.file.get(found.clone()).map(|_| found)
    }
}
