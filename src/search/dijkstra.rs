//! Dijkstra's algorithm.

use super::bucket_queue::BucketQueue;
use super::canonical::{self, UNREACHED};
use super::meter::Meter;
use super::outcome::Found;
use super::space::{Labels, Problem, Space};

/// It keeps costs but no parents: of several cheapest ways to a board, the first found need not be
/// the canonical one, so that path is picked from the costs afterwards.
pub fn search(problem: &mut Problem<impl Space>, meter: &mut Meter) -> Found {
    let mut cheapest = Labels::new(&problem.space, UNREACHED);
    let mut queue = BucketQueue::default();
    cheapest.set(problem.start, 0);
    queue.push(0, problem.start);

    while let Some((cost, board)) = queue.pop() {
        if cost > cheapest.get(board) {
            continue; // A cheaper way to this board was queued later, and has been expanded.
        }
        if board == problem.goal {
            break;
        }
        let successors = problem.successors(board);
        for (_, next) in successors.clone() {
            let next_cost = cost + problem.cost(board, next);
            if next_cost < cheapest.get(next) {
                cheapest.set(next, next_cost);
                queue.push(next_cost, next);
            }
        }
        let bytes = || problem.space.bytes() + cheapest.bytes() + queue.bytes();
        meter.expand(successors.count(), queue.len(), bytes).map_err(|limit| limit.proving(cost))?;
    }
    Ok(canonical::from_forward_costs(problem, &cheapest))
}
