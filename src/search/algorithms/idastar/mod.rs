//! Iterative-deepening A*: depth-first searches under a rising bound on cost plus estimate.
//!
//! - [`walker`] is the depth-first search.
//! - [`batch_search`] spares it the subtrees that hold no goal.
//! - [`iteration`] shares the search under one bound among threads.
//! - [`pruning`] keeps it from trying move sequences that only repeat others.
//! - [`upper_bound`] looks for a good path by beam search, if any cheapest path will do.

mod batch_search;
mod exits;
mod iteration;
mod pruning;
mod upper_bound;
mod walker;
mod watcher;

pub use pruning::Automata;
pub use upper_bound::UpperBound;

use crate::heuristic::Estimator;
use crate::puzzle::{CostModel, Move, MoveOrder, Puzzle};
use crate::search::PathChoice;
use crate::search::cores::Cores;
use crate::search::estimators::{AccountHandle, Halt, Informed};
use crate::search::meter::Meter;
use iteration::{Iteration, IterationEnd};
use walker::IterationTree;

/// Under tile costs the bound rises by enough to multiply the work by about this much. Rising to
/// the next possible value would repeat almost the same search dozens of times.
const GROWTH: f64 = 3.0;

pub struct IdaStar<'a> {
    pub puzzle: &'a Puzzle,
    pub model: CostModel,
    pub order: MoveOrder,
    pub path_choice: PathChoice,
    pub automata: &'a Automata,
    pub cores: &'a Cores,
    pub threads: usize,
    pub upper_bound: UpperBound<'a>,
    /// No path costs less. This is kept when the search starts again with another estimator.
    pub lower_bound: u32,
}

/// The bound of a finished iteration, and its expansions.
#[derive(Clone, Copy)]
struct IterationWork {
    bound: u32,
    expanded: u64,
}

impl Informed for IdaStar<'_> {
    fn run<E: Estimator>(
        &mut self,
        estimator: &E,
        meter: &mut Meter,
        account: AccountHandle,
    ) -> Result<Vec<Move>, Halt> {
        let root = estimator.start(self.puzzle.start().tiles());
        self.lower_bound = self.lower_bound.max(estimator.value(&root));
        let mut bound = self.lower_bound;
        let mut previous: Option<IterationWork> = None;
        let mut expansions_ahead = meter.counters.expanded;
        loop {
            if self.path_choice == PathChoice::Any
                && let Some(known) = self.upper_bound.refresh(self.lower_bound, expansions_ahead, meter)
            {
                if known.cost <= self.lower_bound {
                    return Ok(known.moves.clone());
                }
                bound = bound.min(known.cost - 1);
            }

            let work_so_far = meter.counters.expanded;
            let automaton = self.automata.for_work(work_so_far, self.puzzle.shape(), self.model, self.order);
            let tree = IterationTree::new(self.puzzle, self.model, self.order, estimator, &automaton);
            let iteration = Iteration::new(self.lower_bound, bound, self.path_choice, meter.deadline(), account);
            // Right after an upgrade there is no previous iteration, but the board is known to be hard.
            let likely_work = previous.map_or(work_so_far, |previous| previous.expanded);
            match iteration.run(&tree, root, likely_work, self.cores, self.threads, &mut meter.counters) {
                IterationEnd::Found(path) => return Ok(path),
                IterationEnd::Halted(halt) => return Err(halt),
                IterationEnd::Exhausted(least_pruned) => self.lower_bound = least_pruned,
            }

            let latest = IterationWork { bound, expanded: meter.counters.expanded - work_so_far };
            let rise = match previous {
                Some(previous) if !self.model.counts_moves() => rise_in_bound(previous, latest),
                _ => 0,
            };
            bound = self.lower_bound.max(bound + rise);
            expansions_ahead = likely_next_work(previous, latest);
            previous = Some(latest);
        }
    }
}

/// The expansions of the next iteration, if the work goes on growing as it did.
fn likely_next_work(earlier: Option<IterationWork>, later: IterationWork) -> u64 {
    // An early iteration may be far smaller than the trend, by luck.
    const MOST_GROWTH: f64 = 10.0;
    let growth = earlier.map_or(GROWTH, |earlier| later.expanded as f64 / earlier.expanded.max(1) as f64);
    (later.expanded as f64 * growth.min(MOST_GROWTH)) as u64
}

/// The rise that gives [`GROWTH`] if the work goes on growing as it did, but at most twice the last rise.
fn rise_in_bound(earlier: IterationWork, later: IterationWork) -> u32 {
    let last_rise = f64::from(later.bound.saturating_sub(earlier.bound));
    let last_growth = later.expanded as f64 / earlier.expanded.max(1) as f64;
    // At this growth, it takes exactly twice the last rise to multiply the work by `GROWTH`.
    let least_growth = GROWTH.sqrt();
    (last_rise * GROWTH.ln() / last_growth.max(least_growth).ln()).round() as u32
}
