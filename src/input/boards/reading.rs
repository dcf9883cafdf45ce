//! Reads a whole file under one guess about its header and its digits.

use std::iter;
use std::ops::Range;

use super::diagnosis::{self, PreviousBoard};
use super::document::{BoardLabel, ClassifiedLine, Document, LineKind, RowAddress};
use super::failure::ReadFailure;
use super::found::{FileReading, LocatedBoard};
use super::header::{DeclaredCount, DeclaredShape, FileHeader, HeaderGuess, declared_shape};
use super::rows::{self, CellRow, Digits};
use super::{grid, skipped_text};
use crate::puzzle::{Board, Shape};
use crate::support::text::counted;

/// The reading, or `None` if the file does not begin with such a header.
pub fn read(document: Document, guess: HeaderGuess, digits: Digits) -> Option<Result<FileReading, ReadFailure>> {
    let header = FileHeader::read(document, guess)?;
    Some(read_under(document, header, digits))
}

fn read_under(document: Document, header: FileHeader, digits: Digits) -> Result<FileReading, ReadFailure> {
    let has_count_header = header.count.is_some();
    let has_shape_header = header.shape.is_some();
    let mut reader = DocumentReader {
        document,
        digits,
        declared: header.shape,
        boards: Vec::new(),
        previous_line: None,
        unused_label: None,
    };
    reader.read_boards(&header.lines)?;
    if let Some(count) = header.count {
        reader.check_count(count)?;
    }
    if let Some(line) = skipped_text::find_damaged_row(document, &reader.boards) {
        return Err(reader.failure(line.span(), diagnosis::DAMAGED_ROW));
    }
    Ok(FileReading { boards: reader.boards, has_count_header, has_shape_header })
}

struct DocumentReader<'a> {
    document: Document<'a>,
    digits: Digits,
    /// The shape that the latest header gave.
    declared: Option<DeclaredShape>,
    boards: Vec<LocatedBoard>,
    /// The index of the first line of the latest board.
    previous_line: Option<usize>,
    /// A label that no board has followed yet.
    unused_label: Option<&'a ClassifiedLine>,
}

impl DocumentReader<'_> {
    fn read_boards(&mut self, header_lines: &[usize]) -> Result<(), ReadFailure> {
        let mut index = 0;
        // A header that no board has followed yet.
        let mut unused_header = None;
        while let Some(line) = self.document.lines.get(index) {
            match line.kind {
                LineKind::Data if header_lines.contains(&index) => unused_header = Some(line),
                LineKind::Data => match self.take_either_way(index) {
                    Ok(last_line) => {
                        self.previous_line = Some(index);
                        unused_header = None;
                        index = last_line;
                    }
                    // In a file with a shape header, later boards may have their own.
                    Err(address) if self.declared.is_some() && unused_header.is_none() => {
                        let shape = declared_shape(self.document.text, line).ok_or_else(|| self.explain(address))?;
                        self.declared = Some(shape);
                        unused_header = Some(line);
                    }
                    Err(address) => return Err(self.explain(address)),
                },
                LineKind::Label(_) | LineKind::LooseLabel(_) => {
                    self.check_label_was_used()?;
                    self.unused_label = Some(line);
                }
                LineKind::Empty | LineKind::Title | LineKind::Text => {}
            }
            index += 1;
        }
        match unused_header {
            Some(line) => Err(diagnosis::lone_header(self.document, line, self.boards.len())),
            None => self.check_label_was_used(),
        }
    }

    /// One file may mix `123456780` with a board of larger tiles, so each board may read its digits the other way.
    /// If both ways fail, the error is from the one that got further.
    fn take_either_way(&mut self, line: usize) -> Result<usize, RowAddress> {
        let first_fault = match self.take(line, self.digits) {
            Ok(last_line) => return Ok(last_line),
            Err(address) => address,
        };
        match self.take(line, self.digits.other()) {
            Ok(last_line) => Ok(last_line),
            Err(second_fault) if second_fault.row > first_fault.row => Err(second_fault),
            Err(_) => Err(first_fault),
        }
    }

    /// Takes the board that begins at a line, or all the boards within it. Returns the last line that was used,
    /// or the row at which no board begins.
    fn take(&mut self, line: usize, digits: Digits) -> Result<usize, RowAddress> {
        let mut later_rows = rows::of_line(self.document.text, self.document.lines[line].span(), digits);
        let first_rows: Vec<CellRow> = later_rows.by_ref().take(Shape::MAX_SIDE).collect();
        if let [only_row] = &first_rows[..] {
            return self.take_stacked_board(line, only_row, digits);
        }
        self.take_boards_within_line(line, first_rows, later_rows, digits)?;
        Ok(line)
    }

    /// Takes a board that has one row a line. Returns its last line.
    fn take_stacked_board(&mut self, line: usize, first_row: &CellRow, digits: Digits) -> Result<usize, RowAddress> {
        let rows_below = rows::stacked_rows(self.document, line + 1, digits).map(|(_, row)| row);
        let rows = iter::once(first_row.clone()).chain(rows_below);
        let taken = grid::take(self.document.text, rows, self.shape(), digits).ok_or(RowAddress { line, row: 0 })?;
        self.keep(taken.board, first_row.cells_span());
        let (last_line, _) = self.document.filled_lines(line).nth(taken.rows - 1).expect("each row came from a line");
        Ok(last_line)
    }

    /// Takes all the boards of a line of several rows, or none of them.
    ///
    /// The line may hold millions of boards, so `window` holds only enough rows for one and is refilled from
    /// `later_rows`.
    fn take_boards_within_line(
        &mut self,
        line: usize,
        mut window: Vec<CellRow>,
        mut later_rows: impl Iterator<Item = CellRow>,
        digits: Digits,
    ) -> Result<(), RowAddress> {
        let mut boards = Vec::new();
        let mut address = RowAddress { line, row: 0 };
        while !window.is_empty() {
            let taken = grid::take(self.document.text, window.iter().cloned(), self.shape(), digits).ok_or(address)?;
            boards.push((taken.board, window[0].cells_span()));
            window.drain(..taken.rows);
            window.extend(later_rows.by_ref().take(taken.rows));
            address.row += taken.rows;
        }
        for (board, span) in boards {
            self.keep(board, span);
        }
        Ok(())
    }

    fn shape(&self) -> Option<Shape> {
        self.declared.as_ref().map(|declared| declared.shape)
    }

    fn keep(&mut self, board: Board, span: Range<usize>) {
        let label = self.unused_label.take().and_then(|line| line.kind.label());
        self.boards.push(LocatedBoard { board, label, span });
    }

    fn explain(&self, address: RowAddress) -> ReadFailure {
        let previous = match (self.previous_line, self.boards.last()) {
            (Some(line), Some(found)) => Some(PreviousBoard { line, shape: found.board.shape() }),
            _ => None,
        };
        let failure = diagnosis::explain(self.document, address, self.declared.as_ref(), previous);
        ReadFailure { boards_read: self.boards.len(), ..failure }
    }

    fn failure(&self, span: Range<usize>, cause: impl Into<String>) -> ReadFailure {
        ReadFailure { error: self.document.error(span, cause), boards_read: self.boards.len(), edits: 0 }
    }

    fn check_label_was_used(&self) -> Result<(), ReadFailure> {
        match self.unused_label {
            Some(line) if line.kind == LineKind::Label(BoardLabel::Goal) => {
                let cause = "no board follows this label; write the goal out, or name it with --goal";
                Err(self.failure(line.span(), cause))
            }
            _ => Ok(()),
        }
    }

    fn check_count(&self, DeclaredCount { count, span }: DeclaredCount) -> Result<(), ReadFailure> {
        let starts = self.boards.iter().filter(|found| !found.is_goal()).count();
        let fits_pairs = 2 * count == starts && starts == self.boards.len();
        if count == starts || (fits_pairs && self.document.is_paired) {
            return Ok(());
        }
        let written = &self.document.text[span.clone()];
        let puzzles = counted(starts, "puzzle");
        let shape = self.boards[0].board.shape();
        let fix = if fits_pairs {
            "if each start has its goal after it, use --two-boards start-goal"
        } else {
            "correct or remove it"
        };
        Err(self.failure(span, format!("the header says {written}, but the file holds {puzzles} of {shape}; {fix}")))
    }
}
