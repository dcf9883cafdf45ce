//! Turns an effort into rounds of work. Work is counted in boards expanded.

use crate::puzzle::Puzzle;

/// Up to this many cells, a little work nearly always finds a shortest path.
const SMALL_BOARD_CELLS: usize = 16;
const SMALL_BOARD_WORK: u64 = 200_000;
pub const LARGE_BOARD_WORK: u64 = 5_000_000;

/// Each round multiplies the work done so far by this, until the effort is spent.
const ROUND_GROWTH: u64 = 32;

/// The work of effort 1.
pub fn usual_work(puzzle: &Puzzle) -> u64 {
    if puzzle.shape().cells() <= SMALL_BOARD_CELLS { SMALL_BOARD_WORK } else { LARGE_BOARD_WORK }
}

/// The work of each round. For example, effort 100 has rounds of 1, 31 and 68 times the usual work.
///
/// The first round is all of effort 1, so more effort never gives a worse path, and a good path is ready early in case
/// the time runs out.
pub fn rounds(puzzle: &Puzzle, effort: u32) -> Vec<u64> {
    let effort = u64::from(effort);
    let mut rounds = Vec::new();
    let mut spent = 0;
    while spent < effort {
        let spent_after = (spent * ROUND_GROWTH).clamp(1, effort);
        rounds.push((spent_after - spent) * usual_work(puzzle));
        spent = spent_after;
    }
    rounds
}
