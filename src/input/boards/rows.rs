//! Turns a data line into rows of cells.

use std::ops::Range;

use super::Document;
use super::lines::Kind;
use super::symbols::{Field, RowMark, Symbol, fields, whole_cell};

/// Digits may run together only while every tile is one digit.
pub const MOST_CELLS_TOGETHER: usize = 10;

/// Whether `12` is one tile or two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Digits {
    Apart,
    Together,
}

impl Digits {
    pub fn other(self) -> Self {
        if self == Self::Apart { Self::Together } else { Self::Apart }
    }
}

#[derive(Debug, Clone)]
pub struct Cell {
    /// The number, 0 for the blank, or `None` for junk.
    pub value: Option<usize>,
    pub span: Range<usize>,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub cells: Vec<Cell>,
    /// With the separators around the cells, which show where an empty cell is.
    pub span: Range<usize>,
}

impl Row {
    /// From the first cell to the last.
    pub fn cells_span(&self) -> Range<usize> {
        match (self.cells.first(), self.cells.last()) {
            (Some(first), Some(last)) => first.span.start..last.span.end,
            _ => self.span.clone(),
        }
    }
}

/// Whether the two ways to read digits can differ anywhere in the file.
pub fn digits_may_run_together(Document { text, lines }: Document) -> bool {
    let data = lines.iter().filter(|line| line.kind == Kind::Data);
    data.flat_map(|line| fields(text, line.span())).any(|field| text[field.span].chars().nth(1).is_some())
}

/// The rows of one line: several if some mark cuts it into groups that are more than single cells.
pub fn of_line(text: &str, span: Range<usize>, digits: Digits) -> Vec<Row> {
    let fields: Vec<Field> = fields(text, span.clone()).collect();
    let cells = |group: &[Field]| {
        let mut cells = Vec::with_capacity(group.len());
        group.iter().for_each(|field| add_cells(text, field.span.clone(), digits, &mut cells));
        cells
    };
    for mark in RowMark::ALL.into_iter().filter(|&mark| fields.iter().skip(1).any(|field| field.follows(mark))) {
        let row = |group: &[Field]| {
            let inner = group[0].span.start..group[group.len() - 1].span.end;
            Row { cells: cells(group), span: widen(text, inner, span.clone(), mark) }
        };
        let rows: Vec<Row> = fields.chunk_by(|_, next| !next.follows(mark)).map(row).collect();
        if rows.iter().any(|row| row.cells.len() > 1) {
            return rows;
        }
    }
    vec![Row { cells: cells(&fields), span }]
}

/// The rows of the lines from `first`, with their line numbers, for as long as each holds one row.
pub fn stacked_rows(document: Document, first: usize, digits: Digits) -> impl Iterator<Item = (usize, Row)> {
    let filled = document.lines.iter().enumerate().skip(first).filter(|(_, line)| line.kind != Kind::Empty);
    filled.map_while(move |(index, line)| {
        let rows = (line.kind == Kind::Data).then(|| of_line(document.text, line.span(), digits))?;
        <[Row; 1]>::try_from(rows).ok().map(|[row]| (index, row))
    })
}

/// Widens `inner` to the marks or brackets that enclose it.
fn widen(text: &str, inner: Range<usize>, line: Range<usize>, mark: RowMark) -> Range<usize> {
    let is_inside = |c: char| Symbol::of(c) != Symbol::Mark(mark) && !"[({".contains(c);
    let start = line.start + text[line.start..inner.start].trim_end_matches(is_inside).len();
    start..line.end - text[inner.end..line.end].trim_start_matches(is_inside).len()
}

fn add_cells(text: &str, span: Range<usize>, digits: Digits, cells: &mut Vec<Cell>) {
    let field = &text[span.clone()];
    if digits == Digits::Apart || !field.chars().all(|c| Symbol::of(c).is_cell()) {
        return cells.push(Cell { value: whole_cell(field), span });
    }
    for (at, c) in field.char_indices() {
        let value = if let Symbol::Digit(digit) = Symbol::of(c) { digit.into() } else { 0 };
        cells.push(Cell { value: Some(value), span: span.start + at..span.start + at + c.len_utf8() });
    }
}
