//! Takes one search from the puzzle to its report.

use std::time::Duration;

use super::{Solver, replay};
use crate::puzzle::Puzzle;
use crate::search::algorithms::quick::{self, QuickResult};
use crate::search::meter::Meter;
use crate::search::{Algorithm, Counters, Limit, Limits, Method, Outcome, SearchReport, Solution, Stop};

/// How long a stopped search may look for some path to report.
const FALLBACK_TIME: Duration = Duration::from_secs(1);
/// The search for such a path does the usual work of `quick` divided by this.
const FALLBACK_WORK_DIVISOR: u64 = 16;

/// Whether a path may be read from a table. If it is, the counters show no work.
#[derive(Clone, Copy)]
pub enum Shortcuts {
    Allowed,
    Forbidden,
}

impl Solver {
    /// Announces a search that is to come, so that tables which save time over the whole batch are built early.
    pub(crate) fn announce(&self, puzzle: &Puzzle, algorithm: Algorithm) {
        if algorithm.method.takes_heuristic() && puzzle.is_solvable() && puzzle.start() != puzzle.goal() {
            self.estimators.announce(puzzle.goal(), algorithm);
        }
    }

    /// Solves a puzzle, by a shortcut if one gives the same path as the algorithm.
    pub fn solve(&self, puzzle: &Puzzle, algorithm: impl Into<Algorithm>) -> Outcome {
        self.run(puzzle, algorithm.into(), Shortcuts::Allowed).outcome
    }

    /// Solves a puzzle by a real forward search, and counts its work.
    pub fn measure(&self, puzzle: &Puzzle, algorithm: impl Into<Algorithm>) -> (Outcome, Counters) {
        let SearchReport { outcome, counters, .. } = self.run(puzzle, algorithm.into(), Shortcuts::Forbidden);
        (outcome, counters)
    }

    /// Solves or measures. If the time or the memory runs out before any path is known, a narrow beam finds one.
    pub(crate) fn report(&self, puzzle: &Puzzle, algorithm: Algorithm, shortcuts: Shortcuts) -> SearchReport {
        let mut report = self.run(puzzle, algorithm, shortcuts);
        let has_run_out = matches!(report.outcome, Outcome::Stopped(Stop { limit: Limit::Time | Limit::Memory, .. }));
        if has_run_out && report.best_known.is_none() {
            report.best_known = self.fallback_solution(puzzle, algorithm);
        }
        report
    }

    fn fallback_solution(&self, puzzle: &Puzzle, algorithm: Algorithm) -> Option<Solution> {
        let mut meter = self.start_meter(Limits { time: FALLBACK_TIME, ..self.limits });
        let work = quick::usual_work(puzzle) / FALLBACK_WORK_DIVISOR;
        let lower_bound = 0;
        let _core = self.cores.take();
        let found = quick::search(puzzle, algorithm.cost, &[work], lower_bound, self.beam_resources(), &mut meter);
        Some(replay::solution(puzzle, algorithm, found.path?))
    }

    fn run(&self, puzzle: &Puzzle, algorithm: Algorithm, shortcuts: Shortcuts) -> SearchReport {
        if !puzzle.is_solvable() {
            return SearchReport { outcome: Outcome::Unsolvable, counters: Counters::default(), best_known: None };
        }
        let _core = self.cores.take();
        let mut meter = self.start_meter(self.limits);
        let is_solved = puzzle.start() == puzzle.goal();

        let outcome = if algorithm.method == Method::Quick {
            self.run_quick(puzzle, algorithm, &mut meter)
        } else if is_solved {
            Outcome::Solved(replay::solution(puzzle, algorithm, Vec::new()))
        } else {
            let result = match shortcuts {
                Shortcuts::Allowed => self.shortcut_or_search(puzzle, algorithm, &mut meter),
                Shortcuts::Forbidden => self.search(puzzle, algorithm, &mut meter),
            };
            meter.off_the_clock(|| replay::outcome(puzzle, algorithm, result))
        };

        if is_solved || matches!(algorithm.method, Method::IdaStar | Method::Quick) {
            count_pops(&mut meter.counters, &outcome);
        }
        let best_known = match outcome {
            Outcome::Solved(_) => None,
            _ => meter.best_known.take(),
        };
        let counters = meter.finish();
        let best_known = best_known.map(|moves| replay::solution(puzzle, algorithm, moves));
        SearchReport { outcome, counters, best_known }
    }

    /// Unlike the other methods, `quick` may have a solution although a limit has ended it.
    fn run_quick(&self, puzzle: &Puzzle, algorithm: Algorithm, meter: &mut Meter) -> Outcome {
        let model = algorithm.cost;
        let rounds = quick::rounds(puzzle, algorithm.effort.get());
        let lower_bound = meter.off_the_clock(|| {
            let from_blocks = quick::lower_bound(puzzle, model, self.beam_resources());
            self.estimators.deterministic_bound(puzzle, model, from_blocks, self.threads)
        });
        let QuickResult { path, cut_short_by } =
            quick::search(puzzle, model, &rounds, lower_bound, self.beam_resources(), meter);
        let Some(moves) = path else {
            return Outcome::Stopped(cut_short_by.unwrap_or(Limit::Time).stop_with_bound(lower_bound));
        };
        let solution = replay::solution(puzzle, algorithm, moves);
        Outcome::Solved(Solution { lower_bound: Some(lower_bound.into()), cut_short_by, ..solution })
    }
}

/// Completes the counters of a search that does not count its pops and pushes. Such a search never pops a duplicate, so
/// it pops the boards that it expands, and then the goal.
fn count_pops(counters: &mut Counters, outcome: &Outcome) {
    counters.popped = counters.expanded;
    counters.enqueued = counters.generated + 1;
    if let Some(solution) = outcome.solution() {
        counters.popped += 1;
        counters.record_depth(solution.moves.len() as u32);
    }
}
