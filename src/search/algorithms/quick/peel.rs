//! Finishes outer rows and columns until a small board is left.

use super::carry::WorkingBoard;
use super::task::{Area, Task};
use crate::puzzle::Move;
use crate::search::Limit;
use crate::search::meter::Meter;

/// A board with no longer side is never peeled.
pub const SMALL_SIDE: usize = 4;

/// Finishes lines until no side is longer than `side`. Returns the moves, and the area that is left.
pub fn down_to(side: usize, task: &Task, meter: &mut Meter) -> Result<(Vec<Move>, Area), Limit> {
    let (shape, mut working) = (task.shape, WorkingBoard::new(task));
    // The open area always holds the blank's home.
    let (mut open, blank_home): (Area, [usize; 2]) =
        ([0..shape.rows(), 0..shape.cols()], shape.row_and_col(task.blank_home).into());
    loop {
        let axis = usize::from(open[1].len() > open[0].len());
        let lines = &mut open[axis];
        if lines.len() <= side {
            return Ok((working.path, open));
        }
        // The side farther from the blank's home goes first.
        let line = if blank_home[axis] - lines.start >= lines.len() / 2 { lines.next() } else { lines.next_back() };
        let cell = |(line, along): (usize, usize)| {
            if axis == 0 { line * shape.cols() + along } else { along * shape.cols() + line }
        };
        let mut cells: Vec<usize> = line
            .into_iter()
            .flat_map(|line| open[1 - axis].clone().map(move |along| (line, along)))
            .map(cell)
            .collect();
        if shape.distance(working.blank(), cells[0]) > shape.distance(working.blank(), cells[cells.len() - 1]) {
            cells.reverse();
        }
        finish_line(&mut working, &cells, meter)?;
    }
}

/// The last tile of a line cannot enter once all the others are fixed, so the last two go together.
fn finish_line(working: &mut WorkingBoard, cells: &[usize], meter: &mut Meter) -> Result<(), Limit> {
    let delivery = |cell: usize| (cell as u16, cell);
    let (singles, pair) = cells.split_at(cells.len() - 2);
    for &cell in singles {
        working.carry(&[delivery(cell)], meter)?;
        working.fix(cell);
    }
    let pair = [delivery(pair[0]), delivery(pair[1])];
    // Two distant tiles at once would make the search far larger.
    if pair.iter().all(|&(tile, _)| working.distance(tile, working.cell_of(tile)) > 2) {
        working.carry(&[(pair[0].0, pair[1].1)], meter)?;
    }
    working.carry(&pair, meter)?;
    pair.iter().for_each(|&(_, cell)| working.fix(cell));
    Ok(())
}
