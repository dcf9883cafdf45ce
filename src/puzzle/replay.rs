//! Plays a path move by move. It shares only the price of a move with the searches, so it can check their results.

use super::tile::count_displaced;
use super::{BLANK, Board, CostModel, Move, Puzzle, Tile};

/// Why a path does not solve a puzzle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// A move takes the blank off the board.
    #[error("move {} ({step}) takes the blank off the board at {board}", index + 1)]
    #[non_exhaustive]
    IllegalMove {
        /// The move's place in the path, from zero.
        index: usize,
        /// The move.
        step: Move,
        /// The board on which it was tried.
        board: Board,
    },
    /// Every move is legal, but the path ends elsewhere.
    #[error("the path ends at {board}, not at the goal")]
    #[non_exhaustive]
    GoalNotReached {
        /// The last board.
        board: Board,
    },
}

// These are statics because a literal would be rebuilt on the stack for every move.
static ROW_CHANGE: [isize; 4] = [0, -1, 0, 1];
static COL_CHANGE: [isize; 4] = [-1, 0, 1, 0];

/// A puzzle in play.
#[derive(Clone)]
pub struct Replay<'a> {
    goal: &'a Board,
    rows: usize,
    cols: usize,
    model: CostModel,
    tiles: Vec<Tile>,
    /// The blank's row and column, which are kept apart so that a move needs no division.
    row: usize,
    col: usize,
    cost: u64,
}

impl<'a> Replay<'a> {
    pub fn new(puzzle: &'a Puzzle, model: CostModel) -> Self {
        let start = puzzle.start();
        let (row, col) = start.shape().row_and_col(start.blank());
        let rows = start.shape().rows();
        let cols = start.shape().cols();
        Self { goal: puzzle.goal(), rows, cols, model, tiles: start.tiles().to_vec(), row, col, cost: 0 }
    }

    /// The row and column that a move takes the blank to, if they are on the board.
    #[inline]
    fn target(&self, step: Move) -> Option<(usize, usize)> {
        let row = self.row.wrapping_add_signed(ROW_CHANGE[step as usize]);
        let col = self.col.wrapping_add_signed(COL_CHANGE[step as usize]);
        (row < self.rows && col < self.cols).then_some((row, col))
    }

    /// The move that slides `tile`, if it is next to the blank.
    #[inline(always)]
    pub fn move_of(&self, tile: Tile) -> Option<Move> {
        let slides_it =
            |&step: &Move| self.target(step).is_some_and(|(row, col)| self.tiles[row * self.cols + col] == tile);
        Move::ALL.into_iter().find(slides_it)
    }

    /// The move that takes the blank to a row and a column, if they are next to it.
    pub fn move_to(&self, [row, col]: [usize; 2]) -> Option<Move> {
        Move::ALL.into_iter().find(|&step| self.target(step) == Some((row, col)))
    }

    /// Makes a move and returns the tile that slid, or `None` if the move leaves the board.
    #[inline(always)]
    pub fn play(&mut self, step: Move) -> Option<Tile> {
        let (row, col) = self.target(step)?;
        let tile = std::mem::replace(&mut self.tiles[row * self.cols + col], BLANK);
        self.tiles[self.row * self.cols + self.col] = tile;
        self.row = row;
        self.col = col;
        self.cost += u64::from(self.model.price(tile, || self.displaced() as u32));
        Some(tile)
    }

    /// Makes moves until one would leave the board, and returns how many were made.
    ///
    /// A class's DFS paths have hundreds of millions of moves, so this loop writes the blank only once, at its end.
    pub fn play_all(&mut self, moves: impl Iterator<Item = Move>) -> usize {
        let mut count = 0;
        if self.model.charges_for_displaced() {
            // This model counts tiles after every move, so it needs the whole board each time.
            for step in moves {
                if self.play(step).is_none() {
                    break;
                }
                count += 1;
            }
            return count;
        }
        // The compiler keeps these copies in registers, which it would not do for the fields.
        let Self { cols, model, mut col, mut cost, .. } = *self;
        let tiles = self.tiles.as_mut_slice();
        let cell_change = [0, 1, 2, 3].map(|step| ROW_CHANGE[step] * cols as isize + COL_CHANGE[step]);
        let mut blank = self.row * cols + col;
        for step in moves {
            col = col.wrapping_add_signed(COL_CHANGE[step as usize]);
            let next = blank.wrapping_add_signed(cell_change[step as usize]);
            // A move past the top or the bottom leads to no cell at all.
            if col >= cols || next >= tiles.len() {
                break;
            }
            let tile = tiles[next];
            tiles[blank] = tile;
            cost += u64::from(model.weight(tile));
            blank = next;
            count += 1;
        }
        tiles[blank] = BLANK;
        self.row = blank / cols;
        self.col = blank % cols;
        self.cost = cost;
        count
    }

    /// How many tiles are off their goal cell.
    pub fn displaced(&self) -> usize {
        count_displaced(&self.tiles, self.goal.tiles())
    }

    /// The cost of the moves so far.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn board(&self) -> Board {
        Board::rearranged(self.goal.shape(), &self.tiles)
    }
}

impl Puzzle {
    /// Plays `moves` from the start and returns their cost if they end at the goal.
    pub fn verify(&self, moves: &[Move], model: CostModel) -> Result<u64, ReplayError> {
        let mut replay = Replay::new(self, model);
        let index = replay.play_all(moves.iter().copied());
        if let Some(&step) = moves.get(index) {
            return Err(ReplayError::IllegalMove { index, step, board: replay.board() });
        }
        if replay.displaced() > 0 {
            return Err(ReplayError::GoalNotReached { board: replay.board() });
        }
        Ok(replay.cost())
    }
}
