//! The solver's settings, and the tables that it keeps between puzzles.
//!
//! [`run`] takes one search from the puzzle to its report. It tries a [`shortcut`], lets [`dispatch`] choose the loop
//! and the space, and has [`replay`] check the path. [`observe`] runs a search step by step.

mod dispatch;
mod observe;
mod replay;
mod run;
mod shortcut;

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

pub use run::Shortcuts;

use super::algorithms::idastar::Automata;
use super::algorithms::quick;
use super::cores::Cores;
use super::estimators::Estimators;
use super::meter::{MemoryLock, Meter};
use super::shared::SmallBoards;
use super::{Algorithm, Limits};
use crate::heuristic::blocks::BlockTables;
use crate::heuristic::patterns::{TableCache, TableSource};
use crate::puzzle::MoveOrder;

/// Solves puzzles. Keep one for a whole batch, on any number of threads: it remembers the tables
/// that earlier puzzles paid for.
pub struct Solver {
    order: MoveOrder,
    limits: Limits,
    threads: usize,
    memory_lock: MemoryLock,
    cores: Cores,
    small_boards: SmallBoards,
    estimators: Estimators,
    automata: Automata,
    blocks: BlockTables,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { order, limits, threads, .. } = self;
        f.debug_struct("Solver")
            .field("order", order)
            .field("limits", limits)
            .field("threads", threads)
            .finish_non_exhaustive()
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with the order `LURD`, every core, and 60 seconds and 2 GiB for each search.
    pub fn new() -> Self {
        Self {
            order: MoveOrder::default(),
            limits: Limits::default(),
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            memory_lock: MemoryLock::default(),
            cores: Cores::default(),
            small_boards: SmallBoards::default(),
            estimators: Estimators::default(),
            automata: Automata::default(),
            blocks: BlockTables::default(),
        }
    }

    /// Sets the order in which moves are tried, which picks one of several equally cheap paths.
    pub fn with_order(self, order: MoveOrder) -> Self {
        Self { order, ..self }
    }

    /// Sets the time that one search may take, not counting the building of pattern tables.
    pub fn with_time_limit(self, time: Duration) -> Self {
        Self { limits: Limits { time, ..self.limits }, ..self }
    }

    /// Sets the memory that one search may take, in bytes, not counting pattern tables.
    pub fn with_memory_limit(self, memory: u64) -> Self {
        Self { limits: Limits { memory, ..self.limits }, ..self }
    }

    /// Sets how many threads work at once, counting those that call the solver.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Caps the pattern tables, in memory and in the cache, at this many bytes. The default is 4 GiB.
    pub fn with_table_limit(mut self, bytes: u64) -> Self {
        self.estimators.source.cap = bytes;
        self
    }

    /// Keeps pattern tables in `folder`, for later runs. Without this they stay in memory.
    pub fn with_table_cache(self, folder: impl Into<PathBuf>) -> Self {
        let store = TableCache::new(folder.into());
        let cap = self.estimators.source.cap;
        self.with_table_source(TableSource::new(Some(store), cap, Box::new(|_event| {})))
    }

    pub(crate) fn with_table_source(mut self, source: TableSource) -> Self {
        self.estimators.source = source;
        self
    }

    /// The algorithm's own move order, or else the solver's.
    pub(crate) fn order_of(&self, algorithm: Algorithm) -> MoveOrder {
        algorithm.order.unwrap_or(self.order)
    }

    fn beam_resources(&self) -> quick::Resources<'_> {
        quick::Resources { tables: &self.blocks, cores: &self.cores, threads: self.threads }
    }

    fn start_meter(&self, limits: Limits) -> Meter<'_> {
        Meter::start(limits, self.threads, &self.memory_lock)
    }
}
