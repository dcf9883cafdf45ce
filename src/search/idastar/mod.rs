//! Iterative-deepening A*.

use super::meter::Meter;
use super::outcome::Found;
use crate::heuristic::{Estimator, Slide};
use crate::puzzle::{CostModel, Move, MoveOrder, Puzzle, Tile};
use crate::search::Limit;

pub fn search<E: Estimator>(
    puzzle: &Puzzle,
    model: CostModel,
    order: MoveOrder,
    estimator: &E,
    meter: &mut Meter,
) -> Found {
    let tiles = puzzle.start().tiles().to_vec();
    let state = estimator.start(&tiles);
    let mut walk = Walk {
        puzzle,
        model,
        order,
        estimator,
        tiles,
        path: Vec::new(),
        bound: estimator.value(&state),
        next_bound: u32::MAX,
    };
    loop {
        if walk.descend(puzzle.start().blank(), 0, state, meter).map_err(|limit| limit.proving(walk.bound))? {
            return Ok(walk.path);
        }
        walk.bound = std::mem::replace(&mut walk.next_bound, u32::MAX);
    }
}

struct Walk<'a, E> {
    puzzle: &'a Puzzle,
    model: CostModel,
    order: MoveOrder,
    estimator: &'a E,
    tiles: Vec<Tile>,
    path: Vec<Move>,
    bound: u32,
    next_bound: u32,
}

impl<E: Estimator> Walk<'_, E> {
    fn descend(&mut self, blank: usize, cost: u32, state: E::State, meter: &mut Meter) -> Result<bool, Limit> {
        let total = cost + self.estimator.value(&state);
        if total > self.bound {
            self.next_bound = self.next_bound.min(total);
            return Ok(false);
        }
        let goal = self.puzzle.goal().tiles();
        if total == cost && self.tiles == goal {
            return Ok(true);
        }
        let back = self.path.last().map(|step| step.opposite());
        let shape = self.puzzle.shape();
        let steps = self.order.moves().into_iter().filter(|&step| Some(step) != back);
        let steps = steps.filter_map(|step| Some((step, shape.neighbour(blank, step)?)));
        meter.expand(steps.clone().count(), self.path.len(), || 0)?;
        for (step, from) in steps {
            let tile = self.tiles[from];
            let next = self.estimator.after(&state, &self.tiles, Slide { tile, from, to: blank });
            self.tiles.swap(from, blank);
            self.path.push(step);
            let displaced =
                || self.tiles.iter().zip(goal).filter(|&(&tile, &wanted)| tile != 0 && tile != wanted).count() as u32;
            if self.descend(from, cost + self.model.price(tile, displaced), next, meter)? {
                return Ok(true);
            }
            self.path.pop();
            self.tiles.swap(from, blank);
        }
        Ok(false)
    }
}
