//! Finishes outer rows and columns until a small board is left.

use std::ops::Range;

use super::carry::WorkingBoard;
use crate::puzzle::{BLANK, Board, Move, Puzzle, Shape, Tile};
use crate::search::Limit;
use crate::search::meter::Meter;

/// Peeling ends when neither side is longer than this.
pub const SMALL_SIDE: usize = 4;

pub struct Peeler<'a> {
    goal: &'a Board,
    working: WorkingBoard,
    /// The rows and the columns that are not finished. They always hold the blank's goal cell.
    open: [Range<usize>; 2],
}

impl<'a> Peeler<'a> {
    pub fn new(start: &Board, goal: &'a Board) -> Self {
        Self { goal, working: WorkingBoard::new(start, goal), open: [0..goal.shape().rows(), 0..goal.shape().cols()] }
    }

    /// The moves made, and the puzzle that remains.
    pub fn run(mut self, meter: &mut Meter) -> Result<(Vec<Move>, Puzzle), Limit> {
        let shape = self.goal.shape();
        let blank_home: [usize; 2] = shape.row_and_col(self.goal.blank()).into();
        loop {
            let axis = usize::from(self.open[1].len() > self.open[0].len());
            let lines = &mut self.open[axis];
            if lines.len() <= SMALL_SIDE {
                let rest = self.remainder();
                return Ok((self.working.path, rest));
            }
            // The side farther from the blank's home goes first.
            let line = if blank_home[axis] - lines.start >= lines.len() / 2 { lines.next() } else { lines.next_back() };
            let cell = |(line, along): (usize, usize)| {
                if axis == 0 { line * shape.cols() + along } else { along * shape.cols() + line }
            };
            let mut cells: Vec<usize> = line
                .into_iter()
                .flat_map(|line| self.open[1 - axis].clone().map(move |along| (line, along)))
                .map(cell)
                .collect();
            let blank = self.working.cell_of(BLANK);
            if shape.distance(blank, cells[0]) > shape.distance(blank, cells[cells.len() - 1]) {
                cells.reverse();
            }
            self.finish_line(&cells, meter)?;
        }
    }

    /// The last tile of a line cannot enter once all the others are fixed, so the last two go together.
    fn finish_line(&mut self, cells: &[usize], meter: &mut Meter) -> Result<(), Limit> {
        let delivery = |cell: usize| (self.goal.tiles()[cell], cell);
        let (singles, pair) = cells.split_at(cells.len() - 2);
        for &cell in singles {
            self.working.carry(&[delivery(cell)], meter)?;
            self.working.fix(cell);
        }
        let pair = [delivery(pair[0]), delivery(pair[1])];
        // Two distant tiles at once would make the search far larger.
        if pair.iter().all(|&(tile, cell)| self.goal.shape().distance(self.working.cell_of(tile), cell) > 2) {
            self.working.carry(&[(pair[0].0, pair[1].1)], meter)?;
        }
        self.working.carry(&pair, meter)?;
        pair.iter().for_each(|&(_, cell)| self.working.fix(cell));
        Ok(())
    }

    /// The unfinished rectangle as a puzzle of its own, with its tiles renumbered from 0.
    fn remainder(&self) -> Puzzle {
        let [rows, cols] = &self.open;
        let shape = Shape::new(rows.len(), cols.len()).expect("peeling leaves at least two lines");
        let cells: Vec<usize> =
            rows.clone().flat_map(|row| cols.clone().map(move |col| row * self.goal.shape().cols() + col)).collect();
        let renumbered = |tiles: &[Tile]| {
            let rank = |&cell: &usize| cells.iter().filter(|&&other| tiles[other] < tiles[cell]).count() as Tile;
            Board::rearranged(shape, &cells.iter().map(rank).collect::<Vec<_>>())
        };
        Puzzle::between(renumbered(&self.working.tiles), renumbered(self.goal.tiles())).expect("both have one shape")
    }
}
