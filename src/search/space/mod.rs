//! The graph that the searches walk, with boards as small integers.
//!
//! An algorithm keeps what it knows about boards in flat arrays, and does not care whether the
//! numbers are ranks ([`Dense`]) or were handed out on first sight ([`Hashed`]).

pub mod bucket_queue;
pub mod canonical;
mod dense;
mod hashed;

pub use dense::Dense;
pub use hashed::Hashed;

use crate::puzzle::{BLANK, Board, CostModel, Move, MoveOrder, Puzzle, Shape, Tile};

/// The number of a board.
pub type Id = u32;

pub trait Space {
    fn id(&mut self, board: &Board) -> Id;

    /// The board after `step`, unless the move leaves the board.
    fn step(&mut self, from: Id, step: Move) -> Option<Id>;

    fn blank(&self, id: Id) -> usize;

    fn tile_at(&self, id: Id, cell: usize) -> Tile;

    fn board(&self, id: Id, shape: Shape) -> Board {
        Board::rearranged(shape, &(0..shape.cells()).map(|cell| self.tile_at(id, cell)).collect::<Vec<_>>())
    }

    /// Every id so far is below this.
    fn id_bound(&self) -> usize;

    /// The memory that the space takes.
    fn bytes(&self) -> usize;
}

/// A puzzle laid out in a space.
pub struct Problem<'a, S> {
    pub space: S,
    pub start: Id,
    pub goal: Id,
    pub order: MoveOrder,
    model: CostModel,
    goal_board: &'a Board,
}

impl<'a, S: Space> Problem<'a, S> {
    pub fn new(mut space: S, puzzle: &'a Puzzle, model: CostModel, order: MoveOrder) -> Self {
        let (start, goal) = (puzzle.start(), puzzle.goal());
        Self { start: space.id(start), goal: space.id(goal), space, order, model, goal_board: goal }
    }

    /// The legal moves from a board, in the move order, and where they lead.
    #[inline(always)]
    pub fn successors(&mut self, from: Id) -> impl DoubleEndedIterator<Item = (Move, Id)> + Clone + use<S> {
        let mut all = [None; 4];
        for (successor, step) in all.iter_mut().zip(self.order.moves()) {
            *successor = self.space.step(from, step).map(|next| (step, next));
        }
        all.into_iter().flatten()
    }

    /// The cost of the move between two adjacent boards. It may differ in the two directions.
    #[inline]
    pub fn cost(&self, from: Id, to: Id) -> u32 {
        let displaced = || {
            let pairs = self.goal_board.tiles().iter().enumerate();
            pairs.filter(|&(cell, &wanted)| wanted != BLANK && self.space.tile_at(to, cell) != wanted).count() as u32
        };
        self.model.price(self.space.tile_at(from, self.space.blank(to)), displaced)
    }
}

/// One value for each board, all of them `unset` at first.
pub struct Labels<T> {
    values: Vec<T>,
    unset: T,
}

impl<T: Copy> Labels<T> {
    pub fn new(space: &impl Space, unset: T) -> Self {
        Self { values: vec![unset; space.id_bound()], unset }
    }

    #[inline]
    pub fn get(&self, id: Id) -> T {
        self.values.get(id as usize).copied().unwrap_or(self.unset)
    }

    #[inline]
    pub fn set(&mut self, id: Id, value: T) {
        if id as usize >= self.values.len() {
            self.grow(id);
        }
        self.values[id as usize] = value;
    }

    /// Sets a value, and returns the one before.
    #[inline]
    pub fn replace(&mut self, id: Id, value: T) -> T {
        let old = self.get(id);
        self.set(id, value);
        old
    }

    #[cold]
    fn grow(&mut self, id: Id) {
        self.values.resize(id as usize + 64, self.unset);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.values.as_slice())
    }
}
