//! A bound on the displaced-tile charges of `tile-plus-displaced`.
//!
//! A tile `d` steps from home is charged on every move until its own `d` moves are made, and a move
//! serves one tile. That is a queue at one counter, where serving the shortest job first minimises
//! the total wait. If `n(l)` tiles are at least `l` steps from home, the finishing times then add up
//! to the sum of `n(l) (n(l) + 1) / 2`. A tile is not charged on the move that finishes it.

use super::{Estimator, Geometric, Heuristic, Slide};
use crate::puzzle::{BLANK, Board, CostModel, Tile};

/// Steps beyond this many are ignored, which only lowers the bound.
const LEVELS: usize = 8;

/// Adds that bound to an estimate of the tile cost.
pub struct WithDisplacement<'a, E> {
    tile_cost: &'a E,
    geometry: Geometric,
}

impl<'a, E> WithDisplacement<'a, E> {
    pub fn new(tile_cost: &'a E, goal: &Board) -> Self {
        Self { tile_cost, geometry: Geometric::new(Heuristic::Manhattan, goal, CostModel::Unit) }
    }
}

impl<E: Estimator> Estimator for WithDisplacement<'_, E> {
    /// The inner state, and `n(l)` from `l` = 1.
    type State = (E::State, [u16; LEVELS]);

    fn start(&self, tiles: &[Tile]) -> Self::State {
        let mut at_least = [0; LEVELS];
        for (cell, &tile) in tiles.iter().enumerate().filter(|&(_, &tile)| tile != BLANK) {
            at_least.iter_mut().take(self.geometry.distance(tile, cell) as usize).for_each(|count| *count += 1);
        }
        (self.tile_cost.start(tiles), at_least)
    }

    #[inline(always)]
    fn advance(&self, (inner, at_least): &mut Self::State, tiles: &[Tile], slide: Slide) {
        let [before, after] = [slide.from, slide.to].map(|cell| self.geometry.distance(slide.tile, cell));
        if let Some(count) = at_least.get_mut(before.min(after) as usize) {
            *count = if after > before { *count + 1 } else { *count - 1 };
        }
        self.tile_cost.advance(inner, tiles, slide);
    }

    #[inline(always)]
    fn value(&self, (inner, at_least): &Self::State) -> u32 {
        let finishing_times: u32 = at_least.iter().map(|&n| u32::from(n) * (u32::from(n) + 1) / 2).sum();
        self.tile_cost.value(inner) + finishing_times - u32::from(at_least[0])
    }
}
