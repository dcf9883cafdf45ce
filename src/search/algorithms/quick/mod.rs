//! A short path on a board of any size, in three stages:
//!
//! 1. A beam search brings the tiles near their homes, which at first nearly every move can do.
//! 2. [`peel`] finishes one row or column after another, which always succeeds.
//! 3. A beam search solves what is left, at most 4×4, almost optimally.

mod beam;
mod carry;
mod peel;

use crate::heuristic::{Estimator, Geometric, Heuristic, Slide};
use crate::puzzle::{BLANK, Board, CostModel, Move, Puzzle, Tile};
use crate::search::Limit;
use crate::search::meter::Meter;
use crate::search::outcome::Found;
use beam::Beam;
use peel::{Peeler, SMALL_SIDE};

/// The boards that the first stage may look at, on a small board; a large one is slower to copy.
const GATHERING_WORK: usize = 1_200_000;
const WIDEST: usize = 2000;

/// About how many moves the later stages need for each step that a tile is still from home.
const MOVES_PER_STEP: u32 = 3;

pub fn search(puzzle: &Puzzle, meter: &mut Meter) -> Found {
    let mut path = stages(puzzle, meter).map_err(|limit| limit.proving(0))?;
    // One stage may begin by undoing the end of another.
    let mut kept = 0;
    for index in 0..path.len() {
        if kept > 0 && path[kept - 1] == path[index].opposite() {
            kept -= 1;
        } else {
            path[kept] = path[index];
            kept += 1;
        }
    }
    path.truncate(kept);
    Ok(path)
}

fn stages(puzzle: &Puzzle, meter: &mut Meter) -> Result<Vec<Move>, Limit> {
    let shape = puzzle.shape();
    if shape.rows().max(shape.cols()) <= SMALL_SIDE {
        return finish(puzzle, meter);
    }
    let mut path = gather(puzzle, meter)?;
    let (mut tiles, mut blank) = (puzzle.start().tiles().to_vec(), puzzle.start().blank());
    for &step in &path {
        let cell = shape.neighbour(blank, step).expect("the beam makes only legal moves");
        tiles.swap(std::mem::replace(&mut blank, cell), cell);
    }
    let (peeling, rest) = Peeler::new(&Board::rearranged(shape, &tiles), puzzle.goal()).run(meter)?;
    path.extend(peeling);
    path.extend(finish(&rest, meter)?);
    Ok(path)
}

fn gather(puzzle: &Puzzle, meter: &mut Meter) -> Result<Vec<Move>, Limit> {
    let (cells, spread) =
        (puzzle.shape().cells(), Spread(Geometric::new(Heuristic::Manhattan, puzzle.goal(), CostModel::Unit)));
    let patience = 4 * (puzzle.shape().rows() + puzzle.shape().cols());
    let depth = spread.start(puzzle.start().tiles()).1 as usize * 3 / 2 + patience;
    let beam = Beam { width: (GATHERING_WORK * 1024 / (1024 + cells) / depth).clamp(1, WIDEST), patience };
    beam.search(puzzle, &spread, |&(_, manhattan)| MOVES_PER_STEP * manhattan, meter)
}

fn finish(puzzle: &Puzzle, meter: &mut Meter) -> Result<Vec<Move>, Limit> {
    /// More than any 4×4 board needs.
    const PATIENCE: usize = 150;
    let estimator = Geometric::new(Heuristic::LinearConflict, puzzle.goal(), CostModel::Unit);
    let mut beam = Beam { width: WIDEST, patience: PATIENCE };
    loop {
        let path = beam.search(puzzle, &estimator, |&estimate| if estimate == 0 { 0 } else { u32::MAX / 2 }, meter)?;
        if !path.is_empty() || puzzle.start() == puzzle.goal() {
            return Ok(path);
        }
        // A beam that is wide enough is a breadth-first search, so this ends.
        beam.width *= 4;
    }
}

/// The sum of the squares of the tiles' distances, and the plain sum. The squares make a beam fetch
/// the far tiles first. It overestimates, so it is for no other search.
struct Spread(Geometric);

impl Estimator for Spread {
    type State = (u32, u32);

    fn start(&self, tiles: &[Tile]) -> (u32, u32) {
        let distances = tiles
            .iter()
            .enumerate()
            .filter(|&(_, &tile)| tile != BLANK)
            .map(|(cell, &tile)| self.0.distance(tile, cell));
        distances.fold((0, 0), |(squares, sum), distance| (squares + distance * distance, sum + distance))
    }

    fn advance(&self, (squares, sum): &mut (u32, u32), _: &[Tile], Slide { tile, from, to }: Slide) {
        let (before, after) = (self.0.distance(tile, from), self.0.distance(tile, to));
        (*squares, *sum) = (*squares + after * after - before * before, *sum + after - before);
    }

    fn value(&self, &(squares, _): &(u32, u32)) -> u32 {
        squares
    }
}
