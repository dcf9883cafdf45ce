//! Keeps the cheapest path that the search has found.

use super::task::Task;
use crate::puzzle::Move;
use crate::search::outcome::PricedPath;

pub struct BestPath<'a> {
    task: &'a Task,
    /// No path costs less.
    lower_bound: u32,
    path: Option<PricedPath>,
}

impl<'a> BestPath<'a> {
    pub fn new(task: &'a Task, lower_bound: u32) -> Self {
        Self { task, lower_bound, path: None }
    }

    pub fn moves(&self) -> Option<&[Move]> {
        self.path.as_ref().map(|path| path.moves.as_slice())
    }

    pub fn into_moves(self) -> Option<Vec<Move>> {
        self.path.map(|path| path.moves)
    }

    pub fn is_proven_cheapest(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.cost <= self.lower_bound)
    }

    /// Keeps a path to the goal unless the best so far is cheaper.
    ///
    /// Of two equal paths the newer is kept, because its stretches have not been searched again yet.
    pub fn offer(&mut self, moves: Vec<Move>) {
        let moves = without_undone_moves(moves);
        let cost = self.task.clone().play(&moves);
        if self.path.as_ref().is_none_or(|best| cost <= best.cost) {
            self.path = Some(PricedPath { cost, moves });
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
