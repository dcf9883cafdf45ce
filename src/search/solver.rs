//! Picks the space and the shortcut for a search, runs it, and replays its path.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use super::algorithms::best_first::BestFirst;
use super::algorithms::idastar::{Automata, IdaStar};
use super::algorithms::{bfs, dfs, dijkstra, quick};
use super::cores::Cores;
use super::estimators::Estimators;
use super::meter::{MemoryGate, Meter};
use super::outcome::Found;
use super::shared::{Family, SmallBoards};
use super::space::{Hashed, Problem, Space};
use super::steps::Steps;
use super::{Algorithm, Counters, Limit, Limits, Mark, Method, Outcome, Solution, Step, Stop, Unobservable};
use crate::heuristic::patterns::{Store, TableSource};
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
    estimators: Estimators,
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
            estimators: Estimators::default(),
            automata: Automata::default(),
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
        let cap = self.estimators.source.cap;
        self.with_table_source(TableSource::new(Some(Store::new(folder.into())), cap, Box::new(|_| {})))
    }

    pub(crate) fn with_table_source(mut self, source: TableSource) -> Self {
        self.estimators.source = source;
        self
    }

    /// Announces a search that is to come, so that tables which the whole batch repays are built early.
    pub(crate) fn announce(&self, puzzle: &Puzzle, algorithm: Algorithm) {
        if algorithm.method.takes_heuristic() && puzzle.is_solvable() && puzzle.start() != puzzle.goal() {
            self.estimators.announce(puzzle.goal(), algorithm);
        }
    }

    /// Solves a puzzle, by a shortcut if one gives the same path as the algorithm.
    pub fn solve(&self, puzzle: &Puzzle, algorithm: impl Into<Algorithm>) -> Outcome {
        let algorithm = algorithm.into();
        self.run(puzzle, algorithm, |meter| self.shortcut_or_search(puzzle, algorithm, meter)).0
    }

    /// Solves a puzzle by a real forward search, and counts its work.
    pub fn measure(&self, puzzle: &Puzzle, algorithm: impl Into<Algorithm>) -> (Outcome, Counters) {
        let algorithm = algorithm.into();
        self.run(puzzle, algorithm, |meter| self.search(puzzle, algorithm, meter))
    }

    /// Runs a real forward search, and shows `on_step` each board that leaves the frontier. If that breaks, the search
    /// ends and there is no outcome. Parity is not consulted, and the heuristic `auto` is linear conflict.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tilesolve::{Goal, Method, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new("134 802 765".parse()?, &Goal::Spiral)?;
    /// let mut popped = Vec::new();
    /// Solver::new().observe(&puzzle, Method::Bfs, |step| {
    ///     popped.push(step.board);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((popped.len(), popped.last()), (31, Some(puzzle.goal())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn observe(
        &self,
        puzzle: &Puzzle,
        algorithm: impl Into<Algorithm>,
        mut on_step: impl FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Option<(Outcome, Counters)>, Unobservable> {
        self.observe_with(puzzle, algorithm.into(), &mut on_step)
    }

    fn observe_with(
        &self,
        puzzle: &Puzzle,
        algorithm: Algorithm,
        on_step: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Result<Option<(Outcome, Counters)>, Unobservable> {
        let (order, observer) = (self.order_of(algorithm), &mut Steps::new(puzzle, algorithm, on_step));
        let problem = || Problem::new(Hashed::new(puzzle.shape(), algorithm.wrap), puzzle, algorithm.cost, order);
        let mut meter = Meter::start(self.limits, self.threads, &self.memory);
        let found = match algorithm.method {
            Method::Dfs => dfs::search(&mut problem(), algorithm, &mut meter, observer),
            Method::Ids => dfs::deepening(&mut problem(), algorithm, &mut meter, observer),
            Method::Bfs | Method::Dijkstra | Method::Greedy | Method::AStar => {
                let mut search = BestFirst { puzzle, algorithm, order, observer };
                self.estimators.run_steadily(&mut search, puzzle, algorithm, self.threads, &mut meter)
            }
            Method::IdaStar | Method::Quick => return Err(Unobservable(algorithm.method)),
        };
        let outcome = || match found {
            Err(Stop { limit: Limit::Depth, .. }) if !puzzle.is_solvable() => Outcome::Unsolvable,
            found => replayed(puzzle, algorithm, found),
        };
        Ok((!observer.is_broken_off && algorithm.wrap.is_none()).then(|| (outcome(), meter.finish())))
    }

    pub(crate) fn order_of(&self, algorithm: Algorithm) -> MoveOrder {
        algorithm.order.unwrap_or(self.order)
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

    /// The boards that need the most moves to `goal`; none if there are too many boards to sweep.
    pub(crate) fn farthest(&self, goal: &Board) -> Vec<Board> {
        if !SmallBoards::fit(goal.shape(), self.limits.memory) {
            return Vec::new();
        }
        self.small_boards.farthest(goal)
    }

    fn run(
        &self,
        puzzle: &Puzzle,
        algorithm: Algorithm,
        find: impl FnOnce(&mut Meter) -> Found,
    ) -> (Outcome, Counters) {
        if !puzzle.is_solvable() {
            return (Outcome::Unsolvable, Counters::default());
        }
        let _core = self.cores.take();
        let mut meter = Meter::start(self.limits, self.threads, &self.memory);
        let is_solved = puzzle.start() == puzzle.goal();
        let found = if is_solved { Ok(Vec::new()) } else { find(&mut meter) };
        if is_solved || matches!(algorithm.method, Method::IdaStar | Method::Quick) {
            // These meet no duplicates, so they pop what they expand, and the goal.
            meter.counters.popped = meter.counters.expanded + u64::from(found.is_ok());
            meter.counters.reach(found.as_ref().map_or(0, |moves| moves.len() as u32));
        }
        let counters = meter.finish();
        (replayed(puzzle, algorithm, found), counters)
    }

    fn shortcut_or_search(&self, puzzle: &Puzzle, algorithm: Algorithm, meter: &mut Meter) -> Found {
        let (order, rules) = (self.order_of(algorithm), algorithm.rules);
        let tours = algorithm.method == Method::Dfs && algorithm.depth_limit.is_none() && !rules.tests_on_push();
        let family = match (algorithm.canonical_under(), rules.mark) {
            (Some(model), _) => Some(Family::Optimal(puzzle.goal().clone(), model)),
            (None, Some(mark)) if tours && mark != Mark::None => {
                Some(Family::DepthFirst(puzzle.shape(), puzzle.start().blank(), order, mark))
            }
            (None, _) => None,
        };
        let account = family.and_then(|family| self.small_boards.account(family, puzzle.shape(), self.limits.memory));
        let Some(account) = account else { return self.search(puzzle, algorithm, meter) };
        if account.has_earned_a_pass() {
            return Ok(self.small_boards.path(&account, puzzle, order));
        }
        let found = self.search(puzzle, algorithm, meter);
        // A pass would let later boards escape a limit that this one met.
        if found.is_ok() {
            account.charge(meter.counters.expanded);
        }
        found
    }

    fn search(&self, puzzle: &Puzzle, algorithm: Algorithm, meter: &mut Meter) -> Found {
        let Self { threads, ref automata, ref cores, ref estimators, .. } = *self;
        let (goal, model, order) = (puzzle.goal(), algorithm.cost, self.order_of(algorithm));
        let mut best_first = BestFirst { puzzle, algorithm, order, observer: &mut () };
        let blind = match (algorithm.method, algorithm.has_default_rules()) {
            (Method::Bfs, true) => Blind::Bfs,
            (Method::Dijkstra, true) => Blind::Dijkstra,
            (Method::Dfs, _) => Blind::Dfs,
            (Method::Ids, _) => Blind::Ids,
            (Method::AStar, true) => return estimators.run(&mut best_first, goal, algorithm, threads, meter),
            (Method::Bfs | Method::Dijkstra | Method::AStar, false) | (Method::Greedy, _) => {
                return estimators.run_steadily(&mut best_first, puzzle, algorithm, threads, meter);
            }
            (Method::IdaStar, _) => {
                let mut search = IdaStar { puzzle, model, order, automata, cores, threads, proven: 0 };
                return estimators.run(&mut search, goal, algorithm, threads, meter);
            }
            (Method::Quick, _) => return quick::search(puzzle, meter),
        };
        if SmallBoards::fit(puzzle.shape(), self.limits.memory) {
            let space = meter.off_the_clock(|| self.small_boards.space(goal));
            blind.search(&mut Problem::new(&*space, puzzle, model, order), algorithm, meter)
        } else {
            blind.search(&mut Problem::new(Hashed::new(puzzle.shape(), None), puzzle, model, order), algorithm, meter)
        }
    }
}

/// The searches without an estimate, which run in either kind of space.
#[derive(Clone, Copy)]
enum Blind {
    Bfs,
    Dfs,
    Ids,
    Dijkstra,
}

impl Blind {
    fn search(self, problem: &mut Problem<impl Space>, algorithm: Algorithm, meter: &mut Meter) -> Found {
        match self {
            Self::Bfs => bfs::search(problem, meter),
            Self::Dfs => dfs::search(problem, algorithm, meter, &mut ()),
            Self::Ids => dfs::deepening(problem, algorithm, meter, &mut ()),
            Self::Dijkstra => dijkstra::search(problem, meter),
        }
    }
}

fn replayed(puzzle: &Puzzle, algorithm: Algorithm, found: Found) -> Outcome {
    match found {
        Ok(moves) => {
            let cost = puzzle.verify(&moves, algorithm.cost).expect("every search returns a legal path to the goal");
            let lower_bound = (algorithm.method == Method::Quick).then(|| first_bound(puzzle, algorithm));
            Outcome::Solved(Solution { moves, cost, lower_bound })
        }
        Err(stop) => {
            Outcome::Stopped(Stop { lower_bound: stop.lower_bound.max(first_bound(puzzle, algorithm)), ..stop })
        }
    }
}

/// The lower bound that needs no search.
fn first_bound(puzzle: &Puzzle, algorithm: Algorithm) -> u64 {
    Geometric::new(Heuristic::LinearConflict, puzzle.goal(), algorithm.cost).start(puzzle.start().tiles()).into()
}
