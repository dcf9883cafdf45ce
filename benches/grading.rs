//! Grading classes of two sizes, on 30 puzzles and three algorithms: `cargo bench --bench grading`.

mod common;

use std::fs;

use common::{random_puzzles, tilesolve};
use tilesolve::{Goal, Shape};

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("puzzles")).unwrap();
    for (index, puzzle) in random_puzzles(Shape::new(3, 3).unwrap(), &Goal::Spiral, 30).iter().enumerate() {
        fs::write(folder.join(format!("puzzles/p{index}.txt")), puzzle.start().to_string()).unwrap();
    }
    for (notation, students) in [("letters", 120), ("letters", 480), ("words", 120), ("tiles", 120)] {
        // Each order gives other DFS paths, and other choices among the cheapest ones.
        for (student, order) in ["LURD", "UDLR", "RDLU", "DRUL"].into_iter().cycle().take(students).enumerate() {
            tilesolve(folder, &["--order", order, "--notation", notation, "--output", &format!("class/s{student}")]);
        }
        let run = tilesolve(folder, &["grade", "class"]);
        assert_eq!(run.stdout.matches(" 90 / 90").count(), students);
        println!("{students} students, moves as {notation:<8} {:>6.2} s, {}", run.seconds, run.peak());
        ["class", "grades"].into_iter().for_each(|name| fs::remove_dir_all(folder.join(name)).unwrap());
    }
}
