//! Watches a search step by step.
//!
//! Searches are generic over their observer, so with `()` the calls compile to nothing.

use super::Method;
use super::space::{Id, Space};
use crate::puzzle::{Board, Move, Shape, Tile};

/// A board as it leaves the frontier.
#[derive(Clone, Copy)]
pub struct Popped {
    pub board: Id,
    /// Of the path that reached it.
    pub cost: u32,
    pub estimate: u32,
    /// That path's last move, if the search keeps it.
    pub step: Option<Move>,
}

pub trait Observer {
    /// The search begins, or begins again with a stronger estimate.
    fn begin(&mut self) {}

    /// A board is about to be tested and expanded.
    fn pop(&mut self, _space: &impl Space, _popped: Popped) {}

    /// A board left the frontier, but had been dealt with already.
    fn skip(&mut self, _space: &impl Space, _board: Id) {}

    /// A successor of the latest board was queued, or passed over.
    fn generate(&mut self, _space: &impl Space, _step: Move, _board: Id, _is_queued: bool) {}
}

impl Observer for () {}

/// One step of a search, as [`Solver::observe`](super::Solver::observe) shows it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The search begins. A* begins again whenever it takes up stronger pattern tables.
    Began,
    /// A board left the frontier, to be tested for the goal and expanded.
    #[non_exhaustive]
    Popped {
        /// The board.
        board: Board,
        /// The cost of the path that reached it.
        cost: u64,
        /// The estimate of the rest; 0 for a search without one.
        estimate: u64,
    },
    /// A board left the frontier, but had been expanded already.
    #[non_exhaustive]
    Skipped {
        /// The board.
        board: Board,
    },
    /// A successor of the latest popped board was generated.
    #[non_exhaustive]
    Generated {
        /// The move that leads to it.
        step: Move,
        /// The successor.
        board: Board,
        /// Whether it joined the frontier.
        is_queued: bool,
    },
}

/// A method that has no single sequence of steps to show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0} keeps no one frontier, so its steps cannot be shown; use bfs, dfs, dijkstra or astar")]
pub struct Unobservable(pub(super) Method);

/// Hands a search's steps, with whole boards, to a function.
pub struct Steps<'a> {
    pub shape: Shape,
    pub on_step: &'a mut dyn FnMut(Step),
}

impl Steps<'_> {
    fn board(&self, space: &impl Space, id: Id) -> Board {
        let tiles: Vec<Tile> = (0..self.shape.cells()).map(|cell| space.tile_at(id, cell)).collect();
        Board::rearranged(self.shape, &tiles)
    }
}

impl Observer for Steps<'_> {
    fn begin(&mut self) {
        (self.on_step)(Step::Began);
    }

    fn pop(&mut self, space: &impl Space, Popped { board, cost, estimate, .. }: Popped) {
        let board = self.board(space, board);
        (self.on_step)(Step::Popped { board, cost: cost.into(), estimate: estimate.into() });
    }

    fn skip(&mut self, space: &impl Space, board: Id) {
        let board = self.board(space, board);
        (self.on_step)(Step::Skipped { board });
    }

    fn generate(&mut self, space: &impl Space, step: Move, board: Id, is_queued: bool) {
        let board = self.board(space, board);
        (self.on_step)(Step::Generated { step, board, is_queued });
    }
}
