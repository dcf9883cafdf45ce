//! Grading classes of several sizes: `cargo bench --bench grading`.

mod common;

use std::fs;
use std::io::Write;
use std::path::Path;

use common::{random_puzzles, tilesolve, write_puzzle_files};
use tempfile::TempDir;
use tilesolve::{Goal, Shape};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Each order gives other DFS paths, and other choices among the cheapest ones. The default rubric accepts the DFS
/// paths of the first order and of its reverse, the last. So half of each class is held.
const ORDERS: [&str; 4] = ["LURD", "UDLR", "RDLU", "DRUL"];

fn main() {
    folders();
    downloads();
    many_puzzles();
}

fn course(puzzles: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let shape = Shape::new(3, 3).unwrap();
    write_puzzle_files(folder.path(), "p", &random_puzzles(shape, &Goal::Spiral, puzzles));
    folder
}

/// A folder for each student, with 30 puzzles by three algorithms.
fn folders() {
    let course = course(30);
    let folder = course.path();
    for (notation, students) in [("letters", 120), ("letters", 480), ("words", 120), ("tiles", 120)] {
        for order in ORDERS {
            tilesolve(folder, &["--order", order, "--notation", notation, "--output", order]);
        }
        write_student_folders(folder, students);
        let run = tilesolve(folder, &["grade", "class"]);
        assert_eq!(run.stdout.matches(" 90 / 90").count(), students / 2);
        println!("{students} students, moves as {notation:<8} {:>6.2} s, {}", run.seconds, run.peak());
        fs::remove_dir_all(folder.join("class")).unwrap();
        fs::remove_dir_all(folder.join("grades")).unwrap();
    }
}

/// The students take turns to hand in the solutions of each move order.
fn write_student_folders(folder: &Path, students: usize) {
    for student in 0..students {
        let solutions = folder.join(ORDERS[student % ORDERS.len()]);
        let submission = folder.join(format!("class/s{student}"));
        fs::create_dir_all(&submission).unwrap();
        for file in solutions.read_dir().unwrap().flatten() {
            fs::hard_link(file.path(), submission.join(file.file_name())).unwrap();
        }
    }
}

/// Canvas's zip and roster to its import, with 10 puzzles by three algorithms.
fn downloads() {
    const PUZZLES: usize = 10;
    let course = course(PUZZLES);
    let folder = course.path();
    for order in ORDERS {
        tilesolve(folder, &["--order", order, "--output", order]);
    }
    for students in [1_000, 4_000] {
        write_canvas_files(folder, students, PUZZLES);
        let run = tilesolve(folder, &["grade", "submissions.zip", "--roster", "export.csv", "--quiet"]);
        let import = fs::read_to_string(folder.join("grades/import.csv")).unwrap();
        assert_eq!(import.lines().filter(|row| row.ends_with(",100")).count(), students / 2);
        println!("a download of {students} students {:>6.2} s, {}", run.seconds, run.peak());
        fs::remove_dir_all(folder.join("grades")).unwrap();
    }
}

fn write_canvas_files(folder: &Path, students: usize, puzzles: usize) {
    let mut zip = ZipWriter::new(fs::File::create(folder.join("submissions.zip")).unwrap());
    let mut roster =
        "Student,ID,SIS User ID,SIS Login ID,Section,Puzzles (77)\nPoints Possible,,,,,100.00\n".to_owned();
    let first_id = 10_000;
    for index in 0..students {
        let student = first_id + index;
        let order = ORDERS[index % ORDERS.len()];
        roster += &format!("Student {student},{student},,s{student},A,\n");
        for puzzle in 0..puzzles {
            let name = format!("student_{student}_{student}{puzzle}_p{puzzle}.txt");
            zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
            let solution = fs::read(folder.join(format!("{order}/p{puzzle}.txt"))).unwrap();
            zip.write_all(&solution).unwrap();
        }
    }
    zip.finish().unwrap();
    fs::write(folder.join("export.csv"), roster).unwrap();
}

/// One student, by BFS and Dijkstra.
fn many_puzzles() {
    for puzzles in [1_000, 10_000] {
        let course = course(puzzles);
        tilesolve(course.path(), &["-a", "bfs,dijkstra", "--output", "class/student"]);
        let run = tilesolve(course.path(), &["grade", "class", "-a", "bfs,dijkstra"]);
        assert!(run.stdout.contains(&format!(" {0} / {0}", 2 * puzzles)));
        println!("{puzzles} puzzle files {:>6.2} s, {}", run.seconds, run.peak());
    }
}
