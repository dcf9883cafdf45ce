//! A temporary folder, and the program run inside it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

pub const SAMPLE_1: &str = "1 34\n8 02\n7 65\n";
pub const SAMPLE_2: &str = "1 3 4\n8 0 6\n7 5 2\n";
pub const UNSOLVABLE: &str = "7 2 4\n5 0 6\n8 3 1\n";
/// 46 moves from `blank-last`.
pub const HARD_4X4: &str = "3 14 4 1 / 8 7 11 0 / 5 10 2 12 / 13 6 9 15";

pub struct Sandbox(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn with_samples() -> Self {
        Self::new(&[("puzzles/sample1.txt", SAMPLE_1), ("puzzles/sample2.txt", SAMPLE_2)])
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The program with these arguments, kept away from the user's cache and from CI's variables.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilesolve"));
        command
            .args(shlex::split(args).unwrap())
            .current_dir(self.path(""))
            .env("TILESOLVE_CACHE", self.path(".cache"));
        command
            .env_remove("GITHUB_ACTIONS")
            .env_remove("GITHUB_WORKSPACE")
            .env_remove("CLICOLOR_FORCE")
            .env("COLUMNS", "80");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str) -> Run {
        self.pipe("", args)
    }

    pub fn pipe(&self, input: &str, args: &str) -> Run {
        Run::of(&mut self.command(args), input)
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    pub fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every JSON record, as text.
    pub fn column(&self, field: &str) -> Vec<String> {
        self.records()
            .iter()
            .map(|record| record[field].as_str().map_or(record[field].to_string(), str::to_owned))
            .collect()
    }
}

/// The rows of a CSV file, each cell under its column's name.
pub fn csv_records(text: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// Each test case of a JUnit file, as an XML parser reads it: its name, and `passed`, `failure` or `error`.
pub fn junit_cases(xml: &str) -> Vec<(String, String)> {
    let document = roxmltree::Document::parse(xml).unwrap();
    for suite in document.descendants().filter(|node| node.has_tag_name("testsuite")) {
        for (attribute, tag) in [("tests", "testcase"), ("failures", "failure"), ("errors", "error")] {
            let count = suite.descendants().filter(|node| node.has_tag_name(tag)).count();
            assert_eq!(suite.attribute(attribute), Some(count.to_string().as_str()));
        }
    }
    let case = |node: roxmltree::Node| {
        let result = node.first_element_child().map_or("passed", |child| child.tag_name().name());
        (node.attribute("name").unwrap().to_owned(), result.to_owned())
    };
    document.descendants().filter(|node| node.has_tag_name("testcase")).map(case).collect()
}

/// How many elements of a kind an XML parser finds in an SVG file.
pub fn svg_elements(svg: &str, tag: &str) -> usize {
    let document = roxmltree::Document::parse(svg).unwrap();
    document.descendants().filter(|node| node.has_tag_name(("http://www.w3.org/2000/svg", tag))).count()
}

/// Waits until a run has got so far. It must not end first.
#[cfg(unix)]
pub fn wait_until(run: &mut std::process::Child, is_reached: impl Fn() -> bool) {
    while !is_reached() {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

/// Sends a run a signal, such as `-INT`, and waits for its end.
#[cfg(unix)]
pub fn end_by(signal: &str, run: &mut std::process::Child) -> std::process::ExitStatus {
    Command::new("kill").args([signal, &run.id().to_string()]).status().unwrap();
    run.wait().unwrap()
}
