//! Lends the cores that a batch leaves idle to a search that can use them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Counts the threads that are searching.
#[derive(Default)]
pub struct Cores {
    busy: AtomicUsize,
}

/// One thread's place in that count.
pub struct BusyCore<'a>(&'a Cores);

impl Cores {
    /// For a thread that is going to search whatever the count is.
    pub fn take(&self) -> BusyCore<'_> {
        self.busy.fetch_add(1, Relaxed);
        BusyCore(self)
    }

    pub fn take_if_fewer_than(&self, threads: usize) -> Option<BusyCore<'_>> {
        self.busy
            .fetch_update(Relaxed, Relaxed, |busy| (busy < threads).then_some(busy + 1))
            .ok()
            .map(|_| BusyCore(self))
    }

    pub fn exceed(&self, threads: usize) -> bool {
        self.busy.load(Relaxed) > threads
    }
}

impl Drop for BusyCore<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}
