//! Depth-first search with an explicit stack.

use super::meter::Meter;
use super::outcome::Found;
use super::space::{Id, Labels, Problem, Space};
use super::{Limit, Mark};
use crate::puzzle::Move;

/// A board on the stack, with the length and the last move of the path that reached it.
#[derive(Clone, Copy)]
pub struct Entry {
    pub board: Id,
    pub depth: u32,
    pub step: Move,
}

/// `on_visit` sees each board as the search reaches it.
pub fn search(
    problem: &mut Problem<impl Space>,
    mark: Mark,
    depth_limit: Option<u32>,
    meter: &mut Meter,
    mut on_visit: impl FnMut(Entry),
) -> Found {
    let mut seen = Seen { depths: Labels::new(&problem.space, u32::MAX), depth_matters: depth_limit.is_some() };
    let mut stack = vec![Entry { board: problem.start, depth: 0, step: Move::Left }];
    // Everything popped since a board's parent descends from that parent, so cutting `path` back to
    // the board's depth leaves the parent's path. Its first move is a placeholder for the start.
    let mut path = Vec::new();
    if mark == Mark::Push {
        seen.mark(problem.start, 0);
    }

    while let Some(entry @ Entry { board, depth, step }) = stack.pop() {
        if mark == Mark::Pop {
            if seen.contains(board, depth) {
                continue;
            }
            seen.mark(board, depth);
        }
        on_visit(entry);
        path.truncate(depth as usize);
        path.push(step);
        if board == problem.goal {
            return Ok(path.split_off(1));
        }
        if Some(depth) == depth_limit {
            continue;
        }
        let successors = problem.successors(board);
        // Pushed last to first, so that they pop in the move order.
        for (step, next) in successors.clone().rev() {
            if !seen.contains(next, depth + 1) {
                stack.push(Entry { board: next, depth: depth + 1, step });
                if mark == Mark::Push {
                    seen.mark(next, depth + 1);
                }
            }
        }
        let bytes = || problem.space.bytes() + seen.depths.bytes() + size_of_val(stack.as_slice()) + path.len();
        meter.expand(successors.count(), stack.len(), bytes).map_err(|limit| limit.proving(0))?;
    }
    Err(Limit::Depth.proving(depth_limit.map_or(0, |limit| limit.saturating_add(1))))
}

/// The boards that are not worth another visit.
struct Seen {
    depths: Labels<u32>,
    /// Under a depth limit, a shorter way to a board may reach what the limit cut off before.
    depth_matters: bool,
}

impl Seen {
    fn contains(&self, board: Id, depth: u32) -> bool {
        if self.depth_matters { self.depths.get(board) <= depth } else { self.depths.get(board) != u32::MAX }
    }

    fn mark(&mut self, board: Id, depth: u32) {
        self.depths.set(board, depth);
    }
}
