//! Picks the space and the shortcut for a search, runs it, and replays its path.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::astar::AStar;
use super::cores::Cores;
use super::guides::Guides;
use super::idastar::{Automata, IdaStar};
use super::meter::{MemoryGate, Meter};
use super::outcome::Found;
use super::small_boards::{Family, SmallBoards};
use super::space::{Hashed, Problem, Space};
use super::{Algorithm, Counters, Limits, Method, Outcome, Solution, Stop, bfs, dfs, dijkstra, quick};
use crate::heuristic::patterns::{Library, Store};
use crate::heuristic::{Estimator, Geometric, Heuristic};
use crate::puzzle::{Board, CostModel, MoveOrder, Puzzle};

/// Solves puzzles. Keep one for a whole batch, on any number of threads: it remembers the tables
/// that earlier puzzles paid for.
pub struct Solver {
    order: MoveOrder,
    limits: Limits,
    threads: usize,
    memory: MemoryGate,
    cores: Cores,
    small_boards: SmallBoards,
    guides: Guides,
    automata: Automata,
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
            memory: MemoryGate::default(),
            cores: Cores::default(),
            small_boards: SmallBoards::default(),
            guides: Guides::default(),
            automata: Automata::default(),
        }
    }

    /// Sets the order in which moves are tried, which picks one of several equally cheap paths.
    pub fn with_order(self, order: MoveOrder) -> Self {
        // What has been shared so far was for the old order.
        Self { order, small_boards: SmallBoards::default(), ..self }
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
        self.guides.library.cap = bytes;
        self
    }

    /// Keeps pattern tables in `folder`, for later runs. Without this they stay in memory.
    pub fn with_table_cache(self, folder: impl Into<PathBuf>) -> Self {
        let cap = self.guides.library.cap;
        self.with_library(Library::new(Some(Store::new(folder.into())), cap, Box::new(|_| {})))
    }

    pub(crate) fn with_library(mut self, library: Library) -> Self {
        self.guides.library = library;
        self
    }

    /// Announces a search that is to come, so that tables which the whole batch repays are built early.
    pub(crate) fn announce(&self, puzzle: &Puzzle, algorithm: Algorithm) {
        if algorithm.method.takes_heuristic() && puzzle.is_solvable() && puzzle.start() != puzzle.goal() {
            self.guides.announce(puzzle.goal(), algorithm);
        }
    }

    /// Solves a puzzle, by a shortcut if one gives the same path as the algorithm.
    pub fn solve(&self, puzzle: &Puzzle, algorithm: impl Into<Algorithm>) -> Outcome {
        self.run(puzzle, algorithm.into(), Shortcuts::Allowed).0
    }

    /// Solves a puzzle by a real forward search, and counts its work.
    pub fn measure(&self, puzzle: &Puzzle, algorithm: impl Into<Algorithm>) -> (Outcome, Counters) {
        self.run(puzzle, algorithm.into(), Shortcuts::Barred)
    }

    /// Computes the cost from every board to `goal` now, so that each later puzzle with that goal
    /// is a lookup. [`Self::solve`] does this by itself once a batch has earned it. Boards of more
    /// than ten cells are too many to sweep, and for them this does nothing.
    #[doc(hidden)]
    pub fn sweep(&self, goal: &Board, model: CostModel) {
        if let Some(account) =
            self.small_boards.account(Family::Optimal(goal.clone(), model), goal.shape(), self.limits.memory)
        {
            self.small_boards.path(&account, &Puzzle::solved(goal), self.order);
        }
    }

    fn run(&self, puzzle: &Puzzle, algorithm: Algorithm, shortcuts: Shortcuts) -> (Outcome, Counters) {
        if !puzzle.is_solvable() {
            return (Outcome::Unsolvable, Counters::default());
        }
        let _seat = self.cores.take();
        let mut meter = Meter::start(self.limits, self.threads, &self.memory);
        let found = self.find(puzzle, algorithm, shortcuts, &mut meter);
        let counters = meter.finish();
        let outcome = match found {
            Ok(moves) => {
                let cost =
                    puzzle.verify(&moves, algorithm.cost).expect("every search returns a legal path to the goal");
                let lower_bound = (algorithm.method == Method::Quick).then(|| first_bound(puzzle, algorithm));
                Outcome::Solved(Solution { moves, cost, lower_bound })
            }
            Err(stop) => {
                Outcome::Stopped(Stop { lower_bound: stop.lower_bound.max(first_bound(puzzle, algorithm)), ..stop })
            }
        };
        (outcome, counters)
    }

    fn find(&self, puzzle: &Puzzle, algorithm: Algorithm, shortcuts: Shortcuts, meter: &mut Meter) -> Found {
        if puzzle.start() == puzzle.goal() {
            return Ok(Vec::new());
        }
        let family = match algorithm.method {
            _ if shortcuts == Shortcuts::Barred => None,
            Method::Dfs if algorithm.depth_limit.is_none() => {
                Some(Family::DepthFirst(puzzle.shape(), puzzle.start().blank(), algorithm.mark))
            }
            method => method.is_optimal().then(|| Family::Optimal(puzzle.goal().clone(), algorithm.cost)),
        };
        let account = family.and_then(|family| self.small_boards.account(family, puzzle.shape(), self.limits.memory));
        let Some(account) = account else { return self.search(puzzle, algorithm, meter) };
        if account.has_earned_a_pass() {
            return Ok(self.small_boards.path(&account, puzzle, self.order));
        }
        let found = self.search(puzzle, algorithm, meter);
        // A pass would let later boards escape a limit that this one met.
        if found.is_ok() {
            account.charge(meter.counters.expanded);
        }
        found
    }

    fn search(&self, puzzle: &Puzzle, algorithm: Algorithm, meter: &mut Meter) -> Found {
        let Self { order, threads, ref automata, ref cores, ref guides, .. } = *self;
        let (goal, model) = (puzzle.goal(), algorithm.cost);
        match algorithm.method {
            Method::Quick => quick::search(puzzle, meter),
            Method::AStar => guides.lead(&mut AStar { puzzle, model, order }, goal, algorithm, threads, meter),
            Method::IdaStar => {
                let mut search = IdaStar { puzzle, model, order, automata, cores, threads, proven: 0 };
                guides.lead(&mut search, goal, algorithm, threads, meter)
            }
            _ if SmallBoards::fit(puzzle.shape(), self.limits.memory) => {
                let space = meter.off_the_clock(|| self.small_boards.space(goal));
                self.search_blindly(&*space, puzzle, algorithm, meter)
            }
            _ => self.search_blindly(Hashed::new(puzzle.shape()), puzzle, algorithm, meter),
        }
    }

    fn search_blindly(&self, space: impl Space, puzzle: &Puzzle, algorithm: Algorithm, meter: &mut Meter) -> Found {
        let problem = &mut Problem::new(space, puzzle, algorithm.cost, self.order);
        match algorithm.method {
            Method::Bfs => bfs::search(problem, meter),
            Method::Dfs => dfs::search(problem, algorithm.mark, algorithm.depth_limit, meter, |_| ()),
            _ => dijkstra::search(problem, meter),
        }
    }
}

/// Whether a search may skip work that cannot change its path. Counters need all of it done.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shortcuts {
    Allowed,
    Barred,
}

/// The lower bound that needs no search.
fn first_bound(puzzle: &Puzzle, algorithm: Algorithm) -> u64 {
    Geometric::new(Heuristic::LinearConflict, puzzle.goal(), algorithm.cost).start(puzzle.start().tiles()).into()
}
