//! Finds a whole path, by beam search where that makes progress and by rows and columns where it does not.

use super::beam::Beam;
use super::peel;
use super::runner::BeamRunner;
use super::task::Task;
use crate::puzzle::{Move, Shape};
use crate::search::Limit;

/// A board with no side longer than this is never peeled.
const SMALL_SIDE: usize = 4;

/// A beam that stalls on a small board is run again this many times as wide, and at least at the width below.
const WIDENING: usize = 4;
const LEAST_WIDENED: usize = 256;

/// A beam that stalls on a large board is followed by peeling one line, and one more for each so many of its side.
const LINES_PER_EXTRA_PEEL: usize = 20;

/// A beam may go this many depths without progress for each row and column, and some more on a small board.
const PATIENCE_PER_LINE: usize = 8;
const EXTRA_PATIENCE_IF_SMALL: usize = 100;

/// Finds a path with about `work`.
pub fn find_path(task: &Task, work: u64, runner: &mut BeamRunner) -> Result<Vec<Move>, Limit> {
    let mut width = runner.width_for(work, task, task.likely_path_length());
    let mut path = Vec::new();
    // The part of the board that is still unfinished, as it is at the end of `path`.
    let mut rest = task.clone();
    loop {
        let beam = Beam { width, patience: patience(rest.shape), ceiling: u32::MAX };
        let moves = runner.run(beam, &rest)?;
        rest.play(&moves);
        path.extend(moves);
        if rest.is_solved() {
            return Ok(path);
        }

        let side = longer_side(rest.shape);
        if side <= SMALL_SIDE {
            // A beam that is wide enough is a breadth-first search, so this ends.
            width = (WIDENING * width).max(LEAST_WIDENED);
        } else {
            let lines = 1 + side / LINES_PER_EXTRA_PEEL;
            let (moves, unfinished) = peel::down_to(side - lines, &rest, &mut runner.meter)?;
            rest.play(&moves);
            path.extend(moves);
            rest = rest.within(&unfinished);
        }
    }
}

fn patience(shape: Shape) -> usize {
    let extra = if longer_side(shape) <= SMALL_SIDE { EXTRA_PATIENCE_IF_SMALL } else { 0 };
    PATIENCE_PER_LINE * (shape.rows() + shape.cols()) + extra
}

fn longer_side(shape: Shape) -> usize {
    shape.rows().max(shape.cols())
}
