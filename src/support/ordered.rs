//! A parallel map that delivers in input order and holds few results at a time.
//!
//! The workers are plain threads because they block: on a shared table, on memory, on the output.
//! In a work-stealing pool that would deadlock, or run one search on another's clock.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How far each worker may run ahead of the oldest unfinished item.
const LEAD_PER_WORKER: usize = 64;

struct Queue<T> {
    /// Results of the items `delivered..delivered + slots.len()`, all of them claimed.
    slots: VecDeque<Option<T>>,
    delivered: usize,
    /// A worker is delivering; the others leave their results to it.
    delivering: bool,
    waiting: usize,
    stopped: bool,
}

struct Shared<T> {
    queue: Mutex<Queue<T>>,
    room: Condvar,
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, Queue<T>> {
        super::lock(&self.queue)
    }
}

/// Releases the other workers if this one panics, so that the run ends instead of hanging.
struct Worker<'a, T>(&'a Shared<T>);

impl<T> Drop for Worker<'_, T> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().stopped = true;
            self.0.room.notify_all();
        }
    }
}

/// Runs `work` for `0..count` on up to `jobs` threads and calls `deliver` in that order.
pub fn for_each<T: Send>(
    count: usize,
    jobs: usize,
    work: impl Fn(usize) -> T + Sync,
    deliver: impl FnMut(usize, T) -> ControlFlow<()> + Send,
) {
    let jobs = jobs.clamp(1, count.max(1));
    let queue = Queue { slots: VecDeque::new(), delivered: 0, delivering: false, waiting: 0, stopped: false };
    let shared = Shared { queue: Mutex::new(queue), room: Condvar::new() };
    let deliver = Mutex::new(deliver);
    let run = || {
        let _worker = Worker(&shared);
        let mut queue = shared.lock();
        loop {
            let index = queue.delivered + queue.slots.len();
            if queue.stopped || index == count {
                return;
            }
            if queue.slots.len() >= jobs * LEAD_PER_WORKER {
                queue.waiting += 1;
                queue = shared.room.wait(queue).unwrap_or_else(PoisonError::into_inner);
                queue.waiting -= 1;
                continue;
            }
            queue.slots.push_back(None);
            drop(queue);
            let result = work(index);
            queue = shared.lock();
            let slot = index - queue.delivered;
            queue.slots[slot] = Some(result);
            while !queue.delivering && !queue.stopped {
                let Some(result) = queue.slots.front_mut().and_then(Option::take) else { break };
                let index = queue.delivered;
                queue.delivering = true;
                drop(queue);
                let flow = super::lock(&deliver)(index, result);
                queue = shared.lock();
                queue.slots.pop_front();
                queue.delivered += 1;
                queue.delivering = false;
                queue.stopped |= flow.is_break();
                if queue.waiting > 0 {
                    shared.room.notify_all();
                }
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..jobs {
            // If the system refuses a thread, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, run);
        }
        run();
    });
}

/// Runs `work` on every item, on up to `jobs` threads, and returns the results in order.
pub fn map<I: Sync, T: Send>(items: &[I], jobs: usize, work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let mut results = Vec::with_capacity(items.len());
    let keep = |_, result| {
        results.push(result);
        ControlFlow::Continue(())
    };
    for_each(items.len(), jobs, |index| work(&items[index]), keep);
    results
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering};

    #[test]
    fn results_arrive_in_order() {
        let items: Vec<usize> = (0..5000).collect();
        let doubled: Vec<usize> = items.iter().map(|n| n * 2).collect();
        assert_eq!(map(&items, 4, |n| n * 2), doubled);
    }

    #[test]
    fn workers_stay_near_the_output_and_stop_with_it() {
        let started = AtomicUsize::new(0);
        for_each(100_000, 3, |_| started.fetch_add(1, Ordering::Relaxed), |_, _| ControlFlow::Break(()));
        assert!(started.into_inner() <= 3 * LEAD_PER_WORKER);
    }
}
