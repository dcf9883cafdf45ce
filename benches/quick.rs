//! The length of `quick`'s paths against its time, as whole processes with the tables built.
//!
//! `cargo bench --bench quick -- [FILE...] [--count N] [--efforts 1,4,20] [--goal GOAL] [--tile] [--peer FILE]
//! [--svg FILE]`
//!
//! A FILE holds one board a line, and the goal is `blank-last` by default. Lengths are divided by those in the second
//! column of the `.tsv` beside it. With `--tile`, costs are divided by those in its column `tile_cost`. Without a FILE,
//! the boards are random ones, and the divisors are their lower bounds.
//!
//! `--peer` names boards whose time under `slidy` is the unit T. `--svg` draws the results.

#[path = "quick/chart.rs"]
mod chart;
mod common;

use std::fs;
use std::path::Path;
use std::slice;

use chart::{Point, Series};
use common::{Process, random_boards, read_boards, slidy_seconds, tilesolve, write_boards};
use tilesolve::{Board, CostModel};

const DEFAULT_SIDES: [usize; 5] = [4, 5, 7, 10, 32];
const DEFAULT_COUNT: usize = 10;
const LONE_BOARDS: usize = 20;

/// Boards of one size.
struct BoardSet {
    boards: Vec<Board>,
    /// The costs that ours are divided by. Without them, ours are divided by their lower bounds.
    reference_costs: Option<Vec<f64>>,
}

impl BoardSet {
    fn from_file(file: &str, count: Option<usize>, model: CostModel) -> Self {
        let table = fs::read_to_string(Path::new(file).with_extension("tsv")).ok();
        Self { boards: read_boards(file, count), reference_costs: table.map(|table| costs_in(&table, model)) }
    }

    fn size(&self) -> String {
        self.boards[0].shape().to_string()
    }
}

fn costs_in(table: &str, model: CostModel) -> Vec<f64> {
    let mut rows = table.lines().map(|row| row.split('\t'));
    let mut header = rows.next().unwrap();
    let column = if model == CostModel::Tile { header.position(|name| name == "tile_cost").unwrap() } else { 1 };
    rows.map(|mut row| row.nth(column).unwrap().parse().unwrap()).collect()
}

/// What all the runs share.
struct Benchmark<'a> {
    /// It holds `boards.txt` and the cache.
    folder: &'a Path,
    goal: &'a str,
    model: CostModel,
    /// The unit T.
    slidy_seconds: Option<f64>,
}

impl Benchmark<'_> {
    fn run(&self, boards: &[Board], flags: &str) -> Process {
        write_boards(&self.folder.join("boards.txt"), boards);
        let search = format!("-a quick --goal {} --cost {} --time-limit inf {flags}", self.goal, self.model);
        let args = format!("boards.txt --two-boards puzzles {search} -q --print json");
        tilesolve(self.folder, &args.split(' ').collect::<Vec<_>>())
    }

    /// Prints the mean times for a set's first boards, each alone. This also builds the tables for the later runs.
    fn time_lone_boards(&self, set: &BoardSet) {
        let seconds = |board: &Board, jobs: usize| self.run(slice::from_ref(board), &format!("--jobs {jobs}")).seconds;
        let boards = &set.boards[..set.boards.len().min(LONE_BOARDS)];
        let cold = seconds(&boards[0], 2);
        let mut one_core = 0.0;
        let mut two_cores = 0.0;
        // The two kinds of run take turns, so that a change in the machine's speed affects both alike.
        for board in boards {
            one_core += seconds(board, 1) / boards.len() as f64;
            two_cores += seconds(board, 2) / boards.len() as f64;
        }
        let gain = one_core / two_cores;
        print!("one {} board: {cold:.2} s from an empty cache; ", set.size());
        println!("then {one_core:.2} s on one core and {two_cores:.2} s on two, {gain:.2} times as fast");
    }

    /// Measures a set at one effort, and prints a row of a Markdown table.
    fn measure(&self, set: &BoardSet, effort: &str) -> Point {
        let run = self.run(&set.boards, &format!("--effort {effort}"));
        let costs = run.column("cost");
        let references = set.reference_costs.clone().unwrap_or_else(|| run.column("lower_bound"));
        let references = &references[..costs.len()];
        let ratio = costs.iter().sum::<f64>() / references.iter().sum::<f64>();
        let as_good = costs.iter().zip(references).filter(|(cost, reference)| cost <= reference).count();
        let seconds = run.seconds / costs.len() as f64;
        let in_units = self.slidy_seconds.map_or(String::new(), |unit| format!(", {:.3} T", seconds / unit));
        println!(
            "| {} | {effort} | {ratio:.4} | {as_good} of {} | {seconds:.2} s{in_units} |",
            set.size(),
            costs.len()
        );
        Point { seconds, ratio }
    }
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let value_of = |flag: &str| args.iter().skip_while(|arg| *arg != flag).nth(1).map(String::as_str);
    let count = value_of("--count").map(|count| count.parse().unwrap());
    let goal = value_of("--goal").unwrap_or("blank-last");
    let model = if args.iter().any(|arg| arg == "--tile") { CostModel::Tile } else { CostModel::Unit };
    let files = args.iter().take_while(|arg| !arg.starts_with("--"));
    let mut sets: Vec<BoardSet> = files.map(|file| BoardSet::from_file(file, count, model)).collect();
    if sets.is_empty() {
        for side in DEFAULT_SIDES {
            let boards = random_boards(side, &goal.parse().unwrap(), count.unwrap_or(DEFAULT_COUNT));
            sets.push(BoardSet { boards, reference_costs: None });
        }
    }
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();

    let slidy_seconds = value_of("--peer").and_then(|file| slidy_seconds(&read_boards(file, None), folder));
    match slidy_seconds {
        Some(seconds) => println!("T = {seconds:.1} s"),
        None => println!("T = not measured"),
    }
    let benchmark = Benchmark { folder, goal, model, slidy_seconds };
    for set in &sets {
        benchmark.time_lone_boards(set);
    }

    println!("| size | effort | cost ÷ the reference | as good as the reference | time a board |");
    let mut all_series = Vec::new();
    for set in &sets {
        let efforts = value_of("--efforts").unwrap_or("1").split(',');
        let points = efforts.map(|effort| benchmark.measure(set, effort)).collect();
        all_series.push(Series { size: set.size(), points });
    }
    if let Some(file) = value_of("--svg") {
        fs::write(file, chart::draw(&all_series)).unwrap();
    }
}
