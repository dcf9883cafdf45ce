//! What each part of a board adds to its score.
//!
//! The prices are not a lower bound. They were fitted to give short paths on seeded random boards of 4×4 to 7×7, none
//! of them from a benchmark. They favour the order in which a board is best finished: first the edges and corners, and
//! last the cells around the blank's home.

use super::task::Task;
use crate::heuristic::blocks::Block;

/// Prices are multiplied by this, so that they lose little when they are rounded to whole numbers.
const SCALE: f64 = 64.0;

const MOVE: f64 = 20.0;
/// What a move away from home adds for a tile of twice the mean weight. A light tile gets a discount in the same way.
const HEAVY_DETOUR: f64 = 240.0;
/// That price fades with the board's size, and is gone at this many cells. On a larger board, the beam would circle
/// among the light tiles.
const CELLS_WITHOUT_DETOUR_PRICE: f64 = 64.0;

/// The prices of a tile's distance from home along one axis, of its square and of its cube. The powers make a far tile
/// count for much more, so that it is fetched first.
const DISTANCE: [f64; 3] = [54.0, 33.0, 4.5];
/// What a step into or out of an outermost line adds, because the blank has the least room there.
const OUTERMOST_STEP: f64 = 43.0;
/// The price of the two distances' product. A tile on a diagonal still counts for less, as it has two ways to go.
const DIAGONAL: f64 = 17.0;

/// A price, and how it rises with each trait of a [`Home`].
struct Rate {
    base: f64,
    per_edge: f64,
    per_remoteness: f64,
    per_heaviness: f64,
}

/// The factor on the price of a tile's distance.
const TILE: Rate = Rate { base: 1.0, per_edge: 0.2, per_remoteness: 0.28, per_heaviness: 0.0 };
/// The price of one unit of a block's excess.
const SQUARE_BLOCK: Rate = Rate { base: 115.0, per_edge: 0.88, per_remoteness: 0.7, per_heaviness: 0.5 };
const LINE_BLOCK: Rate = Rate { base: 143.0, per_edge: 1.45, per_remoteness: 0.7, per_heaviness: 0.5 };

/// The traits of a tile and of the cell that it belongs in.
struct Home {
    /// How many of the board's edges the cell touches.
    edges: f64,
    /// How much farther from the blank's home it is than the mean, in lengths of the board's mean side.
    remoteness: f64,
    /// How far the tile's weight is above the mean, as a share of the mean.
    heaviness: f64,
}

impl Rate {
    fn price_for(&self, home: &Home) -> f64 {
        let rise =
            self.per_edge * home.edges + self.per_remoteness * home.remoteness + self.per_heaviness * home.heaviness;
        self.base * (1.0 + rise)
    }
}

pub struct Prices<'a> {
    task: &'a Task,
    homes: Vec<Home>,
}

impl<'a> Prices<'a> {
    pub fn new(task: &'a Task) -> Self {
        let shape = task.shape;
        let cells = 0..shape.cells();
        let to_blank = |cell| shape.distance(cell, task.blank_home) as f64;
        let mean_to_blank = cells.clone().map(to_blank).sum::<f64>() / shape.cells() as f64;
        let mean_side = (shape.rows() + shape.cols()) as f64 / 2.0;
        let weight = |tile: usize| f64::from(task.weights[tile]);
        let tiles = cells.clone().filter(|&tile| tile != task.blank_home);
        let mean_weight = tiles.map(weight).sum::<f64>() / (shape.cells() - 1) as f64;

        let home = |cell| {
            let (row, col) = shape.row_and_col(cell);
            let edges = u8::from(is_outermost(row, shape.rows())) + u8::from(is_outermost(col, shape.cols()));
            Home {
                edges: edges.into(),
                remoteness: (to_blank(cell) - mean_to_blank) / mean_side,
                heaviness: weight(cell) / mean_weight - 1.0,
            }
        };
        Self { task, homes: cells.map(home).collect() }
    }

    pub fn of_move(&self) -> i32 {
        scaled(MOVE)
    }

    /// What is added when `tile` moves away from home. Only such moves make one path cost more than another.
    pub fn of_detour(&self, tile: usize) -> i32 {
        let fading = 1.0 - self.homes.len() as f64 / CELLS_WITHOUT_DETOUR_PRICE;
        scaled(HEAVY_DETOUR * fading.max(0.0) * self.homes[tile].heaviness)
    }

    /// The price of `tile` in each cell. It rises with every step away from home.
    pub fn of_tile_by_cell(&self, tile: usize) -> Vec<i32> {
        let shape = self.task.shape;
        let (home_row, home_col) = shape.row_and_col(tile);
        let factor = TILE.price_for(&self.homes[tile]);
        let mut prices = Vec::with_capacity(shape.cells());
        for row in 0..shape.rows() {
            let down = price_along_axis(row, home_row, shape.rows());
            for col in 0..shape.cols() {
                let across = price_along_axis(col, home_col, shape.cols());
                let product = row.abs_diff(home_row) * col.abs_diff(home_col);
                prices.push(scaled(factor * (down + across + DIAGONAL * product as f64)));
            }
        }
        prices
    }

    /// The price of one unit of a block's excess: the mean of the prices for its members.
    pub fn of_excess(&self, block: &Block) -> i32 {
        let rate = if block.is_line { LINE_BLOCK } else { SQUARE_BLOCK };
        let total: f64 = block.members().map(|tile| rate.price_for(&self.homes[tile])).sum();
        scaled(total / block.members().count() as f64).max(0)
    }
}

/// The price of being in `line` and not in `home`, which are among so many `lines`: the rows, or the columns.
fn price_along_axis(line: usize, home: usize, lines: usize) -> f64 {
    if line == home {
        return 0.0;
    }
    let distance = line.abs_diff(home) as f64;
    let [linear, square, cube] = DISTANCE;
    let outermost_steps = u8::from(is_outermost(line, lines)) + u8::from(is_outermost(home, lines));
    distance * (linear + distance * (square + distance * cube)) + OUTERMOST_STEP * f64::from(outermost_steps)
}

fn is_outermost(line: usize, lines: usize) -> bool {
    line == 0 || line == lines - 1
}

/// Prices are worked out by the four basic operations alone, which give the same bits on every machine.
fn scaled(price: f64) -> i32 {
    (SCALE * price) as i32
}
