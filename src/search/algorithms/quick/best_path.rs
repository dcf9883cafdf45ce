//! Keeps the cheapest path that the search has found.

use super::task::Task;
use crate::puzzle::Move;
use crate::search::outcome::PricedPath;

pub struct BestPath<'a> {
    task: &'a Task,
    /// No path costs less.
    lower_bound: u32,
    /// The first path found at the least cost. It is the answer, so that the answer stays the same when a better lower
    /// bound ends the search sooner.
    first: Option<PricedPath>,
    /// The latest path found at that cost. It is the one to improve, because its stretches are the least searched.
    latest: Option<Vec<Move>>,
}

impl<'a> BestPath<'a> {
    pub fn new(task: &'a Task, lower_bound: u32) -> Self {
        Self { task, lower_bound, first: None, latest: None }
    }

    pub fn latest(&self) -> Option<&[Move]> {
        self.latest.as_deref()
    }

    pub fn into_answer(self) -> Option<Vec<Move>> {
        self.first.map(|path| path.moves)
    }

    pub fn is_proven_cheapest(&self) -> bool {
        self.first.as_ref().is_some_and(|path| path.cost <= self.lower_bound)
    }

    /// Keeps a path to the goal, unless a cheaper one is known.
    pub fn offer(&mut self, moves: Vec<Move>) {
        let moves = without_undone_moves(moves);
        let cost = self.task.clone().play(&moves);
        let least_cost = self.first.as_ref().map_or(u32::MAX, |path| path.cost);
        if cost < least_cost {
            self.first = Some(PricedPath { cost, moves: moves.clone() });
        }
        if cost <= least_cost {
            self.latest = Some(moves);
        }
    }
}

/// A path is joined from the results of several searches, and one may begin by undoing the end of another.
fn without_undone_moves(moves: Vec<Move>) -> Vec<Move> {
    let mut kept = Vec::with_capacity(moves.len());
    for step in moves {
        if kept.last() == Some(&step.opposite()) {
            kept.pop();
        } else {
            kept.push(step);
        }
    }
    kept
}
