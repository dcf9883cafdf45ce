//! One iteration of IDA*, on as many cores as are idle, with the result that one core would give.
//!
//! The tree is cut into subtrees, numbered in the dictionary order of their paths. A path wins by
//! its cost and then by its subtree's number. Once one is found, earlier subtrees look for paths as
//! cheap and later ones for cheaper paths, until none can exist.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::walker::{Subtree, Tree, Walker};
use super::watcher::{POLL_EVERY, Watcher};
use crate::heuristic::Estimator;
use crate::puzzle::Move;
use crate::search::cores::Cores;
use crate::search::estimators::{AccountHandle, Halt};
use crate::search::{Counters, Limit, PathChoice};
use crate::support::lock;

/// An iteration gets one subtree for this many expansions of the last, within these limits.
const EXPANSIONS_PER_SUBTREE: u64 = 200;
const FEWEST_SUBTREES: usize = 16;
const MOST_SUBTREES: usize = 8192;

pub struct Iteration<'a> {
    /// No path costs less.
    floor: u32,
    bound: u32,
    path: PathChoice,
    deadline: Option<Instant>,
    account: AccountHandle<'a>,
    standing: Mutex<Standing>,
}

#[derive(Default)]
struct Standing {
    /// The cost, the subtree and the moves of the best path so far.
    best: Option<(u32, usize, Vec<Move>)>,
    halt: Option<Halt>,
}

pub enum Ending {
    /// A cheapest path: the canonical one, unless any will do.
    Found(Vec<Move>),
    /// No path is within the bound, and none costs less than this.
    Exhausted(u32),
    Halted(Halt),
}

impl<'a> Iteration<'a> {
    pub fn new(
        floor: u32,
        bound: u32,
        path: PathChoice,
        deadline: Option<Instant>,
        account: AccountHandle<'a>,
    ) -> Self {
        Self { floor, bound, path, deadline, account, standing: Mutex::default() }
    }

    /// `size` is a guess at the number of expansions.
    pub fn run<E: Estimator>(
        self,
        tree: &Tree<E>,
        root: E::State,
        size: u64,
        cores: &Cores,
        threads: usize,
        counters: &mut Counters,
    ) -> Ending {
        let mut walker = Walker::new(tree);
        let wanted = MOST_SUBTREES.min((size / EXPANSIONS_PER_SUBTREE) as usize);
        let mut subtrees = vec![tree.whole(root)];
        // A narrow tree may never get that wide, so the depth of the cut is limited too.
        for _ in 0..64 {
            if wanted < FEWEST_SUBTREES || subtrees.len() >= wanted {
                break;
            }
            subtrees = subtrees.into_iter().flat_map(|subtree| walker.split(subtree, self.bound)).collect();
        }

        let next = AtomicUsize::new(0);
        let search_next = |walker: &mut Walker<E>| {
            let number = next.fetch_add(1, Relaxed);
            self.search(walker, subtrees.get(number)?, number)
        };
        let mut walkers = std::thread::scope(|scope| {
            let mut helpers = Vec::new();
            loop {
                if next.load(Relaxed) + 1 < subtrees.len()
                    && let Some(core) = cores.take_if_fewer_than(threads)
                {
                    let help = || {
                        let (_core, mut walker) = (core, Walker::new(tree));
                        while !cores.exceed(threads) && search_next(&mut walker).is_some() {}
                        walker
                    };
                    helpers.extend(std::thread::Builder::new().spawn_scoped(scope, help));
                }
                if search_next(&mut walker).is_none() {
                    break helpers
                        .into_iter()
                        .map(|helper| helper.join().expect("a search does not panic"))
                        .collect::<Vec<_>>();
                }
            }
        });
        walkers.push(walker);
        for part in walkers.iter().flat_map(Walker::counters) {
            counters.absorb(&part);
            self.account.charge(part.expanded % POLL_EVERY);
        }

        let Standing { best, halt } = std::mem::take(&mut *lock(&self.standing));
        let least_pruned = walkers.iter().map(Walker::least_pruned).min().unwrap_or(u32::MAX);
        match (halt, best) {
            (Some(halt), _) => Ending::Halted(halt),
            (None, Some((.., path))) => Ending::Found(path),
            (None, None) => Ending::Exhausted(least_pruned),
        }
    }

    /// Returns `None` if no later subtree needs searching either.
    fn search<E: Estimator>(&self, walker: &mut Walker<E>, subtree: &Subtree<E::State>, number: usize) -> Option<()> {
        let bound = self.bound_for(number, &lock(&self.standing))?;
        walker.search(subtree, bound, &mut SubtreeWatcher { iteration: self, subtree: number })
    }

    fn bound_for(&self, subtree: usize, standing: &Standing) -> Option<u32> {
        let bound = match standing.best {
            Some((cost, finder, _)) => {
                cost.checked_sub(u32::from(subtree >= finder || self.path == PathChoice::Any))?
            }
            None => self.bound,
        };
        (standing.halt.is_none() && bound >= self.floor).then_some(bound)
    }
}

struct SubtreeWatcher<'a> {
    iteration: &'a Iteration<'a>,
    subtree: usize,
}

impl Watcher for SubtreeWatcher<'_> {
    fn poll(&mut self) -> Option<u32> {
        let Iteration { floor, deadline, account, standing, .. } = self.iteration;
        let (is_late, may_upgrade) =
            (deadline.is_some_and(|deadline| Instant::now() > deadline), account.charge(POLL_EVERY));
        let mut standing = lock(standing);
        if is_late {
            standing.halt = Some(Halt::Stopped(Limit::Time.proving(*floor)));
        } else if may_upgrade {
            standing.halt.get_or_insert(Halt::Upgrade);
        }
        self.iteration.bound_for(self.subtree, &standing)
    }

    fn found(&mut self, cost: u32, path: Vec<Move>) -> Option<u32> {
        let mut standing = lock(&self.iteration.standing);
        if standing.best.as_ref().is_none_or(|best| (cost, self.subtree) < (best.0, best.1)) {
            standing.best = Some((cost, self.subtree, path));
        }
        self.iteration.bound_for(self.subtree, &standing)
    }
}
