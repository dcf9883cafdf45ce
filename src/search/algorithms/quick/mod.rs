//! A short path on a board of any size.
//!
//! The search runs in rounds, each with a fixed amount of work ([`effort`]). A round has two stages:
//!
//! 1. [`construct`] finds a path by [`beam`] search over the whole board, once from each end. Where the beam stalls,
//!    [`peel`] finishes some rows and columns, which always succeeds, and the beam goes on with the rest.
//! 2. [`improve`] searches again for stretches of the best path so far, until the round's work is spent.
//!
//! Work is counted in boards and not in seconds, and [`budget`] shares it among threads in a fixed way. So the path is
//! the same on every machine.

mod beam;
mod best_path;
mod budget;
mod carry;
mod construct;
mod direction;
mod effort;
mod improve;
mod level;
mod peel;
mod prices;
mod runner;
mod score;
mod selection;
mod task;

pub use budget::Resources;
pub use effort::{rounds, usual_work};

use crate::heuristic::blocks::least_detours;
use crate::puzzle::{CostModel, Move, Puzzle};
use crate::search::Limit;
use crate::search::meter::Meter;
use best_path::BestPath;
use budget::BeamBudget;
use direction::SearchDirection;
use runner::BeamRunner;
use task::Task;

/// Each of the first two, narrow beams gets a round's work divided by this.
const NARROW_WORK_DIVISOR: u64 = 100;
/// Each of the two main beams gets this percentage of a round's work. What they leave goes to improving the path.
const MAIN_WORK_PERCENT: u64 = 30;

/// A board's blocks have only a few different tables, so more threads than this would only wait for each other.
const MOST_TABLE_BUILDERS: usize = 4;

pub struct QuickResult {
    /// The best path found. There is none only if a limit came first.
    pub path: Option<Vec<Move>>,
    /// The limit that ended the search early, if one did.
    pub cut_short_by: Option<Limit>,
}

/// A cost that no path can beat, from the blocks' tables. It counts only the tiles' weights.
pub fn lower_bound(puzzle: &Puzzle, model: CostModel, resources: Resources) -> u32 {
    let task = Task::new(puzzle, model.weights_alone());
    let blocks_on = |threads| resources.tables.blocks(task.shape, task.blank_home, threads);
    let blocks = resources.with_idle_cores(MOST_TABLE_BUILDERS, blocks_on);
    task.weighted_distance() + least_detours(&blocks, &task.cells(), &task.weights)
}

/// Runs a round for each amount of work in `rounds`. A path that costs `lower_bound` ends the search.
pub fn search(
    puzzle: &Puzzle,
    model: CostModel,
    rounds: &[u64],
    lower_bound: u32,
    resources: Resources,
    meter: &mut Meter,
) -> QuickResult {
    // Under a charge for displaced tiles, a task's costs are only estimates, so they cannot be compared with a bound.
    let lower_bound = if model.charges_for_displaced() { 0 } else { lower_bound };
    let task = Task::new(puzzle, model);
    let mut best = BestPath::new(&task, lower_bound);
    let mut cut_short_by = None;
    for &work in rounds {
        let mut budget = BeamBudget::new(work, resources, meter);
        if let Err(limit) = round(&task, &mut best, &mut budget) {
            cut_short_by = Some(limit);
            break;
        }
    }
    QuickResult { path: best.into_answer(), cut_short_by }
}

fn round(task: &Task, best: &mut BestPath, budget: &mut BeamBudget) -> Result<(), Limit> {
    if best.latest().is_none() && task.likely_path_length() <= improve::LONG_PATH {
        // Narrow beams answer an easy board at once, and any board before a short time limit.
        let work = budget.total().min(effort::LARGE_BOARD_WORK) / NARROW_WORK_DIVISOR;
        search_from_both_ends(task, work, best, budget)?;
    }
    if !best.is_proven_cheapest() {
        let work = budget.total() / 100 * MAIN_WORK_PERCENT;
        search_from_both_ends(task, work, best, budget)?;
    }
    improve::improve_path(task, best, budget)
}

/// The two ends give very different paths, so the better of them beats one beam of twice the width.
fn search_from_both_ends(task: &Task, work: u64, best: &mut BestPath, budget: &mut BeamBudget) -> Result<(), Limit> {
    let search = |direction: &SearchDirection, runner: &mut BeamRunner| {
        let found = construct::find_path(&direction.task(task), work, runner)?;
        Ok(direction.path_from_start(found))
    };
    budget.side_by_side(&SearchDirection::BOTH, search, |path| best.offer(path))
}
