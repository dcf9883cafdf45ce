//! A parallel map that delivers in input order and holds few results at a time.
//!
//! The workers are plain threads because they block: on a shared table, on memory, on the output.
//! In a work-stealing pool that would deadlock, or run one search on another's clock.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::lock;

/// How far each worker may run ahead of the oldest unfinished item.
const LEAD_PER_WORKER: usize = 64;

struct ResultQueue<T> {
    /// One slot for each item from `delivered` on that a worker has claimed. It is empty until the result is ready.
    slots: VecDeque<Option<T>>,
    /// How many results have been delivered.
    delivered: usize,
    /// Whether a worker is delivering. The others then leave their results to it.
    is_delivering: bool,
    /// How many workers are waiting for room.
    waiting: usize,
    is_stopped: bool,
}

/// The queue's lock. It is passed from step to step, so that a worker locks only once between two pieces of work.
type LockedQueue<'a, T> = MutexGuard<'a, ResultQueue<T>>;

/// What the workers of one run share.
struct OrderedRun<T> {
    count: usize,
    most_slots: usize,
    queue: Mutex<ResultQueue<T>>,
    /// It is signalled when slots have become free, or the run stops.
    room: Condvar,
}

impl<T> OrderedRun<T> {
    fn new(count: usize, jobs: usize) -> Self {
        let queue =
            ResultQueue { slots: VecDeque::new(), delivered: 0, is_delivering: false, waiting: 0, is_stopped: false };
        Self { count, most_slots: jobs * LEAD_PER_WORKER, queue: Mutex::new(queue), room: Condvar::new() }
    }

    /// One worker's part: it takes items until none is left.
    fn run_worker(&self, work: impl Fn(usize) -> T, deliver: impl Fn(usize, T) -> ControlFlow<()>) {
        let _guard = StopOnPanic(self);
        let mut queue = lock(&self.queue);
        while let Some(index) = self.claim(queue) {
            let result = work(index);
            queue = lock(&self.queue);
            let slot = index - queue.delivered;
            queue.slots[slot] = Some(result);
            queue = self.deliver_ready(queue, &deliver);
        }
    }

    /// Waits for room, and claims the next item. Returns `None` if none is left or the run has stopped.
    fn claim(&self, mut queue: LockedQueue<T>) -> Option<usize> {
        loop {
            let index = queue.delivered + queue.slots.len();
            if queue.is_stopped || index == self.count {
                return None;
            }
            if queue.slots.len() < self.most_slots {
                queue.slots.push_back(None);
                return Some(index);
            }
            queue.waiting += 1;
            queue = self.room.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.waiting -= 1;
        }
    }

    /// Delivers the results that are ready at the front of the queue, unless another worker is doing so.
    fn deliver_ready<'a>(
        &'a self,
        mut queue: LockedQueue<'a, T>,
        deliver: impl Fn(usize, T) -> ControlFlow<()>,
    ) -> LockedQueue<'a, T> {
        while !queue.is_delivering && !queue.is_stopped {
            let Some(result) = queue.slots.front_mut().and_then(Option::take) else { break };
            let index = queue.delivered;
            queue.is_delivering = true;
            // Delivery may block on the output, so the others must be able to go on meanwhile.
            drop(queue);
            let flow = deliver(index, result);

            queue = lock(&self.queue);
            queue.slots.pop_front();
            queue.delivered += 1;
            queue.is_delivering = false;
            queue.is_stopped |= flow.is_break();
            // Waking the others for every slot would take a system call for each item of a batch whose output is slow.
            let is_next_ready = queue.slots.front().is_some_and(Option::is_some);
            let can_wait = is_next_ready && !queue.is_stopped && queue.slots.len() > self.most_slots / 2;
            if queue.waiting > 0 && !can_wait {
                self.room.notify_all();
            }
        }
        queue
    }
}

/// Releases the other workers if this one panics, so that the run ends instead of hanging.
struct StopOnPanic<'a, T>(&'a OrderedRun<T>);

impl<T> Drop for StopOnPanic<'_, T> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.queue).is_stopped = true;
            self.0.room.notify_all();
        }
    }
}

/// Runs `work` for `0..count` on up to `jobs` threads, and calls `deliver` in that order until it breaks.
pub fn for_each<T: Send>(
    count: usize,
    jobs: usize,
    work: impl Fn(usize) -> T + Sync,
    deliver: impl FnMut(usize, T) -> ControlFlow<()> + Send,
) {
    let jobs = jobs.clamp(1, count.max(1));
    let run = OrderedRun::new(count, jobs);
    let deliver = Mutex::new(deliver);
    let worker = || run.run_worker(&work, |index, result| lock(&deliver)(index, result));
    std::thread::scope(|scope| {
        for _ in 1..jobs {
            // If the system refuses a thread, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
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
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::time::{Duration, Instant};

    use super::*;

    fn wait_until_at_least(counter: &AtomicUsize, wanted: usize) {
        let began = Instant::now();
        while counter.load(SeqCst) < wanted {
            assert!(began.elapsed() < Duration::from_secs(60), "the other workers did not go on");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn results_arrive_in_order_although_the_first_is_late() {
        let items: Vec<usize> = (0..5000).collect();
        let finished = AtomicUsize::new(0);
        let double = |&item: &usize| {
            if item == 0 {
                wait_until_at_least(&finished, 10);
            }
            finished.fetch_add(1, SeqCst);
            item * 2
        };
        let doubled: Vec<usize> = items.iter().map(|item| item * 2).collect();
        assert_eq!(map(&items, 4, double), doubled);
    }

    #[test]
    fn workers_stay_near_the_output_and_stop_with_it() {
        const JOBS: usize = 3;
        let started = AtomicUsize::new(0);
        let work = |index| {
            started.fetch_add(1, SeqCst);
            if index == 0 {
                wait_until_at_least(&started, JOBS * LEAD_PER_WORKER);
                // Without a limit, the other workers would use this time to run further ahead.
                std::thread::sleep(Duration::from_millis(50));
            }
        };
        for_each(100_000, JOBS, work, |_, ()| ControlFlow::Break(()));
        assert_eq!(started.into_inner(), JOBS * LEAD_PER_WORKER);
    }
}
