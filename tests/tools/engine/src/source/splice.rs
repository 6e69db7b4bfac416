//! Builds a new text from pieces of a file and added text, and remembers where each piece came
//! from.

use std::ops::Range;

/// One stretch of a text that is being built from pieces. It begins at the byte offset `start` in
/// that text.
struct Piece<Owner> {
    start: usize,
    /// The byte offset in the original file from which the piece was copied, or `None` for added
    /// text.
    origin: Option<usize>,
    owner: Owner,
}

/// A text that is built piece by piece. Each piece is tagged with an `Owner`, so that a compile
/// error in the text can be traced to its source.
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

    /// Appends a range of bytes from the original file to the new text.
    pub fn keep(&mut self, range: Range<usize>, owner: Owner) {
        self.add(&self.file[range.clone()], Some(range.start), owner);
    }

    /// Appends text that does not come from the original file.
    pub fn write(&mut self, text: &str, owner: Owner) {
        self.add(text, None, owner);
    }

    /// Appends line breaks until the new text reaches line number `line`, so that the next piece
    /// keeps the line number that it has in the original file.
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

    /// Maps a range of bytes in the new text back to the original file. Gives `None` if the range
    /// starts in added text.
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
