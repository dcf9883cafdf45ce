//! Beam search: breadth-first, but keeping only the most promising boards of each depth.

use super::score::Scorer;
use super::task::Task;
use crate::heuristic::blocks::Block;
use crate::puzzle::Move;
use crate::search::Limit;
use crate::search::meter::Meter;
use crate::support::cpu::{prefetch, with_best_instructions};

/// About how many moves it takes to finish by rows and columns, for each step that a tile is still from home.
const MOVES_PER_STEP: u64 = 3;
/// The table of boards already seen has room for about this many depths.
const MEMORY: usize = 8;
/// The ground follows the boards once in this many depths.
const SETTLE_EVERY: usize = 8;

#[derive(Clone, Copy)]
pub struct Beam {
    pub width: usize,
    /// How many depths to go on without finding a better place to stop.
    pub patience: usize,
    /// Only a path that costs less is of use.
    pub ceiling: u32,
}

#[derive(Clone, Copy)]
struct Node {
    /// Stands for the board. A collision would only lose a node.
    hash: u64,
    score: i32,
    cost: u32,
    /// The cost of taking each tile straight home; 0 only at the goal.
    distance: u32,
    /// Its parent's place in the previous depth, above two bits for the move.
    origin: u32,
    blank: u16,
    /// The cell that the blank came from.
    previous: u16,
}

/// The boards of one depth. Each is its tiles by cell, and then its cells by tile.
#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    boards: Vec<u16>,
}

/// A place to stop: how much the whole path would then cost, and the depth and the origin of its node.
type Stop = (u64, usize, u32);

fn mix(tile: usize, cell: usize) -> u64 {
    let spread = ((tile << 16 | cell) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

impl Beam {
    /// What a search of so many depths takes for each unit of its width.
    pub fn bytes_per_board(cells: usize, depth: usize) -> usize {
        8 * cells + 6 * size_of::<Node>() + 16 * MEMORY + 4 * depth
    }

    /// The cheapest path found to the goal or, if none is, the path to the most promising board.
    pub fn search(self, task: &Task, blocks: &[Block], meter: &mut Meter) -> Result<Vec<Move>, Limit> {
        let (shape, cells, scorer) = (task.shape, task.shape.cells(), Scorer::new(task, blocks));
        let exits: Vec<[u16; 4]> = (0..cells)
            .map(|cell| Move::ALL.map(|step| shape.neighbour(cell, step).map_or(u16::MAX, |next| next as u16)))
            .collect();
        let distance = task.distance(|tile| task.weights[tile]);
        let root =
            Node { hash: 0, score: 0, cost: 0, distance, origin: 0, blank: task.blank as u16, previous: u16::MAX };
        let (mut level, mut next) =
            (Level { nodes: vec![root], boards: [&task.tiles[..], &task.cells()].concat() }, Level::default());
        let (mut children, mut ranks, mut history) = (Vec::new(), Vec::new(), Vec::<Vec<u32>>::new());
        let (mut ground, mut seen) = (vec![0; cells], Seen::default());
        let (mut ceiling, mut stop): (u32, Stop) = (self.ceiling, (MOVES_PER_STEP * u64::from(distance), 0, 0));
        let (mut is_solved, mut bytes) = (distance == 0, 0);

        while !level.nodes.is_empty() && distance > 0 && history.len() < stop.1 + self.patience {
            children.clear();
            with_best_instructions(
                #[inline(always)]
                || {
                    for ((place, node), board) in (0..).zip(&level.nodes).zip(level.boards.chunks_exact(2 * cells)) {
                        let (to, before) = (usize::from(node.blank), children.len());
                        for (step, &from) in
                            (0..).zip(&exits[to]).filter(|&(_, &from)| from != u16::MAX && from != node.previous)
                        {
                            let (blank, from, tile) = (from, usize::from(from), usize::from(board[usize::from(from)]));
                            let ((change, is_away), weight) =
                                (scorer.change(&board[cells..], tile, from, to), task.weights[tile]);
                            let (cost, distance) =
                                (node.cost + weight, node.distance + 2 * weight * u32::from(is_away) - weight);
                            if cost + distance < ceiling {
                                let (hash, score) =
                                    (node.hash ^ mix(tile, from) ^ mix(tile, to), node.score.wrapping_add(change));
                                children.push(Node {
                                    hash,
                                    score,
                                    cost,
                                    distance,
                                    origin: place << 2 | step,
                                    blank,
                                    previous: node.blank,
                                });
                            }
                        }
                        meter.expand(children.len() - before, level.nodes.len(), || bytes)?;
                    }
                    Ok(())
                },
            )?;
            let depth = history.len() + 1;
            meter.counters.reach(depth as u32);
            if let Some(arrival) = children.iter().filter(|child| child.distance == 0).min_by_key(|child| child.cost) {
                (ceiling, stop, is_solved) = (arrival.cost, (0, depth, arrival.origin), true);
                children.retain(|child| child.cost + child.distance < ceiling);
            }
            let rounds =
                if depth == 1 { 2 * shape.rows().max(shape.cols()) } else { usize::from(depth % SETTLE_EVERY == 0) };
            for _ in 0..rounds {
                scorer.settle(&mut ground, &level.boards, level.nodes[0].blank.into(), &exits);
            }
            keep_best(&mut children, self.width, &mut ranks, &ground);
            seen.drop_repeats(&mut children);
            let outlook =
                |node: &Node| (u64::from(node.cost) + MOVES_PER_STEP * u64::from(node.distance), depth, node.origin);
            stop = children.iter().map(outlook).filter(|_| !is_solved).fold(stop, Stop::min);

            next.fill(&level, &children, cells);
            std::mem::swap(&mut level, &mut next);
            history.push(children.iter().map(|child| child.origin).collect());
            bytes = bytes.max(level.nodes.len() * Self::bytes_per_board(cells, 0)) + 4 * level.nodes.len();
        }
        let (_, depth, origin) = stop;
        let parents = history[..depth.saturating_sub(1)].iter().rev().scan(origin, |origin, level| {
            *origin = level[*origin as usize >> 2];
            Some(*origin)
        });
        let mut path: Vec<Move> =
            [origin].into_iter().chain(parents).take(depth).map(|origin| Move::ALL[origin as usize % 4]).collect();
        path.reverse();
        Ok(path)
    }
}

/// The ranks are all different and the survivors keep their order, so the result is the same everywhere.
fn keep_best(nodes: &mut Vec<Node>, width: usize, ranks: &mut Vec<i64>, ground: &[i32]) {
    if nodes.len() > width {
        let base = nodes[0].score;
        let rank = |node: &Node| {
            i64::from(node.score.wrapping_sub(base).wrapping_add(ground[usize::from(node.blank)])) << 32
                | i64::from(node.origin)
        };
        ranks.clear();
        ranks.extend(nodes.iter().map(rank));
        let (cut, mut kept) = (*ranks.select_nth_unstable(width).1, 0);
        for index in 0..nodes.len() {
            nodes[kept] = nodes[index];
            kept += usize::from(rank(&nodes[kept]) < cut);
        }
        nodes.truncate(kept);
    }
}

/// Recent boards, each as the top of its hash and its cost. A newer one takes an older one's place.
#[derive(Default)]
struct Seen(Vec<(u32, u32)>);

impl Seen {
    fn drop_repeats(&mut self, nodes: &mut Vec<Node>) {
        const AHEAD: usize = 16;
        let size = (MEMORY * nodes.len()).max(4096).next_power_of_two();
        if size > self.0.len() {
            self.0 = vec![(0, u32::MAX); size];
        }
        let (mask, mut kept) = (self.0.len() - 1, 0);
        for index in 0..nodes.len() {
            nodes.get(index + AHEAD).inspect(|later| prefetch(&self.0[later.hash as usize & mask]));
            let (node, slot) = (nodes[index], &mut self.0[nodes[index].hash as usize & mask]);
            if slot.0 != (node.hash >> 32) as u32 || node.cost < slot.1 {
                (*slot, nodes[kept]) = (((node.hash >> 32) as u32, node.cost), node);
                kept += 1;
            }
        }
        nodes.truncate(kept);
    }
}

impl Level {
    fn fill(&mut self, parents: &Self, children: &[Node], cells: usize) {
        self.nodes.clear();
        self.nodes.extend_from_slice(children);
        self.boards.resize(children.len() * 2 * cells, 0);
        for (child, board) in children.iter().zip(self.boards.chunks_exact_mut(2 * cells)) {
            let parent = &parents.boards[(child.origin as usize >> 2) * 2 * cells..][..2 * cells];
            board.copy_from_slice(parent);
            // Nothing reads the blank's entries.
            let tile = parent[usize::from(child.blank)];
            (board[usize::from(child.previous)], board[cells + usize::from(tile)]) = (tile, child.previous);
        }
    }
}
