//! Runs beams on one thread, and counts their work.

use super::beam::Beam;
use super::task::Task;
use crate::heuristic::blocks::BlockTables;
use crate::puzzle::Move;
use crate::search::Limit;
use crate::search::meter::Meter;

/// Beyond this width, more passes gain nearly as much as a wider beam, and take no more memory.
const WIDEST: u64 = 200_000;
/// Copying this many cells takes about as long as the rest of a board's expansion.
const CELLS_PER_UNIT_OF_WORK: u64 = 400;

pub struct BeamRunner<'a, 'm> {
    tables: &'a BlockTables,
    pub meter: Meter<'m>,
    work_done: u64,
}

impl<'a, 'm> BeamRunner<'a, 'm> {
    pub fn new(tables: &'a BlockTables, meter: Meter<'m>) -> Self {
        Self { tables, meter, work_done: 0 }
    }

    pub fn work_done(&self) -> u64 {
        self.work_done
    }

    /// The width at which a beam does `work` on its way to `depth`, or less if the memory limit requires it.
    pub fn width_for(&self, work: u64, task: &Task, depth: usize) -> usize {
        let by_work = work / work_per_board(task) / depth.max(1) as u64;
        // The depth is only a guess, so this allows for twice as much, within three quarters of the limit.
        let bytes_per_board = Beam::bytes_per_board(task.shape.cells(), 2 * depth) as u64;
        let by_memory = self.meter.memory_limit() / 4 * 3 / bytes_per_board;
        by_work.min(by_memory).clamp(1, WIDEST) as usize
    }

    pub fn run(&mut self, beam: Beam, task: &Task) -> Result<Vec<Move>, Limit> {
        let blocks = self.meter.off_the_clock(|| self.tables.blocks(task.shape, task.blank_home, 1));
        let expanded_before = self.meter.counters.expanded;
        let path = beam.search(task, &blocks, &mut self.meter)?;
        let expanded = self.meter.counters.expanded - expanded_before;
        self.work_done += expanded * work_per_board(task) + work_to_set_up(task);
        Ok(path)
    }
}

fn work_per_board(task: &Task) -> u64 {
    1 + task.shape.cells() as u64 / CELLS_PER_UNIT_OF_WORK
}

/// A rough figure for preparing a beam. Each tile has a price for every cell, and each block a map of every cell.
fn work_to_set_up(task: &Task) -> u64 {
    let cells = task.shape.cells() as u64;
    cells * (cells / 16 + 32)
}
