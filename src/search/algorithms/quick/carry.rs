//! Takes one or two tiles to given cells, by a best-first search over where they and the blank are.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::task::Task;
use crate::puzzle::{Move, Shape, Tile};
use crate::search::Limit;
use crate::search::meter::Meter;

/// What a move costs, if it takes a bystander towards its home and if it takes one away.
const HELPFUL: u32 = 2;
const HARMFUL: u32 = 18;
/// What a move still to come counts for. A little above their mean, it keeps the search narrow.
const PLAIN: u32 = 11;

/// A board whose finished cells are fixed.
pub struct WorkingBoard {
    shape: Shape,
    blank_home: Tile,
    is_fixed: Vec<bool>,
    /// Each is named for its home.
    tiles: Vec<Tile>,
    pub path: Vec<Move>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The blank, and then the carried tiles. An unused place holds no cell's number.
    cells: [u16; 3],
    cost: u32,
    /// The parent, and the move from it.
    origin: Option<(usize, Move)>,
}

impl WorkingBoard {
    pub fn new(task: &Task) -> Self {
        let (shape, blank_home) = (task.shape, task.blank_home as Tile);
        Self { shape, blank_home, is_fixed: vec![false; shape.cells()], tiles: task.tiles.clone(), path: Vec::new() }
    }

    pub fn blank(&self) -> usize {
        self.cell_of(self.blank_home)
    }

    pub fn distance(&self, tile: Tile, cell: usize) -> usize {
        self.shape.distance(tile.into(), cell)
    }

    pub fn cell_of(&self, tile: Tile) -> usize {
        self.tiles.iter().position(|&other| other == tile).expect("a board has every tile")
    }

    pub fn fix(&mut self, cell: usize) {
        self.is_fixed[cell] = true;
    }

    /// Takes each tile to its cell, preferring routes that push other tiles homewards.
    pub fn carry(&mut self, deliveries: &[(Tile, usize)], meter: &mut Meter) -> Result<(), Limit> {
        let mut cells = [self.blank() as u16, u16::MAX, u16::MAX];
        cells[1..].iter_mut().zip(deliveries).for_each(|(cell, &(tile, _))| *cell = self.cell_of(tile) as u16);
        let mut nodes = vec![Node { cells, cost: 0, origin: None }];
        let (mut queue, mut closed) = (BinaryHeap::from([Reverse((0, 0))]), HashSet::new());
        let arrival = loop {
            let Reverse((_, index)) = queue.pop().expect("the open cells always leave room to carry two tiles");
            let node = nodes[index];
            if self.remaining(node.cells, deliveries) == 0 {
                break index;
            }
            if !closed.insert(node.cells) {
                continue;
            }
            let (blank, before) = (node.cells[0], nodes.len());
            for step in Move::ALL {
                let Some(from) = self.shape.neighbour(blank.into(), step).filter(|&cell| !self.is_fixed[cell]) else {
                    continue;
                };
                let mut cells = node.cells.map(|cell| if usize::from(cell) == from { blank } else { cell });
                cells[0] = from as u16;
                let tile = self.tile_at(from, index, &nodes);
                let is_helpful = self.distance(tile, blank.into()) < self.distance(tile, from);
                let cost = node.cost + if is_helpful { HELPFUL } else { HARMFUL };
                queue.push(Reverse((cost + PLAIN * self.remaining(cells, deliveries), nodes.len())));
                nodes.push(Node { cells, cost, origin: Some((index, step)) });
            }
            meter.expand(nodes.len() - before, queue.len(), || 2 * size_of_val(nodes.as_slice()))?;
        };
        let route: Vec<_> = std::iter::successors(nodes[arrival].origin, |&(parent, _)| nodes[parent].origin).collect();
        for &(parent, step) in route.iter().rev() {
            let blank = nodes[parent].cells[0].into();
            self.tiles.swap(blank, self.shape.neighbour(blank, step).unwrap_or(blank));
            self.path.push(step);
        }
        Ok(())
    }

    /// The tile in `cell` at a node, traced back through the last few moves. It only guides the search.
    fn tile_at(&self, mut cell: usize, mut index: usize, nodes: &[Node]) -> Tile {
        const LOOK_BACK: usize = 16;
        for _ in 0..LOOK_BACK {
            let Some((parent, _)) = nodes[index].origin else { break };
            if cell == usize::from(nodes[parent].cells[0]) {
                cell = nodes[index].cells[0].into();
            }
            index = parent;
        }
        self.tiles[cell]
    }

    /// About how many moves are left: a tile takes five a step in a straight line and three on a
    /// staircase, once the blank has reached it. Zero exactly when every tile has arrived.
    fn remaining(&self, cells: [u16; 3], deliveries: &[(Tile, usize)]) -> u32 {
        let journeys = cells[1..].iter().zip(deliveries).map(|(&cell, &(_, target))| {
            let ((row, col), (target_row, target_col)) =
                (self.shape.row_and_col(cell.into()), self.shape.row_and_col(target));
            let (down, across) = (row.abs_diff(target_row), col.abs_diff(target_col));
            (5 * down.max(across) + down.min(across), cell)
        });
        match journeys.clone().max() {
            Some((1.., farthest)) => {
                (journeys.map(|(moves, _)| moves).sum::<usize>()
                    + self.shape.distance(cells[0].into(), farthest.into())
                    - 5) as u32
            }
            _ => 0,
        }
    }
}
