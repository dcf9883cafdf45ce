//! Searches under limits of depth, time and memory.

use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use super::{dijkstra, hard_puzzle};
use crate::heuristic::Heuristic;
use crate::puzzle::testing::{exact_costs, shape};
use crate::puzzle::{CostModel, Goal, Puzzle};
use crate::search::meter::{CHECK_EVERY, MemoryLock, Meter};
use crate::search::{Algorithm, Limit, Limits, Mark, Method, Outcome, Solver, Stop};

#[test]
fn a_depth_limit_finds_a_path_exactly_when_one_fits() {
    let solver = Solver::new();
    for (start, fewest) in exact_costs(&Goal::Spiral.board(shape(2, 3)), CostModel::Unit) {
        let puzzle = Puzzle::new(start, &Goal::Spiral).unwrap();
        for mark in [Mark::Push, Mark::Pop, Mark::Lazy] {
            for limit in [fewest.saturating_sub(1), fewest, fewest + 5] {
                let outcome = solver.solve(&puzzle, Algorithm::new(Method::Dfs).marking(mark).with_depth_limit(limit));
                if limit >= fewest {
                    assert!(outcome.solution().unwrap().cost <= limit.into());
                } else {
                    assert_eq!(outcome, Outcome::Stopped(Stop { limit: Limit::Depth, lower_bound: fewest.into() }));
                }
            }
        }
    }
}

#[test]
fn a_stopped_search_reports_a_true_lower_bound() {
    let assert_stops = |solver: Solver, algorithm: Algorithm, limit: Limit| {
        let outcome = solver.solve(&hard_puzzle(), algorithm);
        let Outcome::Stopped(stop) = outcome else { panic!("{algorithm} was not stopped") };
        assert_eq!(stop.limit, limit);
        assert!((20..=46).contains(&stop.lower_bound), "{stop:?}");
    };
    for algorithm in [Method::Bfs.into(), Method::Dfs.into(), dijkstra(CostModel::Unit)] {
        assert_stops(Solver::new().with_memory_limit(4_000_000), algorithm, Limit::Memory);
    }
    let uninformed_idastar = Algorithm::new(Method::IdaStar).with_heuristic(Heuristic::None);
    assert_stops(Solver::new().with_time_limit(Duration::from_nanos(1)), uninformed_idastar, Limit::Time);
}

#[test]
fn the_parts_of_a_search_divide_its_memory_and_do_not_wait_for_each_other() {
    const LIMIT: usize = 8000;
    let memory_lock = MemoryLock::default();
    // Among so many threads, each part passes its share.
    let whole = Meter::start(Limits { memory: LIMIT as u64, ..Limits::NONE }, 100, &memory_lock);
    let grow = |part: &mut Meter, bytes: usize| (0..CHECK_EVERY).try_for_each(|_| part.expand(0, 0, || bytes));
    let mut parts = [whole.part(2), whole.part(2)];
    for part in &mut parts {
        assert_eq!(grow(part, LIMIT / 2), Ok(()));
        assert_eq!(grow(part, LIMIT / 2 + 1), Err(Limit::Memory));
    }
}

#[test]
fn only_one_search_at_a_time_grows_past_its_share_of_the_memory() {
    const THREADS: usize = 4;
    const LIMIT: usize = 8000;
    const SHARE: usize = LIMIT / 2 / THREADS;
    let limits = Limits { memory: LIMIT as u64, ..Limits::NONE };
    let memory_lock = MemoryLock::default();
    let in_use = AtomicUsize::new(0);
    let peak = AtomicUsize::new(0);
    let all_small = Barrier::new(THREADS);
    let search = || {
        let mut meter = Meter::start(limits, THREADS, &memory_lock);
        let mut grow = |from: usize, to: usize| {
            for _ in 0..CHECK_EVERY {
                meter.expand(0, 0, || to)?;
            }
            let added = to - from;
            let total = in_use.fetch_add(added, SeqCst) + added;
            peak.fetch_max(total, SeqCst);
            Ok(())
        };
        assert_eq!(grow(0, SHARE), Ok(()));
        // Within their shares, all of them run at once.
        all_small.wait();
        assert_eq!(grow(SHARE, LIMIT), Ok(()));
        std::thread::sleep(Duration::from_millis(20));
        assert_eq!(grow(LIMIT, LIMIT + 1), Err(Limit::Memory));
        in_use.fetch_sub(LIMIT, SeqCst);
    };
    std::thread::scope(|scope| {
        for _ in 0..THREADS {
            scope.spawn(search);
        }
    });
    assert_eq!(peak.into_inner(), LIMIT + (THREADS - 1) * SHARE);
}
