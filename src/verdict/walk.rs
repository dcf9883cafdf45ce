//! Plays a path as it was written, in any notation.

use super::Convention;
use crate::input::Path;
use crate::puzzle::{BLANK, Board, CostModel, Move, Puzzle, Replay, Tile};
use crate::support::text::grouped;

/// How far a written path got.
pub struct Walk {
    /// The blank's moves, as far as they were legal.
    pub moves: Vec<Move>,
    pub cost: u64,
    pub end: Board,
    /// What is wrong with the next move, if one was illegal.
    fault: Option<String>,
}

impl Walk {
    pub fn new(puzzle: &Puzzle, path: &Path, convention: Convention, model: CostModel) -> Self {
        let mut walker = Walker { replay: Replay::new(puzzle, model), convention, moves: Vec::new() };
        let result = match path {
            Path::Directions(written) => written.iter().try_for_each(|&direction| walker.direction(direction)),
            Path::Tiles(tiles) => tiles.iter().try_for_each(|&tile| walker.tile(tile)),
            Path::Pairs(pairs) => pairs.iter().try_for_each(|&(tile, direction)| walker.pair(tile, direction)),
            Path::Boards(boards) => {
                let skipped = usize::from(boards.first() == Some(puzzle.start()));
                boards[skipped..].iter().try_for_each(|board| walker.board(board))
            }
        };
        Self { cost: walker.replay.cost(), end: walker.replay.board(), moves: walker.moves, fault: result.err() }
    }

    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        self.fault.is_none() && self.end == *puzzle.goal()
    }

    /// The first illegal move, with its board.
    pub fn illegal_move(&self) -> Option<String> {
        self.fault.as_ref().map(|fault| {
            format!("Move {} is illegal on the board {}: {fault}.", grouped(self.moves.len() as u64 + 1), self.end)
        })
    }
}

struct Walker<'a> {
    replay: Replay<'a>,
    convention: Convention,
    moves: Vec<Move>,
}

impl Walker<'_> {
    fn blanks_move(&self, written: Move) -> Move {
        if self.convention == Convention::Blank { written } else { written.opposite() }
    }

    #[inline]
    fn direction(&mut self, written: Move) -> Result<(), String> {
        let step = self.blanks_move(written);
        if self.replay.play(step).is_none() {
            let mover = if self.convention == Convention::Blank { "the blank cannot" } else { "no tile can" };
            return Err(format!("{mover} move {}", written.word()));
        }
        self.moves.push(step);
        Ok(())
    }

    /// The blank's move that slides `tile`.
    #[inline]
    fn move_of(&self, tile: Tile) -> Result<Move, String> {
        self.replay.move_of(tile).ok_or_else(|| format!("tile {tile} is not next to the blank"))
    }

    #[inline]
    fn tile(&mut self, tile: Tile) -> Result<(), String> {
        let step = self.move_of(tile)?;
        self.direction(self.blanks_move(step))
    }

    fn pair(&mut self, tile: Tile, written: Move) -> Result<(), String> {
        // `0L` names the blank itself.
        if tile != BLANK && self.move_of(tile)? != self.blanks_move(written) {
            return Err(format!(
                "sliding tile {tile} does not move the {} {}",
                self.convention.owner(),
                written.word()
            ));
        }
        self.direction(written)
    }

    fn board(&mut self, next: &Board) -> Result<(), String> {
        let current = self.replay.tiles();
        let changed = current.iter().zip(next.tiles()).filter(|(now, then)| now != then).count();
        let tile = current[next.blank()];
        let step = self.move_of(tile).ok().filter(|_| changed == 2);
        self.direction(self.blanks_move(step.ok_or_else(|| format!("no move leads from there to {next}"))?))
    }
}
