//! A short path on a board of any size.
//!
//! A [`beam`] search over the whole board usually finds one. Where it stalls, [`peel`] finishes rows and columns, which
//! always succeeds, and the beam goes on with the rest. A beam's path is best where it begins, so stretches of the path
//! are then searched again, forwards and backwards in turn, until the work is spent.

mod beam;
mod carry;
mod peel;
mod score;
mod task;

use std::ops::Range;

use crate::heuristic::blocks::{BlockTables, least_detours};
use crate::puzzle::{CostModel, Move, Puzzle};
use crate::search::Limit;
use crate::search::meter::Meter;
use beam::Beam;
use peel::SMALL_SIDE;
use task::Task;

/// The work of effort 1, in boards expanded: up to 4×4, where that is nearly always enough, and above.
const SMALL_WORK: u64 = 100_000;
const WORK: u64 = 4_000_000;
/// Wider than this, more passes gain as much, and take no more memory.
const WIDEST: usize = 200_000;
/// A path of up to this many moves is searched again as a whole or in large parts; a longer one in short stretches.
const LONGEST_WHOLE: usize = 450;

/// The boards to expand in each round of an effort. The first round is all of effort 1, so more effort never gives a
/// worse path, and a time limit finds a good one ready.
pub fn rounds(puzzle: &Puzzle, effort: u32) -> impl Iterator<Item = u64> + use<> {
    let unit = if puzzle.shape().cells() <= 16 { SMALL_WORK } else { WORK };
    let ends =
        std::iter::successors(Some(1_u64), |end| end.checked_mul(32)).map(move |end| end.min(effort.into()) * unit);
    ends.scan(0, |done, end| Some(end - std::mem::replace(done, end)).filter(|&work| work > 0))
}

/// A cost that no path can beat, from the blocks' tables.
pub fn lower_bound(puzzle: &Puzzle, model: CostModel, tables: &BlockTables) -> u32 {
    let task = Task::new(puzzle, model.weights_alone());
    task.distance(|tile| task.weights[tile])
        + least_detours(&tables.blocks(task.shape, task.blank_home), &task.cells(), &task.weights)
}

struct Quick<'a, 'm> {
    tables: &'a BlockTables,
    meter: &'a mut Meter<'m>,
    task: Task,
    /// The work that is left in this round, and the cost at which to stop.
    work: u64,
    floor: u32,
    best: Option<(u32, Vec<Move>)>,
}

/// The best path found, and the limit that ended the search early, if one did. No path costs less than `floor`.
pub fn search(
    puzzle: &Puzzle,
    model: CostModel,
    rounds: impl IntoIterator<Item = u64>,
    floor: u32,
    tables: &BlockTables,
    meter: &mut Meter,
) -> (Option<Vec<Move>>, Option<Limit>) {
    // Under a charge for displaced tiles, the costs here are only estimates.
    let floor = if model.charges_for_displaced() { 0 } else { floor };
    let mut quick = Quick { tables, meter, task: Task::new(puzzle, model), work: 0, floor, best: None };
    let limit = rounds.into_iter().map(|work| quick.round(work)).find_map(Result::err);
    (quick.best.map(|(_, path)| path), limit)
}

impl Quick<'_, '_> {
    fn round(&mut self, work: u64) -> Result<(), Limit> {
        self.work = work;
        let length = self.task.distance(|_| 1) as usize * 3 / 2 + 10;
        if self.best.is_none() && length <= LONGEST_WHOLE {
            // A narrow beam answers an easy board at once, and any board before a short time limit.
            self.construct(self.width(work.min(WORK) / 32, &self.task, length))?;
        }
        self.construct(self.width(work / 3, &self.task, length))?;
        let mut random = fastrand::Rng::with_seed(work.div_ceil(WORK));
        for pass in 0..u32::MAX {
            let Some(length) = self.best.as_ref().filter(|(cost, _)| *cost > self.floor).map(|(_, path)| path.len())
            else {
                break;
            };
            if self.work < work / 16 + 1 || pass as u64 > 16 + work / WORK {
                break;
            }
            let is_backwards = pass % 2 == 0;
            if length > LONGEST_WHOLE {
                self.sweep(random.u32(150..400) as usize, work / 4, is_backwards)?;
            } else {
                let span = length * random.u32(50..=100) as usize / 100;
                let stretch = if is_backwards { length - span..length } else { 0..span };
                self.improve(stretch, (work / 8).min(self.work), is_backwards)?;
            }
        }
        Ok(())
    }

    /// Copying a large board takes longer than scoring it.
    fn work_per_board(task: &Task) -> u64 {
        1 + task.shape.cells() as u64 / 400
    }

    /// The width at which a search of so many depths does this much work, within the memory limit.
    fn width(&self, work: u64, task: &Task, depth: usize) -> usize {
        let fits = self.meter.memory_limit() / 2 / Beam::bytes_per_board(task.shape.cells(), 2 * depth) as u64;
        (work / Self::work_per_board(task) / depth.max(1) as u64).min(fits).clamp(1, WIDEST as u64) as usize
    }

    fn beam(&mut self, beam: Beam, task: &Task) -> Result<Vec<Move>, Limit> {
        let (tables, before) = (self.tables, self.meter.counters.expanded);
        let blocks = self.meter.off_the_clock(|| tables.blocks(task.shape, task.blank_home));
        let path = beam.search(task, &blocks, self.meter)?;
        let setting_up = (task.shape.cells() * (task.shape.cells() / 16 + 32)) as u64;
        self.work =
            self.work.saturating_sub((self.meter.counters.expanded - before) * Self::work_per_board(task) + setting_up);
        Ok(path)
    }

    fn offer(&mut self, path: Vec<Move>) {
        // One stage may begin by undoing the end of another.
        let mut kept = Vec::<Move>::with_capacity(path.len());
        for step in path {
            if kept.pop_if(|last| *last == step.opposite()).is_none() {
                kept.push(step);
            }
        }
        let cost = self.task.clone().play(&kept);
        if self.best.as_ref().is_none_or(|(best, _)| cost < *best) {
            self.best = Some((cost, kept));
        }
    }

    /// Finds a path from nothing.
    fn construct(&mut self, mut width: usize) -> Result<(), Limit> {
        let (mut rest, mut path) = (self.task.clone(), Vec::new());
        while self.best.as_ref().is_none_or(|(cost, _)| *cost > self.floor) {
            let (short, long) = (rest.shape.rows().min(rest.shape.cols()), rest.shape.rows().max(rest.shape.cols()));
            let patience = 8 * (short + long) + if long <= SMALL_SIDE { 100 } else { 0 };
            let moves = self.beam(Beam { width, patience, ceiling: u32::MAX }, &rest)?;
            rest.play(&moves);
            path.extend(moves);
            if rest.distance(|_| 1) == 0 {
                self.offer(path);
                break;
            } else if long <= SMALL_SIDE {
                // A beam that is wide enough is a breadth-first search, so this ends.
                width = (4 * width).max(256);
            } else {
                let side = long - 1 - long / 20;
                let (moves, area) = peel::down_to(side, &rest, self.meter)?;
                rest.play(&moves);
                path.extend(moves);
                rest = rest.towards(&(0..rest.tiles.len() as u16).collect::<Vec<_>>(), &area);
            }
        }
        Ok(())
    }

    /// Searches again for the moves of one stretch, which begins at `from`. Returns them if they are cheaper.
    fn shortcut(
        &mut self,
        from: &Task,
        moves: &[Move],
        work: u64,
        is_backwards: bool,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let (mut to, area) = (from.clone(), from.around(moves));
        let ceiling = to.play(moves);
        let mut task = if is_backwards { to.towards(&from.tiles, &area) } else { from.towards(&to.tiles, &area) };
        let beam = Beam { width: self.width(work, &task, moves.len()), patience: moves.len().min(60), ceiling };
        let found = self.beam(beam, &task)?;
        let is_cheaper = task.play(&found) < ceiling && task.distance(|_| 1) == 0;
        Ok(is_cheaper
            .then(|| if is_backwards { found.iter().rev().map(|step| step.opposite()).collect() } else { found }))
    }

    fn improve(&mut self, stretch: Range<usize>, work: u64, is_backwards: bool) -> Result<(), Limit> {
        let (mut path, mut from) = (self.best.clone().unwrap_or_default().1, self.task.clone());
        from.play(&path[..stretch.start]);
        if let Some(moves) = self.shortcut(&from, &path[stretch.clone()], work, is_backwards)? {
            path.splice(stretch, moves);
            self.offer(path);
        }
        Ok(())
    }

    /// Improves each stretch of `span` moves, from the last, where a path wastes the most.
    fn sweep(&mut self, span: usize, work: u64, is_backwards: bool) -> Result<(), Limit> {
        let (mut path, mut from, mut result) = (self.best.clone().unwrap_or_default().1, self.task.clone(), Ok(()));
        let share = work * span as u64 / path.len() as u64;
        from.play(&path);
        let mut end = path.len();
        while end > 0 && self.work > 0 && result.is_ok() {
            let stretch = end.saturating_sub(span)..end;
            from.play(&path[stretch.clone()].iter().rev().map(|step| step.opposite()).collect::<Vec<_>>());
            end = stretch.start;
            let found = self.shortcut(&from, &path[stretch.clone()], share.max(100 * span as u64), is_backwards);
            result = found.map(|moves| moves.into_iter().for_each(|moves| drop(path.splice(stretch.clone(), moves))));
        }
        self.offer(path);
        result
    }
}
