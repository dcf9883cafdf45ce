//! Dijkstra's algorithm with its defaults. Any other variant is a setting of [`best_first`](super::best_first).

use crate::search::meter::Meter;
use crate::search::outcome::Found;
use crate::search::space::bucket_queue::BucketQueue;
use crate::search::space::canonical::{self, UNREACHED};
use crate::search::space::{Labels, Problem, Space};

/// It keeps costs but no parents: of several cheapest ways to a board, the first found need not be
/// the canonical one, so that path is picked from the costs afterwards.
pub fn search(problem: &mut Problem<impl Space>, meter: &mut Meter) -> Found {
    let mut cheapest = Labels::new(&problem.space, UNREACHED);
    let mut queue = BucketQueue::default();
    cheapest.set(problem.start, 0);
    queue.push(0, (problem.start, 0));

    while let Some((cost, (board, depth))) = queue.pop() {
        meter.counters.popped += 1;
        if cost > cheapest.get(board) {
            // A cheaper way to this board was queued later, and has been expanded.
            continue;
        }
        if board == problem.goal {
            break;
        }
        let (successors, waiting) = (problem.successors(board), queue.len());
        for (_, next) in successors.clone() {
            let next_cost = cost + problem.cost(board, next);
            if next_cost < cheapest.get(next) {
                cheapest.set(next, next_cost);
                queue.push(next_cost, (next, depth + 1));
            }
        }
        meter.counters.reach(depth + u32::from(queue.len() > waiting));
        let bytes = || problem.space.bytes() + cheapest.bytes() + queue.bytes();
        meter.expand(successors.count(), queue.len(), bytes).map_err(|limit| limit.proving(cost))?;
    }
    Ok(canonical::from_forward_costs(problem, &cheapest))
}
