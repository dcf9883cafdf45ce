//! Beam search: breadth-first, but keeping only the most promising boards of each depth.
//!
//! It differs from the textbook in two ways. It goes on after reaching the goal, because a deeper path may be cheaper.
//! And it gives up when it has made no progress for a while, with the path to the most promising board that it has met.

use super::level::{BeamNode, Level, ParentLink};
use super::score::BoardScorer;
use super::selection::{LEVELS_REMEMBERED, RecentBoards, keep_best};
use super::task::{NO_CELL, Task};
use crate::heuristic::blocks::Block;
use crate::puzzle::Move;
use crate::search::Limit;
use crate::search::meter::Meter;
use crate::support::cpu::with_best_instructions;

/// About how many moves it takes to finish by rows and columns, for each step that a tile is still from home.
const MOVES_PER_STEP: u64 = 3;
/// The potential is fitted to the beam's boards again once in this many depths.
const REFIT_EVERY: usize = 8;

#[derive(Clone, Copy)]
pub struct Beam {
    /// The most boards that are kept at each depth.
    pub width: usize,
    /// How many depths to go on without finding a better place to stop.
    pub patience: usize,
    /// Only a path that costs less is of use.
    pub ceiling: u32,
}

impl Beam {
    /// The memory that a search to `depth` takes for each unit of its width.
    pub fn bytes_per_board(cells: usize, depth: usize) -> usize {
        // There are two levels, and each has a board both by cell and by tile.
        let boards = 4 * cells * size_of::<u16>();
        // A node is in both levels, and has up to four children.
        let nodes = 6 * size_of::<BeamNode>();
        // A slot takes 8 bytes, and rounding up may double their number.
        let recent_boards = 16 * LEVELS_REMEMBERED;
        boards + nodes + recent_boards + depth * size_of::<ParentLink>()
    }

    /// The cheapest path found to the goal or, if none is found, the path to the most promising board.
    pub fn search(self, task: &Task, blocks: &[Block], meter: &mut Meter) -> Result<Vec<Move>, Limit> {
        if task.is_solved() {
            return Ok(Vec::new());
        }
        let cells = task.shape.cells();
        let expander = Expander { task, neighbours: task.neighbours(), scorer: BoardScorer::new(task, blocks) };
        let mut level = Level::start(task);
        let mut progress = BeamProgress::new(&level.nodes[0], self.ceiling);
        let mut potential = vec![0; cells];
        let mut recent = RecentBoards::default();
        let mut bytes = 0;
        // These keep their memory from one depth to the next.
        let mut children = Vec::new();
        let mut ranks = Vec::new();
        let mut next_level = Level::default();

        let mut depth = 0;
        while !level.nodes.is_empty() && depth < progress.best.depth + self.patience {
            depth += 1;
            with_best_instructions(
                #[inline(always)]
                || expander.expand(&level, progress.ceiling, &mut children, meter, bytes),
            )?;
            meter.counters.record_depth(depth as u32);
            progress.take_goal(&mut children, depth);

            expander.refit_potential(&mut potential, &level, depth);
            keep_best(&mut children, self.width, &mut ranks, &potential);
            recent.drop_repeats(&mut children);
            progress.record_level(&children, depth);

            next_level.fill(&level, &children, cells);
            std::mem::swap(&mut level, &mut next_level);
            // The buffers stay as large as the widest level has made them, and the links of every level are kept.
            bytes = bytes.max(children.len() * Self::bytes_per_board(cells, 0));
            bytes += children.len() * size_of::<ParentLink>();
        }
        Ok(progress.best_path())
    }
}

/// Generates and scores the children of a level.
struct Expander<'a> {
    task: &'a Task,
    neighbours: Vec<[u16; 4]>,
    scorer: BoardScorer<'a>,
}

impl Expander<'_> {
    /// Fills `children` with the children of `level` that could still lead to a path below `ceiling`.
    ///
    /// This is the beam's hot loop. A child's hash, score and distance are its parent's, changed for the one tile that
    /// moves, so no board is copied. `bytes` is the memory in use.
    #[inline(always)]
    fn expand(
        &self,
        level: &Level,
        ceiling: u32,
        children: &mut Vec<BeamNode>,
        meter: &mut Meter,
        bytes: usize,
    ) -> Result<(), Limit> {
        let cells = self.task.shape.cells();
        let boards = level.boards.chunks_exact(2 * cells);
        children.clear();
        for ((index, node), board) in (0..).zip(&level.nodes).zip(boards) {
            let to = usize::from(node.blank);
            let children_before = children.len();
            for (step, &blank) in (0..).zip(&self.neighbours[to]) {
                if blank == NO_CELL || blank == node.previous_blank {
                    continue;
                }
                let from = usize::from(blank);
                let tile = usize::from(board[from]);
                let change = self.scorer.change(&board[cells..], tile, from, to);
                let weight = self.task.weights[tile];
                let cost = node.cost + weight;
                // The distance rises or falls by the tile's weight, without a branch.
                let distance = node.distance + 2 * weight * u32::from(change.is_away_from_home) - weight;
                if cost + distance < ceiling {
                    children.push(BeamNode {
                        hash: node.hash ^ zobrist_key(tile, from) ^ zobrist_key(tile, to),
                        score: node.score.wrapping_add(change.score),
                        cost,
                        distance,
                        link: ParentLink::new(index, step),
                        blank,
                        previous_blank: node.blank,
                    });
                }
            }
            meter.expand(children.len() - children_before, level.nodes.len(), || bytes)?;
        }
        Ok(())
    }

    /// Fits the potential to the level's first board: thoroughly at the start, and later by one step now and then.
    fn refit_potential(&self, potential: &mut [i32], level: &Level, depth: usize) {
        let shape = self.task.shape;
        let steps = if depth == 1 {
            2 * shape.rows().max(shape.cols())
        } else if depth.is_multiple_of(REFIT_EVERY) {
            1
        } else {
            0
        };
        let tiles = &level.boards[..shape.cells()];
        for _ in 0..steps {
            self.scorer.fit_potential(potential, tiles, level.nodes[0].blank.into(), &self.neighbours);
        }
    }
}

/// What a tile in a cell adds to a board's hash. It is computed with two constants of SplitMix64, and not looked up.
fn zobrist_key(tile: usize, cell: usize) -> u64 {
    let spread = ((tile << 16 | cell) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// A node at which the beam's path could end. The least is the best, so the order of the fields matters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Endpoint {
    /// What the whole path would cost if it were finished from here by rows and columns. It is 0 for the goal.
    outlook: u64,
    depth: usize,
    link: ParentLink,
}

impl Endpoint {
    fn short_of_goal(node: &BeamNode, depth: usize) -> Self {
        Self { outlook: u64::from(node.cost) + MOVES_PER_STEP * u64::from(node.distance), depth, link: node.link }
    }
}

/// The best endpoint so far, and what is needed to trace the path to it.
struct BeamProgress {
    best: Endpoint,
    has_reached_goal: bool,
    /// Only a path that costs less is of use. It falls each time the goal is reached.
    ceiling: u32,
    /// The links of each level's nodes, from depth 1 on.
    links: Vec<Vec<ParentLink>>,
}

impl BeamProgress {
    fn new(root: &BeamNode, ceiling: u32) -> Self {
        Self { best: Endpoint::short_of_goal(root, 0), has_reached_goal: false, ceiling, links: Vec::new() }
    }

    /// If some children are the goal, takes the cheapest as the endpoint, and drops every child that cannot beat it.
    fn take_goal(&mut self, children: &mut Vec<BeamNode>, depth: usize) {
        let goals = children.iter().filter(|child| child.distance == 0);
        let Some(&goal) = goals.min_by_key(|child| child.cost) else { return };
        self.best = Endpoint { outlook: 0, depth, link: goal.link };
        self.has_reached_goal = true;
        self.ceiling = goal.cost;
        children.retain(|child| child.cost + child.distance < goal.cost);
    }

    fn record_level(&mut self, nodes: &[BeamNode], depth: usize) {
        if !self.has_reached_goal {
            let endpoints = nodes.iter().map(|node| Endpoint::short_of_goal(node, depth));
            if let Some(best_of_level) = endpoints.min_by_key(|endpoint| endpoint.outlook) {
                self.best = self.best.min(best_of_level);
            }
        }
        self.links.push(nodes.iter().map(|node| node.link).collect());
    }

    /// Follows the links back from the best endpoint.
    fn best_path(&self) -> Vec<Move> {
        let Endpoint { depth, mut link, .. } = self.best;
        if depth == 0 {
            return Vec::new();
        }
        let mut path = vec![link.step()];
        for level in self.links[..depth - 1].iter().rev() {
            link = level[link.parent()];
            path.push(link.step());
        }
        path.reverse();
        path
    }
}
