//! The canonical path: the cheapest, and among the cheapest the first in the move order.

use std::collections::HashMap;

use super::{Id, Problem, Space};
use crate::puzzle::Move;

/// The cost of a board to which no path is known.
pub const UNREACHED: u32 = u32::MAX;

/// Walks from the start, always taking the first move that stays on a cheapest path.
///
/// `remaining` gives the exact cost to the goal, at least for every board on a cheapest path.
pub fn walk(problem: &mut Problem<impl Space>, remaining: impl Fn(Id) -> u32) -> Vec<Move> {
    let mut path = Vec::new();
    let mut board = problem.start;
    while board != problem.goal {
        let (step, next) = problem
            .successors(board)
            .find(|&(_, next)| remaining(next).saturating_add(problem.cost(board, next)) == remaining(board))
            .expect("a board on a cheapest path has a successor on one");
        path.push(step);
        board = next;
    }
    path
}

/// The canonical path, given costs from the start that are exact on every cheapest path.
pub fn from_forward_costs(problem: &mut Problem<impl Space>, from_start: impl Fn(Id) -> u32) -> Vec<Move> {
    let total = from_start(problem.goal);
    let mut remaining = HashMap::from([(problem.goal, 0)]);
    let mut pending = vec![problem.goal];
    while let Some(board) = pending.pop() {
        for (_, previous) in problem.successors(board) {
            let is_tight = from_start(previous).saturating_add(problem.cost(previous, board)) == from_start(board);
            if is_tight && remaining.insert(previous, total - from_start(previous)).is_none() {
                pending.push(previous);
            }
        }
    }
    walk(problem, |board| remaining.get(&board).copied().unwrap_or(UNREACHED))
}
