//! Counts a search's work and holds it to its limits.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::{Counters, Limit};
use crate::puzzle::Move;
use crate::support::lock;
use crate::support::size::GIB;

/// What one search may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
}

impl Limits {
    pub const NONE: Self = Self { time: Duration::MAX, memory: u64::MAX };
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(60), memory: 2 * GIB }
    }
}

/// Keeps any number of searches within twice the memory limit of one.
///
/// Each may use an equal share of half the limit freely. To grow past that it must hold the gate,
/// which one search does at a time. The other half is for what the allocator keeps.
#[derive(Default)]
pub struct MemoryGate(Mutex<()>);

/// Expansions between looks at the clock and the memory.
const CHECK_EVERY: u64 = 256;

/// The counters and the clock of one search.
pub struct Meter<'a> {
    pub counters: Counters,
    /// A path that the search knows, should a limit end it.
    pub best_known: Option<Vec<Move>>,
    limits: Limits,
    began: Instant,
    share: u64,
    gate: &'a MemoryGate,
    admission: Option<MutexGuard<'a, ()>>,
}

impl<'a> Meter<'a> {
    pub fn start(limits: Limits, threads: usize, gate: &'a MemoryGate) -> Self {
        let share = limits.memory / (2 * threads as u64);
        Self {
            counters: Counters::default(),
            best_known: None,
            limits,
            began: Instant::now(),
            share,
            gate,
            admission: None,
        }
    }

    /// Counts one expansion, and now and then checks the time and `bytes`, the memory in use.
    #[inline]
    pub fn expand(&mut self, successors: usize, frontier: usize, bytes: impl FnOnce() -> usize) -> Result<(), Limit> {
        self.counters.count_expansion(successors, frontier);
        if self.counters.expanded.is_multiple_of(CHECK_EVERY) { self.check(bytes() as u64) } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self, bytes: u64) -> Result<(), Limit> {
        if bytes > self.limits.memory {
            return Err(Limit::Memory);
        }
        if bytes > self.share && self.admission.is_none() {
            let gate = &self.gate.0;
            self.admission = Some(self.off_the_clock(|| lock(gate)));
        }
        if self.began.elapsed() > self.limits.time { Err(Limit::Time) } else { Ok(()) }
    }

    /// Does work that the time limit does not cover.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let paused = Instant::now();
        let result = work();
        self.began += paused.elapsed();
        result
    }

    pub fn memory_limit(&self) -> u64 {
        self.limits.memory
    }

    /// When the time is up; `None` if that is too far off to represent.
    pub fn deadline(&self) -> Option<Instant> {
        self.began.checked_add(self.limits.time)
    }

    pub fn finish(self) -> Counters {
        Counters { elapsed: self.began.elapsed(), ..self.counters }
    }
}
