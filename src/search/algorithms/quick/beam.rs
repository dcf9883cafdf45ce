//! Beam search: breadth-first, but keeping only the most promising boards of each depth.

use hashbrown::HashTable;

use crate::heuristic::{Estimator, Slide};
use crate::puzzle::{Move, Puzzle, Tile};
use crate::search::Limit;
use crate::search::meter::Meter;

pub struct Beam {
    pub width: usize,
    /// How many depths to go on without finding a better place to stop.
    pub patience: usize,
}

#[derive(Clone, Copy)]
struct Candidate<S> {
    estimate: S,
    /// Stands for the board. A collision would only lose a candidate.
    hash: u64,
    /// Its parent's place in the previous depth.
    parent: u32,
    blank: u16,
    step: Move,
}

/// How many depths back a board is remembered. Longer cycles are rare and do no harm.
const MEMORY: usize = 16;

fn mix(tile: Tile, cell: usize) -> u64 {
    let spread = (u64::from(tile) << 16 | cell as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

impl Beam {
    /// The path to the board at which its length plus `outlook` is least.
    pub fn search<E: Estimator>(
        &self,
        puzzle: &Puzzle,
        estimator: &E,
        outlook: impl Fn(&E::State) -> u32,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Limit> {
        let (shape, start) = (puzzle.shape(), puzzle.start());
        let exits: Vec<_> = (0..shape.cells()).map(|cell| Move::ALL.map(|step| shape.neighbour(cell, step))).collect();
        let root = Candidate {
            estimate: estimator.start(start.tiles()),
            hash: 0,
            parent: 0,
            blank: start.blank() as u16,
            step: Move::Left,
        };
        let (mut level, mut boards, mut next_boards) = (vec![root], start.tiles().to_vec(), Vec::new());
        // For each depth from 1, each board's parent and last move.
        let mut history: Vec<Vec<(u32, Move)>> = Vec::new();
        let mut seen = [HashTable::<u64>::new(), HashTable::new()];
        let (mut best, mut best_depth) = (outlook(&root.estimate), 0);

        while history.len() < best_depth + self.patience
            && level.first().is_some_and(|leader| estimator.value(&leader.estimate) > 0)
        {
            let mut candidates = Vec::with_capacity(3 * level.len());
            for ((parent, node), tiles) in (0..).zip(&level).zip(boards.chunks(shape.cells())) {
                let (to, before) = (usize::from(node.blank), candidates.len());
                for (step, from) in Move::ALL.into_iter().zip(exits[to]) {
                    let Some(from) = from.filter(|_| history.is_empty() || step != node.step.opposite()) else {
                        continue;
                    };
                    let (tile, mut estimate) = (tiles[from], node.estimate);
                    estimator.advance(&mut estimate, tiles, Slide { tile, from, to });
                    candidates.push(Candidate {
                        estimate,
                        hash: node.hash ^ mix(tile, from) ^ mix(tile, to),
                        parent,
                        blank: from as u16,
                        step,
                    });
                }
                meter.expand(candidates.len() - before, level.len(), || {
                    2 * size_of_val(boards.as_slice()) + 8 * self.width * history.len()
                })?;
            }
            if history.len().is_multiple_of(MEMORY) {
                seen.swap(0, 1);
                seen[0].clear();
            }
            candidates.retain(|&Candidate { hash, .. }| {
                let is_new = seen.iter().all(|table| table.find(hash, |&other| other == hash).is_none());
                if is_new {
                    seen[0].insert_unique(hash, hash, |&hash| hash);
                }
                is_new
            });
            // The key is total and the survivors keep their order, so the result is the same everywhere.
            let key = |candidate: &Candidate<E::State>| (estimator.value(&candidate.estimate), candidate.hash);
            if candidates.len() > self.width {
                let cut = *candidates.iter().map(key).collect::<Vec<_>>().select_nth_unstable(self.width).1;
                candidates.retain(|candidate| key(candidate) < cut);
            }
            let Some(leader) = (0..candidates.len()).min_by_key(|&index| key(&candidates[index])) else { break };
            candidates.swap(0, leader);

            next_boards.clear();
            for candidate in &candidates {
                let (parent, first) = (candidate.parent as usize, next_boards.len());
                next_boards.extend_from_slice(&boards[parent * shape.cells()..][..shape.cells()]);
                next_boards.swap(first + usize::from(level[parent].blank), first + usize::from(candidate.blank));
            }
            std::mem::swap(&mut boards, &mut next_boards);
            history.push(candidates.iter().map(|candidate| (candidate.parent, candidate.step)).collect());
            level = candidates;
            let score = history.len() as u32 + outlook(&level[0].estimate);
            if score < best {
                (best, best_depth) = (score, history.len());
            }
        }
        Ok(leaders_path(&history[..best_depth]))
    }
}

/// The path to the first board of the last depth.
fn leaders_path(history: &[Vec<(u32, Move)>]) -> Vec<Move> {
    let mut place = 0;
    let step_back = |level: &Vec<(u32, Move)>| {
        let (parent, step) = level[place];
        place = parent as usize;
        step
    };
    let mut path: Vec<Move> = history.iter().rev().map(step_back).collect();
    path.reverse();
    path
}
