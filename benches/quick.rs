//! The length of `quick`'s paths against its time, as whole processes with the tables built.
//!
//! `cargo bench --bench quick -- [FILE...] [--count N] [--efforts 1,4,20] [--peer FILE] [--svg FILE]`
//!
//! A FILE holds one board a line, with the goal `blank-last`. Lengths are divided by those in the second column of the
//! `.tsv` beside it. Without a FILE, the boards are random ones, and lengths are divided by their lower bounds.
//! `--peer` names boards whose time under `slidy` is the unit T. `--svg` draws the results.

mod common;

use std::fs;
use std::path::Path;

use common::{peer, random_puzzles, read_boards, tilesolve};
use tilesolve::{Board, Goal, Shape};

/// DeepCubeA's published seconds a board, on GPUs (Agostinelli, McAleer, Shmakov and Baldi, 2019).
const PUBLISHED: [(&str, f64); 3] = [("5x5", 23.0), ("6x6", 45.0), ("7x7", 144.0)];

struct Set {
    boards: Vec<Board>,
    reference: Option<f64>,
}

/// The seconds a board, and the ratio of the lengths.
type Point = (f64, f64);

fn from_file(file: &str, count: Option<usize>) -> Set {
    let (boards, table) = (read_boards(file, count), fs::read_to_string(Path::new(file).with_extension("tsv")).ok());
    let length = |line: &str| line.split('\t').nth(1).unwrap().parse::<f64>().unwrap();
    Set { reference: table.map(|table| table.lines().skip(1).take(boards.len()).map(length).sum()), boards }
}

fn random(side: usize, count: Option<usize>) -> Set {
    let puzzles = random_puzzles(Shape::new(side, side).unwrap(), &Goal::BlankLast, count.unwrap_or(10));
    Set { boards: puzzles.iter().map(|puzzle| puzzle.start().clone()).collect(), reference: None }
}

fn measure(boards: &[Board], reference: Option<f64>, effort: &str, folder: &Path) -> Point {
    fs::write(folder.join("boards.txt"), boards.iter().map(|board| format!("{board}\n")).collect::<String>()).unwrap();
    let args = format!("boards.txt --two-boards puzzles -a quick --effort {effort} --time-limit inf -q --print json");
    let run = tilesolve(folder, &args.split(' ').collect::<Vec<_>>());
    let figure = |line, field| serde_json::from_str::<serde_json::Value>(line).unwrap()[field].as_f64().unwrap();
    let total = |field| run.stdout.lines().map(|line| figure(line, field)).sum::<f64>();
    (run.seconds / boards.len() as f64, total("length") / reference.unwrap_or_else(|| total("lower_bound")))
}

fn plot(series: &[(String, Vec<Point>)]) -> String {
    let top = series.iter().flat_map(|(_, points)| points).fold(1.05, |top, point| point.1.max(top));
    let (x, y) =
        (|seconds: f64| 220.0 + 150.0 * seconds.log10(), |ratio: f64| 250.0 - 230.0 * (ratio - 0.95) / (top - 0.95));
    let text = |x: f64, y: f64, text: &str| format!(r#"<text x="{x:.0}" y="{y:.0}">{text}</text>"#);
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 300" font-family="sans-serif" font-size="12" text-anchor="middle"><rect width="620" height="300" fill="#fff"/>"##,
    );
    for ratio in (19..).map(|step| f64::from(step) / 20.0).take_while(|&ratio| ratio <= top) {
        svg += &format!(r##"<path d="M70 {:.0}H600" stroke="#ddd"/>"##, y(ratio));
        svg += &text(50.0, y(ratio) + 4.0, &format!("{ratio:.2}"));
    }
    svg.extend([0.1, 1.0, 10.0, 100.0].map(|seconds| text(x(seconds), 268.0, &seconds.to_string())));
    svg += &text(335.0, 290.0, "Seconds a board, log scale");
    svg += &format!(r#"<g transform="rotate(-90)">{}</g>"#, text(-135.0, 18.0, "Mean length ÷ the reference's"));
    svg += &text(440.0, 30.0, "● tilesolve at each effort");
    svg += &text(440.0, 48.0, "◇ DeepCubeA as published, on GPUs");
    for ((size, points), colour) in series.iter().zip(["#0072b2", "#d55e00", "#000"].iter().cycle()) {
        let places: Vec<_> = points.iter().map(|&(seconds, ratio)| (x(seconds), y(ratio))).collect();
        let line: String = places.iter().map(|(x, y)| format!("{x:.0},{y:.0} ")).collect();
        svg += &format!(r#"<g fill="{colour}"><polyline points="{line}" fill="none" stroke="{colour}"/>"#);
        svg.extend(places.iter().map(|&(x, y)| text(x, y + 4.0, "●")));
        svg += &text(places[0].0 - 24.0, places[0].1 + 4.0, size);
        for &(_, seconds) in PUBLISHED.iter().filter(|(name, _)| name == size) {
            svg += &(text(x(seconds), y(1.0) + 4.0, "◇") + &text(x(seconds), y(1.0) + 20.0, size));
        }
        svg += "</g>";
    }
    svg + "</svg>\n"
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let value = |flag: &str| args.iter().skip_while(|arg| *arg != flag).nth(1).map(String::as_str);
    let (count, folder) = (value("--count").map(|count| count.parse().unwrap()), tempfile::tempdir().unwrap());
    let mut sets: Vec<Set> =
        args.iter().take_while(|arg| !arg.starts_with("--")).map(|file| from_file(file, count)).collect();
    if sets.is_empty() {
        sets.extend([4, 5, 7, 10, 32].map(|side| random(side, count)));
    }
    let unit = value("--peer").and_then(|file| peer(&read_boards(file, None), folder.path()));
    println!("T = {}", unit.map_or("not measured".to_owned(), |unit| format!("{unit:.1} s")));
    let mut series: Vec<_> = sets.iter().map(|set| (set.boards[0].shape().to_string(), Vec::new())).collect();
    for (set, (size, _)) in sets.iter().zip(&series) {
        println!(
            "one {size} board from an empty cache: {:.2} s",
            measure(&set.boards[..1], None, "1", folder.path()).0
        );
    }
    println!("| effort |{}", series.iter().map(|(size, _)| format!(" {size} |")).collect::<String>());
    for effort in value("--efforts").unwrap_or("1").split(',') {
        print!("| {effort} |");
        for (set, (_, points)) in sets.iter().zip(&mut series) {
            let (seconds, ratio) = measure(&set.boards, set.reference, effort, folder.path());
            let share = unit.map(|unit| format!(", T / {:.1}", unit / seconds)).unwrap_or_default();
            print!(" {ratio:.3} in {seconds:.2} s{share} |");
            points.push((seconds, ratio));
        }
        println!();
    }
    if let Some(file) = value("--svg") {
        fs::write(file, plot(&series)).unwrap();
    }
}
