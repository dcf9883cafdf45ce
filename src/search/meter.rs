//! Counts a search's work and holds it to its limits.

use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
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
/// Each search may freely use an equal share of half the limit. To grow past its share it must hold this lock, so only
/// one search at a time is large. That leaves half a limit for memory that the allocator has not yet given back.
#[derive(Default)]
pub struct MemoryLock {
    is_held: Mutex<bool>,
    released: Condvar,
}

/// The memory lock is held until this is dropped. Unlike a mutex's guard, it can be shared by a search's threads.
struct HeldLock<'a>(&'a MemoryLock);

impl MemoryLock {
    fn wait_and_hold(&self) -> HeldLock<'_> {
        let waited = self.released.wait_while(lock(&self.is_held), |is_held| *is_held);
        let mut is_held = waited.unwrap_or_else(PoisonError::into_inner);
        *is_held = true;
        HeldLock(self)
    }
}

impl Drop for HeldLock<'_> {
    fn drop(&mut self) {
        *lock(&self.0.is_held) = false;
        self.0.released.notify_one();
    }
}

/// The clock and the memory are checked once in this many expansions.
pub(super) const CHECK_EVERY: u64 = 256;

/// The counters and the clock of one search.
pub struct Meter<'a> {
    pub counters: Counters,
    /// The best path so far, which is reported if a limit ends the search.
    pub best_known: Option<Vec<Move>>,
    limits: Limits,
    began: Instant,
    /// The bytes that the search may use without holding the memory lock.
    share: u64,
    memory_lock: &'a MemoryLock,
    /// All the parts of a search hold the lock together.
    held_lock: Arc<OnceLock<HeldLock<'a>>>,
}

impl<'a> Meter<'a> {
    pub fn start(limits: Limits, threads: usize, memory_lock: &'a MemoryLock) -> Self {
        let share = limits.memory / (2 * threads as u64);
        Self {
            counters: Counters::default(),
            best_known: None,
            limits,
            began: Instant::now(),
            share,
            memory_lock,
            held_lock: Arc::default(),
        }
    }

    /// A meter for one of `parts` that may run at once. They have the same deadline, and divide the memory limit.
    pub fn part(&self, parts: usize) -> Self {
        Self {
            counters: Counters::default(),
            best_known: None,
            limits: Limits { memory: self.limits.memory / parts as u64, ..self.limits },
            held_lock: self.held_lock.clone(),
            ..*self
        }
    }

    /// Counts the work of a finished part, and leaves out the time that the part spent off the clock.
    pub fn absorb(&mut self, part: &Self) {
        self.counters.absorb(&part.counters);
        self.began = self.began.max(part.began);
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
        if bytes > self.share && self.held_lock.get().is_none() {
            let memory_lock = self.memory_lock;
            let held_lock = self.held_lock.clone();
            self.off_the_clock(|| held_lock.get_or_init(|| memory_lock.wait_and_hold()));
        }
        if self.began.elapsed() > self.limits.time { Err(Limit::Time) } else { Ok(()) }
    }

    /// Lets another search grow large, when this one has given its memory back.
    pub fn release_memory(&mut self) {
        self.held_lock = Arc::default();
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
