//! The default DFS again, tuned for ranked boards, where it is nearly all the work of a batch.
//!
//! It keeps no counters, which allows its main saving: a board marked on push is pushed only once,
//! so the goal's path is settled when the goal is pushed, on average long before it pops.

use crate::puzzle::Move;
use crate::search::space::{Dense, Id, Problem, Space};

/// The path that [`super::search`] finds with `Mark::Push` and no depth limit.
pub fn search(problem: &Problem<&Dense>) -> Vec<Move> {
    let mut steps = problem.order.moves();
    steps.reverse();
    let neighbours = problem.space.neighbours(steps);
    let mut seen = vec![0_u16; problem.space.id_bound().div_ceil(16)];
    let mut mark = |board: Id| {
        let (word, bit) = (&mut seen[board as usize / 16], 1 << (board % 16));
        std::mem::replace(word, *word | bit) & bit == 0
    };
    let mut stack: Vec<(Id, u32)> = Vec::with_capacity(1 << 16);
    let mut path = Vec::with_capacity(1 << 16);
    let mut board = problem.start;
    mark(board);

    while board != problem.goal {
        // The last new successor would be popped at once, so it never goes on the stack.
        let mut first = None;
        let depth = (path.len() as u32) << 2;
        for (choice, next) in (0..).zip(neighbours(board)) {
            if mark(next) {
                stack.extend(first.replace((next, depth | choice)));
                if next == problem.goal {
                    break;
                }
            }
        }
        let (next, way) = first.or_else(|| stack.pop()).expect("a solvable board reaches its goal");
        path.truncate(way as usize >> 2);
        path.push(steps[way as usize % 4]);
        board = next;
    }
    path
}
