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
    let shuffled = std::iter::repeat_with(|| {
        random.shuffle(&mut tiles);
        Puzzle::new(Board::new(shape, &tiles).unwrap(), goal).unwrap()
    });
    shuffled.filter(Puzzle::is_solvable).take(count).collect()
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    (began.elapsed().as_secs_f64(), result)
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
}

/// Runs `tilesolve` in `folder`, with a table cache of its own there.
pub fn tilesolve(folder: &Path, args: &[&str]) -> Process {
    let (program, memory_file) = (env!("CARGO_BIN_EXE_tilesolve"), folder.join(".peak"));
    let mut command = Command::new(program);
    if Command::new("time").arg("--version").output().is_ok_and(|output| output.status.success()) {
        command = Command::new("time");
        command.args(["-f", "%M", "-o"]).arg(&memory_file).arg(program);
    }
    command.args(args).current_dir(folder).env("TILESOLVE_CACHE", folder.join(".cache")).stderr(Stdio::inherit());
    let (seconds, output) = seconds(|| command.output().unwrap());
    assert!(output.status.success(), "tilesolve {args:?} failed");
    let peak_kib = std::fs::read_to_string(memory_file).ok().and_then(|text| text.trim().parse().ok());
    Process { seconds, peak_kib, stdout: String::from_utf8(output.stdout).unwrap() }
}

/// The first boards of a file that has one on each line.
pub fn read_boards(file: &str, count: Option<usize>) -> Vec<Board> {
    let text = fs::read_to_string(file).unwrap();
    text.lines().take(count.unwrap_or(usize::MAX)).map(|line| line.parse().unwrap()).collect()
}

/// The time of `slidy solve`, for boards with the goal `blank-first`. It solves to `blank-last`, so each board is turned and renumbered.
pub fn peer(boards: &[Board], folder: &Path) -> Option<f64> {
    let line = |board: &Board| {
        let cells = board.tiles().len() as u16;
        let turned: Vec<String> = board.tiles().iter().rev().map(|tile| ((cells - tile) % cells).to_string()).collect();
        turned.chunks(board.shape().cols()).map(|row| row.join(" ")).collect::<Vec<_>>().join("/") + "\n"
    };
    fs::write(folder.join("peer.txt"), boards.iter().map(line).collect::<String>()).unwrap();
    let mut command = Command::new("slidy");
    command.arg("solve").stdin(fs::File::open(folder.join("peer.txt")).unwrap());
    // Its cache, like ours, starts empty.
    command.env("HOME", folder).env("XDG_CACHE_HOME", folder.join("peer-cache"));
    let (time, output) = seconds(|| command.output());
    output.ok().filter(|output| output.status.success()).map(|_| time)
}
