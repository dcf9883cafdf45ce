//! Small tables for boards of any size: how far four tiles with neighbouring homes get in each other's way.
//!
//! A *block* is a square of four homes, or four in a line. Its table holds the *excess*: the fewest moves away from
//! home that its tiles must make to pass each other. Only a window of cells around the homes is told apart, so a few
//! tables, built in milliseconds, serve every block of every board.

mod build;
mod window;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use crate::puzzle::Shape;
use crate::support::{lock, ordered};
use window::{Rectangle, Surroundings, Window};

/// The most tiles in a block.
pub const MEMBERS: usize = 4;

/// A table that the first thread to need it builds, while the others wait.
type SharedTable = Arc<OnceLock<Vec<u8>>>;

/// The tables that have been built.
#[derive(Default)]
pub struct BlockTables(Mutex<HashMap<Window, SharedTable>>);

pub struct Block {
    /// The members' homes. A block with fewer members fills the rest with the first home, and a stride of 0.
    pub homes: [u16; MEMBERS],
    pub strides: [u32; MEMBERS],
    /// The window's cell for each cell of the board.
    pub map: Vec<u8>,
    /// Whether the homes are in a line, and not in a square.
    pub is_line: bool,
    table: SharedTable,
}

impl Block {
    /// The members' homes, without the filling.
    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.homes.iter().zip(self.strides).filter(|&(_, stride)| stride > 0).map(|(&home, _)| home.into())
    }

    /// The table, indexed by the sum of each member's cell in the window times its stride.
    pub fn table(&self) -> &[u8] {
        self.table.get().expect("a block is made with its table")
    }

    /// The excess on a board. `cells` gives each tile's cell by its home.
    pub fn excess(&self, cells: &[u16]) -> u8 {
        let mut entry = 0;
        for (&home, stride) in self.homes.iter().zip(self.strides) {
            let cell = usize::from(cells[usize::from(home)]);
            entry += u32::from(self.map[cell]) * stride;
        }
        self.table()[entry as usize]
    }

    /// The least that the excess costs. Each move away from home needs a move back, at best by the lightest member.
    fn detour_cost(&self, cells: &[u16], weights: &[u32]) -> u32 {
        let lightest = self.members().map(|home| weights[home]).min().unwrap_or(0);
        2 * u32::from(self.excess(cells)) * lightest
    }
}

impl BlockTables {
    /// The blocks of a goal that has the blank in the cell `blank`. Missing tables are built on this many threads.
    pub fn blocks(&self, shape: Shape, blank: usize, threads: usize) -> Vec<Block> {
        ordered::map(&rectangles(shape), threads, |rectangle| self.block(shape, rectangle.clone(), blank))
    }

    fn block(&self, shape: Shape, rectangle: Rectangle, blank: usize) -> Block {
        let surroundings = Surroundings::of(&rectangle, shape);
        let [rows, cols] = rectangle;
        let is_line = rows.len() == 1 || cols.len() == 1;
        let cells = rows.flat_map(|row| cols.clone().map(move |col| row * shape.cols() + col));
        let mut homes: Vec<usize> = cells.filter(|&cell| cell != blank).collect();
        let (window, symmetry) = surroundings.standard_window(&homes);
        homes.sort_by_key(|&home| surroundings.window_cell(home, symmetry));

        let mut block = Block {
            homes: [homes[0] as u16; MEMBERS],
            strides: [0; MEMBERS],
            map: (0..shape.cells()).map(|cell| surroundings.window_cell(cell, symmetry)).collect(),
            is_line,
            table: self.built_table(&window),
        };
        for (member, &home) in homes.iter().enumerate() {
            block.homes[member] = home as u16;
            block.strides[member] = window.stride(member) as u32;
        }
        block
    }

    fn built_table(&self, window: &Window) -> SharedTable {
        // The lock is released before the build, so that other threads can build other tables.
        let table = lock(&self.0).entry(window.clone()).or_default().clone();
        table.get_or_init(|| build::build(window));
        table
    }
}

/// Where the blocks' homes are: every square, and lines that overlap by a cell.
fn rectangles(shape: Shape) -> Vec<Rectangle> {
    let rows = shape.rows();
    let cols = shape.cols();
    let mut rectangles = Vec::new();
    for row in 0..rows - 1 {
        rectangles.extend((0..cols - 1).map(|col| [row..row + 2, col..col + 2]));
    }
    // A line of two cells is already part of a square.
    if cols > 2 {
        for row in 0..rows {
            rectangles.extend(overlapping_lines(cols).map(|line| [row..row + 1, line]));
        }
    }
    if rows > 2 {
        for col in 0..cols {
            rectangles.extend(overlapping_lines(rows).map(|line| [line, col..col + 1]));
        }
    }
    rectangles
}

/// Lines that cover `0..side`. Each begins on the last cell of the one before, or earlier if it would not fit there.
fn overlapping_lines(side: usize) -> impl Iterator<Item = Range<usize>> {
    let length = side.min(MEMBERS);
    (0..side - 1).step_by(MEMBERS - 1).map(move |wanted| {
        let first = wanted.min(side - length);
        first..first + length
    })
}

/// A cost that every path pays beyond the tiles' Manhattan distances: the detours of blocks that share no tile.
///
/// The blocks are chosen greedily, the most costly first.
pub fn least_detours(blocks: &[Block], cells: &[u16], weights: &[u32]) -> u32 {
    let mut ranked: Vec<(u32, &Block)> =
        blocks.iter().map(|block| (block.detour_cost(cells, weights), block)).collect();
    ranked.sort_by_key(|&(cost, _)| Reverse(cost));
    let mut is_taken = vec![false; cells.len()];
    let mut total = 0;
    for (cost, block) in ranked {
        if block.members().any(|home| is_taken[home]) {
            continue;
        }
        for home in block.members() {
            is_taken[home] = true;
        }
        total += cost;
    }
    total
}
