//! Depth-first search with an explicit stack.

use crate::puzzle::Move;
use crate::search::meter::Meter;
use crate::search::observer::{Observer, Popped};
use crate::search::outcome::Found;
use crate::search::space::{Id, Labels, Problem, Space};
use crate::search::{Algorithm, Limit, Mark};

/// A board on the stack, with the length and the last move of the path that reached it.
#[derive(Clone, Copy)]
struct Visit {
    board: Id,
    depth: u32,
    /// `None` at the start.
    step: Option<Move>,
}

/// Always goes on from the newest board, and returns the first path that reaches the goal. On a
/// solvable puzzle, only a depth limit can empty the stack.
pub fn search(
    problem: &mut Problem<impl Space>,
    Algorithm { mark, depth_limit, revisits, tests_goal_on_push, .. }: Algorithm,
    meter: &mut Meter,
    observer: &mut impl Observer,
) -> Found {
    let mut seen =
        Seen { depths: Labels::new(&problem.space, u32::MAX), mark, depth_matters: revisits && depth_limit.is_some() };
    let mut stack = vec![Visit { board: problem.start, depth: 0, step: None }];
    let mut path = Vec::new();
    seen.admit(Mark::Push, problem.start, 0);
    observer.begin();

    while let Some(Visit { board, depth, step }) = stack.pop() {
        if mark == Mark::Pop && !seen.admit(Mark::Pop, board, depth) {
            observer.skip(&problem.space, board);
            continue;
        }
        observer.pop(&problem.space, Popped { board, cost: depth, estimate: 0, step });
        // Everything popped since this board's parent descends from it, so the parent's path is a prefix.
        path.truncate(depth.saturating_sub(1) as usize);
        path.extend(step);
        if board == problem.goal {
            return Ok(path);
        }
        if Some(depth) == depth_limit {
            continue;
        }
        let successors = problem.successors(board);
        if let Some((last, _)) = successors.clone().find(|&(_, next)| tests_goal_on_push && next == problem.goal) {
            path.push(last);
            return Ok(path);
        }
        // Pushed last to first, so that they pop in the move order.
        for (step, next) in successors.clone().rev() {
            let is_new = seen.admit(Mark::Push, next, depth + 1);
            observer.generate(&problem.space, step, next, is_new);
            if is_new {
                stack.push(Visit { board: next, depth: depth + 1, step: Some(step) });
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
    mark: Mark,
    /// Under a depth limit, a shorter way to a board may reach what the limit cut off before.
    depth_matters: bool,
}

impl Seen {
    /// Says whether a board is new, and marks it if `now` is when this search marks boards.
    fn admit(&mut self, now: Mark, board: Id, depth: u32) -> bool {
        let is_new =
            if self.depth_matters { depth < self.depths.get(board) } else { self.depths.get(board) == u32::MAX };
        if is_new && now == self.mark {
            self.depths.set(board, depth);
        }
        is_new
    }
}
