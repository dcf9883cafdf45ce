//! Chooses the loop that runs an algorithm, and the space that it runs in.

use super::Solver;
use crate::puzzle::Puzzle;
use crate::search::algorithms::best_first::BestFirst;
use crate::search::algorithms::idastar::{IdaStar, UpperBound};
use crate::search::algorithms::{bfs, dfs, dijkstra};
use crate::search::meter::Meter;
use crate::search::outcome::SearchResult;
use crate::search::shared::SmallBoards;
use crate::search::space::{Hashed, Problem, Space};
use crate::search::{Algorithm, Method};

impl Solver {
    /// Runs a real forward search by any method but `quick`.
    pub(super) fn search(&self, puzzle: &Puzzle, algorithm: Algorithm, meter: &mut Meter) -> SearchResult {
        let is_plain = algorithm.has_default_rules() && algorithm.depth_limit.is_none();
        match algorithm.method {
            Method::Bfs if is_plain => self.uninformed(Uninformed::Bfs, puzzle, algorithm, meter),
            Method::Dijkstra if is_plain => self.uninformed(Uninformed::Dijkstra, puzzle, algorithm, meter),
            Method::Dfs => self.uninformed(Uninformed::Dfs, puzzle, algorithm, meter),
            Method::Ids => self.uninformed(Uninformed::Ids, puzzle, algorithm, meter),
            Method::Bfs | Method::Dijkstra | Method::Greedy | Method::AStar => {
                self.best_first(puzzle, algorithm, meter)
            }
            Method::IdaStar => self.idastar(puzzle, algorithm, meter),
            Method::Quick => unreachable!("`run` handles `quick` itself, because it has a path even at a limit"),
        }
    }

    fn uninformed(&self, search: Uninformed, puzzle: &Puzzle, algorithm: Algorithm, meter: &mut Meter) -> SearchResult {
        let order = self.order_of(algorithm);
        if SmallBoards::fit(puzzle.shape(), self.limits.memory) {
            let space = meter.off_the_clock(|| self.small_boards.space(puzzle.goal()));
            search.run(&mut Problem::new(&*space, puzzle, algorithm.cost, order), algorithm, meter)
        } else {
            let space = Hashed::new(puzzle.shape(), None);
            search.run(&mut Problem::new(space, puzzle, algorithm.cost, order), algorithm, meter)
        }
    }

    fn best_first(&self, puzzle: &Puzzle, algorithm: Algorithm, meter: &mut Meter) -> SearchResult {
        let mut search = BestFirst { puzzle, algorithm, order: self.order_of(algorithm), observer: &mut () };
        // Plain A* gives the canonical path with any estimator, so it may change to a stronger one.
        if algorithm.method == Method::AStar && algorithm.canonical_under().is_some() {
            self.estimators.run_with_upgrades(&mut search, puzzle.goal(), algorithm, self.threads, meter)
        } else {
            self.estimators.run_deterministic(&mut search, puzzle, algorithm, self.threads, meter)
        }
    }

    fn idastar(&self, puzzle: &Puzzle, algorithm: Algorithm, meter: &mut Meter) -> SearchResult {
        let mut search = IdaStar {
            puzzle,
            model: algorithm.cost,
            order: self.order_of(algorithm),
            path_choice: algorithm.path,
            automata: &self.automata,
            cores: &self.cores,
            threads: self.threads,
            upper_bound: UpperBound::new(puzzle, algorithm.cost, self.beam_resources()),
            lower_bound: 0,
        };
        self.estimators.run_with_upgrades(&mut search, puzzle.goal(), algorithm, self.threads, meter)
    }
}

/// The searches without an estimate, which run in either kind of space.
#[derive(Clone, Copy)]
enum Uninformed {
    Bfs,
    Dfs,
    Ids,
    Dijkstra,
}

impl Uninformed {
    fn run(self, problem: &mut Problem<impl Space>, algorithm: Algorithm, meter: &mut Meter) -> SearchResult {
        match self {
            Self::Bfs => bfs::search(problem, meter),
            Self::Dfs => dfs::search(problem, algorithm, meter, &mut ()),
            Self::Ids => dfs::deepening(problem, algorithm, meter, &mut ()),
            Self::Dijkstra => dijkstra::search(problem, meter),
        }
    }
}
