//! Depth-first search with an explicit stack.

use super::meter::Meter;
use super::outcome::Found;
use super::space::{Id, Labels, Problem, Space};
use super::{Limit, Mark};
use crate::puzzle::Move;

/// A board on the stack, with the length and the last move of the path that reached it.
#[derive(Clone, Copy)]
struct Entry {
    board: Id,
    depth: u32,
    step: Move,
}

/// Which boards are not worth another visit.
trait Seen {
    /// Records a visit at `depth`, and says whether it is worth making.
    fn admit(&mut self, board: Id, depth: u32) -> bool;
    fn would_admit(&self, board: Id, depth: u32) -> bool;
    fn bytes(&self) -> usize;
}

/// Without a depth limit, one visit to a board is enough.
struct Once(Labels<bool>);

/// With one, a shorter way to a board may reach what the limit cut off, so it counts as new.
struct Shallowest(Labels<u32>);

pub fn search(problem: &mut Problem<impl Space>, mark: Mark, depth_limit: Option<u32>, meter: &mut Meter) -> Found {
    match depth_limit {
        None => descend(problem, Once(Labels::new(&problem.space, false)), mark, u32::MAX, meter),
        Some(limit) => descend(problem, Shallowest(Labels::new(&problem.space, u32::MAX)), mark, limit, meter),
    }
}

fn descend(problem: &mut Problem<impl Space>, mut seen: impl Seen, mark: Mark, limit: u32, meter: &mut Meter) -> Found {
    // Everything popped since a board's parent descends from that parent, so cutting `path` back to
    // the board's depth leaves the parent's path. Its first move is a placeholder for the start.
    let mut path = Vec::new();
    let mut stack = vec![Entry { board: problem.start, depth: 0, step: Move::Left }];
    if mark == Mark::Push {
        seen.admit(problem.start, 0);
    }

    while let Some(Entry { board, depth, step }) = stack.pop() {
        if mark == Mark::Pop && !seen.admit(board, depth) {
            continue;
        }
        path.truncate(depth as usize);
        path.push(step);
        if board == problem.goal {
            path.remove(0);
            return Ok(path);
        }
        if depth == limit {
            continue;
        }
        let mut successors = 0;
        // Pushed last to first, so that they pop in the move order.
        for step in problem.order.moves().into_iter().rev() {
            let next = problem.space.step(board, step);
            successors += usize::from(next != board);
            let is_new = match mark {
                Mark::Push => seen.admit(next, depth + 1),
                Mark::Pop => seen.would_admit(next, depth + 1),
            };
            if is_new {
                stack.push(Entry { board: next, depth: depth + 1, step });
            }
        }
        let bytes = || problem.space.bytes() + seen.bytes() + size_of_val(stack.as_slice()) + path.len();
        meter.expand(successors, stack.len(), bytes).map_err(|limit| limit.proving(0))?;
    }
    Err(Limit::Depth.proving(limit.saturating_add(1)))
}

impl Seen for Once {
    fn admit(&mut self, board: Id, _: u32) -> bool {
        !self.0.set(board, true)
    }

    fn would_admit(&self, board: Id, _: u32) -> bool {
        !self.0.get(board)
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

impl Seen for Shallowest {
    fn admit(&mut self, board: Id, depth: u32) -> bool {
        depth < self.0.set(board, depth.min(self.0.get(board)))
    }

    fn would_admit(&self, board: Id, depth: u32) -> bool {
        depth < self.0.get(board)
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}
