//! Dijkstra's algorithm.

use crate::search::meter::Meter;
use crate::search::observer::{Observer, Popped};
use crate::search::outcome::Found;
use crate::search::space::bucket_queue::BucketQueue;
use crate::search::space::canonical::{self, UNREACHED};
use crate::search::space::{Labels, Problem, Space};

/// It keeps costs but no parents: of several cheapest ways to a board, the first found need not be
/// the canonical one, so that path is picked from the costs afterwards.
pub fn search(problem: &mut Problem<impl Space>, meter: &mut Meter, observer: &mut impl Observer) -> Found {
    let mut cheapest = Labels::new(&problem.space, UNREACHED);
    let mut queue = BucketQueue::default();
    cheapest.set(problem.start, 0);
    queue.push(0, problem.start);
    observer.begin();

    while let Some((cost, board)) = queue.pop() {
        if cost > cheapest.get(board) {
            // A cheaper way to this board was queued later, and has been expanded.
            observer.skip(&problem.space, board);
            continue;
        }
        observer.pop(&problem.space, Popped { board, cost, estimate: 0, step: None });
        if board == problem.goal {
            break;
        }
        let successors = problem.successors(board);
        for (step, next) in successors.clone() {
            let next_cost = cost + problem.cost(board, next);
            let is_cheaper = next_cost < cheapest.get(next);
            observer.generate(&problem.space, step, next, is_cheaper);
            if is_cheaper {
                cheapest.set(next, next_cost);
                queue.push(next_cost, next);
            }
        }
        let bytes = || problem.space.bytes() + cheapest.bytes() + queue.bytes();
        meter.expand(successors.count(), queue.len(), bytes).map_err(|limit| limit.proving(cost))?;
    }
    Ok(canonical::from_forward_costs(problem, &cheapest))
}
