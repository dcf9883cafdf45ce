//! `judge` as a whole process, on scrambles of 24 moves of every shape: `cargo bench --bench judge`.

mod common;

use std::io::Write;
use std::process::{Command, Stdio};

use common::{median, seconds};

const SCRAMBLES_PER_SHAPE: usize = 160;

/// The judge's input for a walk of the blank that never steps straight back.
fn scramble(rows: usize, cols: usize, random: &mut fastrand::Rng) -> String {
    let cells = rows * cols;
    let mut tiles: Vec<usize> = (1..cells).chain([0]).collect();
    let (mut blank, mut previous) = (cells - 1, cells - 1);
    for _ in 0..24 {
        let is_beside = |cell: usize| (cell / cols).abs_diff(blank / cols) + (cell % cols).abs_diff(blank % cols) == 1;
        let onward: Vec<usize> = (0..cells).filter(|&cell| is_beside(cell) && cell != previous).collect();
        (previous, blank) = (blank, onward[random.usize(..onward.len())]);
        tiles.swap(previous, blank);
    }
    [rows, cols].iter().chain(&tiles).map(|number| format!("{number} ")).collect()
}

fn judge(input: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilesolve"));
    let mut child = command.arg("judge").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
}

fn main() {
    let (mut random, mut times) = (fastrand::Rng::with_seed(1), Vec::new());
    for (rows, cols) in (2..=6).flat_map(|rows| (2..=6).map(move |cols| (rows, cols))) {
        for _ in 0..SCRAMBLES_PER_SHAPE {
            let input = scramble(rows, cols, &mut random);
            times.push(1e3 * median(3, || seconds(|| judge(&input)).0));
        }
    }
    times.sort_by(f64::total_cmp);
    println!(
        "{} boards: median {:.1} ms, slowest {:.1} ms",
        times.len(),
        times[times.len() / 2],
        times[times.len() - 1]
    );
}
