//! A puzzle in the form that the beam wants, and the parts of one.

use std::ops::Range;

use crate::puzzle::{Board, CostModel, Move, Puzzle, Shape};

/// A rectangle of a board: its rows, and its columns.
pub type Area = [Range<usize>; 2];

/// Each tile is named for its home cell, the blank too.
#[derive(Clone)]
pub struct Task {
    pub shape: Shape,
    /// By cell.
    pub tiles: Vec<u16>,
    /// What moving each tile costs.
    pub weights: Vec<u32>,
    pub blank_home: usize,
    pub blank: usize,
}

impl Task {
    pub fn new(puzzle: &Puzzle, model: CostModel) -> Self {
        let (start, goal, homes) = (puzzle.start(), puzzle.goal(), puzzle.goal().cells_by_tile());
        // A charge for displaced tiles is taken at about its mean.
        let weight = |&tile| model.price(tile, || 2 * goal.tiles().len() as u32 / 3);
        Self {
            shape: puzzle.shape(),
            tiles: start.tiles().iter().map(|&tile| homes[usize::from(tile)] as u16).collect(),
            weights: goal.tiles().iter().map(weight).collect(),
            blank_home: goal.blank(),
            blank: start.blank(),
        }
    }

    /// Each tile's cell.
    pub fn cells(&self) -> Vec<u16> {
        Board::rearranged(self.shape, &self.tiles).cells_by_tile().into_iter().map(|cell| cell as u16).collect()
    }

    /// The cost of taking each tile straight home, under these weights.
    pub fn distance(&self, weight: impl Fn(usize) -> u32) -> u32 {
        let tiles =
            self.tiles.iter().map(|&tile| usize::from(tile)).enumerate().filter(|&(cell, _)| cell != self.blank);
        tiles.map(|(cell, tile)| weight(tile) * self.shape.distance(cell, tile) as u32).sum()
    }

    /// Makes legal moves, and returns their cost.
    pub fn play(&mut self, moves: &[Move]) -> u32 {
        let mut cost = 0;
        for &step in moves {
            let cell = self.shape.neighbour(self.blank, step).expect("these paths have only legal moves");
            cost += self.weights[usize::from(self.tiles[cell])];
            self.tiles.swap(std::mem::replace(&mut self.blank, cell), cell);
        }
        cost
    }

    /// The task of turning this board into `target`, which differs from it only within `area`.
    pub fn towards(&self, target: &[u16], [rows, cols]: &Area) -> Self {
        let shape = Shape::new(rows.len(), cols.len()).expect("an area has at least two lines each way");
        let cells: Vec<usize> =
            rows.clone().flat_map(|row| cols.clone().map(move |col| row * self.shape.cols() + col)).collect();
        let mut homes = vec![0; self.tiles.len()];
        (0..).zip(&cells).for_each(|(home, &cell)| homes[usize::from(target[cell])] = home);
        Self {
            shape,
            tiles: cells.iter().map(|&cell| homes[usize::from(self.tiles[cell])]).collect(),
            weights: cells.iter().map(|&cell| self.weights[usize::from(target[cell])]).collect(),
            blank_home: homes[self.blank_home].into(),
            blank: cells.iter().position(|&cell| cell == self.blank).expect("an area holds the blank"),
        }
    }

    /// The cells that these moves pass, and a line more on each side.
    pub fn around(&self, moves: &[Move]) -> Area {
        let trail = moves
            .iter()
            .scan(self.blank, |cell, &step| self.shape.neighbour(*cell, step).inspect(|&next| *cell = next));
        let places: Vec<[usize; 2]> =
            trail.chain([self.blank]).map(|cell| self.shape.row_and_col(cell).into()).collect();
        [0, 1].map(|axis| {
            let (lines, side) = (places.iter().map(|place| place[axis]), [self.shape.rows(), self.shape.cols()][axis]);
            lines.clone().min().unwrap_or(0).saturating_sub(1)..side.min(lines.max().unwrap_or(0) + 2)
        })
    }
}
