//! What every search returns.

use std::time::Duration;

use crate::puzzle::{Move, letters};
use crate::support::names::named_enum;

/// How a search ended.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A path was found, and has passed a replay.
    Solved(Solution),
    /// Parity shows that there is no path.
    Unsolvable,
    /// A limit ended the search.
    Stopped(Stop),
}

impl Outcome {
    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

/// A path from the start to the goal.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The blank's moves.
    pub moves: Vec<Move>,
    /// Their cost under the algorithm's cost model.
    pub cost: u64,
    /// For [`Method::Quick`](super::Method::Quick), a cost that no path can beat.
    pub lower_bound: Option<u64>,
    /// The limit that ended [`Method::Quick`](super::Method::Quick) before its effort was spent, if one did.
    pub cut_short_by: Option<Limit>,
}

impl Solution {
    /// The moves as a string, such as `RULD`.
    pub fn letters(&self) -> String {
        letters(&self.moves)
    }
}

/// A search that a limit ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// The limit that was met.
    pub limit: Limit,
    /// A cost that no path can beat, as far as the search proved.
    pub lower_bound: u64,
}

named_enum! {
    /// Something that can end a search early.
    #[non_exhaustive]
    pub enum Limit as "limit" {
        /// The time allowed for one search.
        Time = "time",
        /// The memory allowed for one search.
        Memory = "memory",
        /// The depth limit: no path is that short.
        Depth = "depth",
    }
}

impl Limit {
    /// A stop at this limit, by a search which has proved that no path costs less than `lower_bound`.
    pub(super) fn stop_with_bound(self, lower_bound: u32) -> Stop {
        Stop { limit: self, lower_bound: lower_bound.into() }
    }
}

/// The work that one forward search did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Boards whose successors were generated. The goal is not counted.
    pub expanded: u64,
    /// Successors generated, whether or not they had been seen before.
    pub generated: u64,
    /// Boards that joined the frontier, with the start. IDA* and `quick` have no frontier, and count all they generate.
    pub enqueued: u64,
    /// The most boards that waited at once in the queue or on the stack.
    pub peak_frontier: u64,
    /// Boards taken from the frontier, with duplicates and the goal.
    pub popped: u64,
    /// The moves from the start to the deepest board that was ever queued.
    pub max_depth: u64,
    /// The time taken, without that spent building or loading tables.
    pub elapsed: Duration,
}

impl Counters {
    #[inline]
    pub(super) fn count_expansion(&mut self, successors: usize, frontier: usize) {
        self.expanded += 1;
        self.generated += successors as u64;
        self.peak_frontier = self.peak_frontier.max(frontier as u64);
    }

    /// Notes that so many successors of a board at `depth` were queued.
    #[inline]
    pub(super) fn count_pushes(&mut self, pushes: usize, depth: u32) {
        self.enqueued += pushes as u64;
        self.record_depth(depth + u32::from(pushes > 0));
    }

    /// Notes that a board this deep was queued.
    #[inline]
    pub(super) fn record_depth(&mut self, depth: u32) {
        self.max_depth = self.max_depth.max(depth.into());
    }

    /// Adds the work of one part of a search. `popped` and `elapsed` are set once, for the whole search.
    pub(super) fn absorb(&mut self, other: &Counters) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.max_depth = self.max_depth.max(other.max_depth);
        self.peak_frontier = self.peak_frontier.max(other.peak_frontier);
    }
}

/// All that one search gave.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SearchReport {
    pub outcome: Outcome,
    pub counters: Counters,
    /// If a limit stopped it, the best path that it knew.
    pub best_known: Option<Solution>,
}

/// A path with its cost, as a search keeps its best one so far.
pub(super) struct PricedPath {
    pub cost: u32,
    pub moves: Vec<Move>,
}

/// What an algorithm hands to the solver: a path not yet replayed, or the reason for none.
pub(super) type SearchResult = Result<Vec<Move>, Stop>;
