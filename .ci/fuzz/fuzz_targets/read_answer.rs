//! Any answer gets a verdict for each question, in words that are safe to print.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use tempfile::TempDir;
use tilesolve::{Options, Project};

/// A near start, one at the goal, one without a solution, and a file of two.
const PUZZLES: [(&str, usize); 4] =
    [("134 802 765", 3), ("123 804 765", 3), ("213 804 765", 3), ("134802765\n123840765\n", 6)];

static COURSE: LazyLock<(TempDir, Project)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    for (index, (text, _)) in PUZZLES.iter().enumerate() {
        fs::write(folder.path().join(format!("p{index}.txt")), text).unwrap();
    }
    fs::write(folder.path().join("config.toml"), "").unwrap();
    let mut options = Options::default();
    options.config = Some(folder.path().join("config.toml"));
    (folder, Project::open(options).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (folder, project) = &*COURSE;
    let (index, answer) = (bytes.len() % PUZZLES.len(), folder.path().join("answer.txt"));
    fs::write(&answer, bytes).unwrap();
    let (marks, _) = project.verify(&folder.path().join(format!("p{index}.txt")), &answer, None).unwrap();
    assert_eq!(marks.marks.len(), PUZZLES[index].1);
    assert!(marks.marks.iter().all(|mark| !mark.message.contains(char::is_control)));
});
