//! The length of `quick`'s paths on random boards, and its time: `cargo bench --bench quick`.

mod common;

use common::{random_puzzles, seconds};
use tilesolve::{Goal, Method, Puzzle, Shape, Solver};

/// The Manhattan distance to `blank-last`.
fn manhattan(puzzle: &Puzzle) -> u64 {
    let (cols, tiles) = (puzzle.shape().cols(), puzzle.start().tiles().iter().enumerate());
    let homes = tiles.filter_map(|(cell, &tile)| Some((cell, usize::from(tile).checked_sub(1)?)));
    homes.map(|(cell, home)| ((cell / cols).abs_diff(home / cols) + (cell % cols).abs_diff(home % cols)) as u64).sum()
}

fn main() {
    let solver = Solver::new();
    let cost = |puzzle: &Puzzle, method: Method| solver.solve(puzzle, method).solution().unwrap().cost;
    for side in [4, 10, 32] {
        let puzzles = random_puzzles(Shape::new(side, side).unwrap(), &Goal::BlankLast, 20);
        let (times, costs): (Vec<f64>, Vec<u64>) =
            puzzles.iter().map(|puzzle| seconds(|| cost(puzzle, Method::Quick))).unzip();
        let (name, floor): (_, u64) = match side {
            4 => ("the fewest moves", puzzles.iter().map(|puzzle| cost(puzzle, Method::IdaStar)).sum()),
            _ => ("the Manhattan distance", puzzles.iter().map(manhattan).sum()),
        };
        let (ratio, slowest) = (costs.iter().sum::<u64>() as f64 / floor as f64, times.into_iter().fold(0.0, f64::max));
        println!("20 boards of {side}x{side}: {ratio:.2} times {name}, slowest {slowest:.2} s");
    }
}
