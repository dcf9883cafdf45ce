//! Small tables for boards of any size: how far four tiles with neighbouring homes get in each other's way.
//!
//! A *block* is a square of four homes, or four in a line. Its table holds the *excess*: the fewest moves away from
//! home that its tiles must make to pass each other. Only a window of cells around the homes is told apart, so a few
//! tables, built in milliseconds, serve every block of every board.

mod table;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use crate::puzzle::Shape;
use crate::support::lock;
use table::Window;

/// The cells of a window on each side of the homes.
const MARGIN: usize = 2;
pub const MEMBERS: usize = 4;

/// The tables that have been built.
#[derive(Default)]
pub struct BlockTables(Mutex<HashMap<Window, Arc<OnceLock<Vec<u8>>>>>);

pub struct Block {
    /// The members, by their homes. A lacking one repeats the first, with a stride of 0.
    pub homes: [u16; MEMBERS],
    pub strides: [u32; MEMBERS],
    /// From the board's cells to the window's.
    pub map: Vec<u8>,
    table: Arc<OnceLock<Vec<u8>>>,
}

impl Block {
    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.homes.iter().zip(self.strides).filter(|&(_, stride)| stride > 0).map(|(&home, _)| home.into())
    }

    /// Indexed by the sum of each member's cell in the window times its stride.
    pub fn table(&self) -> &[u8] {
        self.table.get().expect("a block is made with its table")
    }

    /// `cells` gives each tile's cell by its home.
    pub fn excess(&self, cells: &[u16]) -> u8 {
        let share = |(&home, stride): (&u16, u32)| u32::from(self.map[usize::from(cells[usize::from(home)])]) * stride;
        self.table()[self.homes.iter().zip(self.strides).map(share).sum::<u32>() as usize]
    }
}

impl BlockTables {
    /// Every square, and lines that overlap by a cell, for a goal with the blank in this cell.
    pub fn blocks(&self, shape: Shape, blank: usize) -> Vec<Block> {
        let lines = |side: usize| {
            let length = side.min(MEMBERS);
            (0..side - 1)
                .step_by(MEMBERS - 1)
                .map(move |first| first.min(side - length))
                .map(move |first| first..first + length)
        };
        let (rows, cols) = (shape.rows(), shape.cols());
        let squares = (0..rows - 1).flat_map(|row| (0..cols - 1).map(move |col| [row..row + 2, col..col + 2]));
        let across = (0..rows).flat_map(|row| lines(cols).map(move |cols| [row..row + 1, cols])).filter(|_| cols > 2);
        let down = (0..cols).flat_map(|col| lines(rows).map(move |rows| [rows, col..col + 1])).filter(|_| rows > 2);
        squares.chain(across).chain(down).map(|area| self.block(shape, area, blank)).collect()
    }

    fn block(&self, shape: Shape, area: [Range<usize>; 2], blank: usize) -> Block {
        let sides = [shape.rows(), shape.cols()];
        let spans =
            [0, 1].map(|axis| area[axis].start.saturating_sub(MARGIN)..sides[axis].min(area[axis].end + MARGIN));
        let cells = area[0].clone().flat_map(|row| area[1].clone().map(move |col| row * shape.cols() + col));
        let mut homes: Vec<usize> = cells.filter(|&cell| cell != blank).collect();
        // Bits 0 and 1 of a symmetry flip the rows and the columns, and bit 2 exchanges them.
        let axes = |symmetry: usize| if symmetry & 4 == 0 { [0, 1] } else { [1, 0] };
        let image = |symmetry: usize, cell: usize| {
            let place: [usize; 2] = shape.row_and_col(cell).into();
            let [row, col] = axes(symmetry).map(|axis| {
                let (span, at) = (&spans[axis], place[axis].clamp(spans[axis].start, spans[axis].end - 1));
                if symmetry >> axis & 1 == 0 { at - span.start } else { span.end - 1 - at }
            });
            (row * spans[axes(symmetry)[1]].len() + col) as u8
        };
        let window = |symmetry: usize| {
            let mut homes: Vec<u8> = homes.iter().map(|&home| image(symmetry, home)).collect();
            homes.sort_unstable();
            let is_open = axes(symmetry).map(|axis| {
                let ends = [spans[axis].start > 0, spans[axis].end < sides[axis]];
                if symmetry >> axis & 1 == 0 { ends } else { [ends[1], ends[0]] }
            });
            (Window { sides: axes(symmetry).map(|axis| spans[axis].len()), is_open, homes }, symmetry)
        };
        let (window, symmetry) = (0..8).map(window).min().expect("there are eight symmetries");
        homes.sort_by_key(|&home| image(symmetry, home));
        let table = lock(&self.0).entry(window.clone()).or_default().clone();
        table.get_or_init(|| window.build());
        Block {
            homes: std::array::from_fn(|member| *homes.get(member).unwrap_or(&homes[0]) as u16),
            strides: std::array::from_fn(|member| {
                if member < homes.len() { window.cells().pow(member as u32) as u32 } else { 0 }
            }),
            map: (0..shape.cells()).map(|cell| image(symmetry, cell)).collect(),
            table,
        }
    }
}

/// A cost that every path pays beyond the tiles' Manhattan distances: the excess of blocks that share no tile.
pub fn least_detours(blocks: &[Block], cells: &[u16], weights: &[u32]) -> u32 {
    let worth = |block: &Block| {
        2 * u32::from(block.excess(cells)) * block.members().map(|home| weights[home]).min().unwrap_or(0)
    };
    let mut ranked: Vec<(u32, &Block)> = blocks.iter().map(|block| (worth(block), block)).collect();
    ranked.sort_by_key(|&(worth, _)| std::cmp::Reverse(worth));
    let (mut is_taken, mut total) = (vec![false; cells.len()], 0);
    for (worth, block) in ranked {
        if block.members().all(|home| !is_taken[home]) {
            block.members().for_each(|home| is_taken[home] = true);
            total += worth;
        }
    }
    total
}
