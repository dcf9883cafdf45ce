//! Takes rows while they make one board.

use super::gap;
use super::rows::{Digits, MOST_CELLS_TOGETHER, Row};
use crate::puzzle::{BLANK, Board, Shape, Tile};

const MOST_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;

/// The board that begins at the first row, and the number of rows that it takes.
///
/// No tile occurs twice in a board and every board has the small ones, so a board ends no later
/// than the first repeat. Of the runs up to there, the longest that is a board is the one meant.
pub fn take(
    text: &str,
    rows: impl Iterator<Item = Row>,
    shape: Option<Shape>,
    digits: Digits,
) -> Option<(Board, usize)> {
    let mut seen = [false; MOST_CELLS + 1];
    let mut is_new = |value: usize| seen.get_mut(value).is_some_and(|seen| !std::mem::replace(seen, true));
    let rows: Vec<Row> = rows
        .take(Shape::MAX_SIDE)
        .take_while(|row| row.cells.iter().all(|cell| cell.value.is_some_and(&mut is_new)))
        .collect();
    (1..=rows.len()).rev().find_map(|count| {
        let board = match &rows[..count] {
            [line] => from_line(text, line, shape),
            grid => from_grid(text, grid, shape),
        };
        board
            .filter(|board| digits == Digits::Apart || board.tiles().len() <= MOST_CELLS_TOGETHER)
            .map(|board| (board, count))
    })
}

/// A row's values, with junk and huge numbers as a tile that no board has.
pub fn tiles(row: &Row) -> impl Iterator<Item = Tile> {
    row.cells.iter().map(|cell| cell.value.and_then(|value| value.try_into().ok()).unwrap_or(Tile::MAX))
}

pub fn square(cells: usize) -> Option<Shape> {
    Shape::new(cells.isqrt(), cells.isqrt()).ok().filter(|shape| shape.cells() == cells)
}

fn from_line(text: &str, line: &Row, header: Option<Shape>) -> Option<Board> {
    let mut tiles: Vec<Tile> = tiles(line).collect();
    let shape_of = |cells| header.map_or_else(|| square(cells), |shape| (shape.cells() == cells).then_some(shape));
    if shape_of(tiles.len()).is_none() {
        shape_of(tiles.len() + 1)?;
        tiles.insert(gap::in_line(text, line)?, BLANK);
    }
    build(shape_of(tiles.len())?, tiles, true).ok()
}

fn from_grid(text: &str, rows: &[Row], header: Option<Shape>) -> Option<Board> {
    let width = rows.iter().map(|row| row.cells.len()).max()?;
    let shape = Shape::new(rows.len(), width).ok().filter(|&shape| header.is_none_or(|header| header == shape))?;
    let mut tiles: Vec<Tile> = rows.iter().flat_map(tiles).collect();
    if tiles.len() + 1 == shape.cells() {
        let short = rows.iter().position(|row| row.cells.len() < width)?;
        let full: Vec<&Row> = rows.iter().filter(|row| row.cells.len() == width).collect();
        tiles.insert(short * width + gap::in_grid(text, &rows[short], &full)?, BLANK);
    }
    build(shape, tiles, header.is_some()).ok()
}

/// The number of cells may stand for the blank, but not on an oblong without a header: there
/// `1 2 3 / 4 5 6` is far more likely a square that has lost a row.
pub fn build(shape: Shape, mut tiles: Vec<Tile>, shape_is_sure: bool) -> Result<Board, crate::puzzle::BoardError> {
    if (shape_is_sure || shape.is_square())
        && !tiles.contains(&BLANK)
        && let Some(last) = tiles.iter_mut().find(|tile| usize::from(**tile) == shape.cells())
    {
        *last = BLANK;
    }
    Board::new(shape, &tiles)
}
