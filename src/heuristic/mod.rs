//! Estimates of the cost still to pay. Every one is admissible: it never overestimates.

pub mod blocks;
mod displacement;
mod geometric;
pub mod patterns;
#[cfg(test)]
mod tests;

pub use displacement::WithDisplacement;
pub use geometric::Geometric;

use crate::puzzle::Tile;
use crate::support::names::named_enum;

named_enum! {
    /// The estimate that guides A*, IDA* and greedy search. It changes the work done, never the canonical path.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Heuristic as "heuristic" {
        /// Linear conflict at first, then larger and larger pattern tables as the work repays them.
        #[default]
        Auto = "auto",
        /// No estimate.
        None = "none",
        /// The number of tiles off their goal cell.
        Displaced = "displaced" | "hamming" | "misplaced",
        /// The cost of taking each tile straight home.
        Manhattan = "manhattan",
        /// Manhattan, plus detours for tiles that must pass each other in a row or column.
        LinearConflict = "linear-conflict",
        /// Additive pattern tables, on boards of up to 25 cells.
        Patterns = "patterns",
    }
}

/// A tile going into the blank's cell.
#[derive(Debug, Clone, Copy)]
pub struct Slide {
    pub tile: Tile,
    pub from: usize,
    pub to: usize,
}

/// A heuristic that follows a search from board to board, paying only for what a move changes.
pub trait Estimator: Sync {
    /// What is remembered about one board.
    type State: Copy + Send + Sync;

    /// The state of a board that can reach the goal.
    fn start(&self, tiles: &[Tile]) -> Self::State;

    /// Brings a state up to date with `slide`. `tiles` is the board before it.
    fn advance(&self, state: &mut Self::State, tiles: &[Tile], slide: Slide);

    /// The estimate; zero at the goal.
    fn value(&self, state: &Self::State) -> u32;

    /// The tables and their state, if they are the whole estimate. Tables allow batched lookups.
    fn as_patterns(&self, _: &Self::State) -> Option<(&patterns::Patterns, patterns::State)> {
        None
    }
}
