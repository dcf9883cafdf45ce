//! How the beam ranks boards. It is no lower bound: it is tuned, on seeded random boards, to give short paths.
//!
//! A board's score is its moves so far, a price for each tile's distance from home, and a price for each block's excess.
//! Only differences between scores matter, so the start's is taken as 0. Weights have no part in it: a beam that heeds
//! them circles among the light tiles, and ends with dearer paths. They decide between paths instead.

use super::task::Task;
use crate::heuristic::blocks::{Block, MEMBERS};
use crate::puzzle::Shape;

/// The price of one move, and of one unit of a block's excess.
const MOVE: i32 = 20;
const EXCESS: i32 = 75;
/// Scores are kept this much finer, for the sake of the ground.
const SCALE: i32 = 64;

/// What a tile adds that is so many rows and columns from home. A far tile counts for much more, so that it is fetched
/// first, and one on a diagonal for less, as it has two ways to go.
fn price_of_distance(down: i32, across: i32) -> i32 {
    MOVE * (down + across) + 15 * (down * down + across * across) + 4 * down * across
}

/// One tile's part in one block.
struct Part<'a> {
    table: &'a [u8],
    map: &'a [u8],
    stride: u32,
    others: [(u16, u32); MEMBERS - 1],
}

pub struct Scorer<'a> {
    places: Vec<[u8; 2]>,
    distances: Box<[[i32; Shape::MAX_SIDE]; Shape::MAX_SIDE]>,
    /// By tile.
    parts: Vec<Vec<Part<'a>>>,
}

impl<'a> Scorer<'a> {
    pub fn new(Task { shape, .. }: &Task, blocks: &'a [Block]) -> Self {
        let mut parts: Vec<Vec<Part>> = (0..shape.cells()).map(|_| Vec::new()).collect();
        for block in blocks {
            for (member, home) in block.members().enumerate() {
                let others = std::array::from_fn(|other| (member + 1 + other) % MEMBERS)
                    .map(|other| (block.homes[other], block.strides[other]));
                parts[home].push(Part { table: block.table(), map: &block.map, stride: block.strides[member], others });
            }
        }
        let place = |cell| <[usize; 2]>::from(shape.row_and_col(cell)).map(|line| line as u8);
        let prices = |down| std::array::from_fn(|across| price_of_distance(down as i32, across as i32));
        Self {
            places: (0..shape.cells()).map(place).collect(),
            distances: Box::new(std::array::from_fn(prices)),
            parts,
        }
    }

    /// Brings the ground one step nearer to fitting a board.
    ///
    /// On a disordered board the tiles near an edge mostly belong farther in, so the blank lowers the score just by
    /// going to the edge, and would stay there. The *ground* is a height for each cell that cancels such slopes as well
    /// as any can, by least squares. Added for the blank's cell, it leaves only the gains that last.
    pub fn settle(&self, ground: &mut [i32], tiles: &[u16], blank: usize, exits: &[[u16; 4]]) {
        let price = |at: usize, cell| if at == blank { 0 } else { SCALE * self.price(tiles[at].into(), cell).0 };
        for cell in 0..ground.len() {
            let (mut sum, mut count) = (0, 0);
            for next in exits[cell].iter().filter(|&&next| next != u16::MAX).map(|&next| usize::from(next)) {
                let slope = (price(next, cell) - price(next, next) - price(cell, next) + price(cell, cell)) / 2;
                (sum, count) = (sum + i64::from(ground[next] + slope), count + 1);
            }
            // Overshooting makes it converge sooner.
            ground[cell] += ((sum / count - i64::from(ground[cell])) * 7 / 4) as i32;
        }
        let base = ground[0];
        ground.iter_mut().for_each(|height| *height -= base);
    }

    /// The price of a tile's distance from home in a cell, and that distance.
    #[inline(always)]
    fn price(&self, tile: usize, cell: usize) -> (i32, usize) {
        let apart = |axis: usize| usize::from(self.places[cell][axis].abs_diff(self.places[tile][axis]));
        let [down, across] = [0, 1].map(|axis| apart(axis) % Shape::MAX_SIDE);
        (self.distances[down][across], down + across)
    }

    /// What a tile's move adds to the score, and whether it is a move away from home. `cells` has each tile's cell.
    #[inline(always)]
    pub fn change(&self, cells: &[u16], tile: usize, from: usize, to: usize) -> (i32, bool) {
        let [before, after] = [self.price(tile, from), self.price(tile, to)];
        let mut change = MOVE + after.0 - before.0;
        for Part { table, map, stride, others } in &self.parts[tile] {
            let share = |&(other, stride): &(u16, u32)| u32::from(map[usize::from(cells[usize::from(other)])]) * stride;
            let base: u32 = others.iter().map(share).sum();
            let excess = |cell: usize| i32::from(table[(base + u32::from(map[cell]) * stride) as usize]);
            change += EXCESS * (excess(to) - excess(from));
        }
        (SCALE * change, after.1 > before.1)
    }
}
