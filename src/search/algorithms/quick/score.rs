//! How the beam ranks boards.
//!
//! A board's score is the sum of the [`Prices`] for its moves so far, for each tile's distance from home, and for each
//! block's excess. Only differences between scores matter, so the start's is taken as 0.

use super::prices::Prices;
use super::task::{NO_CELL, Task};
use crate::heuristic::blocks::{Block, MEMBERS};

/// The potential cancels all of a slope on a board with this many rows and columns in all, and less on a smaller one.
const LINES_FOR_FULL_POTENTIAL: i64 = 24;

/// What is needed to look up a block's excess when one of its tiles moves.
struct BlockMembership<'a> {
    table: &'a [u8],
    /// From the board's cells to those of the block's window.
    map: &'a [u8],
    /// The moving tile's stride in the table.
    stride: u32,
    others: [OtherMember; MEMBERS - 1],
    /// The price of one unit of excess.
    price: i32,
}

struct OtherMember {
    tile: u16,
    stride: u32,
}

impl<'a> BlockMembership<'a> {
    fn new(block: &'a Block, member: usize, price: i32) -> Self {
        let others = std::array::from_fn(|offset| {
            let other = (member + 1 + offset) % MEMBERS;
            OtherMember { tile: block.homes[other], stride: block.strides[other] }
        });
        Self { table: block.table(), map: &block.map, stride: block.strides[member], others, price }
    }
}

/// What one move does to a board.
pub struct ScoreChange {
    pub score: i32,
    pub is_away_from_home: bool,
}

/// All the prices that one tile has a part in.
struct TilePrices<'a> {
    by_cell: Vec<i32>,
    detour: i32,
    memberships: Vec<BlockMembership<'a>>,
}

pub struct BoardScorer<'a> {
    move_price: i32,
    tiles: Vec<TilePrices<'a>>,
    /// The board's rows and columns together.
    lines: i64,
}

impl<'a> BoardScorer<'a> {
    pub fn new(task: &Task, blocks: &'a [Block]) -> Self {
        let prices = Prices::new(task);
        let prices_of = |tile| TilePrices {
            by_cell: prices.of_tile_by_cell(tile),
            detour: prices.of_detour(tile),
            memberships: Vec::new(),
        };
        let mut tiles: Vec<TilePrices> = (0..task.shape.cells()).map(prices_of).collect();
        for block in blocks {
            let price = prices.of_excess(block);
            for (member, tile) in block.members().enumerate() {
                tiles[tile].memberships.push(BlockMembership::new(block, member, price));
            }
        }
        Self { move_price: prices.of_move(), tiles, lines: (task.shape.rows() + task.shape.cols()) as i64 }
    }

    /// What the move of `tile` between two cells adds to the score. `cells` has each tile's cell.
    ///
    /// This runs for every child, so it looks only at the moving tile and at the blocks that it is in.
    #[inline(always)]
    pub fn change(&self, cells: &[u16], tile: usize, from: usize, to: usize) -> ScoreChange {
        let TilePrices { by_cell, detour, memberships } = &self.tiles[tile];
        let rise = by_cell[to] - by_cell[from];
        let is_away_from_home = rise > 0;
        let mut score = self.move_price + rise + detour * i32::from(is_away_from_home);
        for BlockMembership { table, map, stride, others, price } in memberships {
            let offset = |other: &OtherMember| {
                let cell = cells[usize::from(other.tile)];
                u32::from(map[usize::from(cell)]) * other.stride
            };
            let base: u32 = others.iter().map(offset).sum();
            let excess = |cell: usize| i32::from(table[(base + u32::from(map[cell]) * stride) as usize]);
            score += price * (excess(to) - excess(from));
        }
        ScoreChange { score, is_away_from_home }
    }

    /// Brings the potential one step nearer to fitting a board, by successive over-relaxation.
    ///
    /// On a disordered board the tiles near an edge mostly belong farther in, so the blank lowers the score just by
    /// going to the edge, and would stay there. The *potential* is a value for each cell that cancels such slopes as
    /// well as any can, by least squares. Adding it for the blank's cell leaves only the gains that last.
    pub fn fit_potential(&self, potential: &mut [i32], tiles: &[u16], blank: usize, neighbours: &[[u16; 4]]) {
        // What the score gains if the tile in `from` moves to `to`.
        let rise = |from: usize, to: usize| {
            if from == blank {
                return 0;
            }
            let by_cell = &self.tiles[usize::from(tiles[from])].by_cell;
            let whole_rise = i64::from(by_cell[to] - by_cell[from]);
            whole_rise * self.lines.min(LINES_FOR_FULL_POTENTIAL) / LINES_FOR_FULL_POTENTIAL
        };
        for cell in 0..potential.len() {
            let mut sum = 0;
            let mut count = 0;
            for &neighbour in neighbours[cell].iter().filter(|&&neighbour| neighbour != NO_CELL) {
                let neighbour = usize::from(neighbour);
                let slope = (rise(neighbour, cell) - rise(cell, neighbour)) / 2;
                sum += i64::from(potential[neighbour]) + slope;
                count += 1;
            }
            let error = sum / count - i64::from(potential[cell]);
            // Correcting by 7/4 of the error makes the fit converge sooner.
            potential[cell] += (error * 7 / 4) as i32;
        }
        // Only differences matter, and this keeps the values from drifting.
        let base = potential[0];
        for value in potential {
            *value -= base;
        }
    }
}
