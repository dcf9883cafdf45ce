//! Large boards as whole processes, beside `slidy solve` if that is installed.
//!
//! `cargo bench --bench large_boards -- [FILE] [--count N] [--warm | --warm-only] [--unit-only] [--no-peer] [--any]`
//!
//! FILE holds one square board a line, with the goal `blank-first`. Without it, the boards are
//! random 4×4 ones. `--warm` also times `tables build`, and the searches after it. `--any` asks for `--path any`.

mod common;

use std::fs;
use std::path::Path;

use common::{peer, random_puzzles, read_boards, tilesolve};
use tilesolve::{Board, Goal, Shape};

fn boards(file: Option<&String>, count: Option<usize>) -> Vec<Board> {
    let Some(file) = file else {
        let puzzles = random_puzzles(Shape::new(4, 4).unwrap(), &Goal::BlankFirst, count.unwrap_or(100));
        return puzzles.iter().map(|puzzle| puzzle.start().clone()).collect();
    };
    read_boards(file, count)
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let has = |flag: &str| args.iter().any(|arg| arg == flag);
    let boards = boards(args.iter().find(|arg| Path::new(arg).is_file()), args.iter().find_map(|arg| arg.parse().ok()));
    let (folder, size) = (tempfile::tempdir().unwrap(), boards[0].shape().to_string());
    let folder = folder.path();
    fs::write(folder.join("boards.txt"), boards.iter().map(|board| format!("{board}\n")).collect::<String>()).unwrap();

    let peer = if has("--no-peer") { None } else { peer(&boards, folder) };
    println!(
        "{} boards of {size}; slidy, unit cost: {}",
        boards.len(),
        peer.map_or("not run".to_owned(), |time| format!("{time:.2} s"))
    );
    let report = |name: &str, run: &common::Process, detail: &str| {
        let ratio = peer.map(|peer| format!("slidy / this = {:.2}, ", peer / run.seconds)).unwrap_or_default();
        println!("{name:<24} {:>7.2} s, {ratio}{}{detail}", run.seconds, run.peak());
    };
    for cost in if has("--unit-only") { &["unit"][..] } else { &["unit", "tile"] } {
        let settings = ["--goal", "blank-first", "--cost", cost, "--quiet"];
        let solve = |name: &str| {
            let args = [
                "boards.txt",
                "--two-boards",
                "puzzles",
                "-a",
                "idastar",
                "--time-limit",
                "inf",
                "--path",
                if has("--any") { "any" } else { "canonical" },
                "--stats",
                "--print",
                "json",
            ];
            let run = tilesolve(folder, &[&args[..], &settings].concat());
            let records: Vec<serde_json::Value> =
                run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
            let total = |field: &str| records.iter().map(|record| record[field].as_f64().unwrap()).sum::<f64>();
            let nodes = total("generated") / 1e6;
            report(
                &format!("{cost} cost, {name}"),
                &run,
                &format!(", total cost {}, {nodes:.1} M nodes, {:.1} M/s", total("cost"), nodes / run.seconds),
            );
        };
        if !has("--warm-only") {
            solve("empty cache");
            tilesolve(folder, &["tables", "clear"]);
        }
        if has("--warm") || has("--warm-only") {
            report(
                &format!("{cost} cost, tables build"),
                &tilesolve(folder, &[&["tables", "build", "--size", &size][..], &settings].concat()),
                "",
            );
            solve("warm");
            tilesolve(folder, &["tables", "clear"]);
        }
    }
}
