//! Makes a path cheaper by searching again for stretches of it.
//!
//! A beam's path is best where it begins and wastes the most near its end. So stretches are searched both backwards and
//! forwards, and each end of a stretch gets to be the beginning.

use std::ops::Range;

use super::beam::Beam;
use super::best_path::BestPath;
use super::budget::BeamBudget;
use super::direction::SearchDirection;
use super::effort::LARGE_BOARD_WORK;
use super::runner::BeamRunner;
use super::task::Task;
use crate::puzzle::Move;
use crate::search::Limit;

/// A path of more moves than this is searched again in short stretches. Any other has large stretches that overlap.
pub const LONG_PATH: usize = 450;

/// The moves in each stretch of a long path.
const SHORT_STRETCH_MOVES: Range<u32> = 150..400;
/// This many stretches of a long path are searched side by side.
const SHORT_STRETCHES_AT_ONCE: usize = 8;
/// A pass over a long path gets the round's work divided by this.
const LONG_PASS_DIVISOR: u64 = 4;
/// However long the path is, a stretch gets this much work for each of its moves.
const LEAST_WORK_PER_MOVE: u64 = 100;

/// A large stretch covers this percentage of the path, and more while much of the round's work is left.
const LARGE_STRETCH_PERCENT: Range<u32> = 45..70;
const PERCENT_FOR_WORK_LEFT: u64 = 60;
/// A large stretch gets the round's work divided by this.
const LARGE_STRETCH_DIVISOR: u64 = 20;

/// No pass begins unless more than the round's work divided by this is left.
const LEFTOVER_DIVISOR: u64 = 32;
/// A round has at most this many passes, and one more for each `LARGE_BOARD_WORK` of its work.
const MOST_PASSES: u64 = 8;

/// The most depths that the search for a stretch goes on without progress.
const MOST_PATIENCE: usize = 60;

/// Makes passes over the best path until the round's work is spent, or the path is known to be a cheapest one.
pub fn improve_path(task: &Task, best: &mut BestPath, budget: &mut BeamBudget) -> Result<(), Limit> {
    // The seed is fixed by the work, so that the same effort always gives the same path.
    let mut random = fastrand::Rng::with_seed(budget.total().div_ceil(LARGE_BOARD_WORK));
    let passes = MOST_PASSES + budget.total() / LARGE_BOARD_WORK;
    let directions = SearchDirection::BOTH.into_iter().cycle();
    for (_, direction) in (0..passes).zip(directions) {
        if best.is_proven_cheapest() || budget.left() <= budget.total() / LEFTOVER_DIVISOR {
            break;
        }
        let Some(moves) = best.latest() else { break };
        let mut path = moves.to_vec();
        if path.len() > LONG_PATH {
            let span = random.u32(SHORT_STRETCH_MOVES) as usize;
            let result = improve_each_stretch(task, &mut path, span, direction, budget);
            // What the pass has gained is kept even if a limit has ended it.
            best.offer(path);
            result?;
        } else {
            let extra_percent = PERCENT_FOR_WORK_LEFT * budget.left() / budget.total();
            let percent = random.u32(LARGE_STRETCH_PERCENT) as usize + extra_percent as usize;
            let span = path.len() * percent.min(100) / 100;
            improve_both_ends(task, &path, span, best, budget)?;
        }
    }
    Ok(())
}

/// Searches again for the first `span` moves forwards, and for the last `span` moves backwards.
///
/// The two stretches overlap, so each gives a path of its own.
fn improve_both_ends(
    task: &Task,
    path: &[Move],
    span: usize,
    best: &mut BestPath,
    budget: &mut BeamBudget,
) -> Result<(), Limit> {
    let last_moves = path.len() - span..path.len();
    let mut before_last_moves = task.clone();
    before_last_moves.play(&path[..last_moves.start]);
    let stretches = [
        Stretch::new(task, path, 0..span, SearchDirection::Forwards),
        Stretch::new(&before_last_moves, path, last_moves, SearchDirection::Backwards),
    ];
    let work = (budget.total() / LARGE_STRETCH_DIVISOR).min(budget.left() / 2);
    let keep = |replacement: Option<Replacement>| {
        if let Some(Replacement { place, moves }) = replacement {
            let mut changed = path.to_vec();
            changed.splice(place, moves);
            best.offer(changed);
        }
    };
    budget.side_by_side(&stretches, |stretch, runner| stretch.search_again(work, runner), keep)
}

/// Searches again for each stretch of `span` moves. It begins with the last, where a path wastes the most.
fn improve_each_stretch(
    task: &Task,
    path: &mut Vec<Move>,
    span: usize,
    direction: SearchDirection,
    budget: &mut BeamBudget,
) -> Result<(), Limit> {
    // An even number of equal stretches keeps two cores equally busy.
    let count = path.len().div_ceil(span).next_multiple_of(2);
    let pass_work = budget.total() / LONG_PASS_DIVISOR;
    let work = (pass_work / count as u64).max(LEAST_WORK_PER_MOVE * span as u64);

    let mut before = task.clone();
    let mut stretches = Vec::with_capacity(count);
    for number in 0..count {
        let place = number * path.len() / count..(number + 1) * path.len() / count;
        stretches.push(Stretch::new(&before, path, place.clone(), direction));
        before.play(&path[place]);
    }
    // In this order, replacing one stretch does not move those that are still to come.
    stretches.reverse();

    for group in stretches.chunks(SHORT_STRETCHES_AT_ONCE) {
        if budget.left() == 0 {
            break;
        }
        let keep = |replacement: Option<Replacement>| {
            if let Some(Replacement { place, moves }) = replacement {
                path.splice(place, moves);
            }
        };
        budget.side_by_side(group, |stretch, runner| stretch.search_again(work, runner), keep)?;
    }
    Ok(())
}

/// Some moves of a path, as a task of their own. Only the cells near those moves are a part of it.
struct Stretch {
    place: Range<usize>,
    cost: u32,
    task: Task,
    direction: SearchDirection,
}

/// Other moves that do the same as those at `place` in a path, and cost no more.
struct Replacement {
    place: Range<usize>,
    moves: Vec<Move>,
}

impl Stretch {
    /// `before` is the board at the beginning of `place`.
    fn new(before: &Task, path: &[Move], place: Range<usize>, direction: SearchDirection) -> Self {
        let moves = &path[place.clone()];
        let mut after = before.clone();
        let cost = after.play(moves);
        let task = before.towards(&after.tiles, &before.area_around(moves));
        Self { place, cost, task, direction }
    }

    fn search_again(&self, work: u64, runner: &mut BeamRunner) -> Result<Option<Replacement>, Limit> {
        let mut task = self.direction.task(&self.task);
        let length = self.place.len();
        let width = runner.width_for(work, &task, length);
        let beam = Beam { width, patience: length.min(MOST_PATIENCE), ceiling: self.cost + 1 };
        let found = runner.run(beam, &task)?;
        task.play(&found);
        if !task.is_solved() {
            return Ok(None);
        }
        Ok(Some(Replacement { place: self.place.clone(), moves: self.direction.path_from_start(found) }))
    }
}
