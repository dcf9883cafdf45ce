//! A search's steps with whole boards, as [`Solver::observe`](super::Solver::observe) shows them.

use std::ops::ControlFlow;

use super::observer::{Observer, Popped};
use super::space::{Id, Space};
use super::{Algorithm, Fate, Limit, Method, Reception, Stop};
use crate::puzzle::{Board, Move, Puzzle};

/// A place in the search tree. A board that is queued twice has two.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// How many boards were queued before it, since the search last began at the start.
    pub index: usize,
    /// The moves from the start.
    pub depth: u32,
    /// Their cost, called g.
    pub cost: u64,
    /// The estimate of the rest, called h; 0 in a search without one.
    pub estimate: u32,
}

/// One board taken from the frontier.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The board.
    pub board: Board,
    /// Its place in the tree.
    pub node: Node,
    /// What became of it.
    pub fate: Fate,
    /// In the order in which they were generated.
    pub successors: Vec<Successor>,
    /// How many boards wait afterwards.
    pub frontier: usize,
    /// The depth limit in force.
    pub depth_limit: Option<u32>,
}

/// A board one move from that of a [`Step`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Successor {
    /// The move that leads to it.
    pub step: Move,
    /// The board.
    pub board: Board,
    /// What became of it.
    pub reception: Reception,
    /// Its place in the tree, if it was accepted.
    pub node: Option<Node>,
}

impl Step {
    /// Whether the search ends here, at the goal.
    pub fn finds_goal(&self) -> bool {
        self.fate == Fate::Goal || self.successors.iter().any(|next| next.reception == Reception::Goal)
    }
}

/// A method that has no single sequence of steps to show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0} keeps no one frontier, so its steps cannot be shown; use bfs, dfs, ids, dijkstra, greedy or astar")]
pub struct Unobservable(pub(super) Method);

/// Hands a search's steps to a function.
pub struct Steps<'a> {
    puzzle: &'a Puzzle,
    algorithm: Algorithm,
    on_step: &'a mut dyn FnMut(Step) -> ControlFlow<()>,
    /// The cost and the estimate of each node.
    nodes: Vec<(u32, u32)>,
    popped: Option<Popped>,
    successors: Vec<Successor>,
    depth_limit: Option<u32>,
    pub is_broken_off: bool,
}

impl<'a> Steps<'a> {
    pub fn new(puzzle: &'a Puzzle, algorithm: Algorithm, on_step: &'a mut dyn FnMut(Step) -> ControlFlow<()>) -> Self {
        let (nodes, successors) = (Vec::new(), Vec::new());
        Self { puzzle, algorithm, on_step, nodes, popped: None, successors, depth_limit: None, is_broken_off: false }
    }

    fn node(&self, index: usize, depth: u32) -> Node {
        Node { index, depth, cost: self.nodes[index].0.into(), estimate: self.nodes[index].1 }
    }
}

impl Observer for Steps<'_> {
    fn begin(&mut self, depth_limit: Option<u32>, estimate: u32) {
        (self.nodes, self.depth_limit) = (vec![(0, estimate)], depth_limit);
    }

    fn pop(&mut self, popped: Popped, _: Option<Move>) {
        self.popped = Some(popped);
    }

    fn generate(&mut self, space: &impl Space, step: Move, id: Id, reception: Reception, estimate: u32) {
        let board = space.board(id, self.puzzle.shape());
        let node = self.popped.filter(|_| reception.is_accepted()).map(|parent| {
            let tile = board.tiles()[space.blank(parent.board)];
            let price = self.algorithm.cost.price(tile, || board.displaced(self.puzzle.goal()));
            self.nodes.push((self.nodes[parent.ticket as usize].0.saturating_add(price), estimate));
            self.node(self.nodes.len() - 1, parent.depth + 1)
        });
        self.successors.push(Successor { step, board, reception, node });
    }

    fn done(&mut self, space: &impl Space, frontier: usize) -> Result<(), Stop> {
        let Some(Popped { board, ticket, depth, fate }) = self.popped.take() else { return Ok(()) };
        let (board, node) = (space.board(board, self.puzzle.shape()), self.node(ticket as usize, depth));
        let (successors, depth_limit) = (std::mem::take(&mut self.successors), self.depth_limit);
        self.is_broken_off = (self.on_step)(Step { board, node, fate, successors, frontier, depth_limit }).is_break();
        if self.is_broken_off { Err(Limit::Time.proving(0)) } else { Ok(()) }
    }
}
