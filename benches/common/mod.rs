//! What the benchmarks share: seeded boards, and timing a whole process.

#![allow(dead_code, reason = "each benchmark uses a part of this")]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use tilesolve::{Board, Goal, Puzzle, Shape};

/// Uniformly random solvable puzzles, the same in every run.
pub fn random_puzzles(shape: Shape, goal: &Goal, count: usize) -> Vec<Puzzle> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut tiles = goal.board(shape).tiles().to_vec();
    let mut puzzles = Vec::new();
    while puzzles.len() < count {
        random.shuffle(&mut tiles);
        let puzzle = Puzzle::new(Board::new(shape, &tiles).unwrap(), goal).unwrap();
        if puzzle.is_solvable() {
            puzzles.push(puzzle);
        }
    }
    puzzles
}

/// The starts of [`random_puzzles`] on a square board.
pub fn random_boards(side: usize, goal: &Goal, count: usize) -> Vec<Board> {
    let puzzles = random_puzzles(Shape::new(side, side).unwrap(), goal, count);
    puzzles.iter().map(|puzzle| puzzle.start().clone()).collect()
}

pub struct Timed<T> {
    pub seconds: f64,
    pub result: T,
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Timed<T> {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    Timed { seconds: began.elapsed().as_secs_f64(), result }
}

pub fn median(runs: usize, run: impl FnMut() -> f64) -> f64 {
    let mut times: Vec<f64> = std::iter::repeat_with(run).take(runs).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

/// A finished run of the program.
pub struct Process {
    pub seconds: f64,
    /// Known where GNU time is installed.
    peak_kib: Option<f64>,
    pub stdout: String,
}

impl Process {
    pub fn peak(&self) -> String {
        self.peak_kib.map_or("peak memory unknown".to_owned(), |kib| format!("peak {:.0} MiB", kib / 1024.0))
    }

    /// One field of each JSON record that was printed.
    pub fn column(&self, field: &str) -> Vec<f64> {
        let records = self.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        records.map(|record| record[field].as_f64().unwrap()).collect()
    }

    pub fn total(&self, field: &str) -> f64 {
        self.column(field).iter().sum()
    }
}

/// Runs `tilesolve` in `folder`, with a table cache of its own there.
pub fn tilesolve(folder: &Path, args: &[&str]) -> Process {
    let program = env!("CARGO_BIN_EXE_tilesolve");
    let peak_file = folder.join(".peak");
    let mut command = Command::new(program);
    if has_gnu_time() {
        command = Command::new("time");
        command.args(["--format", "%M", "--output"]).arg(&peak_file).arg(program);
    }
    command.args(args).current_dir(folder).env("TILESOLVE_CACHE", folder.join(".cache")).stderr(Stdio::inherit());
    let Timed { seconds, result: output } = timed(|| command.output().unwrap());
    assert!(output.status.success(), "tilesolve {args:?} failed");
    let peak_kib = fs::read_to_string(peak_file).ok().and_then(|text| text.trim().parse().ok());
    Process { seconds, peak_kib, stdout: String::from_utf8(output.stdout).unwrap() }
}

fn has_gnu_time() -> bool {
    Command::new("time").arg("--version").output().is_ok_and(|output| output.status.success())
}

/// Writes each start to a file of its own in `folder/puzzles`, under `prefix` and its index.
pub fn write_puzzle_files(folder: &Path, prefix: &str, puzzles: &[Puzzle]) {
    fs::create_dir(folder.join("puzzles")).unwrap();
    for (index, puzzle) in puzzles.iter().enumerate() {
        fs::write(folder.join(format!("puzzles/{prefix}{index}.txt")), puzzle.start().to_string()).unwrap();
    }
}

/// Writes one board on each line.
pub fn write_boards(file: &Path, boards: &[Board]) {
    let lines: String = boards.iter().map(|board| format!("{board}\n")).collect();
    fs::write(file, lines).unwrap();
}

/// The first boards of a file that has one on each line.
pub fn read_boards(file: &str, count: Option<usize>) -> Vec<Board> {
    let text = fs::read_to_string(file).unwrap();
    text.lines().take(count.unwrap_or(usize::MAX)).map(|line| line.parse().unwrap()).collect()
}

/// The seconds that `slidy solve` takes for boards with the goal `blank-first`, if it is installed.
pub fn slidy_seconds(boards: &[Board], folder: &Path) -> Option<f64> {
    let input = folder.join("peer.txt");
    fs::write(&input, boards.iter().map(slidy_line).collect::<String>()).unwrap();
    let mut command = Command::new("slidy");
    command.arg("solve").stdin(fs::File::open(input).unwrap());
    // Its cache, like ours, starts empty.
    command.env("HOME", folder).env("XDG_CACHE_HOME", folder.join("peer-cache"));
    let run = timed(|| command.output());
    let succeeded = run.result.is_ok_and(|output| output.status.success());
    succeeded.then_some(run.seconds)
}

/// `slidy` solves to `blank-last`, so the board is turned by half a circle and its tiles are numbered in reverse.
fn slidy_line(board: &Board) -> String {
    let cells = board.tiles().len() as u16;
    let turned: Vec<String> = board.tiles().iter().rev().map(|tile| ((cells - tile) % cells).to_string()).collect();
    let rows: Vec<String> = turned.chunks(board.shape().cols()).map(|row| row.join(" ")).collect();
    rows.join("/") + "\n"
}
