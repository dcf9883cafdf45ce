//! A puzzle, or a rectangle of one, in the form that the beam uses.

use std::ops::Range;

use crate::puzzle::{Board, CostModel, Move, Puzzle, Shape};

/// Stands where a cell's number is wanted and there is no such cell.
pub const NO_CELL: u16 = u16::MAX;

/// A rectangle of a board.
pub struct Area {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

/// A board on which each tile, and the blank too, has the number of its home cell.
#[derive(Clone)]
pub struct Task {
    pub shape: Shape,
    /// The tile in each cell.
    pub tiles: Vec<u16>,
    /// What moving each tile costs.
    pub weights: Vec<u32>,
    pub blank_home: usize,
    pub blank: usize,
}

impl Task {
    pub fn new(puzzle: &Puzzle, model: CostModel) -> Self {
        let start = puzzle.start();
        let goal = puzzle.goal();
        let homes = goal.cells_by_tile();
        // Over a whole path, about two thirds of the tiles are displaced. A charge for them is taken at that mean.
        let mean_displaced = 2 * goal.tiles().len() as u32 / 3;
        Self {
            shape: puzzle.shape(),
            tiles: start.tiles().iter().map(|&tile| homes[usize::from(tile)] as u16).collect(),
            weights: goal.tiles().iter().map(|&tile| model.price(tile, || mean_displaced)).collect(),
            blank_home: goal.blank(),
            blank: start.blank(),
        }
    }

    /// The task of going from the goal to this board. Each tile's home is then the cell that it is in now.
    pub fn reversed(&self) -> Self {
        Self {
            shape: self.shape,
            tiles: self.cells(),
            weights: self.tiles.iter().map(|&tile| self.weights[usize::from(tile)]).collect(),
            blank_home: self.blank,
            blank: self.blank_home,
        }
    }

    /// Each tile's cell.
    pub fn cells(&self) -> Vec<u16> {
        let board = Board::rearranged(self.shape, &self.tiles);
        board.cells_by_tile().into_iter().map(|cell| cell as u16).collect()
    }

    /// For each cell, where each move of [`Move::ALL`] leads, or [`NO_CELL`] if it leaves the board.
    pub fn neighbours(&self) -> Vec<[u16; 4]> {
        let neighbour = |cell, step| self.shape.neighbour(cell, step).map_or(NO_CELL, |next| next as u16);
        (0..self.shape.cells()).map(|cell| Move::ALL.map(|step| neighbour(cell, step))).collect()
    }

    pub fn is_solved(&self) -> bool {
        self.tiles.iter().enumerate().all(|(cell, &tile)| usize::from(tile) == cell)
    }

    /// The cost of taking each tile straight home.
    pub fn weighted_distance(&self) -> u32 {
        self.manhattan_distance(|tile| self.weights[tile])
    }

    /// A guess at the length of the beam's path: half as much again as the Manhattan distance, and a little more.
    pub fn likely_path_length(&self) -> usize {
        self.manhattan_distance(|_| 1) as usize * 3 / 2 + 10
    }

    fn manhattan_distance(&self, weight: impl Fn(usize) -> u32) -> u32 {
        let mut total = 0;
        for (cell, &tile) in self.tiles.iter().enumerate() {
            if cell != self.blank {
                let home = usize::from(tile);
                total += weight(home) * self.shape.distance(cell, home) as u32;
            }
        }
        total
    }

    /// Makes legal moves, and returns their cost.
    pub fn play(&mut self, moves: &[Move]) -> u32 {
        let mut cost = 0;
        for &step in moves {
            let cell = self.shape.neighbour(self.blank, step).expect("these paths have only legal moves");
            cost += self.weights[usize::from(self.tiles[cell])];
            self.tiles.swap(self.blank, cell);
            self.blank = cell;
        }
        cost
    }

    /// The task of finishing `area`, when every tile outside it is at home.
    pub fn within(&self, area: &Area) -> Self {
        let solved: Vec<u16> = (0..self.tiles.len() as u16).collect();
        self.towards(&solved, area)
    }

    /// The task of turning this board into `target`, which differs from it only within `area`.
    ///
    /// The new task's board is that area alone, so its cells and its tiles get new numbers.
    pub fn towards(&self, target: &[u16], area: &Area) -> Self {
        let shape = Shape::new(area.rows.len(), area.cols.len()).expect("an area has at least two lines each way");
        let mut old_cells = Vec::with_capacity(shape.cells());
        for row in area.rows.clone() {
            old_cells.extend(area.cols.clone().map(|col| row * self.shape.cols() + col));
        }
        let mut new_numbers = vec![0; self.tiles.len()];
        for (new_cell, &old_cell) in (0..).zip(&old_cells) {
            new_numbers[usize::from(target[old_cell])] = new_cell;
        }
        Self {
            shape,
            tiles: old_cells.iter().map(|&cell| new_numbers[usize::from(self.tiles[cell])]).collect(),
            weights: old_cells.iter().map(|&cell| self.weights[usize::from(target[cell])]).collect(),
            blank_home: new_numbers[self.blank_home].into(),
            blank: old_cells.iter().position(|&cell| cell == self.blank).expect("an area holds the blank"),
        }
    }

    /// The rectangle that the blank stays in during these moves, with one more line on each side.
    pub fn area_around(&self, moves: &[Move]) -> Area {
        let mut blank = self.blank;
        let (mut top, mut left) = self.shape.row_and_col(blank);
        let mut bottom = top;
        let mut right = left;
        for &step in moves {
            blank = self.shape.neighbour(blank, step).expect("these paths have only legal moves");
            let (row, col) = self.shape.row_and_col(blank);
            top = top.min(row);
            bottom = bottom.max(row);
            left = left.min(col);
            right = right.max(col);
        }
        Area {
            rows: top.saturating_sub(1)..self.shape.rows().min(bottom + 2),
            cols: left.saturating_sub(1)..self.shape.cols().min(right + 2),
        }
    }
}
