//! What a batch of small boards shares: the numbered spaces, and the sweeps that it has earned.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::space::{Dense, Problem};
use super::sweep::Sweep;
use crate::puzzle::{Board, CostModel, Move, MoveOrder, Puzzle, Shape};
use crate::support::lock;
use crate::support::size::MIB;

/// A batch with a goal of its own in every file must not keep a sweep for each.
const SWEEP_MEMORY: u64 = 128 * MIB;
const MOST_ACCOUNTS: usize = 4096;

/// A generous figure for what a space and a search in it take for each board.
const BYTES_PER_BOARD: u64 = 24;

/// The forward work done so far towards one goal under one cost model.
pub struct Account {
    expanded: AtomicU64,
    price: u64,
    sweep: OnceLock<Sweep>,
}

impl Account {
    pub fn charge(&self, expanded: u64) {
        self.expanded.fetch_add(expanded, Relaxed);
    }

    pub fn has_earned_a_sweep(&self) -> bool {
        self.sweep.get().is_some() || self.expanded.load(Relaxed) >= self.price
    }
}

#[derive(Default)]
pub struct SmallBoards {
    /// By shape and parity.
    spaces: Mutex<HashMap<(Shape, bool), Arc<Dense>>>,
    accounts: Mutex<HashMap<(Board, CostModel), Arc<Account>>>,
    sweep_bytes: AtomicU64,
}

impl SmallBoards {
    /// Whether the whole space of `shape` can be numbered within `memory`.
    pub fn fit(shape: Shape, memory: u64) -> bool {
        shape.cells() <= Dense::MAX_CELLS && Dense::boards(shape) * BYTES_PER_BOARD <= memory
    }

    /// The space around a goal that fits.
    pub fn space(&self, goal: &Board) -> Arc<Dense> {
        let key = (goal.shape(), goal.parity());
        lock(&self.spaces).entry(key).or_insert_with(|| Arc::new(Dense::new(goal))).clone()
    }

    /// The account of a goal, if it fits. A sweep is earned by half the work that it takes.
    pub fn account(&self, goal: &Board, model: CostModel, memory: u64) -> Option<Arc<Account>> {
        let price = Self::fit(goal.shape(), memory).then(|| Dense::boards(goal.shape()) / 2)?;
        let mut accounts = lock(&self.accounts);
        if accounts.len() > MOST_ACCOUNTS || self.sweep_bytes.load(Relaxed) > SWEEP_MEMORY {
            accounts.clear();
            self.sweep_bytes.store(0, Relaxed);
        }
        let open = || Arc::new(Account { expanded: AtomicU64::new(0), price, sweep: OnceLock::new() });
        Some(accounts.entry((goal.clone(), model)).or_insert_with(open).clone())
    }

    /// The canonical path, read off the sweep of the puzzle's account.
    pub fn swept_path(&self, account: &Account, puzzle: &Puzzle, model: CostModel, order: MoveOrder) -> Vec<Move> {
        let space = self.space(puzzle.goal());
        let problem = &mut Problem::new(&*space, puzzle, model, order);
        let sweep = account.sweep.get_or_init(|| {
            let sweep = Sweep::new(problem);
            self.sweep_bytes.fetch_add(sweep.bytes() as u64, Relaxed);
            sweep
        });
        sweep.path(problem)
    }
}
