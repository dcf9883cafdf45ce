//! 3×3 boards beside the `pathfinding` crate: `cargo bench --bench small_boards [-- BOARDS]`.

mod common;

use std::fs;
use std::path::Path;

use common::{median, random_puzzles, tilesolve, timed, write_puzzle_files};
use pathfinding::prelude::{bfs, dfs, dijkstra, dijkstra_all};
use tilesolve::{Board, Goal, Method, Puzzle, Shape, Solver};

const DEFAULT_COUNT: usize = 1000;
const MANY_FILES: usize = 10_000;
const RUNS: usize = 5;

type Tiles = [u8; 9];

/// What both solvers must agree on.
#[derive(Debug, PartialEq)]
struct Optima {
    fewest_moves: u64,
    least_tile_cost: u64,
}

fn tiles(board: &Board) -> Tiles {
    std::array::from_fn(|cell| board.tiles()[cell] as u8)
}

/// The successors in the order `LURD`, with their tile costs. It does not allocate, which would be unfair to the peer.
fn successors(board: &Tiles) -> impl Iterator<Item = (Tiles, u32)> + use<> {
    let board = *board;
    let blank = board.iter().position(|&tile| tile == 0).unwrap();
    let cells = [
        (blank % 3 > 0, blank.wrapping_sub(1)),
        (blank > 2, blank.wrapping_sub(3)),
        (blank % 3 < 2, blank + 1),
        (blank < 6, blank + 3),
    ];
    cells.into_iter().filter(|&(is_legal, _)| is_legal).map(move |(_, cell)| {
        let mut next = board;
        next.swap(blank, cell);
        (next, board[cell].into())
    })
}

/// Runs all three searches of the `pathfinding` crate.
fn peer_solves(puzzle: &Puzzle) -> Optima {
    let start = tiles(puzzle.start());
    let goal = tiles(puzzle.goal());
    let is_goal = |board: &Tiles| *board == goal;
    let without_costs = |board: &Tiles| successors(board).map(|(next, _)| next);
    std::hint::black_box(dfs(start, without_costs, is_goal));
    let shortest_path = bfs(&start, without_costs, is_goal).unwrap();
    let (_, least_cost) = dijkstra(&start, successors, is_goal).unwrap();
    Optima { fewest_moves: shortest_path.len() as u64 - 1, least_tile_cost: least_cost.into() }
}

fn we_solve(solver: &Solver, puzzle: &Puzzle) -> Optima {
    let cost = |method| solver.solve(puzzle, method).solution().unwrap().cost;
    std::hint::black_box(cost(Method::Dfs));
    Optima { fewest_moves: cost(Method::Bfs), least_tile_cost: cost(Method::Dijkstra) }
}

fn print_row(work: &str, ours: f64, peer: f64) {
    println!("{work:<48} {:>9.1} ms  pathfinding {:>9.1} ms  {:>6.1}x", ours * 1e3, peer * 1e3, peer / ours);
}

fn library_seconds(puzzles: &[Puzzle], expected: &[Optima]) -> f64 {
    let solver = Solver::new().with_threads(1);
    let run = timed(|| puzzles.iter().map(|puzzle| we_solve(&solver, puzzle)).collect::<Vec<_>>());
    assert_eq!(run.result, expected);
    run.seconds
}

fn process_seconds(folder: &Path) -> f64 {
    let solutions = folder.join("solutions");
    if solutions.exists() {
        fs::remove_dir_all(solutions).unwrap();
    }
    tilesolve(folder, &["solve"]).seconds
}

/// The floor under the main job: reading the puzzle files, and writing files of the same sizes as their solutions.
fn floor_seconds(folder: &Path, sizes: &[usize]) -> f64 {
    let copies = folder.join("floor");
    if copies.exists() {
        fs::remove_dir_all(&copies).unwrap();
    }
    let filler = vec![b'L'; sizes.iter().copied().max().unwrap()];
    let run = timed(|| {
        fs::create_dir(&copies).unwrap();
        for (puzzle, &size) in fs::read_dir(folder.join("puzzles")).unwrap().zip(sizes) {
            let puzzle = puzzle.unwrap();
            fs::read(puzzle.path()).unwrap();
            fs::write(copies.join(puzzle.file_name()), &filler[..size]).unwrap();
        }
    });
    run.seconds
}

fn compare_with_floor(puzzles: &[Puzzle]) {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    write_puzzle_files(folder, "", puzzles);
    let ours = median(RUNS, || process_seconds(folder));
    let solutions = fs::read_dir(folder.join("solutions")).unwrap();
    let sizes: Vec<usize> = solutions.map(|file| file.unwrap().metadata().unwrap().len() as usize).collect();
    let floor = median(RUNS, || floor_seconds(folder, &sizes));
    let ratio = ours / floor;
    println!("{} files: {ours:.2} s; reading and writing alone {floor:.2} s; {ratio:.2} times as long", puzzles.len());
}

fn solve_every_board(goal: Tiles, folder: &Path) {
    let every_board = dijkstra_all(&goal, successors).into_keys().chain([goal]);
    let line = |board: Tiles| board.map(|tile| tile.to_string()).join(" ") + "\n";
    fs::write(folder.join("all.txt"), every_board.map(line).collect::<String>()).unwrap();
    let run = tilesolve(folder, &["all.txt", "-a", "bfs,dijkstra", "--print", "json"]);
    let records = run.stdout.lines().count();
    println!("every board from one file as JSON: {records} records, {:.2} s, {}", run.seconds, run.peak());
}

fn main() {
    let count = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(DEFAULT_COUNT);
    let shape = Shape::new(3, 3).unwrap();
    let puzzles = random_puzzles(shape, &Goal::Spiral, count);
    let peer = timed(|| puzzles.iter().map(peer_solves).collect::<Vec<_>>());
    let as_library = median(RUNS, || library_seconds(&puzzles, &peer.result));
    print_row(&format!("{count} boards, three algorithms, one thread"), as_library, peer.seconds);

    let folder = tempfile::tempdir().unwrap();
    write_puzzle_files(folder.path(), "", &puzzles);
    let as_process = median(RUNS, || process_seconds(folder.path()));
    print_row("the same as a process, all cores, files written", as_process, peer.seconds);

    compare_with_floor(&random_puzzles(shape, &Goal::Spiral, MANY_FILES));
    solve_every_board(tiles(puzzles[0].goal()), folder.path());
}
