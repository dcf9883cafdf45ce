//! A*: Dijkstra's algorithm, ordered by the cost so far plus an estimate of the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::heuristic::{Estimator, Slide};
use crate::puzzle::{CostModel, Move, MoveOrder, Puzzle};
use crate::search::estimators::{AccountHandle, Halt, Informed};
use crate::search::meter::Meter;
use crate::search::observer::{Observer, Popped};
use crate::search::space::canonical::{self, UNREACHED};
use crate::search::space::{Hashed, Id, Labels, Problem, Space};

/// An expansion here costs about this many of IDA*'s, and memory besides.
const WORK_PER_EXPANSION: u64 = 16;

pub struct AStar<'a, O> {
    pub puzzle: &'a Puzzle,
    pub model: CostModel,
    pub order: MoveOrder,
    pub observer: &'a mut O,
}

impl<O: Observer> Informed for AStar<'_, O> {
    fn run<E: Estimator>(
        &mut self,
        estimator: &E,
        meter: &mut Meter,
        account: AccountHandle,
    ) -> Result<Vec<Move>, Halt> {
        let problem = &mut Problem::new(Hashed::new(self.puzzle.shape()), self.puzzle, self.model, self.order);
        let mut tiles = self.puzzle.start().tiles().to_vec();
        let mut cheapest = Labels::new(&problem.space, UNREACHED);
        let mut estimates = Labels::new(&problem.space, estimator.start(&tiles));
        cheapest.set(problem.start, 0);
        // Ties go to the lower cost so far. The goal then pops after every board on every cheapest
        // path, which is what it takes to pick the canonical one.
        let mut queue: BinaryHeap<Reverse<(u32, u32, Id)>> = BinaryHeap::from([Reverse((0, 0, problem.start))]);
        let observer = &mut *self.observer;
        observer.begin();

        while let Some(Reverse((total, cost, board))) = queue.pop() {
            if cost > cheapest.get(board) {
                observer.skip(&problem.space, board);
                continue;
            }
            let estimate = estimator.value(&estimates.get(board));
            observer.pop(&problem.space, Popped { board, cost, estimate, step: None });
            if board == problem.goal {
                break;
            }
            problem.space.unpack(board, &mut tiles);
            let successors = problem.successors(board);
            for (step, next) in successors.clone() {
                let next_cost = cost + problem.cost(board, next);
                let is_cheaper = next_cost < cheapest.get(next);
                observer.generate(&problem.space, step, next, is_cheaper);
                if is_cheaper {
                    let (from, to, mut estimate) =
                        (problem.space.blank(next), problem.space.blank(board), estimates.get(board));
                    estimator.advance(&mut estimate, &tiles, Slide { tile: tiles[from], from, to });
                    cheapest.set(next, next_cost);
                    estimates.set(next, estimate);
                    queue.push(Reverse((next_cost + estimator.value(&estimate), next_cost, next)));
                }
            }
            let bytes = || problem.space.bytes() + cheapest.bytes() + estimates.bytes() + size_of_val(queue.as_slice());
            meter
                .expand(successors.count(), queue.len(), bytes)
                .map_err(|limit| Halt::Stopped(limit.proving(total)))?;
            if account.charge(WORK_PER_EXPANSION) {
                return Err(Halt::Upgrade);
            }
        }
        Ok(canonical::from_forward_costs(problem, &cheapest))
    }
}
