//! The short account of a puzzle that a terminal shows.

use super::solution::NO_SOLUTION;
use super::{Notation, Run, unsolvable_advice};
use crate::puzzle::Puzzle;
use crate::search::{Counters, Outcome};
use crate::support::text::{counted, grouped};

/// One line for each run, under the puzzle's name.
pub fn results(name: &str, puzzle: &Puzzle, runs: &[Run], notation: Notation) -> String {
    if !puzzle.is_solvable() {
        return format!("{name}\n  {NO_SOLUTION}\n  {}\n", unsolvable_advice(puzzle));
    }
    let width = runs.iter().map(|run| run.algorithm.to_string().chars().count()).max().unwrap_or(0);
    let mut text = format!("{name}\n");
    for run in runs {
        let result = match &run.outcome {
            Outcome::Solved(solution) => {
                let caveat = solution
                    .lower_bound
                    .filter(|_| !run.is_optimal())
                    .map(|bound| format!(" (not necessarily the shortest; at least {bound})"));
                let (length, moves) =
                    (counted(solution.moves.len(), "move"), notation.excerpt(puzzle, &solution.moves));
                format!("cost {}{}, {length}: {moves}", grouped(solution.cost), caveat.unwrap_or_default())
            }
            Outcome::Stopped(stop) => {
                let best = run.best_known.as_ref().map(|best| {
                    format!("; best known {}: {}", grouped(best.cost), notation.excerpt(puzzle, &best.moves))
                });
                format!(
                    "stopped at the {} limit; cost at least {}{}",
                    stop.limit,
                    stop.lower_bound,
                    best.unwrap_or_default()
                )
            }
            Outcome::Unsolvable => NO_SOLUTION.to_owned(),
        };
        text += &format!("  {:width$}  {result}\n", run.algorithm);
        if let Some(counters) = &run.counters {
            text += &format!("  {:width$}  {}\n", "", work(counters));
        }
    }
    text
}

/// A search's counters on one line.
pub fn counts(counters: &Counters) -> String {
    let Counters { expanded, generated, popped, peak_frontier, max_depth, .. } = *counters;
    let [expanded, generated, popped, frontier, depth] =
        [expanded, generated, popped, peak_frontier, max_depth].map(grouped);
    format!("expanded {expanded}, generated {generated}, peak frontier {frontier}, popped {popped}, max depth {depth}")
}

/// The same, with its time.
pub fn work(counters: &Counters) -> String {
    format!("{}, {:.3} ms", counts(counters), counters.elapsed.as_secs_f64() * 1e3)
}

/// How a puzzle was read.
pub fn reading(name: &str, puzzle: &Puzzle) -> String {
    let verdict = if puzzle.is_solvable() {
        "solvable".to_owned()
    } else {
        format!("no solution. {}", unsolvable_advice(puzzle))
    };
    format!("{name}\n  start  {}\n  goal   {}\n  {}, {verdict}\n", puzzle.start(), puzzle.goal(), puzzle.shape())
}
